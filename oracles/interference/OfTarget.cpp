#include "oracles/interference/OfTarget.h"

#include "oracles/lift/TargetRules.h"
#include "oracles/lift/Text.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::interference {
namespace {

class TargetRegisters final : public Registers {
public:
  explicit TargetRegisters(const MachineFunction &MF)
      : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()),
        Layout(TargetRules::of(MF).layout()),
        Reserved(MF.getRegInfo().getReservedRegs()) {}

  unsigned size() const override { return Reserved.size(); }
  bool isReserved(uint32_t Reg) const override { return Reserved[Reg]; }
  unsigned classOf(const Variable &Of) const override {
    return Of.Class->getID();
  }
  bool isIn(uint32_t Reg, unsigned Class) const override {
    return TRI.getRegClass(Class)->contains(Reg);
  }
  std::string nameOfClass(unsigned Class) const override {
    return TRI.getRegClassName(TRI.getRegClass(Class));
  }
  std::string nameOfPlace(Variable::KindType Kind,
                          uint32_t Number) const override {
    return Kind == Variable::Slot ? "slot " + std::to_string(Number)
                                  : registerText(MF, Number);
  }
  solver::Placement placementOf(uint32_t Reg) const override {
    return interference::placementOf(Layout, Reg);
  }
  RegisterMember preservedPart(uint32_t Container,
                               const uint32_t *Mask) const override {
    return Layout.preservedPart(Container, Mask);
  }

private:
  const MachineFunction &MF;
  const TargetRegisterInfo &TRI;
  const RegisterLayout &Layout;
  /// As the allocator found them. AMDGCN reserves more after each round.
  BitVector Reserved;
};

} // namespace

std::vector<int64_t> slotSizes(const MachineFrameInfo &Frame) {
  std::vector<int64_t> Sizes(Frame.getObjectIndexEnd());
  for (auto [Index, Size] : enumerate(Sizes))
    Size = Frame.isDeadObjectIndex(Index) ? 0 : Frame.getObjectSize(Index);
  return Sizes;
}

Assignment assignmentOf(const MachineFunction &MF, Detail Level, LaneEnds Ends,
                        function_ref<MCRegister(Register)> RegisterOf) {
  AccessGraph Code = buildAccessGraph(MF, Spilling::AsWritten, Level, Ends);
  auto Machine = std::make_unique<TargetRegisters>(MF);
  std::vector<solver::Placement> Chosen;
  std::vector<std::string> Names;
  Chosen.reserve(Code.Variables.size());
  for (const Variable &Each : Code.Variables) {
    bool IsSlot = Each.Kind == Variable::Slot;
    Chosen.push_back(
        IsSlot ? slotPlacement(Each.Number)
               : Machine->placementOf(Each.Kind == Variable::Virtual
                                          ? RegisterOf(Each.Number).id()
                                          : Each.Number));
    if (Level == Detail::Explained)
      Names.push_back(IsSlot ? "%stack." + std::to_string(Each.Number)
                             : registerText(MF, Each.Number));
  }
  return {std::move(Code), std::move(Machine), std::move(Chosen),
          std::move(Names), slotSizes(MF.getFrameInfo())};
}

} // namespace rafuzz::interference
