#include "harness/pipeline/Passes.h"

using namespace llvm;

namespace rafuzz {

ArrayRef<PassDescription> describedPasses() {
  static const PassDescription All[] = {
      {.Name = "vec-merger",
       .Level = PassLevel::Machine,
       .Oracle = createChannelOracle,
       .Profile = createVectorProfile,
       .Target = "r600",
       .Allocators = {"none", "greedy"}},
      {.Name = "aarch64-collect-loh",
       .Level = PassLevel::Assembly,
       .Oracle = createHintOracle,
       .Profile = createAddressProfile,
       .Target = "aarch64",
       .Allocators = {"none", "greedy", "fast"}},
      {.Name = "structurizecfg",
       .Level = PassLevel::IR,
       .Oracle = createPhiOracle,
       .Profile = createIRFlowProfile,
       .Target = "r600"},
      {.Name = "phi-node-elimination",
       .Level = PassLevel::Machine,
       .Oracle = createPhiOracle,
       .Profile = createAArch64FlowProfile,
       .Target = "aarch64",
       .Start = "detect-dead-lanes"},
      {.Name = "amdgpu-machine-cfg-structurizer",
       .Level = PassLevel::Machine,
       .Oracle = createPhiOracle,
       .Profile = createGCNFlowProfile,
       .Target = "amdgcn",
       .Switch = "amdgpu-late-structurize",
       .Follows = "si-shrink-instructions",
       .Precedes = "detect-dead-lanes"},
  };
  return All;
}

std::vector<StringRef> describedPassNames() {
  std::vector<StringRef> Names;
  for (const PassDescription &Each : describedPasses())
    Names.push_back(Each.Name);
  return Names;
}

const PassDescription *findPass(StringRef Name) {
  for (const PassDescription &Each : describedPasses())
    if (Each.Name == Name)
      return &Each;
  return nullptr;
}

const PassDescription *lonePass(const LlcFlags &Flags) {
  if (Flags.has("run-pass"))
    return Flags.values("run-pass").size() == 1
               ? findPass(Flags.value("run-pass"))
               : nullptr;
  const PassDescription *First = findPass(Flags.value("start-before"));
  return First && (First->Level == PassLevel::Assembly ||
                   First->Name == Flags.value("stop-after"))
             ? First
             : nullptr;
}

bool startsAtPassOnIR(const LlcFlags &Flags) {
  const PassDescription *First = findPass(
      Flags.value(Flags.has("run-pass") ? "run-pass" : "start-before"));
  return First && First->Level == PassLevel::IR;
}

void PassDescription::chooseSpan(LlcFlags &Flags, StringRef Allocator) const {
  for (StringRef Flag :
       {"run-pass", "start-before", "start-after", "stop-before", "stop-after"})
    Flags.remove(Flag);
  if (!Switch.empty())
    Flags.set(Switch, "");
  if (!Follows.empty()) {
    Flags.set("start-after", Follows).set("stop-before", Precedes);
    return;
  }
  bool IsAlone = Allocator == NoAllocator;
  if (!IsAlone)
    Flags.setAllocator(Allocator);
  // Assembly is the end of the pipeline, and so comes after allocation.
  if (IsAlone || Level != PassLevel::Assembly)
    Flags.set("start-before", Start.empty() ? Name : Start);
  else
    Flags.startAtAllocation(/*IsSSA=*/true);
  if (Level != PassLevel::Assembly)
    IsAlone ? Flags.set("stop-after", Name) : Flags.stopAfterAllocation();
}

} // namespace rafuzz
