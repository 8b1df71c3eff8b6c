// Gives two functions one control flow.
//
// Late passes merge, duplicate and reorder blocks, so that blocks no longer
// pair up. Stations still do. Both functions are walked together from station
// to station, and each pair that is reached becomes a block of two new
// functions. Code that one side shares between two paths, and the other does
// not, is then on each path in both. Each new function does just what its
// original does, whatever was paired, so a bad pairing can only make the proof
// fail.

#ifndef RAFUZZ_ORACLES_VALUES_ALIGNMENT_H
#define RAFUZZ_ORACLES_VALUES_ALIGNMENT_H

#include "oracles/values/BlockMatch.h"

#include "llvm/ADT/SetVector.h"

namespace rafuzz {

struct Alignment {
  /// Their blocks have the same numbers and successors.
  flat::Function In, Out;
  /// As in BlockMatch.
  std::vector<std::pair<flat::StepId, flat::StepId>> Branches;
  /// Set if the two go different ways, or grow too large.
  std::optional<Judgement> Failure;
  /// Why a failed proof would not show that the output is wrong.
  std::string Doubt;
  /// The instructions of the input's branches that seem both to be paired and
  /// to have gone. A thread's view has several steps for one.
  llvm::SetVector<uint32_t> Ties;
};

/// By tie, whether the branch has gone. One that is not there is guessed, for
/// each of its steps anew.
using Decisions = llvm::SmallDenseMap<uint32_t, bool>;

/// No one way to align suits every pass.
enum class AlignBy : uint8_t {
  /// Paths join at a station, so code may have moved across the start of a
  /// block.
  Stations,
  /// They join where blocks do, so code may have moved across a barrier.
  Blocks,
  /// As by stations, of which a repeated branch is none.
  FreshBranches,
};

Alignment align(const flat::Function &In, const flat::Function &Out,
                AlignBy Method, const Decisions &HasGone = Decisions());

/// \p Either is the graph of one of the aligned functions.
BlockMatch
matchAligned(const ValueGraph &Either,
             std::vector<std::pair<flat::StepId, flat::StepId>> Branches);

} // namespace rafuzz

#endif
