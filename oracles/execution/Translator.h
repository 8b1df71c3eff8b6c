// A machine function to a micro-program. Targets translate their instructions
// with the helpers here.
//
// An instruction has its real meaning wherever LLVM may rewrite it into another
// form. Any other is a hash of its name and inputs, which tells just as well
// whether it got the same inputs.

#ifndef RAFUZZ_ORACLES_EXECUTION_TRANSLATOR_H
#define RAFUZZ_ORACLES_EXECUTION_TRANSLATOR_H

#include "oracles/execution/RegisterFile.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz::exec {

class Translator {
public:
  Translator(const llvm::MachineFunction &MF, Semantics &Target,
             RegisterFile &Registers);
  MicroProgram run();

  const llvm::MachineInstr &instr() const { return *MI; }
  const llvm::MachineOperand &operand(unsigned Index) const {
    return MI->getOperand(Index);
  }
  llvm::StringRef name() const;
  void unsupported(const llvm::Twine &Why);

  // Operands (Operands.cpp). What read() returns may be the register itself, so
  // compute all results before writing any.

  /// The size of operand \p Index, by its class.
  unsigned sizeOf(const llvm::MCInstrDesc &Desc, unsigned Index) const;
  unsigned sizeOf(unsigned Index) const;
  /// A register, an immediate, or the address of a stack object.
  Cells read(unsigned Index);
  void write(unsigned Index, Cells Value);
  /// All of it, whatever its class.
  Cells readOperand(const llvm::MachineOperand &MO);
  void writeOperand(const llvm::MachineOperand &MO, Cells Value);
  Cells readRegister(llvm::MCRegister Reg);
  void writeRegister(llvm::MCRegister Reg, Cells Value);
  Cells stackPointer() { return readRegister(Registers.StackPointer); }
  Cells flags() { return readRegister(Registers.Flags); }

  // Values (Values.cpp).

  Cells constant(uint64_t Value, unsigned Size = 8);
  Cells temporary(unsigned Size);
  void emit(const MicroOp &Op) { Program.Ops.push_back(Op); }
  void move(Cells To, Cells From) { emit({Micro::Move, To, From}); }
  Cells zeroExtend(Cells Value, unsigned Size);
  Cells signExtend(Cells Value, unsigned Size);
  /// The result is as long as \p A. So is \p B, or it is sign-extended.
  Cells apply(Micro Kind, Cells A, Cells B);
  Cells apply(Micro Kind, Cells A, int64_t B) {
    return apply(Kind, A, constant(B));
  }
  /// These give one byte that is 0 or 1.
  Cells isZero(Cells Value);
  Cells bit(Cells Value, unsigned Position);
  Cells select(Cells Condition, Cells IfSet, Cells IfClear);
  /// Byte by byte.
  Cells blend(Cells Chooser, Cells IfSet, Cells IfClear);
  /// A chooser of \p Size bytes, with \p Element of them for each of the \p
  /// Bits.
  Cells spread(Cells Bits, unsigned Element, unsigned Size);
  Cells junk(unsigned Size);
  /// On a big-endian target, \p Element is the size of the numbers accessed.
  Cells load(Cells Address, unsigned Size, unsigned Element = 1);
  void store(Cells Address, Cells Value, unsigned Element = 1);

  /// A hash of \p Inputs that stands for operation \p Name.
  Cells abstract(llvm::StringRef Name, llvm::ArrayRef<Cells> Inputs);
  /// The same for either order of \p A and \p B.
  Cells unordered(Cells A, Cells B);
  /// Result number \p Index of an abstract operation.
  Cells expand(Cells Hash, unsigned Index, unsigned Size);
  /// All of the current instruction as an abstract operation.
  void abstractInstruction(bool IsCommutative);

  /// A + B + CarryIn, which sets the flags. With \p Borrows, the carry flag is
  /// the opposite of the carry.
  Cells addSettingFlags(Cells A, Cells B, Cells CarryIn, bool Borrows);
  /// A - B likewise. Zero for one register twice, even an undefined one.
  Cells subtractSettingFlags(Cells A, Cells B, bool Borrows);
  /// Clears carry and overflow.
  void setFlagsFrom(Cells Result);
  enum Flag { Carry, Zero, Sign, Overflow, Parity };
  Cells flag(Flag Which);

  // Control (Translator.cpp).

  void jump(const llvm::MachineBasicBlock &To);
  void branch(Cells Condition, const llvm::MachineBasicBlock &To);
  void translateReturn();
  /// What \p Emit emits runs only if \p Condition is not zero.
  void onlyIf(Cells Condition, llvm::function_ref<void()> Emit);

  // The threads of a GPU (Threads.cpp). A vector has each of its words for all
  // lanes of the wave in turn. Only the first few lanes run the program, and
  // the others can hold spilled scalars.

  static constexpr unsigned NumThreads = 4;
  const llvm::MachineFunction &function() const { return MF; }
  bool isPerThread(llvm::Register Reg) const;
  /// The threads that the instruction writes for.
  Cells enabled();
  void enableAll() { Enabled = constant(~0ULL, Registers.WaveSize / 8); }
  /// Where the stack begins in the memory, which has it lane by lane too.
  uint64_t stackStart() const { return StackStart; }
  /// The function must return with these bytes as they are now.
  void keep(Cells Bytes);
  /// With zeros for the threads that are disabled.
  Cells readEnabled(const llvm::MachineOperand &MO);
  void recordEffect(Cells Value);
  void clobber(const uint32_t *Mask);

private:
  void giveThreadsBuffers();
  void scatterToThreads(const Pieces &To, Cells Value);
  Cells incomingOf(const llvm::MachineInstr &Phi);
  void leaveWithThreads();
  void arriveWithThreads();

  Cells allocate(unsigned Size);
  uint64_t layOutConstantPool(uint64_t Start);
  void layOutState();
  void translateBlock(const llvm::MachineBasicBlock &MBB);
  void translateInstruction();
  void passPhiInputs(const llvm::MachineBasicBlock &To);

  Pieces locate(llvm::Register Reg, unsigned Sub = 0);
  Cells gather(const Pieces &From);
  void scatter(const Pieces &To, Cells Value);
  void destroy(const llvm::MachineOperand &MO, Micro How);

  // Target-independent instructions (Pseudos.cpp).
  bool translatePseudo();
  void translateCopy();
  void translateInsertion();
  void translateInlineAsm();
  Cells tossCoin();

  // The calling convention (Calls.cpp).
  void receiveArguments(uint64_t StackTop);
  void adjustStack();
  void translateCall(const llvm::MachineOperand &Callee);
  void translateStatepoint();
  void translateTailCall();
  void compareCalleeSaved();
  void maybeUnwind();

  const llvm::MachineFunction &MF;
  const llvm::TargetRegisterInfo &TRI;
  Semantics &Target;
  RegisterFile &Registers;
  MicroProgram Program;
  const llvm::MachineBasicBlock *Block = nullptr;
  const llvm::MachineInstr *MI = nullptr;

  uint32_t RegisterBase = 0;
  /// Temporaries last for one instruction.
  Cells Scratch, FreeScratch;
  /// Bits that decide whether a call unwinds, and whether `asm goto` jumps.
  Cells Coins;
  std::vector<Cells> Virtual;
  /// The registers to restore, and what they held at entry.
  std::vector<std::pair<Cells, Cells>> Saved;
  /// Empty until the instruction asks.
  Cells Enabled;
  uint64_t StackStart = 0;
  /// Where each thread's input of a PHI waits.
  llvm::DenseMap<const llvm::MachineInstr *, Cells> Incoming;
  llvm::DenseMap<int, uint64_t> FrameAddresses;
  std::vector<uint64_t> PoolAddresses;
  /// The undefined virtual register that this instruction last read.
  std::pair<llvm::Register, Cells> LastUndefined;
  /// Where each block starts.
  std::vector<uint32_t> Labels;
};

} // namespace rafuzz::exec

#endif
