// A described target as a neutral machine: the classes that its generator uses,
// with their registers as the oracles lay them out.

#include "harness/cases/CaseMaker.h"
#include "harness/problem/Allocator.h"
#include "oracles/lift/TargetRules.h"
#include "rafuzz/Testing.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

#include <mutex>

using namespace llvm;

namespace rafuzz::problem {

static Machine machineOf(StringRef Name, const MachineFunction &MF,
                         Generator &Engine) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  const RegisterLayout &Layout = TargetRules::of(MF).layout();
  BitVector IsReserved = TRI.getReservedRegs(MF);
  Machine M{Name.str(), {}, {}, {}};
  for (unsigned Reg : seq(TRI.getNumRegs())) {
    M.Cells.push_back(StringRef(TRI.getName(Reg)).lower());
    M.Registers.push_back({M.Cells.back(), {}, IsReserved[Reg]});
    for (const RegisterMember &Each : Layout.physical(Reg))
      M.Registers.back().Pieces.push_back({Each.Index, Each.Offset, Each.Size});
  }
  std::vector<bool> IsInClass(M.Registers.size());
  for (auto [Class, Bytes] : Engine.classes(MF)) {
    Machine::Class Next{
        StringRef(TRI.getRegClassName(Class)).lower(), Bytes, {}};
    append_range(Next.Registers, *Class);
    if (any_of(M.Classes, [&](const Machine::Class &Known) {
          return Known.Name == Next.Name;
        }))
      continue;
    for (RegisterId Reg : Next.Registers)
      IsInClass[Reg] = true;
    M.Classes.push_back(std::move(Next));
  }
  // Those that no value could take need no mention.
  for (auto [Reg, IsNamed] : zip(M.Registers, IsInClass))
    Reg.IsReserved &= IsNamed;
  return restricted(M, {"", AllFeatures});
}

std::optional<Machine> builtInMachine(const std::string &Name) {
  if (!is_contained(BuiltInMachines, Name))
    return std::nullopt;
  // LLVM's targets and our tables of them are not for several threads.
  static std::mutex Guard;
  static std::map<std::string, Machine> Known;
  std::scoped_lock Lock(Guard);
  if (auto Found = Known.find(Name); Found != Known.end())
    return Found->second;
  auto Maker = expectedToOptional(CaseMaker::create(Name, {}));
  if (!Maker)
    return std::nullopt;
  Case Empty{.Target = Name,
             .Allocator = "greedy",
             .Bytes = {},
             .Shape = {},
             .Flags = {}};
  return Known[Name] =
             machineOf(Name, *(*Maker)->build(Empty), (*Maker)->generator());
}

} // namespace rafuzz::problem
