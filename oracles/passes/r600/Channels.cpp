// R600's vector merger rebuilds a vector on top of an earlier one, and rewrites
// the selectors of its users.
//
// In SSA form, each lane of a register traces back through COPY, INSERT_SUBREG,
// EXTRACT_SUBREG and REG_SEQUENCE to a lane of a real instruction's result, or
// to nothing. The real instructions must be the same on both sides, and each
// must read the same origins: through its selectors if it has any, and
// otherwise lane by lane. A lane that was undefined may become anything.

#include "oracles/lift/Text.h"
#include "oracles/passes/PassOracle.h"
#include "oracles/passes/Shapes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {
namespace {

constexpr unsigned LaneBits = 32;
constexpr unsigned NumChannels = 4;
constexpr StringLiteral ChannelNames = "XYZW";

struct Origin {
  enum KindType : uint8_t {
    Undefined,
    Result,   ///< A lane of the operand `Operand` of the real instruction `Of`.
    Selector, ///< No lane, but the constant or the mask that `Of` selects.
    Misfit,   ///< A register that is wider than the lane it was put in.
  } Kind = Undefined;
  int64_t Of = 0;
  unsigned Operand = 0;
  unsigned Lane = 0;

  bool operator==(const Origin &) const = default;
};

/// The merger keeps one lane for each register, so each of these defeats it in
/// its own way.
enum class Entry : uint8_t { Plain, Repeated, SubRegister };

struct Read {
  Origin From;
  /// How the value entered the vector.
  Entry How = Entry::Plain;
  bool IsSwizzled = false;
  /// The channel, or else the lane of the operand.
  unsigned Place = 0;
  /// The last register that the value was traced to, and its lane.
  Register Reg = {};
  unsigned Lane = 0;
};

struct Reader {
  unsigned Block;
  uint64_t Shape;
  bool HasEffect;
  SmallVector<Read, 4> Reads;
};

struct Swizzle {
  unsigned Vector;
  unsigned FirstSelector;
};

class ChannelFlow {
public:
  explicit ChannelFlow(const MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()), TRI(*MRI.getTargetRegisterInfo()),
        Shapes(MF) {
    for (const MachineBasicBlock &Block : MF)
      for (const MachineInstr &MI : Block.instrs())
        if (!MI.isDebugInstr() && !onlyMovesLanes(MI)) {
          Numbers[&MI] = Real.size();
          Real.push_back(&MI);
        }
  }

  bool isSSA() const {
    return all_of(seq(MRI.getNumVirtRegs()), [&](unsigned Index) {
      Register Reg = Register::index2VirtReg(Index);
      return MRI.def_empty(Reg) ||
             (MRI.hasOneDef(Reg) && !MRI.def_begin(Reg)->getSubReg());
    });
  }

  ArrayRef<const MachineInstr *> instructions() const { return Real; }

  Reader describe(const MachineInstr &MI) {
    std::optional<Swizzle> Picks = swizzleOf(MI);
    unsigned First = Picks ? Picks->FirstSelector : 0;
    Reader Result{unsigned(MI.getParent()->getNumber()),
                  Shapes.hash(MI, First, Picks ? First + NumChannels : 0),
                  MI.mayStore() || MI.hasUnmodeledSideEffects(),
                  {}};
    for (const MachineOperand &MO : MI.all_uses()) {
      if (!MO.getReg().isVirtual())
        continue;
      if (Picks && MO.getOperandNo() == Picks->Vector)
        for (unsigned Channel : seq(NumChannels))
          Result.Reads.push_back(
              select(MO, Channel, MI.getOperand(First + Channel).getImm()));
      else
        for (unsigned Lane : seq(width(MO)))
          Result.Reads.emplace_back(trace(&MO, Lane)).Place = Lane;
    }
    return Result;
  }

  std::string text(const Read &R) const {
    if (R.From.Kind == Origin::Undefined)
      return "an undefined lane";
    if (R.From.Kind == Origin::Selector)
      return formatv("selector {0}", R.From.Of);
    std::string Name = registerText(MF, R.Reg);
    if (R.From.Kind == Origin::Misfit)
      return "all of " + Name + " at once";
    return width(R.Reg) > 1 ? formatv("{0}.sub{1}", Name, R.Lane).str() : Name;
  }

private:
  static bool onlyMovesLanes(const MachineInstr &MI) {
    return (MI.isCopy() || MI.isInsertSubreg() || MI.isExtractSubreg() ||
            MI.isRegSequence() || MI.isImplicitDef()) &&
           all_of(MI.operands(), [](const MachineOperand &MO) {
             return !MO.isReg() || MO.getReg().isVirtual();
           });
  }

  std::optional<Swizzle> swizzleOf(const MachineInstr &MI) const {
    StringRef Name = MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode());
    Swizzle Found =
        Name.ends_with("_ExportSwz") ? Swizzle{0, 3} : Swizzle{1, 2};
    bool Swizzles = Name.ends_with("_ExportSwz") ||
                    (Name.starts_with("TEX_") && !Name.starts_with("TEX_VTX"));
    if (!Swizzles || MI.getNumOperands() < Found.FirstSelector + NumChannels ||
        !MI.getOperand(Found.Vector).isReg() ||
        !MI.getOperand(Found.Vector).getReg().isVirtual() ||
        !all_of(seq(NumChannels), [&](unsigned Channel) {
          return MI.getOperand(Found.FirstSelector + Channel).isImm();
        }))
      return std::nullopt;
    return Found;
  }

  unsigned width(Register Reg) const {
    return std::max<unsigned>(TRI.getRegSizeInBits(Reg, MRI) / LaneBits, 1);
  }
  unsigned firstLane(unsigned Index) const {
    return Index ? TRI.getSubRegIdxOffset(Index) / LaneBits : 0;
  }
  unsigned numLanes(unsigned Index) const {
    return std::max(TRI.getSubRegIdxSize(Index) / LaneBits, 1U);
  }
  unsigned width(const MachineOperand &MO) const {
    return MO.getSubReg() ? numLanes(MO.getSubReg()) : width(MO.getReg());
  }

  Read select(const MachineOperand &Vector, unsigned Channel,
              int64_t Selector) const {
    Read Result = 0 <= Selector && Selector < NumChannels
                      ? trace(&Vector, Selector)
                      : Read{{Origin::Selector, Selector}};
    Result.IsSwizzled = true;
    Result.Place = Channel;
    return Result;
  }

  /// The operand of \p Def that supplies \p Lane. Each input but the base of an
  /// INSERT_SUBREG is followed by its index.
  const MachineOperand *inputAt(const MachineInstr &Def, unsigned Lane) const {
    for (unsigned At = Def.isInsertSubreg() ? 2 : 1;
         At + 1 < Def.getNumOperands(); At += 2)
      if (unsigned Index = Def.getOperand(At + 1).getImm();
          Lane - firstLane(Index) < numLanes(Index))
        return &Def.getOperand(At);
    return nullptr;
  }

  static Entry entryOf(const MachineOperand &Input) {
    if (Input.getSubReg())
      return Entry::SubRegister;
    auto IsSame = [&](const MachineOperand &Other) {
      return Other.getReg() == Input.getReg();
    };
    return count_if(Input.getParent()->all_uses(), IsSame) > 1 ? Entry::Repeated
                                                               : Entry::Plain;
  }

  Read trace(const MachineOperand *MO, unsigned Lane) const {
    Read Result;
    // Only unreachable code has a cycle of copies.
    for (unsigned Steps = 0; Steps <= MRI.getNumVirtRegs(); ++Steps) {
      Register Reg = MO->getReg();
      if (MO->isUndef() || MRI.def_empty(Reg) || Lane >= width(*MO))
        break;
      Lane += firstLane(MO->getSubReg());
      Result.Reg = Reg;
      Result.Lane = Lane;
      const MachineOperand &Written = *MRI.def_begin(Reg);
      const MachineInstr &Def = *Written.getParent();
      if (auto Found = Numbers.find(&Def); Found != Numbers.end()) {
        Result.From = {Origin::Result, Found->second, Written.getOperandNo(),
                       Lane};
        break;
      }
      const MachineOperand *Input = Def.isInsertSubreg() || Def.isRegSequence()
                                        ? inputAt(Def, Lane)
                                        : nullptr;
      if (!Input && (Def.isImplicitDef() || Def.isRegSequence()))
        break;
      MO = Input ? Input : &Def.getOperand(1);
      if (Def.isExtractSubreg())
        Lane += firstLane(Def.getOperand(2).getImm());
      if (!Input)
        continue;
      unsigned Index = Def.getOperand(Input->getOperandNo() + 1).getImm();
      Lane -= firstLane(Index);
      if (Steps == 0)
        Result.How = entryOf(*Input);
      if (width(*Input) > numLanes(Index)) {
        Result.From = {Origin::Misfit};
        Result.Reg = Input->getReg();
        break;
      }
    }
    return Result;
  }

  const MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  const TargetRegisterInfo &TRI;
  ShapeHasher Shapes;
  std::vector<const MachineInstr *> Real;
  DenseMap<const MachineInstr *, unsigned> Numbers;
};

StringRef causeOf(const Read &Wanted) {
  if (!Wanted.IsSwizzled)
    return "an instruction without selectors reads the wrong value";
  if (Wanted.From.Kind == Origin::Selector)
    return "a selector that picks no lane is changed";
  if (Wanted.How == Entry::SubRegister)
    return "a channel loses an input that is a sub-register";
  if (Wanted.How == Entry::Repeated)
    return "a channel loses an input that its vector has twice";
  return "a channel reads the wrong value";
}

bool hasVirtualRegisters(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  return any_of(seq(MRI.getNumVirtRegs()), [&](unsigned Index) {
    return !MRI.reg_nodbg_empty(Register::index2VirtReg(Index));
  });
}

class ChannelOracle final : public PassOracle {
public:
  ChannelOracle(const MachineFunction &MF, Detail Level)
      : Level(Level), HadRegisters(hasVirtualRegisters(MF)) {
    ChannelFlow Lanes(MF);
    WasSSA = Lanes.isSSA();
    if (!WasSSA)
      return;
    for (const MachineInstr *MI : Lanes.instructions()) {
      Before.push_back(Lanes.describe(*MI));
      if (Level == Detail::Explained)
        Texts.push_back(map_to_vector(
            Before.back().Reads, [&](const Read &R) { return Lanes.text(R); }));
    }
  }

  Judgement judge(const PassSubject &After) const override {
    ChannelFlow Lanes(*After.Code);
    if (!WasSSA || !Lanes.isSSA())
      return Judgement::unknown("channels are followed only in SSA form");
    if (HadRegisters && !hasVirtualRegisters(*After.Code))
      return Judgement::unknown("channels are not followed through allocation");
    std::vector<Reader> Now;
    for (const MachineInstr *MI : Lanes.instructions())
      Now.push_back(Lanes.describe(*MI));
    if (!equal(Before, Now, [](const Reader &A, const Reader &B) {
          return A.Block == B.Block && A.Shape == B.Shape &&
                 A.Reads.size() == B.Reads.size();
        }))
      return judgeOtherInstructions(Now);

    for (auto [Index, Each] : enumerate(Now))
      for (auto [At, Wanted, Found] :
           enumerate(Before[Index].Reads, Each.Reads))
        if (Wanted.From.Kind != Origin::Undefined &&
            Wanted.From.Kind != Origin::Misfit && Wanted.From != Found.From)
          return reject(Lanes, Index, At, Found);
    return Judgement::correct();
  }

private:
  template <typename Predicate>
  static bool equal(ArrayRef<Reader> A, ArrayRef<Reader> B, Predicate IsSame) {
    return std::equal(A.begin(), A.end(), B.begin(), B.end(), IsSame);
  }

  Judgement judgeOtherInstructions(ArrayRef<Reader> Now) const {
    auto Effects = [](ArrayRef<Reader> All) {
      std::vector<uint64_t> Shapes;
      for (const Reader &Each : All)
        if (Each.HasEffect)
          Shapes.push_back(Each.Shape);
      sort(Shapes);
      return Shapes;
    };
    if (Effects(Before) != Effects(Now))
      return {Verdict::Wrong, "an effect is added, lost or changed", {}};
    return Judgement::unknown(
        "instructions other than those that build vectors have changed");
  }

  Judgement reject(const ChannelFlow &Lanes, size_t Index, size_t At,
                   const Read &Found) const {
    const Read &Wanted = Before[Index].Reads[At];
    if (Level == Detail::Brief)
      return {Verdict::Wrong, causeOf(Wanted).str(), {}};
    std::string Place = Wanted.IsSwizzled
                            ? formatv("channel {0}", ChannelNames[Wanted.Place])
                            : formatv("lane {0}", Wanted.Place).str();
    return wrongAt(*Lanes.instructions()[Index], causeOf(Wanted).str(),
                   Place + " should read " + Texts[Index][At] + " and reads " +
                       Lanes.text(Found));
  }

  Detail Level;
  bool HadRegisters;
  bool WasSSA;
  std::vector<Reader> Before;
  std::vector<SmallVector<std::string>> Texts;
};

} // namespace

std::unique_ptr<PassOracle> createChannelOracle(const PassSubject &Before,
                                                Detail Level, SolverUse) {
  return std::make_unique<ChannelOracle>(*Before.Code, Level);
}

} // namespace rafuzz
