// A flow plan as machine code. A flag is a word like any other.

#include "generators/passes/phi/FlowPlan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

/// The few instructions that a plan needs. Each is listed with what follows its
/// own operands: a register by name, or a number.
struct Vocabulary {
  using Form = std::vector<StringRef>;

  TargetSpec Spec;
  StringRef Word, Wide, LowHalf;
  Form Constant, Add, Load, WideLoad, Store;
  /// Without a test, the branch reads the word itself.
  Form Test, BranchIfSet, Jump, Return;
};

class CodeWriter {
public:
  CodeWriter(const FlowPlan &Plan, const Vocabulary &Speaks,
             MachineFunction &MF)
      : Plan(Plan), Speaks(Speaks), MF(MF),
        Names(TargetNames::of(MF.getSubtarget())),
        Blocks(beginFunction(MF, Plan.Blocks.size())) {}

  void write() {
    for (const FlowPlan::Value &Each : Plan.Values)
      Made.push_back(fresh(isWide(Each) ? Speaks.Wide : Speaks.Word));
    for (auto [Each, Into] : zip_equal(Plan.Blocks, Blocks))
      for (unsigned Index : Each.Steps)
        writeStep(Into, Index);
    // Inputs that are constants need an instruction in the predecessor.
    for (auto [Each, Into] : zip_equal(Plan.Blocks, Blocks))
      for (auto [Index, Phi] : zip(Each.Steps, Into->phis()))
        for (auto [Input, From] :
             zip_equal(Plan.Values[Index].Inputs, Each.Predecessors))
          MachineInstrBuilder(MF, Phi)
              .add(read(Blocks[From], Input, Plan.Values[Index].Variant))
              .addMBB(Blocks[From]);
    for (auto [Each, Into] : zip_equal(Plan.Blocks, Blocks))
      writeBranch(Each, Into);
  }

private:
  static bool isWide(const FlowPlan::Value &V) {
    return V.Kind == FlowPlan::Value::Load && V.Variant % 3 == 1;
  }
  static MachineOperand def(Register Reg) {
    return MachineOperand::CreateReg(Reg, true);
  }
  Register fresh(StringRef Class) {
    return MF.getRegInfo().createVirtualRegister(Names.regClass(Class));
  }

  void append(MachineBasicBlock *Into, const Vocabulary::Form &Form,
              ArrayRef<MachineOperand> Operands) {
    const MCInstrDesc &Opcode =
        MF.getSubtarget().getInstrInfo()->get(*Names.opcode(Form.front()));
    MachineInstrBuilder New = BuildMI(Into, DebugLoc(), Opcode).add(Operands);
    for (StringRef Rest : drop_begin(Form))
      if (int64_t Number = 0; to_integer(Rest, Number))
        New.addImm(Number);
      else
        New.addReg(Names.reg(Rest));
  }

  MachineOperand read(MachineBasicBlock *In, FlowPlan::Input Input,
                      unsigned Variant = 0) {
    bool IsResult = Input.Kind == FlowPlan::Input::Result;
    MachineOperand Use = MachineOperand::CreateReg(
        IsResult ? Made[Input.Number] : fresh(Speaks.Word), false);
    if (IsResult && isWide(Plan.Values[Input.Number]))
      Use.setSubReg(Names.subRegIndex(Speaks.LowHalf));
    else if (Input.Kind == FlowPlan::Input::Constant)
      append(In, Speaks.Constant,
             {def(Use.getReg()), MachineOperand::CreateImm(Input.Number)});
    else if (!IsResult && Variant % 2)
      Use.setIsUndef();
    else if (!IsResult)
      append(In, {"IMPLICIT_DEF"}, def(Use.getReg()));
    return Use;
  }

  void writeStep(MachineBasicBlock *Into, unsigned Index) {
    const FlowPlan::Value &Step = Plan.Values[Index];
    MachineOperand Result = def(Made[Index]);
    auto In = [&](unsigned At) { return read(Into, Step.Inputs[At]); };
    switch (Step.Kind) {
    case FlowPlan::Value::Phi:
      return append(Into, {"PHI"}, Result);
    case FlowPlan::Value::Load:
    case FlowPlan::Value::Argument:
      return append(Into, isWide(Step) ? Speaks.WideLoad : Speaks.Load, Result);
    case FlowPlan::Value::Add:
    case FlowPlan::Value::Compare:
      return append(Into, Speaks.Add, {Result, In(0), In(1)});
    case FlowPlan::Value::Free:
    case FlowPlan::Value::Not:
      return append(Into, {"COPY"}, {Result, In(0)});
    case FlowPlan::Value::Store:
      return append(Into, Speaks.Store, In(0));
    }
  }

  void writeBranch(const FlowPlan::Block &From, MachineBasicBlock *Into) {
    auto Target = [&](unsigned To) {
      return MachineOperand::CreateMBB(Blocks[To]);
    };
    for (unsigned To : From.Successors)
      Into->addSuccessor(Blocks[To]);
    if (From.Successors.empty())
      return append(Into, Speaks.Return, {});
    if (From.Successors.size() == 2) {
      SmallVector<MachineOperand, 2> Operands = {read(Into, From.Condition)};
      if (!Speaks.Test.empty())
        append(Into, Speaks.Test, Operands.pop_back_val());
      Operands.push_back(Target(From.Successors.front()));
      append(Into, Speaks.BranchIfSet, Operands);
    }
    if (!Into->isLayoutSuccessor(Blocks[From.Successors.back()]))
      append(Into, Speaks.Jump, Target(From.Successors.back()));
  }

  const FlowPlan &Plan;
  const Vocabulary &Speaks;
  MachineFunction &MF;
  const TargetNames &Names;
  std::vector<MachineBasicBlock *> Blocks;
  std::vector<Register> Made;
};

class CodeFlowProfile final : public PassProfile {
public:
  explicit CodeFlowProfile(Vocabulary Speaks)
      : PassProfile(Speaks.Spec), Speaks(std::move(Speaks)) {}

  void build(ArrayRef<uint8_t> Bytes, const GeneratorOptions &Options,
             MachineFunction &MF) override {
    FlowPlan Plan =
        FlowPlan::decode({Bytes, Options}, /*AllowsTwinEdges=*/false);
    CodeWriter(Plan, Speaks, MF).write();
  }

private:
  Vocabulary Speaks;
};

} // namespace
} // namespace rafuzz::gen

namespace rafuzz {

std::unique_ptr<Generator> createAArch64FlowProfile(bool) {
  return std::make_unique<gen::CodeFlowProfile>(
      gen::Vocabulary{.Spec = {"aarch64", "", ""},
                      .Word = "GPR32",
                      .Wide = "GPR64",
                      .LowHalf = "sub_32",
                      .Constant = {"MOVi32imm"},
                      .Add = {"ADDWrr"},
                      .Load = {"LDRWui", "SP", "0"},
                      .WideLoad = {"LDRXui", "SP", "0"},
                      .Store = {"STRWui", "SP", "0"},
                      .Test = {},
                      .BranchIfSet = {"CBNZW"},
                      .Jump = {"B"},
                      .Return = {"RET_ReallyLR"}});
}

std::unique_ptr<Generator> createGCNFlowProfile(bool) {
  return std::make_unique<gen::CodeFlowProfile>(
      gen::Vocabulary{.Spec = {"amdgcn", "gfx900", ""},
                      .Word = "SReg_32",
                      .Wide = "SReg_64",
                      .LowHalf = "sub0",
                      .Constant = {"S_MOV_B32"},
                      .Add = {"S_ADD_I32"},
                      .Load = {"S_GETREG_B32", "1"},
                      .WideLoad = {"S_GETPC_B64"},
                      .Store = {"S_SETREG_B32", "1"},
                      .Test = {"S_CMP_LG_U32", "0"},
                      .BranchIfSet = {"S_CBRANCH_SCC1"},
                      .Jump = {"S_BRANCH"},
                      .Return = {"S_ENDPGM", "0"}});
}

} // namespace rafuzz
