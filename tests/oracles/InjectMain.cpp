// rafuzz-inject TRIPLE BEFORE.mir AFTER.mir [--survivors]
//
// Prints how many injected faults of each kind the oracles catch.

#include "support/Targets.h"
#include "tests/oracles/InjectionRun.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace rafuzz;

int main(int Count, char **Arguments) {
  ExitOnError Check("rafuzz-inject: ", 2);
  if (Count < 4)
    Check(
        createStringError("usage: TRIPLE BEFORE.mir AFTER.mir [--survivors]"));
  auto Machine = Check(createTargetMachine({Arguments[1], "", ""}));
  auto Load = [&](const char *Path) {
    auto Text = Check(errorOrToExpected(MemoryBuffer::getFile(Path)));
    return Check(MIRModule::parse(Text->getBuffer(), Path, *Machine));
  };
  auto Before = Load(Arguments[2]), After = Load(Arguments[3]);

  outs() << formatv("{0,-25} {1,8} {2,8} {3,8} {4,8}\n", "fault", "injected",
                    "wrong", "unknown", "correct");
  for (const auto &[Kind, Counts] :
       Check(injectEverywhere(*Before, *After, 1))) {
    outs() << formatv("{0,-25} {1,8} {2,8} {3,8} {4,8}\n", Kind,
                      Counts.Injected, Counts.Wrong, Counts.Unknown,
                      Counts.Survivors.size());
    if (Count > 4)
      for (const std::string &Survivor : Counts.Survivors)
        outs() << "  " << Survivor << '\n';
  }
}
