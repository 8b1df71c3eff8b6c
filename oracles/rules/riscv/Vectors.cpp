#include "oracles/rules/riscv/Vectors.h"

#include "oracles/lift/Operands.h"
#include "oracles/rules/riscv/Arithmetic.h"
#include "oracles/rules/riscv/Modes.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::riscv {

using flat::ByteSource;

namespace {

constexpr const char *WrongType =
    "a vector operation runs under the wrong type";
constexpr int64_t TailIsAgnostic = 1, MaskedAreAgnostic = 2, AskForMost = -1;

enum Temporary : uint8_t {
  Request = Places::FirstFree + 3,
  Granted,
  IsEmpty,
  Nothing,
  Trimmed,
};

class VectorLifting {
public:
  VectorLifting(const MachineInstr &MI, OpcodeTable &Table,
                StepBuilder &Builder)
      : MI(MI), Info(Table.get(MI)), Table(Table), Builder(Builder),
        Where(Builder.places()), Modes(Builder.frame()->before().Modes),
        VL(Table.names().reg("VL")) {}

  bool run();

private:
  bool isOneOf(std::initializer_list<StringRef> Mnemonics) const {
    return is_contained(Mnemonics, Info.Mnemonic);
  }
  /// No `vsetvli` is inserted once the frame is lowered. If there is none at
  /// all, the flags have left out the pass that inserts them.
  bool isConfigured() const {
    MCRegister Type = Table.names().reg("VTYPE");
    const MachineFunction &MF = *MI.getMF();
    return MI.readsRegister(Type, nullptr) ||
           (isFrameLowered(MF) && any_of(MF.getRegInfo().def_instructions(Type),
                                         [](const MachineInstr &Each) {
                                           return !Each.isInlineAsm();
                                         }));
  }
  Place nothing() {
    return Builder.temporary(Nothing, ByteSource::undefined(1));
  }
  Place inLengthRegister(unsigned Half);
  Place requestOf(const MachineOperand &MO, unsigned LogRatio);
  Place grant(const Place &Asked, unsigned LogRatio);
  void setLength(const Place &Length, const Place &Asked);
  Place emptinessOf(const Place &Length, const Place &Asked);
  void demand(uint64_t Needed, const VectorType &Own);

  void liftSetLength();
  void liftWholeMove();
  void liftExtraction();
  void liftFill(bool Sets, unsigned LogRatio);
  bool touchesOnlyFirst() const;
  bool mayDoMore() const;
  uint64_t neededModes(const VectorType &Own) const;
  bool writesAsOne(const MachineInstr &Writer, Register Reg,
                   const VectorType &Own) const;
  bool copiesAllThatMatters() const;
  void describeSources(Operation &Op);
  void addPassThrough(Operation &Op);
  void addLength(Operation &Op, unsigned LogRatio);
  void liftOperation();

  const MachineInstr &MI;
  const Opcode &Info;
  OpcodeTable &Table;
  StepBuilder &Builder;
  Places &Where;
  uint64_t Modes;
  MCRegister VL;
};

} // namespace

Place VectorLifting::inLengthRegister(unsigned Half) {
  Place Part = Where.of(VL);
  flat::Range &Bytes = Part.Members.only().Bytes;
  Bytes = Bytes.slice(Half * LengthRegisterBytes / 2, Table.wordBytes());
  return Part;
}

Place VectorLifting::requestOf(const MachineOperand &MO, unsigned LogRatio) {
  if (MO.isReg() && MO.getReg() && !Table.isZero(MO))
    return Where.of(MO);
  int64_t Number = MO.isImm() ? MO.getImm() : AskForMost;
  // LLVM asks for the most by its number, if it knows that.
  if (Number == AskForMost)
    if (auto [Scale, IsExact] = leastVectorScale(*MI.getMF()); IsExact)
      Number = 64 * Scale >> LogRatio;
  return Builder.temporary(Request,
                           ByteSource::constant(Number, Table.wordBytes()));
}

Place VectorLifting::grant(const Place &Asked, unsigned LogRatio) {
  static const uint64_t Family = hashName("vector length");
  Operation Length;
  Length.Family = Family;
  Length.Means = flat::Meaning::Length;
  Length.Addend = LogRatio;
  Length.Constants = {LogRatio};
  Length.Uses = {Asked};
  Length.Defs = {Where.scratch(Granted, Table.wordBytes())};
  Builder.emit(Length);
  return Length.Defs.front();
}

void VectorLifting::setLength(const Place &Length, const Place &Asked) {
  Builder.copy(inLengthRegister(0), Length);
  Builder.copy(inLengthRegister(1), Asked);
  Builder.commit();
}

Place VectorLifting::emptinessOf(const Place &Length, const Place &Asked) {
  static const uint64_t Family = hashName("no elements");
  Operation Test;
  Test.Family = Family;
  Test.Means = flat::Meaning::Emptiness;
  Test.Uses = {Length, Asked};
  Test.Defs = {Where.scratch(IsEmpty, 1)};
  Builder.emit(Test);
  return Test.Defs.front();
}

void VectorLifting::demand(uint64_t Needed, const VectorType &Own) {
  if (isConfigured() && Needed & ~Modes)
    Builder.frame()->reject(
        WrongType,
        "needs " + Own.text() +
            ", or a type that does the same, and gets another on some path");
}

void VectorLifting::liftSetLength() {
  std::optional<VectorType> Type =
      VectorType::decode(MI.getOperand(2).getImm());
  if (!Type) {
    Where.Unsupported = "no rule for a vector type of a vendor's";
  } else if (!keepsLength(MI, Table)) {
    Place Asked = requestOf(MI.getOperand(1), Type->logRatio());
    Place Length = grant(Asked, Type->logRatio());
    setLength(Length, Asked);
    Builder.move(Builder.operand(0), Length);
  }
}

/// It traps if the type is invalid. Where LLVM sets one for a copy, it adds a
/// read of the type to the one that the descriptor has. LLVM 19 never does.
void VectorLifting::liftWholeMove() {
  auto IsType = [Type = Table.names().reg("VTYPE")](const MachineOperand &MO) {
    return MO.getReg() == Type;
  };
  if (!(Modes & mode::Valid) && count_if(MI.all_uses(), IsType) > 1)
    Builder.frame()->reject(WrongType,
                            "needs a valid type, and has none on some path");
  Builder.move(Builder.operand(0), Builder.operand(1));
}

/// A reload may be folded into it, so it is a move of the first element.
void VectorLifting::liftExtraction() {
  VectorType Own = VectorType::of(MI, Info);
  demand(mode::width(Own.LogWidth), Own);
  ByteSource First =
      Builder.operand(1).source(0).slice(0, 1 << (Own.LogWidth - 3));
  extendSign(Builder.operand(0), First, Builder);
}

/// Sets or clears a mask. The pseudo becomes an operation that names no type.
void VectorLifting::liftFill(bool Sets, unsigned LogRatio) {
  Operation Op;
  Op.Family = hashName("filled mask");
  Op.Constants = {Sets, LogRatio};
  Op.Defs = {Builder.operand(0)};
  addLength(Op, LogRatio);
  Builder.emit(Op);
}

bool VectorLifting::touchesOnlyFirst() const {
  return isOneOf({"VMV_S_X", "VFMV_S_FPR16", "VFMV_S_FPR32", "VFMV_S_FPR64",
                  "VFMV_S_F", "VFMV_S_ALT_FPR16"});
}

/// What lies beyond the one element that it asks for is undefined. So it may
/// write more elements, and unless it slides them, wider ones.
bool VectorLifting::mayDoMore() const {
  if (!isConfigured() || !Info.Shape.HasLength || !MI.getNumExplicitDefs() ||
      MI.getDesc().getOperandConstraint(1, MCOI::TIED_TO) != 0 ||
      !MI.getOperand(1).isUndef())
    return false;
  const MachineOperand &Asked = MI.getOperand(widthOperand(MI, Info) - 1);
  return touchesOnlyFirst() ||
         (Asked.isImm() && Asked.getImm() == 1 &&
          (isOneOf({"VMV_V_I", "VMV_V_X", "VSLIDEUP_VI", "VSLIDEUP_VX",
                    "VSLIDEDOWN_VI", "VSLIDEDOWN_VX"}) ||
           Info.Mnemonic.starts_with("VFMV_V_")));
}

uint64_t VectorLifting::neededModes(const VectorType &Own) const {
  uint64_t Ratio = mode::ratio(Own.logRatio());
  if (touchesOnlyFirst())
    return mayDoMore() ? mode::widthAtLeast(Own.LogWidth)
                       : mode::width(Own.LogWidth);
  bool HasOwnType = !((Ratio | mode::width(Own.LogWidth)) & ~Modes);
  if (mayDoMore() && !Info.Mnemonic.starts_with("VSLIDE") && !HasOwnType)
    return mode::widthAtLeast(Own.LogWidth) | mode::OneRegister;
  // An access has the width in its opcode, unless that is the width of an
  // index. An operation on masks has no width.
  if ((MI.mayLoadOrStore() && !Info.Mnemonic.contains("EI") &&
       Info.Mnemonic.starts_with("V")) ||
      !MI.getOperand(widthOperand(MI, Info)).getImm())
    return Ratio;
  bool IsAlternative = Info.Mnemonic.contains("_ALT");
  return Ratio | mode::width(Own.LogWidth) |
         (IsAlternative                     ? mode::Alternative
          : Info.Mnemonic.starts_with("VF") ? mode::Usual
                                            : 0);
}

/// Whether \p Reg, a group of the type \p Own, is the result of \p Writer or
/// one field of the tuple that it loads.
bool VectorLifting::writesAsOne(const MachineInstr &Writer, Register Reg,
                                const VectorType &Own) const {
  const Opcode &Does = Table.get(Writer);
  Register Result = Writer.getOperand(0).getReg();
  return Result == Reg ||
         (Does.Mnemonic.contains("SEG") &&
          std::max(VectorType::of(Writer, Does).LogGroup, 0) == Own.LogGroup &&
          Builder.registerInfo().isSubRegister(Result, Reg));
}

/// A copy may be expanded to a move of only as many elements as the operation
/// before it has written, if that left its tail to chance.
bool VectorLifting::copiesAllThatMatters() const {
  VectorType Own = VectorType::of(MI, Info);
  if (Info.Mnemonic != "VMV_V_V" || Builder.isInput() || !isConfigured() ||
      Own.LogGroup < 0 || !(Modes & mode::group(Own.LogGroup)))
    return false;
  Register From = MI.getOperand(2).getReg();
  const MachineInstr *Writer = nullptr;
  for (const MachineInstr *Each = MI.getPrevNode();
       Each && !Each->isCall() && !Each->isInlineAsm();
       Each = Each->getPrevNode()) {
    const Opcode &Does = Table.get(*Each);
    if (Does.Does == Semantics::SetLength && Writer) {
      std::optional<VectorType> Type =
          VectorType::decode(Each->getOperand(2).getImm());
      return Type && !Type->KeepsTail && Modes & mode::width(Type->LogWidth);
    }
    if (Each->definesRegister(VL, nullptr) &&
        (Does.Does != Semantics::SetLength || !keepsLength(*Each, Table)))
      return false;
    if (Writer || isMarker(*Each) || Each->isKill() ||
        none_of(Each->defs(), [&](const MachineOperand &MO) {
          return MO.isReg() &&
                 Builder.registerInfo().regsOverlap(MO.getReg(), From);
        }))
      continue;
    // A widening reduction writes one element of twice the width.
    if (!Does.Shape.HasLength || !writesAsOne(*Each, From, Own) ||
        Does.Mnemonic.contains("WRED"))
      return false;
    Writer = Each;
  }
  return false;
}

/// The operands before the length, as the form that has the others' places.
void VectorLifting::describeSources(Operation &Op) {
  for (unsigned Index : seq(widthOperand(MI, Info) - Info.Shape.HasLength))
    if (const MachineOperand &MO = MI.getOperand(Index);
        MO.isReg() && !MO.getReg())
      Op.Uses.push_back(nothing());
    else
      Builder.addOperand(Op, Index);
  Op.Constants.push_back(MI.getOperand(widthOperand(MI, Info)).getImm());

  std::string Name = Info.Name.str();
  bool IsTied = MI.getNumExplicitDefs() && MI.getOperand(0).isTied();
  // A widening sum whose first source is also its result may get another one.
  if (Info.Name.ends_with("_TIED") && !Info.Name.contains("_MASK")) {
    Name.resize(Name.size() - strlen("_TIED"));
    Op.Uses.insert(Op.Uses.begin(), nothing());
  }
  if (Info.Mnemonic.starts_with("VMV_V_"))
    Op.Uses.front() = nothing();
  // These overwrite a factor, where the others overwrite the addend.
  for (auto [OfFactor, OfAddend] :
       {std::pair("MADD_", "MACC_"), std::pair("MSUB_", "MSAC_")})
    if (size_t At = Name.find(OfFactor);
        At != std::string::npos && Op.Uses.size() > 2) {
      Name.replace(At, strlen(OfFactor), OfAddend);
      std::swap(Op.Uses[0], Op.Uses[2]);
    }
  Op.Family = Table.names().opcode(Name).value_or(MI.getOpcode());
  if (MI.getDesc().isCommutable() && Op.Uses.size() > IsTied + 1U &&
      Op.Uses[IsTied].size() == Op.Uses[IsTied + 1].size())
    Op.allowSwap(IsTied, IsTied + 1);
}

void VectorLifting::addPassThrough(Operation &Op) {
  unsigned Index = MI.getNumExplicitDefs();
  if (!Index || MI.getDesc().getOperandConstraint(Index, MCOI::TIED_TO) != 0)
    return;
  const MachineOperand &Tied = MI.getOperand(Index);
  int64_t Policy = Info.Shape.HasPolicy
                       ? MI.getOperand(widthOperand(MI, Info) + 1).getImm()
                       : 0;
  bool KeepsTail = !(Policy & TailIsAgnostic),
       KeepsMasked = !(Policy & MaskedAreAgnostic);
  // An input that is configured may keep more than it must.
  if (isConfigured()) {
    KeepsTail = Modes & mode::KeepsTail && (KeepsTail || !Builder.isInput());
    KeepsMasked =
        Modes & mode::KeepsMasked && (KeepsMasked || !Builder.isInput());
  }
  // The tail of a mask is always left to chance.
  StringRef Name = Info.Mnemonic;
  KeepsTail &=
      !Name.starts_with("VMS") && !Name.starts_with("VMF") && Name != "VLM_V";
  bool IsDefined =
      Tied.getReg() && !mayDoMore() && !Builder.operand(Index).IsUndef;
  for (bool Keeps : {KeepsTail, KeepsMasked && Info.Shape.KeepsMasked})
    Op.Uses.push_back(Keeps && IsDefined ? Builder.operand(Index) : nothing());
}

void VectorLifting::addLength(Operation &Op, unsigned LogRatio) {
  Place Length = inLengthRegister(0), Asked = inLengthRegister(1);
  auto AsNamed = [&] {
    return requestOf(MI.getOperand(widthOperand(MI, Info) - 1), LogRatio);
  };
  if (!isConfigured())
    Length = grant(Asked = AsNamed(), LogRatio);
  bool HasOtherLength = Info.Does == Semantics::Vector && mayDoMore();
  if (touchesOnlyFirst() || Info.Mnemonic.contains("MV_V_") ||
      Info.Mnemonic.starts_with("VSLIDE"))
    Op.Uses.push_back(emptinessOf(Length, Asked));
  if (!touchesOnlyFirst())
    Op.Uses.push_back(HasOtherLength ? grant(AsNamed(), LogRatio) : Length);
}

void VectorLifting::liftOperation() {
  VectorType Own = VectorType::of(MI, Info);
  Operation Op;
  Op.Desc = &MI.getDesc();
  // Its length and its type are dealt with here. A read of their registers
  // would tie a repetition of it to the last call or assembly that has written
  // them.
  Op.IgnoresExtraOperands = MI.getDesc().isRematerializable();
  describeSources(Op);
  if (copiesAllThatMatters())
    Op.setIdentity(Builder.operand(2));
  else
    demand(neededModes(Own), Own);
  addPassThrough(Op);
  if (Info.Shape.HasLength)
    addLength(Op, Own.logRatio());
  // A load that stops at the first fault shortens the length.
  bool Trims = Info.Mnemonic.contains("FF_") && Op.Defs.size() == 2;
  if (Trims)
    Op.Defs.back() = Where.scratch(Trimmed, Table.wordBytes());
  Builder.emit(Op);
  if (!Trims)
    return;
  Place Length = grant(Op.Defs.back(), Own.logRatio());
  setLength(Length, Length);
  Builder.move(Builder.operand(1), Length);
}

bool VectorLifting::run() {
  if (Info.Name.contains("VSETT") || Info.Name == "VSETVL")
    Where.Unsupported = ("no rule for " + Info.Name).str();
  if (Info.Name == "VMXOR_MM" || Info.Name == "VMXNOR_MM") {
    uint64_t Ratio = Modes & mode::AnyRatio;
    if (!Ratio || MI.getOperand(1).getReg() != MI.getOperand(2).getReg())
      return false;
    liftFill(Info.Name == "VMXNOR_MM", Log2_64(Ratio / mode::ratio(0)));
    return true;
  }
  switch (Info.Does) {
  case Semantics::SetLength:
    liftSetLength();
    return true;
  case Semantics::ReadLength:
    Builder.move(Builder.operand(0), inLengthRegister(0));
    return true;
  case Semantics::VectorMove:
    liftWholeMove();
    return true;
  case Semantics::Vector:
    break;
  default:
    return false;
  }
  if (Info.Mnemonic.contains("MV_") && Info.Mnemonic.ends_with("_S")) {
    liftExtraction();
  } else if (isOneOf({"VMSET_M", "VMCLR_M"})) {
    VectorType Own = VectorType::of(MI, Info);
    demand(mode::ratio(Own.logRatio()), Own);
    liftFill(Info.Mnemonic == "VMSET_M", Own.logRatio());
  } else {
    liftOperation();
  }
  return true;
}

bool liftVector(const MachineInstr &MI, OpcodeTable &Table,
                StepBuilder &Builder) {
  return VectorLifting(MI, Table, Builder).run();
}

} // namespace rafuzz::riscv
