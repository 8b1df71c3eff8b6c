// The scalar and the vector unit. All encodings of an operation are first put
// in one form: its sources, their modifiers, and then its options.

#include "oracles/lift/Operands.h"
#include "oracles/rules/amdgcn/Lifting.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {
namespace {

/// Among the modifiers of a packed source.
constexpr uint64_t LowFromHigh = 4, HighFromHigh = 8;
/// The options of an SDWA form.
constexpr uint64_t FirstWordSelector = 4, PreservesRest = 2;

class Computation {
public:
  Computation(Lifting &L, const Opcode &Info)
      : L(L), Info(Info), Stem(Info.Stem) {}

  /// From the instruction's operands, which may hold a second computation.
  void read(ArrayRef<MachineOperand> Results, ArrayRef<MachineOperand> Rest);
  void lift();

  Operation Op;

private:
  bool isPlain() const {
    auto IsZero = [](uint64_t Each) { return !Each; };
    return all_of(Modifiers, IsZero) && all_of(Options, IsZero);
  }
  void exchangeSources();
  SmallVector<uint64_t, 6> constants() const;
  bool liftMove();
  bool liftPartialMove();
  bool liftBitwise();
  bool liftSum();
  void emit();

  Lifting &L;
  const Opcode &Info;
  StringRef Stem;
  SmallVector<uint64_t, 4> Modifiers, Options;
};

void Computation::read(ArrayRef<MachineOperand> Results,
                       ArrayRef<MachineOperand> Rest) {
  bool HasLiteral = Info.Name.contains("AK_F") || Info.Name.contains("MK_F") ||
                    Info.Name.starts_with("S_");
  auto ClassOf = [&](unsigned Index) {
    return L.Builder.operandClass(L.MI.getDesc(),
                                  Rest.front().getOperandNo() + Index);
  };
  uint64_t Modifier = 0;
  for (const MachineOperand &MO : Results)
    Op.Defs.push_back(L.Where.of(MO));
  for (auto [Index, MO] : enumerate(Rest)) {
    const TargetRegisterClass *Class = ClassOf(Index);
    if (Class || !MO.isImm() || HasLiteral ||
        Info.Name.ends_with("IMM_PSEUDO") || Info.Name.starts_with("ENTER_")) {
      unsigned Bits = Class             ? L.Builder.registerInfo()
                                              .getRegSizeInBits(*Class)
                                              .getFixedValue()
                      : Op.Defs.empty() ? 32
                                        : 8 * Op.Defs.front().size();
      Op.Uses.push_back(L.value(MO, Bits == 1   ? L.MaskBytes
                                    : Bits > 32 ? 8
                                                : 4));
      Modifiers.push_back(std::exchange(Modifier, 0));
    } else if (ClassOf(Index + 1)) {
      Modifier = MO.getImm();
    } else {
      Options.push_back(MO.getImm());
    }
  }
  // How many exports it waits for.
  if (Stem.ends_with("_inreg") || Stem.contains("_inreg_"))
    Options.pop_back();
  // These have only 16 bits for the immediate.
  if (StringRef Name = Info.Name.split('_').second.split('_').first;
      is_contained({"MOVK", "ADDK", "MULK", "CMPK"}, Name) &&
      Op.Uses.back().Literal) {
    uint64_t &Number = *Op.Uses.back().Literal;
    Number = Info.Name.ends_with("U32") ? uint16_t(Number)
                                        : SignExtend64<16>(Number);
  }
  if (Info.Table && Stem.contains("SAVEEXEC"))
    Op.Uses.push_back(L.exec());
  // A dual selection may name its mask.
  else if (Stem != "V_CNDMASK_B32" || Op.Uses.size() < 3)
    L.addImplicits(Info, Op);
  Modifiers.resize(Op.Uses.size());
  if (Info.IsReversed)
    exchangeSources();
}

void Computation::exchangeSources() {
  std::swap(Op.Uses[0], Op.Uses[1]);
  std::swap(Modifiers[0], Modifiers[1]);
  // Unless the operation is packed, that bit of the first source says which
  // half of the result is written.
  if ((Modifiers[0] ^ Modifiers[1]) & HighFromHigh &&
      none_of(ArrayRef<StringRef>{"V_PK_", "_MIX", "_DOT"},
              [&](StringRef Part) { return Stem.contains(Part); })) {
    Modifiers[0] ^= HighFromHigh;
    Modifiers[1] ^= HighFromHigh;
  }
  if (Stem.ends_with("_sdwa"))
    std::swap(Options.end()[-1], Options.end()[-2]);
}

/// Only those that a shorter encoding could not leave out.
SmallVector<uint64_t, 6> Computation::constants() const {
  SmallVector<uint64_t, 6> All;
  for (auto [Index, Each] : enumerate(Modifiers))
    if (Each)
      All.append({Index, Each});
  for (auto [Index, Each] : enumerate(Options))
    if (Each)
      All.append({~Index, Each});
  return All;
}

bool Computation::liftMove() {
  if (Op.Defs.empty() || Op.Uses.empty() || !isPlain())
    return false;
  Place To = Op.Defs[0], From = Op.Uses[0];
  if (Stem.starts_with("V_SWAP_B")) {
    L.Builder.copy(Op.Defs[0], Op.Uses[0]);
    L.Builder.copy(Op.Defs[1], Op.Uses[1]);
    L.Builder.commit();
    return true;
  }
  if (From.Literal && (Stem == "V_BFREV_B32" || Stem == "S_BREV_B32"))
    From.Literal = reverseBits<uint32_t>(*From.Literal);
  else if (From.Literal && Stem == "V_NOT_B32")
    From.Literal = ~*From.Literal;
  else if (!Stem.starts_with("S_MOV_B") &&
           !is_contained({"V_MOV_B32", "V_MOV_B64", "V_MOV_B16_t16"}, Stem))
    return false;
  if (From.Literal)
    From = Place::literal(*From.Literal, To.size());
  L.Builder.move(To, From);
  return true;
}

bool Computation::liftPartialMove() {
  auto Half = [](const Place &Whole, bool IsHigh, unsigned Bytes) {
    return Whole.Members.size() > 1
               ? Whole.source(IsHigh)
               : Whole.source(0).slice(IsHigh && !Whole.Literal ? Bytes : 0,
                                       Bytes);
  };
  if (Stem == "V_PK_MOV_B32" && !Options.back() &&
      !((Modifiers[0] | Modifiers[1]) & ~(LowFromHigh | HighFromHigh))) {
    L.Builder.overwrite(Op.Defs[0]);
    for (auto [Index, Member] : enumerate(Op.Defs[0].Members))
      L.Builder.transfer(Member.Bytes, Half(Op.Uses[Index],
                                            Modifiers[Index] & LowFromHigh, 4));
  } else if (Stem == "V_MOV_B32_sdwa" && Options.size() == 4 && !Modifiers[0] &&
             !Options[0] && Options[1] / 2 == FirstWordSelector / 2 &&
             Options[2] == PreservesRest &&
             Options[3] / 2 == FirstWordSelector / 2 && Op.Uses.size() == 2) {
    Range To = Op.Defs[0].Members.front().Bytes;
    // The expansion of a copy calls the other half undefined, and keeps it.
    Op.Uses[1].IsUndef &= Op.Uses[1].Reg.isVirtual();
    L.Builder.transfer(To, Op.Uses[1].source(0));
    L.Builder.transfer(To.slice(Options[1] % 2 * 2, 2),
                       Half(Op.Uses[0], Options[3] % 2, 2));
  } else {
    return false;
  }
  L.Builder.commit();
  return true;
}

bool Computation::liftBitwise() {
  if (Op.Defs.empty() || Op.Uses.empty())
    return false;
  Place To = Op.Defs[0], From = Op.Uses[0];
  if (From.Literal && (Stem == "S_BITSET0_B32" || Stem == "S_BITSET1_B32")) {
    L.bitwise(Stem == "S_BITSET0_B32" ? AndNotTable : OrTable, To, Op.Uses[1],
              Place::literal(SignExtend64<32>(1U << *From.Literal % 32), 4));
    return true;
  }
  if (Stem.contains("SAVEEXEC") && Info.Table) {
    Place Before = L.copyOf(L.exec());
    L.bitwise(Info.Table, L.exec(), From, Op.Uses[1]);
    L.test(L.exec());
    L.Builder.move(To, Before);
    return true;
  }
  if (To.IsZero)
    To = L.temporary(To.size());
  if (Info.Table) {
    L.bitwise(Info.Table, To, From, Op.Uses[1]);
  } else if (Stem.starts_with("S_NOT_B")) {
    L.bitwise(XorTable, To, From, Place::literal(~0ULL, To.size()));
  } else if (Stem.starts_with("S_WQM_B")) {
    // It adds the neighbours of the threads that it is given.
    Op.Defs = {L.temporary(To.size())};
    emit();
    L.bitwise(OrTable, To, From, Op.Defs[0]);
  } else {
    return false;
  }
  // On a result, the flag was about the rest of the register.
  To.IsUndef = false;
  L.test(To);
  return true;
}

/// Frame lowering regroups these.
bool Computation::liftSum() {
  if (!is_contained({"S_ADD_I32", "S_ADD_U32", "V_ADD_U32", "V_ADD_CO_U32"},
                    Stem) ||
      !isPlain())
    return false;
  Place To = Op.Defs[0];
  if (Op.Defs.size() == 1) {
    L.add(To, Op.Uses[0], Op.Uses[1], 0);
    return true;
  }
  Place Sum = L.temporary(To.size());
  L.add(Sum, Op.Uses[0], Op.Uses[1], 0, L.Builder.frame()->after().of(To.Reg));
  Op.Defs.erase(Op.Defs.begin());
  emit();
  L.Builder.move(To, Sum);
  return true;
}

void Computation::emit() {
  Op.Family = Stem == Info.Stem ? Info.Family : hashName(Stem);
  if (Stem == "V_CMP_NE_U32" && Op.Uses[0].Literal == 1U)
    exchangeSources();
  if (Stem == "V_CMP_NE_U32" && Op.Uses[1].Literal == 1U)
    Op.Means = Meaning::NotOne;
  if (Info.IsSymmetric && Op.Uses.size() > 1) {
    exchangeSources();
    Op.allowSwap(0, 1, Operation::formOf(Op.Family, constants()));
    exchangeSources();
  }
  Op.Constants = constants();
  if (Info.Desc->hasUnmodeledSideEffects() && Op.Defs.empty())
    Op.Access = Operation::Memory::Fence;
  if (Stem == "V_CNDMASK_B32")
    Op.Means = isPlain() && Op.Uses[0].Literal == 0U && Op.Uses[1].Literal == 1U
                   ? Meaning::OwnBit
                   : Meaning::Selection;
  Op.FeedsOthers = readsOtherThreads(Stem);
  L.Builder.emit(Op);
}

void Computation::lift() {
  if (liftMove() || liftPartialMove() || liftBitwise() || liftSum())
    return;
  if (Stem == "S_MUL_I32")
    Op.Defs.resize(1);
  if (Stem.starts_with("S_CMP_LG_U") && Op.Uses[1].Literal == 0U)
    return L.test(Op.Uses[0]);
  if (Stem.starts_with("S_CMP_LG_U") && Op.Uses[0].Literal == 0U)
    return L.test(Op.Uses[1]);
  if (Stem == "V_SET_INACTIVE_B32" && Op.Uses.size() == 3) {
    // It is a selection by the mask from before the whole wave was enabled.
    exchangeSources();
    Op.Defs.resize(1);
    Stem = "V_CNDMASK_B32";
  }
  // `si-wqm` puts that mask in, and leaves the operand's `undef` flag on.
  if (Stem == "V_CNDMASK_B32" &&
      (Stem != Info.Stem || Op.Uses[2].Reg.isPhysical()))
    Op.Uses[2].IsUndef = false;
  if (!Info.Name.starts_with("V_CMPX_"))
    return emit();
  SmallVector<Place, 1> Also =
      std::exchange(Op.Defs, {L.temporary(L.MaskBytes)});
  emit();
  L.Builder.runBy(Threads::Wave);
  for (const Place &Each : Also)
    L.Builder.move(Each, Op.Defs[0]);
  L.bitwise(AndTable, L.exec(), L.exec(), Op.Defs[0]);
}

} // namespace

void liftArithmetic(Lifting &L) {
  Computation Own(L, L.Info);
  ArrayRef<MachineOperand> All = ownOperands(L.MI);
  unsigned Results = L.MI.getDesc().getNumDefs();
  Own.read(All.take_front(Results), All.drop_front(Results));
  Own.lift();
}

/// `V_DUAL_A_X_B_gfx11` has both results, and then the sources of each part.
bool liftDual(Lifting &L) {
  StringRef Both =
      L.Info.Name.drop_front(strlen("V_DUAL_")).rsplit("_gfx").first;
  bool IsLong = Both.consume_back("_e96");
  auto [X, Y] = Both.split("_X_");
  ArrayRef<MachineOperand> All = ownOperands(L.MI), Rest = All.drop_front(2);
  SmallVector<Computation, 2> Parts;
  for (auto [Index, Name] : enumerate(std::array{X, Y})) {
    std::optional<unsigned> Number = L.Table.Names.opcode(("V_" + Name).str());
    if (!Number || (IsLong && !Name.ends_with("_e32")))
      return false;
    const Opcode &Info = L.Table.get(L.MI, *Number);
    // The long encoding has modifiers between the sources.
    size_t Count = 0;
    for (size_t Left = Info.Desc->getNumOperands() - 1 +
                       (IsLong && Name.starts_with("CNDMASK"));
         Left && Count < Rest.size(); ++Count)
      Left -= !IsLong || L.Builder.operandClass(L.MI.getDesc(),
                                                Rest[Count].getOperandNo());
    if (!Count || (Index && Count != Rest.size()))
      return false;
    Parts.emplace_back(L, Info).read(All.slice(Index, 1),
                                     Rest.take_front(Count));
    Rest = Rest.drop_front(Count);
  }
  // Both read before either writes.
  Place First = Parts[0].Op.Defs[0];
  Place Held = Parts[0].Op.Defs[0] = L.temporary(First.size());
  for (Computation &Each : Parts)
    Each.lift();
  L.Builder.move(First, Held);
  return true;
}

/// `SI_PC_ADD_REL_OFFSET` becomes a bundle that adds to the program counter.
/// Each of its offsets counts from a literal's own place.
bool liftRelativeAddress(Lifting &L) {
  const MachineInstr *Start = &L.MI;
  auto IsStart = [&] { return L.Table.get(*Start).Name == "S_GETPC_B64"; };
  while (!IsStart() && Start->isBundledWithPred() &&
         L.Info.Name.starts_with("S_"))
    Start = Start->getPrevNode();
  SmallVector<MachineOperand, 2> Symbols;
  if (L.Info.Name.starts_with("SI_PC_ADD_REL_OFFSET")) {
    append_range(Symbols, drop_begin(ownOperands(L.MI)));
  } else if (!IsStart() || !Start->isBundledWithSucc()) {
    return false;
  } else {
    const TargetRegisterInfo &TRI = L.Builder.registerInfo();
    constexpr int64_t WordBytes = 4;
    int64_t Distance = 0;
    for (const MachineInstr *Part = Start; Part->isBundledWithSucc();) {
      Part = Part->getNextNode();
      const Opcode &Info = L.Table.get(*Part);
      Distance += WordBytes;
      if (Info.Is == Kind::Idle || Info.Name == "S_SEXT_I32_I16")
        continue;
      MCRegister Half = TRI.getSubReg(
          Start->getOperand(0).getReg(),
          L.Table.Names.subRegIndex(Symbols.empty() ? "sub0" : "sub1"));
      if (Info.Name == "S_ADD_U64")
        Half = Start->getOperand(0).getReg();
      else if (Info.Name != (Symbols.empty() ? "S_ADD_U32" : "S_ADDC_U32"))
        return false;
      if (Part->getOperand(0).getReg() != Half ||
          !Part->getOperand(1).isReg() ||
          Part->getOperand(1).getReg() != Half || Part->getOperand(2).isReg())
        return false;
      MachineOperand &Symbol = Symbols.emplace_back(Part->getOperand(2));
      if (Symbol.isGlobal())
        Symbol.setOffset(Symbol.getOffset() - Distance);
      Distance += WordBytes;
    }
    if (Start != &L.MI)
      return true;
  }
  Operation Op;
  Op.Family = hashName("relative address");
  for (const MachineOperand &Symbol : Symbols)
    Op.Constants.push_back(L.Builder.hash(Symbol));
  Op.Defs = {L.operand(0), L.Where.of(L.Table.SCC)};
  L.Builder.emit(Op);
  return true;
}

} // namespace rafuzz::amdgcn
