#include "generators/amdgcn/AMDGCNDivergence.h"
#include "generators/amdgcn/AMDGCNAccesses.h"

using namespace llvm;

namespace rafuzz::gen::amdgcn {

/// Each loop runs at most three rounds.
static constexpr unsigned MostDepth = 3, MostDepthOfLoops = 2;

Divergence::Divergence(Catalog &Known, GPU Which)
    : Exec(Known.reg(Which == GPU::GFX90A ? "EXEC" : "EXEC_LO")),
      VCC(Known.reg(Which == GPU::GFX90A ? "VCC" : "VCC_LO")),
      And(Known.opcode(Which == GPU::GFX90A ? "S_AND_B64" : "S_AND_B32")),
      MaskClass(Known.regClass(Which == GPU::GFX90A ? "SReg_64_XEXEC"
                                                    : "SReg_32_XM0_XEXEC")),
      LowBits(Known.operation("V_AND_B32_e32 #7")),
      Halve(Known.operation("V_LSHRREV_B32_e32 #1")),
      IsZero(Known.operation("V_CMP_EQ_U32_e64 #0")),
      ReadFirst(Known.operation("V_READFIRSTLANE_B32")),
      Permute(Known.operation("V_MOV_B32_dpp 0..255 15 15 0")),
      Add(Known.operation("V_ADD_U32_e32")) {
  for (const std::string &Name : expandNames(
           "SI_{IF,ELSE,IF_BREAK,LOOP,END_CF,WATERFALL_LOOP} S_BRANCH "
           "S_CBRANCH_EXEC{Z,NZ} {ENTER,EXIT}_STRICT_WWM "
           "V_{CNDMASK_B32_e64,CMP_EQ_U32_e64,MOV_B32_e32,XOR_B32_e32}"))
    Opcodes[Name] = Known.opcode(Name);
  // These are known without their width.
  for (const std::string &Name : expandNames(
           "S_{MOV,OR,XOR,AND_SAVEEXEC,OR_SAVEEXEC} S_{MOV,XOR,ANDN2}:_term")) {
    auto [Stem, Suffix] = StringRef(Name).split(':');
    Opcodes[(Stem + Suffix).str()] = Known.opcode(
        (Stem + (Which == GPU::GFX90A ? "_B64" : "_B32") + Suffix).str());
  }
  for (const std::string &Name :
       expandNames("V_CMP_{LT,GE}_{I,U}32_e64 V_CMP_NE_U32_e64"))
    Comparisons.push_back(&Known.operation(Name));
}

Ref Divergence::compute(Builder &B, const Operation &Op,
                        ArrayRef<Ref> Uses) const {
  Ref Result = B.temporary(*Op.Defs.front().Ty);
  B.emit(Op, Result, Uses);
  return Result;
}

Ref Divergence::condition(Builder &B) const {
  Ref Mask = newMask(B);
  if (B.Roll.percent(20)) {
    B.copy(Mask, B.input(*B.Known.Mask));
    return Mask;
  }
  Ref Compared[] = {B.input(B.Known.word()), B.input(B.Known.word())};
  B.copy(Mask, compute(B, *B.Roll.pick(Comparisons), Compared));
  return Mask;
}

static void fallInto(Builder &B, MachineBasicBlock *Next) {
  B.Block->addSuccessor(Next, BranchProbability::getOne());
  B.startBlock(Next);
}

void Divergence::leaveFor(Builder &B, MachineBasicBlock *Taken,
                          MachineBasicBlock *Next) const {
  B.append(Opcodes.at("S_BRANCH")).addMBB(Next);
  for (MachineBasicBlock *Each : {Taken, Next})
    B.Block->addSuccessor(Each, BranchProbability(1, 2));
  B.startBlock(Next);
}

/// Afterwards only those bytes are defined that were so before, unless the body
/// \p Repeats. It then loads those that it has lost.
void Divergence::addBody(Builder &B, bool Repeats) const {
  std::vector<Variable> Before = B.Variables;
  for (Variable &Var : B.Variables)
    Var.IsReadOnly |= isScalar(B, *Var.Ty);
  B.addNestedSteps(B.Roll.between(1, 5));
  for (auto [Var, Old] : zip(B.Variables, Before)) {
    Var.IsReadOnly = Old.IsReadOnly;
    if (!Repeats)
      Var.Defined &= Old.Defined;
    else if (Old.Defined & ~Var.Defined)
      B.load(B.write({&Var}), B.pickAddress(convention::Inputs, Var.Ty->Bytes));
  }
}

void Divergence::rejoin(Builder &B, Ref Waiting) const {
  if (B.Mix.IsSSA)
    B.append(Opcodes.at("SI_END_CF")).add(Waiting.use());
  else
    B.append(Opcodes.at("S_OR")).addDef(Exec).addReg(Exec).add(Waiting.use());
}

void Divergence::addIf(Builder &B, bool HasElse) const {
  Ref Condition = condition(B), Waiting = newMask(B);
  MachineBasicBlock *Body = addBlockAfter(B.Block), *Join = addBlockAfter(Body);
  if (B.Mix.IsSSA) {
    B.append(Opcodes.at("SI_IF"))
        .add({Waiting.def(), Condition.use()})
        .addMBB(Join);
  } else {
    Ref Old = HasElse ? newMask(B) : Waiting, Taking = newMask(B);
    MachineInstrBuilder(B.MF, B.copy(Old, {Exec}))
        .addReg(Exec, RegState::ImplicitDefine);
    B.append(And).add({Taking.def(), Old.use(), Condition.use()});
    if (HasElse)
      B.append(Opcodes.at("S_XOR"))
          .add({Waiting.def(), Taking.use(), Old.use()});
    B.append(Opcodes.at("S_MOV_term")).addDef(Exec).add(Taking.use());
    B.append(Opcodes.at("S_CBRANCH_EXECZ")).addMBB(Join);
  }
  leaveFor(B, Join, Body);
  addBody(B, /*Repeats=*/false);
  fallInto(B, Join);
  if (!HasElse)
    return rejoin(B, Waiting);

  Ref Done = newMask(B);
  Body = addBlockAfter(Join);
  Join = addBlockAfter(Body);
  if (B.Mix.IsSSA) {
    B.append(Opcodes.at("SI_ELSE"))
        .add({Done.def(), Waiting.use()})
        .addMBB(Join);
  } else {
    B.append(Opcodes.at("S_OR_SAVEEXEC")).add({Done.def(), Waiting.use()});
    B.append(Opcodes.at("S_XOR_term"))
        .addDef(Exec)
        .addReg(Exec)
        .add(Done.use());
    B.append(Opcodes.at("S_CBRANCH_EXECZ")).addMBB(Join);
  }
  leaveFor(B, Join, Body);
  addBody(B, /*Repeats=*/false);
  fallInto(B, Join);
  rejoin(B, Done);
}

void Divergence::addLoop(Builder &B) const {
  Ref Left = compute(B, LowBits, B.input(B.Known.word())), Gone = newMask(B);
  B.append(Opcodes.at("S_MOV")).add(Gone.def()).addImm(0);
  MachineBasicBlock *Before = B.Block, *Head = addBlockAfter(Before);
  fallInto(B, Head);
  SmallVector<MachineInstrBuilder, 2> Phis;
  if (B.Mix.IsSSA)
    for (Ref *Carried : {&Left, &Gone}) {
      Register Start =
          std::exchange(Carried->Reg, B.MRI.cloneVirtualRegister(Carried->Reg));
      Phis.push_back(B.append(TargetOpcode::PHI)
                         .add(Carried->def())
                         .addReg(Start)
                         .addMBB(Before));
    }
  addBody(B, /*Repeats=*/true);

  Ref Less = B.Mix.IsSSA ? B.temporary(B.Known.word()) : Left;
  Ref More = B.Mix.IsSSA ? newMask(B) : Gone;
  B.emit(Halve, Less, Left);
  Ref Leaving = compute(B, IsZero, Less);
  if (B.Mix.IsSSA) {
    B.append(Opcodes.at("SI_IF_BREAK"))
        .add({More.def(), Leaving.use(), Gone.use()});
    B.append(Opcodes.at("SI_LOOP")).add(More.use()).addMBB(Head);
    Phis[0].add(Less.use()).addMBB(B.Block);
    Phis[1].add(More.use()).addMBB(B.Block);
  } else {
    B.append(Opcodes.at("S_OR")).add({More.def(), Leaving.use(), Gone.use()});
    B.append(Opcodes.at("S_ANDN2_term"))
        .addDef(Exec)
        .addReg(Exec)
        .add(More.use());
    B.append(Opcodes.at("S_CBRANCH_EXECNZ")).addMBB(Head);
  }
  leaveFor(B, Head, addBlockAfter(B.Block));
  rejoin(B, More);
}

/// An operand that must be a scalar is served once for each value that some
/// thread has.
void Divergence::addWaterfall(Builder &B) const {
  const Type &Word = B.Known.word();
  Ref Key = B.temporary(Word), Other = B.temporary(Word),
      Result = B.temporary(Word);
  B.copy(Key, B.input(Word));
  B.copy(Other, B.input(Word));
  Ref All = newMask(B), Same = newMask(B), Unserved = newMask(B);
  B.append(Opcodes.at("S_MOV")).add(All.def()).addReg(Exec);
  MachineBasicBlock *Head = addBlockAfter(B.Block);
  fallInto(B, Head);
  B.PlainLoops.push_back(Head);
  Ref Chosen = compute(B, ReadFirst, Key);
  B.append(Opcodes.at("V_CMP_EQ_U32_e64"))
      .add({Same.def(), Chosen.use(), Key.use()});
  B.append(Opcodes.at("S_AND_SAVEEXEC")).add({Unserved.def(), Same.use()});
  fallInto(B, addBlockAfter(Head));
  B.append(Opcodes.at("V_XOR_B32_e32"))
      .add({Result.def(), Chosen.use(), Other.use()});
  B.append(Opcodes.at("S_XOR_term"))
      .addDef(Exec)
      .addReg(Exec)
      .add(Unserved.use());
  B.append(Opcodes.at(B.Mix.IsSSA ? "SI_WATERFALL_LOOP" : "S_CBRANCH_EXECNZ"))
      .addMBB(Head);
  leaveFor(B, Head, addBlockAfter(B.Block));
  B.append(Opcodes.at("S_MOV")).addDef(Exec).add(All.use());
  B.assign(Result);
}

/// A step of a reduction across the threads, as `si-wqm` leaves it.
void Divergence::addWholeWave(Builder &B) const {
  const Type &Word = B.Known.word();
  Ref Own = B.temporary(Word), Filled = B.temporary(Word), Saved = newMask(B);
  B.copy(Own, B.input(Word));
  B.append(Opcodes.at("ENTER_STRICT_WWM")).add(Saved.def()).addImm(-1);
  B.append(Opcodes.at("V_CNDMASK_B32_e64"))
      .add(Filled.def())
      .addImm(0)
      .addImm(B.Roll.below(8))
      .addImm(0)
      .add({Own.use(), Saved.use()});
  Ref Sum = compute(B, Add, {Filled, compute(B, Permute, {Filled, Filled})});
  B.append(Opcodes.at("EXIT_STRICT_WWM")).addDef(Exec).add(Saved.use());
  Ref Result = B.temporary(Word);
  B.append(Opcodes.at("V_MOV_B32_e32"))
      .addDef(Result.Reg, RegState::EarlyClobber)
      .add(Sum.use());
  B.assign(Result);
}

std::vector<Ingredient> Divergence::ingredients() const {
  auto Within = [](unsigned Depth, std::function<void(Builder &)> Add) {
    return [Depth, Add = std::move(Add)](Builder &B) {
      if (B.Depth < Depth)
        Add(B);
    };
  };
  return {
      {"divergent if", 60, 3,
       Within(MostDepth, [this](Builder &B) { addIf(B, false); })},
      {"divergent else", 45, 2,
       Within(MostDepth, [this](Builder &B) { addIf(B, true); })},
      {"divergent loop", 40, 2,
       Within(MostDepthOfLoops, [this](Builder &B) { addLoop(B); })},
      {"waterfall", 12, 1, [this](Builder &B) { addWaterfall(B); }},
      {"whole wave", 12, 1, [this](Builder &B) { addWholeWave(B); }},
  };
}

} // namespace rafuzz::gen::amdgcn
