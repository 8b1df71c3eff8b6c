#include "harness/pipeline/ImpliedFlags.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace rafuzz {

static bool wasNotOptimized(const Module &M) {
  // Only the optimizer adds this.
  if (any_of(M.global_values(), [](const GlobalValue &Each) {
        return Each.getUnnamedAddr() == GlobalValue::UnnamedAddr::Local;
      }))
    return false;
  if (auto Units = M.debug_compile_units(); !Units.empty())
    return none_of(
        Units, [](const DICompileUnit *Unit) { return Unit->isOptimized(); });
  // At -O0 clang inlines only what it must, and marks what the user wrote.
  return any_of(M, [](const Function &F) { return F.hasOptNone(); }) &&
         all_of(M, [](const Function &F) {
           return F.isDeclaration() || F.hasFnAttribute(Attribute::NoInline) ||
                  F.hasFnAttribute(Attribute::AlwaysInline);
         });
}

LlcFlags impliedFlags(const Module &M) {
  LlcFlags Flags;
  if (wasNotOptimized(M))
    Flags.set("O", "0");
  if (M.getPICLevel() != PICLevel::NotPIC)
    Flags.set("relocation-model", "pic");
  return Flags;
}

Expected<LlcFlags> impliedFlags(const Source &Input) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = getLazyIRModule(
      MemoryBuffer::getMemBuffer(Input.Text, Input.Name), Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  return impliedFlags(*M);
}

} // namespace rafuzz
