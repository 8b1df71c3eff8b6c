// A computation as a target's rules see and rewrite it, before it becomes a
// step.

#ifndef RAFUZZ_ORACLES_LIFT_OPERATION_H
#define RAFUZZ_ORACLES_LIFT_OPERATION_H

#include "oracles/lift/Places.h"

namespace rafuzz {

struct Operation {
  enum class Memory : uint8_t {
    /// As the descriptor and the memory operands say.
    AsDeclared,
    /// The load or the store that was split off an instruction.
    Load,
    Store,
    /// A barrier, whatever the descriptor says.
    Fence,
    /// Its memory is private, and among its uses and results.
    Private,
    /// A branch over the remaining steps of its instruction, unless it is
    /// taken.
    Guard,
    /// A conditional branch, whatever the descriptor says.
    Branch,
  };

  uint64_t Family = 0;
  /// Gives the implicit operands and the effects. Null for a part of an
  /// instruction that has neither.
  const llvm::MCInstrDesc *Desc = nullptr;
  llvm::SmallVector<Place, 3> Uses;
  /// An empty place is a result that nothing keeps.
  llvm::SmallVector<Place, 1> Defs;
  /// Hashes of the operands that are no registers. An immediate is its own.
  llvm::SmallVector<uint64_t, 6> Constants;
  llvm::SmallVector<flat::Form, 1> OtherForms;
  llvm::SmallVector<flat::ByteSource, 1> Identity;
  Memory Access = Memory::AsDeclared;
  bool Negated = false;
  /// As in flat::Step.
  uint8_t LoadedBytes = 0, Alignment = 0;
  bool SuppressesFaults = false;
  /// Implicit operands beyond those of `Desc` do nothing.
  bool IgnoresExtraOperands = false;
  /// What it needs of those that `Desc` reads is among its uses.
  bool NamesImplicitUses = false;
  flat::Meaning Means = flat::Meaning::Opaque;
  flat::Laws Obeys = {};
  uint8_t MemoryBytes = 0;
  std::array<int8_t, 2> Scales = {};
  int64_t Addend = 0;
  /// It changes state that no operand shows, so it keeps its order with others
  /// that do.
  bool IsOrdered = false;
  /// It changes such state, in any order.
  bool MustHappen = false;
  bool FeedsOthers = false;
  /// A load that need not be one of the input's unless its result is used.
  bool CannotFault = false;

  /// \p Terms, the last of them times \p Scale, and \p Addend.
  static Operation sum(const Place &To, llvm::ArrayRef<Place> Terms,
                       int64_t Scale, uint64_t Addend);

  flat::Form form() const { return formOf(Family, Constants); }
  static flat::Form formOf(uint64_t Family,
                           llvm::ArrayRef<uint64_t> Constants) {
    flat::Form Made{Family, Family};
    for (uint64_t Constant : Constants)
      Made.Shape = flat::mix(Made.Shape, Constant);
    return Made;
  }

  /// \p Equal computes the same once uses \p A and \p B change places.
  void allowSwap(unsigned A, unsigned B, flat::Form Equal) {
    if (std::max(A, B) >= std::min(Uses.size(), Equal.Order.size()))
      return;
    std::swap(Equal.Order[A], Equal.Order[B]);
    OtherForms.push_back(Equal);
  }
  void allowSwap(unsigned A, unsigned B) { allowSwap(A, B, form()); }

  void setIdentity(const Place &Copied) {
    Identity.clear();
    for (unsigned Index = 0; Index < Copied.Members.size(); ++Index)
      Identity.push_back(Copied.source(Index));
  }
  void setIdentity(uint64_t Pattern) {
    Identity = {flat::ByteSource::constant(Pattern, Defs.front().size())};
  }
};

} // namespace rafuzz

#endif
