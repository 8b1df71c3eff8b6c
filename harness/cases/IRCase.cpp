#include "harness/cases/IRCase.h"

#include "generators/Dice.h"
#include "generators/ir/IRGenerator.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

static void drawSubtarget(gen::Dice &Roll, const Case &C, LlcFlags &Drawn) {
  std::vector<TargetSpec> All = subtargetsOf(C.Target);
  const TargetSpec &Spec = Roll.pick(All);
  if (C.Flags.has("mcpu") || C.Flags.has("mattr")) {
    Drawn.set("mtriple", All.front().Triple);
    if (!C.Flags.has("mcpu"))
      Drawn.set("mcpu", All.front().CPU);
    return;
  }
  Drawn.append(flagsOf(Spec));
}

static void drawSelector(gen::Dice &Roll, const Case &C, LlcFlags &Drawn) {
  bool HasGlobalISel = !C.facts().LacksGlobalISel &&
                       Triple(Drawn.value("mtriple")).isLittleEndian();
  unsigned Level = Roll.below(10), Selector = Roll.below(10);
  if (C.Flags.has("O") || C.Flags.has("fast-isel") ||
      C.Flags.has("global-isel"))
    return;
  // The fast allocator is what -O0 has, and seldom what a user asks for.
  if (C.Allocator == "fast" ? Level < 7 : Level < 2)
    Drawn.set("O", C.Allocator == "fast" ? "0" : Level ? "1" : "3");
  if (Selector < 2 && HasGlobalISel)
    // What it cannot select goes to SelectionDAG.
    Drawn.set("global-isel", "1").set("global-isel-abort", "0");
  else if (Selector == 2 && C.facts().HasFastISel)
    Drawn.set("global-isel", "0")
        .set("fast-isel", Drawn.level() == "0" ? "0" : "1");
}

LlcFlags drawSelection(uint64_t Seed, const Case &C) {
  gen::Dice Roll(
      gen::Dice(~Seed + C.Index.value_or(0) / FunctionsOfASelection).next());
  LlcFlags Drawn;
  // A real function names its own processor.
  if (C.Model)
    Drawn.set("mtriple", C.Model->Triple);
  else
    drawSubtarget(Roll, C, Drawn);
  drawSelector(Roll, C, Drawn);
  return Drawn;
}

LlcFlags flagsOfIR(const Case &C) {
  return LlcFlags(C.Selection).append(C.allFlags()).setAllocator(C.Allocator);
}

Expected<Source> moduleOf(ArrayRef<Case> Cases) {
  std::vector<FunctionBytes> Functions;
  for (const Case &Each : Cases)
    Functions.push_back({Each.name(), Each.Bytes});
  LlcFlags Flags = flagsOfIR(Cases.front());
  Expected<std::string> Text =
      Cases.front().Model
          ? mutateIR(Cases.front().Model->text(), Functions.front())
          : generateIR({Flags.value("mtriple").str(), Flags.value("mcpu").str(),
                        join(Flags.values("mattr"), ",")},
                       Functions);
  if (!Text)
    return Text.takeError();
  return Source{NameOfModule, std::move(*Text), /*IsMIR=*/false,
                /*IsPrinted=*/true};
}

} // namespace rafuzz
