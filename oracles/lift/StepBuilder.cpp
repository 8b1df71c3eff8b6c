// The builder's moves and writes. Computations are in
// StepBuilderOperations.cpp, and their effects in StepBuilderEffects.cpp.

#include "oracles/lift/StepBuilder.h"

#include "oracles/frame/FrameFacts.h"
#include "oracles/lift/Operands.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

StepBuilder::StepBuilder(const MachineFunction &MF, const TargetRules &Rules,
                         Side Which, LivenessFlags Liveness,
                         flat::Function &Out,
                         std::vector<MemoryAccess> &Accesses, InputFacts &Facts)
    : MF(MF), TII(*MF.getSubtarget().getInstrInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()), Rules(Rules), Which(Which),
      Liveness(Liveness), Out(Out), Accesses(Accesses),
      Where(MF, Rules, Which, Liveness, Out), SpillSlots(spillSlotsOf(MF)),
      Hasher(MF, SpillSlots), Facts(Facts) {
  if (Rules.frame())
    Where.consult(
        Frame.emplace(MF, *Rules.frame(), Rules.layout(), Facts, Where, Out));
}

unsigned StepBuilder::ambiguousPseudo(unsigned Opcode) {
  std::vector<unsigned> &Pseudos = Facts.AmbiguousPseudos;
  if (isInput())
    Pseudos.push_back(Opcode);
  return PseudosSeen < Pseudos.size() ? Pseudos[PseudosSeen++] : 0;
}

void StepBuilder::setInstruction(const MachineInstr *Current, uint32_t Index) {
  MI = Current;
  Instruction = Index;
  Replaced.clear();
  Guard.reset();
  RunBy = Threads::Wave;
}

void StepBuilder::finish() {
  if (Frame)
    Frame->finish();
  std::vector<MCRegister> Kept = Facts.ObservedAtReturn;
  append_range(Kept, Facts.CalleeSaved);
  for (auto [Id, Mask] : PendingClobbers)
    Out.Steps[Id].Clobbers = Where.clobbersOf(Mask, Facts.CalleeSaved);
  for (auto [Id, MBB] : PendingEntries)
    Out.Steps[Id].Clobbers = Where.deadOnEntering(*MBB, Kept);
}

void StepBuilder::keepOnlyLiveIns(const MachineBasicBlock &MBB) {
  PendingEntries.emplace_back(Out.Steps.size(), &MBB);
  commit();
}

bool StepBuilder::isSpillSlot(const MachineOperand &MO) const {
  return MO.isFI() && MO.getIndex() >= 0 && SpillSlots[MO.getIndex()];
}

const MachineOperand *StepBuilder::spillSlotOperand() const {
  for (const MachineOperand &MO : MI->operands())
    if (isSpillSlot(MO))
      return &MO;
  return nullptr;
}

Place StepBuilder::operand(unsigned Index) {
  return Where.of(MI->getOperand(Index), operandClass(MI->getDesc(), Index));
}

void StepBuilder::transfer(Range To, const ByteSource &From) {
  if (To.Size)
    Out.Transfers.push_back({To, From});
}

void StepBuilder::undefine(const Place &To) {
  for (const Place::Member &Member : To.Members)
    transfer(Member.Bytes, ByteSource::undefined(Member.Bytes.Size));
}

/// The input may rely on zeroed upper bytes only where LLVM's model promises
/// them: after a real instruction, and not in the rest of a wider virtual
/// register unless that is named as defined. A copy may be removed.
bool StepBuilder::zeroedRestIsKept(const Place &To) const {
  if (!isInput())
    return true;
  if (MI->isTransient() || MI->isInlineAsm() || MI->isCall())
    return false;
  return !To.IsSubRegister ||
         any_of(MI->implicit_operands(), [&](const MachineOperand &MO) {
           return MO.isReg() && MO.isDef() && MO.getReg() == To.Reg;
         });
}

void StepBuilder::overwriteMember(const Place &To,
                                  const Place::Member &Member) {
  const RegisterMember &Layout = Member.Layout;
  Range Whole{Member.Bytes.Location, 0, Layout.ContainerSize};
  unsigned RegisterEnd = Layout.Offset + Layout.RegisterSize;
  unsigned Unnamed = RegisterEnd - Member.Bytes.end();
  transfer(Whole.slice(Member.Bytes.end(), Unnamed),
           ByteSource::undefined(Unnamed));

  unsigned Rest = Layout.ContainerSize - RegisterEnd;
  if (Rest && Rules.zeroesRest(*MI, Layout))
    transfer(Whole.slice(RegisterEnd, Rest), zeroedRestIsKept(To)
                                                 ? ByteSource::constant(0, Rest)
                                                 : ByteSource::undefined(Rest));
  else if (Rest && Rules.spoilsRest())
    transfer(Whole.slice(RegisterEnd, Rest), ByteSource::undefined(Rest));
}

void StepBuilder::overwrite(const Place &To) {
  if (!To.Reg)
    return;
  if (To.IsUndef && To.IsSubRegister)
    undefine(Where.of(To.Reg));
  for (const Place::Member &Member : To.Members)
    overwriteMember(To, Member);
}

void StepBuilder::copy(const Place &To, const Place &From) {
  // Members of two tuples pair up even if their sizes differ. Otherwise the
  // bytes run on from member to member, as they do in a spill slot.
  bool Pairwise = To.Members.size() == From.Members.size();
  unsigned Index = 0, Used = 0;
  for (const Place::Member &Member : To.Members) {
    unsigned Filled = 0;
    while (Filled < Member.Bytes.Size && Index < From.Members.size()) {
      ByteSource Part = From.source(Index);
      unsigned Size =
          std::min<unsigned>(Member.Bytes.Size - Filled, Part.From.Size - Used);
      transfer(Member.Bytes.slice(Filled, Size), Part.slice(Used, Size));
      Filled += Size;
      Used += Size;
      if (Pairwise || Used == Part.From.Size) {
        ++Index;
        Used = 0;
      }
      if (Pairwise)
        break;
    }
    unsigned Left = Member.Bytes.Size - Filled;
    transfer(Member.Bytes.slice(Filled, Left), ByteSource::undefined(Left));
  }
}

void StepBuilder::clobber(const uint32_t *Mask) {
  PendingClobbers.emplace_back(Out.Steps.size(), Mask);
}

void StepBuilder::commit() {
  auto Close = [](PoolRange &Part, size_t End) {
    Part.Size = End - Part.Begin;
    return PoolRange{uint32_t(End), 0};
  };
  Step Following;
  Following.Forms = Close(Next.Forms, Out.Forms.size());
  Following.Reads = Close(Next.Reads, Out.Sources.size());
  Following.Transfers = Close(Next.Transfers, Out.Transfers.size());
  Following.Results = Close(Next.Results, Out.Results.size());
  Next.Instruction = Instruction;
  Next.RunBy = RunBy;
  Out.Steps.push_back(Next);
  Next = Following;
}

void StepBuilder::move(const Place &To, const Place &From) {
  overwrite(To);
  copy(To, From);
  commit();
}

void StepBuilder::extend(const Place &To, const ByteSource &From) {
  Range Bytes = To.Members.front().Bytes;
  unsigned Size = std::min(Bytes.Size, From.From.Size);
  overwrite(To);
  transfer(Bytes.slice(0, Size), From.slice(0, Size));
  transfer(Bytes.slice(Size, Bytes.Size - Size),
           ByteSource::constant(0, Bytes.Size - Size));
  commit();
}

Place StepBuilder::temporary(unsigned Index, const ByteSource &From) {
  Place To = Where.scratch(Index, From.From.Size);
  transfer(To.Members.front().Bytes, From);
  commit();
  return To;
}

void StepBuilder::setConstant(const Place &To, uint64_t Pattern) {
  overwrite(To);
  for (const Place::Member &Member : To.Members)
    transfer(Member.Bytes, ByteSource::constant(Pattern, Member.Bytes.Size));
  for (MCPhysReg Flags : MI->getDesc().implicit_defs())
    if (!MI->getDesc().hasImplicitUseOfPhysReg(Flags))
      undefine(Where.of(Flags));
  commit();
}

void StepBuilder::destroyResults() {
  for (const MachineOperand &MO : MI->all_defs())
    if (MO.getReg() && !isStackPointer(MO.getReg()))
      undefine(Where.of(MO.getReg()));
  commit();
}

} // namespace rafuzz
