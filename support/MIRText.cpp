#include "support/MIRText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace rafuzz {

static StringRef takeLine(StringRef &Text) {
  size_t End = Text.find('\n');
  StringRef Line = Text.take_front(End == StringRef::npos ? End : End + 1);
  Text = Text.drop_front(Line.size());
  return Line;
}

static std::string scalarValue(StringRef YAML) {
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Stream(YAML, Sources);
  SmallString<64> Storage;
  auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(Stream.begin()->getRoot());
  return Scalar ? Scalar->getValue(Storage).str() : "";
}

/// Takes the key \p Name, in any of YAML's spellings, from the start of \p
/// Line.
static bool consumeKey(StringRef &Line, StringRef Name) {
  StringRef Rest = Line.ltrim("'\"");
  if (!Rest.consume_front(Name))
    return false;
  Rest = Rest.ltrim("'\" \t");
  if (!Rest.consume_front(":"))
    return false;
  Line = Rest;
  return true;
}

static constexpr StringLiteral IRMark = "--- |";

MIRDocuments MIRDocuments::split(StringRef Text) {
  MIRDocuments Result;
  Function Current;
  auto Close = [&] {
    // A function whose name escapes us must still be counted.
    if (!Current.Name.empty() ||
        (!StringRef(Current.Text).starts_with(IRMark) && Current.hasCode()))
      Result.Functions.push_back(std::move(Current));
    else if (Result.Functions.empty())
      Result.Head += Current.Text;
    Current = {};
  };
  while (!Text.empty()) {
    StringRef Line = takeLine(Text);
    if (Line.starts_with("---"))
      Close();
    Current.Text += Line;
    if (!Line.ends_with("\n"))
      Current.Text += '\n';
    if (consumeKey(Line, "name"))
      Current.Name = scalarValue(Line.trim());
  }
  Close();
  return Result;
}

std::string MIRDocuments::join() const {
  std::string Text = Head;
  for (const Function &Each : Functions)
    Text += Each.Text;
  return Text;
}

StringRef MIRDocuments::Function::body() const {
  for (StringRef Rest = Text; !Rest.empty();)
    if (StringRef Line = takeLine(Rest).ltrim(" {"); consumeKey(Line, "body"))
      return {Line.begin(), size_t(Rest.end() - Line.begin())};
  return "";
}

bool MIRDocuments::Function::hasCode() const { return body().contains("bb."); }

std::optional<size_t> MIRDocuments::functionAt(size_t Line) const {
  size_t End = count(Head, '\n');
  for (size_t Index = 0; Line > End && Index < Functions.size(); ++Index)
    if (End += count(Functions[Index].Text, '\n'); Line <= End)
      return Index;
  return std::nullopt;
}

bool MIRDocuments::hasIR() const { return StringRef(Head).contains(IRMark); }

std::string MIRDocuments::ir() const {
  std::string IR;
  StringRef Rest = StringRef(Head).split(IRMark).second;
  takeLine(Rest);
  while (!Rest.empty()) {
    StringRef Line = takeLine(Rest);
    if (Line.starts_with("...") || Line.starts_with("---"))
      break;
    Line.consume_front("  ");
    IR += Line;
  }
  return IR;
}

std::string MIRDocuments::headFor(StringRef IR) {
  std::string Head = IRMark.str() + "\n";
  while (!IR.empty())
    Head.append("  ").append(takeLine(IR));
  return Head + "\n...\n";
}

} // namespace rafuzz
