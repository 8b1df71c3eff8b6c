// What running two versions of a function showed.

#ifndef RAFUZZ_ORACLES_EXECUTION_WITNESS_H
#define RAFUZZ_ORACLES_EXECUTION_WITNESS_H

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>
#include <vector>

namespace rafuzz::exec {

/// An input on which they differ.
struct Witness {
  /// The start of the buffer. The rest of it is zero.
  std::vector<uint8_t> Input;
  /// "the result", "bytes 768 to 775 of the buffer".
  std::string Where;
  /// Bytes in hexadecimal, lowest address first, with ?? for an undefined one.
  /// Or else how the run ended.
  std::string Expected;
  std::string Actual;
};

struct Observation {
  std::optional<Witness> Difference = std::nullopt;
  /// Why nothing could be compared, if so.
  std::string Unknown = {};

  bool agrees() const { return !Difference && Unknown.empty(); }
};

/// Input number \p Index. They range from random bytes to mostly equal numbers.
std::vector<uint8_t> makeInput(uint64_t Index);

/// The first bytes that differ, leaving out those that \p Undefined marks.
/// \p Name is what the bytes are, or empty for the buffer.
std::optional<Witness> firstDifference(llvm::StringRef Name,
                                       llvm::ArrayRef<uint8_t> Expected,
                                       llvm::ArrayRef<uint8_t> Undefined,
                                       llvm::ArrayRef<uint8_t> Actual);

} // namespace rafuzz::exec

#endif
