// Runs a micro-program, and tracks which bytes are undefined.

#ifndef RAFUZZ_ORACLES_EXECUTION_INTERPRETER_H
#define RAFUZZ_ORACLES_EXECUTION_INTERPRETER_H

#include "oracles/execution/MicroProgram.h"

#include "llvm/ADT/ArrayRef.h"

namespace rafuzz::exec {

enum class Halt { Returned, BadAddress, TooLong, UsedUndefined };

class Interpreter {
public:
  /// \p Input is the start of the buffer, and the rest of it is zero.
  Interpreter(const MicroProgram &Program, llvm::ArrayRef<uint8_t> Input);

  /// With \p IsStrict, an undefined condition or address ends the run. Without,
  /// it is whatever junk is there, as on a real machine.
  Halt run(uint64_t MaxSteps, bool IsStrict);
  /// One operation that is not control. False for a bad address.
  bool execute(const MicroOp &Op);

  llvm::ArrayRef<uint8_t> bytes(Cells Where) const {
    return {&Bytes[Where.Offset], Where.Size};
  }
  /// Nonzero for each undefined byte.
  llvm::ArrayRef<uint8_t> undefined(Cells Where) const {
    return {&Undefined[Where.Offset], Where.Size};
  }
  uint64_t number(Cells Where) const;
  /// The cells of memory that a load or store reaches, if it is in bounds.
  std::optional<Cells> accessed(const MicroOp &Op) const;

  uint64_t steps() const { return Steps; }
  /// The numbers of the blocks that ran.
  const std::vector<unsigned> &path() const { return Path; }

private:
  bool isUndefined(Cells Where) const;
  void move(Cells To, Cells From, bool IsSigned);
  void fill(Cells To, uint64_t Seed, bool IsUndefined);
  uint64_t hash(uint64_t Seed, Cells Of) const;
  bool access(const MicroOp &Op);
  void bytewise(const MicroOp &Op);
  void moveMasked(const MicroOp &Op);
  void bitwise(const MicroOp &Op);
  void arithmetic(const MicroOp &Op);

  const MicroProgram &Program;
  std::vector<uint8_t> Bytes;
  std::vector<uint8_t> Undefined;
  std::vector<unsigned> Path;
  uint64_t Steps = 0;
};

} // namespace rafuzz::exec

#endif
