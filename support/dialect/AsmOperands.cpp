#include "support/dialect/AsmOperands.h"

#include "support/dialect/Scanning.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/MC/MCRegisterInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

using Kind = InlineAsm::Kind;

/// These bits of a word hold its class's number plus one.
constexpr unsigned ClassShift = 16;
constexpr uint32_t ClassMask = 0x3FFFU << ClassShift;

/// "2359306 /* regdef:GR32 */" or "regdef:GR32", or any other operand.
struct AsmOperand {
  explicit AsmOperand(StringRef Text) : Text(Text), Name(Text) {
    if (auto [Digits, Comment] = Text.split(" /* "); !Comment.empty())
      if (uint32_t Number = 0; to_integer(Digits, Number, 10)) {
        Word = Number;
        Name = Comment.rsplit(" */").first;
      }
    auto [KindName, Detail] = Name.split(' ').first.split(':');
    Is = StringSwitch<std::optional<Kind>>(KindName)
             .Case("reguse", Kind::RegUse)
             .Case("regdef", Kind::RegDef)
             .Case("regdef-ec", Kind::RegDefEarlyClobber)
             .Case("clobber", Kind::Clobber)
             .Case("imm", Kind::Imm)
             .Case("mem", Kind::Mem)
             .Default(std::nullopt);
    if (Is)
      (Is == Kind::Mem ? Constraint : Class) = Detail;
  }

  StringRef Text, Name, Class, Constraint;
  std::optional<uint32_t> Word;
  /// Only for a word of flags.
  std::optional<Kind> Is;
};

/// Those of the statement that begins \p Text, after its string.
std::vector<AsmOperand> asmOperandsOf(StringRef Text) {
  std::vector<AsmOperand> Operands;
  StringRef Rest = Text.split('\n').first.split('&').second;
  Rest = Rest.starts_with("\"") ? Rest.drop_front().split('"').second
                                : Rest.substr(Rest.find(','));
  for (StringRef Each : split(Rest.split(" :: ").first, ','))
    if (!Each.trim().empty())
      Operands.emplace_back(Each.trim());
  return Operands;
}

std::optional<uint32_t> extraInfoNamed(StringRef Names) {
  for (unsigned Bits = 0; Bits <= UINT8_MAX; ++Bits)
    if (join(InlineAsm::getExtraInfoNames(Bits), " ") == Names)
      return Bits;
  return std::nullopt;
}

/// How many of the operands that follow a word belong to it. Passes append
/// implicit operands to the last group, and a physical result looks like one.
unsigned groupSize(ArrayRef<AsmOperand> Following) {
  ArrayRef<AsmOperand> Group = Following.take_until([](const AsmOperand &Each) {
    return Each.Is || Each.Text.starts_with("!") ||
           Each.Text.starts_with("debug-");
  });
  if (Group.size() < Following.size() &&
      !Following[Group.size()].Text.starts_with("debug-"))
    return Group.size();
  return std::max<size_t>(1, count_if(Group, [](const AsmOperand &Each) {
                            return !Each.Text.starts_with("implicit");
                          }));
}

uint32_t wordNamed(const AsmOperand &Flags, unsigned NumOperands) {
  InlineAsm::Flag Word(*Flags.Is, NumOperands);
  for (auto Code = InlineAsm::ConstraintCode::es;
       Flags.Is == Kind::Mem && Code <= InlineAsm::ConstraintCode::Max;
       Code = InlineAsm::ConstraintCode(unsigned(Code) + 1))
    if (InlineAsm::getMemConstraintName(Code) == Flags.Constraint)
      Word.setMemConstraint(Code);
  StringRef Tie = Flags.Name.split("tiedto:$").second;
  if (unsigned Tied = 0; !Tie.consumeInteger(10, Tied))
    Word.setMatchingOp(Tied);
  else if (Flags.Name.ends_with(" foldable"))
    Word.setRegMayBeFolded(true);
  return Word;
}

} // namespace

ClassNumbers classNumbers(const MCRegisterInfo &Registers) {
  ClassNumbers Numbers;
  for (const MCRegisterClass &Class : Registers.regclasses())
    Numbers[Registers.getRegClassName(&Class)] = Class.getID();
  return Numbers;
}

std::vector<std::string> asmClassesIn(StringRef MIR) {
  std::vector<std::string> Classes;
  forEachMatch(MIR, " INLINEASM", [&](size_t At) {
    for (const AsmOperand &Each : asmOperandsOf(MIR.substr(At)))
      if (!Each.Class.empty())
        Classes.push_back(Each.Class.str());
  });
  return Classes;
}

std::string numberAsmOperands(StringRef MIR, const ClassNumbers &Numbers,
                              AsmWords Which) {
  Rewriter Result(MIR);
  forEachMatch(MIR, " INLINEASM", [&](size_t At) {
    std::vector<AsmOperand> Operands = asmOperandsOf(MIR.substr(At));
    for (auto [Index, Each] : enumerate(Operands)) {
      std::optional<uint32_t> Word = Each.Word;
      if (!Word && !Index)
        Word = extraInfoNamed(Each.Name);
      else if (!Word && Each.Is)
        Word = wordNamed(Each, groupSize(ArrayRef(Operands).slice(Index + 1)));
      if (!Word ||
          (Which == AsmWords::OfSeveralOperands &&
           (!Each.Is || InlineAsm::Flag(*Word).getNumOperandRegisters() == 1)))
        continue;
      if (!Each.Class.empty()) {
        // Without a class, the operand is merely less constrained.
        auto Found = Numbers.find(Each.Class);
        uint32_t Field = Found == Numbers.end() ? 0 : Found->second + 1;
        Word = (*Word & ~ClassMask) | Field << ClassShift;
      }
      if (Word != Each.Word)
        Result.replace(Each.Text, utostr(*Word) + " /* " + Each.Name + " */");
    }
  });
  return Result.finish();
}

} // namespace rafuzz
