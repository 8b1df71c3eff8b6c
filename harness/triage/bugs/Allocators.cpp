// The bugs of the allocators, of the spiller, and of what runs between two
// rounds of allocation.

#include "harness/triage/bugs/Bugs.h"

using namespace llvm;

namespace rafuzz {

static const KnownBug AllocatorBugs[] = {
    {.Name = "aarch64-early-clobber-undef",
     .Summary = "an undefined input gets the register of an early clobber",
     .Last = 19,
     .Titles = "wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) "
               ".*: an early clobber overlaps an undefined .*",
     .Remove = undefinedInputOfAssembly},
    {.Name = "aarch64-spill-outside-class",
     .Summary =
         "the spill of an SVE tuple does not take all the tuples of its class",
     .Last = 19,
     .Titles = "wrong in .* \\(aarch64\\): a register is outside its class",
     .Sign = "is not in ZPR[24]StridedOrContiguous"},
    {.Name = "aarch64-split-after-asm-goto",
     .Summary = "a split or a spill comes after an asm goto or a call whose "
                "label or landing pad needs the value",
     .Titles = "wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) "
               ".*: a use reads the wrong value",
     .Remove = laneWrittenAfterJump},
    {.Name = "aarch64-split-copies-high-half",
     .Summary = "a split copies the upper half of a Q register",
     .First = 22,
     .Titles = "wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) "
               "\\(aarch64\\).*",
     .Sign = "_hi = (lr-split )?COPY",
     .Cure = "aarch64-enable-subreg-liveness-tracking=0"},
    {.Name = "riscv-split-undefines-live-neighbour",
     .Summary = "a split defines all of a tuple as undefined, though some of "
                "its registers hold another value",
     .Titles = "wrong in (greedy|virtregrewriter) .*: a flag says that a "
               "needed value is undefined|wrong in virtregrewriter "
               "\\(riscv\\): a use reads the wrong value",
     .Sign = "= IMPLICIT_DEF\n *overwritten here|introduced by virtregrewriter",
     .Remove = laneWrittenAlone},
    {.Name = "riscv-source-overlaps-mask",
     .Summary = "nothing keeps the source of a masked operation out of v0",
     .Upstream = "issues/80099",
     .Titles = "wrong in .* \\(riscv\\): the subtarget has no such instruction",
     .Sign = "(_MASK|PseudoVADC_)[^\n]*\n[^\n]*overlaps the mask"},
    {.Name = "riscv-vsetvli-missing-in-landing-pad",
     .Summary = "a landing pad or the label of an asm goto is taken to be "
                "entered from the end of a block",
     .Titles = "wrong in riscv-insert-vsetvli .*",
     .Remove = typeAtSideEntry},
    {.Name = "riscv-vsetvli-erased-keeps-value",
     .Summary =
         "a vsetvli is erased, and its dead result stays in the live interval",
     .Titles = "crash in (greedy|regallocbasic|regallocpbqp) \\(riscv\\): "
               "killed in VirtRegAuxInfo::.*"
               "|crash in riscv-insert-vsetvli .*: killed in "
               "MachineInstr::addRegisterDead.*"
               "|malformed in riscv-insert-vsetvli .*: No instruction at "
               "VNInfo def index",
     .Remove = deadLength},
    {.Name = "x86-commuted-upper-lanes",
     .Summary = "a reload is folded by commuting a complex multiplication that "
                "passes lanes through",
     .Titles = "wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) "
               "\\(x86\\): a use reads the wrong value",
     .Sign = "VF(MUL|MADD)CSHZ",
     .Cure = "disable-spill-fusing=1"},
    {.Name = "amdgcn-reload-in-whole-wave-region",
     .Summary = "a value is reloaded or made again while all threads are "
                "enabled, over the registers of the disabled ones",
     .Titles = "wrong in (greedy|regallocbasic|regallocfast|virtregrewriter) "
               "\\(amdgcn\\): a (use reads the wrong value|value is moved .*)"
               "|wrong in prologepilog \\(amdgcn\\): a callee-saved register "
               "is not restored",
     .Remove = wholeWaveRegion},
    {.Name = "amdgcn-waterfall-needs-coalescing",
     .Summary = "the operands of a waterfall loop are called dead, though the "
                "threads that wait need them",
     .Titles = "wrong in (greedy|regallocbasic|virtregrewriter) "
               "\\(amdgcn\\): a (use reads the wrong value|value is moved .*)",
     .Remove = waterfall},
    {.Name = "amdgcn-whole-wave-spill-after-kill",
     .Summary = "a whole-wave spill is hoisted to just after the copy that "
                "ends its register's life",
     .First = 22,
     .Last = 22,
     .Upstream = "pull/193880",
     .Titles = "wrong in (greedy|virtregrewriter) \\(amdgcn\\): .*",
     .Cure = "wwm-regalloc=basic"},
    {.Name = "amdgcn-lanes-undefined-in-loop",
     .Summary = "the vector that holds spilled scalars is made undefined "
                "inside the loop that carries them",
     .First = 22,
     .Last = 22,
     .Upstream = "pull/186348",
     .Titles = "wrong in (si-lower-sgpr-spills|greedy|regallocbasic) "
               "\\(amdgcn\\): .*",
     .Sign = "SI_RESTORE_S32_FROM_VGPR.*= IMPLICIT_DEF",
     .Remove = undefinedValue},
    {.Name = "amdgcn-whole-wave-slot-shared",
     .Summary = "a whole-wave spill shares its slot with a value that only "
                "disabled threads still need",
     .First = 22,
     .Titles = "wrong in stack-slot-coloring \\(amdgcn\\): .*",
     .Cure = "amdgpu-spill-sgpr-to-vgpr=0"},
    {.Name = "amdgcn-narrowed-load-of-lanes",
     .Summary = "a wide scalar load into some lanes of a tuple is made again, "
                "narrower, at the wrong offset",
     .First = 22,
     .Titles = "wrong in (spiller|greedy|regallocbasic) \\(amdgcn\\): a use "
               "reads the wrong value",
     .Sign = "undef \\$sgpr[0-9a-z_]* = S_LOAD_DWORDX[48]_IMM",
     .Remove = rematerializableValue},
    {.Name = "amdgcn-rewriter-copied-undefined-lanes",
     .Summary = "a read of lanes that a copy has left undefined gets no flag "
                "when the copy is erased",
     .Titles = "malformed in virtregrewriter \\(amdgcn\\): Using an undefined "
               "physical register",
     .Remove = undefinedValue},
    {.Name = "amdgcn-reload-after-erased-rejoin",
     .Summary = "an inner rejoin is erased, and a reload below it runs with "
                "its narrow mask",
     .Titles = "wrong in (spiller|greedy|regallocbasic|virtregrewriter) "
               "\\(amdgcn\\): a value is moved while exec disables a thread "
               "that needs it",
     .Cure = "amdgpu-remove-redundant-endcf=0"},
    {.Name = "amdgcn-split-at-early-clobber-of-lane",
     .Summary = "a split loses the lane that an instruction reads as it starts "
                "the tuple anew",
     .Titles = "wrong in greedy \\(amdgcn\\): a use reads the wrong value",
     .Sign = "early-clobber [^\n]* undef \\$vgpr",
     .Remove = earlyClobberOfFirstLane},
    {.Name = "amdgcn-fast-calls-restore-dead",
     .Summary = "the restore of a callee-saved scalar is marked dead, and the "
                "scheduler moves it above another write",
     .Titles = "wrong in postmisched \\(amdgcn\\): a callee-saved register is "
               "not restored",
     .Sign = "holds the result of [^\n]*dead \\$sgpr",
     .Cure = "enable-post-misched=0"},
    {.Name = "x86-spiller-folds-undefined-read",
     .Summary = "only the tied one of two undefined reads of a register is "
                "folded into the slot",
     .Titles = "wrong in spiller .*: two undefined reads .*",
     .Remove = twoUndefinedReads},
    {.Name = "x86-spiller-rematerialized-spill",
     .Summary = "spill hoisting looks up a rematerialized value where the "
                "original is dead",
     .Titles =
         "crash in spiller .*: killed in "
         "(InlineSpiller::postOptimization|HoistSpillHelper::hoistAllSpills)",
     .Remove = rematerializableValue},
    {.Name = "riscv-spiller-empty-slot",
     .Summary = "a register that only undefined reads name gets a slot that is "
                "live nowhere",
     .First = 22,
     .Last = 22,
     .Upstream = "pull/194771",
     .Titles =
         "crash in stack-slot-coloring .*: killed in LiveRange::overlapsFrom.*",
     .Remove = rematerializableValue},
    {.Name = "x86-kill-keeps-memory-operand",
     .Summary =
         "a dead instruction becomes a KILL and keeps its memory operand",
     .Last = 19,
     .Titles = "malformed in .*: Missing mayLoad flag",
     .Sign = " KILL "},
    {.Name = "x86-spiller-statepoint-loop",
     .Summary =
         "a statepoint's operand is rematerialized and spilled without end",
     .First = 22,
     .Titles = "(hang|gave-up) in "
               "(greedy|regallocbasic|regallocpbqp|virtregrewriter) .*|crash "
               "in (greedy|regallocbasic|regallocpbqp|virtregrewriter) .*: out "
               "of memory",
     .Cure = "restrict-statepoint-remat=1"},
    {.Name = "x86-fast-undef-tied",
     .Summary = "a result gets another register than its tied, undefined input",
     .Last = 23,
     .Titles = "wrong in regallocfast .*: a result differs from its tied, "
               "undefined input",
     .Remove = tiedUndefinedRead},
    {.Name = "x86-fast-landing-pad-live-in",
     .Summary = "a value is not reloaded if its register is one that the "
                "unwinder writes",
     .Upstream = "issues/216477",
     .Titles = "wrong in regallocfast .*: a use reads the wrong value",
     .Sign = "entered by unwinding",
     .Remove = liveInOfLandingPad},
    {.Name = "aarch64-fast-undefined-lane-skips-spill",
     .Summary = "the spill is left out after an IMPLICIT_DEF of only one lane",
     .Titles = "wrong in regallocfast .*: a use reads the wrong value",
     .Remove = undefinedLane},
    {.Name = "amdgcn-fast-erases-copy-between-lanes",
     .Summary =
         "a copy between lanes of one register is erased in an earlier round",
     .Titles = "wrong in regallocfast .*: a use reads the wrong value",
     .Remove = copyBetweenOwnLanes},
    {.Name = "riscv-fast-early-clobber-frees-group",
     .Summary = "the early clobber of one lane ends the life of the others",
     .Titles = "wrong in regallocfast .*: (a use reads the wrong value|a flag "
               "says that a needed value is undefined)"
               "|malformed in regallocfast .*: Using an undefined physical "
               "register",
     .Remove = earlyClobberOfLaterLane},
    {.Name = "riscv-fast-early-clobber-first-lane",
     .Summary =
         "the early clobber of a register's first lane may overlap a source",
     .Titles = "wrong in regallocfast (.*: an early clobber overlaps .*|"
               "\\(amdgcn\\): a use reads the wrong value)",
     .Sign = "undef early-clobber",
     .Remove = earlyClobberOfFirstLane},
    {.Name = "aarch64-fast-tuple-over-fixed-register",
     .Summary = "costing a tuple stops at its first occupied unit, and misses "
                "a clobbered one",
     .Titles = "wrong in regallocfast \\(aarch64\\): (an early clobber "
               "overlaps .*|a use reads the wrong value)",
     .Remove = crowdedAssembly},
    {.Name = "x86-fast-loop-carried-value",
     .Summary = "a value that one block of a loop reads and then writes is not "
                "spilled",
     .Titles = "wrong in regallocfast .*: a use reads the wrong value",
     .Remove = valueCarriedByOneBlock},
    {.Name = "aarch64-fast-bundle-ends-block",
     .Summary = "the allocator reads past a bundle that ends its block or "
                "comes before a branch",
     .Titles = "crash in regallocfast .*(setPhysReg|isKnownSentinel|with a \" "
               "\"bundled MI|missing key).*",
     .Remove = bundle},
    {.Name = "aarch64-fast-statepoint-tied",
     .Summary = "out of registers, the allocator ties a result to one that the "
                "call clobbers",
     .Titles =
         "crash in regallocfast .*tied def assigned to clobbered register.*"},
    {.Name = "x86-fast-asm-goto-repeated-label",
     .Summary =
         "a result is spilled and killed twice if an asm goto repeats a label",
     .Titles =
         "malformed in regallocfast .*: Using an undefined physical register",
     .Remove = repeatedLabel},
    {.Name = "x86-pbqp-spills-unspillable",
     .Summary = "an unspillable interval is spilled, and its pieces get the "
                "first register of their class",
     .Titles =
         "wrong in (regallocpbqp|virtregrewriter) .*"
         "|crash in regallocpbqp .*Attempting to spill already spilled value.*",
     .Sign = "pbqp\\)",
     .Remove = crowdedFixedRegisters},
    {.Name = "x86-pbqp-coalescing-undefined-copy",
     .Summary = "the undefined source of a copy has no node in the graph",
     .Titles = "crash in regallocpbqp .*: killed in Coalescing::apply.*"
               "|crash in regallocpbqp .*Out of bound NodeId.*",
     .Cure = "pbqp-coalescing=0"},
    {.Name = "aarch64-pbqp-spills-empty-interval",
     .Summary = "a register that is live nowhere is spilled",
     .Titles = "crash in regallocpbqp .*Empty spill range.*"},
    {.Name = "x86-pbqp-virtual-hint",
     .Summary =
         "an empty interval is assigned its hint, which is a virtual register",
     .Titles = "crash in virtregrewriter .*",
     .Sign = "pbqp\\)",
     .Remove = undefinedOrDeadCopy},
};

ArrayRef<KnownBug> allocatorBugs() { return AllocatorBugs; }

} // namespace rafuzz
