#include "oracles/rules/aarch64/Destructive.h"

#include "oracles/lift/Operands.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz::aarch64 {

static bool commutes(StringRef Mnemonic) {
  static const Regex Names(
      "^((B?F)?(ADD|MUL)|AND|ORR|EOR|[SU](MULH|R?HADD|QADD)|"
      "[SUF]ABD|([SU]|B?F|FA)(MAX|MIN)(NM)?|FMULX)$");
  return Names.match(Mnemonic);
}

void addDestructiveForms(const Opcode &Info, const TargetNames &Names,
                         Operation &Op) {
  StringRef Name = Info.Name;
  auto Add = [&](const Twine &Real, std::array<uint8_t, 4> Order) {
    if (std::optional<unsigned> Number = Names.opcode(Real.str()))
      Op.OtherForms.emplace_back(Operation::formOf(*Number, Op.Constants))
          .Order = Order;
  };
  if (Name.consume_back("_CONSTRUCTIVE"))
    return Add(Name, {0, 0});
  if (!Name.consume_back("_UNDEF"))
    return;
  auto [Mnemonic, Rest] = Name.split('_');
  auto [Shape, Size] = Rest.split('_');
  std::string Elements = Size.empty() ? "" : "_" + Size.str();
  if (Shape == "ZPmZ") {
    // The inactive elements, the predicate and the source.
    Add(Name, {0, 1, 2});
    Add(Name, {2, 1, 2});
  } else if (Shape == "ZPZI") {
    Add(Mnemonic + "_ZPmI" + Elements, {0, 1});
  } else if (Shape == "ZPZZ") {
    std::string Tail = "_ZPmZ" + Elements;
    // The instructions on bfloat16 are spelled with two vectors.
    if (!Names.opcode((Mnemonic + Tail).str()))
      Tail = "_ZPmZZ" + Elements;
    Add(Mnemonic + Tail, {0, 1, 2});
    if (commutes(Mnemonic))
      Add(Mnemonic + Tail, {0, 2, 1});
    Add(Mnemonic + "R" + Tail, {0, 2, 1});
    if (Mnemonic.ends_with("R"))
      Add(Mnemonic.drop_back() + Tail, {0, 2, 1});
  } else if (Shape == "ZPZZZ" && Mnemonic.drop_back().ends_with("ML")) {
    // The addend comes first in MLA and MLS, and last in MAD and MSB.
    std::string Tail = "_ZPmZZ" + Elements;
    std::string Other =
        (Mnemonic.drop_back(2) + (Mnemonic.back() == 'A' ? "AD" : "SB")).str();
    Add(Mnemonic + Tail, {0, 1, 2, 3});
    Add(Mnemonic + Tail, {0, 1, 3, 2});
    Add(Other + Tail, {0, 2, 3, 1});
    Add(Other + Tail, {0, 3, 2, 1});
  }
}

bool isSoundPrefix(const MachineInstr &Prefix) {
  const MachineInstr *Next = Prefix.getNextNode();
  while (Next && isMarker(*Next))
    Next = Next->getNextNode();
  Register Reg = Prefix.getOperand(0).getReg();
  return Next && Next->getNumExplicitDefs() &&
         Next->getOperand(0).getReg() == Reg && Next->getOperand(0).isTied() &&
         none_of(Next->explicit_uses(), [&](const MachineOperand &MO) {
           return MO.isReg() && MO.getReg() == Reg && !MO.isTied();
         });
}

} // namespace rafuzz::aarch64
