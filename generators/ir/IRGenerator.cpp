#include "generators/ir/IRGenerator.h"

#include "generators/ir/Function.h"
#include "generators/ir/Mutation.h"
#include "generators/ir/Writer.h"
#include "support/Convention.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace rafuzz::gen::ir;

namespace rafuzz {

static ArrayRef<Profile> allProfiles() {
  static const Profile All[] = {x86Profile(), aarch64Profile(), riscvProfile(),
                                amdgcnProfile(), r600Profile()};
  return All;
}

std::vector<TargetSpec> subtargetsOf(StringRef TargetName) {
  std::vector<TargetSpec> Found;
  for (const Profile &Target : allProfiles())
    for (const Subtarget &Each : Target.Subtargets)
      if (Each.Target == TargetName)
        Found.push_back(
            {Each.Triple.str(), Each.CPU.str(), Each.Features.str()});
  return Found;
}

bool hasShareOfIR(StringRef TargetName) {
  return any_of(allProfiles(), [&](const Profile &Target) {
    return !Target.IsGPU &&
           any_of(Target.Subtargets, [&](const Subtarget &Each) {
             return Each.Target == TargetName;
           });
  });
}

/// The variables become values, and what nothing uses goes, as in IR that has
/// been optimized.
static void promoteVariables(Function &F) {
  EliminateUnreachableBlocks(F);
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (I.getName().starts_with(Writer::VariablePrefix))
      Variables.push_back(cast<AllocaInst>(&I));
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
  for (BasicBlock &Block : reverse(F))
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (isInstructionTriviallyDead(&I))
        I.eraseFromParent();
      else
        I.setName("");
}

static Expected<Offers> offersOf(const TargetSpec &For) {
  static StringMap<std::unique_ptr<compat::CodeGenTargetMachine>> Machines;
  auto &Machine = Machines[For.Triple + " " + For.CPU + " " + For.Features];
  if (!Machine)
    if (Error E = createTargetMachine(For).moveInto(Machine))
      return E;
  for (const Profile &Target : allProfiles())
    for (const Subtarget &Each : Target.Subtargets)
      if (Triple(Each.Triple).getArch() == Triple(For.Triple).getArch())
        return Offers(Target, compat::referent(Machine->getMCSubtargetInfo()));
  return createStringError("no IR is generated for " + For.Triple);
}

static Expected<std::string> printChecked(Module &M) {
  M.setModuleIdentifier("");
  M.setSourceFileName("");

  std::string Text;
  raw_string_ostream OS(Text);
  if (verifyModule(M, &OS))
    return createStringError(Text);
  OS << M;
  return Text;
}

Expected<std::string> generateIR(const TargetSpec &For,
                                 ArrayRef<FunctionBytes> Functions) {
  Expected<Offers> Offered = offersOf(For);
  if (!Offered)
    return Offered.takeError();
  std::string Draft =
      std::string("declare i32 @") + convention::Personality +
      "(...)\ndeclare i32 @__gxx_personality_seh0(...)\n"
      "declare void @rafuzz_deopt()\n"
      "@rafuzz_table = external addrspace(4) constant [1024 x i8], align 64\n";
  for (const FunctionBytes &Each : Functions)
    Draft += writeFunction(*Offered, Each);

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Draft, Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage() + ": " +
                             Problem.getLineContents().trim());
  for (Function &F : *M)
    if (!F.isDeclaration())
      promoteVariables(F);
  for (GlobalValue *Each : to_vector(make_pointer_range(M->global_values())))
    if (Each->isDeclaration() && Each->use_empty())
      Each->eraseFromParent();
  return printChecked(*M);
}

Expected<std::string> mutateIR(const std::string &Text,
                               const FunctionBytes &Mutant) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  StripDebugInfo(*M);
  Function &F =
      *find_if(*M, [](Function &Each) { return !Each.isDeclaration(); });
  if (GlobalValue *Namesake = M->getNamedValue(Mutant.Name))
    Namesake->setName(Mutant.Name + ".other");
  F.setName(Mutant.Name);
  F.setLinkage(GlobalValue::ExternalLinkage);
  F.setComdat(nullptr);
  Expected<Offers> Offered =
      offersOf({Triple(M->getTargetTriple()).str(),
                F.getFnAttribute("target-cpu").getValueAsString().str(),
                F.getFnAttribute("target-features").getValueAsString().str()});
  if (!Offered)
    return Offered.takeError();
  mutate(F, *Offered, gen::Dice(xxh3_64bits(Mutant.Bytes)));
  return printChecked(*M);
}

} // namespace rafuzz
