#include "harness/reduce/ReductionQueue.h"

#include "harness/cases/Tuner.h"
#include "harness/pipeline/Advisors.h"
#include "harness/pipeline/FileFlags.h"
#include "harness/process/Interruption.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace rafuzz {

/// Old news gets one part of the time for so many without.
static constexpr unsigned PauseFactor = 9;

void ReductionQueue::add(Finding F) {
  Entries.remove_if(
      [&](const Entry &E) { return E.Unreduced.What.id() == F.What.id(); });
  auto Place = find_if(Entries, [&](const Entry &E) {
    return E.Unreduced.What.Excused && !F.What.Excused;
  });
  if (F.Reproduces && isFinding(F.What.Result))
    Entries.insert(Place, {std::move(F), nullptr, {}});
}

void ReductionQueue::start(Entry &Next) const {
  const Finding &F = Next.Unreduced;
  Goal Aim{F.What, Check};
  Aim.Wants = Goal::Both;
  Next.Work = std::make_unique<Reducer>(
      Candidate::printed(F.leadingText(), Given), Aim);
  Next.Began = Clock::now();
}

Error ReductionQueue::store(const Entry &Done) const {
  if (Done.Work && !Done.Work->best() && OnEnd)
    OnEnd(Done.Unreduced, Done.Work->problem());
  if (!Done.Work || !Done.Work->best())
    return Error::success();
  const Reduced &Best = *Done.Work->best();
  Finding F = Done.Unreduced;
  if (Done.Work->bestIR())
    F.IR = Done.Work->bestIR()->Text;
  // If the time ran out on the IR, the MIR stays as it was.
  if (Best.IsMIR || !Candidate::printed(F.Reproducer, Given).Input.IsMIR) {
    if (F.Unreduced.empty())
      F.Unreduced = F.Reproducer;
    F.Reproducer = Best.IsMIR ? Best.Text : asIRInPlaceOfMIR(Best.Text);
    F.What.Remarks = Best.What.Remarks;
  }
  LlcFlags Drawn = LlcFlags::among(F.Needs.Options), Needed;
  for (const LlcFlags::Flag &Each : Drawn.all())
    if (LlcFlags Kept =
            FileFlags::read(Done.Work->bestIR() ? F.IR : Best.Text).Accepted;
        Kept.has(Each.Name))
      Needed.set(Each.Name, Kept.value(Each.Name));
  F.Needs = {Needed.words(), Tuner::goesBeyondTarget(Needed),
             Needed.has(AdviceFlag)};
  const json::Object *Earlier = Done.Unreduced.Origin.getObject("reduction");
  F.Origin["reduction"] = json::Object{
      {"instructions_before",
       Earlier ? Earlier->getInteger("instructions_before").value_or(0)
               : int64_t(Best.InstructionsBefore)},
      {"instructions", Best.Instructions},
      {"complete", !Done.Work->isRunning() && Done.Work->problem().empty()}};
  if (OnEnd)
    OnEnd(F, Done.Work->problem());
  return Store.replace(F);
}

Error ReductionQueue::advance(unsigned Jobs,
                              std::chrono::milliseconds Patience) {
  for (auto Next = Entries.begin(); Next != Entries.end() && Jobs; --Jobs) {
    auto Each = Next++;
    bool IsOld = bool(Each->Unreduced.What.Excused);
    if (!Each->Work && IsOld && !IsFinishing && Clock::now() < PauseEnd)
      break;
    if (!Each->Work)
      start(*Each);
    Each->Work->wait(Patience);
    if (Each->Work->isRunning() && Clock::now() - Each->Began < TimeForEach)
      continue;
    if (IsOld)
      PauseEnd = Clock::now() + PauseFactor * (Clock::now() - Each->Began);
    if (Error E = store(*Each))
      return E;
    Entries.erase(Each);
  }
  return Error::success();
}

Error ReductionQueue::finish(unsigned Jobs, double Seconds) {
  IsFinishing = true;
  for (auto Deadline = Clock::now() + std::chrono::duration<double>(Seconds);
       !Entries.empty() && !Interruption::Happened && Clock::now() < Deadline;)
    if (Error E = advance(Jobs, 5ms))
      return E;
  for (; !Entries.empty(); Entries.pop_front())
    if (Error E = store(Entries.front()))
      return E;
  return Error::success();
}

} // namespace rafuzz
