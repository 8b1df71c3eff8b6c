#include "reports/render/Quoting.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

/// UTF-8 without the characters that XML forbids.
static std::string printable(StringRef Bytes) {
  std::string Text = json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
  erase(Text, '\r');
  for (char &C : Text)
    if (uint8_t(C) < ' ' && C != '\n' && C != '\t')
      C = '?';
  for (StringRef NonCharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    Text = join(split(Text, NonCharacter), "?");
  return Text;
}

std::string oneLine(StringRef Text) {
  return join(split(printable(Text), '\n'), " ");
}

std::string markup(StringRef Text) {
  std::string Quoted;
  raw_string_ostream OS(Quoted);
  printHTMLEscaped(printable(Text), OS);
  return Quoted;
}

std::string markdown(StringRef Text) {
  std::string Quoted;
  for (char C : oneLine(Text)) {
    if (StringRef("\\`*_[]<>|&#~$!@").contains(C))
      Quoted += '\\';
    Quoted += C;
  }
  return Quoted;
}

std::string codeBlock(StringRef Text) {
  std::string Code = printable(Text.rtrim());
  std::string Fence = "```";
  while (StringRef(Code).contains(Fence))
    Fence += '`';
  return Fence + "\n" + Code + "\n" + Fence + "\n";
}

std::string grouped(uint64_t Number) { return formatv("{0:N}", Number); }

std::string diagnosticText(const Outcome &O) {
  std::string Text;
  raw_string_ostream OS(Text);
  printDiagnostic(OS, O);
  return Text;
}

} // namespace rafuzz
