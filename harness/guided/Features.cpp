#include "harness/guided/Features.h"

#include "harness/pipeline/PassTable.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

// The linker defines it if any code has libFuzzer's counters on its edges.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] char __start___sancov_cntrs;

namespace rafuzz {

/// Beside edges, features would fill the corpus with inputs that differ only in
/// an opcode. A target's own passes have no edges counted.
static bool isWatched(StringRef Pass, const MachineFunction &MF) {
  return !&__start___sancov_cntrs || describedPass(Pass) ||
         Pass.starts_with(Triple::getArchTypePrefix(
             MF.getTarget().getTargetTriple().getArch()));
}

static uint64_t hashOf(ArrayRef<uint64_t> Words) {
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Words.data()),
                              Words.size() * sizeof(uint64_t)));
}

// libFuzzer tells counts apart by their magnitude. Every further step would
// keep yet another input for each feature, so there are only two.
void FeatureCounter::count(std::initializer_list<uint64_t> Feature,
                           unsigned Times) {
  uint8_t &Counter = Counters[hashOf(Feature) % Counters.size()];
  Counter = std::max<uint8_t>(Counter, Times < 4 ? 1 : 4);
}

/// The opcode, and what it takes to allocate the operands.
static uint64_t shapeOf(const MachineInstr &MI) {
  uint64_t Traits = 0;
  for (const MachineOperand &Operand : MI.operands()) {
    Traits |= Operand.isFI();
    if (MI.isTransient() && Operand.isReg())
      Traits |= (bool(Operand.getSubReg()) | Operand.isUndef() << 1 |
                 Operand.isImplicit() << 2)
                << (Operand.isDef() ? 1 : 4);
  }
  return uint64_t(MI.getOpcode()) << 8 | MI.isBundled() << 7 | Traits;
}

/// Which shapes a pass added or removed: spills, folds, rematerializations,
/// three-address forms and every kind of copy.
void FeatureCounter::countChanges(uint64_t Where, const MachineFunction &MF,
                                  bool IsWatched) {
  SmallDenseMap<uint64_t, int, 128> Change;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      ++Change[shapeOf(MI)];
  auto Before = std::exchange(Shapes, {Change.begin(), Change.end()});
  if (Before.empty() || !IsWatched)
    return;
  for (auto [Shape, Count] : Before)
    Change[Shape] -= Count;
  for (auto [Shape, Count] : Change)
    if (Count)
      count({Where, Shape, Count > 0}, std::abs(Count));
}

/// For each class: into how many pieces a range was split, and whether some
/// went to the stack or missed their hint.
void FeatureCounter::countRanges(uint64_t Where, const MachineFunction &MF,
                                 const VirtRegMap &Assignment) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  DenseMap<Register, unsigned> Pieces;
  for (unsigned Index = 0; Index < MRI.getNumVirtRegs(); ++Index) {
    Register Piece = Register::index2VirtReg(Index);
    if (MRI.reg_nodbg_empty(Piece))
      continue;
    Register Whole = Assignment.getOriginal(Piece);
    count({Where, MRI.getRegClass(Whole)->getID(),
           MRI.getRegClass(Piece) != MRI.getRegClass(Whole),
           Log2_32(++Pieces[Whole]),
           Assignment.getStackSlot(Whole) != VirtRegMap::NO_STACK_SLOT,
           Assignment.hasPreferredPhys(Piece)});
  }
}

/// For each block: its edges, and what its PHIs merge.
void FeatureCounter::countBlocks(uint64_t Where, const Function &F) {
  for (const BasicBlock &Block : F) {
    uint64_t Edges =
        std::min<unsigned>(pred_size(&Block), 5) * 8 + succ_size(&Block);
    count({Where, Edges, Log2_32_Ceil(range_size(Block.phis()) + 1)});
    for (const PHINode &Phi : Block.phis()) {
      uint64_t Kinds = 0;
      for (const Value *Input : Phi.incoming_values())
        Kinds |= 1ULL << (Input == &Phi ? 0 : 1 + Input->getValueID() % 63);
      count({Where, Edges, Kinds, Phi.getType()->isIntegerTy(1)});
    }
  }
}

/// For each hint: its kind, its last instruction, and what lies inside it.
void FeatureCounter::countHints(uint64_t Where, const Listing &Emitted) {
  ArrayRef<Listing::Entry> Entries = Emitted.Entries;
  for (const auto &[Kind, Members] : Emitted.Hints) {
    if (Members.empty() || Members.back() >= Entries.size())
      continue;
    count({Where, Kind, Entries[Members.back()][0]});
    for (size_t At = 1; At < Members.size(); ++At)
      for (size_t Inside = Members[At - 1] + 1; Inside < Members[At]; ++Inside)
        count({Where, Kind, At, Entries[Inside][0],
               Entries[Inside][1] == Entries[Members.front()][1]});
  }
}

void FeatureCounter::observe(StringRef Pass, const PassSubject &Subject,
                             const VirtRegMap *Assignment) {
  if (!Subject.Code)
    return Pass.empty() ? void() : countBlocks(xxh3_64bits(Pass), Subject.IR);
  const MachineFunction &MF = *Subject.Code;
  if (Pass.empty())
    Shapes.clear();
  uint64_t Where =
      xxh3_64bits(Pass) + MF.getTarget().getTargetTriple().getArch();
  bool IsWatched = isWatched(Pass, MF);
  countChanges(Where, MF, IsWatched);
  if (Subject.Emitted)
    countHints(Where, *Subject.Emitted);
  if (Assignment && IsWatched)
    countRanges(Where, MF, *Assignment);
}

} // namespace rafuzz
