// Reads and writes of the member of a tuple that `m0` picks. The pseudos name
// the first candidate by an index, and their expansions by its register.

#include "oracles/lift/Operands.h"
#include "oracles/rules/amdgcn/Lifting.h"

using namespace llvm;

namespace rafuzz::amdgcn {

/// In the mode that `S_SET_GPR_IDX_ON` enters.
static constexpr int64_t IndexesSource = 1, IndexesResult = 8;

static void setIndex(Lifting &L, const Place &Index, int64_t Mode) {
  Operation Op;
  Op.Family = hashName("indexing mode");
  Op.Constants = {uint64_t(Mode)};
  Op.Uses = {Index};
  Op.Defs = {L.Where.of(L.Table.M0)};
  L.Builder.runBy(flat::Threads::Wave);
  L.Builder.emit(Op);
}

/// The implicit operand that holds \p Member, and its offset there in bits.
static std::pair<const MachineOperand *, unsigned>
tupleAround(Lifting &L, const MachineOperand &Member) {
  const TargetRegisterInfo &TRI = L.Builder.registerInfo();
  auto OffsetOf = [&](unsigned Index) {
    return Index ? TRI.getSubRegIdxOffset(Index) : 0;
  };
  Register Reg = Member.getReg();
  for (const MachineOperand &MO : implicitOperands(L.MI)) {
    if (!MO.isReg() || !MO.isUse())
      continue;
    if (MO.getReg() == Reg)
      return {&MO, OffsetOf(Member.getSubReg()) - OffsetOf(MO.getSubReg())};
    if (MO.getReg().isPhysical() && Reg.isPhysical() &&
        TRI.isSubRegister(MO.getReg(), Reg))
      return {&MO, OffsetOf(TRI.getSubRegIndex(MO.getReg(), Reg))};
  }
  return {};
}

bool liftIndexed(Lifting &L) {
  StringRef Name = L.Info.Name;
  if (Name.starts_with("S_SET_GPR_IDX_")) {
    if (Name.ends_with("ON"))
      setIndex(L, L.operand(0), L.MI.getOperand(1).getImm());
    return true;
  }
  bool Reads = Name.contains_insensitive("_READ") || Name.contains("MOVRELS");
  ArrayRef<MachineOperand> Operands = ownOperands(L.MI);
  const MachineOperand *Tuple = nullptr;
  unsigned Offset = 0;
  if (Name.contains("_INDIRECT_REG_")) {
    Tuple = &Operands[1];
    unsigned Index = Operands.back().getImm();
    Offset = Index ? L.Builder.registerInfo().getSubRegIdxOffset(Index) : 0;
    if (Name.contains("_GPR_IDX_"))
      setIndex(L, L.value(Operands.end()[-2]),
               Reads ? IndexesSource : IndexesResult);
  } else if (Operands[Reads].isReg()) {
    std::tie(Tuple, Offset) = tupleAround(L, Operands[Reads]);
  }
  if (!Tuple)
    return false;
  Operation Op;
  Op.Family = hashName(Reads ? "indexed read" : "indexed write");
  Op.Constants = {Offset, Name.contains("_B64"), Name.contains("MOVREL")};
  Op.Uses = {L.Where.of(*Tuple), L.Where.of(L.Table.M0)};
  bool IsPseudo = Tuple == &Operands[1];
  if (!Reads)
    Op.Uses.push_back(
        L.operand(IsPseudo ? 2 : 1, Name.contains("_B64") ? 8 : 4));
  Op.Defs = {Reads || IsPseudo ? L.operand(0) : L.Where.of(Tuple->getReg())};
  L.Builder.runBy(Name.starts_with("V_") ? flat::Threads::Enabled
                                         : flat::Threads::Wave);
  L.Builder.emit(Op);
  return true;
}

} // namespace rafuzz::amdgcn
