#include "reports/Causes.h"
#include "reports/Records.h"
#include "reports/render/Quoting.h"
#include "reports/render/Render.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {
namespace {

constexpr size_t MostCampaignsListed = 30;

constexpr StringLiteral Head = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --line: #8884; --faint: #8881; --red: #d1242f; --green: #1a7f37 }
body { font: 14px/1.45 system-ui, sans-serif; max-width: 1280px; margin: 0 auto; padding: 8px 24px 48px }
h1 { font-size: 24px; margin-bottom: 0 } h2 { font-size: 18px; margin: 28px 0 8px }
h3 { font-size: 16px; margin: 14px 0 2px; overflow-wrap: anywhere } h4 { margin: 14px 0 4px }
pre, code, .code, .values { font: 12px/1.5 ui-monospace, monospace }
pre { background: var(--faint); padding: 8px 12px; margin: 4px 0; white-space: pre-wrap; overflow-wrap: anywhere }
table { border-collapse: collapse } th { text-align: left }
.list th, .list td { padding: 4px 14px 4px 0; border-bottom: 1px solid var(--line); vertical-align: top }
.list .number { text-align: right } .list a { overflow-wrap: anywhere } time { white-space: nowrap }
.muted, .legend, figcaption { opacity: .75 } .legend { margin: 4px 0; font-size: 12px }
.alarm { color: var(--red) } .scroll { overflow-x: auto }
.status { border-radius: 9px; padding: 1px 9px; color: #fff; font-size: 12px; white-space: nowrap; background: #6e7781 }
.status.new, .status.back { background: var(--red) } .status.fixed { background: var(--green) }
.row { display: flex; flex-wrap: wrap; gap: 8px 32px; align-items: start }
figure { margin: 0; width: 300px } svg text { font-size: 11px; fill: currentColor }
polyline { fill: none; stroke: #2f81f7; stroke-width: 2 } polygon { fill: #2f81f722 }
article { border-top: 2px solid var(--line); margin-top: 24px } article p { margin: 4px 0 }
summary h3 { display: inline; font-size: 14px; font-weight: normal } article:has(> details > summary > h3) { margin-top: 4px; border-width: 1px; padding-top: 4px }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 12px }
.listing { background: var(--faint); padding: 6px 0; overflow-wrap: anywhere }
.listing div { padding: 0 8px 0 44px; text-indent: -20px } .listing .label { text-indent: -36px; font-weight: bold }
.listing .noted { background: #d4a72c33 } .listing .guilty, .values .guilty th { background: #d1242f29 }
.listing em { display: block; text-indent: 0; font: italic 12px/1.5 system-ui, sans-serif }
.values { border-collapse: separate; border-spacing: 3px 1px } .values th { padding: 1px 6px }
.values .code { font-weight: normal; max-width: 440px; min-width: 220px; overflow-wrap: anywhere }
.values td { vertical-align: top; padding: 1px 6px; border-radius: 4px; min-width: 44px }
.held { background: hsl(var(--hue) 60% 60% / .25) }
.wanted { background: var(--green); color: #fff } .wrong { background: var(--red); color: #fff }
.legend span { padding: 0 6px; border-radius: 4px }
</style>
)";

std::string badge(Status S) {
  return formatv("<span class='status {0}'>{1}</span>",
                 statusName(S).split(' ').first, statusName(S));
}

std::string dated(double Time) {
  std::string Text = timeText(Time);
  return formatv("<time datetime='{0}'>{1} {2}</time>", Text,
                 Text.substr(0, 10), Text.substr(11, 5));
}

class Page {
public:
  Page(raw_ostream &OS, const History &All, const Exhibits &Shown)
      : OS(OS), All(All), Shown(Shown) {}

  void render() {
    OS << Head << "<title>rafuzz: " << headline(All)
       << "</title>\n<h1>rafuzz: " << headline(All) << "</h1>\n";
    OS << formatv("<p class='muted'>{0} cases in {1} campaign{2}. Times are "
                  "UTC.</p>\n",
                  grouped(All.verdicts().total()), All.Campaigns.size(),
                  All.Campaigns.size() == 1 ? "" : "s");
    if (!All.LatestCases && !All.Campaigns.empty())
      OS << "<p class='alarm'>The latest run decided no case.</p>\n";
    for (const History::Problem &Each : All.Problems)
      OS << "<p class='alarm'>Not read: " << markup(Each.Message) << "</p>\n";
    findings();
    if (!All.Campaigns.empty()) {
      OS << "<h2>Cases</h2>\n<div class='row'>";
      pairings();
      renderProgress(OS, All);
      OS << "</div>\n";
      campaigns();
    }
    undecided();
    for (const History::Entry &Each : All.Findings)
      finding(Each);
    OS << "</html>\n";
  }

private:
  void findings() {
    OS << "<h2>Findings</h2>\n";
    if (All.Findings.empty()) {
      OS << "<p>None.</p>\n";
      return;
    }
    OS << "<div class='scroll'><table class='list' id='findings'><tr><th>Status"
          "<th>Title<th class='number'>Cases<th>First seen<th>Last seen"
          "<th>LLVM\n";
    for (const Cause &Each : causesIn(All))
      OS << formatv("<tr><td>{0}<td><a href='#{1}'>{2}</a><td class='number'>"
                    "{3}<td>{4}<td>{5}<td>{6}\n",
                    badge(Each.Now), Each.first().What.id(),
                    markup(Each.title()), grouped(Each.Count),
                    dated(Each.firstSeen()), dated(Each.latest().LastSeen),
                    markup(Each.latest().LastVersion));
    OS << "</table></div>\n";
  }

  void pairings() {
    std::vector<std::string> Targets, Allocators;
    std::map<std::pair<std::string, std::string>, Tally> Cells;
    for (const CampaignSummary::Pairing &Row : All.Pairings) {
      if (!is_contained(Targets, Row.Target))
        Targets.push_back(Row.Target);
      if (!is_contained(Allocators, Row.Allocator))
        Allocators.push_back(Row.Allocator);
      Cells[{Row.Target, Row.Allocator}] = Row.Verdicts;
    }
    OS << "<div class='scroll'><table class='list' id='lanes'><tr><th>";
    for (const std::string &Allocator : Allocators)
      OS << "<th class='number'>" << markup(Allocator);
    for (const std::string &Target : Targets) {
      OS << "\n<tr><th>" << markup(Target);
      for (const std::string &Allocator : Allocators)
        cell(Cells[{Target, Allocator}]);
    }
    OS << "\n</table></div>\n";
  }

  void cell(const Tally &Verdicts) {
    OS << "<td class='number'>" << grouped(Verdicts.total());
    for (size_t Index : seq<size_t>(1, Tally::NumVerdicts))
      if (auto V = Verdict(Index); Verdicts[V])
        OS << formatv("<br><small class='{0}'>{1} {2}</small>",
                      isFinding(V) ? "alarm" : "muted", grouped(Verdicts[V]),
                      verdictName(V));
  }

  void campaigns() {
    OS << "<details><summary>The latest campaigns</summary><table class='list'>"
          "<tr><th>Started<th>LLVM<th>Seed<th class='number'>Seconds"
          "<th class='number'>Cases<th class='number'>Findings<th>\n";
    for (const RunRecord &Run :
         reverse(ArrayRef(All.Campaigns).take_back(MostCampaignsListed)))
      OS << formatv(
          "<tr><td>{0}<td>{1}<td>{2}<td class='number'>{3:F0}"
          "<td class='number'>{4}<td class='number'>{5}<td>{6}\n",
          dated(Run.Started), markup(Run.Version), Run.Summary.Seed,
          Run.Summary.Seconds, grouped(Run.Summary.verdicts().total()),
          Run.Summary.numFindings(), Run.IsFinished ? "" : "unfinished");
    OS << "</table></details>\n";
  }

  void undecided() {
    if (All.Undecided.empty())
      return;
    OS << "<h2>Undecided</h2>\n<table class='list'>";
    for (const History::Entry &Each : All.Undecided)
      OS << formatv("<tr><td class='number'>{0}<td>{1}<td>{2}{3}\n",
                    grouped(Each.Count), markup(Each.What.Target),
                    Each.What.IsOracleFault
                        ? "<b class='alarm'>Internal error of rafuzz:</b> "
                        : "",
                    markup(Each.What.Cause));
    OS << "</table>\n";
  }

  void listing(const Exhibit::Listing &Code) {
    if (Code.Lines.empty())
      return;
    OS << "<div><h4>" << markup(Code.Caption)
       << "</h4><div class='listing code'>\n";
    for (const Exhibit::Line &Each : Code.Lines) {
      OS << (Each.IsGuilty        ? "<div class='guilty'>"
             : !Each.Note.empty() ? "<div class='noted'>"
             : Each.IsLabel       ? "<div class='label'>"
                                  : "<div>")
         << markup(Each.Text);
      if (!Each.Note.empty())
        OS << "<em>" << markup(Each.Note) << "</em>";
      OS << "</div>\n";
    }
    OS << "</div></div>\n";
  }

  void exhibit(const Exhibit &Seen) {
    if (!Seen.Obstacle.empty()) {
      OS << "<p class='muted'>The code is not shown: " << markup(Seen.Obstacle)
         << "</p>\n";
      return;
    }
    // A function that was not reduced would push the next finding out of sight.
    bool IsLong =
        std::max(Seen.Before.Lines.size(), Seen.After.Lines.size()) > 40;
    OS << (IsLong ? "<details><summary>The code</summary>" : "")
       << "<div class='sides'>";
    listing(Seen.Before);
    listing(Seen.After);
    OS << "</div>" << (IsLong ? "</details>\n" : "\n");
    if (Seen.Values.Locations.empty())
      return;
    OS << "<h4>Values along the failing path</h4>\n";
    renderValues(OS, Seen.Values);
  }

  void links(const History::Entry &Found, const Exhibit &Seen) {
    ListSeparator Between(" &middot; ");
    auto Link = [&](StringRef File, StringRef Text = "") {
      OS << Between
         << formatv("<a href='report/{0}/{1}'>{2}</a>", Found.What.id(), File,
                    Text.empty() ? File : Text);
    };
    const Finding &F = *Found.Stored;
    OS << "<p>";
    Link(F.fileName());
    if (!F.IR.empty())
      Link("repro.ll");
    if (!F.isProblem()) {
      Link("test.mir", "lit test");
      Link("bug.md", Found.What.Excused ? "what is known" : "draft bug report");
    } else if (!Seen.WrongBody.empty()) {
      Link("answer.txt");
    }
    OS << "</p>\n";
  }

  void finding(const History::Entry &Found) {
    std::string ID = Found.What.id();
    bool IsFolded = Found.What.Excused && !Found.isAlarming();
    OS << formatv("<article id='{0}'>{4}<h3>{1} {2}</h3>{5}\n<p class='muted'>"
                  "<code>{3}</code>",
                  ID, badge(Found.Now), markup(Found.What.title()),
                  markup(Found.Path), IsFolded ? "<details><summary>" : "",
                  IsFolded ? "</summary>" : "");
    if (Found.IsInBaseline)
      OS << ", in the baseline";
    if (Found.Stored && !Found.Stored->Needs.Options.empty())
      OS << ", " << markup(Found.Stored->Needs.str());
    OS << "</p>\n<pre>" << markup(diagnosticText(Found.What)) << "</pre>\n";
    if (Found.Stored && !Found.Stored->Unreduced.empty() &&
        !Found.What.Witness.empty())
      OS << "<p class='muted'>That confirmation is of unreduced.mir.</p>\n";
    if (auto Seen = Shown.find(ID); Seen != Shown.end()) {
      exhibit(Seen->second);
      OS << "<details><summary>Reproducer</summary><pre>"
         << markup(Found.Stored->Reproducer) << "</pre></details>\n";
      links(Found, Seen->second);
    }
    OS << (IsFolded ? "</details>" : "") << "</article>\n";
  }

  raw_ostream &OS;
  const History &All;
  const Exhibits &Shown;
};

} // namespace

StringRef pageHead() { return Head; }

std::string renderPage(const History &All, const Exhibits &Shown) {
  std::string Text;
  raw_string_ostream OS(Text);
  Page(OS, All, Shown).render();
  return Text;
}

} // namespace rafuzz
