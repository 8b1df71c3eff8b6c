// A function that a kernel calls. The plan's branches are the same for all
// threads, and AMDGCNDivergence.h has those that are not.

#include "generators/Calls.h"
#include "generators/Descriptions.h"
#include "generators/InlineAsm.h"
#include "generators/StackObjects.h"
#include "generators/amdgcn/AMDGCNAccesses.h"
#include "generators/amdgcn/AMDGCNDivergence.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen::amdgcn {
namespace {

/// The first of each is no limit. A function needs the scalars up to s34 for
/// its frame, and some above those for the whole-wave copies.
constexpr unsigned VectorLimits[] = {256, 24, 24, 24, 32, 40, 64, 96};
constexpr unsigned ScalarLimits[] = {128, 48, 48, 64};

class AMDGCNDescription final : public Description {
public:
  explicit AMDGCNDescription(GPU Which) : Which(Which) {}

  TargetSpec spec() const override {
    return {"amdgcn-amd-amdhsa", Which == GPU::GFX90A ? "gfx90a" : "gfx1100",
            ""};
  }
  Tables tables(const TargetSubtargetInfo &) const override {
    return tablesOf(Which);
  }

  unsigned registersAt(uint8_t Occupancy) const override {
    return VectorLimits[Occupancy % std::size(VectorLimits)];
  }
  void limit(Function &F, uint8_t Occupancy) const override {
    if (Occupancy % std::size(VectorLimits))
      F.addFnAttr("amdgpu-num-vgpr", utostr(registersAt(Occupancy)));
    if (unsigned Index =
            Occupancy / std::size(VectorLimits) % std::size(ScalarLimits))
      F.addFnAttr("amdgpu-num-sgpr", utostr(ScalarLimits[Index]));
  }

  std::vector<Ingredient> resolve(Catalog &Known) override;

  void enter(Builder &B, Ref Pointer) const override {
    B.Block->addLiveIn(Buffers);
    B.Block->addLiveIn(Arguments.front());
    B.copy(B.temporary(*Pair), {Buffers});
    B.copy(Pointer, {Arguments.front()});
  }
  void leave(Builder &B) const override {
    B.copy({Arguments.front()}, B.input(B.Known.word()));
    B.append(Return).addReg(Arguments.front(), RegState::Implicit);
  }

  void load(Builder &B, Ref To, const Address &From) const override {
    Memory->load(B, To, From);
  }
  void store(Builder &B, Ref From, const Address &To) const override {
    Memory->store(B, From, To);
  }
  void address(Builder &B, char Mode, const Address &Where,
               SmallVectorImpl<MachineOperand> &Operands) const override {
    Memory->address(B, Mode, Where, Operands);
  }
  void complete(Builder &B, MachineInstr &MI) const override;

  void jump(Builder &B, MachineBasicBlock *Target) const override {
    B.append(Jump).addMBB(Target);
  }
  void branch(Builder &B, MachineBasicBlock *Target) const override {
    bool IsOnMask = B.Roll.percent(25);
    if (IsOnMask) {
      Ref Condition = Threads->condition(B);
      B.append(Threads->And)
          .addDef(Threads->VCC)
          .addReg(Threads->Exec)
          .add(Condition.use());
    } else {
      B.needFlags();
    }
    B.append(Branches[2 * IsOnMask + B.Roll.below(2)]).addMBB(Target);
  }
  void branchOnFuel(Builder &B, Ref Fuel,
                    MachineBasicBlock *Target) const override {
    B.emit(*Double, Fuel, Fuel);
    B.emit(*TestTop, {}, Fuel);
    B.append(Branches[1]).addMBB(Target);
  }

private:
  void addCall(Builder &B) const;
  void addChangeOfBank(Builder &B) const;

  GPU Which;
  std::optional<Accesses> Memory;
  std::optional<Divergence> Threads;
  unsigned Jump = 0, Return = 0, Call = 0;
  std::vector<unsigned> Branches;
  const Operation *Double = nullptr, *TestTop = nullptr;
  const Type *Pair = nullptr;
  MCRegister Buffers, ReturnAddress, Descriptor;
  std::vector<MCRegister> Arguments;
  AsmDialect Asm;
};

std::vector<Ingredient> AMDGCNDescription::resolve(Catalog &Known) {
  Memory.emplace(Known, Which);
  Jump = Known.opcode("S_BRANCH");
  Return = Known.opcode("SI_RETURN");
  Call = Known.opcode("SI_CALL");
  for (const std::string &Name :
       expandNames("S_CBRANCH_{SCC0,SCC1,VCCZ,VCCNZ}"))
    Branches.push_back(Known.opcode(Name));
  Double = &Known.operation("S_LSHL_B32 r #1");
  TestTop = &Known.operation("S_BITCMP1_B32 r #31", SetsFlags);
  Pair = &Known.type("SGPR_64");
  Buffers = Known.reg("SGPR16_SGPR17");
  ReturnAddress = Known.reg("SGPR30_SGPR31");
  Descriptor = Known.reg("SGPR0_SGPR1_SGPR2_SGPR3");
  Arguments = Known.regs("VGPR{0,1,2,3}");
  Asm.Move = "v_mov_b32 {1}, {0}";
  Asm.Comment = ";";
  Asm.Words = Known.regs("VGPR{,1}{0,1,2,3,4,5,6,7,8,9}");
  Asm.Vectors = Known.regs("SGPR{4,5,6,7,8,9} SGPR{1,2}{0,1,2,3,4,5,6,7,8,9}");
  Asm.VectorType = Known.Fuel;
  std::vector<Ingredient> Own = Threads.emplace(Known, Which).ingredients();
  // These are not the shared ones, which would also unwind and jump.
  Own.push_back({"call", 40, 2, [this](Builder &B) { addCall(B); }});
  Own.push_back(
      {"inline assembly", 25, 3, [this](Builder &B) { Asm.addStatement(B); }});
  Own.push_back({"stack object", 20, 3, addStackAccess});
  Own.push_back(
      {"change of bank", 60, 4, [this](Builder &B) { addChangeOfBank(B); }});
  return Own;
}

/// The first source of a vector instruction may be a scalar or a small number,
/// unless another operand is a scalar too.
void AMDGCNDescription::complete(Builder &B, MachineInstr &MI) const {
  auto ClassName = [&](const MachineOperand &MO) -> StringRef {
    RegClass Class =
        compat::operandClass(B.MF, MI.getDesc(), MO.getOperandNo());
    return Class ? B.TRI.getRegClassName(Class) : "";
  };
  auto Sources = MI.explicit_uses();
  MachineOperand *First = find_if(Sources, [&](const MachineOperand &MO) {
    return !ClassName(MO).empty();
  });
  if (First == Sources.end() || !First->isReg() || First->isTied() ||
      ClassName(*First) != "VS_32" || !B.Roll.percent(30) ||
      any_of(Sources, [&](const MachineOperand &MO) {
        return ClassName(MO).starts_with("S");
      }))
    return;
  if (std::optional<Place> Scalar = B.pickReadable(*B.Known.Fuel)) {
    Ref Value = B.read(*Scalar);
    First->setReg(Value.Reg);
    First->setSubReg(Value.Sub);
  } else {
    First->ChangeToImmediate(B.Roll.below(64));
  }
}

void AMDGCNDescription::addCall(Builder &B) const {
  const Type &Word = B.Known.word();
  Ref Callee = B.temporary(*Pair), Returned = B.temporary(Word);
  B.copy(Callee, B.input(*Pair));
  SmallVector<Ref, 4> Values;
  for (unsigned Count = B.Roll.between(1, Arguments.size()); Count; --Count)
    Values.push_back(B.input(Word));
  B.MF.getFrameInfo().setHasCalls(true);
  adjustStack(B, /*IsSetup=*/true, 0);
  for (auto [Reg, Value] : zip(Arguments, Values))
    B.copy({Reg}, Value);
  MachineInstrBuilder MI =
      B.append(Call)
          .addDef(ReturnAddress, RegState::Dead)
          .add(Callee.use())
          .addImm(0)
          .addRegMask(B.TRI.getCallPreservedMask(B.MF, CallingConv::C));
  if (Which == GPU::GFX90A)
    MI.addReg(Descriptor, RegState::Implicit);
  for (MCRegister Reg : ArrayRef(Arguments).take_front(Values.size()))
    MI.addReg(Reg, RegState::Implicit);
  MI.addReg(Arguments.front(), RegState::ImplicitDefine);
  adjustStack(B, /*IsSetup=*/false, 0);
  B.copy(Returned, {Arguments.front()});
  B.assign(Returned);
}

/// A copy to a vector, from a scalar or from the other kind of vector.
void AMDGCNDescription::addChangeOfBank(Builder &B) const {
  Variable *To = B.pickVariable(
      [&](Variable &V) { return !V.IsReadOnly && !isScalar(B, *V.Ty); });
  if (!To)
    return;
  Place Part = B.pickWritablePart(*To);
  for (const Type &Other : B.Known.types())
    if (&Other != &Part.type() && Other.Bytes == Part.type().Bytes)
      if (std::optional<Place> From = B.pickReadable(Other)) {
        Ref Value = B.temporary(Part.type());
        B.copy(Value, B.read(*From));
        B.copy(B.write(Part), Value);
        return;
      }
}

} // namespace
} // namespace rafuzz::gen::amdgcn

namespace rafuzz::gen {

std::unique_ptr<Description> describeGFX90A() {
  return std::make_unique<amdgcn::AMDGCNDescription>(amdgcn::GPU::GFX90A);
}

std::unique_ptr<Description> describeGFX1100() {
  return std::make_unique<amdgcn::AMDGCNDescription>(amdgcn::GPU::GFX1100);
}

} // namespace rafuzz::gen
