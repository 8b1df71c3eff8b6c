// `reduce` on stored findings, each in its place.

#include "harness/campaign/Campaign.h"
#include "harness/cli/StoredFindings.h"
#include "harness/process/Interruption.h"
#include "harness/reduce/ReductionQueue.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

Expected<ExitCode> reduceFolder(Arguments &Args, const CheckOptions &Check,
                                std::optional<double> Seconds) {
  CampaignOptions Options;
  Options.Check = Check;
  Expected<StoredFindings> Stored = StoredFindings::open(Args, Options);
  if (!Stored)
    return Stored.takeError();

  json::Array Results;
  ReductionQueue Queue(Stored->Store, Check, Args.llcFlags());
  Queue.takeAllTheTime();
  Queue.OnEnd = [&](const Finding &F, StringRef Problem) {
    std::string Path = Stored->Store.pathOf(F.What.id());
    const json::Object *Done = F.Origin.getObject("reduction");
    if (!Done)
      return Stored->fail(Path, Path + ": " +
                                    (Problem.empty()
                                         ? "stopped before the first result"
                                         : Problem.str()));
    if (!Problem.empty())
      printWarning(Path + ": " + Problem);
    Results.push_back(json::Object(*Done));
    (*Results.back().getAsObject())["path"] = jsonText(Path);
    if (!Args.has("--json"))
      (outs() << formatv("{0}: {1} instructions, from {2}{3}\n", Path,
                         *Done->get("instructions"),
                         *Done->get("instructions_before"),
                         F.awaitsReduction() ? " (stopped early)" : ""))
          .flush();
  };
  for (const std::string &Path : Stored->Paths)
    if (std::optional<Finding> F =
            Stored->read(Path, std::mem_fn(&Finding::awaitsReduction)))
      Queue.add(std::move(*F));
  Interruption Signals;
  if (Error E = Queue.finish(readJobs(Args), Seconds.value_or(INFINITY)))
    return E;
  return Stored->finish(std::move(Results), "Nothing is left to reduce");
}

} // namespace rafuzz
