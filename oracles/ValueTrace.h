// Which value sits in which register or slot, along the path to a wrong use.

#ifndef RAFUZZ_ORACLES_VALUETRACE_H
#define RAFUZZ_ORACLES_VALUETRACE_H

#include "oracles/Verdict.h"

namespace rafuzz {

struct ValueTrace {
  struct Cell {
    /// As the input names it: "%in.dsub1". Empty if undefined.
    std::string Value;
    /// The use should have read this.
    bool IsWanted = false;
  };

  /// The locations after one instruction, or for the last row, before it.
  struct Row {
    std::string Block;
    std::string Instruction;
    std::vector<Cell> Cells;
  };

  /// "$rax", "%stack.0"
  std::vector<std::string> Locations;
  /// Empty if the judgement blames no instruction of the output.
  std::vector<Row> Rows;
  /// Among the locations: where the last row finds the wrong value.
  std::optional<int> WrongLocation;
};

} // namespace rafuzz

#endif
