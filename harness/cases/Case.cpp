#include "harness/cases/Case.h"
#include "generators/Dice.h"

#include "generators/ir/IRGenerator.h"
#include "harness/cases/IRCase.h"
#include "harness/pipeline/Advisors.h"
#include "harness/process/Memo.h"
#include "harness/process/Shared.h"
#include "support/Families.h"

#include "llvm/ADT/StringExtras.h"

namespace rafuzz {

// A whole span doubles the cost of a case. These functions also vary the frame.
static constexpr unsigned WholeSpanPeriod = 8;
// Odd, so that the sample has both lengths of span.
static constexpr unsigned InterpreterPeriod = 15;
// A case from IR costs as much as several from MIR. Odd, so that some have
// options.
static constexpr unsigned IRPeriod = 31;

static Shared<Memo> Avoided;

std::vector<std::string> avoidedNames() {
  std::vector<std::string> Names;
  for (llvm::StringRef Each : Avoided->answers())
    if (!llvm::is_contained(Names, Each))
      Names.push_back(Each.str());
  return Names;
}

void avoidName(llvm::StringRef Name) {
  if (!Avoided->recall(Name))
    Avoided->keep(Name, Name);
}

LlcFlags flagsOf(const TargetSpec &Spec) {
  LlcFlags Flags;
  Flags.set("mtriple", Spec.Triple);
  if (!Spec.CPU.empty())
    Flags.set("mcpu", Spec.CPU);
  if (!Spec.Features.empty())
    Flags.set("mattr", Spec.Features);
  return Flags;
}

const PassRow *chosenPass(const LlcFlags &Flags) {
  return describedPass(Flags.value("run-pass"));
}

void CaseSpace::aimAt(const PassRow &Pass) {
  Flags.set("run-pass", Pass.Name);
  Targets = {Pass.Target.str()};
  From = Origin::MIR;
  Allocators = Pass.Allocators;
}

void CaseSpace::fit(Case &C) const {
  // The code to run is made by llc's own pipeline, which takes no advice, and
  // must be the code that was judged. IR is there to show what plain llc does.
  if (C.Executes == Execution::Real || C.IsFromIR)
    C.Tuning.remove(AdviceFlag);
  const PassRow *Pass = chosenPass(Flags);
  if (!Pass)
    return;
  C.Executes = Execution::Sample;
  if (C.Allocator == NoAllocator && !isAllocationPass(Pass->Name))
    C.Tuning = {};
}

std::string Case::name() const {
  return "f" + (Index ? llvm::utostr(*Index) : "");
}

llvm::SmallVector<std::pair<const std::string *, const std::string *>, 32>
CaseSpace::pairings() const {
  decltype(pairings()) All;
  for (const std::string &Target : Targets)
    for (llvm::StringRef Family = Generator::familyOf(Target);
         const std::string &Allocator : Allocators)
      if (Setting || factsOf(Family).offers(Allocator))
        All.emplace_back(&Target, &Allocator);
  return All;
}

unsigned CaseSpace::pairingOf(const Case &C) const {
  auto All = pairings();
  return llvm::find_if(All,
                       [&](const auto &Pairing) {
                         return *Pairing.first == C.Target &&
                                *Pairing.second == C.Allocator;
                       }) -
         All.begin();
}

LlcFlags CaseSpace::subtargetOf(const Case &C, uint64_t Choice) const {
  if (!DrawsSubtargets || !C.facts().VariesSubtarget ||
      C.Executes == Execution::Real ||
      llvm::any_of(std::array{"mcpu", "mattr", "run-pass"},
                   [&](const char *Name) { return C.Flags.has(Name); }))
    return {};
  return flagsOf(gen::Dice(Choice).pick(subtargetsOf(C.Target)));
}

Case CaseSpace::operator[](uint64_t Number) const {
  uint64_t Function = functionOf(Number);
  Case C;
  C.Index = Function;
  C.Target = targetOf(pairingOf(Number));
  C.Allocator = allocatorOf(pairingOf(Number));
  C.Bytes = caseBytes(Seed, Function, Shape);
  C.Setting = Setting.get();
  C.Shape = Shape;
  C.Shape.Avoided = avoidedNames();
  C.Shape.VariesFrame = Function % WholeSpanPeriod == 0;
  C.Flags = Flags;
  C.RunsWholeSpan = C.Shape.VariesFrame || AlwaysWholeSpan;
  C.Solves = AlwaysSolve || Function % Case::SolverPeriod == 1;
  C.Executes = Function % InterpreterPeriod
                   ? Executes
                   : std::max(Executes, Execution::Interpret);
  uint64_t Block = Function / FunctionsInABlock;
  if (Function % 2)
    C.Tuning = Options.draw(Seed, Block, C.Target);
  C.IsFromIR = From == Origin::IR ||
               (From == Origin::Both && Function % IRPeriod == IRPeriod - 1 &&
                hasShareOfIR(C.Target));
  if (C.IsFromIR && Models && Function / FunctionsOfASelection % 2)
    C.Model =
        Models->pick(C.Target, gen::Dice(gen::Dice(Seed).next() + Function));
  if (C.IsFromIR)
    C.Selection = drawSelection(Seed, C);
  else if (Block % 2)
    C.Selection = subtargetOf(C, gen::Dice(Seed).next() ^ Block);
  fit(C);
  return C;
}

} // namespace rafuzz
