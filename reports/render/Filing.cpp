// What goes to LLVM with a finding: a test and a bug report.

#include "reports/CrashLog.h"
#include "reports/render/Quoting.h"
#include "reports/render/Render.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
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

/// A witness holds only for the function that it was found on.
static std::string diagnosticOfReproducer(const Finding &F) {
  Outcome Own = F.What;
  if (!F.Unreduced.empty())
    Own.Witness.clear();
  return diagnosticText(Own);
}

std::string renderLitTest(const Finding &F, const Exhibit &Shown) {
  auto Quoted = [](StringRef Text) {
    return replaced(oneLine(Text), "%", "%%");
  };
  std::string Command = Quoted(Shown.Command);
  std::string Flags = Command.substr(strlen("llc"));
  std::string Test, Advice;
  if (F.Needs.Advisors || F.What.IsLatent) {
    Test = "# RUN: rafuzz check %s --" + Flags + "\n";
  } else if (F.What.Result != Verdict::Wrong) {
    if (F.What.Result == Verdict::Malformed)
      Command += " -verify-machineinstrs";
    Test = "# RUN: " + Command + " %s -o /dev/null\n";
  } else {
    Test = Shown.IsVerifiable
               ? "# RUN: " + Command + " -simplify-mir %s -o %t.mir\n" +
                     "# RUN: rafuzz verify %s %t.mir --" + Flags + "\n"
               : "# RUN: rafuzz check %s --llc llc --" + Flags + "\n";
    Advice = "\n# This passes only once the code is proved right. For LLVM's "
             "tree, then pipe llc's\n# output to FileCheck instead, and have "
             "update_mir_test_checks.py write the checks.\n";
  }
  if (isFailedAssertion(F.What.Cause))
    Test += "# REQUIRES: asserts\n";
  // lit would take a command from anywhere in the reproducer.
  return Test + "# END.\n\n" + asComment(diagnosticOfReproducer(F)) + Advice +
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

/// Compiler Explorer takes a whole session in its address, up to some length.
static std::string linkToMain(StringRef Text, StringRef Command, bool IsIR) {
  constexpr size_t Longest = 6000;
  json::Object Compiler{
      {"id", IsIR ? "llc-assertions-trunk" : "mirllc-assertions-trunk"},
      {"options", jsonText(Command.split(' ').second)}};
  json::Object Session{{"id", 1},
                       {"language", IsIR ? "llvm" : "llvm_mir"},
                       {"source", jsonText(Text)},
                       {"compilers", json::Array{std::move(Compiler)}}};
  std::string State = encodeBase64(
      formatv("{0}", json::Value(json::Object{
                         {"sessions", json::Array{std::move(Session)}}}))
          .str());
  if (State.size() > Longest)
    return "";
  return "\n[Run it on main](https://godbolt.org/clientstate/" +
         replaced(replaced(State, "/", "%2F"), "+", "%2B") +
         "), in Compiler Explorer.\n";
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
  List += Item(!F.IR.empty(), F.IR.empty()
                                  ? "Look for IR that shows it: `rafuzz lift`"
                                  : "Plain llc shows it, from IR");
  if (F.What.Result == Verdict::Crash || F.What.Result == Verdict::Hang)
    List += Item(isFailedAssertion(F.What.Cause),
                 "Add the backtrace of a build with assertions");
  List +=
      Item(F.What.Excused.Is == Excuse::KnownBug,
           "Say how far back it goes: `rafuzz replay repro.mir --llc llc-19`");
  List += Item(false, "Search LLVM's tracker for an earlier report");
  return List + Item(false, "Check against LLVM's main branch: `rafuzz replay "
                            "repro.mir --llc build/bin/llc`");
}

static std::string caution(const Excuse &Why) {
  if (Why.Is == Excuse::Flaky)
    return "> **Do not file this:** it does not reproduce.\n\n";
  if (Why.Is != Excuse::KnownBug)
    return "";
  return formatv("> **{0}** It is the known bug {1}\n\n",
                 Why.IsFixed ? "Do not file this: LLVM has fixed it."
                 : !Why.Upstream.empty() ? "Do not file this: it is reported."
                                         : "This is not new.",
                 markdown(Why.str()));
}

std::string renderBugReport(const History::Entry &Found, const Exhibit &Shown,
                            StringRef CommandOfIR) {
  const Finding &F = *Found.Stored;
  // A maintainer asks first whether it can come from IR.
  StringRef File = F.IR.empty() ? "repro.mir" : "repro.ll";
  std::string Command = F.IR.empty() ? Shown.Command : CommandOfIR.str();
  if (F.What.Result == Verdict::Malformed && F.IR.empty())
    Command += " -verify-machineinstrs";
  StringRef Input = F.IR.empty() ? withoutLeadingComments(F.Reproducer)
                                 : StringRef(F.IR).split('\n').second;
  std::string Version = F.version();
  StringRef Finder =
      F.Origin.get("file") && F.Origin.get("from_ir")
          ? "rafuzz found this while it checked the compilation of a program."
      : !F.IR.empty()
          ? "This was found by a fuzzer, rafuzz, which generates IR."
          : "This was found by a fuzzer, rafuzz, which generates machine "
            "functions. It is not known whether any IR leads to this one.";
  std::string Text =
      formatv("# [CodeGen] {0}\n\n{6}\n\n"
              "{1}{2}:\n\n{3}\n`{7}`:\n\n{4}\nThe fuzzer's diagnostic:\n\n{5}",
              markdown(F.What.title()), symptom(F.What.Result),
              Version.empty() ? "" : ", on LLVM " + markdown(Version),
              codeBlock(Command + " " + File.str() + " -o -"), codeBlock(Input),
              codeBlock(diagnosticOfReproducer(F)), Finder, File);
  Text += linkToMain(Input, Command, !F.IR.empty());
  if (!F.Program.empty())
    Text += "\n`program.ll` runs it:\n\n" +
            codeBlock(StringRef(F.Program).split("\ntarget ").first);
  if (!Shown.WrongBody.empty())
    Text += "\nThe output:\n\n" + codeBlock(Shown.WrongBody);
  return caution(F.What.Excused) + Text + "\nBefore filing:\n\n" + checklist(F);
}

} // namespace rafuzz
