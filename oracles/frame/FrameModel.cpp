#include "oracles/frame/FrameModel.h"

#include "oracles/frame/Probes.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/Places.h"
#include "oracles/lift/Text.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static constexpr const char *FreedFrame =
    "the frame is used while it is not allocated";
static constexpr const char *MixedBases =
    "a slot is addressed from both sides of the realignment";

FrameModel::FrameModel(const MachineFunction &MF, const FrameRules &Rules,
                       const RegisterLayout &Registers, InputFacts &Facts,
                       Places &Where, flat::Function &Out)
    : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()), Rules(Rules),
      Facts(Facts), Where(Where), Out(Out), IsLowered(isFrameLowered(MF)),
      // LLVM main puts RISC-V's registers inside 16-byte capabilities.
      PointerBytes(std::min<unsigned>(
          Registers.physical(Rules.StackPointer).front().ContainerSize,
          sizeof(uint64_t))),
      Flow(MF, Rules, Registers, Facts), Layout(MF, Rules, Facts, Flow.body()),
      Private(Out, MF.getDataLayout().isBigEndian()), Before(Registers),
      After(Registers) {
  Found = Layout.judgement();
  Out.Frame.Objects = Layout.objects();
  Out.Frame.IsAbsolute = IsLowered && Rules.IsAtBottom;
}

void FrameModel::reject(const char *Cause, const Twine &Text) {
  if (Found.isCorrect())
    Found = wrongAt(*MI, Cause, Text.str());
}

void FrameModel::rejectLostStackPointer() {
  reject(
      "the stack pointer is lost",
      "the stack pointer differs from path to path, or has been overwritten");
}

void FrameModel::step(const MachineInstr &Current) {
  MI = &Current;
  Before = After;
  if (!Flow.advance(Current, After) && IsLowered)
    Where.Unsupported =
        ("no rule for the stack pointer in " +
         MF.getSubtarget().getInstrInfo()->getName(Current.getOpcode()))
            .str();
  SetsStackPointer = Flow.setsStackPointer(Current, Before);
  Known Top = After.of(Rules.StackPointer);
  // Once lowered, these look like frame lowering's own.
  bool IsSizedByRegister =
      MF.getFrameInfo().hasVarSizedObjects() &&
      any_of(Current.explicit_uses(), [&](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg() && !isStackPointer(MO.getReg());
      });
  if (!IsLowered &&
      (SetsStackPointer
           ? Current.readsRegister(Rules.StackPointer, &TRI) &&
                 !IsSizedByRegister
           : Top.Point.Offset > ArgumentArea / 2 && Top.Point.Offset))
    Facts.Doubt = "the program moves the stack pointer by a constant";
  if (!IsLowered && !MF.getFrameInfo().hasVarSizedObjects() &&
      movesStackPointer())
    Facts.Doubt = "the program sets the stack pointer, and has no alloca";
  // Numbers in registers are followed only after allocation, so the two sides
  // may disagree on whether such a sum is in the frame.
  if (!IsLowered && losesArgumentAddress()) {
    Facts.Doubt = "the program computes the address of an argument";
    Facts.IsAllocationInDoubt = true;
  }
}

bool FrameModel::losesArgumentAddress() const {
  auto IsInArguments = [&](const MachineOperand &MO) {
    Known Value = Before.of(MO);
    return Value.isAddress() && Value.Point.Offset < ArgumentArea / 2;
  };
  return MI->getNumExplicitDefs() && !MI->mayLoadOrStore() && !MI->isCall() &&
         !After.of(MI->getOperand(0)).isAddress() &&
         any_of(MI->explicit_uses(), IsInArguments);
}

bool FrameModel::movesStackPointer() const {
  // Without allocas, a copy of it that is known is still the same.
  return SetsStackPointer &&
         (MF.getFrameInfo().hasVarSizedObjects() ||
          MI->getNumExplicitOperands() < 2 ||
          !MF.getSubtarget().getInstrInfo()->isCopyInstr(*MI) ||
          Before.of(MI->getOperand(1)) != Before.of(Rules.StackPointer));
}

bool FrameModel::isStackPointer(Register Reg) const {
  return Reg.isPhysical() && (TRI.regsOverlap(Reg, Rules.StackPointer) ||
                              Reg.asMCReg() == Rules.ShadowStackPointer);
}

bool FrameModel::pointsAtFrame(Register Reg) const {
  return Reg.isPhysical() && Before.of(Reg).isAddress() &&
         (MF.getRegInfo().isReserved(Reg) ||
          (IsLowered && Reg == TRI.getFrameRegister(MF)));
}

/// With allocas, the stack pointer of the function's body is a value like any
/// other.
bool FrameModel::isSetByProgram(Register Reg) const {
  Known Top = Before.of(Reg);
  return MF.getFrameInfo().hasVarSizedObjects() && isStackPointer(Reg) &&
         !isOfFrame(*MI) && Top.isAddress() &&
         (Top.Point == Flow.body() ||
          Top.Point == FramePoint{FrameBase::Dynamic});
}

Place FrameModel::addressPlace(FrameAddress Address) {
  Place Made = Where.scratch(0, PointerBytes);
  Made.Address = Out.Frame.All.size();
  Out.Frame.All.push_back(Address);
  return Made;
}

Place FrameModel::addressAt(FramePoint At) {
  FrameAddress Address;
  if (IsLowered)
    Address.Point = At;
  if (Known Top = Before.of(Rules.StackPointer);
      Top.isAddress() && Top.Point.Base == At.Base)
    Address.FromStackPointer = At.Offset - Top.Point.Offset;
  return addressPlace(Address);
}

Place FrameModel::displaced(const Place &Address, int64_t Offset) {
  FrameAddress Moved = Out.Frame.All[Address.Address];
  if (Moved.Point)
    Moved.Point = Moved.Point->plus(Offset);
  if (Moved.FromStackPointer)
    *Moved.FromStackPointer += Offset;
  return addressPlace(Moved);
}

std::optional<Place> FrameModel::addressFrom(const MachineOperand &Base,
                                             int64_t Offset) {
  if (Base.isFI() && (Offset >= FarOffset || Offset <= -FarOffset))
    Facts.Doubt = "no rule for an offset of gigabytes";
  if (Base.isFI())
    return addressPlace({Layout.addressOf(Base.getIndex()).plus(Offset), {}});
  if (!Base.isReg() || !pointsAtFrame(Base.getReg()) ||
      isSetByProgram(Base.getReg()))
    return std::nullopt;
  FramePoint At = Before.of(Base).Point.plus(Offset);
  // With an index, an access cannot be resolved, but its object must be there.
  if (Known Top = Before.of(Rules.StackPointer);
      IsLowered && !Rules.GrowsUp && !isOfFrame(*MI) && MI->mayLoadOrStore() &&
      !MI->modifiesRegister(Rules.StackPointer, &TRI) && Top.isAddress() &&
      Top.Point.Base == FrameBase::Entry &&
      Top.Point.Offset > Flow.body().Offset &&
      At.Offset < Top.Point.Offset - Rules.redZone(MF))
    reject(FreedFrame, "reaches below the stack pointer");
  return addressAt(At);
}

Place FrameModel::addressOfObject(const MachineOperand &Base) {
  Facts.Doubt = ("no rule for a stack object in " +
                 MF.getSubtarget().getInstrInfo()->getName(MI->getOpcode()))
                    .str();
  return addressPlace({Layout.addressOf(Base.getIndex()), {}});
}

std::optional<Place> FrameModel::standIn(const MachineOperand &MO) {
  if (!MO.getReg().isPhysical() || MO.getParent() != MI ||
      (MO.isImplicit() && !MI->isInlineAsm()))
    return std::nullopt;
  if (MO.isUse())
    return addressFrom(MO, 0);
  if (isStackPointer(MO.getReg()) && !SetsStackPointer)
    return Where.scratch(Places::Discarded, PointerBytes);
  return std::nullopt;
}

static bool claimsProgramMemory(const MachineInstr &MI) {
  return !isOfFrame(MI) && !MI.memoperands_empty() &&
         all_of(MI.memoperands(), [](const MachineMemOperand *Access) {
           return Access->getValue() || !Access->isUnordered();
         });
}

/// Whether the program may store or call between the making of the frame and
/// \p At, so that the frame may hold its data there.
static bool mayHaveFilledFrame(const MachineInstr &At, Register StackPointer,
                               const TargetRegisterInfo &TRI) {
  using Way = std::pair<const MachineBasicBlock *, unsigned>;
  SmallVector<std::tuple<const MachineBasicBlock *,
                         MachineBasicBlock::const_reverse_instr_iterator, bool>>
      Work = {{At.getParent(), std::next(At.getReverseIterator()), false}};
  SmallDenseSet<Way> Seen;
  while (!Work.empty()) {
    auto [Block, From, HasWritten] = Work.pop_back_val();
    for (const MachineInstr &MI : make_range(From, Block->instr_rend())) {
      if (MI.getFlag(MachineInstr::FrameSetup)) {
        if (HasWritten && MI.modifiesRegister(StackPointer, &TRI))
          return true;
        continue;
      }
      bool Stores = !MI.isCall() && MI.mayStore() && !isSpill(MI);
      // The red zone needs no frame.
      if (Stores && MI.readsRegister(StackPointer, &TRI))
        return true;
      HasWritten |= Stores || MI.isCall();
    }
    for (const MachineBasicBlock *Earlier : Block->predecessors())
      if (Seen.insert({Earlier, HasWritten}).second)
        Work.emplace_back(Earlier, Earlier->instr_rbegin(), HasWritten);
  }
  return false;
}

bool FrameModel::isProbe() const {
  // A store of zero to an object may take in the prologue's subtraction.
  return MI->getFlag(MachineInstr::FrameSetup) &&
         none_of(MI->memoperands(),
                 std::mem_fn(&MachineMemOperand::getValue)) &&
         all_of(MI->explicit_operands(),
                [&](const MachineOperand &MO) {
                  return !MO.isReg() || !MO.getReg() ||
                         (MO.isUse() && MO.isUndef() &&
                          MI->modifiesRegister(Rules.StackPointer, &TRI)) ||
                         isStackPointer(MO.getReg()) ||
                         (MO.getReg().isPhysical() &&
                          TRI.isConstantPhysReg(MO.getReg()));
                }) &&
         !mayHaveFilledFrame(*MI, Rules.StackPointer, TRI);
}

bool FrameModel::isPrivate(Known Address, unsigned Bytes) {
  if (Address.Kind == Known::Several && isSpill(*MI))
    Where.Unsupported = MergedSpills;
  if (!Address.isAddress() || Address.Point.Base == FrameBase::Slot)
    return false;
  FramePoint At = Address.Point;
  if (Rules.GrowsUp)
    return IsLowered && !Layout.isProgramMemory(At, Bytes) &&
           !claimsProgramMemory(*MI);
  if (!IsLowered) {
    if (At.Offset > ArgumentArea / 2) {
      Facts.Doubt = "the program reaches into the frame from the stack pointer";
      // The coalescer may put the stack pointer in the place of its copy.
      Facts.IsAllocationInDoubt |= !MI->readsRegister(Rules.StackPointer, &TRI);
    }
    return At.Offset < ArgumentArea / 2;
  }

  // A program may stray from its objects on a path that it never takes. So its
  // accesses stay effects, which must be those of the input.
  bool IsPrivate = !Layout.isProgramMemory(At, Bytes) ||
                   (At.Offset + Bytes <= 0 && isProbe());
  if (IsPrivate && claimsProgramMemory(*MI) &&
      Before.of(Rules.StackPointer) == After.of(Rules.StackPointer))
    return false;

  // A push or a pop is at the lower of its two stack pointers.
  Known First = Before.of(Rules.StackPointer),
        Last = After.of(Rules.StackPointer);
  if (!First.isAddress() || !Last.isAddress()) {
    rejectLostStackPointer();
    return IsPrivate;
  }
  int64_t Top = std::min(First.Point.Offset, Last.Point.Offset);
  if ((First.Point.Base == FrameBase::Dynamic) !=
      (At.Base == FrameBase::Dynamic))
    Top = Flow.body().Offset;
  if (IsPrivate && At.Base == FrameBase::Entry &&
      At.Offset < Layout.endOfRealigned() && !isProbe())
    reject(MixedBases,
           "may overlap an object that moves with the stack pointer");
  if (Rules.needsAlignedStack(*MI) &&
      MI->readsRegister(Rules.StackPointer, &TRI) &&
      Layout.alignmentOf(First.Point) <
          MF.getSubtarget().getFrameLowering()->getStackAlign())
    reject("the stack is misaligned at an access",
           "faults, since the stack pointer is its base");
  // A push writes what the stack pointer passes over, and may read elsewhere.
  if (At.Base == FrameBase::Entry && At.Offset >= 0 && MI->mayStore() &&
      First != Last &&
      At.Offset < std::max(First.Point.Offset, Last.Point.Offset))
    reject("a push overwrites the caller's frame",
           "is above the stack pointer at entry");
  // An alloca takes the place of the red zone.
  if (At.Offset <
      Top - (MF.getFrameInfo().hasVarSizedObjects() ? 0 : Rules.redZone(MF)))
    reject("an access is below the stack pointer",
           formatv("is {0} bytes below it, where a signal may write",
                   Top - At.Offset));
  return IsPrivate;
}

void FrameModel::checkForMergedSpill(Register Base, int64_t Offset,
                                     unsigned Bytes) {
  const MachineBasicBlock &MBB = *MI->getParent();
  if (!IsLowered || MBB.pred_size() < 2 ||
      std::any_of(MBB.instr_begin(), MI->getIterator(),
                  [&](const MachineInstr &Earlier) {
                    return Earlier.modifiesRegister(Base, &TRI);
                  }))
    return;
  for (const MachineBasicBlock *From : MBB.predecessors()) {
    KnownValues AtEnd = Flow.atStartOf(*From);
    for (const MachineInstr &Each : From->instrs())
      if (!isMarker(Each))
        Flow.advance(Each, AtEnd);
    if (Known Address = AtEnd.of(Base).plus(Offset);
        Address.isAddress() && !Layout.isProgramMemory(Address.Point, Bytes))
      Where.Unsupported = MergedSpills;
  }
}

Place FrameModel::privateBytes(Known Address, unsigned Bytes,
                               bool NeedsAlignment) {
  if (Align Has = Layout.alignmentOf(Address.Point);
      IsLowered && NeedsAlignment && Has.value() < Bytes)
    reject(MisfitAccess, formatv("needs {0}-byte alignment, and gets {1}",
                                 Bytes, Has.value()));
  // The loop before it ran only because realigning took something off.
  if (Address.Point.Base == FrameBase::Realigned && isProbe() &&
      followsSkippedProbes(*MI->getParent()) &&
      Before.of(Rules.StackPointer) == Address)
    return Where.scratch(Places::Discarded, Bytes);
  ReloadsInPrologue |= Address.Point.Base == FrameBase::Realigned &&
                       MI->getFlag(MachineInstr::FrameSetup) && !MI->mayStore();
  return {Place::MemberList(
      Place::Member{Private.at(Address.Point, Bytes, isProbe()), {}})};
}

void FrameModel::noteCall(StepId Arguments) {
  Known Top = Before.of(Rules.StackPointer);
  if (!Top.isAddress())
    return rejectLostStackPointer();
  if (Rules.GrowsUp) {
    if (IsLowered && Top.Point.Offset < Layout.upperEnd())
      reject(FreedFrame, "overwrites what lies above the stack pointer");
    return checkAlignmentAtCall(Top.Point);
  }
  auto Callee = Facts.Callees.find(calleeOf(*MI));
  Private.addCall(Arguments, Top.Point,
                  !IsLowered                      ? Facts.ArgumentBytes
                  : Callee == Facts.Callees.end() ? 0
                                                  : Callee->second.Owned);
  if (IsLowered &&
      (Before.HasFreedAllocas || (Top.Point.Base != FrameBase::Dynamic &&
                                  Layout.hasObjectBelow(Top.Point.Offset))) &&
      any_of(MI->operands(), [](auto &MO) { return MO.isRegMask(); }))
    reject(FreedFrame, "overwrites objects that lie below the stack pointer");
  if (IsLowered && Rules.callMakesAlloca(*MI) &&
      Top.Point.Offset >
          (Top.Point.Base == FrameBase::Dynamic ? 0 : Flow.body().Offset))
    reject(FreedFrame,
           "makes an alloca over what lies below the stack pointer");
  checkAlignmentAtCall(Top.Point);
}

void FrameModel::checkAlignmentAtCall(FramePoint Top) {
  Align Needed = MF.getSubtarget().getFrameLowering()->getStackAlign();
  // What has no mask of registers is no call by a convention.
  if (IsLowered && Layout.alignmentOf(Top) < Needed &&
      MF.getFunction().getCallingConv() != CallingConv::GHC &&
      any_of(MI->operands(), [](auto &MO) { return MO.isRegMask(); }))
    reject(MisalignedCall,
           formatv("needs {0}-byte alignment, and gets {1}", Needed.value(),
                   Layout.alignmentOf(Top).value()));
}

void FrameModel::noteReturn() {
  Known Top = Before.of(Rules.StackPointer);
  Top = Top.plus(Rules.stackBytesAtReturn(*MI));
  if (IsLowered && !Rules.IsAtBottom && Top != Known::address({}))
    reject("the stack pointer is not restored",
           Top.isAddress() && Top.Point.Base == FrameBase::Entry
               ? formatv("is off by {0} bytes", Top.Point.Offset).str()
               : "has no fixed distance from its value at entry");
  if (IsLowered && !After.ReturnAddress.isUsable())
    reject("the return address is not signed and checked in turn",
           "faults where the processor authenticates pointers");
}

void FrameModel::finish() {
  for (Location &Each : Out.Locations)
    Each.IsPerThread |= Each.Kind == Location::Frame && !Out.Mask.empty();
  switch (Private.finish(Facts.ArgumentBytes)) {
  case PrivateBytes::Status::Sound:
    break;
  case PrivateBytes::Status::TooLarge:
    Where.Unsupported = "a call has too many arguments on the stack";
    break;
  case PrivateBytes::Status::MixesBases:
    // Windows keeps eax there while it probes, and frees the place at once.
    if (ReloadsInPrologue && MF.getSubtarget().getTargetTriple().isOSWindows())
      Where.Unsupported = "no rule for a slot that only the prologue uses, "
                          "below the realignment";
    else if (Found.isCorrect())
      Found = {Verdict::Wrong, MixedBases, {}};
  }
}

} // namespace rafuzz
