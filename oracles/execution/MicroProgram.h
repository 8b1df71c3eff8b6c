// A machine function as a list of micro-operations over one array of bytes,
// which holds memory, registers, temporaries and constants. It refers to
// nothing of LLVM's, so it outlives the passes that change the function.

#ifndef RAFUZZ_ORACLES_EXECUTION_MICROPROGRAM_H
#define RAFUZZ_ORACLES_EXECUTION_MICROPROGRAM_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>
#include <vector>

namespace rafuzz::exec {

/// Consecutive bytes of the state. Numbers are little-endian.
struct Cells {
  uint32_t Offset = 0;
  uint32_t Size = 0;

  Cells slice(unsigned Start, unsigned Count) const {
    return {Offset + Start, Count};
  }
  Cells dropFront(unsigned Count) const { return slice(Count, Size - Count); }
  Cells atMost(unsigned Count) const { return slice(0, std::min(Size, Count)); }
  bool operator==(const Cells &) const = default;
};

enum class Micro : uint8_t {
  // Of any size.
  Move,       ///< Truncates, or extends with zeros.
  SignExtend, ///< Truncates, or extends with the sign.
  Forget,     ///< Leaves the bytes, and marks them undefined.
  Scramble,   ///< Fills with undefined junk.
  Load,       ///< From address A. Extra > 1 reverses groups of so many bytes.
  Store,      ///< B to address A, likewise.
  Select,     ///< B if A is not zero, or else C.
  Mix,        ///< A hash of A, B and Extra, as long as the result.
  Prefix,     ///< Ones in the first A bytes, and zeros in the rest.
  Spread,     ///< Extra bytes of ones or zeros for each bit of A.
  Blend,      ///< Byte by byte, B where A is not zero, and else C.
  Masked,     ///< The words of A, repeated, whose bits of B, repeated, are set.
  And,
  AndNot,
  Or,
  Xor,
  // On numbers of up to eight bytes. Comparisons give 0 or 1.
  Add,
  Subtract,
  Multiply,
  ShiftLeft,
  ShiftRight,
  Equal,
  // Control.
  Enter,  ///< Block Extra starts.
  Jump,   ///< To Target.
  Branch, ///< If A is zero, goes to Target. If not, heads for block Extra.
  Return, ///< Or, if Extra is set, runs off the end of the code.
};

struct MicroOp {
  Micro Kind;
  Cells Result = {}, A = {}, B = {}, C = {};
  uint32_t Extra = 0;
  uint32_t Target = 0;
};

struct MicroProgram {
  std::vector<MicroOp> Ops;
  /// Defined when the function starts. All else but the buffer is junk.
  std::vector<std::pair<Cells, uint64_t>> Constants;
  uint32_t StateBytes = 0;
  /// Memory is the start of the state: the buffer, and then the stack.
  uint32_t MemoryBytes = 0;
  uint64_t BufferAddress = 0;
  /// On a GPU each thread that runs has a buffer, one after the other.
  unsigned NumBuffers = 1;
  /// The returned value, and a hash of all that calls and the like were given.
  Cells Result, Effects;
  /// Zero if the function restored the registers that it must.
  Cells Damage;
  /// The successors of each block, by number.
  std::vector<std::vector<unsigned>> Successors;
  /// The operations that are hashes in place of their real meaning.
  std::vector<llvm::StringRef> Abstracted;
  /// Why its machine code cannot be run and compared, if it cannot.
  llvm::StringRef ObstacleToRunning;
  /// Why the function cannot be run, if it cannot.
  std::string Unsupported;
};

} // namespace rafuzz::exec

#endif
