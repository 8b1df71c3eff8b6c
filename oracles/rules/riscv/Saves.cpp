#include "oracles/rules/riscv/Saves.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz::riscv {

/// The return address, and then s0 to s11.
static constexpr unsigned InOrder[] = {1,  8,  9,  18, 19, 20, 21,
                                       22, 23, 24, 25, 26, 27};
static constexpr unsigned AlignmentOfPush = 16;

std::optional<Saves> Saves::of(const MachineInstr &MI, OpcodeTable &Table) {
  Semantics Does = Table.get(MI).Does;
  bool IsInstruction = Does == Semantics::Push || Does == Semantics::Pop;
  Saves Found{{}, 0, Does == Semantics::Pop};
  size_t Count = 0;
  if (IsInstruction) {
    // A list cannot end at s10.
    int64_t List = MI.getOperand(0).getImm();
    Count = List == 15 ? 13 : List - 3;
    Found.Bytes = int64_t(alignTo(Count * Table.wordBytes(), AlignmentOfPush)) +
                  MI.getOperand(1).getImm();
  } else if (MI.isCall()) {
    const MachineOperand &Callee = MI.getOperand(MI.getNumExplicitDefs());
    StringRef Name = Callee.isSymbol() ? Callee.getSymbolName() : "";
    Found.Restores = MI.isReturn();
    if (!Name.consume_front(Found.Restores ? "__riscv_restore_"
                                           : "__riscv_save_") ||
        !to_integer(Name, Count))
      return std::nullopt;
    Align Step = MI.getMF()->getSubtarget().getFrameLowering()->getStackAlign();
    Found.Bytes = int64_t(alignTo(++Count * Table.wordBytes(), Step));
    // The routines for one size of frame are the same code, which fills it.
    if (Count < std::size(InOrder))
      Count =
          std::min<size_t>(Found.Bytes / Table.wordBytes(), std::size(InOrder));
    // All but the smallest keep a size in t1. The embedded ABIs' do not.
    if (!Found.Restores && Step == AlignmentOfPush &&
        Found.Bytes > AlignmentOfPush)
      Found.Scratch = Table.names().reg("X6");
  }
  if (!Count || Count > std::size(InOrder))
    return std::nullopt;
  for (unsigned Number : ArrayRef(InOrder).take_front(Count))
    Found.Registers.push_back(Table.names().reg("X" + utostr(Number)));
  if (IsInstruction)
    std::ranges::reverse(Found.Registers);
  return Found;
}

void Saves::lift(const MachineInstr &MI, OpcodeTable &Table,
                 StepBuilder &Builder) const {
  FrameModel &Frame = *Builder.frame();
  Places &Where = Builder.places();
  Known At =
      Frame.before().of(Frame.rules().StackPointer).plus(Restores ? Bytes : 0);
  for (MCRegister Reg : Registers) {
    At = At.plus(-int64_t(Table.wordBytes()));
    if (!Frame.isPrivate(At, Table.wordBytes()))
      return Frame.reject("saved registers share their place with an object",
                          "does not reach the area for saved registers");
    Place Slot = Frame.privateBytes(At, Table.wordBytes());
    Restores ? Builder.move(Where.of(Reg), Slot)
             : Builder.move(Slot, Where.of(Reg));
  }
  if (MI.isCall() && !Restores) {
    MCRegister Link = Table.names().reg("X5");
    if (!MI.definesRegister(Link, nullptr))
      return Frame.reject("a routine is called with the wrong link register",
                          "the routine returns through $x5");
    for (MCRegister Reg : {Link, Scratch})
      if (Reg)
        Builder.undefine(Where.of(Reg));
    Builder.commit();
  }
  if (MCRegister Result = Frame.rules().resultMadeBy(MI))
    Builder.extend(Where.of(Result), flat::ByteSource::constant(0, 1));
  if (!MI.isReturn())
    return;
  Operation Return;
  Return.Family = *Table.names().opcode("PseudoRET");
  Return.Desc = &Builder.instrInfo().get(Return.Family);
  Builder.emit(Return);
}

} // namespace rafuzz::riscv
