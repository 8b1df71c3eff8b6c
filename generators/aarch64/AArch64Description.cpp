#include "generators/Calls.h"
#include "generators/Descriptions.h"
#include "generators/Frames.h"
#include "generators/InlineAsm.h"
#include "generators/aarch64/AArch64Tables.h"

#include "llvm/CodeGen/MachineInstrBundle.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

constexpr unsigned ConditionCarry = 2;
/// Without "always" and "never".
constexpr unsigned NumConditions = 14;

class AArch64Description final : public Description {
public:
  explicit AArch64Description(StringRef Arch) : Arch(Arch) {}

  TargetSpec spec() const override {
    return {Arch.str() + "-unknown-linux-gnu", "generic", "+sve2,+reserve-x18"};
  }

  /// Scalable vectors have 16 bytes, as their memory operands say.
  void annotate(Function &F) const override {
    F.addFnAttr(Attribute::getWithVScaleRangeArgs(F.getContext(), 1, 1));
  }

  void adaptTo(const MCSubtargetInfo &For) override {
    HasGlobal = For.checkFeatures("+reserve-x18");
    Frames.OtherConventions = {CallingConv::PreserveMost,
                               CallingConv::PreserveAll,
                               CallingConv::AArch64_VectorCall};
    // Darwin has no such convention.
    if (For.checkFeatures("+sve") && !For.getTargetTriple().isOSDarwin())
      Frames.OtherConventions.push_back(CallingConv::AArch64_SVE_VectorCall);
  }

  Tables tables(const TargetSubtargetInfo &For) const override {
    return aarch64Tables(For.checkFeatures("+sve2"));
  }

  std::vector<Ingredient> resolve(Catalog &Known) override {
    Jump = Known.opcode("B");
    Branch = Known.opcode("Bcc");
    Return = Known.opcode("RET_ReallyLR");
    AddImmediate = Known.opcode("ADDXri");
    TestBit = {Known.opcode("TBZW"), Known.opcode("TBNZW")};
    TestZero = {Known.opcode("CBZW"), Known.opcode("CBNZW")};
    Add = &Known.operation("ADDSWrr", SetsFlags);
    Calls.CallOpcode = Known.opcode("BL");
    Calls.Arguments = Known.regs("X{0,1,2,3,4,5,6,7}");
    Calls.VectorArguments = Known.regs("Q{0,1,2,3}");
    Calls.VectorType = &Known.type("FPR128");
    Calls.Result = Known.reg("X0");
    Calls.HasPreserveMost = true;
    Calls.CallDefs = Known.regs("LR");
    Asm.Move = "mov {1}, {0}";
    Asm.Comment = "//";
    Asm.MemoryMode = 'b';
    Asm.Words = Known.regs("X{0,1,2,3,4,5,6,7,8,9} X1{0,1,2,3,4,5,6,7,9} "
                           "X2{0,1,2,3,4,5,6,7,8} LR");
    Asm.Vectors = Known.regs("Q{,1,2}{0,1,2,3,4,5,6,7,8,9} Q{30,31}");
    Asm.VectorType = Calls.VectorType;
    Global = Known.reg("X18");
    Zeros = Known.regs("{W,X}ZR");
    resolveFrames(Known);
    NarrowStores = {&Known.operation("STRBBui r m1:2"),
                    &Known.operation("STRHHui r m2:2"),
                    &Known.operation("STRWui r m4:2")};
    Bundled = {&Known.operation("EORXrs 1..31"), &Known.operation("RBITXr")};
    return {
        {"statepoint", 3, 2, [this](Builder &B) { Calls.addStatepoint(B); }},
        {"reserved register", 20, 3, [this](Builder &B) { addReserved(B); }},
        {"bundle", 20, 3, [this](Builder &B) { addBundle(B); }},
        {"crowded assembly", 3, 1, [this](Builder &B) { Asm.addCrowd(B); }},
    };
  }

  std::vector<Ingredient> peepholeIngredients() const override {
    return {{"neighbouring stores", 40, 3,
             [this](Builder &B) { addNeighbouringStores(B); }}};
  }

  const CallingConvention *calls() const override { return &Calls; }
  const AsmDialect *assembly() const override { return &Asm; }
  const FrameKit *frames() const override { return &Frames; }

  void enter(Builder &B, Ref Pointer) const override {
    Calls.receivePointer(B, Pointer);
  }

  void leave(Builder &B) const override {
    Calls.passResult(B);
    B.append(Return).addReg(Calls.Result, RegState::Implicit);
  }

  void address(Builder &B, char Mode, const Address &Where,
               SmallVectorImpl<MachineOperand> &Operands) const override {
    MachineOperand Base = B.baseOf(Where);
    if (Mode == 'm') {
      Operands.append(
          {Base, MachineOperand::CreateImm(Where.Offset / Where.Bytes)});
      return;
    }
    Ref Sum = B.temporary(B.Known.word());
    B.append(AddImmediate)
        .add(Sum.def())
        .add(Base)
        .addImm(Where.Offset)
        .addImm(0);
    Operands.push_back(Sum.use());
    if (Mode == 'p')
      Operands.push_back(MachineOperand::CreateImm(0));
  }

  void jump(Builder &B, MachineBasicBlock *Target) const override {
    B.append(Jump).addMBB(Target);
  }

  void branch(Builder &B, MachineBasicBlock *Target) const override {
    if (B.Roll.percent(60)) {
      B.needFlags();
      B.append(Branch).addImm(B.Roll.below(NumConditions)).addMBB(Target);
      return;
    }
    // These read a register in the terminator, after the copies for PHIs.
    Ref Value = B.constrain(B.input(*Add->Defs[0].Ty), Add->Defs[0]);
    if (B.Roll.percent(20))
      B.append(B.Roll.pick(TestZero)).add(Value.use()).addMBB(Target);
    else
      B.append(B.Roll.pick(TestBit))
          .add(Value.use())
          .addImm(B.Roll.below(32))
          .addMBB(Target);
  }

  void branchOnFuel(Builder &B, Ref Fuel,
                    MachineBasicBlock *Target) const override {
    B.emit(*Add, Fuel, {Fuel, Fuel});
    if (B.Roll.percent(50))
      B.append(Branch).addImm(ConditionCarry).addMBB(Target);
    else
      B.append(TestBit[1]).add(Fuel.use()).addImm(31).addMBB(Target);
  }

private:
  void resolveFrames(Catalog &Known) {
    Calls.TailCallOpcode = Known.opcode("TCRETURNdi");
    Calls.StackPointer = Known.reg("SP");
    Frames.BasePointer = Known.reg("X19");
    Frames.Subtract = &Known.operation("SUBXrr");
    Frames.MakeRoom = &Known.operation("SUBXri 64 0");
    // The immediates of logical instructions are encoded.
    Frames.KeepSmall = &Known.operation("ANDXri 7939");
    Frames.AlignDown = &Known.operation("ANDXri 7865");
    Frames.TakeAddress = [this](Builder &B, Ref To, int FrameIndex) {
      B.append(AddImmediate)
          .add(To.def())
          .addFrameIndex(FrameIndex)
          .addImm(0)
          .addImm(0);
    };
  }

  /// Reads the zero register, or parks a value in a global register variable.
  void addReserved(Builder &B) const {
    MCRegister From = Global;
    if (B.Roll.percent(50) || !HasGlobal) {
      From = B.Roll.pick(Zeros);
    } else {
      B.copy({Global}, B.input(B.Known.word()));
      B.perform(*B.pickOperation(B.Known.word()));
    }
    Ref Value =
        B.temporary(From == Zeros[0] ? *Add->Defs[0].Ty : B.Known.word());
    B.copy(Value, {From});
    B.assign(Value);
  }

  /// The load/store optimizer makes one store of two, if both store zero and
  /// the first is aligned for it.
  void addNeighbouringStores(Builder &B) const {
    constexpr unsigned MostStores = 4;
    const Operation &Store = *B.Roll.pick(NarrowStores);
    const Type &Ty = *Add->Defs[0].Ty;
    unsigned Bytes = Store.MemoryBytes;
    unsigned Offset =
        B.pickAddress(convention::Scratch, 2 * MostStores * Bytes).Offset +
        B.Roll.below(MostStores) * Bytes;
    for (unsigned Left = 2 + B.Roll.below(MostStores - 1); Left;
         --Left, Offset += Bytes) {
      Ref Value = B.temporary(Ty);
      B.copy(Value, B.Roll.percent(70) ? Ref{Zeros[0]} : B.input(Ty));
      B.emit(Store, {}, Value, {Offset, Bytes});
    }
  }

  /// The second instruction reads only the first one's result, so it does not
  /// matter that the allocator sees both as one. A bundle's header defines its
  /// results again, which SSA form does not allow.
  void addBundle(Builder &B) const {
    const Type &Word = B.Known.word();
    Ref Inner = B.temporary(Word), Outer = B.temporary(Word);
    MachineInstr *First =
        B.emit(*Bundled[0], Inner, {B.input(Word), B.input(Word)});
    B.emit(*Bundled[1], Outer, Inner);
    if (!B.Mix.IsSSA)
      finalizeBundle(*B.Block, First->getIterator(), B.Block->instr_end());
    B.assign(Outer);
  }

  StringRef Arch;
  unsigned Jump = 0;
  unsigned Branch = 0;
  unsigned Return = 0;
  unsigned AddImmediate = 0;
  std::array<unsigned, 2> TestBit{};
  std::array<unsigned, 2> TestZero{};
  const Operation *Add = nullptr;
  MCRegister Global;
  bool HasGlobal = false;
  std::vector<MCRegister> Zeros;
  std::array<const Operation *, 2> Bundled{};
  std::array<const Operation *, 3> NarrowStores{};
  CallingConvention Calls;
  AsmDialect Asm;
  FrameKit Frames;
};

} // namespace

std::unique_ptr<Description> describeAArch64() {
  return std::make_unique<AArch64Description>("aarch64");
}

std::unique_ptr<Description> describeBigEndianAArch64() {
  return std::make_unique<AArch64Description>("aarch64_be");
}

} // namespace rafuzz::gen
