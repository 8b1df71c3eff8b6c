#include "oracles/Oracles.h"

#include "oracles/constraints/OperandConstraints.h"
#include "oracles/frame/FrameRules.h"
#include "oracles/lift/Lifter.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"
#include "oracles/threads/OneThread.h"
#include "oracles/threads/ThreadOracle.h"
#include "oracles/values/MissingRule.h"
#include "oracles/values/SecondReturn.h"
#include "oracles/values/Sums.h"
#include "oracles/values/ValueOracle.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

struct Specification::State {
  State(const MachineFunction &Before, Detail Level, const InputFacts &Earlier)
      : Level(Level), HasFrame(isFrameLowered(Before)),
        MayRetune(HasFrame && TargetRules::of(Before).retunesVectors()),
        Input(liftInput(Before, Level, Earlier)), Constraints(Before),
        Memory(Before) {}

  Judgement judge(const MachineFunction &After, Detail OfOutput,
                  Rewrites Allowed, LivenessFlags Liveness);
  Judgement judgeWith(const MachineFunction &After, Detail OfOutput,
                      Rewrites Allowed, LivenessFlags Liveness);
  Judgement compare(const flat::Function &Output, Rewrites Allowed);
  Judgement compareBothReturns(const flat::Function &In,
                               const flat::Function &Out, Rewrites Allowed);
  Judgement compareValues(const flat::Function &In, const flat::Function &Out,
                          Rewrites Allowed);
  bool mayAlias(const ValueGraph &In, StepId A, StepId B);

  Detail Level;
  bool HasFrame, MayRetune;

  LiftedFunction Input;
  /// Late passes are judged on graphs of their own.
  std::optional<ValueGraph> Graph;
  OperandConstraints Constraints;
  Aliasing Memory;
};

bool Specification::State::mayAlias(const ValueGraph &In, StepId A, StepId B) {
  uint32_t OfA = In.function().Steps[A].Access,
           OfB = In.function().Steps[B].Access;
  if (OfA == None || OfB == None)
    return true;
  auto BaseOf = [&](StepId Id, uint32_t Access) {
    uint32_t Base = Input.Accesses[Access].Base;
    return Base == None ? ArrayRef<Piece>() : In.pieces(In.operands(Id)[Base]);
  };
  ArrayRef<Piece> BaseA = BaseOf(A, OfA), BaseB = BaseOf(B, OfB);
  // An access through an undefined address has no meaning to keep.
  for (ArrayRef<Piece> Base : {BaseA, BaseB})
    if (!Base.empty() &&
        rootsOf(In, Base).back().Root.front().Id == UndefinedValue)
      return false;
  bool ShareOtherBases = std::ranges::equal(
      Input.Accesses[OfA].OtherBases, Input.Accesses[OfB].OtherBases,
      [&](uint32_t X, uint32_t Y) {
        return distanceWithin(In, In.pieces(In.operands(A)[X]),
                              In.pieces(In.operands(B)[Y])) == 0;
      });
  return Memory.mayAlias(Input.Accesses[OfA], Input.Accesses[OfB],
                         BaseA.empty() || BaseB.empty() || !ShareOtherBases
                             ? std::nullopt
                             : distanceWithin(In, BaseA, BaseB));
}

Judgement Specification::State::compareValues(const flat::Function &In,
                                              const flat::Function &Out,
                                              Rewrites Allowed) {
  auto Aliases = std::bind_front(&State::mayAlias, this);
  if (treatsThreadsApart(In) || treatsThreadsApart(Out))
    return judgeValuesByThread(In, Out, Aliases);
  bool HasGraph = Allowed != Rewrites::Any && &In == &Input.Flat;
  if (HasGraph && !Graph)
    Graph.emplace(In);
  Judgement Found = HasGraph ? judgeValues(*Graph, ValueGraph(Out), Aliases)
                    : Allowed == Rewrites::Any
                        ? judgeValuesAcrossBlocks(In, Out, Aliases)
                        : judgeValues(ValueGraph(In), ValueGraph(Out), Aliases);
  // A mask may have been computed in another way.
  return !Found.isCorrect() && !In.Mask.empty() &&
                 judgeValuesByThread(In, Out, Aliases).isCorrect()
             ? Judgement::correct()
             : Found;
}

Judgement Specification::State::compareBothReturns(const flat::Function &In,
                                                   const flat::Function &Out,
                                                   Rewrites Allowed) {
  Judgement Values = compareValues(In, Out, Allowed);
  if (!Values.isCorrect() || !hasSecondReturn(Out))
    return Values;
  Values = compareValues(atSecondReturn(In, Side::Input),
                         atSecondReturn(Out, Side::Output), Allowed);
  if (Values.Result != Verdict::Wrong)
    return Values;
  if (Input.Facts.HidesSecondReturn)
    return Judgement::unknown(
        "a slot is overwritten after an indirect call, which may be of setjmp",
        Gap::Input);
  Values.Cause = "a slot is overwritten before setjmp returns again";
  return Values;
}

/// Plain accesses may then pass the barriers that spare memory.
static flat::Function withFewerBarriers(flat::Function F) {
  for (Step &Each : F.Steps)
    if (Each.SparesMemory)
      Each.Kind = Effect::Store;
  return F;
}

/// \p In, with the numbers that \p Frame gives to the addresses of its objects.
static flat::Function withAbsoluteAddresses(flat::Function In,
                                            const FrameAddresses &Frame) {
  auto Resolve = [&](ByteSource &From) {
    if (From.Kind != ByteSource::Address)
      return;
    std::optional<FramePoint> At = In.Frame.All[From.Pattern].Point;
    if (!At || At->Base != FrameBase::Object ||
        At->Number >= Frame.Objects.size())
      return;
    From.Kind = ByteSource::Constant;
    From.Pattern = Frame.Objects[At->Number].Offset + At->Offset;
  };
  for_each(In.Sources, Resolve);
  for (Transfer &Move : In.Transfers)
    Resolve(Move.From);
  return In;
}

Judgement Specification::State::compare(const flat::Function &Output,
                                        Rewrites Allowed) {
  Judgement Values =
      Output.Frame.IsAbsolute && !HasFrame && !Output.Frame.Objects.empty()
          ? compareBothReturns(withAbsoluteAddresses(Input.Flat, Output.Frame),
                               Output, Allowed)
          : compareBothReturns(Input.Flat, Output, Allowed);
  // Barriers guide the pairing, so the first try has them all.
  if (!Values.isCorrect() && Allowed == Rewrites::Any &&
      any_of(Output.Steps, [](const Step &S) { return S.SparesMemory; }) &&
      compareBothReturns(withFewerBarriers(Input.Flat),
                         withFewerBarriers(Output), Allowed)
          .isCorrect())
    Values = Judgement::correct();
  Values.RestsOnAliasAnalysis =
      is_contained({MovedStore, MovedLoad}, Values.Cause) &&
      Memory.wasInDoubt();
  if (!Values.isCorrect() && Values.Lacks != Gap::Expansion)
    return missingRule(Input.Flat, Output, MayRetune).value_or(Values);
  return Values;
}

Judgement Specification::State::judgeWith(const MachineFunction &After,
                                          Detail OfOutput, Rewrites Allowed,
                                          LivenessFlags Liveness) {
  LiftedFunction Output = liftOutput(After, Input.Facts, OfOutput, Liveness);
  if (!Output.Unsupported.empty())
    return Judgement::unknown(
        Output.Unsupported, Output.Unsupported == StrayBranch ? Gap::Unexpected
                            : Output.Unsupported == MergedSpills
                                ? Gap::Flow
                                : Gap::Expansion);
  Judgement Found = Output.Frame.isCorrect() ? compare(Output.Flat, Allowed)
                                             : std::move(Output.Frame);
  Found.IsCertain = Found.Cause == WrongValue &&
                    TargetRules::of(After).knowEveryCommute() &&
                    onlyMovesValues(Input.Flat, Output.Flat);
  if (Found.Result == Verdict::Wrong &&
      (isFrameLowered(After) || Input.Facts.IsAllocationInDoubt) &&
      !Input.Facts.Doubt.empty() &&
      !(Found.Cause == MisalignedCall && Input.Facts.IsAlignmentCertain))
    return Judgement::unknown(Input.Facts.Doubt, Gap::Input);
  if (Found.Result == Verdict::Wrong && HasFrame &&
      (Output.Facts.FixedLengthAccesses < Input.Facts.FixedLengthAccesses ||
       (Input.Facts.IsTrusted && Input.Facts.FixedLengthAccesses)))
    return Judgement::unknown("no rule for pairs of scalable vectors",
                              Gap::Input);
  return Found;
}

Judgement Specification::State::judge(const MachineFunction &After,
                                      Detail OfOutput, Rewrites Allowed,
                                      LivenessFlags Liveness) {
  const TargetRules &Rules = TargetRules::of(After);
  if (isFrameLowered(After) != HasFrame && Rules.areComplete() &&
      (HasFrame || !Rules.frame()))
    return Judgement::unknown("the frame is lowered on one side only");
  if (!Input.Frame.isCorrect())
    return Judgement::unknown("in the input, " + Input.Frame.Cause, Gap::Input);
  if (Judgement Operands = Constraints.judge(After); !Operands.isCorrect())
    return Operands;
  if (!Input.Unsupported.empty())
    return Judgement::unknown(Input.Unsupported, Gap::Input);
  if (!Rules.frame())
    return judgeWith(After, OfOutput, Rewrites::OfAllocation,
                     LivenessFlags::Ignored);

  if (isFrameLowered(After))
    Allowed = Rewrites::Any;
  Judgement Found = judgeWith(After, OfOutput, Allowed, Liveness);
  if (Liveness == LivenessFlags::Ignored)
    return Found;
  if (Found.isCorrect())
    return Constraints.judgeMemoryOperands(After);
  if (Judgement Run =
          judgeWith(After, OfOutput, Allowed, LivenessFlags::Ignored);
      !Run.isCorrect() ||
      (Found.Result != Verdict::Wrong && Found.Cause != SunkComputation))
    return Run;
  Found.Result = Verdict::Malformed;
  Found.Cause = FalseFlag;
  return Found;
}

Specification::Specification(const MachineFunction &Before, Detail Level,
                             const Specification *Earlier, Standing Is) {
  InputFacts Known = Earlier ? Earlier->Self->Input.Facts : InputFacts();
  Known.IsTrusted |= Is == Standing::Trusted;
  Self = std::make_unique<State>(Before, Level, Known);
}
Specification::Specification(Specification &&) noexcept = default;
Specification &Specification::operator=(Specification &&) noexcept = default;
Specification::~Specification() = default;

Judgement Specification::judge(const MachineFunction &After, Rewrites Allowed,
                               LivenessFlags Liveness) const {
  return TargetRules::of(After).qualify(
      Self->judge(After, Self->Level, Allowed, Liveness));
}

bool Specification::readsUndefinedBytes() const {
  return ValueGraph(Self->Input.Flat).readsUndefinedBytes();
}

Judgement Specification::judgePromise(const MachineFunction &Final,
                                      ArrayRef<uint32_t> Mask) const {
  static constexpr const char *Cause =
      "callers are told that a register is kept, and it is not";
  const TargetRegisterInfo &TRI = *Final.getSubtarget().getRegisterInfo();
  InputFacts Known = Self->Input.Facts;
  Known.IsTrusted = false;
  Known.Promised = Mask.data();
  State Promise(Final, Self->Level, Known);
  for (const MachineBasicBlock &MBB : Final)
    for (const MachineInstr &MI : MBB.terminators())
      for (const MachineOperand &MO : MI.operands())
        if (MO.isRegMask() && MI.isReturn())
          for (MCRegister Reg : Promise.Input.Facts.CalleeSaved)
            if (MO.clobbersPhysReg(Reg) &&
                Reg != TargetRules::of(Final).frame()->LinkRegister)
              return wrongAt(MI, Cause,
                             std::string("may overwrite ") + TRI.getName(Reg));
  Judgement Found =
      Promise.judge(Final, Self->Level, Rewrites::Any, LivenessFlags::Ignored);
  if (Found.Result == Verdict::Wrong)
    Found.Cause = Cause;
  return Found;
}

bool restoresThreadMask(const MachineFunction &MF) {
  return !TargetRules::of(MF).threadMask() ||
         returnsAsEntered(liftInput(MF, Detail::Brief).Flat);
}

Judgement Specification::judgeBriefly(const MachineFunction &After,
                                      Rewrites Allowed) const {
  return TargetRules::of(After).qualify(
      Self->judge(After, Detail::Brief, Allowed, LivenessFlags::Believed));
}

} // namespace rafuzz
