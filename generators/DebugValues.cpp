#include "generators/DebugValues.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DIBuilder.h"

using namespace llvm;

namespace rafuzz::gen {

/// One for all functions, so that a new function renumbers no metadata. Nothing
/// is emitted for it.
static DICompileUnit *unitOf(Module &M) {
  if (NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu"))
    return cast<DICompileUnit>(Units->getOperand(0));
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
  DIBuilder Info(M);
  return Info.createCompileUnit(
      dwarf::DW_LANG_C, Info.createFile("generated", ""), "",
      /*isOptimized=*/true, "", 0, "", DICompileUnit::NoDebug);
}

void addDebugScope(Function &F) {
  DICompileUnit *Unit = unitOf(*F.getParent());
  DIBuilder Info(*F.getParent(), /*AllowUnresolved=*/true, Unit);
  DIFile *File = Unit->getFile();
  DISubprogram *Scope = Info.createFunction(
      File, F.getName(), "", File, 0,
      Info.createSubroutineType(Info.getOrCreateTypeArray({})), 0,
      DINode::FlagZero, DISubprogram::SPFlagDefinition);
  Info.createAutoVariable(Scope, "v", File, 0, nullptr,
                          /*AlwaysPreserve=*/true);
  Info.finalize();
  F.setSubprogram(Scope);
}

void addDebugValue(Builder &B) {
  // Passes that replace a numbered instruction must note its successor.
  for (MachineInstr &MI : *B.Block)
    if (isTargetSpecificOpcode(MI.getOpcode()))
      MI.getDebugInstrNum();

  SmallVector<MachineOperand, 2> Values;
  for (unsigned Count = B.Roll.percent(80) ? 1 : 2; Count; --Count)
    if (Variable *Var =
            B.pickVariable([](Variable &V) { return V.WasWritten; }))
      Values.push_back(Ref{Var->Reg}.use());
  if (Values.empty())
    return;
  DISubprogram *Scope = B.MF.getFunction().getSubprogram();
  LLVMContext &Context = Scope->getContext();
  bool IsList = Values.size() > 1;
  static constexpr uint64_t Sum[] = {
      dwarf::DW_OP_LLVM_arg,   0, dwarf::DW_OP_LLVM_arg, 1, dwarf::DW_OP_plus,
      dwarf::DW_OP_stack_value};
  BuildMI(*B.Block, B.Block->end(), DILocation::get(Context, 0, 0, Scope),
          B.TII.get(IsList ? TargetOpcode::DBG_VALUE_LIST
                           : TargetOpcode::DBG_VALUE),
          /*IsIndirect=*/false, Values, Scope->getRetainedNodes()[0],
          DIExpression::get(
              Context, ArrayRef(Sum).take_front(IsList ? std::size(Sum) : 0)));
}

} // namespace rafuzz::gen
