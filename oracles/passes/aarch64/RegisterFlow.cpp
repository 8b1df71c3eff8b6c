#include "oracles/passes/aarch64/RegisterFlow.h"

#include "support/Targets.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace rafuzz::aarch64 {

/// The call that can unwind to a landing pad is the last before a label.
static const MachineInstr *unwindingCall(const MachineBasicBlock &Block) {
  bool IsBeforeLabel = false;
  for (const MachineInstr &MI : reverse(Block.instrs())) {
    IsBeforeLabel |= MI.isEHLabel();
    if (IsBeforeLabel && MI.isCall(MachineInstr::IgnoreBundle))
      return &MI;
  }
  return nullptr;
}

RegisterFlow::RegisterFlow(const MachineFunction &MF) {
  const TargetNames &Names = TargetNames::of(MF.getSubtarget());
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  for (auto [Number, Reg] : enumerate(Wide)) {
    Reg = Names.reg(Number == 29   ? "FP"
                    : Number == 30 ? "LR"
                                   : "X" + std::to_string(Number));
    for (MCRegAliasIterator Alias(Reg, TRI, /*IncludeSelf=*/true);
         Alias.isValid(); ++Alias)
      Sets[*Alias] |= 1U << Number;
  }

  struct Extent {
    unsigned First, Last, Unwinds;
  };
  DenseMap<const MachineBasicBlock *, Extent> Blocks;
  for (const MachineBasicBlock &Block : MF) {
    const MachineInstr *Call = unwindingCall(Block);
    Extent Here{unsigned(Nodes.size()), 0, 0};
    Nodes.emplace_back();
    for (const MachineInstr &MI : Block.instrs()) {
      if (MI.isBundle() || MI.isDebugInstr())
        continue;
      Nodes.push_back(describe(MI));
      link(Nodes.size() - 2, Nodes.size() - 1);
      if (&MI == Call)
        Here.Unwinds = Nodes.size() - 1;
    }
    Here.Last = Nodes.size() - 1;
    Blocks[&Block] = Here;
  }
  for (const MachineBasicBlock &Block : MF)
    for (const MachineBasicBlock *Next : Block.successors()) {
      const Extent &From = Blocks.at(&Block);
      link(Next->isEHPad() && From.Unwinds ? From.Unwinds : From.Last,
           Blocks.at(Next).First);
    }
  computeLiveness();
}

RegisterSet RegisterFlow::registersOf(const MachineOperand &MO) const {
  return MO.isReg() && MO.getReg().isPhysical() ? Sets.lookup(MO.getReg()) : 0;
}

RegisterFlow::Node RegisterFlow::describe(const MachineInstr &MI) const {
  Node Result{&MI};
  for (const MachineOperand &MO : MI.operands()) {
    if (MO.isRegMask())
      for (auto [Number, Reg] : enumerate(Wide))
        Result.Writes |= RegisterSet(MO.clobbersPhysReg(Reg)) << Number;
    RegisterSet Named = registersOf(MO);
    if (!Named)
      continue;
    // A return's address is marked `undef`, and is read all the same.
    if (MO.isDef())
      Result.Writes |= Named;
    else if (!MO.isUndef() || (MI.isReturn() && !MO.isImplicit()))
      Result.Reads |= Named;
    if (!has_single_bit(Named))
      Result.InPairs |= Named;
  }
  Result.Ends = Result.Writes;
  // These emit no code, so a value passes through a KILL.
  if (MI.isMetaInstruction()) {
    Result.Ends &= ~Result.Reads;
    Result.Reads = Result.Writes = 0;
  }
  return Result;
}

void RegisterFlow::link(unsigned From, unsigned To) {
  Nodes[From].Next.push_back(To);
  Nodes[To].Previous.push_back(From);
}

void RegisterFlow::computeLiveness() {
  for (bool HasChanged = true; std::exchange(HasChanged, false);)
    for (Node &Each : reverse(Nodes)) {
      RegisterSet Live = 0;
      for (unsigned Next : Each.Next)
        Live |= Nodes[Next].Reads | (Nodes[Next].LiveAfter & ~Nodes[Next].Ends);
      HasChanged |= std::exchange(Each.LiveAfter, Live) != Live;
    }
}

std::vector<unsigned>
RegisterFlow::walk(unsigned Start, SmallVector<unsigned, 1> Node::*Edges,
                   function_ref<bool(unsigned)> Stops) const {
  SmallSetVector<unsigned, 16> Met;
  Met.insert((Nodes[Start].*Edges).begin(), (Nodes[Start].*Edges).end());
  for (size_t Done = 0; Done < Met.size(); ++Done)
    if (unsigned At = Met[Done]; !Stops(At))
      Met.insert((Nodes[At].*Edges).begin(), (Nodes[At].*Edges).end());
  return {Met.begin(), Met.end()};
}

std::vector<unsigned> RegisterFlow::reachedUses(unsigned From,
                                                RegisterSet Reg) const {
  std::vector<unsigned> Uses = walk(From, &Node::Next, [&](unsigned At) {
    return !(Nodes[At].LiveAfter & ~Nodes[At].Ends & Reg);
  });
  erase_if(Uses, [&](unsigned At) { return !(Nodes[At].Reads & Reg); });
  return Uses;
}

std::vector<unsigned> RegisterFlow::reachingDefinitions(unsigned To,
                                                        RegisterSet Reg) const {
  auto Defines = [&](unsigned At) { return Nodes[At].Writes & Reg; };
  std::vector<unsigned> Definitions = walk(To, &Node::Previous, Defines);
  erase_if(Definitions, [&](unsigned At) { return At && !Defines(At); });
  return Definitions;
}

std::vector<unsigned> RegisterFlow::between(unsigned From, unsigned To) const {
  std::vector<unsigned> Inside =
      walk(To, &Node::Previous, [&](unsigned At) { return At == From; });
  erase_if(Inside, [&](unsigned At) { return At == From || At == To; });
  return Inside;
}

} // namespace rafuzz::aarch64
