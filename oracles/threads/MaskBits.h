// What is known of one thread's own bit in the masks that control it.
//
// A mask is tracked if it can enable threads: the values of the thread mask,
// and what is saved to restore it. A condition, which can only narrow the mask,
// is not, so that the states are about as many as the control flow is deep.
// Facts are about values and not about registers, so a function and its correct
// allocation know the same.

#ifndef RAFUZZ_ORACLES_THREADS_MASKBITS_H
#define RAFUZZ_ORACLES_THREADS_MASKBITS_H

#include "oracles/values/ValueGraph.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace rafuzz {

class MaskBits {
public:
  /// Four bytes of a value, by their offset. A spill slot or a register's lanes
  /// may hold a mask beside other things.
  using Word = std::pair<ValueId, uint16_t>;
  using Words = llvm::SmallVector<Word, 2>;

  struct Fact {
    Word Of;
    /// Where in a mask the word belongs. A constant suits any place.
    uint8_t Position;
    bool IsSet;

    auto operator<=>(const Fact &) const = default;
  };

  /// A mask whose bit is that of another, or its negation.
  struct Link {
    Words Mask, Other;
    bool IsNegated;

    bool operator<(const Link &Next) const {
      return std::tie(Mask, Other, IsNegated) <
             std::tie(Next.Mask, Next.Other, Next.IsNegated);
    }
  };

  struct State {
    bool IsEnabled = false;
    std::vector<Fact> Facts;
    /// Only until the end of the block. They outlast a switch, since frame
    /// lowering brackets a spill with two wherever it stands.
    std::vector<Link> Links;

    bool operator<(const State &Next) const {
      return std::tie(IsEnabled, Facts, Links) <
             std::tie(Next.IsEnabled, Next.Facts, Next.Links);
    }
  };

  /// Of a function with switches.
  explicit MaskBits(const ValueGraph &G);

  std::optional<bool> ofOperand(const State &Now, flat::StepId Id,
                                unsigned Index) const;

  /// The result of a bitwise step, by the bit of the operand that is not known.
  struct Residue {
    bool IfClear, IfSet;
    unsigned Operand;
  };
  /// Nothing if neither operand is known.
  std::optional<Residue> residueOf(const State &Now, flat::StepId Id) const;

  void advance(State &Now, flat::StepId Id) const;
  /// The state just after a switch that gives the thread this bit.
  State afterSwitch(State Now, flat::StepId Switch, bool IsSet) const;
  /// The state on entering the successor \p Exit of \p From.
  State along(const State &Now, flat::BlockId From, unsigned Exit) const;

private:
  bool isFollowed(flat::StepId Id) const;
  bool isMask(Word Part) const;
  Words wordsOf(flat::StepId Id, unsigned Index) const;
  /// Undefined unless that edge brings one piece.
  Word inputOf(Word Merge, unsigned Edge) const;
  Words inputsOf(Word Merge) const;
  std::optional<bool> bitOfConstant(Word Part) const;

  void trackOrigins();
  void trackMergesOfTracked();
  void markIfTracked(llvm::BitVector &Set, Word Part) const;
  llvm::BitVector liveBefore(flat::StepId From, flat::BlockId Of) const;
  void findLiveness();

  const ValueGraph &G;
  const flat::Function &F;
  /// The first result of each step, and the merges of each block.
  std::vector<Words> ResultOf, MergesOf;
  /// Their numbers in the sets below.
  llvm::DenseMap<Word, unsigned> Tracked;
  std::vector<llvm::BitVector> LiveIn, LiveOut;
};

} // namespace rafuzz

#endif
