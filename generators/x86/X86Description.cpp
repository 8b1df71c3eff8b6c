#include "generators/Calls.h"
#include "generators/Descriptions.h"
#include "generators/Frames.h"
#include "generators/InlineAsm.h"
#include "generators/x86/X86Tables.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

constexpr unsigned ConditionCarry = 2;
constexpr unsigned NumConditions = 16;

class X86Description final : public Description {
public:
  explicit X86Description(bool Is64Bit) : Is64Bit(Is64Bit) {
    Frames.OtherConventions = {CallingConv::PreserveMost,
                               CallingConv::PreserveAll, CallingConv::Win64};
  }

  TargetSpec spec() const override {
    if (Is64Bit)
      return {"x86_64-unknown-linux-gnu", "x86-64-v4", ""};
    return {"i386-unknown-linux-gnu", "nehalem", ""};
  }

  Tables tables(const TargetSubtargetInfo &For) const override {
    return x86Tables(For);
  }

  void adaptTo(const MCSubtargetInfo &For) override {
    HasMoreWords = Is64Bit && For.checkFeatures("+egpr");
    IsWin64 = Is64Bit && For.getTargetTriple().isOSWindows();
  }

  std::vector<Ingredient> resolve(Catalog &Known) override {
    Jump = Known.opcode("JMP_1");
    Branch = Known.opcode("JCC_1");
    Return = Known.opcode("RET");
    Add = &Known.operation("ADD32rr", SetsFlags);
    Calls.CallOpcode = Known.opcode(Is64Bit ? "CALL64pcrel32" : "CALLpcrel32");
    Calls.Arguments = Known.regs(IsWin64   ? "R{CX,DX,8,9}"
                                 : Is64Bit ? "R{DI,SI,DX,CX,8,9}"
                                           : "E{C,D}X");
    Calls.VectorType = Known.typeOf(Known.reg("XMM0"));
    if (Calls.VectorType)
      Calls.VectorArguments = Known.regs("XMM{0,1,2}");
    Calls.Result = Known.reg(Is64Bit ? "RAX" : "EAX");
    Calls.HasPreserveMost = Is64Bit;
    Asm.Move = "mov {0}, {1}";
    Asm.Comment = "#";
    Asm.Words =
        Known.regs(Is64Bit ? "R{AX,BX,CX,DX,SI,DI,8,9,10,11,12,13,14,15}"
                           : "E{AX,BX,CX,DX,SI,DI}");
    Asm.Vectors =
        Known.regs(!Is64Bit ? "XMM{0,1,2,3,4,5,6,7}"
                   : Known.typeOf(Known.reg("ZMM0"))
                       ? "ZMM{0,1,2,3,4,5,6,7,8,9} "
                         "ZMM{1,2}{0,1,2,3,4,5,6,7,8,9} ZMM{30,31}"
                   : Known.typeOf(Known.reg("YMM0"))
                       ? "YMM{0,1,2,3,4,5,6,7,8,9} YMM1{0,1,2,3,4,5}"
                       : "XMM{0,1,2,3,4,5,6,7,8,9} XMM1{0,1,2,3,4,5}");
    if (HasMoreWords)
      append_range(Asm.Words,
                   Known.regs("R1{6,7,8,9} R2{0,1,2,3,4,5,6,7,8,9} R3{0,1}"));
    Asm.MemoryMode = 'm';

    Asm.VectorType = Calls.VectorType;
    WithHighByte = Known.regClass("GR32_ABCD");
    HighByte = Known.subRegIndex("sub_8bit_hi");
    ExtendHighByte = {&Known.operation("MOVZX32rr8_NOREX"),
                      &Known.operation("MOVSX32rr8_NOREX")};

    std::vector<Ingredient> Own = {
        {"high byte", 20, 3, [this](Builder &B) { addHighByte(B); }}};
    if (Is64Bit) {
      Own.push_back(
          {"statepoint", 3, 2, [this](Builder &B) { Calls.addStatepoint(B); }});
      resolveFrames(Known);
      resolveScaledSums(Known);
    }
    return Own;
  }

  std::vector<Ingredient> peepholeIngredients() const override {
    return {{"scaled sum", 40, 6,
             [this](Builder &B) { B.perform(B.pickOneOf(ScaledSums)); }}};
  }

  const CallingConvention *calls() const override { return &Calls; }
  const AsmDialect *assembly() const override { return &Asm; }
  const FrameKit *frames() const override {
    return Is64Bit ? &Frames : nullptr;
  }

  void enter(Builder &B, Ref Pointer) const override {
    Calls.receivePointer(B, Pointer);
  }

  void leave(Builder &B) const override {
    Calls.passResult(B);
    B.append(Return).addImm(0).addReg(Calls.Result);
  }

  void address(Builder &B, char, const Address &Where,
               SmallVectorImpl<MachineOperand> &Operands) const override {
    Operands.append({B.baseOf(Where), MachineOperand::CreateImm(1), Ref().use(),
                     MachineOperand::CreateImm(Where.Offset), Ref().use()});
  }

  /// Not every encoding can take its address from one of APX's registers.
  void complete(Builder &B, MachineInstr &MI) const override {
    if (HasMoreWords)
      for (MachineOperand &MO : MI.explicit_uses())
        if (MO.isReg() && MO.getReg().isVirtual() && !MO.getSubReg())
          B.MRI.constrainRegClass(
              MO.getReg(),
              compat::operandClass(B.MF, MI.getDesc(), MO.getOperandNo()));
  }

  void jump(Builder &B, MachineBasicBlock *Target) const override {
    B.append(Jump).addMBB(Target);
  }

  void branch(Builder &B, MachineBasicBlock *Target) const override {
    B.needFlags();
    B.append(Branch).addMBB(Target).addImm(B.Roll.below(NumConditions));
  }

  void branchOnFuel(Builder &B, Ref Fuel,
                    MachineBasicBlock *Target) const override {
    B.emit(*Add, Fuel, {Fuel, Fuel});
    B.append(Branch).addMBB(Target).addImm(ConditionCarry);
  }

private:
  void resolveFrames(Catalog &Known) {
    Calls.TailCallOpcode = Known.opcode("TCRETURNdi64");
    Calls.StackPointer = Known.reg("RSP");
    Frames.BasePointer = Known.reg("RBX");
    Frames.Subtract = &Known.operation("SUB64rr");
    Frames.KeepSmall = &Known.operation("AND64ri32 240");
    Frames.MakeRoom = &Known.operation("SUB64ri32 64");
    Frames.AlignDown = &Known.operation("AND64ri32 -64");
    Frames.TakeAddress = [this, Opcode = Known.opcode("LEA64r")](
                             Builder &B, Ref To, int FrameIndex) {
      SmallVector<MachineOperand> Start;
      address(B, 'm', {.FrameIndex = FrameIndex}, Start);
      B.append(Opcode).add(To.def()).add(Start);
    };
  }

  /// A late pass takes a slow LEA apart, by its scale, offset and registers.
  void resolveScaledSums(Catalog &Known) {
    ScaledSums.clear();
    for (StringRef Name : {"LEA64r", "LEA64_32r"})
      for (StringRef Scale : {"1", "2", "4", "8"})
        for (StringRef Offset : {"0", "-1..1", "i32"})
          ScaledSums.push_back(&Known.operation(
              (Name + " r " + Scale + " r " + Offset + " $noreg").str(),
              ZeroesRest));
  }

  /// An instruction with a REX prefix cannot name AH, so only these read it.
  void addHighByte(Builder &B) const {
    const Operation &Extend = *B.Roll.pick(ExtendHighByte);
    const Type &Word = *Extend.Defs[0].Ty;
    Ref Whole = B.temporary(Word, WithHighByte);
    B.copy(Whole, B.input(Word));
    Ref Result = B.output(Word);
    B.emit(Extend, Result, Ref{Whole.Reg, Extend.Uses[0].Ty, HighByte});
    B.keep(Result);
  }

  bool Is64Bit, HasMoreWords = false, IsWin64 = false;
  unsigned Jump = 0;
  unsigned Branch = 0;
  unsigned Return = 0;
  const Operation *Add = nullptr;
  RegClass WithHighByte = nullptr;
  unsigned HighByte = 0;
  std::array<const Operation *, 2> ExtendHighByte{};
  std::vector<const Operation *> ScaledSums;
  CallingConvention Calls;
  AsmDialect Asm;
  FrameKit Frames;
};

} // namespace

std::unique_ptr<Description> describeX86() {
  return std::make_unique<X86Description>(true);
}

std::unique_ptr<Description> describeI386() {
  return std::make_unique<X86Description>(false);
}

} // namespace rafuzz::gen
