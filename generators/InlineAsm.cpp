// The text really defines each output: a tied one keeps its input, and any
// other is a move. A comment mentions the remaining defined inputs.

#include "generators/InlineAsm.h"
#include "generators/Frames.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::gen {
namespace {

/// Assembly may not touch a register that the frame needs.
SmallVector<MCRegister, 32> freeWords(const Builder &B,
                                      const AsmDialect &Dialect) {
  SmallVector<MCRegister, 32> Free(ArrayRef(Dialect.Words));
  if (B.Mix.Frame.HasAllocas)
    erase(Free, B.Target.frames()->BasePointer);
  return Free;
}

using Kind = InlineAsm::Kind;

class Statement {
public:
  Statement(Builder &B, const AsmDialect &Dialect) : B(B), Dialect(Dialect) {}

  /// Chooses the operands, and copies the inputs into place.
  void chooseOperands(unsigned MaxOutputs);
  /// Reads vectors and tuples that only just fit the registers left to them.
  void chooseCrowd();
  MachineInstrBuilder emit(unsigned Opcode, MachineBasicBlock *Label = nullptr);
  auto results() const {
    return map_range(Outputs, [](const Output &Each) { return Each.Reg; });
  }

private:
  struct Output {
    Ref Reg;
    bool IsEarly = false;
    /// The input that it is tied to.
    std::optional<Ref> Tied = std::nullopt;
  };

  const Type &pickType();
  Ref passInput(const Type &Ty);
  unsigned flagFor(Kind What, Ref Value) const;
  std::string text();
  void addClobbers(MachineInstrBuilder &MI, ArrayRef<MCRegister> Pool,
                   const Type &Ty);

  Builder &B;
  const AsmDialect &Dialect;
  SmallVector<Output, 4> Outputs;
  /// The first is a word. An undefined one, if any, comes last.
  SmallVector<Ref, 4> Inputs;
  bool HasUndefinedInput = false, HasMemory = false;
  /// For a crowd: the vector registers that are not clobbered.
  ArrayRef<MCRegister> Room;
};

const Type &Statement::pickType() {
  return B.Roll.percent(40) && Dialect.VectorType &&
                 B.pickReadable(*Dialect.VectorType)
             ? *Dialect.VectorType
             : B.Known.word();
}

Ref Statement::passInput(const Type &Ty) {
  Ref Value = B.input(Ty), Passed = B.temporary(Ty);
  B.copy(Passed, Value);
  return Passed;
}

void Statement::chooseOperands(unsigned MaxOutputs) {
  for (unsigned Count = B.Roll.below(MaxOutputs + 1); Count; --Count) {
    if (B.Roll.percent(50)) {
      const Type &Ty = pickType();
      Ref Value = passInput(Ty);
      Outputs.push_back(
          {B.Mix.IsSSA ? B.temporary(Ty) : Value, B.Roll.percent(15), Value});
    } else {
      // Only the last move may overwrite an input.
      Outputs.push_back(
          {B.temporary(B.Known.word()), Count > 1 || B.Roll.percent(60)});
    }
  }
  Inputs.push_back(passInput(B.Known.word()));
  if (B.Roll.percent(50))
    Inputs.push_back(passInput(pickType()));
  if (B.Roll.percent(30)) {
    Ref Fixed{B.Roll.pick(freeWords(B, Dialect)), &B.Known.word()};
    B.copy(Fixed, std::exchange(Inputs.front(), Fixed));
  }
  // After SSA it is too late: an earlier pass gives such inputs a register.
  HasUndefinedInput =
      B.Mix.IsSSA && B.Mix.StoresUndefined && B.Roll.percent(15);
  if (!HasUndefinedInput)
    return;
  Inputs.push_back(B.temporary(B.Known.word()));
  B.undefine(Inputs.back());
}

void Statement::chooseCrowd() {
  SmallVector<const Type *, 4> Types = {Dialect.VectorType};
  for (const Type &Ty : B.Known.types())
    if (!Ty.Members.empty() && Ty.Members.front().Ty == Dialect.VectorType)
      Types.push_back(&Ty);
  Inputs.push_back(passInput(B.Known.word()));
  size_t Needed = B.Roll.below(2);
  for (unsigned Count = B.Roll.between(2, 6); Count; --Count) {
    const Type &Ty = *B.Roll.pick(Types);
    Inputs.push_back(passInput(Ty));
    Needed += std::max<size_t>(Ty.Members.size(), 1);
  }
  // From the first register on, since a narrow class has only the low ones.
  Room = ArrayRef(Dialect.Vectors).take_front(Needed);
}

static void addClobber(MachineInstrBuilder &MI, MCRegister Reg) {
  MI.addImm(InlineAsm::Flag(Kind::Clobber, 1))
      .addReg(Reg, RegState::ImplicitDefine | RegState::Dead |
                       RegState::EarlyClobber);
}

unsigned Statement::flagFor(Kind What, Ref Value) const {
  InlineAsm::Flag Group(What, 1);
  if (Value.Reg.isVirtual())
    Group.setRegClass(B.MRI.getRegClass(Value.Reg)->getID());
  return Group;
}

std::string Statement::text() {
  std::string Text;
  auto Name = [](size_t Number) { return "$" + std::to_string(Number); };
  for (auto [Number, Each] : enumerate(Outputs))
    if (!Each.Tied)
      Text += formatv(Dialect.Move, Name(Outputs.size()), Name(Number)).str() +
              "; ";
  Text += Dialect.Comment;
  for (size_t Index = 0; Index + HasUndefinedInput < Inputs.size(); ++Index)
    Text += " " + Name(Outputs.size() + Index);
  return Text;
}

/// Leaves a register for each operand.
void Statement::addClobbers(MachineInstrBuilder &MI, ArrayRef<MCRegister> Pool,
                            const Type &Ty) {
  size_t Needed = count_if(Inputs, [&](Ref R) { return R.Ty == &Ty; }) +
                  count_if(results(), [&](Ref R) { return R.Ty == &Ty; });
  // And one for the address of a memory operand.
  Needed += HasMemory && &Ty == &B.Known.word();
  unsigned Spare = Pool.size() - std::min(Needed, Pool.size());
  // The coalescer may move an operand into a tuple or a narrow class, and LLVM
  // then often gives up if few registers are left.
  if (Needed && !B.Roll.percent(3))
    Spare /= &Ty == &B.Known.word() ? 2 : 4;
  unsigned Count = B.Roll.percent(40)   ? 0
                   : B.Roll.percent(40) ? Spare
                                        : B.Roll.below(Spare + 1);
  for (unsigned Left = Pool.size(); Count; --Left) {
    if (B.Roll.below(Left) >= Count)
      continue;
    --Count;
    if (MCRegister Reg = Pool[Pool.size() - Left];
        Inputs.front().Reg != Register(Reg))
      addClobber(MI, Reg);
  }
}

MachineInstrBuilder Statement::emit(unsigned Opcode, MachineBasicBlock *Label) {
  SmallVector<MachineOperand, 5> Memory;
  HasMemory = !B.Mix.IsOfFirstEdition && Room.empty() && Dialect.MemoryMode &&
              B.Roll.percent(15);
  if (HasMemory)
    B.Target.address(B, Dialect.MemoryMode,
                     B.pickAddress(convention::Scratch, B.Known.word().Bytes),
                     Memory);
  unsigned Effects =
      Label || B.Roll.percent(70) ? InlineAsm::Extra_HasSideEffects : 0;
  MachineInstrBuilder MI =
      B.append(Opcode)
          .addExternalSymbol(B.MF.createExternalSymbolName(text()))
          .addImm(Effects | (HasMemory ? InlineAsm::Extra_MayLoad : 0));
  for (const Output &Each : Outputs) {
    MachineOperand Def = Each.Reg.def();
    Def.setIsEarlyClobber(Each.IsEarly);
    MI.addImm(flagFor(Each.IsEarly ? Kind::RegDefEarlyClobber : Kind::RegDef,
                      Each.Reg))
        .add(Def);
  }
  for (Ref Each : Inputs)
    MI.addImm(flagFor(Kind::RegUse, Each)).add(Each.use());
  for (auto [Number, Each] : enumerate(Outputs)) {
    if (!Each.Tied)
      continue;
    InlineAsm::Flag Group(Kind::RegUse, 1);
    Group.setMatchingOp(Number);
    MI.addImm(Group).add(Each.Tied->use());
    MI->tieOperands(InlineAsm::MIOp_FirstOperand + 2 * Number + 1,
                    MI->getNumOperands() - 1);
  }
  if (HasMemory) {
    InlineAsm::Flag Group(Kind::Mem, Memory.size());
    Group.setMemConstraint(InlineAsm::ConstraintCode::m);
    MI.addImm(Group).add(Memory);
  }
  if (Label)
    MI.addImm(InlineAsm::Flag(Kind::Imm, 1)).addMBB(Label);
  addClobbers(MI, freeWords(B, Dialect), B.Known.word());
  if (!Room.empty())
    for (MCRegister Reg : drop_begin(Dialect.Vectors, Room.size()))
      addClobber(MI, Reg);
  else if (Dialect.VectorType)
    addClobbers(MI, Dialect.Vectors, *Dialect.VectorType);
  B.MF.setHasInlineAsm(true);
  return MI;
}

} // namespace

void AsmDialect::addStatement(Builder &B) const {
  Statement Asm(B, *this);
  Asm.chooseOperands(3);
  Asm.emit(TargetOpcode::INLINEASM);
  for (Ref Result : Asm.results())
    B.assign(Result);
}

void AsmDialect::addCrowd(Builder &B) const {
  Statement Asm(B, *this);
  Asm.chooseCrowd();
  Asm.emit(TargetOpcode::INLINEASM);
}

MachineBasicBlock *AsmDialect::addGoto(Builder &B,
                                       MachineBasicBlock *To) const {
  // As instruction selection has it, a label that reads results is its jump's
  // alone.
  bool ReadsAtLabel = !B.Mix.IsOfFirstEdition && B.Roll.percent(30);
  MachineBasicBlock *Label = ReadsAtLabel ? addBlockAfter(&B.MF.back()) : To;
  Label->setIsInlineAsmBrIndirectTarget();
  Label->setMachineBlockAddressTaken();
  Label->setLabelMustBeEmitted();
  Statement Asm(B, *this);
  Asm.chooseOperands(2);
  Asm.emit(TargetOpcode::INLINEASM_BR, Label);
  // Both edges carry the same variables, so none may change after the jump.
  for (Ref Result : Asm.results())
    B.observe(Result);
  if (!ReadsAtLabel)
    return Label;
  MachineBasicBlock *Jumping = B.Block;
  B.startBlock(Label);
  for (Ref Result : Asm.results())
    B.observe(Result);
  B.Target.jump(B, To);
  Label->addSuccessor(To, BranchProbability::getOne());
  B.startBlock(Jumping);
  return Label;
}

} // namespace rafuzz::gen
