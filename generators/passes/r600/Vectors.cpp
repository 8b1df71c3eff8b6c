// For R600's vector merger: REG_SEQUENCEs that draw on a few recent scalars and
// leave lanes undefined, read by textures and exports through any selectors.

#include "generators/passes/Profiles.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

/// Where the header keeps each choice.
enum VectorSetting : unsigned {
  Repeats,
  SubRegisters,
  UndefFlags,
  MissingLanes,
  SharedUndefined,
  OtherUsers,
  LateUsers,
  SeveralBlocks,
  KillFlags,
  PoolSize,
  UndefinedShare,
  TextureShare,
  Brevity,
};

constexpr unsigned NumLanes = 4;
/// R600 cannot spill, so only the latest vectors stay within reach.
constexpr unsigned VectorsInReach = 6;
constexpr int64_t Selectors[] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 7};
constexpr int64_t ExportInstruction = 83;
constexpr int64_t PushFlag = 16;
constexpr StringRef Textures[] = {"TEX_SAMPLE", "TEX_SAMPLE_C", "TEX_SAMPLE_L",
                                  "TEX_LD", "TEX_GET_GRADIENTS_H"};

class VectorBuilder {
public:
  VectorBuilder(const ProfileInput &Input, MachineFunction &MF)
      : Input(Input), MF(MF), MRI(MF.getRegInfo()),
        Names(TargetNames::of(MF.getSubtarget())),
        Block(beginFunction(MF, 1).front()) {}

  void build(bool IsAllocated) {
    for (StringRef Name : {"T0_XYZW", "T1_XYZW"}) {
      Block->addLiveIn(Names.reg(Name));
      append("COPY")
          .addDef(Results.emplace_back(vector()))
          .addReg(Names.reg(Name));
    }
    std::vector<Dice> Records = Input.records();
    // A long function nearly always meets the commonest fault first.
    Records.resize(divideCeil(Records.size(), 1 + Input.setting(Brevity) % 6));
    for (Dice &Each : Records) {
      Roll = Each;
      addStep();
    }
    append("RETURN");
    if (!IsAllocated && Input.has(KillFlags, 10))
      markLastUses();
  }

private:
  MachineInstrBuilder append(StringRef Opcode) {
    return BuildMI(
        Block, DebugLoc(),
        MF.getSubtarget().getInstrInfo()->get(*Names.opcode(Opcode)));
  }
  Register scalar() {
    return MRI.createVirtualRegister(Names.regClass("R600_Reg32"));
  }
  Register vector() {
    return MRI.createVirtualRegister(Names.regClass("R600_Reg128"));
  }
  unsigned laneIndex(unsigned Lane) const {
    return Names.subRegIndex("sub" + std::to_string(Lane));
  }
  Register recent(ArrayRef<Register> Pool, size_t Reach) {
    return Roll.pick(Pool.take_back(Reach));
  }

  void addStep() {
    unsigned Weights[] = {20, 50, Input.has(LateUsers) ? 15U : 0U,
                          Input.has(SeveralBlocks, 30) ? 6U : 0U};
    unsigned Kind = Roll.weighted(Weights);
    if (Kind == 1)
      addVector();
    else if (Kind == 2 && !Built.empty())
      addUser(recent(Built, VectorsInReach));
    else if (Kind == 3)
      addDetour();
    else
      addScalar();
  }

  Register addScalar() {
    Register Value = Scalars.emplace_back(scalar());
    if (Roll.percent(50)) {
      append("COPY").addDef(Value).addReg(recent(Results, VectorsInReach), {},
                                          laneIndex(Roll.below(NumLanes)));
      return Value;
    }
    MachineInstrBuilder Move = append("MOV").addDef(Value);
    Move.addImm(1).addImm(0).addImm(0).addImm(0);
    Move.addReg(Names.reg("ALU_LITERAL_X"));
    Move.addImm(0).addImm(0).addImm(0).addImm(-1).addImm(1);
    Move.addReg(Names.reg("PRED_SEL_OFF")).addImm(Scalars.size()).addImm(0);
    return Value;
  }

  Register undefined() {
    if (!Undefined || !Input.has(SharedUndefined))
      append("IMPLICIT_DEF").addDef(Undefined = scalar());
    return Undefined;
  }

  MachineOperand chooseInput(ArrayRef<MachineOperand> Earlier) {
    auto Use = [](Register Reg, unsigned Index = 0, bool IsUndef = false) {
      return MachineOperand::CreateReg(Reg, false, false, false, false, IsUndef,
                                       false, Index);
    };
    if (Roll.percent(10 + Input.setting(UndefinedShare) % 50))
      return Use(undefined(), 0, Input.has(UndefFlags, 25) && Roll.percent(50));
    if (Input.has(SubRegisters, 20) && Roll.percent(25))
      return Use(recent(Results, 2), laneIndex(Roll.below(NumLanes)));
    if (Scalars.empty() || Roll.percent(20))
      return Use(addScalar());
    Register Value = recent(Scalars, 3 + Input.setting(PoolSize) % 8);
    bool IsRepeat = any_of(Earlier, [&](const MachineOperand &MO) {
      return MO.getReg() == Value;
    });
    return Use(IsRepeat && !Input.has(Repeats, 25) ? addScalar() : Value);
  }

  void addVector() {
    SmallVector<MachineOperand> Inputs;
    SmallVector<unsigned> Lanes;
    for (unsigned Lane : seq(NumLanes))
      if (Lane == 0 || !Input.has(MissingLanes, 20) || Roll.percent(70)) {
        Inputs.push_back(chooseInput(Inputs));
        Lanes.push_back(Lane);
      }
    Register Vector = Built.emplace_back(vector());
    MachineInstrBuilder Sequence = append("REG_SEQUENCE").addDef(Vector);
    for (auto [Each, Lane] : zip_equal(Inputs, Lanes))
      Sequence.add(Each).addImm(laneIndex(Lane));
    if (!Input.has(LateUsers) || Roll.percent(60))
      addUser(Vector);
  }

  void addSelectors(MachineInstrBuilder &User) {
    for ([[maybe_unused]] unsigned Channel : seq(NumLanes))
      User.addImm(Roll.pick(Selectors));
  }

  void addExport(Register Vector) {
    MachineInstrBuilder Export =
        append(Roll.percent(80) ? "EG_ExportSwz" : "R600_ExportSwz");
    Export.addReg(Vector).addImm(0).addImm(Roll.below(8));
    addSelectors(Export);
    Export.addImm(ExportInstruction).addImm(0);
  }

  void addTexture(Register Vector) {
    Register Sample = Results.emplace_back(vector());
    MachineInstrBuilder Texture =
        append(Roll.pick(Textures)).addDef(Sample).addReg(Vector);
    addSelectors(Texture);
    // Offsets, the result's selectors, resource and sampler, coordinate types.
    for (int64_t Field : {0, 0, 0, 0, 1, 2, 3, 0, 0, 1, 1, 1, 1})
      Texture.addImm(Field);
    addExport(Sample);
  }

  void addUser(Register Vector) {
    // A user without selectors forbids the merge.
    if (Input.has(OtherUsers, 40) && Roll.percent(20))
      append("COPY")
          .addDef(Scalars.emplace_back(scalar()))
          .addReg(Vector, {}, laneIndex(Roll.below(NumLanes)));
    else if (Roll.percent(Input.setting(TextureShare) % 70))
      addTexture(Vector);
    else
      addExport(Vector);
  }

  /// A block that may be skipped, and whose values end with it.
  void addDetour() {
    MachineBasicBlock *Detour = MF.CreateMachineBasicBlock();
    MachineBasicBlock *Rest = MF.CreateMachineBasicBlock();
    MF.push_back(Detour);
    MF.push_back(Rest);
    Register Condition = addScalar();
    MCRegister Predicate = Names.reg("PREDICATE_BIT");
    append("PRED_X")
        .addDef(Predicate)
        .addReg(Condition)
        .addImm(*Names.opcode("PRED_SETE_INT"))
        .addImm(PushFlag);
    append("JUMP_COND").addMBB(Rest).addReg(Predicate, RegState::Kill);
    Block->addSuccessor(Rest);
    Block->addSuccessor(Detour);
    Detour->addSuccessor(Rest);

    auto Outer = std::tuple(Scalars, Results, Built, Undefined);
    Block = Detour;
    if (!Built.empty())
      addUser(recent(Built, VectorsInReach));
    addVector();
    addVector();
    std::tie(Scalars, Results, Built, Undefined) = std::move(Outer);
    Block = Rest;
  }

  /// As instruction selection does, for a value with one use in its own block.
  void markLastUses() {
    for (unsigned Index : seq(MRI.getNumVirtRegs()))
      if (Register Reg = Register::index2VirtReg(Index); MRI.hasOneUse(Reg))
        if (MachineOperand &Use = *MRI.use_begin(Reg);
            Use.getParent()->getParent() == MRI.getVRegDef(Reg)->getParent())
          Use.setIsKill(!Use.isUndef());
  }

  const ProfileInput &Input;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetNames &Names;
  MachineBasicBlock *Block;
  Dice Roll;

  std::vector<Register> Scalars;
  /// Vectors that are no REG_SEQUENCE, and those that are.
  std::vector<Register> Results, Built;
  Register Undefined;
};

class VectorProfile final : public PassProfile {
public:
  explicit VectorProfile(bool IsAllocated)
      : PassProfile({"r600", "redwood", ""}), IsAllocated(IsAllocated) {}

  void build(ArrayRef<uint8_t> Bytes, const GeneratorOptions &Options,
             MachineFunction &MF) override {
    ProfileInput Input(Bytes, Options);
    VectorBuilder(Input, MF).build(IsAllocated);
  }

private:
  bool IsAllocated;
};

} // namespace
} // namespace rafuzz::gen

std::unique_ptr<rafuzz::Generator>
rafuzz::createVectorProfile(bool IsAllocated) {
  return std::make_unique<gen::VectorProfile>(IsAllocated);
}
