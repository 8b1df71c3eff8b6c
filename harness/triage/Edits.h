// The small changes of a function that the triggers are made of.

#ifndef RAFUZZ_HARNESS_TRIAGE_EDITS_H
#define RAFUZZ_HARNESS_TRIAGE_EDITS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

/// Whether \p Change has acted on any instruction. It may erase its own.
bool changeEach(llvm::MachineFunction &MF,
                llvm::function_ref<bool(llvm::MachineInstr &)> Change);
/// Of a register that holds just the part that \p MO names.
const llvm::TargetRegisterClass *classOfPart(const llvm::MachineOperand &MO);
/// Has \p Read take all of a new register instead.
void readThroughCopy(llvm::MachineOperand &Read);
/// Does that to each read of a sub-register by an instruction that \p IsReader.
bool copyReadsOfParts(
    llvm::MachineFunction &MF,
    llvm::function_ref<bool(const llvm::MachineInstr &)> IsReader);

/// Gives a \p Part of \p Reg, or all of it, some value just before \p MI.
void defineBefore(llvm::MachineInstr &MI, llvm::Register Reg, unsigned Part = 0,
                  bool IsFirst = false);
void readAfter(llvm::MachineInstr &MI, llvm::MachineOperand &Value,
               unsigned Part);
/// Has \p Read take a defined value, from a register of its own unless the
/// instruction writes the same one.
void defineRead(llvm::MachineOperand &Read);

bool hasReader(const llvm::MachineOperand &Def,
               llvm::function_ref<bool(const llvm::MachineInstr &)> IsWanted);
bool writesLane(const llvm::MachineInstr &MI);

} // namespace rafuzz

#endif
