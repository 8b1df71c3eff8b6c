#include "oracles/interference/Assignment.h"

#include "oracles/interference/Liveness.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::interference {

static constexpr uint32_t NoContainer = None;
/// Past this, Z3 is given only the constraints on the variable at fault.
static constexpr size_t MostSolverRules = 50'000;

Assignment::Assignment(AccessGraph Given,
                       std::unique_ptr<const Registers> Machine,
                       std::vector<solver::Placement> Places,
                       std::vector<std::string> Names,
                       std::vector<int64_t> Sizes)
    : Code(std::move(Given)), Machine(std::move(Machine)),
      Chosen(std::move(Places)), Names(std::move(Names)),
      SlotBytes(std::move(Sizes)) {
  for (auto [Id, Each] : enumerate(Code.Variables))
    if (Each.Kind == Variable::Slot)
      NeededBytes[Id] = SlotBytes[Chosen[Id].Register];
  Seats.reserve(Code.Units.size());
  for (const Unit &Each : Code.Units) {
    const auto &Members = Chosen[Each.Variable].Members;
    Seats.push_back(Each.Member < Members.size()
                        ? Members[Each.Member]
                        : solver::Seat{NoContainer, 0});
  }
}

void Assignment::shareSlots(std::vector<int64_t> FinalBytes,
                            const DenseMap<int, int> &NewSlots) {
  SlotBytes = std::move(FinalBytes);
  Sets.clear();
  for (auto [Id, Each] : enumerate(Code.Units)) {
    const Variable &Slot = Code.Variables[Each.Variable];
    if (Slot.Kind != Variable::Slot)
      continue;
    // A slot whose every access was removed as redundant has no place.
    auto Moved = NewSlots.find(Slot.Number);
    solver::Placement &Where = Chosen[Each.Variable];
    Where = Moved == NewSlots.end() ? solver::Placement{0, {}}
                                    : slotPlacement(Moved->second);
    Seats[Id] = Where.Members.empty() ? solver::Seat{NoContainer, 0}
                                      : Where.Members.front();
  }
}

bool Assignment::isAllowed(uint32_t Id) const {
  const Variable &Each = Code.Variables[Id];
  uint32_t Reg = Chosen[Id].Register;
  if (Each.Kind == Variable::Slot)
    return SlotBytes[Reg] >= NeededBytes.lookup(Id);
  return Machine->isIn(Reg, Machine->classOf(Each)) &&
         !Machine->isReserved(Reg);
}

bool Assignment::isPreserved(solver::Seat At, uint64_t Bytes,
                             uint32_t Mask) const {
  RegisterMember Kept = Machine->preservedPart(At.Container, Code.Masks[Mask]);
  return countr_zero(Bytes << At.Shift) >= Kept.Offset &&
         bit_width(Bytes << At.Shift) <= Kept.Offset + Kept.Size;
}

static bool readsUndefined(const AccessGraph &Code, const Demand &D) {
  return any_of(Code.Instructions[D.Instruction].Accesses.in(Code.Accesses),
                [&](const Access &Each) {
                  return Each.Kind == Access::UndefRead &&
                         Each.Unit == D.Other.Unit;
                });
}

bool Assignment::holds(const Demand &D) const {
  solver::Seat A = Seats[D.Written.Unit], B = Seats[D.Other.Unit];
  bool Overlap = A.Container == B.Container &&
                 (D.Written.Bytes << A.Shift & D.Other.Bytes << B.Shift);
  if (D.Reason == Demand::LiveTogether && !Overlap)
    return true;
  if (A.Container == NoContainer || B.Container == NoContainer ||
      !isAllocatorsChoice(Code, D))
    return true;
  if (D.Reason == Demand::AcrossCall)
    return isPreserved(B, D.Other.Bytes, Code.Instructions[D.Instruction].Mask);
  return Overlap == (D.Reason == Demand::Tie);
}

std::optional<Assignment::Rule> Assignment::findViolation() const {
  for (uint32_t Id = 0; Id < Code.Variables.size(); ++Id)
    if (Code.Variables[Id].Kind != Variable::Fixed && isPlaced(Id) &&
        !isAllowed(Id))
      return ruleOf(Id);
  std::optional<Demand> First;
  forEachDemand(Code, [&](const Demand &D) {
    if (!holds(D) && !First)
      First = D;
  });
  return First ? std::optional(ruleOf(*First)) : std::nullopt;
}

Assignment::Rule Assignment::ruleOf(uint32_t Id) const {
  const Variable &Each = Code.Variables[Id];
  int64_t Needed = NeededBytes.lookup(Id);
  unsigned Class = Each.Kind == Variable::Slot ? None : Machine->classOf(Each);
  BitVector &Set = Sets[{Class, Needed, 0}];
  if (Set.empty() && Each.Kind == Variable::Slot) {
    for (int64_t Bytes : SlotBytes)
      Set.push_back(Bytes >= Needed);
  } else if (Set.empty()) {
    for (uint32_t Reg : seq(Machine->size()))
      Set.push_back(Machine->isIn(Reg, Class) && !Machine->isReserved(Reg));
  }
  return {{solver::Constraint::Allowed, {Id, 0, 0}, {Id, 0, 0}, &Set},
          std::nullopt};
}

Assignment::Rule Assignment::ruleOf(const Demand &D) const {
  Rule Made{constraintOf(Code, D), D};
  if (D.Reason != Demand::AcrossCall)
    return Made;
  // The registers of the class in which the call keeps these bytes.
  uint32_t Mask = Code.Instructions[D.Instruction].Mask,
           Member = Made.Test.First.Member;
  unsigned Class = Machine->classOf(variableOf(Code, D.Other));
  BitVector &Set =
      Sets[{Class, uint64_t(Mask + 1) << 32 | Member, D.Other.Bytes}];
  if (Set.empty()) {
    Set.resize(Machine->size());
    for (uint32_t Reg : seq(Machine->size()))
      if (auto Members = Machine->placementOf(Reg).Members;
          Machine->isIn(Reg, Class) && Member < Members.size())
        Set[Reg] = isPreserved(Members[Member], D.Other.Bytes, Mask);
  }
  Made.Test.Kind = solver::Constraint::Allowed;
  Made.Test.Registers = &Set;
  return Made;
}

std::vector<Assignment::Rule>
Assignment::rulesForSolver(const std::optional<Rule> &Violation) const {
  std::vector<Rule> Rules;
  for (uint32_t Id = 0; Id < Code.Variables.size(); ++Id)
    if (Code.Variables[Id].Kind != Variable::Fixed && isPlaced(Id))
      Rules.push_back(ruleOf(Id));

  DenseSet<std::tuple<uint32_t, uint32_t, uint64_t, uint64_t, uint32_t>> Seen;
  forEachDemand(Code, [&](const Demand &D) {
    bool IsAtFault = Violation && Violation->Test.First.Variable ==
                                      Code.Units[D.Written.Unit].Variable;
    uint32_t Kind = D.Reason == Demand::AcrossCall
                        ? Code.Instructions[D.Instruction].Mask + 2
                        : D.Reason == Demand::Tie;
    if ((Rules.size() < MostSolverRules || IsAtFault) &&
        isAllocatorsChoice(Code, D) &&
        Seats[D.Written.Unit].Container != NoContainer &&
        Seats[D.Other.Unit].Container != NoContainer &&
        Seen.insert({D.Written.Unit, D.Other.Unit, D.Written.Bytes,
                     D.Other.Bytes, Kind})
            .second)
      Rules.push_back(ruleOf(D));
  });
  return Rules;
}

std::string Assignment::nameOf(uint32_t Id) const {
  if (Names.empty() || Code.Variables[Id].Kind == Variable::Fixed)
    return Names.empty() ? "" : Names[Id];
  return Names[Id] + " in " +
         Machine->nameOfPlace(Code.Variables[Id].Kind, Chosen[Id].Register);
}

Judgement Assignment::explain(const Rule &Broken) const {
  uint32_t Id = Broken.Test.First.Variable;
  const Variable &Subject = Code.Variables[Id];
  std::string First = nameOf(Id), Second = nameOf(Broken.Test.Second.Variable);
  auto Say = [&](const char *Cause, const std::string &Text) {
    Remark At = Broken.Why && !Code.Text.empty()
                    ? Code.Text[Broken.Why->Instruction]
                    : Remark();
    At.Text = Text;
    return Judgement{Verdict::Wrong, Cause, {At}};
  };
  if (!Broken.Why && Subject.Kind == Variable::Slot)
    return Say("a spill slot is too short",
               formatv("{0} needs {1} bytes and has {2}", First,
                       NeededBytes.lookup(Id), SlotBytes[Chosen[Id].Register]));
  if (!Broken.Why &&
      Machine->isIn(Chosen[Id].Register, Machine->classOf(Subject)))
    return Say(ReservedRegister, First + " takes a reserved register");
  if (!Broken.Why)
    return Say(OutsideClass,
               First + " is not in " +
                   Machine->nameOfClass(Machine->classOf(Subject)));
  switch (Broken.Why->Reason) {
  case Demand::Tie:
    return Say(BrokenTie, First + " is tied to " + Second);
  case Demand::EarlyClobber:
    return Say(readsUndefined(Code, *Broken.Why) ? ClobberedUndefined
                                                 : EarlyOverlap,
               First + " is written before " + Second + " is read");
  case Demand::AcrossCall:
    return Say("a value is live across a call that clobbers it",
               First + " is read after this call");
  case Demand::LiveTogether:
    break;
  }
  return Say(Subject.Kind == Variable::Slot ? SharedSlot : SharedRegister,
             First + " is written while " + Second + " is live");
}

Judgement Assignment::judge(SolverUse Use) {
  std::optional<Rule> Violation = findViolation();
  if (Violation && ignoreDeadMembers(Code))
    Violation = findViolation();
  if (!Violation && Use == SolverUse::OnFailure)
    return Judgement::correct();

  std::vector<Rule> Rules = rulesForSolver(Violation);
  std::vector<solver::Constraint> Tests;
  Tests.reserve(Rules.size());
  for (const Rule &Each : Rules)
    Tests.push_back(Each.Test);
  std::vector<std::vector<solver::Placement>> Choices;
  Choices.reserve(Chosen.size());
  for (const solver::Placement &Only : Chosen)
    Choices.push_back({Only});
  solver::Answer Solved =
      solver::solve(Choices, Tests, /*WantsCore=*/Violation.has_value());
  if (Solved.Kind == solver::Answer::Undecided)
    return Violation ? explain(*Violation) : Judgement::correct();
  if ((Solved.Kind == solver::Answer::Unsatisfiable) != Violation.has_value()) {
    Judgement Fault = Judgement::unknown(
        "Z3 and the direct evaluation of interference disagree");
    Fault.IsOracleFault = true;
    return Fault;
  }
  if (!Violation)
    return Judgement::correct();

  // The first violation names the cause, so that it does not vary with Z3.
  Judgement Found = explain(*Violation);
  for (size_t Index : Solved.Core)
    if (Remark InCore = explain(Rules[Index]).Remarks.front();
        InCore.Text != Found.Remarks.front().Text)
      Found.Remarks.push_back(InCore);
  return Found;
}

} // namespace rafuzz::interference
