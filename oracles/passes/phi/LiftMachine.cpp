// Variables are the virtual registers. A branch chooses an edge by its place
// among the successors; that it tests the same is for the value oracle to
// prove.

#include "oracles/lift/Text.h"
#include "oracles/passes/Shapes.h"
#include "oracles/passes/phi/Graph.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::phi {
namespace {

bool isVirtual(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual();
}

unsigned variable(const MachineOperand &MO) {
  return MO.getReg().virtRegIndex();
}

Operand operand(const MachineOperand &MO) {
  if (MO.isUndef() || !isVirtual(MO))
    return {};
  return Operand(Operand::Variable, variable(MO)).withPart(MO.getSubReg());
}

/// Nothing for a branch that reads no variable: splitting an edge adds and
/// inverts those.
std::optional<Step> liftStep(const MachineInstr &MI, ShapeHasher &Shapes) {
  if ((MI.isCopy() || MI.isImplicitDef()) && isVirtual(MI.getOperand(0)) &&
      !MI.getOperand(0).getSubReg() &&
      (MI.isImplicitDef() || isVirtual(MI.getOperand(1))))
    return Step{Step::Copy,
                0,
                {MI.isCopy() ? operand(MI.getOperand(1)) : Operand()},
                {variable(MI.getOperand(0))}};
  bool Shows = MI.mayStore() || MI.isCall() || MI.isTerminator() ||
               MI.hasUnmodeledSideEffects();
  Step Made{Shows ? Step::Observable : Step::Ordered, Shapes.hash(MI)};
  for (const MachineOperand &MO : make_filter_range(MI.operands(), isVirtual)) {
    if (MO.isUse())
      Made.Inputs.push_back(operand(MO));
    else if (MO.readsReg())
      Made.Inputs.emplace_back(Operand::Variable, variable(MO));
    if (MO.isDef())
      Made.Results.push_back(variable(MO));
  }
  if (!MI.isBranch() || MI.isInlineAsm() || !Made.Results.empty())
    return Made;
  Made.Shape = 0;
  return Made.Inputs.empty() ? std::nullopt : std::optional(Made);
}

Edge liftEdge(const MachineBasicBlock &From, const MachineBasicBlock &To,
              Edge Out) {
  for (const MachineInstr &Phi : To.phis()) {
    Operand Input;
    for (unsigned At = 1; At + 1 < Phi.getNumOperands(); At += 2)
      if (Phi.getOperand(At + 1).getMBB() == &From)
        Input = operand(Phi.getOperand(At));
    Out.Moves.emplace_back(variable(Phi.getOperand(0)), Input);
  }
  return Out;
}

} // namespace

Graph lift(const MachineFunction &MF, Detail Level) {
  std::optional<InstructionPrinter> Printer;
  if (Level == Detail::Explained)
    Printer.emplace(MF);
  Graph Result;
  Result.Variables.resize(MF.getRegInfo().getNumVirtRegs());
  for (auto [Index, Each] : enumerate(Result.Variables))
    Each.Name = Printer ? registerText(MF, Register::index2VirtReg(Index)) : "";
  DenseMap<const MachineBasicBlock *, unsigned> Numbers;
  for (const MachineBasicBlock &Each : MF)
    Numbers.try_emplace(&Each, Numbers.size());

  ShapeHasher Shapes(MF);
  for (const MachineBasicBlock &From : MF) {
    Block Into{"bb." + std::to_string(From.getNumber())};
    std::optional<unsigned> AfterCall, AfterAsm;
    for (const MachineInstr &MI : From.instrs()) {
      if (MI.isPHI() || MI.isDebugInstr() || MI.isBundle())
        continue;
      if (std::optional<Step> Made = liftStep(MI, Shapes)) {
        Made->Text = Printer ? Printer->remarkAt(MI).Instruction : "";
        Into.Steps.push_back(std::move(*Made));
      }
      if (MI.isCall())
        AfterCall = Into.Steps.size();
      else if (MI.getOpcode() == TargetOpcode::INLINEASM_BR)
        AfterAsm = Into.Steps.size();
    }
    for (const MachineBasicBlock *To : From.successors()) {
      // The target of an `asm goto` may be where its block falls through to,
      // too.
      bool Jumps =
          To->isInlineAsmBrIndirectTarget() && From.succ_size() > 1 &&
          any_of(From, [&](const MachineInstr &MI) {
            return MI.isInlineAsm() &&
                   any_of(MI.operands(), [&](const MachineOperand &MO) {
                     return MO.isMBB() && MO.getMBB() == To;
                   });
          });
      std::optional<unsigned> Middle = To->isEHPad() ? AfterCall
                                       : Jumps       ? AfterAsm
                                                     : std::nullopt;
      Into.Edges.push_back(liftEdge(
          From, *To, {Numbers.at(To), Middle.value_or(Into.Steps.size())}));
    }
    Result.Blocks.push_back(std::move(Into));
  }
  return Result;
}

} // namespace rafuzz::phi
