// What goes to LLVM with a finding: a test and a bug report.

#include "reports/CrashLog.h"
#include "reports/render/Quoting.h"
#include "reports/render/Render.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

static std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  return join(split(Text, Old), New);
}

static StringRef withoutLeadingComments(StringRef Text) {
  while (Text.starts_with("#"))
    Text = Text.split('\n').second;
  return Text;
}

/// lit and FileCheck take a word and a colon for a directive, wherever it is.
static std::string asComment(StringRef Text) {
  std::string Comment;
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    std::string Safe = oneLine(Line);
    for (size_t At = 1; At < Safe.size(); ++At)
      if (Safe[At] == ':' && isUpper(Safe[At - 1]))
        Safe.insert(At++, " ");
    Comment += "# " + Safe + "\n";
  }
  return Comment;
}

/// Matches \p Body and nothing else.
static std::string checksFor(StringRef Body) {
  std::string Checks = "# WRONG: body: |\n";
  for (StringRef Line : split(Body.rtrim(), '\n'))
    if (Line = Line.trim(); !Line.empty())
      Checks += formatv(
          "# WRONG-NEXT{0}: {1}\n",
          Line.contains("[[") || Line.contains("{{") ? "{LITERAL}" : "", Line);
  return Checks + "# WRONG-NEXT: ...\n";
}

std::string renderLitTest(const Finding &F, const Exhibit &Shown) {
  std::string Command = replaced(oneLine(Shown.Command), "%", "%%");
  bool IsWrong = F.What.Result == Verdict::Wrong;
  std::string Test, Checks;
  if (F.Needs.Advisors || (IsWrong && Shown.WrongBody.empty())) {
    Test = "# RUN: rafuzz check %s --" + Command.substr(strlen("llc")) + "\n";
  } else if (IsWrong) {
    Test = "# RUN: " + Command + " -simplify-mir %s -o %t\n" +
           "# RUN: grep '[^ ]' %t | not FileCheck --match-full-lines "
           "--check-prefix=WRONG %s\n";
    Checks = "\n# The test fails while llc prints this. With the fix, have "
             "update_mir_test_checks.py\n# write checks for the right code.\n" +
             checksFor(Shown.WrongBody);
  } else {
    if (F.What.Result == Verdict::Malformed)
      Command += " -verify-machineinstrs";
    Test = "# RUN: " + Command + " %s -o /dev/null\n";
  }
  if (isFailedAssertion(F.What.Cause))
    Test += "# REQUIRES: asserts\n";
  // lit would take a command from anywhere in the reproducer.
  return Test + "# END.\n\n" + asComment(diagnosticText(F.What)) + Checks +
         "\n" + withoutLeadingComments(F.Reproducer).str();
}

static StringRef symptom(Verdict Result) {
  switch (Result) {
  case Verdict::Wrong:
    return "The output does not compute what the input does";
  case Verdict::Malformed:
    return "The machine verifier accepts the input and rejects the output";
  case Verdict::GaveUp:
    return "llc runs out of registers, although Z3 finds an assignment";
  case Verdict::Hang:
    return "llc does not finish";
  default:
    return "llc crashes";
  }
}

static std::string checklist(const Finding &F) {
  auto Item = [](bool IsDone, const Twine &Text) {
    return ("- [" + Twine(IsDone ? "x" : " ") + "] " + Text + "\n").str();
  };
  const json::Object *Reduction = F.Origin.getObject("reduction");
  auto Size = [&](StringRef Key) {
    return Reduction->getInteger(Key).value_or(0);
  };
  std::string List =
      Reduction
          ? Item(Reduction->getBoolean("complete") == true,
                 formatv("Minimized, from {0} instructions to {1}",
                         Size("instructions_before"), Size("instructions")))
          : Item(false, "Minimize: `rafuzz reduce repro.mir -o small.mir`");
  List += Item(F.Reproduces, "The file reproduces it, and passes the machine "
                             "verifier");
  List += Item(!F.Needs.Advisors && !F.Needs.UnofferedOption,
               F.Needs.Options.empty() ? "It needs no randomly drawn option"
                                       : "It " + markdown(F.Needs.str()));
  List += Item(true, "Deduplicated among the fuzzer's findings: signature `" +
                         F.What.id() + "`");
  List += Item(false, "Search LLVM's tracker for an earlier report");
  return List + Item(false, "Check against LLVM's main branch: `rafuzz replay "
                            "repro.mir --llc build/bin/llc`");
}

std::string renderBugReport(const History::Entry &Found, const Exhibit &Shown) {
  const Finding &F = *Found.Stored;
  std::string Command = Shown.Command;
  if (F.What.Result == Verdict::Malformed)
    Command += " -verify-machineinstrs";
  std::string Version = F.version();
  std::string Text = formatv(
      "# [CodeGen] {0}\n\nThis was found by a fuzzer, rafuzz, which generates "
      "machine functions. It is not known whether any IR leads to this one.\n\n"
      "{1}{2}:\n\n{3}\n`repro.mir`:\n\n{4}\nThe fuzzer's diagnostic:\n\n{5}",
      markdown(F.What.title()), symptom(F.What.Result),
      Version.empty() ? "" : ", on LLVM " + markdown(Version),
      codeBlock(Command + " repro.mir -o -"),
      codeBlock(withoutLeadingComments(F.Reproducer)),
      codeBlock(diagnosticText(F.What)));
  if (!Shown.WrongBody.empty())
    Text += "\nThe output:\n\n" + codeBlock(Shown.WrongBody);
  return Text + "\nBefore filing:\n\n" + checklist(F);
}

} // namespace rafuzz
