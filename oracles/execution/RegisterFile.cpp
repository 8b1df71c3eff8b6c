#include "oracles/execution/RegisterFile.h"
#include "support/Targets.h"

#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace rafuzz::exec {

RegisterFile::RegisterFile(const RegisterSpec &Spec,
                           const TargetSubtargetInfo &Subtarget)
    : ReturnAddressBytes(Spec.ReturnAddressBytes),
      VectorScale(Spec.VectorScale), WaveSize(Spec.WaveSize),
      ScalableClasses(Spec.ScalableClasses) {
  const TargetNames &Names = TargetNames::of(Subtarget);
  const TargetRegisterInfo &TRI = *Subtarget.getRegisterInfo();
  Zero = Names.reg(Spec.Zero);
  Flags = Names.reg(Spec.Flags);
  StackPointer = Names.reg(Spec.StackPointer);
  Result = Names.reg(Spec.Result);
  Mask = Names.reg(Spec.Mask);
  for (StringRef Name : Spec.Arguments)
    Arguments.push_back(Names.reg(Name));

  for (StringRef Name : Spec.Lasting)
    Lasting.push_back(Names.reg(Name));

  All.resize(TRI.getNumRegs());
  for (auto [Class, Bytes] : Spec.Whole)
    for (MCRegister Reg : *Names.regClass(Class))
      addWhole(Reg, Bytes, TRI);
  if (Flags)
    addWhole(Flags, FlagsBytes, TRI);

  std::vector<std::vector<unsigned>> Members;
  for (StringRef Name : Spec.Members) {
    Members.emplace_back();
    while (unsigned Index = Names.subRegIndex(
               Name.str() + std::to_string(Members.back().size())))
      Members.back().push_back(Index);
  }
  // Twice, since the members of a tuple may be composite themselves.
  for (unsigned Round = 0; Round < 2; ++Round)
    for (unsigned Reg = 1; Reg < All.size(); ++Reg)
      if (All[Reg].empty())
        addComposite(Reg, Members, TRI);
}

unsigned RegisterFile::sizeOf(const TargetRegisterClass &Class,
                              const TargetRegisterInfo &TRI) const {
  if (WaveSize && Class.getNumRegs() && isPerThread(Class.getRegister(0)))
    return TRI.getRegSizeInBits(Class).getFixedValue() / 8 * WaveSize;
  bool IsScalable =
      StringRef(TRI.getRegClassName(&Class)).starts_with(ScalableClasses);
  return divideCeil(TRI.getRegSizeInBits(Class).getKnownMinValue(), 8) *
         (IsScalable ? VectorScale : 1);
}

void RegisterFile::addWhole(MCRegister Reg, unsigned Bytes,
                            const TargetRegisterInfo &TRI) {
  Cells Whole{Size, Bytes};
  Size += Bytes;
  Wholes.push_back(Reg);
  All[Reg.id()] = {{Whole, Bytes, WaveSize && Bytes == 4 * WaveSize}};
  // Each thread has its own half of such a register.
  if (isPerThread(Reg))
    return;
  for (MCSubRegIndexIterator Sub(Reg, &TRI); Sub.isValid(); ++Sub) {
    unsigned Start = TRI.getSubRegIdxOffset(Sub.getSubRegIndex()) / 8;
    unsigned Count = TRI.getSubRegIdxSize(Sub.getSubRegIndex()) / 8;
    if (Start + Count <= Bytes)
      All[Sub.getSubReg().id()] = {{Whole.slice(Start, Count), Bytes}};
  }
}

void RegisterFile::addComposite(MCRegister Reg,
                                ArrayRef<std::vector<unsigned>> Members,
                                const TargetRegisterInfo &TRI) {
  for (const std::vector<unsigned> &Indices : Members) {
    if (Indices.size() < 2 || !TRI.getSubReg(Reg, Indices[1]))
      continue;
    Pieces Joined;
    for (unsigned Index : Indices) {
      MCRegister Member = TRI.getSubReg(Reg, Index);
      if (Member && pieces(Member).empty())
        return;
      append_range(Joined, pieces(Member));
    }
    All[Reg.id()] = Joined;
    return;
  }
  // A scalable register has its shortest length: that of the one within it.
  auto Within =
      to_vector(make_filter_range(TRI.subregs(Reg), [&](MCRegister Sub) {
        return is_contained(Wholes, Sub);
      }));
  if (Within.size() == 1)
    All[Reg.id()] = pieces(Within.front());
}

Pieces RegisterFile::partOf(const TargetRegisterClass &Class, unsigned Index,
                            const TargetRegisterInfo &TRI) const {
  MCRegister Example = Class.getRegister(0);
  Pieces Found;
  for (const Piece &Part : pieces(TRI.getSubReg(Example, Index))) {
    unsigned Start = 0;
    for (const Piece &Outer : pieces(Example)) {
      unsigned Inner = Part.Bytes.Offset - Outer.Bytes.Offset;
      if (Inner < Outer.Bytes.Size)
        Found.push_back({{Start + Inner, Part.Bytes.Size}});
      Start += Outer.Bytes.Size;
    }
  }
  return Found;
}

const Pieces &RegisterFile::clobbered(const uint32_t *Mask,
                                      const TargetRegisterInfo &TRI) {
  auto [Entry, IsNew] = Clobbers.try_emplace(
      {Mask, Mask + MachineOperand::getRegMaskSize(TRI.getNumRegs())});
  Pieces &Lost = Entry->second;
  if (!IsNew)
    return Lost;
  for (MCRegister Reg : Wholes) {
    if (Reg == Zero || TRI.regsOverlap(Reg, StackPointer) ||
        is_contained(Lasting, Reg))
      continue;
    Cells Whole = pieces(Reg).front().Bytes;
    unsigned Kept = 0;
    for (MCRegister Sub : TRI.subregs_inclusive(Reg))
      if (!MachineOperand::clobbersPhysReg(Mask, Sub) && !pieces(Sub).empty() &&
          pieces(Sub).front().Bytes.Offset == Whole.Offset)
        Kept = std::max(Kept, pieces(Sub).front().Bytes.Size);
    Cells Rest = Whole.dropFront(Kept);
    if (!Lost.empty() && Lost.back().IsPerThread == isPerThread(Reg) &&
        Lost.back().Bytes.Offset + Lost.back().Bytes.Size == Rest.Offset)
      Lost.back().Bytes.Size += Rest.Size;
    else if (Rest.Size)
      Lost.push_back({Rest, 0, isPerThread(Reg)});
  }
  return Lost;
}

} // namespace rafuzz::exec
