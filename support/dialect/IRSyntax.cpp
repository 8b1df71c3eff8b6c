#include "support/dialect/IRSyntax.h"

#include "support/dialect/Dialect.h"
#include "support/dialect/Scanning.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace rafuzz {

/// Calls \p Visit with each whole \p Word of \p IR that is no name or string.
static void forEachKeyword(StringRef IR, StringRef Word,
                           function_ref<void(size_t At)> Visit) {
  forEachMatch(IR, Word, [&](size_t At) {
    StringRef Before(lineAround(IR, At).begin(),
                     IR.begin() + At - lineAround(IR, At).begin());
    if (!Before.empty() && StringRef(" (").contains(Before.back()) &&
        Before.count('"') % 2 == 0 &&
        IR.substr(At).take_while(isWordCharacter) == Word)
      Visit(At);
  });
}

static std::string withoutKeyword(StringRef IR, StringRef Word) {
  Rewriter Result(IR);
  forEachKeyword(IR, Word, [&](size_t At) {
    size_t End = At + Word.size();
    if (IR.substr(End).starts_with("("))
      End += takeBalanced(IR.substr(End + 1), "\n").size() + 2;
    Result.blank(IR.slice(At, End));
  });
  return Result.finish();
}

static std::string withoutField(StringRef IR, StringRef Name) {
  Rewriter Result(IR);
  forEachKeyword(IR, Name, [&](size_t At) {
    StringRef Field = takeBalanced(IR.substr(At), ",\n");
    if (!Field.substr(Name.size()).starts_with(":") ||
        !lineAround(IR, At).ltrim().starts_with("!"))
      return;
    Result.blank(IR[At - 1] == ' ' ? IR.substr(At - 2, Field.size() + 2)
                 : IR.substr(At + Field.size()).starts_with(",")
                     ? IR.substr(At, Field.size() + 1)
                     : Field);
  });
  return Result.finish();
}

static std::optional<std::string> withoutBodyAround(StringRef IR, size_t At) {
  size_t Define = IR.take_front(At).rfind("define ");
  size_t Begin = IR.find("{\n", Define);
  size_t End = At;
  while (End < IR.size() && lineAround(IR, End).trim() != "}")
    End = std::min(IR.find('\n', End), IR.size() - 1) + 1;
  if (Begin > At || End >= IR.size())
    return std::nullopt;
  Rewriter Result(IR);
  Result.replace(IR.substr(Begin, 1), "{ unreachable");
  Result.blank(IR.slice(Begin + 1, End));
  return Result.finish();
}

std::optional<std::string> withoutSyntaxAt(StringRef IR, unsigned Line,
                                           unsigned Column,
                                           StringRef Complaint) {
  size_t At = 0;
  while (--Line && At < IR.size())
    At = std::min(IR.find('\n', At), IR.size()) + 1;
  At += Column;
  if (At >= IR.size())
    return std::nullopt;
  if (Complaint == "expected instruction opcode")
    return withoutBodyAround(IR, At);

  // An attribute that has gained an argument, or a new kind of one, goes whole.
  StringRef Before = IR.take_front(At + 1);
  size_t Open = Before.find_last_of("()\n");
  if (Open != StringRef::npos && IR[Open] == '(' &&
      !lineAround(IR, At).ltrim().starts_with("!")) {
    size_t Begin = Before.take_front(Open).find_last_of(" (") + 1;
    if (Begin < Open && isLower(IR[Begin]))
      At = Begin;
  }
  StringRef Word = IR.substr(At).take_while(isWordCharacter);
  if (Word.empty() || !isLower(Word.front()))
    return std::nullopt;
  std::string Result = IR.substr(At + Word.size()).starts_with(":")
                           ? withoutField(IR, Word)
                           : withoutKeyword(IR, Word);
  return Result.size() < IR.size() ? std::optional(Result) : std::nullopt;
}

/// Appends \p Line without each "\p Marker !N".
static void appendWithout(std::string &Text, StringRef Line,
                          ArrayRef<StringRef> Markers) {
  std::string Edited;
  for (StringRef Marker : Markers)
    for (size_t At = 0; (At = findIn(Line, Marker)) != StringRef::npos;) {
      StringRef Node = Line.substr(At + Marker.size());
      StringRef Head = Line.take_front(At);
      Head.consume_back(",");
      Edited = (Head + Node.substr(takeBalanced(Node, ", ").size())).str();
      Line = Edited;
    }
  Text.append(Line).push_back('\n');
}

/// Whether \p Code defines a node of debug information.
static bool isDebugNode(StringRef Code) {
  StringRef Node = Code.starts_with("!") ? Code.split(" = ").second : "";
  Node.consume_front("distinct ");
  return Node.starts_with("!DI");
}

/// Loops and lists may refer to the nodes that are \p Gone.
static std::string withoutReferences(StringRef Node,
                                     const DenseSet<StringRef> &Gone) {
  Rewriter Result(Node);
  forEachMatch(Node, "!", [&](size_t At) {
    StringRef Name =
        Node.substr(At, 1 + Node.substr(At + 1).take_while(isDigit).size());
    if (Gone.contains(Name))
      Result.replace(Name, "null");
  });
  return Result.finish();
}

std::string irWithDebugDetail(StringRef IR, DebugDetail Kept) {
  std::string Text;
  DenseSet<StringRef> Gone;
  std::vector<StringRef> Nodes;
  for (StringRef Line : split(IR, '\n')) {
    StringRef Code = Line.ltrim();
    if (Code.starts_with("#dbg_") || Code.starts_with("!llvm.dbg.cu"))
      continue;
    if (Kept == DebugDetail::None && isDebugNode(Code))
      Gone.insert(Code.split(' ').first);
    else if (Code.starts_with("!"))
      Nodes.push_back(Line);
    else if (Kept == DebugDetail::Locations)
      appendWithout(Text, Line, {});
    else
      appendWithout(Text, Line,
                    {" !dbg ", " !DIAssignID ", " !heapallocsite "});
  }
  for (StringRef Node : Nodes)
    // With this flag the parser verifies the module, by rules that change.
    Text += Node.contains("!\"Debug Info Version\"")
                ? (Node.split("!\"").first + "!\"ignored\", i32 0}\n").str()
                : withoutReferences(Node, Gone) + "\n";
  return Text;
}

std::string codeWithDebugDetail(StringRef Document, DebugDetail Kept) {
  std::string Text;
  Text.reserve(Document.size());
  size_t Body = std::min(findIn(Document, "\nbody:"), Document.size());
  Text += withoutKeys(Document.take_front(Body),
                      {"debug-info-variable", "debug-info-expression",
                       "debug-info-location", "entry_values", "callSites",
                       "debugValueSubstitutions"});
  for (StringRef Line : split(Document.substr(Body), '\n')) {
    if (Line.ltrim().starts_with("DBG_"))
      continue;
    if (Kept == DebugDetail::Locations)
      appendWithout(Text, Line, {});
    else
      appendWithout(Text, Line, {" debug-location ", " heap-alloc-marker "});
  }
  return Text;
}

} // namespace rafuzz
