// The formats of a report. docs/reports.md describes them.

#ifndef RAFUZZ_REPORTS_RENDER_RENDER_H
#define RAFUZZ_REPORTS_RENDER_RENDER_H

#include "reports/History.h"
#include "reports/Ranking.h"
#include "reports/render/Exhibit.h"

namespace rafuzz {

/// By the ID of a stored finding.
using Exhibits = std::map<std::string, Exhibit>;

// Page.cpp

/// What any page begins with, up to its title.
llvm::StringRef pageHead();
/// Needs no network and runs no script. It links to the files in report/ID.
std::string renderPage(const History &All, const Exhibits &Shown);

// RankingPage.cpp

/// It links to the specimens, which are beside it.
std::string renderPage(const Ranking &All);

// Figures.cpp: parts of the page.

void renderProgress(llvm::raw_ostream &OS, const History &All);
void renderValues(llvm::raw_ostream &OS, const ValueTrace &Values);

// Digests.cpp

std::string renderJUnit(const History &All);
std::string renderMarkdown(const History &All);
llvm::json::Object renderJSON(const History &All);

// Filing.cpp

/// A test that fails for as long as the fault is there.
std::string renderLitTest(const Finding &F, const Exhibit &Shown);
/// \p CommandOfIR is the harmless part of that of the finding's IR, if it has
/// any.
std::string renderBugReport(const History::Entry &Found, const Exhibit &Shown,
                            llvm::StringRef CommandOfIR = "");

} // namespace rafuzz

#endif
