// AMDGCN's masks, branches, memory and calls. The function gets the address of
// the buffers in s[16:17], and each thread the offset of its own in v0.

#include "oracles/execution/amdgcn/AMDGCNArithmetic.h"
#include "support/Convention.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::exec::amdgcn {
namespace {

/// The caller has disabled one thread, which must get its registers back.
constexpr unsigned EnabledAtEntry = 0b1011, DisabledThread = 2;
constexpr unsigned CalleeFrameWords = 8;

class AMDGCNSemantics final : public Semantics {
public:
  explicit AMDGCNSemantics(const TargetSubtargetInfo &Subtarget)
      : W(Subtarget),
        HasFlatScratch(Subtarget.checkFeatures("+architected-flat-scratch")) {}

  RegisterSpec registers() const override {
    RegisterSpec Spec;
    Spec.Whole = {{"SReg_32", DwordBytes},
                  {"SCC_CLASS", 1},
                  {"VGPR_32", W.vectorBytes()}};
    if (!HasFlatScratch)
      Spec.Whole.emplace_back("AGPR_32", W.vectorBytes());
    Spec.Members = {"sub"};
    Spec.StackPointer = "SGPR32";
    Spec.Lasting = {"EXEC_LO", "EXEC_HI"};
    Spec.Mask = W.Size == 32 ? "EXEC_LO" : "EXEC";
    Spec.WaveSize = W.Size;
    // No class has this prefix.
    Spec.ScalableClasses = " ";
    return Spec;
  }

  bool zeroesRest(const MachineInstr &, unsigned, unsigned) const override {
    return false;
  }
  void enter(Translator &T) override;
  void enter(Translator &T, const MachineBasicBlock &MBB) override;
  bool translateFrameCall(Translator &T) override;
  void translate(Translator &T) override;

private:
  Cells exec(Translator &T) const { return T.readRegister(W.Exec); }
  Cells mask(Translator &T, unsigned Index) const {
    return T.readOperand(T.operand(Index)).atMost(W.maskBytes());
  }
  void keepForCaller(Translator &T) const;
  void branch(Translator &T, StringRef Name) const;
  bool translateDivergence(Translator &T, StringRef Name) const;
  void accessGlobal(Translator &T, bool Loads) const;
  void accessStack(Translator &T, Cells Address, bool Loads) const;
  Cells stackAddress(Translator &T, StringRef Name) const;
  void moveLane(Translator &T, bool Reads) const;

  Wave W;
  bool HasFlatScratch;
};

void AMDGCNSemantics::keepForCaller(Translator &T) const {
  const MachineRegisterInfo &MRI = T.function().getRegInfo();
  T.keep(T.stackPointer());
  SmallDenseSet<unsigned> Saved;
  for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); *Reg; ++Reg)
    Saved.insert(*Reg);
  for (StringRef Class : {"SGPR_32", "VGPR_32", "AGPR_32"})
    for (MCRegister Reg : *W.Names.regClass(Class)) {
      bool IsVector = Class != "SGPR_32";
      if (IsVector != T.isPerThread(Reg) ||
          (!IsVector && !Saved.contains(Reg.id())) ||
          !MRI.isPhysRegUsed(Reg, /*SkipRegMaskTest=*/true))
        continue;
      Cells Whole = T.readRegister(Reg);
      T.keep(Saved.contains(Reg.id())
                 ? Whole.atMost(Translator::NumThreads * DwordBytes)
                 : W.ofThread(T, Whole, DisabledThread));
    }
}

void AMDGCNSemantics::enter(Translator &T) {
  T.writeRegister(W.Exec, T.constant(EnabledAtEntry));
  T.writeRegister(W.Names.reg("SGPR16_SGPR17"), T.constant(0));
  T.move(T.stackPointer(),
         T.constant(T.stackStart() / (HasFlatScratch ? W.Size : 1)));
  Cells Offsets = T.readRegister(W.Names.reg("VGPR0"));
  for (unsigned Thread : seq(Translator::NumThreads))
    W.setForThread(
        T, Offsets, Thread,
        T.constant(uint64_t(Thread) * convention::BufferBytes, DwordBytes));
  if (T.function().getFrameInfo().isMaxCallFrameSizeComputed())
    keepForCaller(T);
}

/// Threads come back before they take the block's PHIs. A generated `else` or
/// end of an `if` is the first thing after those.
void AMDGCNSemantics::enter(Translator &T, const MachineBasicBlock &MBB) {
  auto First = MBB.getFirstNonPHI();
  if (First == MBB.end())
    return;
  bool IsElse = W.Names.opcode("SI_ELSE") == First->getOpcode();
  if (!IsElse && W.Names.opcode("SI_END_CF") != First->getOpcode())
    return;
  Cells Returning = T.readOperand(First->getOperand(IsElse));
  if (IsElse)
    T.writeOperand(First->getOperand(0), exec(T));
  T.writeRegister(W.Exec, T.apply(Micro::Or, exec(T), Returning));
}

bool AMDGCNSemantics::translateFrameCall(Translator &T) {
  if (!T.instr().isCall())
    return false;
  T.recordEffect(T.readOperand(T.operand(1)));
  T.recordEffect(exec(T));
  SmallVector<Cells> Arguments;
  for (const MachineOperand &Use : T.instr().all_uses())
    if (T.isPerThread(Use.getReg()))
      T.recordEffect(Arguments.emplace_back(T.readEnabled(Use)));
  Cells Result = T.expand(T.abstract("call", Arguments), 0, W.vectorBytes());
  T.store(
      T.apply(Micro::Multiply, T.stackPointer(), HasFlatScratch ? W.Size : 1),
      T.junk(CalleeFrameWords * W.vectorBytes()));
  for (const MachineOperand &MO : T.instr().operands())
    if (MO.isRegMask())
      T.clobber(MO.getRegMask());
  T.writeOperand(T.operand(0), T.junk(8));
  T.writeRegister(W.Names.reg("VGPR0"), Result);
  return true;
}

void AMDGCNSemantics::branch(Translator &T, StringRef Test) const {
  Cells IsZero = T.isZero(T.readRegister(Test.starts_with("EXEC")  ? W.Exec
                                         : Test.starts_with("VCC") ? W.VCC
                                                                   : W.SCC));
  const MachineInstr &MI = T.instr();
  T.branch(Test.ends_with("NZ") || Test.ends_with("1") ? T.isZero(IsZero)
                                                       : IsZero,
           *MI.getOperand(MI.getNumExplicitOperands() - 1).getMBB());
}

bool AMDGCNSemantics::translateDivergence(Translator &T, StringRef Name) const {
  if (Name == "SI_IF") {
    Cells Taking = T.apply(Micro::And, exec(T), mask(T, 1));
    T.writeOperand(T.operand(0), T.apply(Micro::Xor, exec(T), Taking));
    T.writeRegister(W.Exec, Taking);
  } else if (Name == "SI_ELSE" || Name == "SI_LOOP") {
    T.writeRegister(W.Exec, T.apply(Micro::AndNot, exec(T), mask(T, 0)));
  } else if (Name == "SI_IF_BREAK") {
    T.writeOperand(T.operand(0),
                   T.apply(Micro::Or, mask(T, 2),
                           T.apply(Micro::And, exec(T), mask(T, 1))));
  } else if (Name == "ENTER_STRICT_WWM") {
    T.writeOperand(T.operand(0), exec(T));
    T.writeRegister(W.Exec, T.constant(~0ULL));
  } else if (Name == "EXIT_STRICT_WWM") {
    T.writeRegister(W.Exec, mask(T, 1));
  } else if (Name != "SI_END_CF" && Name != "SI_WATERFALL_LOOP") {
    return false;
  }
  if (T.instr().isTerminator())
    branch(T, Name.ends_with("LOOP") ? "EXECNZ" : "EXECZ");
  return true;
}

/// A load has its result, the base and the thread's offset, and a store the
/// offset, the data and the base. Then comes the immediate.
void AMDGCNSemantics::accessGlobal(Translator &T, bool Loads) const {
  Cells Base = T.apply(Micro::Add, T.readOperand(T.operand(Loads ? 1 : 2)),
                       T.operand(3).getImm());
  Cells Offsets = T.readOperand(T.operand(Loads ? 2 : 0));
  Cells Data = T.readOperand(T.operand(Loads ? 0 : 1));
  if (Loads)
    Data = T.temporary(Data.Size);
  for (unsigned Thread : seq(Translator::NumThreads))
    T.onlyIf(T.bit(T.enabled(), Thread), [&] {
      Cells Address = T.apply(Micro::Add, Base, W.ofThread(T, Offsets, Thread));
      if (Loads)
        W.setForThread(T, Data, Thread, T.load(Address, Data.Size / W.Size));
      else
        T.store(Address, W.ofThread(T, Data, Thread));
    });
  if (Loads)
    T.writeOperand(T.operand(0), Data);
}

/// In the memory, where the words of all lanes lie side by side. Generated code
/// gives every thread the same address.
Cells AMDGCNSemantics::stackAddress(Translator &T, StringRef Name) const {
  Cells Own = T.constant(0, DwordBytes), OfWave = Own;
  unsigned Index = 1;
  auto Next = [&] {
    return W.ofFirstThread(T, T.readOperand(T.operand(Index++)))
        .atMost(DwordBytes);
  };
  if (Name.starts_with("SI_SPILL_")) {
    Own = Next();
    Index = T.instr().getNumExplicitOperands() > 2 ? 3 : 0;
  } else if (Name.starts_with("BUFFER_")) {
    Own = Name.ends_with("OFFEN") ? Next() : Own;
    ++Index;
    OfWave = Next();
  } else if (!Name.ends_with("_ST")) {
    Own = Next();
  }
  if (Index)
    Own = T.apply(Micro::Add, Own, Next());
  return T.apply(Micro::Add, OfWave, T.apply(Micro::Multiply, Own, W.Size));
}

void AMDGCNSemantics::accessStack(Translator &T, Cells Address,
                                  bool Loads) const {
  const MachineOperand &Data = T.operand(0);
  Cells Value = T.readOperand(Data);
  if (!T.isPerThread(Data.getReg()))
    return Loads ? T.writeOperand(Data, T.load(Address, Value.Size))
                 : T.store(Address, Value);
  T.onlyIf(T.isZero(T.isZero(T.enabled())), [&] {
    Cells Held = T.load(Address, Value.Size);
    if (Loads)
      return T.writeOperand(Data, Held);
    T.emit({Micro::Masked, Held, Value, T.enabled()});
    T.store(Address, Held);
  });
}

void AMDGCNSemantics::moveLane(Translator &T, bool Reads) const {
  if (!T.operand(2).isImm() || T.operand(Reads).getReg().isVirtual())
    return T.unsupported("the operation");
  Cells Lane =
      W.ofThread(T, T.readOperand(T.operand(Reads)), T.operand(2).getImm());
  Reads ? T.writeOperand(T.operand(0), Lane)
        : T.move(Lane, T.readOperand(T.operand(1)));
}

void AMDGCNSemantics::translate(Translator &T) {
  StringRef Name = T.name();
  if (matches("S_(WAITCNT.*|NOP|DELAY_ALU|CLAUSE|INST_PREFETCH)|V_NOP.*",
              Name) ||
      translateDivergence(T, Name))
    return;
  if (Name.contains("WWM"))
    T.enableAll();
  if (Name == "S_BRANCH")
    T.jump(*T.operand(0).getMBB());
  else if (Name.consume_front("S_CBRANCH_"))
    branch(T, Name);
  else if (matches("V_(READ|WRITE)LANE_B32|SI_.*_S32_(TO|FROM)_VGPR", Name))
    moveLane(T, Name.contains("READ") || Name.contains("RESTORE"));
  else if (Name == "WWM_COPY")
    T.writeOperand(T.operand(0), T.readOperand(T.operand(1)));
  else if (matches("GLOBAL_(LOAD|STORE)_DWORD(X.)?_SADDR", Name))
    accessGlobal(T, Name.contains("LOAD"));
  else if (matches("SI_SPILL_.*|(BUFFER|SCRATCH)_(LOAD|STORE)_DWORD(X.)?(_"
                   "OFFEN|_OFFSET|_SADDR|_ST)?",
                   Name))
    accessStack(T, stackAddress(T, Name), T.operand(0).isDef());
  else if (matches("S_LOAD_DWORD(X[0-9]+)?_IMM(_ec)?", Name))
    T.writeOperand(T.operand(0),
                   T.load(T.apply(Micro::Add, T.readOperand(T.operand(1)),
                                  T.operand(2).getImm()),
                          T.readOperand(T.operand(0)).Size));
  else if (Name.starts_with("S_"))
    translateScalar(T, W);
  else if (Name.starts_with("V_") || Name.starts_with("AV_"))
    translateVector(T, W);
  else
    T.unsupported("the operation");
}

} // namespace
} // namespace rafuzz::exec::amdgcn

std::unique_ptr<rafuzz::exec::Semantics>
rafuzz::exec::amdgcnSemantics(const TargetSubtargetInfo &Subtarget) {
  return std::make_unique<amdgcn::AMDGCNSemantics>(Subtarget);
}
