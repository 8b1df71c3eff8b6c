#include "generators/Builder.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen {

MachineOperand Ref::use() const {
  return MachineOperand::CreateReg(Reg, false, false, false, false, IsUndef,
                                   false, Sub);
}

MachineOperand Ref::def() const {
  return MachineOperand::CreateReg(Reg, true, false, false, false,
                                   IsUndef && Sub, false, Sub);
}

Builder::Builder(MachineFunction &MF, const Catalog &Known,
                 const Description &Target, const Plan &Outline,
                 ArrayRef<std::string> Avoided)
    : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()), Known(Known), Target(Target),
      Mix(Outline.Mix), Avoided(Avoided), Outline(Outline) {
  Variables.reserve(Outline.Variables.size());
  for (const VariablePlan &Each : Outline.Variables)
    Variables.push_back({Each, Register()});
  sort(Variables,
       [](const Variable &A, const Variable &B) { return A.Seed < B.Seed; });
  for (Variable &Var : Variables) {
    Var.Reg = MRI.createVirtualRegister(Var.Class);
    for (auto [Index, Piece] : enumerate(Var.Ty->Parts))
      if (TRI.getSubClassWithSubReg(Var.Class, Piece.Index) == Var.Class)
        Var.PartMask |= 1U << Index;
  }
  Fuel = temporary(*Known.Fuel);
  Pointer = temporary(Known.word());
}

MachineBasicBlock *addBlockAfter(MachineBasicBlock *Before) {
  MachineBasicBlock *New = Before->getParent()->CreateMachineBasicBlock();
  Before->getParent()->insert(std::next(Before->getIterator()), New);
  return New;
}

void Builder::startBlock(MachineBasicBlock *Next) {
  Block = Next;
  forgetFlags();
}

void Builder::startBlockWithFlags(MachineBasicBlock *Next) {
  Block = Next;
  Block->addLiveIn(Known.Flags);
}

/// Implicit definitions start out dead, and a reader revives them.
MachineInstrBuilder Builder::append(unsigned Opcode) {
  MachineInstr *MI = MF.CreateMachineInstr(TII.get(Opcode), DebugLoc());
  Block->push_back(MI);
  for (MachineOperand &Implicit : MI->operands()) {
    if (Implicit.getReg() != Known.Flags)
      continue;
    if (Implicit.isDef())
      Implicit.setIsDead();
    else
      FlagsSetter->findRegisterDefOperand(Known.Flags, nullptr)
          ->setIsDead(false);
  }
  if (MI->getDesc().hasImplicitDefOfPhysReg(Known.Flags))
    forgetFlags();
  return {MF, MI};
}

MachineInstr *Builder::copy(Ref To, Ref From) {
  if (!To.Sub || !Mix.IsSSA)
    return append(TargetOpcode::COPY).add(To.def()).add(From.use());
  if (From.Reg.isPhysical()) {
    Ref Virtual = temporary(*To.Ty);
    copy(Virtual, From);
    From = Virtual;
  }
  if (To.IsUndef)
    undefine({To.Reg});
  return append(TargetOpcode::INSERT_SUBREG)
      .addDef(To.Reg)
      .addReg(To.Reg)
      .add(From.use())
      .addImm(To.Sub);
}

void Builder::undefine(Ref To) {
  bool IsDirect = !To.Sub || !Mix.IsSSA;
  Ref Undefined = IsDirect ? To : temporary(*To.Ty);
  append(TargetOpcode::IMPLICIT_DEF).add(Undefined.def());
  if (!IsDirect)
    copy(To, Undefined);
}

bool Builder::fits(Ref Value, RegClass Class) const {
  if (Value.Reg.isPhysical())
    return Class->contains(Value.Reg);
  RegClass Own = MRI.getRegClass(Value.Reg);
  return Value.Sub ? TRI.getMatchingSuperRegClass(Own, Class, Value.Sub) == Own
                   : Class->hasSubClassEq(Own);
}

Ref Builder::constrain(Ref Value, const Slot &Operand) {
  // Instruction selection reads a part through a copy, and later passes do not.
  bool ViaCopy = Value.Sub && Mix.IsSSA && Roll.percent(40);
  if (!ViaCopy && fits(Value, Operand.Class))
    return Value;
  Ref Copy = temporary(*Operand.Ty, Operand.Class);
  copy(Copy, Value);
  return Copy;
}

/// The register that result \p Index is computed in: \p Wanted if it can be.
Ref Builder::directResult(const Operation &Op, unsigned Index, Ref Wanted,
                          ArrayRef<Ref> Uses) {
  const Slot &Def = Op.Defs[Index];
  bool IsDirect = fits(Wanted, Def.Class) && !(Wanted.Sub && Mix.IsSSA) &&
                  (!Index || !isVariable(Wanted.Reg));
  if (IsDirect && !Mix.IsSSA) {
    bool IsTied = false, IsInPlace = false, IsRead = false;
    for (const Slot &Use : Op.Uses) {
      // The two-address pass ties an address to a whole register only.
      if (Use.Kind == Slot::Memory && Use.TiedTo >= 0 && Wanted.Sub)
        return temporary(*Def.Ty, Def.Class);
      if (Use.Kind != Slot::Value)
        continue;
      Ref Value = Uses.front();
      Uses = Uses.drop_front();
      bool IsSame = Value.Reg == Wanted.Reg;
      if (Use.TiedTo == int(Index)) {
        IsTied = true;
        IsInPlace = IsSame && Value.Sub == Wanted.Sub && !Wanted.IsUndef;
      } else {
        IsRead |= IsSame;
      }
    }
    IsDirect = !IsRead || !(Def.IsEarlyClobber || (IsTied && !IsInPlace));
  }
  return IsDirect ? Wanted : temporary(*Def.Ty, Def.Class);
}

int64_t Builder::pickImmediate(const Slot &Operand) {
  if (Operand.Count == 1)
    return Operand.Low;
  if (Operand.Count)
    return Operand.Low + Operand.Step * Roll.below(Operand.Count);
  if (Roll.percent(40))
    return int64_t(Roll.below(10)) - 1;
  return SignExtend64(Roll.next(), Operand.Low);
}

MachineInstr *Builder::emit(const Operation &Op, ArrayRef<Ref> Defs,
                            ArrayRef<Ref> Uses, const Address &Where,
                            ArrayRef<int64_t> Immediates) {
  SmallVector<Ref, 2> Results;
  for (auto [Index, Wanted] : enumerate(Defs))
    Results.push_back(directResult(Op, Index, Wanted, Uses));

  SmallVector<MachineOperand, 24> Operands;
  for (const Slot &Use : Op.Uses) {
    if (Use.Kind == Slot::Memory) {
      Target.address(*this, Use.Mode, Where, Operands);
    } else if (Use.Kind == Slot::FixedRegister) {
      Operands.push_back(Ref{Use.Reg}.use());
    } else if (Use.Kind == Slot::Immediate) {
      bool IsGiven = Use.Count != 1 && !Immediates.empty();
      Operands.push_back(MachineOperand::CreateImm(
          IsGiven ? Immediates.front() : pickImmediate(Use)));
      Immediates = Immediates.drop_front(IsGiven);
    } else if (Use.TiedTo < 0 || Mix.IsSSA) {
      Operands.push_back(constrain(Uses.front(), Use).use());
      Uses = Uses.drop_front();
    } else {
      // Outside SSA, the two-address pass must find every tie satisfied.
      Ref &Result = Results[Use.TiedTo];
      Ref Value = Uses.front();
      Uses = Uses.drop_front();
      if (Value.Reg != Result.Reg || Value.Sub != Result.Sub)
        copy(Result, std::exchange(Value, {Result.Reg, Result.Ty, Result.Sub}));
      Result.IsUndef = false;
      Operands.push_back(Value.use());
    }
  }

  MachineInstrBuilder MI = append(Op.Desc->getOpcode());
  for (Ref Result : Results)
    MI.add(Result.def());
  MI.add(Operands);
  if (Op.MemoryBytes)
    MI.addMemOperand(
        memoryOperand(Where, Op.Desc->mayLoad(), Op.Desc->mayStore()));
  if (Op.Desc->mayRaiseFPException())
    MI.setMIFlag(MachineInstr::NoFPExcept);
  if (Op.Traits & SetsFlags)
    FlagsSetter = MI;
  Target.complete(*this, *MI);
  for (auto [Wanted, Result] : zip(Defs, Results))
    if (Wanted.Reg != Result.Reg)
      copy(Wanted, Result);
  return MI;
}

MachineOperand Builder::baseOf(const Address &Where) const {
  if (Where.FrameIndex)
    return MachineOperand::CreateFI(*Where.FrameIndex);
  return Where.Base ? Ref{Where.Base}.use() : Pointer.use();
}

MachineMemOperand *Builder::memoryOperand(const Address &Where, bool IsLoad,
                                          bool IsStore) {
  MachineMemOperand::Flags Flags = MachineMemOperand::MONone;
  if (IsLoad)
    Flags |= MachineMemOperand::MOLoad;
  if (IsStore)
    Flags |= MachineMemOperand::MOStore;
  if (Mix.HasInvariantLoads && !Where.FrameIndex && !Where.Base &&
      Where.Offset < convention::Inputs.End)
    Flags |=
        MachineMemOperand::MOInvariant | MachineMemOperand::MODereferenceable;
  MachinePointerInfo Info(Known.AddressSpace);
  Align Alignment(std::min<unsigned>(PowerOf2Ceil(Where.Bytes),
                                     convention::BufferAlignment));
  if (Where.FrameIndex) {
    Info =
        MachinePointerInfo::getFixedStack(MF, *Where.FrameIndex, Where.Offset);
    Alignment = MF.getFrameInfo().getObjectAlign(*Where.FrameIndex);
  }
  return MF.getMachineMemOperand(Info, Flags, LLT::scalar(8 * Where.Bytes),
                                 Alignment);
}

void Builder::load(Ref To, const Address &From) {
  if (!To.Ty->Load)
    return Target.load(*this, To, From);
  emit(*To.Ty->Load, To, {}, From);
}

void Builder::store(Ref From, const Address &To) {
  if (!From.Ty->Store)
    return Target.store(*this, From, To);
  emit(*From.Ty->Store, {}, From, To);
}

void Description::load(Builder &, Ref, const Address &) const {
  llvm_unreachable("a type has no load");
}

void Description::store(Builder &, Ref, const Address &) const {
  llvm_unreachable("a type has no store");
}

void Builder::addNestedSteps(unsigned Count) {
  ++Depth;
  for (; Count; --Count)
    Outline.Ingredients[Roll.weighted(Outline.Weights)].Add(*this);
  --Depth;
}

} // namespace rafuzz::gen
