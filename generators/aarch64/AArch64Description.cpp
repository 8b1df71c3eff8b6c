#include "generators/Calls.h"
#include "generators/Descriptions.h"
#include "generators/aarch64/AArch64Tables.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

constexpr unsigned ConditionCarry = 2;
/// Without "always" and "never".
constexpr unsigned NumConditions = 14;

class AArch64Description final : public Description {
public:
  TargetSpec spec() const override {
    return {"aarch64-unknown-linux-gnu", "generic", "+neon"};
  }

  Tables tables() const override { return aarch64Tables(); }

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
    return {
        {"call", 65, 3, [this](Builder &B) { Calls.addCall(B); }},
    };
  }

  void enter(Builder &B, Ref Pointer) const override {
    Calls.receivePointer(B, Pointer);
  }

  void leave(Builder &B) const override {
    Calls.passResult(B);
    B.append(Return).addReg(Calls.Result, RegState::Implicit);
  }

  void address(Builder &B, char Mode, const Address &Where,
               SmallVectorImpl<MachineOperand> &Operands) const override {
    MachineOperand Base = Where.FrameIndex
                              ? MachineOperand::CreateFI(*Where.FrameIndex)
                              : B.Pointer.use();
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
  unsigned Jump = 0;
  unsigned Branch = 0;
  unsigned Return = 0;
  unsigned AddImmediate = 0;
  std::array<unsigned, 2> TestBit{};
  std::array<unsigned, 2> TestZero{};
  const Operation *Add = nullptr;
  CallingConvention Calls;
};

} // namespace

std::unique_ptr<Description> describeAArch64() {
  return std::make_unique<AArch64Description>();
}

} // namespace rafuzz::gen
