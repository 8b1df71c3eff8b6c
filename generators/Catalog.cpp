#include "generators/Catalog.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

[[noreturn]] void badTable(const Twine &Problem) {
  report_fatal_error("rafuzz's description of the target is wrong: " + Problem);
}

SmallVector<StringRef> words(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  return Words;
}

void expandWord(StringRef Word, std::vector<std::string> &Names) {
  auto [Before, Rest] = Word.split('{');
  if (Rest.empty()) {
    Names.push_back(Word.str());
    return;
  }
  auto [Choices, After] = Rest.split('}');
  SmallVector<StringRef> Each;
  Choices.split(Each, ',');
  for (StringRef Choice : Each)
    expandWord((Before + Choice + After).str(), Names);
}

int64_t number(StringRef Text) {
  int64_t Value = 0;
  if (Text.getAsInteger(10, Value))
    badTable("'" + Text + "' is not a number");
  return Value;
}

bool isValue(const Slot &S) { return S.Kind == Slot::Value; }

/// The type under which an operation is filed.
const Type *leadingType(const Operation &Op) {
  if (!Op.Defs.empty())
    return Op.Defs.front().Ty;
  if (const auto *Use = find_if(Op.Uses, isValue); Use != Op.Uses.end())
    return Use->Ty;
  return Op.FixedDefs.empty() ? nullptr : Op.FixedDefs.front().Ty;
}

void addToSubsets(Type &Ty, const Operation &Op) {
  if (!Op.FixedDefs.empty() || !Op.FixedUses.empty())
    return;
  if ((Op.Traits & SetsFlags) && !Op.ReadsFlags)
    Ty.FlagSetters.push_back(&Op);
  if (Op.Defs.size() != 1)
    return;
  if (none_of(Op.Uses, isValue) && !Op.MemoryBytes && !Op.ReadsFlags)
    Ty.Constants.push_back(&Op);
  if (Op.Traits & ZeroesRest)
    Ty.Zeroing.push_back(&Op);
  if (Op.Traits & CancelsItself)
    Ty.Cancelling.push_back(&Op);
  if (Op.Uses.size() == 2 && !Op.ReadsFlags &&
      all_of(Op.Uses,
             [&](const Slot &Use) { return isValue(Use) && Use.Ty == &Ty; }))
    Ty.Binary.push_back(&Op);
}

} // namespace

std::vector<std::string> expandNames(StringRef Pattern) {
  std::vector<std::string> Names;
  for (StringRef Word : words(Pattern))
    expandWord(Word, Names);
  return Names;
}

Catalog::Catalog(const Tables &Spec, const MachineFunction &MF)
    : AddressSpace(Spec.AddressSpace), DensityPercent(Spec.DensityPercent),
      Capacity(Spec.Capacity), MF(MF),
      TRI(*MF.getSubtarget().getRegisterInfo()),
      Names(TargetNames::of(MF.getSubtarget())) {
  Flags = Names.reg(Spec.FlagsRegister);
  Ambient = regs(Spec.AmbientRegisters);
  for (const TypeSpec &Each : Spec.Types)
    addClasses(Each);
  if (!Spec.MaskType.empty())
    Mask = &type(Spec.MaskType);
  for (auto [Ty, Each] : zip(Types, Spec.Types)) {
    addParts(Ty, Each);
    if (Each.Load.empty())
      continue;
    Ty.Load = &operation(Each.Load);
    Ty.Store = &operation(Each.Store);
  }
  for (auto [Id, Each] : enumerate(Spec.Families))
    addFamily(Each, Id, Spec.Lacked);
  Fuel = &type(Spec.FuelType);
  if (!Spec.BallastType.empty())
    Ballast = &type(Spec.BallastType);
}

void Catalog::addClasses(const TypeSpec &Spec) {
  Type &Ty = Types.emplace_back();
  Ty.Id = Types.size() - 1;
  Ty.Bytes = Spec.Bytes;
  Ty.Weight = Spec.Weight;
  Ty.Percent = Spec.Percent;
  Ty.IsScalable = Spec.IsScalable;
  Ty.LeastRegisters = Spec.LeastRegisters;
  Ty.MaxVariables = Spec.MaxVariables;
  auto [Usual, Narrow] = Spec.Classes.split('|');
  for (StringRef Name : words(Usual))
    Ty.Classes.push_back(regClass(Name));
  // Narrow classes come and go between versions.
  for (StringRef Name : words(Narrow))
    if (RegClass Class = Names.regClass(Name))
      Ty.NarrowClasses.push_back(Class);
}

void Catalog::addParts(Type &Ty, const TypeSpec &Spec) {
  ByteMask Covered = 0;
  for (const PartSpec &Each : Spec.Parts) {
    const Type &PartType = type(Each.Type);
    Ty.Parts.push_back({subRegIndex(Each.Index), &PartType,
                        Ty.maskOf(Each.Offset, PartType.Bytes),
                        Each.IsWritable});
    if (Each.IsWritable && &PartType == Ty.Parts.front().Ty) {
      Ty.Members.push_back(Ty.Parts.back());
      Covered |= Ty.Parts.back().Bytes;
    }
  }
  if (Covered != Ty.allBytes())
    Ty.Members.clear();
}

/// Opcodes that this LLVM lacks, or that need a type the target lacks, are left
/// out, so that one table serves several versions and modes.
void Catalog::addFamily(const FamilySpec &Spec, unsigned Id,
                        ArrayRef<std::string> Lacked) {
  for (const std::string &Name : expandNames(Spec.Opcodes)) {
    std::optional<unsigned> Opcode = Names.opcode(Name);
    const Operation *Op = Opcode && !is_contained(Lacked, Name)
                              ? describe(*Opcode, Spec.Operands, Spec.Traits)
                              : nullptr;
    if (!Op)
      continue;
    const Type *Leading = leadingType(*Op);
    Type &Ty = Types[Leading ? Leading->Id : 0];
    if (Ty.Families.empty() || Ty.Families.back().Id != Id)
      Ty.Families.push_back({Id, Spec.Weight, {}});
    Ty.Families.back().Members.push_back(Op);
    addToSubsets(Ty, *Op);
  }
}

Slot Catalog::valueSlot(const MCInstrDesc &Desc, unsigned Index) const {
  Slot Result;
  RegClass Class = compat::operandClass(MF, Desc, Index);
  if (Mask && Class && TRI.getRegSizeInBits(*Class) == 1)
    Class = Mask->Classes.front();
  Result.TiedTo = Desc.getOperandConstraint(Index, MCOI::TIED_TO);
  Result.IsEarlyClobber =
      Desc.getOperandConstraint(Index, MCOI::EARLY_CLOBBER) != -1;
  for (const Type &Ty : Types) {
    RegClass Usual = Ty.Classes.front();
    if (!Class ||
        TRI.getRegSizeInBits(*Usual) != TRI.getRegSizeInBits(*Class) ||
        !TRI.getCommonSubClass(Usual, Class))
      continue;
    Result.Ty = &Ty;
    Result.Class = Class;
    break;
  }
  return Result;
}

Slot Catalog::parseSlot(StringRef Token, Operation &Op) const {
  Slot Result;
  if (Token.consume_front("$")) {
    Result.Kind = Slot::FixedRegister;
    Result.Reg = Token == "noreg" ? MCRegister() : reg(Token);
    return Result;
  }
  Result.Kind = Slot::Immediate;
  Token.consume_front("#");
  if (Token.consume_front("i")) {
    Result.Low = number(Token);
    Result.Count = 0;
  } else if (isAlpha(Token.front())) {
    Result.Kind = Slot::Memory;
    Result.Mode = Token.front();
    Op.MemoryBytes = number(Token.drop_front());
  } else {
    auto [Range, Step] = Token.split('/');
    auto [Low, High] = Range.split("..");
    Result.Low = number(Low);
    Result.Step = Step.empty() ? 1 : number(Step);
    if (!High.empty())
      Result.Count = (number(High) - Result.Low) / Result.Step + 1;
  }
  return Result;
}

bool Catalog::addImplicitOperands(Operation &Op) const {
  auto Add = [&](ArrayRef<MCPhysReg> Regs, SmallVectorImpl<Slot> &Slots) {
    for (MCRegister Reg : Regs) {
      if (Reg == Flags || is_contained(Ambient, Reg))
        continue;
      Slot &Fixed = Slots.emplace_back();
      Fixed.Reg = Reg;
      Fixed.Ty = typeOf(Reg);
    }
    return all_of(Slots, [](const Slot &S) { return S.Ty; });
  };
  Op.ReadsFlags = is_contained(Op.Desc->implicit_uses(), Flags.id());
  return Add(Op.Desc->implicit_defs(), Op.FixedDefs) &&
         Add(Op.Desc->implicit_uses(), Op.FixedUses);
}

const Operation *Catalog::describe(unsigned Opcode, StringRef Operands,
                                   unsigned Traits) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  Operation Op;
  Op.Desc = &TII.get(Opcode);
  Op.Traits = Traits;
  unsigned Index = 0;
  for (; Index < Op.Desc->getNumDefs(); ++Index)
    Op.Defs.push_back(valueSlot(*Op.Desc, Index));

  SmallVector<StringRef> Tokens = words(Operands);
  ArrayRef<StringRef> Left = Tokens;
  while (Index < Op.Desc->getNumOperands()) {
    StringRef Token = Left.empty() ? "" : Left.front();
    bool IsRegister = compat::operandClass(MF, *Op.Desc, Index);
    // A token waits for the first operand that it can describe.
    if (IsRegister &&
        (Token.empty() || Token == "r" || Token == "*" || Token[0] == 'i' ||
         Token[0] == '-' || isDigit(Token[0]))) {
      Op.Uses.push_back(valueSlot(*Op.Desc, Index++));
      Left = Left.drop_front(Token == "r");
      continue;
    }
    if (Token.empty())
      badTable(TII.getName(Opcode) + " has more operands");
    auto [Text, Span] = (Token == "*" ? "0" : Token).split(':');
    Op.Uses.push_back(parseSlot(Text, Op));
    Op.Uses.back().TiedTo = Op.Desc->getOperandConstraint(Index, MCOI::TIED_TO);
    Index += Span.empty() ? 1 : number(Span);
    Left = Left.drop_front(Token != "*");
  }
  if ((!Left.empty() && Left.front() != "*") ||
      Index != Op.Desc->getNumOperands())
    badTable(TII.getName(Opcode) + " has fewer operands");

  auto LacksType = [](const Slot &S) { return isValue(S) && !S.Ty; };
  if (any_of(Op.Defs, LacksType) || any_of(Op.Uses, LacksType) ||
      !addImplicitOperands(Op))
    return nullptr;
  return &Operations.emplace_back(std::move(Op));
}

const Operation &Catalog::operation(StringRef Text, unsigned Traits) {
  auto [Name, Operands] = Text.split(' ');
  const Operation *Op = describe(opcode(Name), Operands, Traits);
  if (!Op)
    badTable(Name + " has an operand of no type");
  return *Op;
}

const Type &Catalog::type(StringRef Name) const {
  for (const Type &Ty : Types)
    if (is_contained(Ty.Classes, regClass(Name)))
      return Ty;
  badTable("no type " + Name);
}

const Type *Catalog::typeOf(MCRegister Reg) const {
  for (const Type &Ty : Types)
    if (Ty.Classes.front()->contains(Reg))
      return &Ty;
  return nullptr;
}

unsigned Catalog::opcode(StringRef Name) const {
  if (std::optional<unsigned> Opcode = Names.opcode(Name))
    return *Opcode;
  badTable("no opcode " + Name);
}

RegClass Catalog::regClass(StringRef Name) const {
  if (RegClass Class = Names.regClass(Name))
    return Class;
  badTable("no register class " + Name);
}

unsigned Catalog::subRegIndex(StringRef Name) const {
  if (unsigned Index = Names.subRegIndex(Name))
    return Index;
  badTable("no sub-register index " + Name);
}

MCRegister Catalog::reg(StringRef Name) const {
  if (MCRegister Reg = Names.reg(Name))
    return Reg;
  badTable("no register " + Name);
}

std::vector<MCRegister> Catalog::regs(StringRef Pattern) const {
  std::vector<MCRegister> Regs;
  for (const std::string &Name : expandNames(Pattern))
    Regs.push_back(reg(Name));
  return Regs;
}

} // namespace rafuzz::gen
