#include "generators/Calls.h"
#include "generators/Descriptions.h"
#include "generators/Frames.h"
#include "generators/InlineAsm.h"
#include "generators/StackObjects.h"
#include "generators/riscv/RISCVTables.h"
#include "generators/riscv/RISCVVectors.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

/// Without the compressed loads of doubles, whose encodings a push takes.
constexpr StringLiteral Features = "+m,+a,+f,+d,+v,+zca,+zba,+zbb,+zbs";
constexpr unsigned MostOffset = 2047, CallFlag = 1;
/// The bytes of a vector register here, for each that LLVM counts.
constexpr unsigned VectorScale = 2;

class RISCVDescription final : public Description {
public:
  RISCVDescription() {
    Frames.OtherConventions = {CallingConv::RISCV_VectorCall};
    for (StringRef More : {"", ",+zcmp", ",+save-restore"})
      Frames.SmallFeatures.push_back((Features + More).str());
  }

  TargetSpec spec() const override {
    return {"riscv64-unknown-linux-gnu", "generic-rv64", Features.str()};
  }
  Tables tables(const TargetSubtargetInfo &) const override {
    return riscvTables();
  }

  std::vector<Ingredient> resolve(Catalog &Known) override {
    Jump = Known.opcode("PseudoBR");
    Return = Known.opcode("PseudoRET");
    AddImmediate = Known.opcode("ADDI");
    for (const std::string &Name : expandNames("B{LT,GE}{,U} B{EQ,NE}"))
      Branches.push_back(Known.opcode(Name));
    Double = &Known.operation("SLLIW 1");
    Zero = Known.reg("X0");
    Calls.CallOpcode = Known.opcode("PseudoCALL");
    Calls.CalleeFlags = CallFlag;
    Calls.Arguments = Known.regs("X1{0,1,2,3,4,5,6,7}");
    Calls.VectorArguments = Known.regs("V{8,9,10,11}");
    Calls.VectorType = &Known.type("VR");
    Calls.Result = Known.reg("X10");
    Asm.Move = "mv {1}, {0}";
    Asm.Comment = "#";
    // A frame with vectors may need a base pointer without any alloca.
    Asm.Words = Known.regs("X{1,5,6,7} X{1,2}{0,1,2,3,4,5,6,7,8,9} X{30,31}");
    Asm.Vectors = Known.regs("V{,1,2}{0,1,2,3,4,5,6,7,8,9} V{30,31}");
    Asm.VectorType = Calls.VectorType;
    resolveFrames(Known);
    return {{"zero register", 50, 4, [this](Builder &B) { addZero(B); }},
            {"scalable object", 15, 2, addScalableObject}};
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
    unsigned Left = Where.Offset;
    while (Mode == 'b' ? Left || Base.isFI() : Left > MostOffset) {
      unsigned Step = std::min(Left, MostOffset);
      Ref Sum = B.temporary(B.Known.word());
      B.append(AddImmediate).add(Sum.def()).add(Base).addImm(Step);
      Base = Sum.use();
      Left -= Step;
    }
    Operands.push_back(Base);
    if (Mode == 'm')
      Operands.push_back(MachineOperand::CreateImm(Left));
  }

  void complete(Builder &B, MachineInstr &MI) const override {
    if (B.TII.getName(MI.getOpcode()).starts_with("PseudoV"))
      configureVectorOperation(B, MI);
  }

  void jump(Builder &B, MachineBasicBlock *Target) const override {
    B.append(Jump).addMBB(Target);
  }

  void branch(Builder &B, MachineBasicBlock *Target) const override {
    Ref First = B.input(B.Known.word());
    Ref Second = B.Roll.percent(30) ? Ref{Zero} : B.input(B.Known.word());
    B.append(B.Roll.pick(Branches))
        .add(First.use())
        .add(Second.use())
        .addMBB(Target);
  }

  void branchOnFuel(Builder &B, Ref Fuel,
                    MachineBasicBlock *Target) const override {
    B.emit(*Double, Fuel, Fuel);
    B.append(Branches.front()).add(Fuel.use()).addReg(Zero).addMBB(Target);
  }

private:
  void resolveFrames(Catalog &Known) {
    Calls.TailCallOpcode = Known.opcode("PseudoTAIL");
    Calls.StackPointer = Known.reg("X2");
    Frames.BasePointer = Known.reg("X9");
    Frames.Subtract = &Known.operation("SUB");
    Frames.MakeRoom = &Known.operation("ADDI -64");
    Frames.KeepSmall = &Known.operation("ANDI 240");
    Frames.AlignDown = &Known.operation("ANDI -64");
    Frames.TakeAddress = [this](Builder &B, Ref To, int FrameIndex) {
      B.append(AddImmediate).add(To.def()).addFrameIndex(FrameIndex).addImm(0);
    };
  }

  /// What then reads it may be simplified.
  void addZero(Builder &B) const {
    Ref Value = B.temporary(B.Known.word());
    B.copy(Value, {Zero});
    B.assign(Value);
  }

  static void addScalableObject(Builder &B) {
    Variable *Var =
        B.pickVariable([](Variable &V) { return V.Ty->IsScalable; });
    if (!Var)
      return;
    int Index = B.MF.getFrameInfo().CreateStackObject(
        Var->Ty->Bytes / VectorScale, Align(8), /*isSpillSlot=*/false, nullptr,
        TargetStackID::ScalableVector);
    Address Where{0, Var->Ty->Bytes, Index};
    fillStackObject(B, *Var->Ty, Where);
    if (B.Roll.percent(50))
      readStackObject(B, *Var->Ty, Where);
  }

  unsigned Jump = 0;
  unsigned Return = 0;
  unsigned AddImmediate = 0;
  std::vector<unsigned> Branches;
  const Operation *Double = nullptr;
  MCRegister Zero;
  CallingConvention Calls;
  AsmDialect Asm;
  FrameKit Frames;
};

} // namespace

std::unique_ptr<Description> describeRISCV() {
  return std::make_unique<RISCVDescription>();
}

} // namespace rafuzz::gen
