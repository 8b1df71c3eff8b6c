// Changes libFuzzer inputs by whole records and single choices, so that most of
// a function that reached something new stays as it was.

#ifndef RAFUZZ_HARNESS_GUIDED_MUTATOR_H
#define RAFUZZ_HARNESS_GUIDED_MUTATOR_H

#include "harness/cases/FuzzerInput.h"

namespace rafuzz::input {

/// The size past which an input's bytes are ignored.
size_t maxSize(const CaseSpace &Space);

/// Whether a pairing may have another case. Empty if each always may.
using Turns = std::function<bool(unsigned Pairing)>;

struct Draw {
  uint64_t Seed;
  /// Fresh inputs of one block that have options share those and their
  /// subtarget, and so LLVM's pipelines, which cost more to build than a case
  /// to run.
  uint64_t Block = 0;
};

/// \p Bytes changed, perhaps with a part of \p Other, or a fresh input. One
/// that is too short to be a case counts as none.
std::vector<uint8_t> mutate(llvm::ArrayRef<uint8_t> Bytes,
                            llvm::ArrayRef<uint8_t> Other,
                            const CaseSpace &Space, const Draw &From,
                            const Turns &IsDue = {});

} // namespace rafuzz::input

#endif
