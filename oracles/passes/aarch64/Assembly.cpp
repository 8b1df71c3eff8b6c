// Reads a listing from Mach-O assembly. Only the instructions that a hint can
// name are told apart.

#include "oracles/passes/Listing.h"
#include "oracles/passes/aarch64/Accesses.h"
#include "support/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Mangler.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// What follows the label of \p F.
std::optional<StringRef> findBody(StringRef Assembly, const Function &F) {
  for (bool IsLinkerPrivate : {false, true}) {
    SmallString<64> Symbol;
    Mangler().getNameWithPrefix(Symbol, &F, IsLinkerPrivate);
    for (const std::string &Label :
         {(Symbol + ":").str(), ("\"" + Symbol + "\":").str()})
      for (size_t At = Assembly.find(Label); At != StringRef::npos;
           At = Assembly.find(Label, At + 1))
        if (At == 0 || Assembly[At - 1] == '\n')
          return Assembly.drop_front(At + Label.size());
  }
  return std::nullopt;
}

unsigned registerNamed(const TargetNames &Names, StringRef Name) {
  return Names.reg(Name == "x29" ? "FP" : Name == "x30" ? "LR" : Name.upper());
}

/// All zero unless it has an immediate or a symbol, and writes no base back.
Listing::Entry readInstruction(const TargetNames &Names, StringRef Mnemonic,
                               StringRef Text) {
  SmallVector<StringRef> Operands;
  SplitString(Text, Operands, " \t,[]");
  const auto *Known = find_if(aarch64::Hintables, [&](const auto &Each) {
    return Each.Mnemonic == Mnemonic && Text.starts_with(Each.Letter);
  });
  if (Known == std::end(aarch64::Hintables) || Operands.size() < 2)
    return {};
  bool IsPage = Known->Plays == aarch64::Role::Page;
  bool Accesses = !IsPage && Known->Plays != aarch64::Role::Add;
  if ((Accesses && !Text.ends_with("]")) ||
      (!IsPage && Operands.size() > 2 && registerNamed(Names, Operands[2])))
    return {};
  return {*Names.opcode(Known->Opcode), registerNamed(Names, Operands[0]),
          IsPage ? 0 : registerNamed(Names, Operands[1])};
}

} // namespace

std::optional<Listing> readListing(StringRef Assembly,
                                   const MachineFunction &MF) {
  std::optional<StringRef> Body = findBody(Assembly, MF.getFunction());
  if (!Body)
    return std::nullopt;
  const TargetNames &Names = TargetNames::of(MF.getSubtarget());
  Listing Result;
  StringMap<unsigned> Labels;
  std::vector<StringRef> Directives;
  bool IsInlineAsm = false;
  for (StringRef Whole : split(*Body, '\n')) {
    auto [Code, Comment] = Whole.split(';');
    if (Comment.contains("InlineAsm "))
      IsInlineAsm = Comment.contains("Start");
    if (IsInlineAsm)
      continue;
    if (Comment.contains("-- End function") ||
        (Code.starts_with("_") && Code.contains(':')))
      break;
    auto [Word, Rest] = getToken(Code);
    if (Word.consume_back(":")) {
      Labels[Word] = Result.Entries.size();
      std::tie(Word, Rest) = getToken(Rest);
    }
    if (Word == ".loh")
      Directives.push_back(Rest);
    else if (!Word.empty() && !Word.starts_with("."))
      Result.Entries.push_back(readInstruction(Names, Word, Rest.trim()));
  }

  for (StringRef Directive : Directives) {
    SmallVector<StringRef> Words;
    SplitString(Directive, Words, " \t\r,");
    if (Words.empty())
      continue;
    int Kind = MCLOHNameToId(Words.front());
    if (Kind < 0 && !to_integer(Words.front(), Kind))
      Kind = 0;
    Listing::Hint &Hint = Result.Hints.emplace_back();
    Hint.Kind = MCLOHType(isValidMCLOHType(Kind) ? Kind : 0);
    for (StringRef Label : drop_begin(Words))
      Hint.Members.push_back(Labels.contains(Label) ? Labels.at(Label) : ~0U);
  }
  return Result;
}

} // namespace rafuzz
