// An allocator may spill anything, so an assignment exists if each instruction
// has one for its own operands beside the fixed registers that are live there.

#include "oracles/Oracles.h"

#include "oracles/interference/Demands.h"
#include "oracles/lift/TargetRules.h"

#include "llvm/CodeGen/RegisterClassInfo.h"

#include <map>
#include <set>

using namespace llvm;

namespace rafuzz::interference {
namespace {

/// The constraints of one instruction, over its own numbering of variables.
class LocalProblem {
public:
  void add(solver::Constraint Each) {
    for (solver::Lanes *Of : {&Each.First, &Each.Second})
      Of->Variable = number(Of->Variable);
    Constraints.push_back(Each);
  }

  uint32_t number(uint32_t Variable) {
    auto Index = uint32_t(find(Variables, Variable) - Variables.begin());
    if (Index == Variables.size())
      Variables.push_back(Variable);
    return Index;
  }

  /// The same problems come up after every pass, and in most functions.
  solver::Answer::KindType answer(const AccessGraph &P,
                                  const RegisterLayout &Layout,
                                  const RegisterClassInfo &Orders) const {
    constexpr size_t MostRemembered = 1024;
    static std::map<std::pair<const RegisterLayout *, std::vector<uint64_t>>,
                    solver::Answer::KindType>
        Known;
    if (Known.size() == MostRemembered)
      Known.clear();
    auto [Entry, IsNew] =
        Known.try_emplace({&Layout, key(P, Orders)}, solver::Answer::Undecided);
    if (IsNew)
      Entry->second = solve(P, Layout, Orders);
    return Entry->second;
  }

private:
  /// Equal for instructions of one target that pose the same problem.
  std::vector<uint64_t> key(const AccessGraph &P,
                            const RegisterClassInfo &Orders) const {
    std::vector<uint64_t> Key = {Variables.size()};
    for (uint32_t Id : Variables) {
      const Variable &Each = P.Variables[Id];
      MCPhysReg Fixed = Each.Number;
      ArrayRef<MCPhysReg> Options =
          Each.Class ? Orders.getOrder(Each.Class) : ArrayRef(Fixed);
      Key.push_back(Options.size());
      append_range(Key, Options);
    }
    for (const solver::Constraint &Each : Constraints)
      for (const solver::Lanes &Of : {Each.First, Each.Second})
        Key.insert(Key.end(), {Each.Kind, Of.Variable, Of.Member, Of.Bytes});
    return Key;
  }

  solver::Answer::KindType solve(const AccessGraph &P,
                                 const RegisterLayout &Layout,
                                 const RegisterClassInfo &Orders) const {
    std::vector<std::vector<solver::Placement>> Choices;
    for (uint32_t Id : Variables) {
      const Variable &Each = P.Variables[Id];
      std::vector<solver::Placement> &Options = Choices.emplace_back();
      if (!Each.Class)
        Options.push_back(placementOf(Layout, Each.Number));
      else
        for (MCPhysReg Reg : Orders.getOrder(Each.Class))
          Options.push_back(placementOf(Layout, Reg));
      if (Options.empty())
        return solver::Answer::Unsatisfiable;
    }
    return hasTooFewContainers(Choices)
               ? solver::Answer::Unsatisfiable
               : solver::solve(Choices, Constraints, /*WantsCore=*/false).Kind;
  }

  /// A solver is slow to see that 20 values do not fit into 15 registers. So
  /// look for values that are pairwise apart and outnumber their containers.
  bool
  hasTooFewContainers(ArrayRef<std::vector<solver::Placement>> Choices) const {
    std::set<std::pair<uint32_t, uint32_t>> Apart;
    for (const solver::Constraint &Each : Constraints)
      if (Each.Kind == solver::Constraint::Apart && !Each.First.Member &&
          !Each.Second.Member &&
          (Each.First.Bytes & Each.Second.Bytes & 3) == 3)
        Apart.insert(std::minmax(Each.First.Variable, Each.Second.Variable));
    auto ContainersOf = [&](uint32_t Id) {
      std::set<uint32_t> Containers;
      for (const solver::Placement &Each : Choices[Id])
        Containers.insert(Each.Members.front().Container);
      return Containers;
    };
    for (uint32_t Seed = 0; Seed < Choices.size(); ++Seed) {
      std::set<uint32_t> Available = ContainersOf(Seed);
      SmallVector<uint32_t> Clique = {Seed};
      for (uint32_t Id = 0; Id < Choices.size(); ++Id)
        if (std::ranges::includes(Available, ContainersOf(Id)) &&
            all_of(Clique, [&](uint32_t Member) {
              return Apart.contains(std::minmax(Id, Member));
            }))
          Clique.push_back(Id);
      if (Clique.size() > Available.size())
        return true;
    }
    return false;
  }

  std::vector<uint32_t> Variables;
  std::vector<solver::Constraint> Constraints;
};

/// By the last instruction that names their virtual registers.
std::map<uint32_t, LocalProblem> localProblems(const AccessGraph &P) {
  std::vector<uint32_t> Owner(P.Variables.size());
  for (auto [Id, I] : enumerate(P.Instructions))
    for (const Access &A : I.Accesses.in(P.Accesses))
      Owner[P.Units[A.Unit].Variable] = Id;

  std::map<uint32_t, LocalProblem> Problems;
  for (auto [Id, Each] : enumerate(P.Variables))
    if (Each.Kind == Variable::Virtual)
      Problems[Owner[Id]].number(Id);
  forEachDemand(P, [&](const Demand &D) {
    const Variable &Written = variableOf(P, D.Written),
                   &Other = variableOf(P, D.Other);
    if (D.Reason == Demand::AcrossCall || !isAllocatorsChoice(P, D) ||
        Written.Kind == Variable::Slot || Other.Kind == Variable::Slot)
      return;
    LiveBytes Virtual = Written.Kind == Variable::Virtual ? D.Written : D.Other;
    Problems[Owner[P.Units[Virtual.Unit].Variable]].add(constraintOf(P, D));
  });
  return Problems;
}

} // namespace
} // namespace rafuzz::interference

rafuzz::Judgement rafuzz::judgeFeasibility(const MachineFunction &MF) {
  using namespace interference;
  const TargetRules &Rules = TargetRules::of(MF);
  if (!Rules.areComplete() || !Rules.canSpill())
    return Judgement::unknown(
        "LLVM ran out of registers, and the target may be unable to spill");

  AccessGraph P = buildAccessGraph(MF, Spilling::Everywhere, Detail::Explained);
  RegisterClassInfo Orders;
  Orders.runOnMachineFunction(MF);
  bool IsUndecided = false;
  for (const auto &[Id, Problem] : localProblems(P)) {
    solver::Answer::KindType Answer = Problem.answer(P, Rules.layout(), Orders);
    IsUndecided |= Answer == solver::Answer::Undecided;
    if (Answer == solver::Answer::Unsatisfiable) {
      Remark At = P.Text[Id];
      At.Text = "its operands do not fit into the registers that are free here";
      return {Verdict::Infeasible, "no assignment exists", {At}};
    }
  }
  if (IsUndecided)
    return Judgement::unknown(
        "LLVM ran out of registers, and Z3 cannot tell whether it had to");
  return {Verdict::GaveUp,
          "an assignment exists",
          {{"", "", "",
            "with enough spilling, the operands of every instruction fit"}}};
}
