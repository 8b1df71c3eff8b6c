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
    unsigned Variant;
    std::unique_ptr<TargetRules> Rules;
  };
  static std::vector<Entry> Cache;
  const TargetSubtargetInfo &Subtarget = MF.getSubtarget();
  unsigned Variant = variantOf(MF);
  const TargetRules *Sibling = nullptr;
  for (const Entry &Each : Cache)
    if (Each.Features == Subtarget.getFeatureBits() &&
        Each.Target == MF.getTarget().getTargetTriple()) {
      if (Each.Variant == Variant)
        return *Each.Rules;
      Sibling = Each.Rules.get();
    }

  std::unique_ptr<TargetRules> Rules = create(MF);
  Rules->Layout = Sibling ? Sibling->Layout
                          : std::make_shared<RegisterLayout>(
                                *Subtarget.getRegisterInfo(), *Rules);
  Rules->Opcodes = Sibling ? Sibling->Opcodes
                           : std::make_shared<OpcodeCache>(
                                 Subtarget.getInstrInfo()->getNumOpcodes());
  Cache.push_back({MF.getTarget().getTargetTriple(), Subtarget.getFeatureBits(),
                   Variant, std::move(Rules)});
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
