#include "oracles/rules/amdgcn/Frame.h"

#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {

static bool isChained(const MachineFunction &MF) {
  using namespace CallingConv;
  return is_contained({AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve},
                      MF.getFunction().getCallingConv());
}

bool isAtBottomOfStack(const MachineFunction &MF) {
  using namespace CallingConv;
  return isChained(MF) ||
         is_contained({AMDGPU_KERNEL, SPIR_KERNEL, AMDGPU_VS, AMDGPU_GS,
                       AMDGPU_PS, AMDGPU_CS, AMDGPU_HS, AMDGPU_LS, AMDGPU_ES},
                      MF.getFunction().getCallingConv());
}

bool hasUsualStackPointer(const MachineFunction &MF) {
  static const MCRegister Usual =
      TargetNames::of(MF.getSubtarget()).reg("SGPR32");
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  const MachineFrameInfo &Info = MF.getFrameInfo();
  if (isAtBottomOfStack(MF) && !isChained(MF) && !Info.hasCalls() &&
      !Info.hasVarSizedObjects())
    return false;
  return !MRI.reservedRegsFrozen() || MRI.isReserved(Usual);
}

Known sumOf(Known A, Known B) {
  return A.number() ? B.plus(A.number()) : A.plus(B.number());
}

Known perThread(Known Scaled, unsigned WaveSize) {
  if (std::optional<int64_t> Number = Scaled.number())
    return *Number % WaveSize ? Known() : Known::constant(*Number / WaveSize);
  if (!Scaled.isAddress() || Scaled.Point.Number)
    return {};
  Scaled.Point.Number = 1;
  return Scaled;
}

Frame::Frame(const MachineFunction &MF, OpcodeTable &Table) : Table(Table) {
  StackPointer =
      Table.Names.reg(hasUsualStackPointer(MF) ? "SGPR32" : "SP_REG");
  IsAtBottom = isAtBottomOfStack(MF);
  if (!IsAtBottom)
    LinkRegister = Table.Names.reg("SGPR30_SGPR31");
  GrowsUp = HasOffsetsInRegisters = true;
  const TargetSubtargetInfo &Subtarget = MF.getSubtarget();
  ScalesStackPointer = !Subtarget.checkFeatures("+architected-flat-scratch") &&
                       !(Subtarget.checkFeatures("+enable-flat-scratch") &&
                         Subtarget.checkFeatures("+flat-scratch-insts"));
  if (ScalesStackPointer && !IsAtBottom)
    Descriptor = Table.Names.reg("SGPR0_SGPR1_SGPR2_SGPR3");
  Scale = ScalesStackPointer ? Table.WaveSize : 1;
}

StringRef Frame::unusualFeature(const MachineFunction &MF) const {
  if (MF.getFrameInfo().hasVarSizedObjects())
    return "an alloca on a stack that grows up";
  if (!hasUsualStackPointer(MF) && MF.getFrameInfo().hasCalls())
    return "another stack pointer";
  if (MF.getFunction().hasFnAttribute("amdgpu-dynamic-vgpr-block-size"))
    return "room for the registers that a shader allocates as it runs";
  CallingConv::ID Convention = MF.getFunction().getCallingConv();
  bool IsOrdinary = is_contained({CallingConv::C, CallingConv::Fast,
                                  CallingConv::Cold, CallingConv::AMDGPU_Gfx},
                                 Convention);
  return isChained(MF) || (!IsAtBottom && !IsOrdinary)
             ? "this calling convention"
             : "";
}

Known Frame::add(Known A, Known B) const {
  if (A.number())
    std::swap(A, B);
  if (A.isAddress() && !A.Point.Number && B.number())
    B = *B.number() % Scale ? Known() : Known::constant(*B.number() / Scale);
  return A.plus(B.number());
}

Known Frame::resultOf(const MachineInstr &MI, const KnownValues &Before) const {
  const Opcode &Info = Table.get(MI);
  StringRef Stem = Info.Stem;
  ArrayRef<MachineOperand> Sources =
      ownOperands(MI).drop_front(MI.getDesc().getNumDefs());
  if (Info.Is != Kind::Arithmetic || Sources.empty())
    return {};
  auto Value = [&](const MachineOperand &MO) {
    return MO.isImm() ? Known::constant(SignExtend64<32>(MO.getImm()))
                      : Before.of(MO);
  };
  Known A = Value(Sources[0]);
  if (is_contained({"S_MOV_B32", "V_MOV_B32", "V_READFIRSTLANE_B32"}, Stem))
    return A;
  std::optional<int64_t> Number = A.number();
  if (Number && (Stem == "S_BREV_B32" || Stem == "V_BFREV_B32"))
    return Known::constant(SignExtend64<32>(reverseBits<uint32_t>(*Number)));
  if (Sources.size() < 2 ||
      (Sources.size() > 2 && Value(Sources[2]).number() != 0))
    return {};
  Known B = Value(Sources[1]);
  if (Info.IsReversed)
    std::swap(A, B);
  if (is_contained({"S_ADD_I32", "S_ADD_U32", "V_ADD_U32", "V_ADD_CO_U32"},
                   Stem))
    return add(A, B);
  if (Stem == "S_LSHR_B32" || Stem == "V_LSHR_B32")
    return ScalesStackPointer && B.number() == Log2_32(Table.WaveSize) &&
                   A.number().value_or(0) >= 0
               ? perThread(A, Table.WaveSize)
               : Known();
  if (!A.isAddress() || !B.number() || A.Point.Number)
    return {};
  if (Stem == "S_AND_B32" || Stem == "S_ANDN2_B32")
    return A.masked((Stem == "S_AND_B32" ? *B.number() : ~*B.number()) / Scale);
  return {};
}

bool Frame::follow(const MachineInstr &MI, const KnownValues &Before,
                   KnownValues &After) const {
  if (!MI.getDesc().getNumDefs() || MI.getOperand(0).getSubReg())
    return true;
  Register To = MI.getOperand(0).getReg();
  Known Made = resultOf(MI, Before);
  const MachineFunction &MF = *MI.getMF();
  if (std::optional<int64_t> Number = Made.number()) {
    if (To == StackPointer && IsAtBottom)
      Made = Known::address({FrameBase::Entry, 0, *Number / Scale});
    // Only a frame's offsets matter, and there may be hundreds of others.
    else if (!isFrameLowered(MF) || !MF.getFrameInfo().getStackSize())
      Made = {};
  }
  After.set(To, Made);
  return true;
}

} // namespace rafuzz::amdgcn
