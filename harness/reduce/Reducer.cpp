#include "harness/reduce/Reducer.h"

#include "harness/pipeline/SinglePassFlags.h"
#include "harness/reduce/Restart.h"
#include "harness/reduce/Search.h"
#include "harness/reduce/SinglePass.h"

#include <sys/resource.h>

using namespace llvm;

namespace rafuzz {
namespace {

/// A candidate hangs if it takes this many times as long as the first.
constexpr unsigned SlowdownOfHang = 4;

unsigned secondsOfChildren() {
  rusage Usage = {};
  getrusage(RUSAGE_CHILDREN, &Usage);
  return Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec;
}

/// Many times what a generated function takes.
constexpr std::chrono::milliseconds PatienceWithHang(100);

/// Every step forward would cost the whole time limit, so the search takes less
/// for a hang, and only its result is given the limit.
Error searchHang(const Candidate &Start, const Goal &Aim, Progress Report) {
  Goal Impatient = Aim;
  Impatient.Check.Bounds.CPUSeconds = 1;
  Impatient.Patience =
      PatienceWithHang * (1 + StringRef(Start.Input.Text).count('\n') / 1000);
  std::optional<Candidate> Last;
  unsigned FirstSize = 0;
  auto Remember = [&](const Candidate &C, const Outcome &O, unsigned Size) {
    FirstSize = Last ? FirstSize : Size;
    Last = C;
    Report(C, O, Size);
  };
  if (Error E = search(Start, Impatient, Remember))
    return E;
  if (Aim.confirm(*Last))
    return Error::success();
  Report(Start, Aim.Wanted, FirstSize);
  return createStringError("the smaller functions are slow, but finish");
}

Error reduce(Candidate Start, Goal Aim) {
  auto Report = [&](const Candidate &C, const Outcome &O, unsigned Count) {
    Expected<std::string> Text = Aim.Check.Tested->reproducer(
        C.Input, Aim.Check.request(flagsToShow(Aim.Wanted, C.Flags)));
    if (!Text)
      endChild(Text.takeError());
    sendToParent(Reduced{std::move(*Text), C.Input.IsMIR, O, 0, Count});
  };
  if (Start.Input.isProblem())
    return searchProblem(Start, Aim, Report);
  // A verifier inside a pass reports only to the log, which a parent must read.
  if (Aim.Wanted.Result == Verdict::Malformed &&
      Start.Flags.has("verify-coalescing"))
    Aim.Contained = Containment::Fork;
  if (!Start.Input.IsMIR && Aim.Wants != Goal::MIR) {
    Start = withExplicitFlags(std::move(Start), Aim);
    Start = isolateFunction(Start, Aim).value_or(Start);
    if (Error E = searchIR(Candidate(Start), Aim,
                           [&](const Candidate &C, const Outcome &O,
                               unsigned Size) { Report(Start = C, O, Size); }))
      return E;
    if (Aim.Wants == Goal::IR || !asMIR(Start, Aim))
      return Error::success();
  }
  if (isReducedAtItsPass(Aim.Wanted)) {
    Start = moveToItsPass(std::move(Start), Aim);
    if (!Start.Input.IsMIR || startsAtPassOnIR(Start.Flags))
      return searchIR(Start, Aim, Report);
  } else {
    Start = withExplicitFlags(std::move(Start), Aim);
    Start = isolateFunction(Start, Aim).value_or(Start);
  }
  if (!Start.Input.IsMIR) {
    std::optional<Candidate> MIR = moveStart(Start, Aim);
    if (!MIR)
      return searchIR(Start, Aim, Report);
    Start = std::move(*MIR);
  }
  if (Aim.Wanted.Result == Verdict::Hang)
    return searchHang(Start, Aim, Report);
  unsigned &Limit = Aim.Check.Bounds.CPUSeconds;
  Limit = std::min(Limit, 1 + SlowdownOfHang * secondsOfChildren());
  return search(std::move(Start), Aim, Report);
}

} // namespace

json::Value toJSON(const Reduced &R) {
  return json::Object{{"text", jsonText(R.Text)},
                      {"mir", R.IsMIR},
                      {"outcome", R.What},
                      {"instructions", R.Instructions}};
}

bool fromJSON(const json::Value &Value, Reduced &R, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("text", R.Text) && Fields.map("mir", R.IsMIR) &&
         Fields.map("outcome", R.What) &&
         Fields.map("instructions", R.Instructions);
}

Reducer::Reducer(const Candidate &Start, Goal Aim,
                 std::function<void(const Reduced &)> OnBetter)
    : Start(Start), Aim(std::move(Aim)), OnBetter(std::move(OnBetter)) {
  this->Aim.Wanted.Witness.clear(); // It holds for the unreduced function only.
  Pool.emplace();
  startChild();
}

void Reducer::startChild() {
  auto OnEnd = [this](const Ending &End) {
    if (End.IsClean) {
      Problem = End.Problem;
    } else if (std::exchange(Aim.Contained, Containment::Fork) ==
               Containment::Fork) {
      Problem = "the reducer failed: " + End.outcome().Cause;
    } else {
      SizeToBeat = Best && Best->IsMIR ? Best->Instructions : UINT_MAX;
      if (BestIR && Best->IsMIR) {
        Start = Candidate::printed(BestIR->Text, Start.Flags);
        Aim.Wants = Goal::MIR;
      }
      startChild();
    }
  };
  Problem = toString(Pool->start<Reduced>(
      Aim.Check.Bounds, [this] { return reduce(Start, Aim); },
      [this](Reduced Smaller) { onSmaller(std::move(Smaller)); }, OnEnd));
}

void Reducer::wait(std::chrono::milliseconds Patience) {
  if (isRunning())
    Pool->wait(Patience);
}

void Reducer::onSmaller(Reduced Smaller) {
  if (Smaller.Instructions > SizeToBeat)
    return;
  Smaller.InstructionsBefore = Best && Best->IsMIR == Smaller.IsMIR
                                   ? Best->InstructionsBefore
                                   : Smaller.Instructions;
  Best = std::move(Smaller);
  if (!Best->IsMIR)
    BestIR = Best;
  if (OnBetter)
    OnBetter(*Best);
}

} // namespace rafuzz
