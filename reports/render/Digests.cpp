// A history in short, for CI.

#include "reports/Causes.h"
#include "reports/Records.h"
#include "reports/render/Quoting.h"
#include "reports/render/Render.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

static constexpr StringLiteral FuzzedNothing =
    "The latest run decided no case.";

std::string renderJUnit(const History &All) {
  std::string Cases;
  unsigned Tests = 0, Failures = 0, Skipped = 0;
  auto Add = [&](StringRef Class, StringRef Name, double Seconds,
                 const std::string &Body) {
    ++Tests;
    Cases += formatv("    <testcase classname=\"rafuzz.{0}\" name=\"{1}\" "
                     "time=\"{2:F3}\">{3}</testcase>\n",
                     markup(Class), markup(Name), Seconds, Body);
  };
  auto Element = [](StringRef Tag, StringRef Message, StringRef Text) {
    return formatv("<{0} message=\"{1}\">{2}</{0}>", Tag, markup(Message),
                   markup(Text))
        .str();
  };
  RunRecord Latest = All.Campaigns.empty() ? RunRecord() : All.Campaigns.back();
  Failures += !All.LatestCases;
  Add("campaign", "cases were fuzzed", Latest.Summary.Seconds,
      All.LatestCases ? "" : Element("failure", FuzzedNothing, ""));
  for (const History::Entry &Each : All.Findings) {
    Failures += Each.isAlarming();
    Skipped += !Each.isAlarming() && Each.Now != Status::Fixed;
    Add(Each.What.Target, Each.What.id() + " " + Each.What.title(),
        Each.SecondsToFind,
        Each.Now == Status::Fixed
            ? ""
            : Element(Each.isAlarming() ? "failure" : "skipped",
                      statusName(Each.Now), diagnosticText(Each.What)));
  }
  for (const History::Problem &Each : All.Problems)
    Add("files", Each.Path, 0, Element("error", Each.Message, ""));
  return formatv("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                 "  <testsuite name=\"rafuzz\" tests=\"{0}\" failures=\"{1}\" "
                 "errors=\"{2}\" skipped=\"{3}\" time=\"{5:F3}\" "
                 "timestamp=\"{6}\">\n{4}  </testsuite>\n"
                 "</testsuites>\n",
                 Tests, Failures, All.Problems.size(), Skipped, Cases,
                 Latest.Summary.Seconds,
                 StringRef(timeText(Latest.Started)).rtrim('Z'));
}

std::string renderMarkdown(const History &All) {
  std::string Text = "## rafuzz: " + headline(All) + "\n\n";
  if (All.LatestCases)
    Text += formatv("The latest run decided {0} cases. All runs: {1}.\n",
                    grouped(All.LatestCases), All.verdicts().str());
  else
    Text += "**" + FuzzedNothing.str() + "**\n";
  if (!All.Findings.empty())
    Text += "\n| Status | Finding | ID | Cases | First seen | Last seen | LLVM "
            "|\n|---|---|---|--:|---|---|---|\n";
  std::string Alarms;
  for (const Cause &Each : causesIn(All)) {
    bool IsAlarming = Each.Now <= Status::Back;
    Text +=
        formatv("| {0}{1}{0} | {2} | `{3}` | {4} | {5} | {6} | {7} |\n",
                IsAlarming ? "**" : "", statusName(Each.Now),
                markdown(Each.title()), Each.first().What.id(),
                grouped(Each.Count), timeText(Each.firstSeen()).substr(0, 10),
                timeText(Each.latest().LastSeen).substr(0, 10),
                markdown(Each.latest().LastVersion));
    if (IsAlarming)
      Alarms += "\n### " + markdown(Each.title()) + "\n\n" +
                codeBlock(diagnosticText(Each.first().What));
  }
  Text += Alarms;
  for (const History::Entry &Each : All.Undecided)
    if (Each.What.IsOracleFault)
      Text += "\nInternal error of rafuzz: " + markdown(Each.What.Cause) + "\n";
  for (const History::Problem &Each : All.Problems)
    Text += "\nNot read: " + markdown(Each.Message) + "\n";
  return Text;
}

static json::Array describe(ArrayRef<History::Entry> Entries) {
  json::Array List;
  for (const History::Entry &Each : Entries) {
    json::Object Fields = std::move(*toJSON(Each.What).getAsObject());
    Fields["id"] = Each.What.id();
    Fields["title"] = jsonText(Each.What.title());
    Fields["count"] = Each.Count;
    Fields["first_seen"] = timeText(Each.FirstSeen);
    Fields["last_seen"] = timeText(Each.LastSeen);
    Fields["first_llvm"] = Each.FirstVersion;
    Fields["llvm"] = Each.LastVersion;
    Fields["path"] = jsonText(Each.Path);
    if (isFinding(Each.What.Result)) {
      Fields["status"] = statusName(Each.Now).split(' ').first;
      Fields["in_baseline"] = Each.IsInBaseline;
      Fields["excused"] = Each.Excused.Shares;
    }
    List.push_back(std::move(Fields));
  }
  return List;
}

json::Object renderJSON(const History &All) {
  json::Array Errors;
  for (const History::Problem &Each : All.Problems)
    Errors.push_back(json::Object{{"file", jsonText(Each.Path)},
                                  {"message", jsonText(Each.Message)}});
  return json::Object{{"findings", describe(All.Findings)},
                      {"undecided", describe(All.Undecided)},
                      {"cases", All.verdicts().total()},
                      {"latest_cases", All.LatestCases},
                      {"campaigns", All.Campaigns.size()},
                      {"verdicts", All.verdicts().json()},
                      {"errors", std::move(Errors)}};
}

} // namespace rafuzz
