#include "oracles/Oracles.h"

#include "oracles/constraints/OperandConstraints.h"
#include "oracles/lift/Lifter.h"
#include "oracles/lift/Operands.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/values/ValueOracle.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

/// Sees through merges of one value with itself, which the coalescer removes.
static Piece soleInput(const ValueGraph &Graph, Piece Merged) {
  std::optional<Piece> Sole;
  SmallVector<Piece> Work = {Merged};
  SmallDenseSet<ValueId> Seen;
  while (!Work.empty()) {
    Piece Each = Work.pop_back_val();
    const Value &What = Graph.value(Each.Id);
    if (What.Kind == Value::Undefined || !Seen.insert(Each.Id).second)
      continue;
    if (What.Kind != Value::Merge && std::exchange(Sole, Each))
      return Merged;
    if (What.Kind == Value::Merge)
      for (unsigned Edge :
           seq(Graph.controlFlow().predecessors(What.Anchor).size()))
        forEachPiece(Graph.mergeInput(What, Edge), Each.Offset, 1,
                     [&](Piece Input, unsigned) { Work.push_back(Input); });
  }
  return Sole.value_or(Merged);
}

struct Reference::State {
  State(const MachineFunction &Before, Detail Level)
      : Level(Level), HasFrame(isFrameLowered(Before)),
        Input(liftInput(Before, Level)), Constraints(Before), Memory(Before) {
    if (Input.Unsupported.empty())
      Graph.emplace(Input.Flat);
  }

  Judgement judge(const MachineFunction &After, Detail OfOutput);
  bool mayAlias(StepId A, StepId B);
  std::optional<Piece> baseOf(StepId Id) const;
  StringRef vanishedPseudo(const flat::Function &Output) const;

  Detail Level;
  bool HasFrame;

  LiftedFunction Input;
  std::optional<ValueGraph> Graph;
  OperandConstraints Constraints;
  Aliasing Memory;
};

std::optional<Piece> Reference::State::baseOf(StepId Id) const {
  LocationId Base = Input.Accesses[Input.Flat.Steps[Id].Access].Base;
  for (const Operand &Each : Graph->operands(Id))
    if (Input.Flat.Sources[Each.FirstSource].From.Location == Base)
      return soleInput(*Graph, Graph->pieces(Each).front());
  return std::nullopt;
}

bool Reference::State::mayAlias(StepId A, StepId B) {
  uint32_t OfA = Input.Flat.Steps[A].Access, OfB = Input.Flat.Steps[B].Access;
  if (OfA == None || OfB == None)
    return true;
  std::optional<Piece> BaseA = baseOf(A), BaseB = baseOf(B);
  // An access through an undefined address has no meaning to keep.
  if ((BaseA && BaseA->Id == UndefinedValue) ||
      (BaseB && BaseB->Id == UndefinedValue))
    return false;
  bool SameBase = BaseA && BaseB && BaseA->Id == BaseB->Id &&
                  BaseA->Offset == BaseB->Offset;
  return Memory.mayAlias(Input.Accesses[OfA], Input.Accesses[OfB], SameBase);
}

/// An allocated input loses an operation only when a pseudo is expanded.
StringRef Reference::State::vanishedPseudo(const flat::Function &Output) const {
  const flat::Function &F = Input.Flat;
  if (any_of(F.Locations, [](const Location &Each) {
        return Each.Kind == Location::Virtual;
      }))
    return "";
  DenseSet<uint64_t> Families;
  for (const Form &Each : Output.Forms)
    Families.insert(Each.Family >> 1);
  // By instruction, since one may be several steps.
  std::map<uint32_t, bool> Survives;
  for (const Step &Each : F.Steps)
    for (const Form &Own : Each.Forms.in(F.Forms))
      if (F.Instructions[Each.Instruction].IsPseudo)
        Survives[Each.Instruction] |= Families.contains(Own.Family >> 1);
  for (auto [Pseudo, IsInOutput] : Survives)
    if (!IsInOutput)
      return F.Instructions[Pseudo].Opcode;
  return "";
}

Judgement Reference::State::judge(const MachineFunction &After,
                                  Detail OfOutput) {
  // AMDGCN claims a lowered frame in the middle of allocation.
  if (isFrameLowered(After) != HasFrame && TargetRules::of(After).areComplete())
    return Judgement::unknown("the frame is lowered on one side only");
  if (!Input.SlotAccesses.isCorrect())
    return Judgement::unknown("in the input, " + Input.SlotAccesses.Cause);
  if (Judgement Operands = Constraints.judge(After); !Operands.isCorrect())
    return Operands;
  if (!Graph)
    return Judgement::unknown(Input.Unsupported);

  LiftedFunction Output = liftOutput(After, Input.Facts, OfOutput);
  if (!Output.Unsupported.empty())
    return Judgement::unknown(Output.Unsupported);
  if (!Output.SlotAccesses.isCorrect())
    return Output.SlotAccesses;
  Judgement Values =
      judgeValues(*Graph, ValueGraph(Output.Flat),
                  [&](StepId A, StepId B) { return mayAlias(A, B); });
  Values.RestsOnAliasAnalysis =
      is_contained({MovedStore, MovedLoad}, Values.Cause) &&
      Memory.wasInDoubt();
  if (!Values.isCorrect())
    if (StringRef Pseudo = vanishedPseudo(Output.Flat); !Pseudo.empty())
      return Judgement::unknown(
          ("no rule for the expansion of " + Pseudo).str());
  return Values;
}

Reference::Reference(const MachineFunction &Before, Detail Level)
    : Self(std::make_unique<State>(Before, Level)) {}
Reference::Reference(Reference &&) noexcept = default;
Reference &Reference::operator=(Reference &&) noexcept = default;
Reference::~Reference() = default;

Judgement Reference::judge(const MachineFunction &After) const {
  return TargetRules::of(After).qualify(Self->judge(After, Self->Level));
}

Judgement Reference::judgeBriefly(const MachineFunction &After) const {
  return TargetRules::of(After).qualify(Self->judge(After, Detail::Brief));
}

} // namespace rafuzz
