#include "generators/passes/Profiles.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace rafuzz::gen {

std::vector<Dice> ProfileInput::records() const {
  std::vector<Dice> All;
  for (size_t At = HeaderBytes; At + RecordBytes <= Bytes.size();
       At += RecordBytes)
    All.emplace_back(support::endian::read64le(&Bytes[At]));
  return All;
}

Function &PassProfile::declare(Module &M, StringRef Name) {
  LLVMContext &Context = M.getContext();
  Function *F =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       GlobalValue::ExternalLinkage, Name, M);
  new UnreachableInst(Context, BasicBlock::Create(Context, "", F));
  F->setDoesNotThrow();
  return *F;
}

std::vector<MachineBasicBlock *> beginFunction(MachineFunction &MF,
                                               unsigned NumBlocks) {
  MF.getRegInfo().freezeReservedRegs();
  std::vector<MachineBasicBlock *> Blocks;
  while (Blocks.size() < NumBlocks)
    MF.push_back(Blocks.emplace_back(MF.CreateMachineBasicBlock()));
  return Blocks;
}

} // namespace rafuzz::gen
