// The part of the translator for the threads of a GPU.

#include "oracles/execution/Translator.h"
#include "support/Convention.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::exec {

static constexpr unsigned LaneBytes = 4;
/// How far each thread's inputs are rotated from those of the one before.
static constexpr unsigned InputRotation = 68;

bool Translator::isPerThread(Register Reg) const {
  return Registers.WaveSize &&
         Registers.isPerThread(
             Reg.isVirtual() ? MF.getRegInfo().getRegClass(Reg)->getRegister(0)
                             : Reg.asMCReg());
}

Cells Translator::enabled() {
  if (!Enabled.Size)
    Enabled = readRegister(Registers.Mask);
  return Enabled;
}

void Translator::giveThreadsBuffers() {
  Cells Inputs{0, convention::Scratch.End};
  for (unsigned Thread = 1; Thread < NumThreads; ++Thread) {
    Cells Own{Thread * convention::BufferBytes, convention::BufferBytes};
    unsigned Distance = Thread * InputRotation;
    move(Own, Inputs.dropFront(Distance));
    move(Own.slice(Inputs.Size - Distance, Distance), Inputs.atMost(Distance));
  }
}

/// A scalar goes to every thread.
void Translator::scatterToThreads(const Pieces &To, Cells Value) {
  unsigned Whole = LaneBytes * Registers.WaveSize;
  unsigned Step = Value.Size < Whole ? LaneBytes : Whole;
  for (const Piece &Each : To)
    for (unsigned At = 0; At < Each.Bytes.Size && Value.Size >= Step;
         At += Whole) {
      emit({Micro::Masked, Each.Bytes.slice(At, Whole), Value.atMost(Step),
            enabled()});
      Value = Value.dropFront(Step);
    }
}

Cells Translator::readEnabled(const MachineOperand &MO) {
  Cells Value = readOperand(MO);
  if (!MO.isReg() || !isPerThread(MO.getReg()))
    return Value;
  Cells Seen = zeroExtend(constant(0), Value.Size);
  emit({Micro::Masked, Seen, Value, enabled()});
  return Seen;
}

Cells Translator::incomingOf(const MachineInstr &Phi) {
  auto [Entry, IsNew] = Incoming.try_emplace(&Phi);
  if (IsNew)
    Entry->second =
        allocate(locate(Phi.getOperand(0).getReg()).front().Bytes.Size);
  return Entry->second;
}

/// A thread may be disabled by the terminators, and its wave then reaches the
/// PHI from another block.
void Translator::leaveWithThreads() {
  for (const MachineBasicBlock *To : Block->successors())
    for (const MachineInstr &Phi : To->phis())
      for (unsigned Index = 1; Index < Phi.getNumOperands(); Index += 2)
        if (Phi.getOperand(Index + 1).getMBB() == Block &&
            isPerThread(Phi.getOperand(0).getReg())) {
          FreeScratch = Scratch;
          Enabled = {};
          scatterToThreads({{incomingOf(Phi)}},
                           readOperand(Phi.getOperand(Index)));
        }
}

void Translator::arriveWithThreads() {
  Enabled = {};
  for (const MachineInstr &Phi : Block->phis())
    if (isPerThread(Phi.getOperand(0).getReg()))
      writeOperand(Phi.getOperand(0), incomingOf(Phi));
}

} // namespace rafuzz::exec
