// Draws the operands of one instruction. Each is first given a register that is
// apart from the others', and then only constraints that this register meets.
// So every instruction has an answer, on any machine.

#ifndef RAFUZZ_GENERATORS_PROBLEM_CONSTRAINTS_H
#define RAFUZZ_GENERATORS_PROBLEM_CONSTRAINTS_H

#include "generators/Dice.h"
#include "rafuzz/Problem.h"

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <bit>

namespace rafuzz::problem {

/// What a function draws from.
class Palette {
public:
  Palette(const Machine &M, unsigned Features, gen::Dice &Roll);

  /// In percent. Zero for a feature that this function does without.
  unsigned chanceOf(Feature Which) const {
    return Chances[std::countr_zero(unsigned(Which))];
  }

  const Machine &M;
  /// By class: its registers that may be used, and the classes within it.
  std::vector<std::vector<RegisterId>> Usable;
  std::vector<std::vector<ClassId>> Narrower;

private:
  std::array<uint8_t, std::popcount(unsigned(AllFeatures))> Chances = {};
};

class InstructionDraft {
public:
  InstructionDraft(const Palette &From, llvm::ArrayRef<ClassId> Variables,
                   Instruction::KindType Kind, gen::Dice &Roll)
      : From(From), Variables(Variables), Roll(Roll), Made{Kind} {}

  /// As in a call, where most operands are fixed and most registers are lost.
  void makeCall() { IsCall = true; }
  /// These do nothing, and tell so, if no register is left. Uses come first.
  bool addUse(unsigned Variable);
  bool addDefinition(unsigned Variable);
  void addClobbers(llvm::ArrayRef<ClassId> Classes);

  Instruction take() { return std::move(Made); }

private:
  bool draws(Feature Which) { return Roll.percent(From.chanceOf(Which)); }
  bool seat(Operand Next);
  bool tie(unsigned Variable);
  bool reuseFixed(unsigned Variable);
  Operand::Bytes partOf(ClassId Class);

  const Palette &From;
  llvm::ArrayRef<ClassId> Variables;
  gen::Dice &Roll;
  Instruction Made;
  /// Beside each operand.
  std::vector<RegisterId> Seats;
  bool IsCall = false, HasTie = false;
};

} // namespace rafuzz::problem

#endif
