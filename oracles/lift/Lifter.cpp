#include "oracles/lift/Lifter.h"

#include "oracles/lift/Instructions.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/Text.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {
namespace {

/// The call that can leave \p MBB for a landing pad: the last one that a label
/// follows.
const MachineInstr *unwindingCall(const MachineBasicBlock &MBB) {
  if (!MBB.hasEHPadSuccessor())
    return nullptr;
  const MachineInstr *LastCall = nullptr;
  const MachineInstr *Labelled = nullptr;
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.getDesc().isCall() || MI.isInlineAsm())
      LastCall = &MI;
    if (MI.isEHLabel() && LastCall)
      Labelled = LastCall;
  }
  return Labelled || MBB.isEHScopeReturnBlock() ? Labelled : LastCall;
}

/// The table that \p Jump names, or else the only one whose entries are its
/// block's successors.
const MachineJumpTableEntry *jumpTableOf(const MachineInstr &Jump) {
  const MachineJumpTableInfo *Info = Jump.getMF()->getJumpTableInfo();
  if (!Info)
    return nullptr;
  for (const MachineOperand &MO : Jump.operands())
    if (MO.isJTI())
      return &Info->getJumpTables()[MO.getIndex()];
  SmallPtrSet<const MachineBasicBlock *, 16> Successors(
      Jump.getParent()->succ_begin(), Jump.getParent()->succ_end());
  const MachineJumpTableEntry *Only = nullptr;
  for (const MachineJumpTableEntry &Table : Info->getJumpTables())
    if (!Table.MBBs.empty() &&
        all_of(Table.MBBs,
               [&](auto *Entry) { return Successors.contains(Entry); }) &&
        std::exchange(Only, &Table))
      return nullptr;
  return Only;
}

class Lifter {
public:
  Lifter(const MachineFunction &MF, Side Which, Detail Level,
         LiftedFunction &Out)
      : MF(MF), Rules(TargetRules::of(MF)), Out(Out), Flat(Out.Flat),
        Builder(MF, Rules, Which, Flat, Out.Accesses, Out.Facts),
        Heads(MF.getNumBlockIDs(), None) {
    if (Level == Detail::Explained)
      Printer.emplace(MF);
  }

  void run();

private:
  struct PHIEdge {
    const MachineBasicBlock *From, *To;
    BlockId Block;
  };

  BlockId addBlock(int Number);
  void open(BlockId Id);
  void close();
  BlockId edgeTo(const MachineBasicBlock &From, const MachineBasicBlock &To);
  void setInstruction(const MachineInstr &MI);
  void liftBlock(const MachineBasicBlock &MBB);
  void liftStep(const MachineInstr &MI);
  void leaveMidway(const MachineInstr &MI);
  void liftEnd(const MachineBasicBlock &MBB);
  void markLiveIns();

  const MachineFunction &MF;
  const TargetRules &Rules;
  LiftedFunction &Out;
  flat::Function &Flat;
  StepBuilder Builder;
  std::optional<InstructionPrinter> Printer;
  std::vector<BlockId> Heads;
  std::vector<PHIEdge> PHIEdges;

  BlockId Current = None;
  /// The edges out of the current block, by the block that they end in.
  SmallDenseMap<const MachineBasicBlock *, BlockId> Edges;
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
  Span &Steps = Flat.Blocks[Current].Steps;
  Steps.Size = Flat.Steps.size() - Steps.Begin;
}

BlockId Lifter::edgeTo(const MachineBasicBlock &From,
                       const MachineBasicBlock &To) {
  if (auto Known = Edges.find(&To); Known != Edges.end())
    return Known->second;
  if (!From.isSuccessor(&To)) {
    Out.Unsupported = "a branch goes to a block that is not a successor";
    return None;
  }
  BlockId Target = Heads[To.getNumber()];
  if (!To.empty() && To.front().isPHI()) {
    BlockId Between = addBlock(From.getNumber());
    Flat.Blocks[Between].Successors.push_back(Target);
    PHIEdges.push_back({&From, &To, Between});
    Target = Between;
  }
  Flat.Blocks[Current].Successors.push_back(Target);
  return Edges[&To] = Target;
}

void Lifter::setInstruction(const MachineInstr &MI) {
  Builder.setInstruction(&MI, Flat.Instructions.size());
  Flat.Instructions.push_back(
      {Rules.opcodes().name(MF, MI.getDesc()), MI.getDesc().isPseudo()});
  if (Printer)
    Flat.InstructionText.push_back(Printer->remarkAt(MI));
}

void Lifter::liftStep(const MachineInstr &MI) {
  const MachineBasicBlock &MBB = *MI.getParent();
  const MachineBasicBlock *Target = branchTarget(MI);
  if (Target && !MI.getDesc().isConditionalBranch()) {
    BlockId Edge = edgeTo(MBB, *Target);
    if (Flat.Blocks[Current].Default == None)
      Flat.Blocks[Current].Default = Edge;
    return;
  }
  setInstruction(MI);
  liftInstruction(MI, Rules, Builder);
  if (std::string &Fault = Builder.places().SlotFault; !Fault.empty()) {
    if (Out.SlotAccesses.isCorrect())
      Out.SlotAccesses =
          wrongAt(MI, "an access does not fit its spill slot", Fault);
    Fault.clear();
  }
  if (Target) {
    BlockId Edge = edgeTo(MBB, *Target);
    Flat.Blocks[Current].Exits.push_back({StepId(Flat.Steps.size() - 1), Edge});
  }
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

  auto Last = MBB.getLastNonDebugInstr();
  bool HasBarrier = Last != MBB.end() && Last->isBarrier();
  const MachineBasicBlock *Next = MBB.getNextNode();
  if (Flat.Blocks[Current].Default == None && !HasBarrier && Next &&
      !Next->isEHPad() && MBB.isSuccessor(Next)) {
    BlockId Edge = edgeTo(MBB, *Next);
    Flat.Blocks[Current].Default = Edge;
  }
  for (const MachineBasicBlock *Successor : MBB.successors())
    if (!LeftFor.contains(Successor))
      edgeTo(MBB, *Successor);

  if (HasBarrier && Last->isIndirectBranch())
    if (const MachineJumpTableEntry *Table = jumpTableOf(*Last))
      for (const MachineBasicBlock *Entry : Table->MBBs)
        Flat.Blocks[Current].Labels.push_back(
            Edges.contains(Entry) ? Edges[Entry] : None);
}

void Lifter::liftBlock(const MachineBasicBlock &MBB) {
  open(Heads[MBB.getNumber()]);
  Flat.Blocks[Current].BeginsMachineBlock = true;
  LeftFor.clear();
  // Once the frame is lowered, a spill of a dead register looks like any store,
  // and only the live-ins tell that its value does not matter.
  if (Builder.isInput() && isFrameLowered(MF) &&
      MF.getRegInfo().tracksLiveness() && !MBB.isEntryBlock())
    Builder.keepOnlyLiveIns(MBB);
  if (MBB.isEHPad()) {
    Flat.Instructions.push_back({"a landing pad", false});
    Builder.setInstruction(nullptr, Flat.Instructions.size() - 1);
    if (Printer)
      Flat.InstructionText.push_back({"bb." + std::to_string(MBB.getNumber()),
                                      "(entered by unwinding)", "", ""});
    liftLanding(MBB, Builder);
  }
  const MachineInstr *Unwinds = unwindingCall(MBB);
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.isPHI() || isMarker(MI))
      continue;
    liftStep(MI);
    if (&MI == Unwinds || MI.getOpcode() == TargetOpcode::INLINEASM_BR)
      leaveMidway(MI);
  }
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

  addBlock(-1);
  if (MF.empty())
    return;
  for (const MachineBasicBlock *MBB : depth_first(&MF))
    Heads[MBB->getNumber()] = addBlock(MBB->getNumber());
  Flat.Blocks[0].Successors.push_back(Heads[MF.front().getNumber()]);

  markLiveIns();
  for (const MachineBasicBlock &MBB : MF)
    if (Heads[MBB.getNumber()] != None)
      liftBlock(MBB);
  for (const PHIEdge &Edge : PHIEdges) {
    open(Edge.Block);
    liftPHIs(*Edge.From, *Edge.To, Builder);
    close();
  }
  Builder.finish();
  if (Printer)
    Builder.places().nameLocations();
  if (Out.Unsupported.empty())
    Out.Unsupported = Builder.places().Unsupported;
}

std::vector<MCRegister> observedAtReturn(const MachineFunction &Input) {
  const MachineRegisterInfo &MRI = Input.getRegInfo();
  const TargetRules &Rules = TargetRules::of(Input);
  std::vector<MCRegister> Observed;
  if (isFrameLowered(Input))
    for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); Reg && *Reg; ++Reg)
      Observed.emplace_back(*Reg);
  if (!MRI.reservedRegsFrozen())
    return Observed;
  for (unsigned Reg : MRI.getReservedRegs().set_bits())
    if (!Rules.isZeroRegister(Reg) &&
        any_of(MRI.def_operands(Reg), [](const MachineOperand &MO) {
          return !MO.isImplicit() && MO.getParent()->isCopy();
        }))
      Observed.emplace_back(Reg);
  return Observed;
}

} // namespace

LiftedFunction liftInput(const MachineFunction &MF, Detail Level) {
  LiftedFunction Out;
  Out.Facts.ObservedAtReturn = observedAtReturn(MF);
  Lifter(MF, Side::Input, Level, Out).run();
  return Out;
}

LiftedFunction liftOutput(const MachineFunction &MF, const InputFacts &Facts,
                          Detail Level) {
  LiftedFunction Out;
  Out.Facts = Facts;
  Lifter(MF, Side::Output, Level, Out).run();
  return Out;
}

} // namespace rafuzz
