#include "oracles/lift/OperandHasher.h"

#include "oracles/FlatFunction.h"

#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using rafuzz::flat::mix;

namespace rafuzz {

uint64_t hashName(StringRef Name) { return xxh3_64bits(Name); }

OperandHasher::OperandHasher(const MachineFunction &MF,
                             const BitVector &SpillSlots)
    : MF(MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  int Next = 0;
  for (int Index = 0; Index < Frame.getObjectIndexEnd(); ++Index) {
    FrameOrdinals.push_back(Next);
    Next += !Frame.isDeadObjectIndex(Index) && !SpillSlots[Index];
  }
}

uint64_t OperandHasher::global(const GlobalValue &Global) {
  if (Global.hasName())
    return hashName(Global.getName());
  if (UnnamedGlobals.empty())
    for (const GlobalValue &Each : Global.getParent()->global_values())
      if (!Each.hasName())
        UnnamedGlobals.try_emplace(&Each, UnnamedGlobals.size());
  return UnnamedGlobals.lookup(&Global);
}

uint64_t OperandHasher::constant(const Constant &Value) {
  if (const auto *Global = dyn_cast<GlobalValue>(&Value))
    return global(*Global);
  if (const auto *Integer = dyn_cast<ConstantInt>(&Value))
    return hash_value(Integer->getValue());
  if (const auto *Float = dyn_cast<ConstantFP>(&Value))
    return hash_value(Float->getValueAPF().bitcastToAPInt());
  if (const auto *Data = dyn_cast<ConstantDataSequential>(&Value))
    return hashName(Data->getRawDataValues());
  uint64_t Hash = mix(Value.getValueID(), Operator::getOpcode(&Value));
  for (const Use &Part : Value.operands())
    if (const auto *Inner = dyn_cast<Constant>(Part))
      Hash = mix(Hash, constant(*Inner));
  return Hash;
}

uint64_t OperandHasher::identity(const MachineOperand &MO) {
  switch (MO.getType()) {
  case MachineOperand::MO_Immediate:
    return MO.getImm();
  case MachineOperand::MO_CImmediate:
    return hash_value(MO.getCImm()->getValue());
  case MachineOperand::MO_FPImmediate:
    return hash_value(MO.getFPImm()->getValueAPF().bitcastToAPInt());
  case MachineOperand::MO_FrameIndex: {
    int Index = MO.getIndex();
    if (Index >= 0)
      return FrameOrdinals[Index];
    return mix(MF.getFrameInfo().getObjectOffset(Index), ~0ULL);
  }
  case MachineOperand::MO_ConstantPoolIndex: {
    // Once ARM has placed its pools in the code, this is a label's number.
    const auto &Pool = MF.getConstantPool()->getConstants();
    size_t Index = MO.getIndex();
    return mix(mix(Index, MO.getOffset()),
               Index >= Pool.size() || Pool[Index].isMachineConstantPoolEntry()
                   ? 0
                   : constant(*Pool[Index].Val.ConstVal));
  }
  case MachineOperand::MO_TargetIndex:
    return mix(MO.getIndex(), MO.getOffset());
  case MachineOperand::MO_JumpTableIndex:
    return MO.getIndex();
  case MachineOperand::MO_ExternalSymbol:
    return mix(hashName(MO.getSymbolName()), MO.getOffset());
  case MachineOperand::MO_GlobalAddress:
    return mix(global(*MO.getGlobal()), MO.getOffset());
  case MachineOperand::MO_BlockAddress:
    return mix(hashName(MO.getBlockAddress()->getBasicBlock()->getName()),
               MO.getOffset());
  case MachineOperand::MO_MCSymbol:
    // Temporary labels are numbered anew in each process. Those that mark the
    // high part of an address have a counter of their own.
    return MO.getMCSymbol()->isTemporary() &&
                   !MO.getMCSymbol()->getName().contains("_hi")
               ? 0
               : hashName(MO.getMCSymbol()->getName());
  case MachineOperand::MO_RegisterMask: {
    unsigned Words = MachineOperand::getRegMaskSize(
        MF.getSubtarget().getRegisterInfo()->getNumRegs());
    return hash_combine_range(MO.getRegMask(), MO.getRegMask() + Words);
  }
  case MachineOperand::MO_IntrinsicID:
    return MO.getIntrinsicID();
  case MachineOperand::MO_Predicate:
    return MO.getPredicate();
  default:
    // Blocks are compared with the control flow. The rest carries no value.
    return 0;
  }
}

uint64_t OperandHasher::hash(const MachineOperand &MO) {
  if (MO.isImm())
    return MO.getImm();
  return mix(mix(MO.getType(), MO.getTargetFlags()), identity(MO));
}

} // namespace rafuzz
