// A function in IR or in machine code, as far as PHIs are concerned: blocks of
// steps on variables, with the PHIs as parallel moves on the edges.

#ifndef RAFUZZ_ORACLES_PASSES_PHI_GRAPH_H
#define RAFUZZ_ORACLES_PASSES_PHI_GRAPH_H

#include "oracles/Oracles.h"
#include "oracles/Solver.h"

#include "llvm/ADT/DenseMap.h"

#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace rafuzz::phi {

class Operand {
public:
  enum KindType : uint8_t {
    Undefined,
    Variable,
    /// Arguments too. The number is a hash, the same in every graph.
    Constant,
    /// Not in graphs: a value that arises while one is followed.
    Fresh,
  };

  Operand() = default;
  Operand(KindType Kind, uint64_t Number)
      : Bits((Number << NumberShift >> 1) | Kind << 1) {}
  static Operand truth() { return {Constant, 0}; }
  static Operand fromKey(uint64_t Key) {
    Operand Result;
    Result.Bits = Key;
    return Result;
  }

  KindType kind() const { return KindType(Bits >> 1 & 3); }
  uint64_t number() const { return Bits >> (NumberShift - 1); }
  bool isNegated() const { return Bits & 1; }
  /// A sub-register index, or a hash of several. Zero for the whole.
  unsigned part() const { return Bits >> PartShift & PartMask; }
  /// Fit for a DenseMap.
  uint64_t key() const { return Bits; }

  Operand negatedIf(bool Negates) const {
    return fromKey(kind() == Undefined ? Bits : Bits ^ uint64_t(Negates));
  }
  Operand operator!() const { return negatedIf(true); }
  Operand positive() const { return negatedIf(isNegated()); }
  Operand whole() const { return {kind(), number()}; }
  Operand withPart(unsigned Index) const {
    if (!Index || kind() == Undefined)
      return *this;
    uint64_t Both = (part() * 1021 + Index - 1) % PartMask + 1;
    return fromKey(whole().Bits | Both << PartShift);
  }
  /// What \p Use reads, if its variable holds this.
  Operand seenThrough(Operand Use) const {
    return withPart(Use.part()).negatedIf(Use.isNegated());
  }

  auto operator<=>(const Operand &) const = default;

private:
  static constexpr unsigned PartShift = 3;
  static constexpr uint64_t PartMask = 0xFFFF;
  /// One too far, so that shifting back clears the top bit.
  static constexpr unsigned NumberShift = 20;

  uint64_t Bits = 0;
};

struct Step {
  enum KindType : uint8_t {
    Copy,
    /// Its result depends on nothing but its inputs, wherever it stands.
    Pure,
    /// Stays in its block, and in order.
    Ordered,
    /// The same, and it shows outside the function.
    Observable,
  } Kind;
  /// Equal for steps that do the same.
  uint64_t Shape = 0;
  llvm::SmallVector<Operand, 2> Inputs = {};
  llvm::SmallVector<unsigned, 1> Results = {};
  /// For a pure step. A comparison and its inverse have one shape and meaning,
  /// and one of them negates.
  solver::Term::KindType Meaning = solver::Term::Unknown;
  bool Negates = false;
  std::string Text = {};

  bool isOrdered() const { return Kind >= Ordered; }
};

struct Edge {
  unsigned To;
  /// Those of its block that run before it. An edge may leave in the middle.
  unsigned NumSteps;
  llvm::SmallVector<std::pair<unsigned, Operand>, 0> Moves = {};
};

struct Block {
  std::string Name;
  std::vector<Step> Steps = {};
  /// If set, the first of two edges is taken when it is true. Otherwise the
  /// last ordered step chooses an edge.
  std::optional<Operand> Condition = {};
  llvm::SmallVector<Edge, 2> Edges = {};
  std::string BranchText = {};
};

struct Graph {
  /// A variable or a constant.
  struct Leaf {
    /// In bits. All that is not a small integer counts as 64.
    unsigned Width = 64;
    std::optional<uint64_t> Value = {};
    std::string Name = {};
  };

  /// The entry comes first.
  std::vector<Block> Blocks;
  std::vector<Leaf> Variables;
  llvm::DenseMap<uint64_t, Leaf> Constants;
  /// Whether a pass leaves the names of blocks alone.
  bool HasStableNames = false;
};

/// Texts are filled in only for Detail::Explained.
Graph lift(const llvm::Function &F, Detail Level);
Graph lift(const llvm::MachineFunction &MF, Detail Level);

/// Two graphs, and which blocks of the second are those of the first. The
/// others are flow blocks, which the pass has added.
struct Pairing {
  const Graph &Before, &After;
  std::vector<unsigned> Partners;
  llvm::BitVector IsOriginal;

  static std::optional<Pairing> find(const Graph &Before, const Graph &After);

  /// The edge that block \p Number of After takes where its partner takes edge
  /// \p Choice, if no condition is needed to tell.
  const Edge *forcedEdge(unsigned Number, const Block *Partner,
                         unsigned Choice) const;
  /// The pure steps of Before whose shape has become rarer in their block.
  std::vector<const Step *> hoistedSteps() const;
};

/// For each block, the variables that are needed just after its PHIs.
std::vector<llvm::BitVector> liveVariables(const Graph &G);

bool isReducible(const Graph &G);

} // namespace rafuzz::phi

#endif
