// R600 has 128 registers of four channels, and no calls, flags or spills. A
// horizontal vector is one register. A vertical one takes the same channel of
// the first four registers.

#include "generators/Builder.h"
#include "generators/Descriptions.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

// The modifiers of an ALU instruction are operands too.
#define RESULT "1 0 0 0 "
#define SOURCE(Reg) Reg " 0 0 0 -1 "
#define SHORT_SOURCE "r 0 0 -1 "
#define END(Literal) "1 $PRED_SEL_OFF " Literal " 0"
#define UNARY RESULT SOURCE("r") END("0")
#define BINARY "0 0 " RESULT SOURCE("r") SOURCE("r") END("0")
#define TERNARY "0 0 " SHORT_SOURCE SHORT_SOURCE SHORT_SOURCE END("0")
#define LITERAL RESULT SOURCE("$ALU_LITERAL_X") END("i32")
#define WITH_LITERAL                                                           \
  "0 0 " RESULT SOURCE("r") SOURCE("$ALU_LITERAL_X") END("i32")

/// The flag of PRED_X that pushes the branch stack.
constexpr unsigned PushFlag = 16;

std::vector<PartSpec> channels(unsigned Count) {
  std::vector<PartSpec> Parts;
  for (StringRef Index : {"sub0", "sub1", "sub2", "sub3"})
    Parts.push_back({Index, "R600_Reg32", unsigned(Parts.size()) * 4, true});
  Parts.resize(Count);
  return Parts;
}

Tables r600Tables() {
  Tables Result;
  // `m` is a base and an offset, and `w` a register with the index of a word.
  Result.Types = {
      {"R600_Reg32 R600_TReg32 R600_TReg32_X | R600_TReg32_X R600_TReg32_Y "
       "R600_TReg32_Z R600_TReg32_W",
       4, 8, "VTX_READ_32_eg m4:2 1", "RAT_WRITE_CACHELESS_32_eg r w4 0"},
      {"R600_Reg128", 16, 8, "VTX_READ_128_eg m16:2 1",
       "RAT_WRITE_CACHELESS_128_eg r w16 0", channels(4)},
      // Only the first 64 registers have pairs.
      {"R600_Reg64", 8, 3, "VTX_READ_64_eg m8:2 1",
       "RAT_WRITE_CACHELESS_64_eg r w8 0", channels(2), 12},
      {"R600_Reg128Vertical", 16, 4, "VTX_READ_128_eg m16:2 1",
       "RAT_WRITE_CACHELESS_128_eg r w16 0", channels(4), 1, 6},
  };
  Result.Families = {
      {"{ADD,AND,OR}_INT {MAX,MIN}_{INT,UINT}", BINARY, 0, 8},
      {"{SUB,XOR}_INT", BINARY, CancelsItself, 6},
      {"{LSHL,LSHR,ASHR}_eg SET{E,NE,GT,GE}_INT SET{GT,GE}_UINT "
       "{ADDC,SUBB}_UINT",
       BINARY, 0, 3},
      {"{MULLO,MULHI}_{INT,UINT}_eg", BINARY},
      {"{ADD,XOR,AND}_INT", WITH_LITERAL, 0, 3},
      {"MOV NOT_INT BCNT_INT FFBH_UINT FFBL_INT", UNARY},
      {"CND{E,GT,GE}_INT BFI_INT_eg BFE_{INT,UINT}_eg BIT_ALIGN_INT_eg "
       "MULADD_UINT24_eg",
       TERNARY, 0, 4},
      {"MOV", LITERAL, 0, 1},
  };
  Result.FuelType = "R600_Reg32";
  Result.AddressSpace = 1;
  Result.DensityPercent = 76;
  // The rest is for vertical vectors, the pointer and temporaries.
  Result.Capacity = 118;
  Result.BallastType = "R600_Reg128";
  return Result;
}

class R600Description final : public Description {
public:
  TargetSpec spec() const override { return {"r600", "redwood", ""}; }

  Tables tables(const TargetSubtargetInfo &) const override {
    return r600Tables();
  }

  void annotate(Function &F) const override {
    F.setCallingConv(CallingConv::AMDGPU_KERNEL);
  }

  std::vector<Ingredient> resolve(Catalog &Known) override {
    Jump = Known.opcode("JUMP");
    Branch = Known.opcode("JUMP_COND");
    Return = Known.opcode("RETURN");
    SetPredicate = Known.opcode("PRED_X");
    IsZero = Known.opcode("PRED_SETE_INT");
    IsNotZero = Known.opcode("PRED_SETNE_INT");
    Predicate = Known.reg("PREDICATE_BIT");
    ChannelX = Known.regClass("R600_TReg32_X");
    Horizontal = &Known.type("R600_Reg128");
    Vertical = &Known.type("R600_Reg128Vertical");
    Literal = &Known.operation("MOV " LITERAL);
    Mask = &Known.operation("AND_INT " WITH_LITERAL);
    Add = &Known.operation("ADD_INT " BINARY);
    Extract = &Known.operation("R600_EXTRACT_ELT_V4");
    Insert = &Known.operation("R600_INSERT_ELT_V4");
    return {
        {"transposition", 6, 2, [this](Builder &B) { addTransposition(B); }},
        {"indexing", 5, 2, [this](Builder &B) { addIndexing(B); }},
    };
  }

  void enter(Builder &B, Ref Pointer) const override {
    B.MRI.setRegClass(Pointer.Reg, ChannelX);
    B.emit(*Literal, Pointer, {}, {}, 0);
  }

  void leave(Builder &B) const override { B.append(Return); }

  void address(Builder &B, char Mode, const Address &Where,
               SmallVectorImpl<MachineOperand> &Operands) const override {
    if (Mode == 'm') {
      Operands.append(
          {B.Pointer.use(), MachineOperand::CreateImm(Where.Offset)});
      return;
    }
    Ref Index = B.temporary(B.Known.word(), ChannelX);
    B.emit(*Literal, Index, {}, {}, Where.Offset / 4);
    Operands.push_back(Index.use());
  }

  void jump(Builder &B, MachineBasicBlock *Target) const override {
    B.append(Jump).addMBB(Target);
  }

  void branch(Builder &B, MachineBasicBlock *Target) const override {
    Ref Value = B.input(B.Known.word());
    branchOn(B, masked(B, Value, 1 << B.Roll.below(8)),
             B.Roll.percent(50) ? IsZero : IsNotZero, Target);
  }

  void branchOnFuel(Builder &B, Ref Fuel,
                    MachineBasicBlock *Target) const override {
    B.emit(*Add, Fuel, {Fuel, Fuel});
    branchOn(B, masked(B, Fuel, 1 << 30), IsNotZero, Target);
  }

private:
  Ref masked(Builder &B, Ref Value, int64_t Bits) const {
    Ref Result = B.temporary(B.Known.word());
    B.emit(*Mask, Result, Value, {}, Bits);
    return Result;
  }

  void branchOn(Builder &B, Ref Value, unsigned Test,
                MachineBasicBlock *Target) const {
    B.append(SetPredicate)
        .addDef(Predicate)
        .add(Value.use())
        .addImm(Test)
        .addImm(PushFlag);
    B.append(Branch).addMBB(Target).addReg(Predicate, RegState::Kill);
  }

  /// Copies a vector from one orientation to the other.
  void addTransposition(Builder &B) const {
    bool IsRaised = B.Roll.percent(50);
    Ref From = B.input(IsRaised ? *Horizontal : *Vertical);
    Ref To = B.output(IsRaised ? *Vertical : *Horizontal);
    B.copy(To, From);
    B.keep(To);
  }

  /// Only a vertical vector can be indexed by a register.
  void addIndexing(Builder &B) const {
    Ref Index = masked(B, B.input(B.Known.word()), 3);
    Ref Vector = B.temporary(*Vertical);
    B.copy(Vector, B.input(*Horizontal));
    if (B.Roll.percent(50)) {
      Ref Element = B.output(B.Known.word());
      B.emit(*Extract, Element, {Vector, Index});
      B.keep(Element);
      return;
    }
    Ref Changed = B.temporary(*Vertical);
    B.emit(*Insert, Changed, {Vector, B.input(B.Known.word()), Index});
    Ref Result = B.output(*Horizontal);
    B.copy(Result, Changed);
    B.keep(Result);
  }

  unsigned Jump = 0;
  unsigned Branch = 0;
  unsigned Return = 0;
  unsigned SetPredicate = 0;
  unsigned IsZero = 0;
  unsigned IsNotZero = 0;
  MCRegister Predicate;
  RegClass ChannelX = nullptr;
  const Type *Horizontal = nullptr;
  const Type *Vertical = nullptr;
  const Operation *Literal = nullptr;
  const Operation *Mask = nullptr;
  const Operation *Add = nullptr;
  const Operation *Extract = nullptr;
  const Operation *Insert = nullptr;
};

} // namespace

std::unique_ptr<Description> describeR600() {
  return std::make_unique<R600Description>();
}

} // namespace rafuzz::gen
