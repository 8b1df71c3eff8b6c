#include "harness/pipeline/Advisors.h"

#include "support/LLVMVersion.h"

#if RAFUZZ_LLVM_HAS_ADVISORS

#include "llvm/CodeGen/LiveInterval.h"
#include "llvm/CodeGen/RegAllocEvictionAdvisor.h"
#include "llvm/CodeGen/RegAllocPriorityAdvisor.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {
namespace {

cl::opt<unsigned> Seed(AdviceFlag, cl::init(0),
                       cl::desc("Seed of random advice to greedy"));

/// Depends on nothing but the seed and the range, so that a case repeats.
unsigned draw(const LiveInterval &Range, unsigned Question) {
  const std::array<unsigned, 3> Key = {Seed, Range.reg().id(), Question};
  return xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(Key.data()), sizeof(Key)));
}

struct RandomPriority : RegAllocPriorityAdvisor {
  using RegAllocPriorityAdvisor::RegAllocPriorityAdvisor;
  unsigned getPriority(const LiveInterval &Range) const override {
    return draw(Range, 0);
  }
};

/// Greedy's cascade numbers keep eviction finite and are private, so this only
/// ever refuses what the default advisor allows.
class VetoingEviction : public RegAllocEvictionAdvisor {
public:
  VetoingEviction(const MachineFunction &MF, const RAGreedy &Greedy)
      : RegAllocEvictionAdvisor(MF, Greedy),
        Default(std::make_unique<DefaultEvictionAdvisor>(MF, Greedy)) {}

  MCRegister
  tryFindEvictionCandidate(const LiveInterval &Range,
                           const AllocationOrder &Order, uint8_t CostLimit,
                           const SmallVirtRegSet &Fixed) const override {
    if (vetoes(Range))
      return MCRegister();
    return Default->tryFindEvictionCandidate(Range, Order, CostLimit, Fixed);
  }

  bool canEvictHintInterference(const LiveInterval &Range, MCRegister Hint,
                                const SmallVirtRegSet &Fixed) const override {
    return !vetoes(Range) &&
           Default->canEvictHintInterference(Range, Hint, Fixed);
  }

private:
  static bool vetoes(const LiveInterval &Range) {
    return Range.isSpillable() && draw(Range, 1) % 4 == 0;
  }

  std::unique_ptr<RegAllocEvictionAdvisor> Default;
};

struct PriorityProvider : RegAllocPriorityAdvisorProvider {
  PriorityProvider() : RegAllocPriorityAdvisorProvider(AdvisorMode::Default) {}
  std::unique_ptr<RegAllocPriorityAdvisor>
  getAdvisor(const MachineFunction &MF, const RAGreedy &Greedy,
             SlotIndexes &Indexes) override {
    return std::make_unique<RandomPriority>(MF, Greedy, &Indexes);
  }
};

struct EvictionProvider : RegAllocEvictionAdvisorProvider {
  explicit EvictionProvider(LLVMContext &Context)
      : RegAllocEvictionAdvisorProvider(AdvisorMode::Default, Context) {}
  std::unique_ptr<RegAllocEvictionAdvisor>
  getAdvisor(const MachineFunction &MF, const RAGreedy &Greedy,
             MachineBlockFrequencyInfo *, MachineLoopInfo *) override {
    return std::make_unique<VetoingEviction>(MF, Greedy);
  }
};

struct PriorityPass : RegAllocPriorityAdvisorAnalysisLegacy {
  PriorityPass() : RegAllocPriorityAdvisorAnalysisLegacy(AdvisorMode::Default) {
    Provider = std::make_unique<PriorityProvider>();
  }
};

struct EvictionPass : RegAllocEvictionAdvisorAnalysisLegacy {
  EvictionPass()
      : RegAllocEvictionAdvisorAnalysisLegacy(AdvisorMode::Default) {}
  bool doInitialization(Module &M) override {
    Provider = std::make_unique<EvictionProvider>(M.getContext());
    return false;
  }
};

} // namespace

void addAdvisors(legacy::PassManagerBase &Passes) {
  if (!Seed)
    return;
  Passes.add(new PriorityPass);
  Passes.add(new EvictionPass);
}

} // namespace rafuzz

#else

void rafuzz::addAdvisors(llvm::legacy::PassManagerBase &) {}

#endif
