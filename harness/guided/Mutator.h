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

/// An input that is too short to be a case is replaced by a random one.
std::vector<uint8_t> mutate(llvm::ArrayRef<uint8_t> Bytes,
                            const CaseSpace &Space, uint64_t Seed,
                            const Turns &IsDue = {});
std::vector<uint8_t> crossOver(llvm::ArrayRef<uint8_t> First,
                               llvm::ArrayRef<uint8_t> Second,
                               const CaseSpace &Space, uint64_t Seed,
                               const Turns &IsDue = {});

} // namespace rafuzz::input

#endif
