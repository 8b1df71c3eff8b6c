#include "support/Families.h"

using namespace llvm;

namespace rafuzz {

static constexpr FamilyFacts Families[] = {
    {.Name = "x86",
     .Rounds = 1,
     .IsProvedToTheEnd = true,
     .HasFastISel = true,
     .VariesSubtarget = true},
    {.Name = "aarch64",
     .Rounds = 1,
     .IsProvedToTheEnd = true,
     .HasFastISel = true,
     .VariesSubtarget = true},
    {.Name = "riscv", .Rounds = 2, .IsProvedToTheEnd = true},
    // LLVM 19 has one round fewer.
    {.Name = "amdgcn",
     .Rounds = 3,
     .IsProvedToTheEnd = true,
     .KeepsBundles = true,
     .LacksPBQP = true},
    // PBQP's time is cubic in the number of registers, of which this has
    // hundreds.
    {.Name = "r600",
     .Rounds = 1,
     .IsLeftAfterExpansion = true,
     .LacksSpillCode = true,
     .LacksGlobalISel = true,
     .SlownessOfPBQP = 8}};

const FamilyFacts &factsOf(StringRef Family) {
  static constexpr FamilyFacts Others;
  for (const FamilyFacts &Each : Families)
    if (Each.Name == Family)
      return Each;
  return Others;
}

} // namespace rafuzz
