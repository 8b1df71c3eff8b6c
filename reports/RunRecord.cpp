#include "reports/RunRecord.h"

#include "reports/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace rafuzz {

/// Samples lie at least this fraction of the run apart.
static constexpr double SampleSpacing = 1.0 / 64;

void RunRecord::update(CampaignSummary Now) {
  Summary = std::move(Now);
  Updated = currentTime();
  double Latest = 0;
  erase_if(Timeline, [&](const Sample &Each) {
    if (Each.Seconds - Latest < SampleSpacing * Summary.Seconds)
      return true;
    Latest = Each.Seconds;
    return false;
  });
  Timeline.push_back({Summary.Seconds, Summary.verdicts().total()});
}

json::Value toJSON(const RunRecord::Sample &S) {
  return json::Object{{"seconds", S.Seconds}, {"cases", S.Cases}};
}

bool fromJSON(const json::Value &Value, RunRecord::Sample &S, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("seconds", S.Seconds) &&
         Fields.map("cases", S.Cases);
}

json::Value toJSON(const CampaignSummary::Signature &S) {
  Outcome First = S.First;
  First.Witness.clear();
  return json::Object{{"first", First},
                      {"count", S.Count},
                      {"path", jsonText(S.Path)},
                      {"new", S.IsNew},
                      {"suppressed", S.IsSuppressed},
                      {"excused", S.Excused.Shares},
                      {"seconds", S.Seconds}};
}

bool fromJSON(const json::Value &Value, CampaignSummary::Signature &S,
              json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("first", S.First) &&
         Fields.map("count", S.Count) && Fields.map("path", S.Path) &&
         Fields.map("new", S.IsNew) &&
         Fields.mapOptional("suppressed", S.IsSuppressed) &&
         Fields.mapOptional("excused", S.Excused.Shares) &&
         Fields.map("seconds", S.Seconds) && S.Excused.total() <= S.Count;
}

bool fromJSON(const json::Value &Value, CampaignSummary::Pairing &Row,
              json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("target", Row.Target) &&
         Fields.map("allocator", Row.Allocator) &&
         Fields.map("verdicts", Row.Verdicts) &&
         Fields.map("spilled", Row.Spilled);
}

std::string RunRecord::text() const {
  json::Object Printed = Summary.json();
  json::Object Fields{{"format", FormatVersion},
                      {"replay", IsReplay},
                      {"finished", IsFinished},
                      {"started", Started},
                      {"updated", Updated},
                      {"llvm", jsonText(Version)},
                      {"key", Key},
                      {"signatures", Summary.Signatures},
                      {"timeline", Timeline}};
  json::Array Paths;
  for (const std::string &Each : Passed)
    Paths.push_back(jsonText(Each));
  Fields["passed"] = std::move(Paths);
  Fields["skipped"] = Summary.Skipped;
  for (StringRef Name :
       {"seed", "seconds", "interrupted", "breakdown", "execution",
        "final_code", "trusted", "from_ir", "failed_before_allocation"})
    Fields[Name] = std::move(Printed[Name]);
  return recordText(std::move(Fields));
}

static bool readSummary(const json::Value &Value, CampaignSummary &S,
                        json::Path P) {
  json::ObjectMapper Fields(Value, P);
  const json::Value *Execution = Value.getAsObject()->get("execution");
  json::Value Missing = nullptr;
  json::ObjectMapper Executed(Execution ? *Execution : Missing,
                              P.field("execution"));
  return Executed && Executed.map("interpreted", S.Interpreted) &&
         Executed.map("run", S.Run) &&
         Executed.map("obstacles", S.NotExecuted) &&
         Fields.map("seed", S.Seed) && Fields.map("seconds", S.Seconds) &&
         Fields.map("interrupted", S.WasInterrupted) &&
         Fields.mapOptional("skipped", S.Skipped) &&
         Fields.mapOptional("final_code", S.ToFinalCode) &&
         Fields.mapOptional("trusted", S.Trusted) &&
         Fields.mapOptional("from_ir", S.FromIR) &&
         Fields.mapOptional("failed_before_allocation", S.EarlyFailures) &&
         Fields.map("breakdown", S.Pairings) &&
         Fields.map("signatures", S.Signatures);
}

Expected<RunRecord> RunRecord::read(const std::string &Path) {
  Expected<json::Object> Parsed = readRecord(Path, FormatVersion);
  if (!Parsed)
    return Parsed.takeError();
  json::Value Whole = std::move(*Parsed);
  json::Path::Root Root("run");
  json::ObjectMapper Fields(Whole, Root);
  RunRecord Run;
  if (Fields.map("replay", Run.IsReplay) &&
      Fields.map("finished", Run.IsFinished) &&
      Fields.map("started", Run.Started) &&
      Fields.map("updated", Run.Updated) && Fields.map("llvm", Run.Version) &&
      Fields.map("key", Run.Key) && Fields.map("timeline", Run.Timeline) &&
      Fields.map("passed", Run.Passed) && readSummary(Whole, Run.Summary, Root))
    return Run;
  return damaged(Path, toString(Root.getError()));
}

std::optional<unsigned> RunRecord::numberOf(StringRef Path) {
  unsigned Number = 0;
  return to_integer(sys::path::stem(Path), Number, 10) ? std::optional(Number)
                                                       : std::nullopt;
}

Expected<std::vector<std::string>>
RunRecord::pathsIn(const std::string &Folder) {
  Expected<std::vector<std::string>> Paths = listFolder(Folder + "/runs");
  if (!Paths)
    return Paths;
  erase_if(*Paths, [](StringRef Path) { return !Path.ends_with(".json"); });
  std::ranges::stable_partition(
      *Paths, [](StringRef Path) { return numberOf(Path).has_value(); });
  return Paths;
}

} // namespace rafuzz
