// SystemZ folds a spill slot into most instructions, and may then have the
// operands of a comparison change places. So an instruction is lifted as its
// register form, and an integer condition as one byte for each outcome.

#include "oracles/lift/Operands.h"
#include "oracles/rules/Registry.h"
#include "oracles/rules/generic/GenericRules.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace rafuzz::systemz {
namespace {

/// A mask has a bit for each outcome: equal, less and greater, from the top.
constexpr uint64_t OfIntegers = 14, ZeroesOthers = 128;
/// In the target's flags of an opcode.
constexpr uint64_t AccessSizeShift = 5, AccessSizeMask = 31,
                   ConditionIsFirst = 1 << 18, ConditionIsLast = 1 << 19;

/// One name for the forms that differ only in which half of a register they
/// take, and in whether the result is tied.
std::string plainName(StringRef Name) {
  Name.consume_back("_MemFoldPseudo");
  Name.consume_back("Mux");
  if (Name.ends_with("RK"))
    Name = Name.drop_back();
  return Name.str();
}

/// Of a load or a store that only moves so many bytes.
unsigned bytesMovedBy(StringRef Plain) {
  return StringSwitch<unsigned>(Plain)
      .Case("L", 4)
      .Case("ST", 4)
      .Case("LE", 4)
      .Case("STE", 4)
      .Case("LG", 8)
      .Case("STG", 8)
      .Case("LD", 8)
      .Case("STD", 8)
      .Case("VL64", 8)
      .Case("VST64", 8)
      .Case("VL", 16)
      .Case("VST", 16)
      .Default(0);
}

/// The register form of an instruction that has a slot and an immediate.
StringRef twinWithImmediate(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("MVHI", "LHI")
      .Case("MVGHI", "LGHI")
      .Case("CHSI", "CHI")
      .Case("CGHSI", "CGHI")
      .Case("CLFHSI", "CLFI")
      .Case("CLGHSI", "CLGFI")
      .Case("ASI", "AHI")
      .Case("AGSI", "AGHI")
      .Default("");
}

bool fitsImmediate(StringRef Name, int64_t Number) {
  return Name.starts_with("A")    ? isInt<8>(Number)
         : Name.starts_with("CL") ? isUInt<16>(Number)
                                  : isInt<16>(Number);
}

class Lifting {
public:
  Lifting(const MachineInstr &MI, const TargetNames &Names,
          StepBuilder &Builder)
      : MI(MI), Names(Names), Builder(Builder), Where(Builder.places()),
        Name(plainName(Builder.instrInfo().getName(MI.getOpcode()))) {}

  bool run();

private:
  int64_t immediate(unsigned Index) const {
    return MI.getOperand(Index).getImm();
  }
  unsigned accessSize() const {
    return MI.getDesc().TSFlags >> AccessSizeShift & AccessSizeMask;
  }
  Place slotAt(unsigned Index);
  void access(unsigned Base, const Place &Data, bool Loads);
  bool liftMove();
  bool unfold(Operation &Op);
  void readOutcome(Operation &Op, uint64_t &Mask);
  void describeCondition(Operation &Op, unsigned Valid);
  void describeOtherCondition(Operation &Op);
  void describeMask(Operation &Op) const;
  void liftComparison(const Operation &Op);

  const MachineInstr &MI;
  const TargetNames &Names;
  StepBuilder &Builder;
  Places &Where;
  std::string Name;
};

/// Slots may be merged, so their size says nothing of what is accessed.
Place Lifting::slotAt(unsigned Index) {
  unsigned Size = accessSize();
  // One with an immediate does not tell.
  if (!twinWithImmediate(Name).empty())
    Size = StringRef(Name).contains('G') ? 8 : 4;
  Place Bytes =
      Where.slot(MI.getOperand(Index).getIndex(), immediate(Index + 1), Size);
  Bytes.IsNarrowed = immediate(Index + 1);
  return Bytes;
}

void Lifting::access(unsigned Base, const Place &Data, bool Loads) {
  if (Builder.isSpillSlot(MI.getOperand(Base))) {
    Place Slot = Where.slot(MI.getOperand(Base).getIndex(), immediate(Base + 1),
                            Data.size());
    return Loads ? Builder.move(Data, Slot) : Builder.move(Slot, Data);
  }
  Operation Op;
  Op.Family = hashName(Loads ? "load" : "store");
  Op.Access = Loads ? Operation::Memory::Load : Operation::Memory::Store;
  Op.Constants = {Data.size()};
  Builder.addOperand(Op, Base);
  Builder.addOperand(Op, Base + 1);
  Loads ? Op.Defs.push_back(Data) : Op.Uses.push_back(Data);
  Builder.emit(Op);
}

bool Lifting::liftMove() {
  if (Name == "LGDR" || Name == "LDGR") {
    Builder.move(Builder.operand(0), Builder.operand(1));
  } else if (Name == "MVC" && Builder.spillSlotOperand()) {
    // It goes byte by byte, which a volatile or atomic access may not.
    if (any_of(MI.memoperands(), [](const MachineMemOperand *Each) {
          return Each->isVolatile() || Each->isAtomic();
        }))
      return false;
    Place Between = Where.scratch(0, immediate(2));
    access(3, Between, /*Loads=*/true);
    access(0, Between, /*Loads=*/false);
  } else if (bytesMovedBy(Name) && !MI.getOperand(3).getReg() &&
             Builder.operand(0).size() == bytesMovedBy(Name)) {
    access(1, Builder.operand(0), MI.mayLoad());
  } else {
    return false;
  }
  return true;
}

/// Describes an instruction that has a slot as its register form.
bool Lifting::unfold(Operation &Op) {
  unsigned Slot = Builder.spillSlotOperand()->getOperandNo();
  std::string Twin = twinWithImmediate(Name).str();
  if (Twin.empty() && (MI.mayStore() || !accessSize()))
    return false;
  // With an index, the address is not that of the slot.
  if (any_of(ownOperands(MI).drop_front(Slot), [](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg();
      }))
    return false;
  std::optional<unsigned> Opcode =
      Names.opcode(Twin.empty() ? Name + "R" : Twin);
  if (!Opcode)
    return false;
  Op.Access = Operation::Memory::Private;
  Op.Desc = &MI.getDesc();
  for (unsigned Index = 0; Index < ownOperands(MI).size(); ++Index)
    if (Index == Slot && MI.mayLoad())
      Op.Uses.push_back(slotAt(Index));
    // A displacement follows, and perhaps the place for an index.
    else if (Index < Slot || (Index > Slot + 1 && MI.getOperand(Index).isImm()))
      Builder.addOperand(Op, Index);
  if (MI.mayStore())
    Op.Defs = {slotAt(Slot)};
  Name = Builder.instrInfo().getName(*Opcode);
  return true;
}

/// Puts the byte of the outcome that \p Mask names, if any, in its place.
void Lifting::readOutcome(Operation &Op, uint64_t &Mask) {
  Op.NamesImplicitUses = true;
  if (!Mask)
    return;
  Place Outcome = Where.of(Names.reg("CC"));
  flat::Range &Bytes = Outcome.Members.only().Bytes;
  Bytes = Bytes.slice(3 - Log2_64(Mask), 1);
  Op.Uses.push_back(Outcome);
  Mask = OfIntegers;
}

/// \p Valid is the first of the two constants that make a condition. A
/// selection's uses come as those for when it fails and holds.
void Lifting::describeCondition(Operation &Op, unsigned Valid) {
  uint64_t All = Op.Constants[Valid], &Mask = Op.Constants[Valid + 1];
  bool Negates = All == OfIntegers ? popcount(Mask) > 1 : Mask & All & -All;
  if (Negates)
    Mask ^= All;
  if (MI.isBranch())
    Op.Negated = Negates;
  else if (Negates)
    std::swap(Op.Uses[0], Op.Uses[1]);
  if (All == OfIntegers && popcount(Mask) <= 1)
    readOutcome(Op, Mask);
}

/// A conditional load, store or return has no two uses to swap, so a constant
/// says whether it tests the negation.
void Lifting::describeOtherCondition(Operation &Op) {
  if (Op.Constants.size() < 2 || MI.getDesc().implicit_uses().size() != 1)
    return;
  size_t Valid =
      MI.getDesc().TSFlags & ConditionIsFirst ? 0 : Op.Constants.size() - 2;
  uint64_t &Mask = Op.Constants[Valid + 1];
  if (Op.Constants[Valid] != OfIntegers || Mask & ~OfIntegers)
    return;
  bool Negates = popcount(Mask) > 1;
  if (Negates)
    Mask ^= OfIntegers;
  readOutcome(Op, Mask);
  Op.Constants.push_back(Negates);
}

/// An AND with a run of ones may become a rotation by nothing.
void Lifting::describeMask(Operation &Op) const {
  unsigned Bits = 8 * Op.Defs.front().size();
  uint64_t Mask = 0;
  if (StringRef(Name).starts_with("RISB")) {
    if (MI.getOperand(1).getReg() || immediate(5) ||
        !(immediate(4) & ZeroesOthers))
      return;
    // The others number the bits of a wider register than they name.
    if (Name == "RISBG32"
            ? !(immediate(3) & immediate(4) & 32)
            : !is_contained({"RISB", "RISBLL", "RISBHH", "RISBG", "RISBGN"},
                            StringRef(Name)))
      return;
    unsigned First = immediate(3) % Bits, Last = immediate(4) % Bits;
    for (unsigned Bit = First; !(Mask >> (Bits - 1 - Last) & 1);
         Bit = (Bit + 1) % Bits)
      Mask |= 1ULL << (Bits - 1 - Bit);
  } else {
    // The letters name the field: low or high, and then its low, high or full
    // part.
    StringRef Field = StringRef(Name).drop_front(2).rtrim("64");
    if (!MI.registerDefIsDead(Names.reg("CC"), nullptr) || Field.empty())
      return;
    unsigned Shift =
        (Field.size() == 2 && Field[0] == 'H' && Bits == 64 ? 32 : 0) +
        (Field.back() == 'H' ? 16 : 0);
    uint64_t Own = maskTrailingOnes<uint64_t>(Field.back() == 'F' ? 32 : 16)
                   << Shift;
    Mask = (uint64_t(immediate(2)) << Shift & Own) | ~Own;
  }
  Op.Family = hashName("and");
  Op.Constants = {Bits, Mask & maskTrailingOnes<uint64_t>(Bits)};
}

void Lifting::liftComparison(const Operation &Op) {
  Place Outcomes = Where.scratch(Places::FirstFree, 3);
  for (unsigned Outcome : {0, 1, 2}) {
    Operation Test;
    Test.Family = Op.Family;
    Test.Constants = {Outcome != 0};
    Test.Uses = {Op.Uses[Outcome == 2], Op.Uses[Outcome != 2]};
    Test.Defs = {Outcomes};
    flat::Range &Bytes = Test.Defs.front().Members.only().Bytes;
    Bytes = Bytes.slice(Outcome, 1);
    if (!Outcome)
      Test.allowSwap(0, 1);
    Builder.emit(Test);
  }
  Builder.extend(Where.of(Names.reg("CC")), Outcomes.source(0));
}

bool Lifting::run() {
  if (liftMove())
    return true;
  Operation Op;
  if (!Builder.spillSlotOperand())
    Op = Builder.describe();
  else if (!unfold(Op))
    return false;
  StringRef Plain = Name;
  if (is_contained({"SELR", "SELFHR", "SELGR"}, Plain)) {
    std::swap(Op.Uses[0], Op.Uses[1]);
    Plain = Plain == "SELGR" ? "LOCGR" : "LOCR";
  } else if (Plain == "LOCFHR") {
    Plain = "LOCR";
  }
  Op.Family = Names.opcode(Plain).value_or(MI.getOpcode());
  if (is_contained({"CR", "CGR", "CLR", "CLGR"}, Plain)) {
    liftComparison(Op);
    return true;
  }
  // An immediate that is selected is a constant, and no use.
  if (is_contained({"LOCHI", "LOCGHI"}, Plain))
    Op.Uses.push_back(Builder.temporary(
        Places::FirstFree,
        flat::ByteSource::constant(std::exchange(Op.Constants[0], 0), 8)));
  if (is_contained({"BRC", "LOCR", "LOCGR", "LOCHI", "LOCGHI"}, Plain))
    describeCondition(Op, Plain.ends_with("HI"));
  else if (MI.getDesc().TSFlags & (ConditionIsFirst | ConditionIsLast))
    describeOtherCondition(Op);
  else if (Plain.starts_with("RISB") ||
           (Plain.starts_with("NI") && !MI.mayStore()))
    describeMask(Op);
  else if (Plain.starts_with("LA") && Op.Uses.size() == 1 &&
           MI.getOperand(1).isReg() && MI.getOperand(1).getReg() &&
           !MI.mayLoad() && MI.getOperand(2).isImm() && Plain != "LARL")
    Op.OtherForms.push_back(
        Operation::formOf(*Names.opcode("AGHI"), immediate(2)));
  else if (MI.isCommutable())
    Op.allowSwap(0, 1);
  if (is_contained({"LR", "LGR", "LDR", "LER", "VLR", "VLR32", "VLR64"}, Plain))
    Op.setIdentity(Op.Uses.front());
  Builder.emit(Op);
  return true;
}

class Rules final : public GenericRules {
public:
  using GenericRules::GenericRules;
  bool knowEveryCommute() const override { return true; }
  bool allowsMissingRegisters(const MachineInstr &) const override {
    return true;
  }

  StringRef obstacleTo(const MachineInstr &MI) const override {
    StringRef Name = nameOf(MI);
    if (!twinWithImmediate(Name).empty() && MI.getOperand(2).isImm() &&
        !fitsImmediate(Name, MI.getOperand(2).getImm()))
      return "its immediate is too wide";
    if (Name == "MVC")
      for (unsigned Base : {0, 3})
        if (const MachineOperand &Added = MI.getOperand(Base + 1);
            MI.getOperand(Base).isReg() && Added.isImm() &&
            !isUInt<12>(Added.getImm()))
          return "its displacement needs more than 12 bits";
    return "";
  }

  void lift(const MachineInstr &MI, StepBuilder &Builder) const override {
    if (!liftSpill(MI, Builder) && !Lifting(MI, Names, Builder).run())
      Builder.emit(Builder.describe());
  }
};

} // namespace
} // namespace rafuzz::systemz

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createSystemZRules(const MachineFunction &MF) {
  return std::make_unique<systemz::Rules>(MF);
}
