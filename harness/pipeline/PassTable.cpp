#include "harness/pipeline/PassTable.h"

#include "support/Families.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

using namespace llvm;

namespace rafuzz {

/// How the pass of any allocator but greedy begins, a plug-in's included.
static constexpr StringLiteral AllocatorPrefix = "regalloc";

static PassRow late(StringRef Name, std::vector<Gap> Gaps = {},
                    StringRef OtherSpellings = "") {
  return {.Name = Name,
          .When = Phase::Late,
          .OtherSpellings = OtherSpellings,
          .IsStop = true,
          .Gaps = std::move(Gaps)};
}

static PassRow withoutRules(PassRow Row) {
  Row.HasRules = false;
  return Row;
}

ArrayRef<PassRow> passTable() {
  static const std::vector Reshapes = {Gap::Flow},
                           Expands = {Gap::Expansion, Gap::VectorForm,
                                      Gap::Flow},
                           Retunes = {Gap::Expansion, Gap::VectorForm};
  // A row with only a name keeps that name where LLVM has changed its own.
  static const PassRow Rows[] = {
      {.Name = "pre-isel-intrinsic-lowering", .Is = Role::FirstOnIR},
      {.Name = "structurizecfg",
       .Title = "Structurize control flow",
       .IsStop = true,
       .Oracle = createPhiOracle,
       .Level = PassLevel::IR,
       .Profile = createIRFlowProfile,
       .Target = "r600"},
      {.Name = "aarch64-simdinstr-opt"},
      {.Name = "vec-merger",
       .Is = Role::VectorMerger,
       .Title = "R600 Vector Registers Merge Pass",
       .IsStop = true,
       .Oracle = createChannelOracle,
       .Profile = createVectorProfile,
       .Target = "r600",
       .Allocators = {"none", "greedy"}},
      {.Name = "si-shrink-instructions", .Is = Role::ShrinkInstructions},
      {.Name = "amdgpu-machine-cfg-structurizer",
       .IsStop = true,
       .Oracle = createPhiOracle,
       .Profile = createGCNFlowProfile,
       .Target = "amdgcn",
       .Switch = "amdgpu-late-structurize",
       .Follows = Role::ShrinkInstructions,
       .Precedes = Role::DeadLanes},
      {.Name = "detect-dead-lanes",
       .Is = Role::DeadLanes,
       .When = Phase::InSSA,
       .Title = "Detect Dead Lanes",
       .IsStop = true,
       .IsStart = true},
      {.Name = "init-undef",
       .When = Phase::InSSA,
       .Title = "Init Undef Pass",
       .IsStop = true,
       .IsStart = true},
      {.Name = "processimpdefs",
       .When = Phase::InSSA,
       .Title = "Process Implicit Definitions",
       .OtherSpellings = "process-implicit-defs",
       .IsStop = true,
       .IsStart = true},
      {.Name = "livevars",
       .When = Phase::InSSA,
       .Title = "Live Variable Analysis",
       .IsOptional = true},
      {.Name = "phi-node-elimination",
       .Is = Role::PhiElimination,
       .When = Phase::InSSA,
       .Title = "Eliminate PHI nodes for register allocation",
       .IsStop = true,
       .IsStart = true,
       .Oracle = createPhiOracle,
       .Profile = createAArch64FlowProfile,
       .Target = "aarch64",
       .CaseStart = Role::DeadLanes},
      {.Name = "si-lower-control-flow", .IsStop = true},
      {.Name = "twoaddressinstruction",
       .Is = Role::TwoAddress,
       .When = Phase::Preparation,
       .Title = "Two-Address instruction pass",
       .IsStop = true,
       .IsStart = true,
       .IsOptional = true},
      {.Name = "slotindexes"},
      {.Name = "liveintervals"},
      {.Name = "register-coalescer",
       .Is = Role::Coalescer,
       .When = Phase::Preparation,
       .Title = "Register Coalescer",
       .IsStop = true,
       .IsStart = true},
      {.Name = "rename-independent-subregs",
       .When = Phase::Preparation,
       .Title = "Rename Disconnected Subregister Components",
       .IsStop = true,
       .IsStart = true},
      {.Name = "machine-scheduler",
       .Is = Role::Scheduler,
       .When = Phase::Preparation,
       .Title = "Machine Instruction Scheduler",
       .IsStop = true,
       .IsStart = true},
      {.Name = "aarch64-post-coalescer-pass",
       .OtherSpellings = "aarch64-post-coalescer"},
      {.Name = "si-wqm", .IsStop = true, .Redefines = true},
      {.Name = "si-optimize-exec-masking-pre-ra",
       .IsStop = true,
       .Redefines = true},
      {.Name = "livedebugvars"},
      {.Name = "greedy",
       .Is = Role::Greedy,
       .When = Phase::Allocator,
       .Title = "Greedy Register Allocator",
       .Allocator = "greedy",
       .IsStop = true,
       .IsStart = true},
      {.Name = "regallocbasic",
       .Is = Role::Basic,
       .When = Phase::Allocator,
       .Title = "Basic Register Allocator",
       .Allocator = "basic",
       .IsStop = true,
       .IsStart = true},
      {.Name = "regallocfast",
       .Is = Role::Fast,
       .When = Phase::Allocator,
       .Title = "Fast Register Allocator",
       .Allocator = "fast",
       .IsStop = true,
       .IsStart = true},
      {.Name = "regallocpbqp",
       .Is = Role::PBQP,
       .When = Phase::Allocator,
       .Title = "PBQP Register Allocator",
       .Allocator = "pbqp",
       .IsNameless = true},
      {.Name = "spiller", .Is = Role::Spiller},
      {.Name = "virtregrewriter",
       .Is = Role::Rewriter,
       .When = Phase::Completion,
       .Title = "Virtual Register Rewriter",
       .IsStop = true},
      {.Name = "riscv-insert-vsetvli", .IsStop = true},
      {.Name = "regallocscoringpass", .When = Phase::CleanUp},
      {.Name = "stack-slot-coloring",
       .Is = Role::SlotColoring,
       .When = Phase::Completion,
       .Title = "Stack Slot Coloring",
       .IsStop = true},
      {.Name = "aarch64-srlt-define-superregs", .When = Phase::CleanUp},
      {.Name = "machine-cp",
       .Is = Role::CopyPropagation,
       .When = Phase::CleanUp,
       .Title = "Machine Copy Propagation Pass",
       .IsStop = true,
       .IsStart = true},
      {.Name = "machinelicm",
       .Is = Role::LoopHoisting,
       .When = Phase::CleanUp,
       .Title = "Machine Loop Invariant Code Motion",
       .IsStop = true},
      {.Name = "si-fix-vgpr-copies",
       .Is = Role::VectorCopyMarking,
       .When = Phase::Late,
       .IsStop = true},
      late("si-optimize-exec-masking", Reshapes),
      late("aarch64-copyelim"),
      // LLVM 19 lists it, and does not know its name in a flag.
      {.Name = "riscv-copyelim", .When = Phase::Late},
      late("aarch64-a57-fp-load-balancing"),
      {.Name = "x86-fp-stackifier",
       .Is = Role::Stackifier,
       .When = Phase::Late,
       .OtherSpellings = "x86-codegen",
       .IsStop = true,
       .HasRules = false},
      late("fixup-statepoint-caller-saved"),
      late("postra-machine-sink"),
      late("shrink-wrap", Reshapes),
      {.Name = "prologepilog",
       .Is = Role::FrameLowering,
       .When = Phase::Late,
       .Title = "Prologue/Epilogue Insertion & Frame Finalization",
       .IsStop = true,
       .IsStart = true,
       .Gaps = Expands},
      late("machine-latecleanup"),
      late("branch-folder", Reshapes),
      late("tailduplication", Reshapes),
      {.Name = "postrapseudos",
       .Is = Role::PseudoExpansion,
       .When = Phase::Late,
       .Title = "Post-RA pseudo instruction expansion pass",
       .IsStop = true,
       .IsStart = true,
       .Gaps = Expands},
      late("x86-expand-pseudo", Expands, "x86-pseudo"),
      late("aarch64-expand-pseudo", Expands),
      late("riscv-post-ra-expand-pseudo", Expands,
           "riscv-expand-pseudolisimm32 riscv-expand-pseudo-post-ra"),
      late("aarch64-ldst-opt"),
      late("riscv-load-store-opt"),
      late("si-post-ra-bundler"),
      late("post-RA-sched"),
      late("postmisched"),
      late("block-placement", Reshapes),
      late("gcn-create-vopd", Expands),
      withoutRules(late("si-memory-legalizer")),
      late("si-insert-waitcnts", Expands),
      withoutRules(late("si-mode-register")),
      late("si-insert-hard-clauses"),
      late("si-late-branch-lowering", Expands),
      withoutRules(late("si-pre-emit-peephole")),
      late("post-RA-hazard-rec", Expands),
      late("x86-execution-domain-fix", Retunes),
      late("break-false-deps"),
      {.Name = "x86-vzeroupper",
       .When = Phase::Late,
       .Title = "X86 vzeroupper inserter",
       .IsNameless = true},
      late("x86-fixup-bw-insts"),
      late("x86-fixup-leas"),
      late("x86-fixup-inst-tuning", Retunes),
      late("x86-fixup-vector-constants", Retunes),
      late("x86-compress-evex", Retunes),
      late("aarch64-redundantcondbranch", Reshapes),
      {.Name = "RegUsageInfoCollector", .Is = Role::UsageCollector},
      {.Name = "livedebugvalues"},
      {.Name = "machine-outliner",
       .Is = Role::Outliner,
       .When = Phase::Late,
       .IsStop = true,
       .HasRules = false},
      late("aarch64-ptrauth", Expands),
      {.Name = "branch-relaxation",
       .Is = Role::BranchRelaxation,
       .When = Phase::Late,
       .IsStop = true,
       .Gaps = Reshapes},
      late("aarch64-jump-tables"),
      late("riscv-late-branch-opt", Reshapes),
      late("riscv-make-compressible"),
      late("riscv-move-merge"),
      late("riscv-push-pop-opt"),
      late("riscv-expand-pseudo", Expands, "riscv-expand-pseudo-pre-emit"),
      // LLVM 19 cannot stop at this one either.
      {.Name = "riscv-expand-atomic-pseudo",
       .When = Phase::Late,
       .OtherSpellings = "riscv-expand-pseudo-atomics",
       .Gaps = Expands},
      {.Name = "aarch64-collect-loh",
       .Title = "AArch64 Collect Linker Optimization Hint (LOH)",
       .IsStop = true,
       .Oracle = createHintOracle,
       .Level = PassLevel::Assembly,
       .Profile = createAddressProfile,
       .Target = "aarch64",
       .Allocators = {"none", "greedy", "fast"}},
      {.Name = "unpack-mi-bundles",
       .Is = Role::BundleUnpacking,
       .When = Phase::Late,
       .Title = "Unpack machine instruction bundles",
       .IsStop = true},
  };
  return Rows;
}

static const PassRow *rowWhere(function_ref<bool(const PassRow &)> Matches) {
  const PassRow *Found = find_if(passTable(), Matches);
  return Found == passTable().end() ? nullptr : Found;
}

const PassRow &rowOf(Role Wanted) {
  const PassRow *Found =
      rowWhere([&](const PassRow &Row) { return Row.Is == Wanted; });
  assert(Found && "every role has a row");
  return *Found;
}

const PassRow *findRow(StringRef Name) {
  return rowWhere([&](const PassRow &Row) { return Row.Name == Name; });
}

const PassRow *findRowByTitle(StringRef Title) {
  return rowWhere(
      [&](const PassRow &Row) { return !Title.empty() && Row.Title == Title; });
}

Role roleOf(StringRef Name) {
  const PassRow *Row = findRow(Name);
  return Row ? Row->Is : Role::None;
}

Phase phaseOf(StringRef Name) {
  if (const PassRow *Row = findRow(Name))
    return Row->When;
  // With a hyphen, it is one of greedy's advisors.
  return Name.consume_front(AllocatorPrefix) && !Name.starts_with("-")
             ? Phase::Allocator
             : Phase::Outside;
}

static std::string withoutHyphens(StringRef Spelling) {
  std::string Letters = Spelling.lower();
  std::erase(Letters, '-');
  return Letters;
}

StringRef passName(StringRef Spelling) {
  static const StringMap<StringRef> Names = [] {
    StringMap<StringRef> BySpelling;
    for (const PassRow &Row : passTable()) {
      SmallVector<StringRef> Spellings = {Row.Name};
      SplitString(Row.OtherSpellings, Spellings);
      for (StringRef Each : Spellings)
        BySpelling[withoutHyphens(Each)] = Row.Name;
    }
    return BySpelling;
  }();
  auto Found = Names.find(withoutHyphens(Spelling));
  return Found == Names.end() ? Spelling : Found->second;
}

std::string passTitled(StringRef Title) {
  if (const PassRow *Row = findRowByTitle(Title))
    return Row->Name.str();
  struct Search : PassRegistrationListener {
    StringRef Title;
    StringRef Name;
    void passEnumerate(const PassInfo *Info) override {
      if (Info->getPassName() == Title)
        Name = passName(Info->getPassArgument());
    }
  } Found;
  Found.Name = Found.Title = Title;
  Found.enumeratePasses();
  return Found.Name.str();
}

bool isAllocator(StringRef Pass) { return phaseOf(Pass) == Phase::Allocator; }

bool isPartOfAllocator(StringRef Pass) {
  return isAllocator(Pass) ||
         is_contained({Role::Spiller, Role::Rewriter}, roleOf(Pass));
}

bool isAllocationPass(StringRef Pass) {
  return !is_contained({Phase::Outside, Phase::CleanUp, Phase::Late},
                       phaseOf(Pass));
}

bool redefinesCode(StringRef Pass) {
  const PassRow *Row = findRow(Pass);
  return Row && Row->Redefines;
}

Role lastPassOf(StringRef Family) {
  return factsOf(Family).KeepsBundles ? Role::BranchRelaxation
                                      : Role::BundleUnpacking;
}

bool isJudgedAlone(StringRef Pass) {
  return is_contained({Role::CopyPropagation, Role::PseudoExpansion},
                      roleOf(Pass));
}

std::string allocatorPass(StringRef Allocator) {
  const PassRow *Known = rowWhere([&](const PassRow &Row) {
    return Row.When == Phase::Allocator && Row.Allocator == Allocator;
  });
  return Known ? Known->Name.str() : (AllocatorPrefix + Allocator).str();
}

ArrayRef<StringRef> allocatorNames() {
  static const std::vector<StringRef> Names = [] {
    std::vector<StringRef> All;
    for (const PassRow &Row : passTable())
      if (Row.When == Phase::Allocator)
        All.push_back(Row.Allocator);
    return All;
  }();
  return Names;
}

const PassRow *describedPass(StringRef Name) {
  const PassRow *Row = findRow(Name);
  return Row && Row->Oracle ? Row : nullptr;
}

std::vector<StringRef> describedPassNames() {
  std::vector<StringRef> Names;
  for (const PassRow &Row : passTable())
    if (Row.Oracle)
      Names.push_back(Row.Name);
  return Names;
}

} // namespace rafuzz
