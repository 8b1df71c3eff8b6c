#include "harness/reduce/ReductionQueue.h"

#include "harness/cases/Tuner.h"
#include "harness/pipeline/Advisors.h"
#include "harness/pipeline/FileFlags.h"
#include "harness/process/Interruption.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace rafuzz {

static constexpr auto TimeForEach = 60s;
static constexpr auto TimeAfterCampaign = 10s;

void ReductionQueue::add(Finding F) {
  Entries.remove_if(
      [&](const Entry &E) { return E.Unreduced.What.id() == F.What.id(); });
  if (F.Reproduces && isFinding(F.What.Result))
    Entries.push_back({std::move(F), nullptr, {}});
}

void ReductionQueue::start(Entry &Next) const {
  const Finding &F = Next.Unreduced;
  Next.Work = std::make_unique<Reducer>(
      Candidate{{"repro.mir", F.Reproducer, /*IsMIR=*/true, /*IsPrinted=*/true},
                FileFlags::read(F.Reproducer, Given).Accepted},
      Goal{F.What, Check});
  Next.Deadline = Clock::now() + TimeForEach;
}

Error ReductionQueue::store(const Entry &Done) const {
  if (!Done.Work || !Done.Work->best())
    return Error::success();
  const Reduced &Best = *Done.Work->best();
  Finding F = Done.Unreduced;
  F.Unreduced = std::exchange(F.Reproducer, Best.Text);
  F.What.Remarks = Best.What.Remarks;
  LlcFlags Drawn = LlcFlags::among(F.Needs.Options), Needed;
  for (const LlcFlags::Flag &Each : Drawn.all())
    if (LlcFlags Kept = FileFlags::read(Best.Text).Accepted;
        Kept.has(Each.Name))
      Needed.set(Each.Name, Kept.value(Each.Name));
  F.Needs = {Needed.words(), Tuner::goesBeyondTarget(Needed),
             Needed.has(AdviceFlag)};
  F.Origin["reduction"] = json::Object{
      {"instructions_before", Best.InstructionsBefore},
      {"instructions", Best.Instructions},
      {"complete", !Done.Work->isRunning() && Done.Work->problem().empty()}};
  return Store.replace(F);
}

Error ReductionQueue::advance(unsigned Jobs,
                              std::chrono::milliseconds Patience) {
  for (auto Next = Entries.begin(); Next != Entries.end() && Jobs; --Jobs) {
    auto Each = Next++;
    if (!Each->Work)
      start(*Each);
    Each->Work->wait(Patience);
    if (Each->Work->isRunning() && Clock::now() < Each->Deadline)
      continue;
    if (Error E = store(*Each))
      return E;
    Entries.erase(Each);
  }
  return Error::success();
}

Error ReductionQueue::finish(unsigned Jobs) {
  for (auto Deadline = Clock::now() + TimeAfterCampaign;
       !Entries.empty() && !Interruption::Happened && Clock::now() < Deadline;)
    if (Error E = advance(Jobs, 5ms))
      return E;
  for (; !Entries.empty(); Entries.pop_front())
    if (Error E = store(Entries.front()))
      return E;
  return Error::success();
}

} // namespace rafuzz
