// The catalogue. Where two bugs fit a failure, the earlier is tried first.

#include "harness/triage/Catalogue.h"

using namespace llvm;

namespace rafuzz {

static const KnownBug Bugs[] = {
    // Limits of a target.
    {.Name = "r600-target-cannot-spill",
     .Summary = "R600 has no spill code",
     .Titles = ".*: the target cannot spill.*"},
    // Before the allocator.
    {.Name = "x86-phi-elimination-reused-register",
     .Summary = "two equal PHIs share a copy that comes after an asm goto",
     .Titles = "wrong in phi-node-elimination .*",
     .Remove = equalPhis},
    {.Name = "x86-phi-elimination-asm-goto",
     .Summary = "a PHI is overwritten before it is read, in a label of an asm "
                "goto that loops to itself",
     .Last = 19,
     .Titles = "wrong in phi-node-elimination .*",
     .Remove = loopOfOneLabelledBlock},
    {.Name = "x86-two-address-undefined-reads",
     .Summary =
         "only the tied one of two undefined reads of a register is renamed",
     .Last = 23,
     .Upstream = "pull/222832",
     .Titles = "wrong in twoaddressinstruction .*",
     .Remove = twoUndefinedReads},
    {.Name = "x86-lea-drops-subregister",
     .Summary = "an add becomes an LEA without its sub-register index",
     .Last = 19,
     .Titles = "wrong in twoaddressinstruction \\(x86\\): the subtarget has no "
               "such instruction",
     .Remove = partAddedTo},
    {.Name = "x86-two-address-two-sources",
     .Summary =
         "an assertion forbids copies into one register from two physical ones",
     .Titles = "crash in twoaddressinstruction .*Can't map to two src physical "
               "registers.*"},
    {.Name = "x86-coalescer-numbered-kill",
     .Summary = "a dead instruction becomes a KILL and keeps its debug number",
     .Titles = "malformed in .*: Metadata instruction should not have a value "
               "tracking number",
     .Sign = "KILL",
     .Remove = numberedInstruction},
    {.Name = "aarch64-coalescer-erased-dead-copy",
     .Summary = "a dead copy into a lane is erased, and its live segment stays",
     .Upstream = "issues/84815",
     .Titles = "malformed in register-coalescer .*: Live segment doesn't end "
               "at a valid instruction|crash in greedy .*: killed in "
               "SplitEditor::splitSingleBlock.*",
     .Remove = deadCopyOfLane},
    {.Name = "r600-coalescer-disconnected-interval",
     .Summary = "a join leaves an interval in two parts at the write of a lane",
     .Titles = "malformed in register-coalescer .*: Multiple connected "
               "components in live interval",
     .Remove = laneWrittenOverDeadOnes},
    {.Name = "x86-coalescer-undefined-copy",
     .Summary = "after an undefined copy is erased, a write of one lane lacks "
                "its undef flag",
     .Last = 22,
     .Upstream = "issues/204036",
     .Titles = "malformed in register-coalescer .*: No live segment at use"
               "|crash in register-coalescer .*Instruction is reading "
               "nonexistent value.*",
     .Remove = undefinedValue},
    {.Name = "x86-coalescer-undefined-copy-splits",
     .Summary = "erasing an undefined copy leaves an interval in two parts",
     .Titles = "malformed in register-coalescer .*: Multiple connected "
               "components in live interval",
     .Remove = undefinedCopy},
    {.Name = "aarch64-coalescer-undefined-copy-crash",
     .Summary = "the coalescer dies as it erases a dead, undefined copy",
     .Last = 22,
     .Titles = "crash in register-coalescer .*: killed in "
               "LiveIntervals::shrinkToUses.*"
               "|crash in register-coalescer .*There should be at least one "
               "conflict.*",
     .Remove = undefinedValue},
    {.Name = "r600-coalescer-merges-undefined-lane",
     .Summary = "a copy back is merged with the value of a lane that has none",
     .Titles = "crash in register-coalescer .*: killed in "
               "LiveRange::MergeValueNumberInto.*",
     .Remove = undefinedValue},
    {.Name = "r600-coalescer-empty-subrange",
     .Summary = "a join with an undefined lane leaves an empty subrange",
     .Last = 19,
     .Titles = "malformed in register-coalescer .*: Subrange (lanemask is "
               "invalid|must not be empty)"
               "|crash in register-coalescer .*VRegMask & LaneMask.*"},
    {.Name = "x86-coalescer-terminal-rule",
     .Summary = "the terminal rule tests an empty interval for overlap",
     .Last = 22,
     .Upstream = "pull/194771",
     .Titles = "crash in register-coalescer .*applyTerminalRule",
     .Cure = "terminal-rule=0"},
    {.Name = "x86-coalescer-commute-partial-def",
     .Summary = "an instruction is commuted though a later write of one lane "
                "reads its result",
     .Last = 23,
     .Titles = "wrong in "
               "(register-coalescer|(greedy|regallocbasic|regallocpbqp|"
               "virtregrewriter)) \\(x86\\): (a use reads the wrong value|two "
               "live values share a register)",
     .Remove = laneOfCommutedResult},
    {.Name = "r600-coalescer-identity-copy",
     .Summary =
         "removing a copy of a register to itself makes live lanes undefined",
     .Titles = "wrong in (register-coalescer "
               ".*|(rename-independent-subregs|greedy|regallocbasic|"
               "regallocpbqp|virtregrewriter) \\(r600\\)): (a use reads the "
               "wrong value|two live values share a register)"
               "|malformed in register-coalescer .*: (No live segment at "
               "(def|use)|Live interval for subreg operand has no subranges)",
     .Remove = identityCopy},
    {.Name = "aarch64-coalescer-erased-undefined-lane",
     .Summary =
         "a replaced IMPLICIT_DEF of one lane ends the life of the others",
     .Titles = "wrong in register-coalescer .*: (a use reads the wrong value|a "
               "flag says that a needed value is undefined)",
     .Remove = undefinedLaneWrittenAgain},
    {.Name = "aarch64-coalescer-undefined-lane",
     .Summary = "two tuples are joined though a lane of one is overwritten "
                "while it is live",
     .Last = 23,
     .Titles = "wrong in register-coalescer .*: a use reads the wrong value",
     .Remove = undefinedLane},
    {.Name = "r600-liveness-undefined-on-entry",
     .Summary = "a block that makes a lane undefined is taken to be entered "
                "with it undefined",
     .Titles = "wrong in "
               "(register-coalescer|rename-independent-subregs|(greedy|"
               "regallocbasic|regallocpbqp|virtregrewriter)) \\(r600\\): a use "
               "reads the wrong value",
     .Remove = laneRedefiningWhole},
    {.Name = "aarch64-coalescer-half-into-reserved",
     .Summary = "a 32-bit result is joined with all of a reserved register",
     .First = 22,
     .Titles = "malformed in register-coalescer .*: Defining instruction does "
               "not modify register",
     .Sign = "\\$w18",
     .Remove = copyIntoReserved},
    {.Name = "x86-out-of-registers",
     .Summary = "the scheduler stretches the life of a fixed register until no "
                "assignment is left",
     .Titles = "gave-up in machine-scheduler .*",
     .Cure = "enable-misched=0"},
    {.Name = "aarch64-fast-tuples-over-narrow-class",
     .Summary = "tuples take all the registers that a narrow operand beside "
                "them may have",
     .Titles = "gave-up in .*"
               "|crash in regallocfast .*no reload in start block.*",
     .Remove = narrowOperandBesideTuple},
    {.Name = "aarch64-coalescer-tuple-in-asm",
     .Summary = "an assignment exists for crowded inline assembly, and LLVM "
                "does not find it",
     .Titles = "gave-up in .*|crash in regallocfast .*(no reload in start "
               "block|tied op should be allocated).*",
     .Remove = crowdedAssembly},
    // The allocators and the spiller.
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
     .Summary = "a split or a spill comes after an asm goto whose label needs "
                "the value",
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
    {.Name = "riscv-source-overlaps-mask",
     .Summary = "nothing keeps the source of a masked operation out of v0",
     .Titles = "wrong in .* \\(riscv\\): the subtarget has no such instruction",
     .Sign = "(_MASK|PseudoVADC_)[^\n]*\n[^\n]*overlaps the mask"},
    {.Name = "x86-commuted-upper-lanes",
     .Summary = "a reload is folded by commuting a complex multiplication that "
                "passes lanes through",
     .Titles = "wrong in (greedy|regallocbasic|regallocpbqp|virtregrewriter) "
               "\\(x86\\): a use reads the wrong value",
     .Sign = "VF(MUL|MADD)CSHZ",
     .Cure = "disable-spill-fusing=1"},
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
     .Remove = crowdedAssembly},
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
     .Remove = undefinedValue},
    // After allocation.
    {.Name = "aarch64-propagation-drops-tuple-copy",
     .Summary = "a copy of a tuple is erased though a write of one lane keeps "
                "the others",
     .Titles = "wrong in machine-cp .*: a use reads the wrong value",
     .Remove = laneComputedFromWhole},
    {.Name = "x86-propagation-revives-undefined-copy",
     .Summary = "an undefined copy takes the place of a defined one, and its "
                "source is erased",
     .First = 22,
     .Titles = "wrong in machine-cp .*: a use reads the wrong value",
     .Sign =
         "= COPY \\$[^\n]*\n *(overwritten here|with what was written here)",
     .Remove = undefinedCopy},
    {.Name = "r600-propagation-debug-value",
     .Summary =
         "copy propagation rewrites a debug value that names another register",
     .Titles = "crash in machine-cp .*Expected debug value to have some "
               "overlap with OldReg.*"},
    {.Name = "aarch64-licm-hoists-reserved-write",
     .Summary = "a reload into a reserved register is hoisted out of a block "
                "that may not run",
     .Titles =
         "wrong in machinelicm \\(aarch64\\): a use reads the wrong value",
     .Sign = "\\$x18"},
    {.Name = "x86-sink-into-landing-pad",
     .Summary = "a dead copy is sunk into a landing pad, over what the "
                "unwinder has put there",
     .Last = 23,
     .Titles = "wrong in postra-machine-sink .*: a use reads the wrong value",
     .Sign = "dead [^ ]* = COPY",
     .Remove = liveInOfLandingPad},
    {.Name = "aarch64-prologue-scratch-is-preserved",
     .Summary = "the prologue overwrites x9, which the convention keeps",
     .Titles = "wrong in prologepilog \\(aarch64\\): a callee-saved register "
               "is not restored",
     .Sign = "\\$x9 should hold.*\\$x9 = frame-setup",
     .Remove = savedScratchRegister},
    {.Name = "aarch64-saved-area-too-large",
     .Summary = "with preserve_all, the area for saved registers is taken to "
                "be larger than it is",
     .Last = 22,
     .Titles = "wrong in prologepilog \\(aarch64\\).*",
     .Remove = registerSavedTwice},
    {.Name = "aarch64-saves-out-of-range",
     .Summary = "with preserve_all, the last registers are saved in pairs that "
                "are out of reach",
     .Last = 22,
     .Upstream = "issues/204564",
     .Titles = "wrong in prologepilog \\(aarch64\\): the subtarget has no such "
               "instruction",
     .Sign = "frame-setup STPXi [^\n]*sp, 6[4-9]\n",
     .Remove = savedVectors},
    {.Name = "aarch64-reload-before-stack-is-restored",
     .Summary = "a reload follows a callee that pops, before the stack pointer "
                "is moved back",
     .Upstream = "issues/60972",
     .Titles =
         "wrong in prologepilog \\(aarch64\\): a use reads the wrong value",
     .Sign = "fast\\)",
     .Remove = calleeThatPops},
    {.Name = "riscv-group-member-not-saved",
     .Summary = "a vector register is not saved if only a group that the "
                "convention does not list is written",
     .First = 22,
     .Titles = "wrong in prologepilog \\(riscv\\): a callee-saved register is "
               "not restored",
     .Sign = "\\$v[0-9]+ should hold",
     .Remove = vectorWrittenOnlyInGroup},
    {.Name = "riscv-vector-saved-before-realigning",
     .Summary = "vector registers are saved before the pointer to their slots "
                "is realigned",
     .Titles = "wrong in prologepilog \\(riscv\\).*",
     .Sign = "frame-setup VS[1248]R_V|both sides of the realignment|\\$v[0-9]+ "
             "should hold",
     .Remove = vectorsSavedBeforeRealigning},
    {.Name = "riscv-vector-slot-over-routine-saves",
     .Summary =
         "scalable objects overlap the registers that a routine has saved",
     .Last = 23,
     .Titles = "wrong in prologepilog \\(riscv\\).*",
     .Sign = "\\$v[0-9]|share their place",
     .Remove = savingByRoutine},
    {.Name = "x86-pop-over-preserved-register",
     .Summary = "the epilogue frees eight bytes by popping into a register "
                "that the convention keeps",
     .Last = 19,
     .Titles = "wrong in prologepilog \\(x86\\): a callee-saved register is "
               "not restored",
     .Sign = "holds no defined value\n[^\n]*= frame-destroy POP64r"},
    {.Name = "x86-interrupt-frame-misaligned",
     .Summary = "an interrupt's handler calls with a misaligned stack",
     .Last = 22,
     .Titles =
         "wrong in prologepilog \\(x86\\): the stack is misaligned at a call",
     .Remove = interruptConvention},
    {.Name = "x86-push-over-red-zone-spill",
     .Summary = "the frame pointer is pushed around assembly, over a slot in "
                "the red zone",
     .Titles = "wrong in prologepilog \\(x86\\): a use reads the wrong value",
     .Remove = assemblyOverRedZone},
    {.Name = "x86-branch-folder-hoists-undef-read",
     .Summary = "an instruction is hoisted with the undef flag of only one arm",
     .Last = 22,
     .Titles = "wrong in branch-folder .*: a use reads the wrong value",
     .Sign = "undef \\$",
     .Remove = undefinedPhysicalRead},
    {.Name = "aarch64-sme2-tuple-swap",
     .Summary =
         "gathering two registers into a pair overwrites one before it is read",
     .First = 22,
     .Titles = "wrong in aarch64-expand-pseudo .*",
     .Sign = "= ORR_ZZZ [^\n]*\n *overwritten here[^\n]*\n[^\n]*= ORR_ZZZ "},
    {.Name = "r600-overlapping-tuple-copy",
     .Summary = "a copy between overlapping tuples overwrites a lane before it "
                "reads it",
     .Titles = "wrong in postrapseudos \\(r600\\): a use reads the wrong value",
     .Sign = "= MOV [^\n]*implicit-def "
             "\\$(v[0-9]+_[xyzw]|t[0-9]+_xy|t[0-9]+_xyzw)\n *(overwritten "
             "here|with what was written here)"},
    {.Name = "aarch64-bfsub-operands-swapped",
     .Summary = "the operands of a bfloat subtraction change places",
     .First = 22,
     .Titles = "wrong in aarch64-expand-pseudo \\(aarch64\\): a use reads the "
               "wrong value",
     .Sign = "= BFSUB_ZPmZ"},
    {.Name = "aarch64-pair-across-asm-goto",
     .Summary =
         "a store is paired with one after an asm goto, so the label misses it",
     .Titles = "wrong in aarch64-ldst-opt \\(aarch64\\).*",
     .Remove = codeAfterJump},
    {.Name = "x86-vzeroupper-after-restore",
     .Summary = "vzeroupper follows the restoring of registers that the "
                "convention keeps whole",
     .Titles = "wrong in x86-vzeroupper \\(x86\\): a callee-saved register is "
               "not restored",
     .Remove = savedWideVectors},
    {.Name = "x86-ipra-x87-live-across-call",
     .Summary = "interprocedural allocation keeps an x87 value across a call",
     .Titles =
         "wrong in x86-fp-stackifier \\(x86\\): an x87 value is kept across a "
         "call|crash in x86-fp-stackifier \\(x86\\): Access past stack top!",
     .Cure = "enable-ipra=0"},
    // Single passes.
    {.Name = "aarch64-hint-early-write-destroys",
     .Summary = "only AdrpAdd checks for reads of the register that the linker "
                "writes early",
     .Titles = "wrong in aarch64-collect-loh \\(aarch64\\): a hint's early "
               "write destroys a live value",
     .Sign = "begins the hint Adrp(LdrGot|AddLdr|AddStr)"},
    {.Name = "aarch64-hint-register-pair",
     .Summary =
         "a register pair counts as neither a read nor a write of its halves",
     .Titles =
         "wrong in aarch64-collect-loh \\(aarch64\\): (a hint overlooks a "
         "register pair|a hinted address has another user)",
     .Sign = "\\$[xw][0-9]+_([xw][0-9]+|fp)"},
    {.Name = "aarch64-hint-two-registers",
     .Summary = "one register inherits another's latest adrp",
     .Titles =
         "wrong in aarch64-collect-loh \\(aarch64\\): (an AdrpAdrp hint joins "
         "two different registers|another definition reaches into a hint)",
     .Sign = "joins two|begins the hint AdrpAdrp.*= (ADDXri|LDR[XW]ui) "
             "[^\n]*@[^\n]*\n *also defines"},
    // No check is there that a patch could break.
    {.Name = "aarch64-loh-unsound",
     .Summary = "nothing guards a hint's page register or its early write",
     .Titles = "wrong in aarch64-collect-loh \\(aarch64\\): (a hint's early "
               "write is overwritten|a hint's page register does not last "
               ".*|one hint's early write destroys another's page)"},
    {.Name = "r600-vector-merge-stale-map",
     .Summary = "the lanes chosen for a vector that did not fit are kept for "
                "the next one",
     .Titles =
         "wrong in vec-merger \\(r600\\): a channel reads the wrong value",
     .Remove = vectorWithSeveralKin},
    {.Name = "r600-merge-repeated-input",
     .Summary =
         "only one lane is remembered for an input that a vector has twice",
     .Titles = "wrong in vec-merger \\(r600\\): a channel loses an input that "
               "its vector has twice",
     .Remove = repeatedInputOfVector},
    {.Name = "r600-merge-subregister-input",
     .Summary = "the sub-register index of an input is dropped",
     .Titles = "wrong in vec-merger \\(r600\\): a channel loses an input that "
               "is a sub-register|malformed in vec-merger \\(r600\\): "
               "INSERT_SUBREG expected inserted value .*",
     .Remove = partAsInputOfVector},
    {.Name = "r600-merge-stale-kill",
     .Summary = "the earlier vector is read again after its kill flag",
     .Last = 23,
     .Titles =
         "malformed in vec-merger \\(r600\\): Using a killed virtual register",
     .Sign = "r600_reg128 = (INSERT_SUBREG|COPY)"},
    {.Name = "r600-structurizer-hoisted-input",
     .Summary = "the PHI that chooses a hoisted value is simplified away",
     .First = 22,
     .Last = 22,
     .Upstream = "pull/183792",
     .Titles = "wrong in structurizecfg \\(r600\\): a PHI loses a value that "
               "the pass has hoisted",
     .Remove = hoistableInputOfPhi},
    {.Name = "r600-structurizer-irreducible",
     .Summary =
         "R600 does not run fix-irreducible first, and a back edge is lost",
     .Titles = "wrong in structurizecfg \\(r600\\): a path changes in a "
               "function with an irreducible loop",
     .Remove = irreducibleLoop},
    {.Name = "r600-structurizer-lost-loop",
     .Summary =
         "R600 does not run unify-loop-exits first, and a back edge is lost",
     .Titles = "wrong in structurizecfg .*: the blocks run in another order",
     .Remove = loopWithSeveralExits},
};

ArrayRef<KnownBug> knownBugs() { return Bugs; }

} // namespace rafuzz
