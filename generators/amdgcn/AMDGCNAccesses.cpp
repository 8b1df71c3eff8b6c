#include "generators/amdgcn/AMDGCNAccesses.h"

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::gen::amdgcn {

static constexpr unsigned MostWords = 32, MostWordsAtOnce = 4;

bool isScalar(const Builder &B, const Type &Ty) {
  return StringRef(B.TRI.getRegClassName(Ty.Classes.front())).starts_with("S");
}

/// The function's first instruction copies it from its argument.
static MachineOperand baseOfBuffers(const Builder &B) {
  return Ref{B.MF.front().front().getOperand(0).getReg()}.use();
}

Accesses::Accesses(Catalog &Known, GPU Which)
    : UsesBuffers(Which == GPU::GFX90A),
      Descriptor(Known.reg("SGPR0_SGPR1_SGPR2_SGPR3")),
      ReadFirst(Known.operation("V_READFIRSTLANE_B32")) {
  auto Suffix = [](unsigned Words) {
    return Words == 1 ? "DWORD" : "DWORDX" + std::to_string(Words);
  };
  for (unsigned Words : {1, 2, 4, 8, 16})
    ScalarLoads[Words] = &Known.operation(
        formatv("S_LOAD_{0}_IMM s{1}:2 0", Suffix(Words), 4 * Words).str());
  for (unsigned Words = 1; Words <= MostWordsAtOnce; ++Words) {
    auto Find = [&](const char *Format) {
      return &Known.operation(formatv(Format, Suffix(Words), 4 * Words).str());
    };
    Width &Own = Widths[Words];
    Own.GlobalLoad = Find("GLOBAL_LOAD_{0}_SADDR l{1}:3 0");
    Own.GlobalStore = Known.opcode("GLOBAL_STORE_" + Suffix(Words) + "_SADDR");
    Own.Vector = Own.GlobalLoad->Defs.front().Ty;
    Own.StackLoad = Find(UsesBuffers ? "BUFFER_LOAD_{0}_OFFEN p{1}:4 *"
                                     : "SCRATCH_LOAD_{0}_SADDR p{1}:2 *");
    Own.StackStore = Find(UsesBuffers ? "BUFFER_STORE_{0}_OFFEN r p{1}:4 *"
                                      : "SCRATCH_STORE_{0}_SADDR r p{1}:2 *");
  }
  for (unsigned Words : {1U, MostWordsAtOnce})
    for (unsigned First = 0; First < MostWords; First += Words)
      SubRegisters[{First, Words}] =
          Known.subRegIndex(subRegisterName(First, Words));
}

void Accesses::address(Builder &B, char Mode, const Address &Where,
                       SmallVectorImpl<MachineOperand> &Operands) const {
  Operands.push_back(Mode == 'p' ? B.baseOf(Where) : baseOfBuffers(B));
  if (Mode == 'l')
    Operands.push_back(B.Pointer.use());
  if (Mode == 'p' && UsesBuffers)
    Operands.append({Ref{Descriptor}.use(), MachineOperand::CreateImm(0)});
  Operands.push_back(MachineOperand::CreateImm(Where.Offset));
}

/// A buffer interleaves the threads' stacks word by word.
unsigned Accesses::wordsAtOnce(unsigned Words, const Address &Where) const {
  return Where.FrameIndex && UsesBuffers ? 1 : std::min(Words, MostWordsAtOnce);
}

static Address partOf(const Address &Whole, unsigned First, unsigned Words) {
  return {Whole.Offset + 4 * First, 4 * Words, Whole.FrameIndex};
}

void Accesses::load(Builder &B, Ref To, const Address &From) const {
  unsigned Words = To.Ty->Bytes / 4;
  bool IsScalar = isScalar(B, *To.Ty);
  if (IsScalar && !From.FrameIndex) {
    B.emit(*ScalarLoads.at(Words), To, {}, From);
    return;
  }
  unsigned Step = IsScalar ? 1 : wordsAtOnce(Words, From);
  const Width &Own = Widths.at(Step);
  auto LoadPart = [&](Ref Part, unsigned First) {
    Ref Vector = IsScalar ? B.temporary(*Own.Vector) : Part;
    B.emit(From.FrameIndex ? *Own.StackLoad : *Own.GlobalLoad, Vector, {},
           partOf(From, First, Step));
    if (IsScalar)
      B.emit(ReadFirst, Part, Vector);
  };
  if (Step == Words)
    return LoadPart(To, 0);

  const Type &PartType = IsScalar ? *B.Known.Fuel : *Own.Vector;
  Ref Whole = B.temporary(*To.Ty);
  SmallVector<MachineOperand, 16> Parts;
  for (unsigned First = 0; First < Words; First += Step) {
    unsigned Index = SubRegisters.at({First, Step});
    Ref Part = B.Mix.IsSSA ? B.temporary(PartType)
                           : Ref{Whole.Reg, &PartType, Index, !First};
    LoadPart(Part, First);
    Parts.append({Part.use(), MachineOperand::CreateImm(Index)});
  }
  if (B.Mix.IsSSA)
    B.append(TargetOpcode::REG_SEQUENCE).add(Whole.def()).add(Parts);
  B.copy(To, Whole);
}

void Accesses::storeVector(Builder &B, Ref From, const Address &To) const {
  const Width &Own = Widths.at(To.Bytes / 4);
  if (To.FrameIndex) {
    B.emit(*Own.StackStore, {}, From, To);
    return;
  }
  // The data stands in the middle of the address.
  From = B.constrain(From, Own.StackStore->Uses.front());
  B.append(Own.GlobalStore)
      .add({B.Pointer.use(), From.use(), baseOfBuffers(B)})
      .addImm(To.Offset)
      .addImm(0)
      .addMemOperand(B.memoryOperand(To, /*IsLoad=*/false, /*IsStore=*/true));
}

void Accesses::store(Builder &B, Ref From, const Address &To) const {
  unsigned Words = From.Ty->Bytes / 4, Step = wordsAtOnce(Words, To);
  if (Step == Words)
    return storeVector(B, From, partOf(To, 0, Words));
  // A read of only undefined lanes needs a flag, and one of a copy does not.
  if (any_of(B.Variables, [&](const Variable &Var) {
        return Var.Reg == From.Reg && !From.Sub && !Var.isDefined();
      })) {
    Ref Whole = B.temporary(*From.Ty);
    B.copy(Whole, std::exchange(From, Whole));
  }
  for (unsigned First = 0; First < Words; First += Step)
    storeVector(
        B,
        {From.Reg, Widths.at(Step).Vector,
         B.TRI.composeSubRegIndices(From.Sub, SubRegisters.at({First, Step}))},
        partOf(To, First, Step));
}

} // namespace rafuzz::gen::amdgcn
