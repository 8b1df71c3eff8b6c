#include "support/MIRText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCRegisterInfo.h"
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

MIRDocuments MIRDocuments::split(StringRef Text) {
  MIRDocuments Result;
  Function Current;
  auto Close = [&] {
    if (Current.Name.empty() && Result.Functions.empty())
      Result.Head += Current.Text;
    else if (!Current.Name.empty())
      Result.Functions.push_back(Current);
    Current = {};
  };
  while (!Text.empty()) {
    StringRef Line = takeLine(Text);
    if (Line.starts_with("---"))
      Close();
    Current.Text += Line;
    if (!Line.ends_with("\n"))
      Current.Text += '\n';
    if (Line.consume_front("name:"))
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

bool isNewerField(StringRef Line) {
  return Line.starts_with("noPhis:") || Line.starts_with("isSSA:") ||
         Line.starts_with("noVRegs:") || Line.starts_with("hasFakeUses:");
}

std::string withoutNewerFields(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size());
  while (!Text.empty()) {
    StringRef Line = takeLine(Text);
    if (!isNewerField(Line))
      Result += Line;
  }
  return Result;
}

namespace {

/// In an operand's flag word, these bits hold its class's number plus one.
constexpr unsigned ClassShift = 16;
constexpr uint64_t ClassMask = 0x3FFFULL << ClassShift;

/// "2359306 /* regdef:GR32 */"
struct AsmOperand {
  StringRef Digits;
  uint64_t Word;
  StringRef Class;
};

std::vector<AsmOperand> findAsmOperands(StringRef Text) {
  constexpr StringLiteral Marker = " /* reg";
  std::vector<AsmOperand> Found;
  for (size_t At = Text.find(Marker); At != StringRef::npos;
       At = Text.find(Marker, At + 1)) {
    StringRef Digits = Text.slice(Text.rfind(' ', At) + 1, At);
    StringRef Comment = Text.drop_front(At + Marker.size()).split(' ').first;
    AsmOperand Operand{Digits, 0, Comment.split(':').second};
    if (!Operand.Class.empty() && to_integer(Digits, Operand.Word, 10) &&
        (Operand.Word & ClassMask))
      Found.push_back(Operand);
  }
  return Found;
}

} // namespace

ClassNumbers classNumbers(const MCRegisterInfo &Registers) {
  ClassNumbers Numbers;
  for (const MCRegisterClass &Class : Registers.regclasses())
    Numbers[Registers.getRegClassName(&Class)] = Class.getID();
  return Numbers;
}

ClassNumbers classNumbersIn(StringRef Text) {
  ClassNumbers Numbers;
  for (const AsmOperand &Operand : findAsmOperands(Text))
    Numbers.try_emplace(Operand.Class,
                        ((Operand.Word & ClassMask) >> ClassShift) - 1);
  return Numbers;
}

bool namesAsmClasses(StringRef Text) { return !findAsmOperands(Text).empty(); }

std::string renumberAsmClasses(StringRef Text, const ClassNumbers &Numbers) {
  std::string Result;
  const char *Copied = Text.begin();
  for (const AsmOperand &Operand : findAsmOperands(Text)) {
    auto Found = Numbers.find(Operand.Class);
    // Without a class, the operand is merely less constrained.
    uint64_t Field = Found == Numbers.end() ? 0 : Found->second + 1;
    Result.append(Copied, Operand.Digits.begin());
    Result += utostr((Operand.Word & ~ClassMask) | Field << ClassShift);
    Copied = Operand.Digits.end();
  }
  return Result.append(Copied, Text.end());
}

} // namespace rafuzz
