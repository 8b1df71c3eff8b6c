#include "oracles/lift/Lifter.h"

#include "oracles/frame/FrameFacts.h"
#include "oracles/frame/Probes.h"
#include "oracles/lift/Exits.h"
#include "oracles/lift/Instructions.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/Text.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

class Lifter {
public:
  Lifter(const MachineFunction &MF, Side Which, LivenessFlags Liveness,
         Detail Level, LiftedFunction &Out)
      : MF(MF), Rules(TargetRules::of(MF)), Out(Out), Flat(Out.Flat),
        Builder(MF, Rules, Which, Liveness, Flat, Out.Accesses, Out.Facts),
        Heads(MF.getNumBlockIDs(), None) {
    if (Level == Detail::Explained)
      Printer.emplace(MF);
  }

  void run();

private:
  /// An edge with steps of its own: for PHIs, or for what its branch shows.
  struct FilledEdge {
    const MachineBasicBlock *From, *To;
    BlockId Block;
    SmallVector<TargetRules::Equality, 2> Equalities;
  };

  BlockId addBlock(int Number);
  void open(BlockId Id);
  void close();
  BlockId edgeTo(const MachineBasicBlock &From, const MachineBasicBlock &To);
  void setInstruction(const MachineInstr &MI);
  void checkLanding(const MachineBasicBlock &Pad);
  void liftBlock(const MachineBasicBlock &MBB);
  void liftStep(const MachineInstr &MI);
  void splitAtGuard(StepId Guard, bool Returns);
  void leaveMidway(const MachineInstr &MI);
  bool mayReachUnnamed(const MachineBasicBlock &MBB,
                       const MachineBasicBlock &Successor) const;
  void liftEnd(const MachineBasicBlock &MBB);
  void markLiveIns();

  const MachineFunction &MF;
  const TargetRules &Rules;
  LiftedFunction &Out;
  flat::Function &Flat;
  StepBuilder Builder;
  std::optional<InstructionPrinter> Printer;
  std::vector<BlockId> Heads;
  std::vector<FilledEdge> FilledEdges;

  BlockId Current = None;
  /// The edges out of the current block, by the block that they end in.
  SmallDenseMap<const MachineBasicBlock *, BlockId> Edges;
  /// By label, since several may lack a name.
  StringMap<int> LateLandings;
  /// Successors that a call or an `asm goto` has already left for.
  SmallPtrSet<const MachineBasicBlock *, 4> LeftFor;
};

BlockId Lifter::addBlock(int Number) {
  Flat.Blocks.emplace_back().Number = Number;
  return Flat.Blocks.size() - 1;
}

void Lifter::open(BlockId Id) {
  Current = Id;
  Flat.Blocks[Id].Steps.Begin = Flat.Steps.size();
  Edges.clear();
}

void Lifter::close() {
  PoolRange &Steps = Flat.Blocks[Current].Steps;
  Steps.Size = Flat.Steps.size() - Steps.Begin;
}

BlockId Lifter::edgeTo(const MachineBasicBlock &From,
                       const MachineBasicBlock &To) {
  if (auto Known = Edges.find(&To); Known != Edges.end())
    return Known->second;
  if (!From.isSuccessor(&To)) {
    Out.Unsupported = StrayBranch;
    return None;
  }
  BlockId Target = Heads[To.getNumber()];
  SmallVector<TargetRules::Equality, 2> Equalities;
  if (!Builder.isInput() && !wayThroughProbes(From))
    Equalities = Rules.equalitiesOn(From, To);
  if ((!To.empty() && To.front().isPHI()) || !Equalities.empty()) {
    BlockId Between = addBlock(From.getNumber());
    Flat.Blocks[Between].Successors.push_back(Target);
    FilledEdges.push_back({&From, &To, Between, Equalities});
    Target = Between;
  }
  Flat.Blocks[Current].Successors.push_back(Target);
  return Edges[&To] = Target;
}

void Lifter::setInstruction(const MachineInstr &MI) {
  Builder.setInstruction(&MI, Flat.Instructions.size());
  Flat.Instructions.push_back(
      {Rules.opcodes().name(MF, MI.getDesc()),
       Rules.isPseudo(MI.getDesc()) && !MI.isInlineAsm()});
  if (Printer)
    Flat.InstructionText.push_back(Printer->remarkAt(MI));
}

void Lifter::liftStep(const MachineInstr &MI) {
  const MachineBasicBlock &MBB = *MI.getParent();
  const MachineBasicBlock *Target = branchTarget(MI);
  if (FrameModel *Frame = Builder.frame()) {
    Frame->step(MI);
    // The frame's model knows where the loop ends, so it is lifted as one
    // round.
    if (Target && isFrameLowered(MF) &&
        (boundOfProbeLoop(MBB) || wayThroughProbes(MBB)))
      return;
    if (Target && isOfFrame(MI) && isFrameLowered(MF))
      Out.Unsupported = "no rule for a branch in a prologue";
  }
  if (Target && MI.getDesc().isBarrier()) {
    // A far jump needs a register for the address.
    if (MI.getNumExplicitDefs()) {
      setInstruction(MI);
      Builder.destroyResults();
    }
    BlockId Edge = edgeTo(MBB, *Target);
    if (Flat.Blocks[Current].Default == None)
      Flat.Blocks[Current].Default = Edge;
    return;
  }
  setInstruction(MI);
  liftInstruction(MI, Rules, Builder);
  if (std::string &Fault = Builder.places().SlotFault; !Fault.empty()) {
    if (Out.Frame.isCorrect())
      Out.Frame = wrongAt(MI, MisfitAccess, Fault);
    Fault.clear();
  }
  if (std::optional<StepId> Guard = Builder.guard())
    splitAtGuard(*Guard, MI.isReturn());
  if (Target) {
    BlockId Edge = edgeTo(MBB, *Target);
    Flat.Blocks[Current].Exits.push_back({StepId(Flat.Steps.size() - 1), Edge});
  }
}

void Lifter::splitAtGuard(StepId Guard, bool Returns) {
  int Number = Flat.Blocks[Current].Number;
  BlockId Guarded = addBlock(Number), Rest = addBlock(Number);
  Block &Head = Flat.Blocks[Current];
  Head.Steps.Size = Guard + 1 - Head.Steps.Begin;
  Head.Exits.push_back({Guard, Guarded});
  Head.Successors.append({Guarded, Rest});
  Head.Default = Rest;
  Flat.Blocks[Guarded].Steps = {Guard + 1,
                                uint32_t(Flat.Steps.size() - Guard - 1)};
  if (!Returns)
    Flat.Blocks[Guarded].Successors.push_back(Rest);
  open(Rest);
}

/// A list of successors is only a claim, and must not stand in for a branch
/// that is missing.
bool Lifter::mayReachUnnamed(const MachineBasicBlock &MBB,
                             const MachineBasicBlock &Successor) const {
  return !Rules.frame() || Successor.isEHPad() ||
         Successor.isInlineAsmBrIndirectTarget() ||
         any_of(MBB.terminators(), [](const MachineInstr &MI) {
           return !branchTarget(MI) && !MI.isCall() && !MI.isInlineAsm();
         });
}

void Lifter::leaveMidway(const MachineInstr &MI) {
  const MachineBasicBlock &MBB = *MI.getParent();
  close();
  BlockId Rest = addBlock(MBB.getNumber());
  Flat.Blocks[Current].Successors.push_back(Rest);
  Flat.Blocks[Current].Default = Rest;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isMBB()) {
      BlockId Edge = edgeTo(MBB, *MO.getMBB());
      Flat.Blocks[Current].Labels.push_back(Edge);
      LeftFor.insert(MO.getMBB());
    }
  if (MI.getOpcode() != TargetOpcode::INLINEASM_BR)
    for (const MachineBasicBlock *Pad : MBB.successors())
      if (Pad->isEHPad()) {
        edgeTo(MBB, *Pad);
        LeftFor.insert(Pad);
      }
  open(Rest);
}

void Lifter::liftEnd(const MachineBasicBlock &MBB) {
  // Only targets with funclets have that mask, and asking another is undefined.
  if (const uint32_t *Mask =
          MBB.isEHScopeReturnBlock()
              ? MBB.getEndClobberMask(MF.getSubtarget().getRegisterInfo())
              : nullptr) {
    Builder.clobber(Mask);
    Builder.commit();
  }
  close();

  if (const MachineBasicBlock *Way = wayThroughProbes(MBB)) {
    BlockId Edge = edgeTo(MBB, *Way);
    Flat.Blocks[Current].Default = Edge;
    return;
  }
  auto Last = MBB.getLastNonDebugInstr();
  bool HasBarrier = Last != MBB.end() && Last->isBarrier();
  const MachineBasicBlock *Next = MBB.getNextNode();
  if (Flat.Blocks[Current].Default == None && !HasBarrier && Next &&
      !Next->isEHPad() && MBB.isSuccessor(Next)) {
    BlockId Edge = edgeTo(MBB, *Next);
    Flat.Blocks[Current].Default = Edge;
  }
  for (const MachineBasicBlock *Successor : MBB.successors())
    if (!LeftFor.contains(Successor) && mayReachUnnamed(MBB, *Successor))
      edgeTo(MBB, *Successor);

  if (HasBarrier && Last->isIndirectBranch())
    for (const MachineBasicBlock *Entry : targetsOf(*Last))
      Flat.Blocks[Current].Labels.push_back(Edges.contains(Entry) ? Edges[Entry]
                                                                  : None);
}

/// Unwinding enters at the label, so nothing before that ever runs.
void Lifter::checkLanding(const MachineBasicBlock &Pad) {
  const MachineInstr *Earlier = nullptr;
  for (const MachineInstr &MI : Pad) {
    if (!MI.isEHLabel()) {
      if (!MI.isMetaInstruction() && !MI.isPHI())
        Earlier = &MI;
      continue;
    }
    StringRef Label = MI.getOperand(0).getMCSymbol()->getName();
    if (Builder.isInput())
      (Earlier ? Out.Facts.LateLandings : Out.Facts.Landings)
          .push_back(Label.str());
    else if (Earlier && Out.Frame.isCorrect() && !Pad.isEHFuncletEntry() &&
             is_contained(Out.Facts.Landings, Label) &&
             ++LateLandings[Label] > count(Out.Facts.LateLandings, Label))
      Out.Frame = wrongAt(
          *Earlier, "an instruction stands before the label of a landing pad",
          "never runs, since unwinding enters at the label");
    return;
  }
}

void Lifter::liftBlock(const MachineBasicBlock &MBB) {
  open(Heads[MBB.getNumber()]);
  Flat.Blocks[Current].BeginsMachineBlock = true;
  LeftFor.clear();
  if (FrameModel *Frame = Builder.frame())
    Frame->enter(MBB);
  Builder.setInstruction(nullptr, None);
  // Late passes remove an IMPLICIT_DEF, and then only the live-ins tell that a
  // value does not matter.
  if (Builder.believesFlags() && isFrameLowered(MF) &&
      MF.getRegInfo().tracksLiveness() && !MBB.isEntryBlock())
    Builder.keepOnlyLiveIns(MBB);
  if (MBB.isEHPad()) {
    Flat.Instructions.push_back({"a landing pad", false});
    Builder.setInstruction(nullptr, Flat.Instructions.size() - 1);
    if (Printer)
      Flat.InstructionText.push_back({"bb." + std::to_string(MBB.getNumber()),
                                      "(entered by unwinding)", "", ""});
    liftLanding(MBB, Builder);
    checkLanding(MBB);
  }
  Rules.enter(MBB, Builder,
              [&](const MachineInstr &MI) { setInstruction(MI); });
  bool AwaitsLeaving = Rules.threadMask().isValid();
  if (AwaitsLeaving)
    liftThreadsArriving(MBB, Builder);
  const MachineInstr *Unwinds = unwindingCall(MBB);
  for (const MachineInstr &MI : MBB.instrs()) {
    if (AwaitsLeaving && MI.isTerminator()) {
      liftThreadsLeaving(MBB, Builder);
      AwaitsLeaving = false;
    }
    if (MI.isPHI() || isMarker(MI))
      continue;
    liftStep(MI);
    if (&MI == Unwinds || MI.getOpcode() == TargetOpcode::INLINEASM_BR)
      leaveMidway(MI);
  }
  if (AwaitsLeaving)
    liftThreadsLeaving(MBB, Builder);
  liftEnd(MBB);
}

void Lifter::markLiveIns() {
  Places &Where = Builder.places();
  if (MF.getRegInfo().tracksLiveness())
    for (const auto &LiveIn : MF.front().liveins())
      Where.markDefinedAtEntry(LiveIn.PhysReg);
  for (const auto &LiveIn : MF.getRegInfo().liveins())
    Where.markDefinedAtEntry(LiveIn.first);
  for (MCRegister Reg : Out.Facts.ObservedAtReturn)
    Where.markDefinedAtEntry(Reg);
}

void Lifter::run() {
  size_t Expected = MF.getInstructionCount();
  Flat.Instructions.reserve(Expected);
  Flat.Locations.reserve(MF.getRegInfo().getNumVirtRegs() + Expected);
  Flat.Steps.reserve(Expected * 2);
  Flat.Sources.reserve(Expected * 3);
  Flat.Transfers.reserve(Expected * 3);
  Flat.Results.reserve(Expected * 2);
  Flat.Forms.reserve(Expected * 2);
  Flat.Blocks.reserve(MF.size() * 3);
  if (Builder.isInput())
    Out.Accesses.reserve(Expected);

  Flat.IsBigEndian = MF.getDataLayout().isBigEndian();
  if (MCRegister Mask = Rules.threadMask()) {
    for (Place Whole = Builder.places().of(Mask);
         const Place::Member &Word : Whole.Members)
      Flat.Mask.push_back(Word.Bytes);
    Flat.SparesDisabledThreads =
        isFrameLowered(MF) && !Out.Facts.CalleeSaved.empty();
  }
  addBlock(-1);
  if (MF.empty())
    return;
  SmallVector<const MachineBasicBlock *> Work = {&MF.front()};
  while (!Work.empty())
    if (const MachineBasicBlock *MBB = Work.pop_back_val();
        Heads[MBB->getNumber()] == None) {
      Heads[MBB->getNumber()] = addBlock(MBB->getNumber());
      append_range(Work, reverse(followedSuccessors(*MBB)));
    }
  Flat.Blocks[0].Successors.push_back(Heads[MF.front().getNumber()]);

  markLiveIns();
  for (const MachineBasicBlock &MBB : MF)
    if (Heads[MBB.getNumber()] != None)
      liftBlock(MBB);
  for (const FilledEdge &Edge : FilledEdges) {
    open(Edge.Block);
    Builder.setInstruction(nullptr, None);
    for (const TargetRules::Equality &Shown : Edge.Equalities)
      Builder.stateEquality(Shown);
    liftPHIs(*Edge.From, *Edge.To, Builder);
    close();
  }
  Builder.finish();
  if (Printer)
    Builder.places().nameLocations();
  if (Out.Unsupported.empty())
    Out.Unsupported = Builder.places().Unsupported;
  if (Builder.frame() && Out.Frame.isCorrect())
    Out.Frame = std::move(Builder.frame()->Found);
}

std::vector<MCRegister> observedAtReturn(const MachineFunction &Input) {
  const MachineRegisterInfo &MRI = Input.getRegInfo();
  const TargetRules &Rules = TargetRules::of(Input);
  std::vector<MCRegister> Observed;
  if (isFrameLowered(Input) && !Rules.frame())
    for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); Reg && *Reg; ++Reg)
      Observed.emplace_back(*Reg);
  // A GPU's are its mask, which a return reads, and temporaries.
  if (!MRI.reservedRegsFrozen() || Rules.threadMask())
    return Observed;
  auto IsArgument = [&](MCRegister Reg) {
    return Rules.frame() && is_contained(Rules.frame()->LentToCalls, Reg) &&
           any_of(MRI.use_nodbg_instructions(Reg),
                  [](const MachineInstr &MI) { return MI.isCall(); });
  };
  for (unsigned Reg : MRI.getReservedRegs().set_bits())
    if (!Rules.isZeroRegister(Reg) && !IsArgument(Reg) &&
        any_of(MRI.def_operands(Reg), [](const MachineOperand &MO) {
          return !MO.isImplicit() && MO.getParent()->isCopy();
        }))
      Observed.emplace_back(Reg);
  return Observed;
}

} // namespace

LiftedFunction liftInput(const MachineFunction &MF, Detail Level,
                         const InputFacts &Earlier) {
  LiftedFunction Out;
  Out.Facts.ObservedAtReturn = observedAtReturn(MF);
  Out.Facts.HidesSecondReturn =
      MF.exposesReturnsTwice() && none_of(MF, [](const MachineBasicBlock &MBB) {
        return any_of(MBB.instrs(), returnsTwice);
      });
  if (const FrameRules *Rules = TargetRules::of(MF).frame()) {
    // A lowered frame no longer tells these.
    if (isFrameLowered(MF)) {
      Out.Facts.ObservedAtReturn = Earlier.ObservedAtReturn;
      Out.Facts.Callees = Earlier.Callees;
      Out.Facts.Doubt = Earlier.Doubt;
      Out.Facts.IsTrusted = Earlier.IsTrusted;
      Out.Facts.Promised = Earlier.Promised;
      Out.Facts.MayNameLanes = Earlier.MayNameLanes;
    }
    addFrameFacts(MF, *Rules, Out.Facts);
  }
  Lifter(MF, Side::Input, LivenessFlags::Believed, Level, Out).run();
  return Out;
}

LiftedFunction liftOutput(const MachineFunction &MF, const InputFacts &Facts,
                          Detail Level, LivenessFlags Liveness) {
  LiftedFunction Out;
  Out.Facts = Facts;
  Out.Facts.FixedLengthAccesses = 0;
  Lifter(MF, Side::Output, Liveness, Level, Out).run();
  return Out;
}

} // namespace rafuzz
