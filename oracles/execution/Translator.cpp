#include "oracles/execution/Translator.h"
#include "oracles/execution/Execution.h"
#include "support/Convention.h"

#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::exec {
namespace {

constexpr unsigned ScratchBytes = 2048;
/// For a red zone, saved registers and realignment.
constexpr unsigned StackSlack = 768;
/// A generated alloca takes at most this in all the rounds of its loops.
constexpr unsigned AllocaBytes = 80 * 384;
constexpr unsigned MaxStackBytes = 1 << 24;
constexpr unsigned PageBytes = 4096;
/// Not zero, so that a lost pointer does not work by luck.
constexpr uint64_t UsualBufferAddress = 0x5a3c0000;

struct Machine {
  std::unique_ptr<Semantics> Target;
  RegisterFile Registers;
};

std::unique_ptr<Semantics> semanticsFor(const TargetSubtargetInfo &Subtarget) {
  const Triple &TheTriple = Subtarget.getTargetTriple();
  if (TheTriple.isX86())
    return x86Semantics(Subtarget);
  if (TheTriple.isAArch64())
    return aarch64Semantics(Subtarget);
  if (TheTriple.getArch() == Triple::riscv64)
    return riscvSemantics(Subtarget);
  if (TheTriple.isAMDGCN())
    return amdgcnSemantics(Subtarget);
  if (TheTriple.getArch() == Triple::r600)
    return r600Semantics(Subtarget);
  return nullptr;
}

/// Built once for each target. It keeps only what LLVM's static tables say.
Machine *machineFor(const TargetSubtargetInfo &Subtarget) {
  static std::map<std::pair<Triple::ArchType, std::string>, Machine> Machines;
  const Triple &TheTriple = Subtarget.getTargetTriple();
  // GPUs differ in the size of their waves, and Windows in its arguments.
  std::pair Arch(TheTriple.getArch(), TheTriple.isAMDGCN()
                                          ? Subtarget.getCPU().str()
                                      : TheTriple.isOSWindows() ? "windows"
                                                                : "");
  if (auto Found = Machines.find(Arch); Found != Machines.end())
    return &Found->second;
  std::unique_ptr<Semantics> Target = semanticsFor(Subtarget);
  if (!Target)
    return nullptr;
  RegisterFile Registers(Target->registers(), Subtarget);
  return &Machines
              .emplace(Arch, Machine{std::move(Target), std::move(Registers)})
              .first->second;
}

} // namespace

void SemanticsByName::translate(Translator &T) {
  Translation &Apply = Meanings[T.instr().getOpcode()];
  if (!Apply)
    Apply = find_if(Table, [&](const Rule &Each) {
              return matches(Each.first, T.name());
            })->second;
  Apply(T);
}

MicroProgram translate(const MachineFunction &MF) {
  if (Machine *Known = machineFor(MF.getSubtarget()))
    return Translator(MF, *Known->Target, Known->Registers).run();
  MicroProgram Nothing;
  Nothing.Unsupported = "the interpreter does not know this target";
  return Nothing;
}

Translator::Translator(const MachineFunction &MF, Semantics &Target,
                       RegisterFile &Registers)
    : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()), Target(Target),
      Registers(Registers), Virtual(MF.getRegInfo().getNumVirtRegs()),
      Labels(MF.getNumBlockIDs()) {}

MicroProgram Translator::run() {
  Program.Ops.reserve(8 * size_t(MF.getInstructionCount()));
  Program.Successors.resize(MF.getNumBlockIDs());
  Program.ObstacleToRunning = Target.obstacleToRunning(MF);
  layOutState();
  for (const MachineBasicBlock &MBB : MF)
    translateBlock(MBB);
  emit({.Kind = Micro::Return, .Extra = 1});
  for (MicroOp &Op : Program.Ops)
    if (Op.Kind == Micro::Jump)
      Op.Target = Labels[Op.Extra];
  return std::move(Program);
}

StringRef Translator::name() const {
  return MF.getSubtarget().getInstrInfo()->getName(MI->getOpcode());
}

void Translator::unsupported(const Twine &Why) {
  if (Program.Unsupported.empty())
    Program.Unsupported = ("the interpreter cannot run " + Why +
                           (MI ? " in " + name().str() : ""))
                              .str();
}

Cells Translator::allocate(unsigned Size) {
  Cells Fresh{Program.StateBytes, Size};
  Program.StateBytes += Size;
  return Fresh;
}

/// The spiller folds a vector of zeros or of ones as a load from the pool.
uint64_t Translator::layOutConstantPool(uint64_t Start) {
  for (const MachineConstantPoolEntry &Entry :
       MF.getConstantPool()->getConstants()) {
    const Constant *Value =
        Entry.isMachineConstantPoolEntry() ? nullptr : Entry.Val.ConstVal;
    if (!Value || !(Value->isNullValue() || Value->isAllOnesValue()))
      unsupported("a constant pool");
    PoolAddresses.push_back(Program.BufferAddress + Start);
    for (uint64_t End = Start + Entry.getSizeInBytes(MF.getDataLayout());
         Start < End; Start += 8)
      Program.Constants.emplace_back(Cells{uint32_t(Start), 8},
                                     Value && Value->isNullValue() ? 0 : -1);
  }
  return Start;
}

/// Stack objects lie above the buffer until the frame is lowered. After that
/// the function places them itself, below the stack pointer.
void Translator::layOutState() {
  Program.BufferAddress = Registers.Arguments.empty() ? 0 : UsualBufferAddress;
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  uint64_t Lanes = std::max(Registers.WaveSize, 1U);
  Program.NumBuffers = Registers.WaveSize ? NumThreads : 1;
  uint64_t End = layOutConstantPool(uint64_t(convention::BufferBytes) *
                                    Program.NumBuffers) /
                 Lanes;
  uint64_t StackBytes = Frame.getStackSize() + StackSlack;
  // RISC-V's loop of probes touches a whole page, however small the frame.
  if (MF.getFunction().hasFnAttribute("probe-stack"))
    StackBytes += PageBytes;
  for (int Index = 0; Index < Frame.getObjectIndexEnd(); ++Index) {
    if (Frame.isDeadObjectIndex(Index))
      continue;
    End = alignTo(End, Frame.getObjectAlign(Index));
    FrameAddresses[Index] = Program.BufferAddress + End;
    End += Frame.getObjectSize(Index) *
           (Frame.getStackID(Index) ? Registers.VectorScale : 1);
    StackBytes += Frame.isVariableSizedObjectIndex(Index) ? AllocaBytes : 0;
  }
  StackStart = alignTo(End, 64) * Lanes;
  End = alignTo(End + StackBytes, 64) * Lanes;
  if (End > MaxStackBytes)
    unsupported("so large a frame");
  Program.MemoryBytes = allocate(std::min<uint64_t>(End, MaxStackBytes)).Size;
  RegisterBase = allocate(Registers.size()).Offset;
  Scratch = allocate(ScratchBytes * std::max<unsigned>(Lanes / 2, 1));
  Program.Result = constant(0);
  Program.Effects = constant(0);
  Program.Damage = constant(0);
  Coins = allocate(4);
  move(Coins, Cells{convention::CoinsOffset, 4});

  if (Registers.Zero)
    Program.Constants.emplace_back(readRegister(Registers.Zero), 0);
  receiveArguments(Program.MemoryBytes - 64);
  if (Registers.WaveSize)
    giveThreadsBuffers();
  Target.enter(*this);
}

void Translator::translateBlock(const MachineBasicBlock &MBB) {
  Block = &MBB;
  Labels[MBB.getNumber()] = Program.Ops.size();
  for (const MachineBasicBlock *Successor : MBB.successors())
    Program.Successors[MBB.getNumber()].push_back(Successor->getNumber());
  emit({.Kind = Micro::Enter, .Extra = uint32_t(MBB.getNumber())});
  Target.enter(*this, MBB);
  bool AwaitsLeaving = Registers.WaveSize;
  if (AwaitsLeaving)
    arriveWithThreads();
  for (const MachineInstr &Each : MBB.instrs()) {
    MI = &Each;
    if (Each.isTerminator() && std::exchange(AwaitsLeaving, false))
      leaveWithThreads();
    FreeScratch = Scratch;
    LastUndefined = {};
    Enabled = {};
    translateInstruction();
  }
  if (AwaitsLeaving)
    leaveWithThreads();
  if (const MachineBasicBlock *Next = MBB.getNextNode();
      Next && MBB.isSuccessor(Next))
    passPhiInputs(*Next);
}

void Translator::translateInstruction() {
  const MCInstrDesc &Desc = MI->getDesc();
  if (Desc.mayRaiseFPException() && Desc.isCommutable())
    Program.ObstacleToRunning =
        "commuting floating-point operands may change a NaN";
  if (translatePseudo() ||
      ((Desc.isCall() || Desc.isReturn()) && Target.translateFrameCall(*this)))
    return;
  if (MF.getSubtarget().getInstrInfo()->isFrameInstr(*MI)) {
    adjustStack();
  } else if (Desc.isCall() && Desc.isReturn()) {
    translateTailCall();
  } else if (Desc.isCall()) {
    translateCall(operand(0));
    maybeUnwind();
  } else if (Desc.isReturn()) {
    translateReturn();
  } else {
    Target.translate(*this);
  }
}

/// All PHIs of a block read before any of them writes.
void Translator::passPhiInputs(const MachineBasicBlock &To) {
  SmallVector<std::pair<const MachineOperand *, Cells>> Inputs;
  for (const MachineInstr &Phi : To) {
    if (!Phi.isPHI())
      break;
    for (unsigned Index = 1; Index < Phi.getNumOperands(); Index += 2) {
      if (Phi.getOperand(Index + 1).getMBB() != Block ||
          isPerThread(Phi.getOperand(0).getReg()))
        continue;
      Cells Value = readOperand(Phi.getOperand(Index));
      Inputs.emplace_back(&Phi.getOperand(0), temporary(Value.Size));
      move(Inputs.back().second, Value);
    }
  }
  for (auto [Def, Value] : Inputs)
    writeOperand(*Def, Value);
}

void Translator::jump(const MachineBasicBlock &To) {
  passPhiInputs(To);
  emit({.Kind = Micro::Jump, .Extra = uint32_t(To.getNumber())});
}

void Translator::onlyIf(Cells Condition, function_ref<void()> Emit) {
  size_t Test = Program.Ops.size();
  emit({.Kind = Micro::Branch, .A = Condition, .Extra = ~0U});
  Emit();
  Program.Ops[Test].Target = Program.Ops.size();
}

void Translator::branch(Cells Condition, const MachineBasicBlock &To) {
  size_t Test = Program.Ops.size();
  emit({.Kind = Micro::Branch,
        .A = Condition,
        .Extra = uint32_t(To.getNumber())});
  jump(To);
  Program.Ops[Test].Target = Program.Ops.size();
}

} // namespace rafuzz::exec
