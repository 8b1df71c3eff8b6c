// The limits of targets, and the bugs of the passes before the allocator.

#include "harness/triage/bugs/Bugs.h"

using namespace llvm;

namespace rafuzz {

static const KnownBug EarlyBugs[] = {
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
    {.Name = "riscv-coalescer-erases-both-undefined",
     .Summary = "a join erases the IMPLICIT_DEFs of both registers, though one "
                "is read",
     .First = 22,
     .Titles = "crash in register-coalescer .*: killed in "
               "JoinVals::(pruneSubRegValues|computeAssignment).*"
               "|crash in machine-scheduler .*: killed in "
               "ScheduleDAGMILive::updatePressureDiffs.*"
               "|malformed in .* \\(riscv\\): (No live segment at use|Using an "
               "undefined physical register)",
     .Remove = undefinedValue},
    {.Name = "riscv-coalescer-undefined-until-write",
     .Summary = "a joined, undefined value stays live up to a write that does "
                "not read it",
     .Titles = "malformed in register-coalescer .*: Instruction ending live "
               "segment doesn't read the register",
     .Remove = undefinedCopy},
    {.Name = "riscv-coalescer-early-clobber-not-dead",
     .Summary = "a join takes the dead flag from the early clobber of a lane",
     .Titles = "malformed in register-coalescer .*: Instruction ending live "
               "segment on dead slot has no dead flag",
     .Sign = "early-clobber",
     .Remove = deadEarlyClobber},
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
     .Titles =
         "wrong in (register-coalescer "
         ".*|(rename-independent-subregs|greedy|regallocbasic|"
         "regallocpbqp|virtregrewriter) \\((r600|riscv|amdgcn)\\)): (a use "
         "reads the "
         "wrong value|two live values share a register|a flag says that a "
         "needed value is undefined)"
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
     .Titles =
         "wrong in register-coalescer .*: a use reads the wrong value|wrong in "
         "(greedy|regallocbasic|regallocpbqp|virtregrewriter) \\(riscv\\): an "
         "early clobber overlaps another operand",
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
    {.Name = "amdgcn-scheduler-drops-undefined-flag",
     .Summary = "without pressure tracking, the scheduler drops the undef flag "
                "of a register's first lane",
     .Titles = "(crash|malformed) in (machine-scheduler|greedy|regallocbasic|"
               "virtregrewriter) \\(amdgcn\\).*",
     .Cure = "misched-regpressure=1"},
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
    {.Name = "amdgcn-two-address-folds-wrong-half",
     .Summary =
         "the low half of a constant is folded where the high half is read",
     .Last = 23,
     .Titles = "wrong in twoaddressinstruction \\(amdgcn\\): a use reads the "
               "wrong value",
     .Remove = partInAccumulation},
    {.Name = "riscv-narrow-class-as-argument",
     .Summary = "an argument is reloaded into its narrow class, which the "
                "other arguments fill",
     .Titles = "gave-up in .* \\(riscv\\).*",
     .Remove = argumentOutsideNarrowClass},
    {.Name = "amdgcn-two-address-needs-fourth-tuple",
     .Summary = "a matrix product gets a third address, and no room is left "
                "for its result",
     .Titles = "gave-up in twoaddressinstruction \\(amdgcn\\).*",
     .Remove = tuplesUnderALimit,
     .Cure = "stress-regalloc=0"},
    {.Name = "amdgcn-tuples-under-a-limit",
     .Summary = "with few registers, LLVM finds no room for all of each tuple "
                "that an instruction names",
     .Titles = "gave-up in .* \\(amdgcn\\).*",
     .Remove = tuplesUnderALimit,
     .Cure = "stress-regalloc=0"},
    {.Name = "aarch64-coalescer-tuple-in-asm",
     .Summary = "an assignment exists for crowded inline assembly, and LLVM "
                "does not find it",
     .Titles = "gave-up in .*|crash in regallocfast .*(no reload in start "
               "block|tied op should be allocated).*",
     .Remove = crowdedAssembly},
};

ArrayRef<KnownBug> earlyBugs() { return EarlyBugs; }

} // namespace rafuzz
