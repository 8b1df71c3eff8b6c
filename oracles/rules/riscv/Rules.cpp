// RISC-V, of either width.

#include "oracles/rules/Registry.h"
#include "oracles/rules/riscv/Arithmetic.h"
#include "oracles/rules/riscv/Branches.h"
#include "oracles/rules/riscv/Encoding.h"
#include "oracles/rules/riscv/Frame.h"
#include "oracles/rules/riscv/Memory.h"
#include "oracles/rules/riscv/Saves.h"
#include "oracles/rules/riscv/Vectors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz::riscv {
namespace {

class Rules final : public TargetRules {
public:
  explicit Rules(const MachineFunction &MF) : Table(MF), OwnFrame(Table) {
    for (StringRef Name : {"X0", "X0_W", "X0_H", "X0_Pair"})
      Zeros.push_back(Table.names().reg(Name));
  }

  bool areComplete() const override { return true; }
  const FrameRules *frame() const override { return &OwnFrame; }

  /// Most are only given their encoding as they are printed.
  bool isPseudo(const MCInstrDesc &Desc) const override {
    return Desc.isPseudo() && !Table.isVector(Desc) && !Desc.isCall() &&
           !Desc.isTerminator();
  }
  StringRef obstacleTo(const MachineInstr &MI) const override {
    return riscv::obstacleTo(MI, Table);
  }

  unsigned registerBytes(StringRef Name, unsigned Declared) const override {
    if (Name == "VL")
      return LengthRegisterBytes;
    return Name.consume_front("V") && all_of(Name, isDigit)
               ? Declared * ModelledVectorScale
               : Declared;
  }
  bool isZeroRegister(MCRegister Reg) const override {
    return is_contained(Zeros, Reg);
  }
  /// A narrow value is boxed in ones, or has its sign extended.
  bool spoilsRest() const override { return true; }
  bool allowsMissingRegisters(const MachineInstr &MI) const override {
    return Table.isVector(MI.getDesc());
  }

  SmallVector<Equality, 2>
  equalitiesOn(const MachineBasicBlock &From,
               const MachineBasicBlock &To) const override {
    return equalitiesBetween(From, To, Table);
  }
  void lift(const MachineInstr &MI, StepBuilder &Builder) const override;

private:
  void liftMovePair(const MachineInstr &MI, StepBuilder &Builder) const;

  mutable OpcodeTable Table;
  Frame OwnFrame;
  std::vector<MCRegister> Zeros;
};

void Rules::liftMovePair(const MachineInstr &MI, StepBuilder &Builder) const {
  for (auto [Index, Name] : enumerate(std::array{"X10", "X11"})) {
    Place Argument = Builder.places().of(Table.names().reg(Name)),
          Saved = Builder.operand(Index);
    MI.getOperand(Index).isDef() ? Builder.copy(Saved, Argument)
                                 : Builder.copy(Argument, Saved);
  }
  Builder.commit();
}

void Rules::lift(const MachineInstr &MI, StepBuilder &Builder) const {
  const Opcode &Info = Table.get(MI);
  if (Info.Does == Semantics::Load || Info.Does == Semantics::Store)
    return liftAccess(MI, Info, Builder);
  if (Info.Does == Semantics::Branch)
    return liftBranch(MI, Table, Builder);
  if (Info.Does == Semantics::MovePair)
    return liftMovePair(MI, Builder);
  if (std::optional<Saves> All = Saves::of(MI, Table))
    return All->lift(MI, Table, Builder);
  if (liftArithmetic(MI, Table, Builder) || liftVector(MI, Table, Builder))
    return;
  // No mask names the length, since it is reserved.
  if (MI.isCall()) {
    Builder.undefine(Builder.places().of(Table.names().reg("VL")));
    Builder.commit();
  }
  Operation Op = Builder.describe();
  // Its result depends on its own address, which its users name by this label.
  if (MCSymbol *Label = MI.getPreInstrSymbol(); Label && Info.Name == "AUIPC")
    Op.Constants.push_back(Builder.hash(MachineOperand::CreateMCSymbol(Label)));
  describeArithmetic(MI, Table, Op);
  Builder.emit(Op);
}

} // namespace
} // namespace rafuzz::riscv

std::unique_ptr<rafuzz::TargetRules>
rafuzz::createRISCVRules(const MachineFunction &MF) {
  return std::make_unique<riscv::Rules>(MF);
}
