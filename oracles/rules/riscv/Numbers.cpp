#include "oracles/rules/riscv/Numbers.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineBasicBlock.h"

using namespace llvm;

namespace rafuzz::riscv {

/// Of an instruction whose sources are the numbers \p A and \p B.
static std::optional<uint64_t> compute(StringRef Name, uint64_t A, uint64_t B,
                                       unsigned Bits) {
  unsigned Count = B & (Bits - 1);
  uint64_t Unsigned = A & maskTrailingOnes<uint64_t>(Bits);
  auto Pack = [&](unsigned Half) {
    return (A & maskTrailingOnes<uint64_t>(Half)) | B << Half;
  };
  return StringSwitch<std::optional<uint64_t>>(Name)
      .Case("ADDIW", SignExtend64<32>(A + B))
      .Case("MUL", A * B)
      .Case("SLLI", A << Count)
      .Case("SLLI_UW", uint64_t(uint32_t(A)) << Count)
      .Case("SRLI", Unsigned >> Count)
      .Case("XORI", A ^ B)
      .Case("ORI", A | B)
      .Case("BSETI", A | 1ULL << Count)
      .Case("BCLRI", A & ~(1ULL << Count))
      .Case("PACK", Pack(Bits / 2))
      .Case("RORI", Bits == 64 ? rotr(A, Count) : rotr(uint32_t(A), Count))
      .Case("TH_SRRI", Bits == 64 ? rotr(A, Count) : rotr(uint32_t(A), Count))
      .Default(std::nullopt);
}

/// An alignment too large for a mask is made by shifting out and back.
static Known shiftedBack(const MachineInstr &MI, OpcodeTable &Table,
                         const KnownValues &Before) {
  const MachineInstr *Last = MI.getPrevNode();
  Register Shifted = MI.getOperand(1).getReg();
  while (Last && !Last->definesRegister(Shifted, nullptr))
    Last = Last->getPrevNode();
  if (!Last || Table.get(*Last).Name != "SRLI" ||
      !Last->getOperand(2).isIdenticalTo(MI.getOperand(2)))
    return {};
  for (const MachineInstr *Each = Last; Each != &MI; Each = Each->getNextNode())
    if (Each->definesRegister(Last->getOperand(1).getReg(), nullptr))
      return {};
  Known Whole = Before.of(Last->getOperand(1));
  return Whole.isAddress()
             ? Whole.masked(int64_t(~0ULL << (MI.getOperand(2).getImm() & 63)))
             : Known();
}

static Known unextendedResultOf(const MachineInstr &MI, OpcodeTable &Table,
                                const KnownValues &Before) {
  const Opcode &Info = Table.get(MI);
  auto Operand = [&](unsigned Index) {
    if (Index >= MI.getNumExplicitOperands())
      return Known();
    const MachineOperand &MO = MI.getOperand(Index);
    return Table.isZero(MO) ? Known::constant(0) : Before.of(MO);
  };
  Known First = Operand(1), Second = Operand(2);
  std::optional<int64_t> A = First.number(), B = Second.number();
  switch (Info.Does) {
  case Semantics::Immediate:
    return First;
  case Semantics::UpperImmediate:
    return A ? Known::constant(upperImmediate(*A)) : Known();
  case Semantics::AddUpperImmediate:
    return First.plus(upperImmediate(*B));
  case Semantics::AddImmediate:
    return First.plus(B);
  case Semantics::Add:
    if (A)
      return Second.plus(
          int64_t((Info.Bytes ? uint32_t(*A) : uint64_t(*A)) << Info.Shift));
    return Info.Bytes || Info.Shift ? Known() : First.plus(B);
  default:
    break;
  }
  if (Info.Name == "SUB" && B)
    return First.plus(int64_t(-uint64_t(*B)));
  if (Info.Name == "ANDI")
    return First.masked(*B);
  if (Info.Name == "SLLI" && !A && MI.getFlag(MachineInstr::FrameSetup))
    return shiftedBack(MI, Table, Before);
  std::optional<uint64_t> Made =
      A && B ? compute(Info.Name, *A, *B, 8 * Table.wordBytes()) : std::nullopt;
  return Made ? Known::constant(int64_t(*Made)) : Known();
}

/// Whether all sources are known on each path, and one differs between them. So
/// it is once the tails of two blocks that address different slots are merged.
static bool variesByPath(const MachineInstr &MI, const KnownValues &Before) {
  auto Has = [&](Known::KindType Kind) {
    return any_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
      return Before.of(MO).Kind == Kind;
    });
  };
  return Has(Known::Several) && !Has(Known::Nothing);
}

Known resultOf(const MachineInstr &MI, OpcodeTable &Table,
               const KnownValues &Before) {
  Known Made = unextendedResultOf(MI, Table, Before);
  if (Made.Kind == Known::Nothing && variesByPath(MI, Before))
    return {Known::Several};
  return Made.number() && Table.wordBytes() == 4
             ? Known::constant(int32_t(*Made.number()))
             : Made;
}

} // namespace rafuzz::riscv
