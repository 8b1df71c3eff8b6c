#include "harness/execution/ExecutionJudge.h"
#include "harness/execution/Objects.h"

#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Activity.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Only the first few cases of a signature are ever stored.
constexpr unsigned SearchesPerSignature = 2;
constexpr unsigned RealInputs = 4;

void record(const exec::Witness &Found, StringRef Method, StringRef Baseline,
            Outcome &O) {
  if (O.isCorrect() && !O.Trusted.empty())
    static_cast<Judgement &>(O) = Judgement::unknown(
        (Method + " shows a fault, and a pass was taken on trust").str());
  else if (O.isCorrect())
    static_cast<Judgement &>(O) = {
        Verdict::Unknown,
        ("blind spot: the static oracles pass a function that " + Method +
         " shows to be wrong")
            .str(),
        {},
        /*IsOracleFault=*/true};
  O.Witness = json::Object{{"method", Method.str()},
                           {"baseline", Baseline.str()},
                           {"input", toHex(Found.Input, /*LowerCase=*/true)},
                           {"where", Found.Where},
                           {"expected", Found.Expected},
                           {"actual", Found.Actual}};
}

Expected<SmallString<0>> objectOf(CaseMaker &Maker, const Case &C) {
  CaseMaker::Printed Only = Maker.print(C);
  return compileToObject({"generated.mir", Only.Text, /*IsMIR=*/true},
                         Maker.flagsFor(C, Only.NumSSA));
}

} // namespace

void ExecutionJudge::interpret(const Snapshots &Taken, Outcome &O,
                               ExecutionReport &Report) {
  noteStage(Stage::Judging);
  bool Searching = !O.isCorrect() && ++Searches[O.id()] <= SearchesPerSignature;
  exec::Observation Result =
      Taken.interpret(Searching ? exec::Effort::Search : exec::Effort::Sample);
  Report.WasInterpreted = Result.Unknown.empty();
  Report.Obstacle = Result.Unknown;
  if (Result.Difference)
    record(*Result.Difference, "the interpreter", "the input function", O);
}

ExecutionJudge::Site &ExecutionJudge::siteFor(CaseMaker &Maker) {
  const Triple &Target = Maker.machine().getTargetTriple();
  auto [Entry, IsNew] = Sites.try_emplace(Target.str());
  if (IsNew)
    if (Error E = exec::RealMachine::create(
                      compat::referent(Maker.machine().getMCSubtargetInfo()))
                      .moveInto(Entry->second.Machine))
      Entry->second.Obstacle = "no real execution on " +
                               Target.getArchName().str() + ": " +
                               toString(std::move(E));
  return Entry->second;
}

StringRef ExecutionJudge::obstacleToRunning(CaseMaker &Maker) {
  return siteFor(Maker).Obstacle;
}

Error ExecutionJudge::runForReal(CaseMaker &Maker, const Case &C,
                                 const Case &Control, Outcome &O,
                                 ExecutionReport &Report) {
  SmallString<0> Expected, Actual;
  if (Error E = objectOf(Maker, Control).moveInto(Expected))
    return E;
  if (Error E = objectOf(Maker, C).moveInto(Actual))
    return E;
  auto Inputs = to_vector(map_range(seq(0U, RealInputs), exec::makeInput));
  // The interpreter's witness is likely to take the offending path here too.
  if (std::optional<StringRef> Known = O.Witness.getString("input"))
    Inputs.emplace_back(arrayRefFromStringRef(fromHex(*Known)));

  exec::Observation Result =
      siteFor(Maker).Machine->compare(Expected, Actual, C.name(), Inputs);
  Report.WasRun = Result.Unknown.empty();
  if (!Report.WasRun)
    Report.Obstacle = Result.Unknown;
  if (Result.Difference)
    record(*Result.Difference, "real execution", Control.Allocator, O);
  return Error::success();
}

} // namespace rafuzz
