// A function as the interference oracle sees it: instructions that read and
// write lanes of variables. A variable is a virtual register, a hardware
// register that the code names, or a spill slot.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_ACCESSGRAPH_H
#define RAFUZZ_ORACLES_INTERFERENCE_ACCESSGRAPH_H

#include "oracles/FlatFunction.h"
#include "oracles/Oracles.h"
#include "oracles/Solver.h"
#include "oracles/lift/RegisterLayout.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz::interference {

using flat::None;
using flat::PoolRange;

struct Variable {
  enum KindType : uint8_t { Virtual, Fixed, Slot } Kind;
  /// The virtual register, the container or the frame index.
  uint32_t Number;
  const llvm::TargetRegisterClass *Class = nullptr;
};

/// One member of a variable. Liveness is a mask of its bytes.
struct Unit {
  uint32_t Variable;
  uint32_t Member;
};

struct Access {
  enum KindType : uint8_t {
    Read,
    /// Needs no value, but still a register apart from early clobbers.
    UndefRead,
    /// Ends the value that the bytes held, and writes nothing.
    Forget,
    Write,
    EarlyWrite,
  } Kind;
  uint32_t Unit;
  uint64_t Bytes;
  /// For a write: the unit that it is tied to, or that it copies.
  uint32_t Tied = None;
  uint32_t Copies = None;
  /// For a read by a move: the access that writes this member.
  uint32_t Feeds = None;
  /// Where LLVM tracks lanes: a read of a whole tuple, whose member the input
  /// may have left undefined, or of a lane whose end may have been erased.
  bool MayBeUnneeded = false;
  /// The bytes of the unit that are read again after this instruction.
  uint64_t LiveAfter = 0;

  bool reads() const { return Kind == Read || Kind == UndefRead; }
  bool writes() const { return Kind == Write || Kind == EarlyWrite; }
};

struct Instruction {
  PoolRange Accesses;
  /// For a call: which of the program's masks.
  uint32_t Mask = None;
};

struct LiveBytes {
  uint32_t Unit;
  uint64_t Bytes;
};

struct Block {
  PoolRange Instructions;
  llvm::SmallVector<uint32_t, 2> Predecessors, Successors;
  /// On entering it, the bytes that some path has written and some path will
  /// read, for the units where that differs from the block before. Whole sets
  /// would take memory for values times blocks.
  llvm::SmallVector<LiveBytes, 8> LiveInChanges;
};

struct AccessGraph {
  std::vector<Variable> Variables;
  std::vector<Unit> Units;
  std::vector<Access> Accesses;
  std::vector<Instruction> Instructions;
  std::vector<Block> Blocks;
  std::vector<const uint32_t *> Masks;
  /// The spill of an undefined value is left out, and nothing then shows that
  /// the slot's earlier value ends there.
  bool MaySpillUndefined = false;
  /// As in TargetRules.
  bool MindsUndefinedOverlap = true;
  /// By instruction, only with Detail::Explained.
  std::vector<Remark> Text;
};

enum class Spilling {
  AsWritten,
  /// As if every virtual register were loaded just before each use and stored
  /// just after each definition: the least that any allocation must hold.
  Everywhere,
};

/// With liveness filled in.
AccessGraph buildAccessGraph(const llvm::MachineFunction &MF, Spilling Mode,
                             Detail Level, LaneEnds Ends = LaneEnds::Shown);

solver::Placement placementOf(const RegisterLayout &Layout,
                              llvm::MCRegister Reg);

} // namespace rafuzz::interference

#endif
