#include "oracles/execution/amdgcn/AMDGCNArithmetic.h"

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz::exec::amdgcn {
namespace {

/// An operation, whatever its encoding.
struct Meaning {
  std::string Name;
  /// Whether the opcode has its first two sources the other way round.
  bool IsSwapped = false;
  bool IsCommutative = false;
};

const Meaning &meaningOf(StringRef Opcode) {
  static StringMap<Meaning> Known;
  auto [Entry, IsNew] = Known.try_emplace(Opcode);
  Meaning &Found = Entry->second;
  if (!IsNew)
    return Found;
  Found.Name = Opcode;
  auto Replace = [&](StringRef Pattern, StringRef With) {
    std::string Old =
        std::exchange(Found.Name, Regex(Pattern).sub(With, Found.Name));
    return Old != Found.Name;
  };
  while (Replace(
      "_(e32|e64|term|mac|vgprcd|nosdst|IMM|PSEUDO|twoaddr|threeaddr)(_|$)",
      "\\2"))
    ;
  Replace("^(AV_MOV|V_ACCVGPR_[A-Z]+)_", "V_MOV_");
  Replace("^V_(FMAC|FMAAK|FMAMK)_", "V_FMA_");
  Replace("^V_(MAC|MADAK|MADMK)_", "V_MAD_");
  Replace("^S_MOVK_I32", "S_MOV_B32");
  Replace("^([SV]_(ADD|MUL|CMP))[KX]_", "\\1_");
  Replace("^S_CMP_(EQ|LG)_I", "S_CMP_\\1_U");
  Found.IsSwapped = Replace("^(V_[A-Z]+)REV_",
                            Found.Name.starts_with("V_BF") ? "\\0" : "\\1_") ||
                    Replace("_CMP_(N?)G([TE])_", "_CMP_\\1L\\2_");
  Found.IsCommutative = matches(
      "[SV]_(ADDC?|AND|X?N?OR|NAND|MUL|MIN|MAX|MED3|MIN3|MAX3|MAD|FMA|ADD3|OR3|"
      "XAD|SAD|LERP|ABSDIFF|CMP_(EQ|NE|N?LG|NEQ|O|U))_.*",
      Found.Name);
  return Found;
}

struct Operands {
  ArrayRef<MachineOperand> Results;
  SmallVector<Cells, 4> Sources;
  /// Of each source, and then the options.
  SmallVector<int64_t, 4> Modifiers, Options;
};

Operands readOperands(Translator &T, StringRef Opcode,
                      ArrayRef<MachineOperand> Results,
                      ArrayRef<MachineOperand> Rest) {
  auto HasClass = [&](unsigned Index) {
    return Index < T.instr().getDesc().getNumOperands() &&
           compat::operandClass(T.function(), T.instr().getDesc(), Index);
  };
  bool HasLiteral = matches("S_.*|.*(AK|MK)_F.*|.*PSEUDO", Opcode);
  unsigned Bytes = matches("S_[A-Z0-9_]+64.*|.*MOV_B64.*", Opcode) ? 8 : 4;
  Operands Found{Results, {}, {}, {}};
  int64_t Modifier = 0;
  for (const MachineOperand &MO : Rest)
    if (HasClass(MO.getOperandNo()) || HasLiteral || !MO.isImm()) {
      Cells Value = T.readOperand(MO);
      Found.Sources.push_back(MO.isReg() ? Value : Value.atMost(Bytes));
      Found.Modifiers.push_back(std::exchange(Modifier, 0));
    } else if (&MO != &Rest.back() && HasClass(MO.getOperandNo() + 1)) {
      Modifier = MO.getImm();
    } else {
      Found.Options.push_back(MO.getImm());
    }
  if (meaningOf(Opcode).IsSwapped) {
    std::swap(Found.Sources[0], Found.Sources[1]);
    std::swap(Found.Modifiers[0], Found.Modifiers[1]);
  }
  return Found;
}

ArrayRef<MachineOperand> explicitOperands(const MachineInstr &MI) {
  return {MI.operands_begin(), MI.getNumExplicitOperands()};
}

Cells hashOf(Translator &T, const Meaning &Is, const Operands &Own,
             SmallVector<Cells, 4> Inputs) {
  for (auto [Input, Modifier] : zip(Inputs, Own.Modifiers))
    if (Modifier)
      Input = T.expand(Input, Modifier, 8);
  if (Is.IsCommutative && Inputs.size() > 1)
    Inputs[0] = Inputs[1] = T.unordered(Inputs[0], Inputs[1]);
  for (auto [Index, Option] : enumerate(Own.Options))
    if (Option)
      Inputs.push_back(T.constant(Index << 32 | Option));
  return T.abstract(Is.Name, Inputs);
}

/// \p Kind is the middle of a name such as `S_ANDN2_B32`.
std::optional<Cells> bitwise(Translator &T, StringRef Kind, Cells A, Cells B) {
  auto Not = [&](Cells Value) { return T.apply(Micro::Xor, Value, -1); };
  if (Kind.consume_back("N2"))
    B = Not(B);
  bool Negates = Kind == "XNOR" || Kind == "NAND" || Kind == "NOR";
  if (!Negates && !is_contained({"AND", "OR", "XOR"}, Kind))
    return std::nullopt;
  Cells Result = T.apply(Kind.ends_with("AND")   ? Micro::And
                         : Kind.starts_with("X") ? Micro::Xor
                                                 : Micro::Or,
                         A, B);
  return Negates ? Not(Result) : Result;
}

/// Those that frames, loops and other encodings are made of.
std::optional<Cells> realResult(Translator &T, StringRef Name,
                                ArrayRef<Cells> In,
                                const MachineOperand &First) {
  StringRef Kind = Name.drop_front(2).split('_').first;
  if (Kind == "MOV")
    return In[0];
  if (Kind == "NOT")
    return T.apply(Micro::Xor, In[0], -1);
  if (Kind.ends_with("REV") && First.isImm() && Name.ends_with("32"))
    return T.constant(reverseBits<uint32_t>(First.getImm()), 4);
  if (Kind.starts_with("BITSET") && First.isImm())
    return T.apply(Kind.back() == '1' ? Micro::Or : Micro::AndNot, In[1],
                   int64_t(1) << First.getImm());
  if (In.size() < 2)
    return std::nullopt;
  if (matches("[SV]_ADD(_CO)?_[IU]32", Name))
    return T.apply(Micro::Add, In[0], In[1]);
  if (matches("[SV]_LSH[LR]_B32", Name))
    return T.apply(Kind == "LSHL" ? Micro::ShiftLeft : Micro::ShiftRight, In[0],
                   T.apply(Micro::And, In[1], 31));
  return In.size() == 2 ? bitwise(T, Kind, In[0], In[1]) : std::nullopt;
}

std::optional<Cells> realTest(Translator &T, StringRef Name,
                              ArrayRef<Cells> In) {
  if (Name == "S_BITCMP1_B32")
    return T.bit(
        T.apply(Micro::ShiftRight, In[0], T.apply(Micro::And, In[1], 31)), 0);
  if (!matches("[SV]_CMP_(EQ|NE|LG)_U(32|64)", Name))
    return std::nullopt;
  Cells AreEqual = T.apply(Micro::Equal, In[0], In[1]).atMost(1);
  return Name.contains("_EQ_") ? AreEqual : T.isZero(AreEqual);
}

/// One computation of the vector unit. An instruction may have two.
class VectorPart {
public:
  VectorPart(Translator &T, const Wave &W, const MCInstrDesc &Desc,
             ArrayRef<MachineOperand> Results, ArrayRef<MachineOperand> Rest);
  void write();

private:
  Cells resultFor(unsigned Thread, Cells &Bit);
  Cells copyOf(Cells Value) {
    Cells Held = T.temporary(Value.Size);
    T.move(Held, Value);
    return Held;
  }

  Translator &T;
  const Wave &W;
  const MCInstrDesc &Desc;
  StringRef Opcode;
  const Meaning &Is;
  Operands Own;
  const MachineOperand &First;
  Cells Vector, Mask;
};

VectorPart::VectorPart(Translator &T, const Wave &W, const MCInstrDesc &Desc,
                       ArrayRef<MachineOperand> Results,
                       ArrayRef<MachineOperand> Rest)
    : T(T), W(W), Desc(Desc),
      Opcode(T.function().getSubtarget().getInstrInfo()->getName(
          Desc.getOpcode())),
      Is(meaningOf(Opcode)), Own(readOperands(T, Opcode, Results, Rest)),
      First(Rest.front()) {
  if (Desc.hasImplicitUseOfPhysReg(W.Names.reg("VCC"))) {
    Own.Sources.push_back(T.readRegister(W.VCC));
    Own.Modifiers.push_back(0);
  }
  // A move takes along the lanes that run nothing.
  if (matches("V_MOV_B(32|64)", Is.Name)) {
    Vector = copyOf(Own.Sources[0]);
    return;
  }
  bool HasVector = !Results.empty() && T.isPerThread(Results[0].getReg());
  if (HasVector)
    Vector = T.temporary(T.readOperand(Results[0]).Size);
  Mask = copyOf(T.constant(0, W.maskBytes()));
  for (unsigned Thread : seq(Translator::NumThreads)) {
    Cells Bit, Value = resultFor(Thread, Bit);
    if (HasVector)
      W.setForThread(T, Vector, Thread, Value);
    if (Results.size() == HasVector && Desc.implicit_defs().empty())
      continue;
    Bit = T.select(T.bit(T.enabled(), Thread), Bit, T.constant(0, 1));
    T.move(Mask.atMost(1), T.apply(Micro::Or, Mask.atMost(1),
                                   T.apply(Micro::ShiftLeft, Bit, Thread)));
  }
}

Cells VectorPart::resultFor(unsigned Thread, Cells &Bit) {
  SmallVector<Cells, 4> In;
  for (Cells Each : Own.Sources)
    In.push_back(W.ofThread(T, Each, Thread));
  if (matches("V_(CNDMASK|ADDC|SUBB)_.*", Is.Name))
    In[2] = T.bit(In[2], Thread);
  if (Is.Name == "V_MOV_B32_dpp") {
    unsigned Other = Own.Options[0] >> 2 * Thread & 3;
    return T.select(T.bit(T.enabled(), Other),
                    W.ofThread(T, Own.Sources[1], Other), In[0]);
  }
  if (Is.Name == "V_PK_MOV_B32") {
    Cells Both = T.temporary(8);
    for (unsigned Half : {0, 1})
      T.move(Both.slice(4 * Half, 4),
             In[Half].slice(
                 Own.Modifiers[Half] & 4 && In[Half].Size > 4 ? 4 : 0, 4));
    return Both;
  }
  bool IsPlain = all_of(concat<int64_t>(Own.Modifiers, Own.Options),
                        [](int64_t Each) { return !Each; });
  if (IsPlain && Is.Name == "V_CNDMASK_B32")
    return T.select(In[2], In[1], In[0]);
  if (std::optional<Cells> Test = realTest(T, Is.Name, In))
    return Bit = *Test;
  std::optional<Cells> Real =
      IsPlain ? realResult(T, Is.Name, In, First) : std::nullopt;
  if (Real && Is.Name != "V_ADD_CO_U32")
    return *Real;
  Cells Hash = hashOf(T, Is, Own, In);
  Bit = T.bit(Hash, 0);
  return Real ? *Real : T.expand(Hash, 0, std::max(Vector.Size / W.Size, 1U));
}

void VectorPart::write() {
  for (const MachineOperand &Result : Own.Results)
    T.writeOperand(Result, T.isPerThread(Result.getReg()) ? Vector : Mask);
  if (Desc.hasImplicitDefOfPhysReg(W.Names.reg("VCC")))
    T.writeRegister(W.VCC, Mask);
  if (Opcode.starts_with("V_CMPX_"))
    T.writeRegister(W.Exec, Mask);
}

} // namespace

Wave::Wave(const TargetSubtargetInfo &Subtarget)
    : Names(TargetNames::of(Subtarget)),
      Size(Subtarget.checkFeatures("+wavefrontsize32") ? 32 : 64),
      Exec(Names.reg(Size == 32 ? "EXEC_LO" : "EXEC")),
      VCC(Names.reg(Size == 32 ? "VCC_LO" : "VCC")), SCC(Names.reg("SCC")) {}

Cells Wave::ofThread(Translator &T, Cells Value, unsigned Thread) const {
  if (Value.Size < vectorBytes())
    return Value;
  if (Value.Size == vectorBytes())
    return Value.slice(Thread * DwordBytes, DwordBytes);
  Cells Own = T.temporary(Value.Size / Size);
  for (unsigned At = 0; At < Own.Size; At += DwordBytes)
    T.move(Own.slice(At, DwordBytes),
           Value.slice(At * Size + Thread * DwordBytes, DwordBytes));
  return Own;
}

void Wave::setForThread(Translator &T, Cells Vector, unsigned Thread,
                        Cells Value) const {
  for (unsigned At = 0; At < Value.Size; At += DwordBytes)
    T.move(Vector.slice(At * Size + Thread * DwordBytes, DwordBytes),
           Value.slice(At, DwordBytes));
}

Cells Wave::ofFirstThread(Translator &T, Cells Value) const {
  Cells Found = ofThread(T, Value, 0);
  for (unsigned Thread : reverse(seq(Translator::NumThreads)))
    Found =
        T.select(T.bit(T.enabled(), Thread), ofThread(T, Value, Thread), Found);
  return Found;
}

void translateScalar(Translator &T, const Wave &W) {
  const MCInstrDesc &Desc = T.instr().getDesc();
  ArrayRef<MachineOperand> All = explicitOperands(T.instr());
  ArrayRef<MachineOperand> Rest = All.drop_front(Desc.getNumDefs());
  if (Rest.empty() || T.instr().mayLoadOrStore() || Desc.isBranch())
    return T.unsupported("the operation");
  const Meaning &Is = meaningOf(T.name());
  StringRef Name = Is.Name;
  Operands Own =
      readOperands(T, T.name(), All.take_front(Desc.getNumDefs()), Rest);
  bool SavesExec = Name.contains("SAVEEXEC");
  if (SavesExec)
    Own.Sources.push_back(T.readRegister(W.Exec));
  if (Desc.hasImplicitUseOfPhysReg(W.SCC))
    Own.Sources.push_back(T.readRegister(W.SCC));

  std::optional<Cells> Flag = realTest(T, Name, Own.Sources);
  std::optional<Cells> Result =
      Name.starts_with("S_CSELECT_")
          ? T.select(Own.Sources[2], Own.Sources[0], Own.Sources[1])
          : realResult(T, Name, Own.Sources, Rest.front());
  if (Result && Name.contains("_B"))
    Flag = T.isZero(T.isZero(*Result));
  else if (Result)
    Flag = T.bit(T.expand(T.unordered(Own.Sources[0], Own.Sources[1]),
                          Name.contains("_I"), 8),
                 0);
  if (!Result && !Flag) {
    Cells Hash = hashOf(T, Is, Own, Own.Sources);
    Flag = T.bit(Hash, 0);
    Result =
        T.expand(Hash, 0, Own.Results.empty() ? 1 : T.readOperand(All[0]).Size);
  }
  if (Desc.hasImplicitDefOfPhysReg(W.SCC))
    T.writeRegister(W.SCC, *Flag);
  if (!Own.Results.empty())
    T.writeOperand(All[0], SavesExec ? Own.Sources[1] : *Result);
  if (SavesExec)
    T.writeRegister(W.Exec, *Result);
}

void translateVector(Translator &T, const Wave &W) {
  const MCInstrDesc &Desc = T.instr().getDesc();
  ArrayRef<MachineOperand> All = explicitOperands(T.instr());
  ArrayRef<MachineOperand> Rest = All.drop_front(Desc.getNumDefs());
  StringRef Name = T.name();
  if (Name == "V_READFIRSTLANE_B32")
    return T.writeOperand(All[0], W.ofFirstThread(T, T.readOperand(All[1])));
  if (Name == "V_SWAP_B32") {
    Cells Second = T.readEnabled(Rest[1]);
    T.writeOperand(All[0], T.readOperand(Rest[0]));
    return T.writeOperand(All[1], Second);
  }
  if (Rest.empty())
    return T.unsupported("the operation");
  if (!Name.consume_front("V_DUAL_"))
    return VectorPart(T, W, Desc, All.take_front(Desc.getNumDefs()), Rest)
        .write();

  SmallVector<VectorPart, 2> Parts;
  auto [X, Y] = Name.rsplit("_gfx").first.split("_X_");
  for (StringRef Half : {X, Y}) {
    std::optional<unsigned> Opcode = W.Names.opcode(("V_" + Half).str());
    if (!Opcode)
      return T.unsupported("the operation");
    const MCInstrDesc &Own =
        T.function().getSubtarget().getInstrInfo()->get(*Opcode);
    Parts.emplace_back(T, W, Own, All.slice(Parts.size(), 1),
                       Rest.take_front(Own.getNumOperands() - 1));
    Rest = Rest.drop_front(Own.getNumOperands() - 1);
  }
  for (VectorPart &Each : Parts)
    Each.write();
}

} // namespace rafuzz::exec::amdgcn
