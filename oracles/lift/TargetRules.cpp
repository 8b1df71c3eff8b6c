#include "oracles/lift/TargetRules.h"

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace rafuzz {

const TargetRules &TargetRules::of(const MachineFunction &MF) {
  struct Entry {
    Triple Target;
    FeatureBitset Features;
    std::unique_ptr<TargetRules> Rules;
  };
  static std::vector<Entry> Cache;
  const TargetSubtargetInfo &Subtarget = MF.getSubtarget();
  for (const Entry &Each : Cache)
    if (Each.Features == Subtarget.getFeatureBits() &&
        Each.Target == MF.getTarget().getTargetTriple())
      return *Each.Rules;

  std::unique_ptr<TargetRules> Rules = create(MF);
  Rules->Layout =
      std::make_unique<RegisterLayout>(*Subtarget.getRegisterInfo(), *Rules);
  Rules->Opcodes =
      std::make_unique<OpcodeCache>(Subtarget.getInstrInfo()->getNumOpcodes());
  Cache.push_back({MF.getTarget().getTargetTriple(), Subtarget.getFeatureBits(),
                   std::move(Rules)});
  return *Cache.back().Rules;
}

Judgement TargetRules::qualify(Judgement Found) const {
  if (Found.Result == Verdict::Wrong && !areComplete() && !Found.IsCertain) {
    Found.Result = Verdict::Unknown;
    Found.Cause = "the target has no rules, and it seems that " + Found.Cause;
  }
  return Found;
}

bool TargetRules::isTuple(const TargetRegisterInfo &TRI, MCRegister Reg) const {
  for (MCRegister A : TRI.subregs(Reg))
    for (MCRegister B : TRI.subregs(Reg))
      if (!compat::isArtificial(TRI, A) && !compat::isArtificial(TRI, B) &&
          !TRI.regsOverlap(A, B))
        return true;
  return false;
}

} // namespace rafuzz
