#include "oracles/interference/Assignment.h"

#include "oracles/interference/Liveness.h"
#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::interference {

/// Containers from here on are spill slots.
static constexpr uint32_t FirstSlotContainer = 1 << 20;
static constexpr uint32_t NoContainer = None;
/// Past this, Z3 is given only the constraints on the variable at fault.
static constexpr size_t MostSolverRules = 50'000;

static solver::Placement slotPlacement(uint32_t Index) {
  return {Index, {{FirstSlotContainer + Index, 0}}};
}

static std::vector<int64_t> slotSizes(const MachineFrameInfo &Frame) {
  std::vector<int64_t> Sizes(Frame.getObjectIndexEnd());
  for (auto [Index, Size] : enumerate(Sizes))
    Size = Frame.isDeadObjectIndex(Index) ? 0 : Frame.getObjectSize(Index);
  return Sizes;
}

Assignment::Assignment(const MachineFunction &MF, Detail Level, LaneEnds Ends,
                       function_ref<MCRegister(Register)> RegisterOf)
    : MF(MF), Layout(TargetRules::of(MF).layout()),
      Code(buildProgram(MF, Spilling::AsWritten, Level, Ends)),
      Reserved(MF.getRegInfo().getReservedRegs()) {
  Chosen.reserve(Code.Variables.size());
  Seats.reserve(Code.Units.size());
  for (auto [Id, Each] : enumerate(Code.Variables)) {
    bool IsSlot = Each.Kind == Variable::Slot;
    MCRegister Reg = Each.Kind == Variable::Virtual ? RegisterOf(Each.Number)
                                                    : MCRegister(Each.Number);
    Chosen.push_back(IsSlot ? slotPlacement(Each.Number)
                            : placementOf(Layout, Reg));
    if (IsSlot)
      NeededBytes[Id] = MF.getFrameInfo().getObjectSize(Each.Number);
    if (Level == Detail::Explained)
      Names.push_back(IsSlot ? formatv("%stack.{0}", Each.Number)
                             : registerText(MF, Each.Number));
  }
  for (const Unit &Each : Code.Units) {
    const auto &Members = Chosen[Each.Variable].Members;
    Seats.push_back(Each.Member < Members.size()
                        ? Members[Each.Member]
                        : solver::Seat{NoContainer, 0});
  }
  SlotBytes = slotSizes(MF.getFrameInfo());
}

void Assignment::shareSlots(const MachineFunction &Colored,
                            const DenseMap<int, int> &NewSlots) {
  SlotBytes = slotSizes(Colored.getFrameInfo());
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
  return Each.Class->contains(Reg) && !Reserved[Reg];
}

bool Assignment::isPreserved(solver::Seat At, uint64_t Bytes,
                             uint32_t Mask) const {
  RegisterMember Kept = Layout.preservedPart(At.Container, Code.Masks[Mask]);
  return countr_zero(Bytes << At.Shift) >= Kept.Offset &&
         bit_width(Bytes << At.Shift) <= Kept.Offset + Kept.Size;
}

static bool readsUndefined(const Program &Code, const Demand &D) {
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
  BitVector &Set = Sets[{Each.Class, Needed, 0}];
  if (Set.empty() && Each.Kind == Variable::Slot) {
    for (int64_t Bytes : SlotBytes)
      Set.push_back(Bytes >= Needed);
  } else if (Set.empty()) {
    Set.resize(Reserved.size());
    for (MCPhysReg Reg : *Each.Class)
      Set.set(Reg);
    Set.reset(Reserved);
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
  const TargetRegisterClass *Class = variableOf(Code, D.Other).Class;
  BitVector &Set =
      Sets[{Class, uint64_t(Mask + 1) << 32 | Member, D.Other.Bytes}];
  if (Set.empty()) {
    Set.resize(Reserved.size());
    for (MCPhysReg Reg : *Class)
      if (auto Members = placementOf(Layout, Reg).Members;
          Member < Members.size())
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
  uint32_t Reg = Chosen[Id].Register;
  return Names[Id] + " in " +
         (Code.Variables[Id].Kind == Variable::Slot ? formatv("slot {0}", Reg)
                                                    : registerText(MF, Reg));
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
  if (!Broken.Why && Subject.Class->contains(Chosen[Id].Register))
    return Say("a reserved register is allocated",
               First + " takes a reserved register");
  if (!Broken.Why)
    return Say("a register is outside its class",
               First + " is not in " +
                   MF.getSubtarget().getRegisterInfo()->getRegClassName(
                       Subject.Class));
  switch (Broken.Why->Reason) {
  case Demand::Tie:
    return Say("tied operands differ", First + " is tied to " + Second);
  case Demand::EarlyClobber:
    return Say(readsUndefined(Code, *Broken.Why)
                   ? ClobberedUndefined
                   : "an early clobber overlaps another operand",
               First + " is written before " + Second + " is read");
  case Demand::AcrossCall:
    return Say("a value is live across a call that clobbers it",
               First + " is read after this call");
  case Demand::LiveTogether:
    break;
  }
  return Say(Subject.Kind == Variable::Slot
                 ? "two live values share a spill slot"
                 : "two live values share a register",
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
