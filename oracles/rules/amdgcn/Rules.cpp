// AMDGCN, with waves of either size.

#include "oracles/lift/Operands.h"
#include "oracles/rules/Registry.h"
#include "oracles/rules/amdgcn/Encoding.h"
#include "oracles/rules/amdgcn/Frame.h"
#include "oracles/rules/amdgcn/Lifting.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {
namespace {

/// Frees the vector registers of a wave that only waits for its stores.
constexpr int64_t ReleaseMessage = 3;
/// The two halves of the base of the scratch memory, for `S_SETREG`.
constexpr int64_t HardwareRegisterBits = 63, ScratchBaseLow = 20,
                  ScratchBaseHigh = 21;
/// The bit of the mode that says how a faulting access is repeated.
constexpr int64_t ReplayMode = 1601;

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF);

  bool areComplete() const override { return true; }
  const FrameRules *frame() const override { return &OwnFrame; }

  /// Nearly all are only given their encoding as they are printed.
  bool isPseudo(const MCInstrDesc &Desc) const override {
    StringRef Name = Instructions.getName(Desc.getOpcode());
    return Name.contains("_PSEUDO") ||
           (Name.starts_with("SI_") && !Name.starts_with("SI_IF") &&
            !is_contained({"SI_ELSE", "SI_LOOP", "SI_END_CF"}, Name));
  }
  StringRef obstacleTo(const MachineInstr &MI) const override {
    return amdgcn::obstacleTo(MI, Table, OwnFrame.Descriptor,
                              !OwnFrame.IsAtBottom);
  }
  bool mayWriteReserved(const MachineOperand &Def) const override;
  bool mindsUndefinedOverlap() const override { return false; }
  bool mayOverlap(const MachineMemOperand &A,
                  const MachineMemOperand &B) const override;
  MCRegister threadMask() const override { return Table.Exec; }
  bool isPerThread(MCRegister Reg) const override { return IsVector[Reg.id()]; }

  bool isTuple(const TargetRegisterInfo &TRI, MCRegister Reg) const override {
    return TRI.getSubReg(Reg, FirstMember);
  }
  /// A class of masks says that it has one bit.
  unsigned classBytes(StringRef Name, unsigned Declared) const override {
    return Name == "SReg_1" || Name.starts_with("SReg_1_") ? 8 : Declared;
  }
  bool isZeroRegister(MCRegister Reg) const override {
    return is_contained(Zeros, Reg);
  }

  void enter(const MachineBasicBlock &MBB, StepBuilder &Builder,
             function_ref<void(const MachineInstr &)> Attribute) const override;
  bool liftIndependent(const MachineInstr &MI,
                       StepBuilder &Builder) const override;
  void lift(const MachineInstr &MI, StepBuilder &Builder) const override;

private:
  void enterFunction(const MachineFunction &MF, StepBuilder &Builder) const;
  bool isIdle(const Lifting &L) const;
  void liftOther(Lifting &L) const;

  mutable OpcodeTable Table;
  Frame OwnFrame;
  unsigned FirstMember;
  std::array<MCRegister, 2> Zeros;
  BitVector IsVector;
  /// The rules outlive the subtarget that they were made for.
  MCInstrInfo Instructions;
};

Rules::Rules(const MachineFunction &MF)
    : Table(MF), OwnFrame(MF, Table),
      FirstMember(Table.Names.subRegIndex("sub0")),
      Zeros{Table.Names.reg("SGPR_NULL"), Table.Names.reg("SGPR_NULL64")},
      Instructions(*MF.getSubtarget().getInstrInfo()) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  for (unsigned Reg : seq(TRI.getNumRegs()))
    IsVector.push_back(StringRef(TRI.getName(Reg)).starts_with("VGPR") ||
                       StringRef(TRI.getName(Reg)).starts_with("AGPR"));
}

bool Rules::mayOverlap(const MachineMemOperand &A,
                       const MachineMemOperand &B) const {
  enum : uint8_t {
    Flat,
    Global,
    Region,
    Local,
    Constant,
    Private,
    ShortConstant
  };
  // A pointer that the host has made cannot reach the memory of a wave.
  auto SpaceOf = [](const MachineMemOperand &Access) -> unsigned {
    if (Access.getAddrSpace() != Flat || !Access.getValue())
      return Access.getAddrSpace();
    const llvm::Value *Object = getUnderlyingObject(Access.getValue());
    if (unsigned Own = Object->getType()->getPointerAddressSpace();
        Own != Flat && Own != Global && Own != Constant)
      return Flat;
    const auto *Loaded = dyn_cast<LoadInst>(Object);
    const auto *Given = dyn_cast<Argument>(Object);
    return (Loaded && Loaded->getPointerAddressSpace() == Constant) ||
                   (Given && Given->getParent()->getCallingConv() ==
                                 CallingConv::AMDGPU_KERNEL)
               ? Global
               : Flat;
  };
  unsigned Space = SpaceOf(A), Other = SpaceOf(B);
  if (Space > Other)
    std::swap(Space, Other);
  auto Has = [&](unsigned Wanted) {
    return Space == Wanted || Other == Wanted;
  };
  // One of the two accesses is a store, which constant memory never gets.
  if (Has(Constant) || Has(ShortConstant))
    return false;
  if (Space == Other || (Space == Flat && Other != Region))
    return true;
  return !Has(Region) && !Has(Local) && !Has(Private);
}

/// The pseudos name exec only implicitly, and a copy by the whole wave saves it
/// in a register that is reserved for that.
bool Rules::mayWriteReserved(const MachineOperand &Def) const {
  const MachineInstr &MI = *Def.getParent();
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  return TRI.regsOverlap(Def.getReg(), Table.Exec) ||
         (!IsVector[Def.getReg().id()] && MI.readsRegister(Table.Exec, &TRI) &&
          StringRef(Table.get(MI).Stem).starts_with("S_"));
}

void Rules::enterFunction(const MachineFunction &MF,
                          StepBuilder &Builder) const {
  Builder.facts().MayNameLanes = any_of(MF, [&](const MachineBasicBlock &MBB) {
    return any_of(MBB.instrs(), [&](const MachineInstr &MI) {
      return is_contained({"V_READLANE_B32", "V_WRITELANE_B32"},
                          Table.get(MI).Name);
    });
  });
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (StringRef Pointer : {"SGPR32", "SGPR33"})
    if (MCRegister Reg = Table.Names.reg(Pointer); MRI.isReserved(Reg))
      for (MCRegister Around : Builder.registerInfo().superregs_inclusive(Reg))
        if (any_of(MRI.def_instructions(Around),
                   [](const MachineInstr &MI) { return MI.isInlineAsm(); })) {
          Builder.frame()->doubt(
              "assembly sets the stack or the frame pointer");
          Builder.facts().IsAllocationInDoubt = true;
        }
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (Table.get(MI).Name == "V_SET_INACTIVE_B32" &&
          MRI.def_empty(ownOperands(MI).back().getReg())) {
        Builder.frame()->doubt("the whole-wave regions are not formed yet");
        Builder.facts().IsAllocationInDoubt = true;
      }
  if (!OwnFrame.IsAtBottom)
    return;
  // Its prologue will set the base of the scratch memory, and make the
  // descriptor of the stack in registers of its own choice.
  SmallVector<MCPhysReg> Candidates(
      Table.Names.regClass("SGPR_32")->getRegisters());
  Candidates.push_back(Table.Names.reg("PRIVATE_RSRC_REG"));
  Candidates.push_back(Table.Names.reg("FLAT_SCR"));
  for (MCRegister Reg : Candidates)
    if (MRI.isReserved(Reg) && MRI.isPhysRegUsed(Reg, /*SkipRegMaskTest=*/true))
      Builder.undefine(Builder.places().of(Reg));
  Builder.commit();
}

void Rules::enter(const MachineBasicBlock &MBB, StepBuilder &Builder,
                  function_ref<void(const MachineInstr &)> Attribute) const {
  const MachineFunction &MF = *MBB.getParent();
  if (isFrameLowered(MF))
    return;
  if (MBB.isEntryBlock() && Builder.isInput())
    enterFunction(MF, Builder);
  for (const MachineInstr *Restore : restoresOnEntering(MBB, Table)) {
    Attribute(*Restore);
    Lifting L(*Restore, Table, Builder);
    liftRestore(L);
  }
}

static void writeEarly(const MachineInstr &MI, StepBuilder &Builder) {
  for (const MachineOperand &MO : MI.all_defs())
    if (MO.isEarlyClobber() && !MO.isTied() && MO.getReg().isPhysical() &&
        !MI.isKill() && !MI.isImplicitDef()) {
      Builder.undefine(Builder.places().of(MO));
      Builder.commit();
    }
}

/// SCC is one bit, and a copy to or from it is a comparison or a selection.
bool Rules::liftIndependent(const MachineInstr &MI,
                            StepBuilder &Builder) const {
  writeEarly(MI, Builder);
  if (!MI.isCopy() || (MI.getOperand(0).getReg() == Table.SCC) ==
                          (MI.getOperand(1).getReg() == Table.SCC))
    return false;
  Lifting L(MI, Table, Builder);
  if (MI.getOperand(0).getReg() == Table.SCC) {
    L.test(L.operand(1));
    return true;
  }
  Operation Op;
  Op.Defs = {L.operand(0)};
  unsigned Bytes = Op.Defs[0].size();
  Op.Family = hashName(Bytes == 8 ? "S_CSELECT_B64" : "S_CSELECT_B32");
  Op.Uses = {Place::literal(1, Bytes), Place::literal(0, Bytes), L.operand(1)};
  Builder.emit(Op);
  return true;
}

bool Rules::isIdle(const Lifting &L) const {
  StringRef Name = L.Info.Name;
  if (Name == "S_NOP")
    return !L.MI.getNumImplicitOperands();
  if (Name == "S_SENDMSG" && L.MI.getOperand(0).getImm() == ReleaseMessage)
    return L.MI.getNextNode() && L.MI.getNextNode()->isReturn();
  if (Name == "S_SETREG_B32" && OwnFrame.IsAtBottom)
    return is_contained({ScratchBaseLow, ScratchBaseHigh},
                        L.MI.getOperand(1).getImm() & HardwareRegisterBits);
  if (Name == "S_SETREG_IMM32_B32" && OwnFrame.IsAtBottom)
    return L.MI.getOperand(1).getImm() == ReplayMode;
  return L.Info.Is == Kind::Idle;
}

void Rules::liftOther(Lifting &L) const {
  StringRef Name = L.Info.Name;
  // Until `si-wqm` has run, these only mark a value.
  if (is_contained({"WQM", "SOFT_WQM", "STRICT_WQM", "STRICT_WWM", "WWM_COPY"},
                   Name)) {
    L.Builder.runBy(Name == "WWM_COPY" ? Threads::All : Threads::Wave);
    return L.Builder.move(L.operand(0), L.operand(1));
  }
  Operation Op = L.Builder.describe();
  Op.Family = L.Info.Family;
  if (Name == "SI_CS_CHAIN_TC_W32" || Name == "SI_CS_CHAIN_TC_W64") {
    // It sets the mask from its fourth operand, and then jumps.
    L.Builder.move(L.exec(), L.operand(3, L.MaskBytes));
    L.MI.getOperand(3).isReg()
        ? (void)Op.Uses.pop_back()
        : (void)Op.Constants.erase(Op.Constants.begin() + 2);
    Op.Family = hashName("SI_TCRETURN_CHAIN");
  }
  // The scheduler gathers the exports, and puts those of positions first.
  if (Name.starts_with("EXP")) {
    Op.Access = Operation::Memory::Private;
    Op.MustHappen = true;
  }
  if (Name == "SI_RETURN" ||
      (Name == "S_SETPC_B64_return" &&
       L.MI.getOperand(0).getReg() == OwnFrame.LinkRegister)) {
    Op.Family = hashName("return");
    Op.Uses.clear();
  }
  // Whatever runs next takes the mask as it is.
  if ((L.MI.isCall() || L.MI.isReturn()) && Name != "S_ENDPGM")
    Op.Uses.push_back(L.exec());
  // Its last immediates say what it waits for.
  if (Name.starts_with("LDS_"))
    Op.Constants.pop_back();
  if (L.Info.Is == Kind::ReadLane)
    Op.FeedsOthers = true;
  if (L.Info.IsVector) {
    L.addImplicits(L.Info, Op);
    Op.NamesImplicitUses = true;
  }
  L.Builder.emit(Op);
}

void Rules::lift(const MachineInstr &MI, StepBuilder &Builder) const {
  Lifting L(MI, Table, Builder);
  if (liftRelativeAddress(L) || isIdle(L) || followsDivergentBranch(MI, Table))
    return;
  if (L.Info.IsVector && !L.Info.IgnoresEmptyMask)
    Builder.runBy(Threads::Enabled);
  writeEarly(MI, Builder);
  bool IsLifted = true;
  switch (L.Info.Is) {
  case Kind::Arithmetic:
    liftArithmetic(L);
    break;
  case Kind::Memory:
    liftMemory(L);
    break;
  case Kind::Dual:
    IsLifted = liftDual(L);
    break;
  case Kind::Spill:
    IsLifted = liftSpill(L);
    break;
  case Kind::ReadLane:
  case Kind::WriteLane:
    IsLifted = liftLane(L);
    break;
  case Kind::Indexed:
    IsLifted = liftIndexed(L);
    break;
  case Kind::Flow:
    IsLifted = liftFlow(L);
    break;
  default:
    IsLifted = false;
  }
  if (!IsLifted)
    liftOther(L);
}

} // namespace
} // namespace rafuzz::amdgcn

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createAMDGCNRules(const MachineFunction &MF) {
  return std::make_unique<amdgcn::Rules>(MF);
}

unsigned rafuzz::variantOfAMDGCN(const MachineFunction &MF) {
  return 2 * amdgcn::isAtBottomOfStack(MF) + amdgcn::hasUsualStackPointer(MF);
}
