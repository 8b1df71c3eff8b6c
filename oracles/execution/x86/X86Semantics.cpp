// An instruction with a memory operand is translated as its register form, with
// a load before it, a store after it, or both.

#include "oracles/execution/x86/X86Meanings.h"
#include "support/Targets.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz::exec::x86 {
namespace {

constexpr unsigned AddressOperands = 5;

/// Moves of the low bytes, between any of memory and the register files.
const std::pair<const char *, unsigned> NarrowMoves[] = {
    {"KMOVB[kmr]{2}", 1},
    {"KMOVW[kmr]{2}", 2},
    {"KMOVD[kmr]{2}|V?MOVSSZ?(rm|mr|rm_alt)|"
     "V?MOV(DI2PDI|PDI2DI|DI2SS|SS2DI)Z?[mr]{2}",
     4},
    {"KMOVQ[kmr]{2}|V?MOVSDZ?(rm|mr|rm_alt)|"
     "V?MOV(64toPQI|PQIto64|QI2PQI|PQI2QI|64toSD|SDto64)Z?[mr]{2}",
     8},
};

/// The last two register inputs of these may change places.
constexpr const char *Commutative =
    "V?(P(ADD(U?S)?|MIN[SU]|MAX[SU]|MULL|MULHU?|AVG|CMPEQ|TESTN?M)[BWDQ]|"
    "P(AND|OR|XOR)[DQ]?|PMULU?DQ|PMADDWD|PSADBW|(AND|OR|XOR|ADD|MUL)[PS][SD])"
    "(Y|Z|Z128|Z256)?rr(k|kz)?|K(AND|OR|ADD).(rr|kk)";

/// A late pass moves these to the domain of floating point.
std::string inIntegerDomain(StringRef Name) {
  static const std::pair<Regex, const char *> Twins[] = {
      {Regex("^V(ANDN?|X?OR)PS"), "VP\\1D"},
      {Regex("^V(ANDN?|X?OR)PD"), "VP\\1Q"},
      {Regex("UNPCK([LH])PS"), "PUNPCK\\1DQ"},
      {Regex("^VINSERTF"), "VINSERTI"},
      {Regex("^VPERMPS"), "VPERMD"}};
  for (const auto &[Pattern, Twin] : Twins)
    if (Pattern.match(Name))
      return Pattern.sub(Twin, Name);
  return Name.str();
}

/// What is known about an opcode.
struct Form {
  enum {
    Computes,
    Address,
    Jump,
    Branch,
    Push,
    Pop,
    ZeroUpperLanes,
    Unknown
  } Kind = Computes;
  /// The register form.
  const MCInstrDesc *Desc = nullptr;
  StringRef Name;
  /// The same in every encoding. The inputs tell the length of the vectors.
  StringRef Operation;
  /// For a shift of vectors to the left, the addition of such vectors.
  StringRef Doubling;
  Meaning Apply = nullptr;
  unsigned NarrowBytes = 0;
  bool IsCommutative = false;
  /// The first operand of the address, if there is one.
  std::optional<unsigned> Memory;
};

class X86Semantics final : public Semantics {
public:
  explicit X86Semantics(const TargetSubtargetInfo &Subtarget)
      : Names(TargetNames::of(Subtarget)),
        Is64Bit(Subtarget.getTargetTriple().isArch64Bit()),
        IsWin64(Is64Bit && Subtarget.getTargetTriple().isOSWindows()),
        Flags(Names.reg("EFLAGS")), Control(Names.reg("MXCSR")),
        StackPointer(Names.reg(Is64Bit ? "RSP" : "ESP")) {}

  RegisterSpec registers() const override {
    RegisterSpec Spec;
    Spec.Whole = {{"GR64", 8}, {"VR512", 64}, {"VK64", 8}};
    Spec.Flags = "EFLAGS";
    Spec.StackPointer = Is64Bit ? "RSP" : "ESP";
    Spec.Arguments = {Is64Bit ? "RDI" : "ECX", Is64Bit ? "RSI" : "EDX"};
    if (IsWin64)
      Spec.Arguments = {"RCX", "RDX"};
    Spec.Result = Is64Bit ? "RAX" : "EAX";
    Spec.ReturnAddressBytes = Is64Bit ? 8 : 4;
    return Spec;
  }

  bool zeroesRest(const MachineInstr &MI, unsigned Written,
                  unsigned Whole) const override {
    if (Whole == 8)
      return Written == 4;
    const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
    return MI.isPseudo() || TII.getName(MI.getOpcode()).starts_with("V");
  }

  std::optional<Cells> conditionOfCall(Translator &T) const override {
    if (!T.name().ends_with_insensitive("cc"))
      return std::nullopt;
    return condition(
        T, T.operand(T.instr().getDesc().getNumOperands() - 1).getImm());
  }

  void translate(Translator &T) override;

private:
  Form describe(const MachineInstr &MI) const;
  Cells address(Translator &T, unsigned First) const;
  void compute(Translator &T, const Form &F) const;
  Cells abstract(Operation &O, const Form &F) const;

  const TargetNames &Names;
  bool Is64Bit, IsWin64;
  MCRegister Flags, Control, StackPointer;
  DenseMap<unsigned, Form> Forms;
};

Form X86Semantics::describe(const MachineInstr &MI) const {
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  Form F;
  F.Desc = &MI.getDesc();
  F.Name = TII.getName(MI.getOpcode());
  // APX's encodings have the operands and the meaning of the older ones.
  for (StringRef Suffix : {"_ND", "_EVEX"})
    F.Name.consume_back(Suffix);
  F.Kind = matches("LEA(32|64|64_32)r", F.Name) ? Form::Address
           : F.Name == "JMP_1"                  ? Form::Jump
           : F.Name == "JCC_1"                  ? Form::Branch
           : matches("PUSH(32|64)r", F.Name)    ? Form::Push
           : matches("POP(32|64)r", F.Name)     ? Form::Pop
                                                : Form::Computes;
  if (F.Name == "VZEROUPPER")
    F.Kind = Form::ZeroUpperLanes;
  if (F.Kind != Form::Computes)
    return F;
  for (auto [Index, Info] : enumerate(F.Desc->operands()))
    if (Info.OperandType == MCOI::OPERAND_MEMORY && !F.Memory)
      F.Memory = Index;
  for (auto [Pattern, Bytes] : NarrowMoves)
    if (matches(Pattern, F.Name))
      F.NarrowBytes = Bytes;
  if (F.NarrowBytes)
    return F;

  if (size_t Letter = F.Name.rfind('m');
      F.Memory && Letter != StringRef::npos) {
    std::string Twin = F.Name.str();
    Twin[Letter] = 'r';
    if (std::optional<unsigned> Opcode = Names.opcode(Twin)) {
      F.Desc = &TII.get(*Opcode);
      F.Name = TII.getName(*Opcode);
    }
  }
  static const Regex Length("^(V.*[A-Z0-9])(Z128|Z256|Z|Y)(r.*)$");
  static StringSet<> Operations;
  F.Operation = Operations.insert(Length.sub("\\1\\3", inIntegerDomain(F.Name)))
                    .first->getKey();
  if (matches("V?PSLL[WDQ]ri", F.Operation))
    F.Doubling =
        Operations.insert(Regex("SLL(.)ri").sub("ADD\\1rr", F.Operation))
            .first->getKey();
  F.Apply = meaningOf(F.Name);
  F.IsCommutative = matches(Commutative, F.Name);
  if (F.Desc->mayLoad() || F.Desc->mayStore() || F.Desc->isBranch() ||
      (F.Desc->isCommutable() && !F.Apply && !F.IsCommutative))
    F.Kind = Form::Unknown;
  return F;
}

Cells X86Semantics::address(Translator &T, unsigned First) const {
  if (T.operand(First + 4).getReg())
    T.unsupported("a segment");
  // The base of a constant is at most the program counter.
  if (T.operand(First + 3).isCPI())
    return T.read(First + 3);
  Cells Sum =
      T.apply(Micro::Add, T.zeroExtend(T.read(First), 8), T.read(First + 3));
  if (T.operand(First + 2).getReg())
    Sum = T.apply(Micro::Add, Sum,
                  T.apply(Micro::Multiply, T.zeroExtend(T.read(First + 2), 8),
                          T.read(First + 1)));
  return Sum.atMost(Is64Bit ? 8 : 4);
}

/// Also writes every result but the first.
Cells X86Semantics::abstract(Operation &O, const Form &F) const {
  Translator &T = O.T;
  // A late pass shifts by one with an addition.
  bool Doubles =
      !F.Doubling.empty() &&
      T.operand(T.instr().getDesc().getNumOperands() - 1).getImm() == 1;
  if (Doubles)
    O.In.back() = O.In.front();
  if (F.IsCommutative || Doubles) {
    Cells Last = O.In.pop_back_val();
    O.In.back() = T.unordered(O.In.back(), Last);
  }
  for (MCRegister Reg : F.Desc->implicit_uses())
    if (Reg != Control)
      O.In.push_back(Reg == Flags ? T.flag(Translator::Carry)
                                  : T.readRegister(Reg));
  Cells Hash = T.abstract(Doubles ? F.Doubling : F.Operation, O.In);
  for (unsigned Def = 1; Def < F.Desc->getNumDefs(); ++Def)
    T.write(Def, T.expand(Hash, Def, T.sizeOf(Def)));
  for (MCRegister Reg : F.Desc->implicit_defs())
    if (Reg == Flags)
      T.addSettingFlags(Hash.slice(0, 1), Hash.slice(1, 1), T.constant(0),
                        false);
    else
      T.writeRegister(Reg, T.expand(Hash, Reg.id(), T.readRegister(Reg).Size));
  return T.expand(Hash, 0, O.Size);
}

void X86Semantics::compute(Translator &T, const Form &F) const {
  const MCInstrDesc &Desc = T.instr().getDesc();
  Cells Address = F.Memory ? address(T, *F.Memory) : Cells();
  Operation O{T, F.Name};
  O.Size = F.NarrowBytes ? F.NarrowBytes : T.sizeOf(*F.Desc, 0);
  for (unsigned Index = Desc.getNumDefs(); Index < Desc.getNumOperands();) {
    if (Index != F.Memory) {
      O.In.push_back(T.read(Index++));
      continue;
    }
    if (Desc.mayLoad())
      O.In.push_back(
          T.load(Address, F.NarrowBytes ? O.Size : T.sizeOf(*F.Desc, Index)));
    Index += AddressOperands;
  }
  Cells Result = F.NarrowBytes ? O.In[0].atMost(O.Size)
                 : F.Apply     ? F.Apply(O)
                               : abstract(O, F);
  if (F.Memory && Desc.mayStore())
    T.store(Address, Result);
  else if (Desc.getNumDefs())
    T.write(0, Result);
}

void X86Semantics::translate(Translator &T) {
  auto [Entry, IsNew] = Forms.try_emplace(T.instr().getOpcode());
  if (IsNew)
    Entry->second = describe(T.instr());
  const Form &F = Entry->second;
  unsigned Word = Is64Bit ? 8 : 4;
  switch (F.Kind) {
  case Form::Computes:
    return compute(T, F);
  case Form::Address:
    return T.write(0, address(T, 1));
  case Form::Jump:
    return T.jump(*T.operand(0).getMBB());
  case Form::Branch:
    return T.branch(condition(T, T.operand(1).getImm()),
                    *T.operand(0).getMBB());
  case Form::Push:
    T.writeRegister(StackPointer,
                    T.apply(Micro::Subtract, T.stackPointer(), Word));
    return T.store(T.stackPointer(), T.read(0));
  case Form::Pop:
    T.write(0, T.load(T.stackPointer(), Word));
    return T.writeRegister(StackPointer,
                           T.apply(Micro::Add, T.stackPointer(), Word));
  case Form::ZeroUpperLanes:
    for (unsigned Index : seq(Is64Bit ? 16 : 8)) {
      Cells Whole = T.readRegister(Names.reg("ZMM" + std::to_string(Index)));
      T.move(Whole.dropFront(16), T.constant(0));
    }
    return;
  case Form::Unknown:
    return T.unsupported("the operation");
  }
}

} // namespace
} // namespace rafuzz::exec::x86

std::unique_ptr<rafuzz::exec::Semantics>
rafuzz::exec::x86Semantics(const TargetSubtargetInfo &Subtarget) {
  return std::make_unique<x86::X86Semantics>(Subtarget);
}
