#include "reports/CrashLog.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {

/// More frames would give one bug a signature for each of its callers.
static constexpr size_t FramesInCause = 2;
static constexpr size_t FramesInRemarks = 8;

static StringRef after(StringRef Text, StringRef Marker) {
  return Text.split(Marker).second;
}

static StringRef firstLine(StringRef Text) {
  return Text.split('\n').first.trim();
}

std::string withoutParticulars(StringRef Message) {
  static const Regex Particular(
      "[%$@][A-Za-z0-9_.]+|'[^' ]*'|0x[0-9a-fA-F]+|[0-9]+");
  std::string Result;
  SmallVector<StringRef, 1> Match;
  while (Particular.match(Message, &Match)) {
    size_t Start = Match[0].data() - Message.data();
    Result += Message.take_front(Start);
    Result += '_';
    Message = Message.drop_front(Start + Match[0].size());
  }
  return Result + Message.str();
}

std::string shortFunctionName(StringRef Demangled) {
  std::string Name;
  unsigned Depth = 0;
  while (!Demangled.empty()) {
    if (Demangled.consume_front("(anonymous namespace)::") ||
        Demangled.consume_front("llvm::"))
      continue;
    char C = Demangled.front();
    Demangled = Demangled.drop_front();
    if (C == '<')
      ++Depth;
    else if (C == '>' && Depth)
      --Depth;
    else if (!Depth && C == '(')
      break;
    else if (!Depth && C == ' ')
      Name.clear(); // That was the return type.
    else if (!Depth)
      Name += C;
  }
  return Name;
}

static Judgement parseComplaint(StringRef Text) {
  auto [Message, Fields] = Text.split(" ***");
  Remark Where;
  Where.Block = after(Fields, "- basic block: %").split(' ').first.str();
  StringRef Instruction = firstLine(after(Fields, "- instruction: "));
  if (Instruction.contains('\t'))
    Instruction = after(Instruction, "\t"); // After the slot index.
  Where.Instruction = Instruction.str();
  Where.Text = "the machine verifier says: " + Message.str();
  StringRef Operand = firstLine(after(Fields, "- operand "));
  if (!Operand.empty())
    Where.Text += " (" + after(Operand, ":").trim().str() + ")";
  return Judgement{Verdict::Malformed, withoutParticulars(Message), {Where}};
}

std::vector<Judgement> parseComplaints(StringRef Log) {
  std::vector<Judgement> All;
  for (StringRef Each : drop_begin(split(Log, "*** Bad machine code: ")))
    All.push_back(parseComplaint(Each));
  return All;
}

std::optional<Judgement> parseVerifierReport(StringRef Log) {
  std::vector<Judgement> All = parseComplaints(Log);
  return All.empty() ? std::nullopt : std::optional(All.front());
}

StringRef fatalMessage(StringRef Log) {
  StringRef Message;
  StringRef Previous;
  for (StringRef Line : split(Log, '\n')) {
    if (Line.consume_front("LLVM ERROR: "))
      Message = Line;
    else if (Line.contains(": Assertion `"))
      Message = Line.substr(Line.find("Assertion `"));
    else if (Line.starts_with("UNREACHABLE executed"))
      Message = Previous.empty() ? "unreachable executed" : Previous;
    else if (Line.contains("std::bad_alloc"))
      Message = "out of memory";
    Previous = Line;
  }
  return Message;
}

/// Containers and signal handling are where a bug shows, not where it is.
static bool isPlumbing(StringRef Name) {
  static constexpr StringLiteral Prefixes[] = {"std::",
                                               "__",
                                               "sys::",
                                               "SmallVector",
                                               "DenseMap",
                                               "SmallPtrSet",
                                               "IntervalMap",
                                               "ilist",
                                               "report_",
                                               "abort",
                                               "raise",
                                               "gsignal",
                                               "operator",
                                               "SignalHandler",
                                               "rafuzz::abortWith",
                                               "rafuzz::escape",
                                               "rafuzz::runRecovering"};
  return Name.empty() || any_of(Prefixes, [&](StringRef Prefix) {
           return Name.starts_with(Prefix);
         });
}

bool isFailedAssertion(StringRef Cause) {
  return Cause.starts_with("Assertion");
}

Judgement describeCrash(StringRef Log, ArrayRef<std::string> Frames) {
  StringRef Message = fatalMessage(Log);
  if (Message.contains("machine code errors") &&
      Log.contains("# Before register coalescing"))
    return Judgement::unknown(RefusedByCoalescer.str());
  if (Message.contains("machine code errors"))
    if (std::optional<Judgement> Report = parseVerifierReport(Log))
      return *Report;

  std::vector<std::string> Names;
  for (const std::string &Frame : Frames) {
    std::string Name = shortFunctionName(Frame);
    if (Name == "MachineFunctionPass::runOnFunction" ||
        Names.size() == FramesInRemarks)
      break;
    if (!isPlumbing(Name))
      Names.push_back(std::move(Name));
  }

  Judgement Crash{Verdict::Crash, "killed by a signal", {}};
  if (isFailedAssertion(Message))
    Crash.Cause = Message.str();
  else if (!Message.empty())
    Crash.Cause = withoutParticulars(Message);
  else if (!Names.empty())
    Crash.Cause = "killed in " + join(ArrayRef(Names).take_front(FramesInCause),
                                      ", called from ");
  if (!Message.empty() && Message != Crash.Cause)
    Crash.Remarks.push_back({"", "", "", Message.str()});
  for (auto [Depth, Name] : enumerate(Names))
    Crash.Remarks.push_back({"", "", "", "#" + utostr(Depth) + " " + Name});
  return Crash;
}

std::string shownLine(StringRef Line) {
  constexpr size_t Longest = 200;
  std::string Shown = Line.rtrim().take_front(Longest).str();
  std::ranges::replace_if(
      Shown, [](uint8_t Byte) { return Byte < ' ' || Byte == 0x7f; }, ' ');
  return json::isUTF8(Shown) ? Shown : json::fixUTF8(Shown);
}

/// Rust, Go and Java give the reason before the stack, and Python after it.
static std::string reasonAmong(ArrayRef<StringRef> Lines) {
  static const Regex Reason("panic|assert|error|exception|what\\(\\)",
                            Regex::IgnoreCase);
  static const Regex Folder("[^ '\"(]*/");
  const StringRef *Found = find_if(Lines, [](StringRef Line) {
    return Reason.match(Line) && !Line.starts_with("   ") &&
           !Line.starts_with("terminate called");
  });
  if (Found == Lines.end())
    return "";
  std::string Text = shownLine(Found->trim());
  if (Found->rtrim().ends_with(":") && Found + 1 != Lines.end())
    Text += " " + shownLine(Found[1].trim());
  while (Folder.match(Text))
    Text = Folder.sub("", Text);
  return withoutParticulars(Text);
}

Judgement describeDeath(StringRef Log, int ExitCode, int Signal) {
  constexpr size_t LinesSearched = 200;
  SmallVector<StringRef> All;
  Log.take_back(1 << 16).split(All, '\n', -1, /*KeepEmpty=*/false);
  std::string End = Signal ? std::string("killed: ") + strsignal(Signal)
                           : "exited with code " + itostr(ExitCode);
  std::string Reason = reasonAmong(ArrayRef(All).take_back(LinesSearched));
  Judgement Crash{Verdict::Crash, Reason.empty() ? End : "died: " + Reason, {}};
  if (!Reason.empty())
    Crash.Remarks.push_back({"", "", "", End});
  for (StringRef Line : ArrayRef(All).take_back(FramesInRemarks))
    Crash.Remarks.push_back({"", "", "", "| " + shownLine(Line)});
  return Crash;
}

Judgement describeHang() {
  return {Verdict::Hang, "did not finish within the time limit", {}};
}

StackDump parseStackDump(StringRef Log) {
  static const Regex Running("Running pass '(.*)' on function '@(.*)'$");
  static const Regex Frame("^ *#?[0-9]+ .*0x[0-9a-f]{8,} ([^(].*|\\(anon.*)$");
  StackDump Dump;
  SmallVector<StringRef, 3> Match;
  for (StringRef Line : split(after(Log, "Stack dump"), '\n')) {
    if (Running.match(Line, &Match)) {
      Dump.PassTitle = Match[1].str();
      Dump.Function = Match[2].trim('"').str();
    } else if (Frame.match(Line, &Match)) {
      Dump.Frames.push_back(Match[1].split(" + ").first.str());
    }
  }
  return Dump;
}

} // namespace rafuzz
