// A history in short, for CI.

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
  auto Add = [&](StringRef Class, StringRef Name, const std::string &Body) {
    ++Tests;
    Cases += formatv("    <testcase classname=\"rafuzz.{0}\" name=\"{1}\">{2}"
                     "</testcase>\n",
                     markup(Class), markup(Name), Body);
  };
  auto Element = [](StringRef Tag, StringRef Message, StringRef Text) {
    return formatv("<{0} message=\"{1}\">{2}</{0}>", Tag, markup(Message),
                   markup(Text))
        .str();
  };
  Failures += !All.LatestCases;
  Add("campaign", "cases were fuzzed",
      All.LatestCases ? "" : Element("failure", FuzzedNothing, ""));
  for (const History::Entry &Each : All.Findings) {
    Failures += Each.isAlarming();
    Skipped += Each.Now == Status::Known;
    Add(Each.What.Target, Each.What.id() + " " + Each.What.title(),
        Each.Now == Status::Fixed
            ? ""
            : Element(Each.isAlarming() ? "failure" : "skipped",
                      statusName(Each.Now), diagnosticText(Each.What)));
  }
  for (const History::Problem &Each : All.Problems)
    Add("files", Each.Path, Element("error", Each.Message, ""));
  return formatv("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                 "  <testsuite name=\"rafuzz\" tests=\"{0}\" failures=\"{1}\" "
                 "errors=\"{2}\" skipped=\"{3}\">\n{4}  </testsuite>\n"
                 "</testsuites>\n",
                 Tests, Failures, All.Problems.size(), Skipped, Cases);
}

std::string renderMarkdown(const History &All) {
  std::string Text = "## rafuzz: " + All.headline() + "\n\n";
  if (All.LatestCases)
    Text += formatv("The latest run decided {0} cases. All runs: {1}.\n",
                    grouped(All.LatestCases), All.verdicts().str());
  else
    Text += "**" + FuzzedNothing.str() + "**\n";
  if (!All.Findings.empty())
    Text += "\n| Status | Finding | ID | Cases | First seen | Last seen | LLVM "
            "|\n|---|---|---|--:|---|---|---|\n";
  for (const History::Entry &Each : All.Findings)
    Text += formatv("| {0}{1}{0} | {2} | `{3}` | {4} | {5} | {6} | {7} |\n",
                    Each.isAlarming() ? "**" : "", statusName(Each.Now),
                    markdown(Each.What.title()), Each.What.id(),
                    grouped(Each.Count), timeText(Each.FirstSeen).substr(0, 10),
                    timeText(Each.LastSeen).substr(0, 10),
                    markdown(Each.LastVersion));
  for (const History::Entry &Each : All.Findings)
    if (Each.isAlarming())
      Text += "\n### " + markdown(Each.What.title()) + "\n\n" +
              codeBlock(diagnosticText(Each.What));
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
