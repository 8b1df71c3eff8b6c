// Loads and stores. Those of a thread's own stack have several forms of
// address, among which frame lowering chooses.

#include "oracles/lift/Operands.h"
#include "oracles/rules/amdgcn/Frame.h"
#include "oracles/rules/amdgcn/Lifting.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz::amdgcn {

static constexpr unsigned PrivateSpace = 5;
/// Rematerialization may narrow a scalar load to such a part.
static constexpr unsigned WordsInPart = 4;

static void emitAccess(Lifting &L, Operation &Op) {
  Op.Desc = &L.MI.getDesc();
  Op.NamesImplicitUses = Op.IgnoresExtraOperands = true;
  // A shader's prologue loads the descriptor of its stack, which nothing in the
  // input stands for.
  Op.CannotFault =
      L.Builder.frame()->rules().IsAtBottom &&
      L.MI.getParent()->isEntryBlock() && L.Info.Name.starts_with("S_LOAD_") &&
      L.MI.isDereferenceableInvariantLoad() &&
      none_of(L.MI.memoperands(), [](auto *Each) { return Each->getValue(); });
  L.Builder.emit(Op);
}

namespace {

/// A buffer access adds its scalar to the addresses of all threads, and so
/// takes the stack pointer as it is.
class StackAccess {
public:
  static std::optional<StackAccess> of(Lifting &L);
  void lift();

private:
  explicit StackAccess(Lifting &L) : L(L), Frame(*L.Builder.frame()) {}

  Known knownAddress() const;
  Place shareOfThread(const Place &OfWave);
  Place address();
  bool liftPrivate();

  Lifting &L;
  FrameModel &Frame;
  /// "LOAD_DWORD"
  StringRef Stem;
  const MachineOperand *Vector = nullptr, *Scalar = nullptr,
                       *Descriptor = nullptr;
  int64_t Offset = 0;
};

} // namespace

std::optional<StackAccess> StackAccess::of(Lifting &L) {
  StringRef Name = L.Info.Name;
  bool IsBuffer = Name.consume_front("BUFFER_");
  if (IsBuffer
          ? none_of(L.MI.memoperands(),
                    [](auto *Each) {
                      return Each->getAddrSpace() == PrivateSpace;
                    }) &&
                none_of(L.MI.operands(), [](auto &MO) { return MO.isFI(); })
          : !Name.consume_front("SCRATCH_"))
    return std::nullopt;
  Name.consume_back("_t16");
  bool HasVector = !IsBuffer || Name.consume_back("_OFFEN"),
       HasScalar = IsBuffer;
  if (!HasVector && !Name.consume_back("_OFFSET"))
    return std::nullopt;
  if (Name.consume_back("_SADDR"))
    std::swap(HasVector, HasScalar);
  HasScalar |= Name.consume_back("_SVS");
  HasVector &= !Name.consume_back("_ST");
  if (Name.contains("LDS") || Name.contains("ATOMIC") || Name.contains("TFE"))
    return std::nullopt;

  StackAccess Found(L);
  Found.Stem = Name;
  const MachineOperand *Next = &L.MI.getOperand(1);
  Found.Vector = HasVector ? Next++ : nullptr;
  Found.Descriptor = IsBuffer ? Next++ : nullptr;
  Found.Scalar = HasScalar ? Next++ : nullptr;
  Found.Offset = Next->getImm();
  return Found;
}

/// In bytes of one thread.
Known StackAccess::knownAddress() const {
  Known At = Known::constant(Offset);
  if (Vector)
    At = sumOf(At, Frame.before().of(*Vector));
  if (!Scalar)
    return At;
  Known Added = Frame.before().of(*Scalar);
  return sumOf(At, Descriptor ? perThread(Added, L.Table.WaveSize) : Added);
}

Place StackAccess::shareOfThread(const Place &OfWave) {
  Operation Op;
  Op.Family = hashName("share of a thread");
  Op.Uses = {OfWave};
  Op.Defs = {L.temporary(4)};
  L.Builder.emit(Op);
  return Op.Defs.front();
}

Place StackAccess::address() {
  Place To = L.temporary(4), Base = Vector ? L.value(*Vector) : Place(),
        Term = Scalar ? L.value(*Scalar) : Place();
  if (Descriptor) {
    Known Own = perThread(Frame.before().of(*Scalar), L.Table.WaveSize);
    if (Own.isAddress())
      Term = Frame.addressAt(Own.Point);
    else if (std::optional<int64_t> Number = Own.number())
      Term = Place::literal(*Number, 4);
    else
      Term = shareOfThread(Term);
  }
  // Frame lowering may put some of the address in a register.
  L.add(To, Base, Term, Offset, knownAddress());
  return To;
}

/// Before \p MI in its block, and after \p Since.
static const MachineInstr *lastWriter(const MachineInstr &MI, Register Reg,
                                      const MachineInstr *Since = nullptr) {
  const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
  for (const MachineInstr *Each = MI.getPrevNode(); Each != Since;
       Each = Each->getPrevNode())
    if (any_of(Each->all_defs(), [&](const MachineOperand &Def) {
          return TRI->regsOverlap(Def.getReg(), Reg);
        }))
      return Each;
  return nullptr;
}

/// A scalar gets to memory through the first lanes of a vector. They are
/// enabled by a constant, or in two turns if no register can hold the mask.
static bool enablesSomeLanes(const MachineInstr &Switch, OpcodeTable &Table) {
  StringRef Stem = Table.get(Switch).Stem;
  return Stem.starts_with("S_NOT_B") ||
         (Stem.starts_with("S_MOV_B") && Switch.getOperand(1).isImm() &&
          Switch.getOperand(1).getImm() != -1);
}

/// With no lane to spare, a prologue stores the caller's frame or base pointer
/// in every thread, and the epilogue takes it back from the first.
static bool restoresPointer(const MachineInstr &Load, OpcodeTable &Table) {
  const MachineBasicBlock &Block = *Load.getParent();
  const MachineRegisterInfo &MRI = Load.getMF()->getRegInfo();
  if (!Load.getOperand(0).isDef() || !Block.isReturnBlock())
    return false;
  Register Holder = Load.getOperand(0).getReg();
  bool IsScalar = false;
  for (const MachineInstr &MI :
       make_range(std::next(Load.getIterator()), Block.instr_end())) {
    bool Moves = IsScalar ? MI.isCopy() || Table.get(MI).Stem == "S_MOV_B32"
                          : Table.get(MI).Stem == "V_READFIRSTLANE_B32";
    if (!Moves || !MI.getOperand(1).isReg() ||
        MI.getOperand(1).getReg() != Holder)
      continue;
    IsScalar = true;
    Holder = MI.getOperand(0).getReg();
    if (Holder.isPhysical() && MRI.isReserved(Holder) && Holder != Table.Exec)
      return true;
  }
  return false;
}

bool StackAccess::liftPrivate() {
  Place Reg = L.Where.of(L.MI.getOperand(0));
  Known At = knownAddress();
  if (At.number() && Frame.rules().IsAtBottom)
    At = Known::address({FrameBase::Entry, 0, *At.number()});
  else if (At.isAddress() &&
           At.Point.Number != Frame.rules().ScalesStackPointer)
    return false;
  bool IsShort = Stem.contains("SHORT");
  unsigned Bytes = IsShort ? 2 : Reg.size();
  if ((!Stem.contains("DWORD") && !IsShort) || Stem.contains("_HI") ||
      Stem.contains("SSHORT") || !Frame.isPrivate(At, Bytes))
    return false;
  MCRegister Passed =
      static_cast<const amdgcn::Frame &>(Frame.rules()).Descriptor;
  if (Descriptor && Passed && Descriptor->getReg() != Passed)
    L.Where.SlotFault = "the descriptor is not that of the stack";
  const MachineInstr *Switch = lastWriter(L.MI, L.Table.Exec);
  if (Switch && Vector && Vector->isReg() &&
      lastWriter(L.MI, Vector->getReg(), Switch) == nullptr)
    L.Where.SlotFault = "the address was set under another mask";
  if ((Switch && enablesSomeLanes(*Switch, L.Table)) ||
      restoresPointer(L.MI, L.Table))
    L.Where.Unsupported = "a scalar is spilled to memory";
  Place Slot = Frame.privateBytes(At, Bytes);
  if (Stem.starts_with("STORE"))
    L.Builder.move(Slot, Reg);
  else if (Stem == "LOAD_USHORT")
    L.Builder.extend(Reg, Slot.source(0));
  else
    L.Builder.move(Reg, Slot);
  return true;
}

void StackAccess::lift() {
  if (liftPrivate())
    return;
  Operation Op;
  Op.Family = hashName(Stem);
  Op.Uses = {address()};
  if (Stem.contains("DWORD"))
    Op.MemoryBytes = L.operand(0).size();
  for (const MachineOperand &MO : ownOperands(L.MI))
    if (MO.isReg() && MO.isDef())
      Op.Defs.push_back(L.value(MO));
    else if (MO.isReg() && (MO.isTied() || !MO.getOperandNo()))
      Op.Uses.push_back(L.value(MO));
  if (Descriptor)
    Op.Uses.push_back(L.value(*Descriptor));
  emitAccess(L, Op);
}

static void liftWideScalarLoad(Lifting &L) {
  Place Whole = L.operand(0), Base = L.copyOf(L.operand(1));
  // The oldest subtargets count the offset in words.
  unsigned Unit =
      L.MI.getMF()->getSubtarget().checkFeatures("+gfx8-insts") ? 4 : 1;
  for (unsigned First = 0; First < Whole.Members.size(); First += WordsInPart) {
    Operation Op;
    Op.Family = hashName("scalar load");
    Op.Constants = {L.Builder.hash(L.MI.getOperand(2)) +
                    uint64_t(First) * Unit};
    Op.Uses = {Base};
    Op.Defs = {Whole.part(First, WordsInPart)};
    // Only the first write may say that the rest of the register is undefined.
    Op.Defs[0].IsUndef &= !First;
    emitAccess(L, Op);
  }
}

void liftMemory(Lifting &L) {
  if (std::optional<StackAccess> Access = StackAccess::of(L))
    return Access->lift();
  StringRef Stem = L.Info.Stem;
  if (is_contained(
          {"S_LOAD_DWORDX4_IMM", "S_LOAD_DWORDX8_IMM", "S_LOAD_DWORDX16_IMM"},
          Stem))
    return liftWideScalarLoad(L);
  Operation Op;
  Op.Family = L.Info.Family;
  // The memory model sets the policy for the caches, which follows the offset.
  bool HasPolicy = Stem.starts_with("BUFFER_") || Stem.starts_with("GLOBAL_") ||
                   Stem.starts_with("FLAT_");
  unsigned Options = 0;
  // The last two operands of these say what they wait for.
  bool Waits = Stem.starts_with("DS_PARAM_") || Stem.starts_with("DS_DIRECT_");
  for (auto [Index, MO] :
       enumerate(ownOperands(L.MI).drop_back(Waits ? 2 : 0))) {
    if (!MO.isReg() && !MO.isFI() &&
        !L.Builder.operandClass(L.MI.getDesc(), Index)) {
      if (++Options != 2 || !HasPolicy)
        Op.Constants.push_back(L.Builder.hash(MO));
    } else if (Place Own = L.value(MO); MO.isReg() && MO.isDef()) {
      Op.Defs.push_back(Own);
    } else if (Stem.starts_with("IMAGE_")) {
      // Coordinates that lie side by side may be named as one tuple.
      for (unsigned Member : seq(Own.Members.size()))
        Op.Uses.push_back(Own.part(Member));
    } else {
      Op.Uses.push_back(Own);
    }
  }
  L.addImplicits(L.Info, Op);
  Op.FeedsOthers = readsOtherThreads(Stem);
  emitAccess(L, Op);
}

} // namespace rafuzz::amdgcn
