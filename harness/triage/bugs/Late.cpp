// The bugs of the passes after allocation.

#include "harness/triage/bugs/Bugs.h"

using namespace llvm;

namespace rafuzz {

static const KnownBug LateBugs[] = {
    {.Name = "aarch64-propagation-drops-tuple-copy",
     .Summary = "a copy of a tuple is erased though a write of one lane keeps "
                "the others",
     .Titles = "wrong in machine-cp .*: a use reads the wrong value",
     .Remove = laneComputedFromWhole},
    {.Name = "riscv-rewriter-undefines-mask",
     .Summary = "the rewriter defines the undefined lanes of a group, though "
                "the mask is in one of them",
     .First = 22,
     .Titles = "wrong in machine-cp \\(riscv\\): a use reads the wrong value",
     .Sign = "implicit-def \\$v0[^\n]*\n *\\$v0 should hold",
     .Cure = "enable-subreg-liveness=0"},
    {.Name = "x86-propagation-revives-undefined-copy",
     .Summary = "an undefined copy takes the place of a defined one, and its "
                "source is erased",
     .First = 22,
     .Titles = "wrong in machine-cp .*: a use reads the wrong value",
     .Sign =
         "= COPY \\$[^\n]*\n *(overwritten here|with what was written here)",
     .Remove = copyOfUndefinedLanes},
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
    {.Name = "amdgcn-whole-wave-spill-into-accumulator",
     .Summary = "a whole-wave spill goes to an AGPR whose disabled threads are "
                "not saved",
     .Titles = "wrong in prologepilog \\(amdgcn\\): a callee-saved register is "
               "not restored",
     .Sign = "\\$agpr[0-9]+ should hold",
     .Cure = "amdgpu-spill-vgpr-to-agpr=0"},
    {.Name = "amdgcn-accumulator-saved-over-lanes",
     .Summary = "a callee-saved AGPR is saved in the VGPR whose lanes hold the "
                "caller's frame pointer",
     .Titles = "wrong in prologepilog \\(amdgcn\\): a callee-saved register is "
               "not restored",
     .Sign = "\\$sgpr[0-9]+ should hold.*V_ACCVGPR_READ",
     .Cure = "amdgpu-spill-vgpr-to-agpr=0"},
    {.Name = "amdgcn-sum-drops-stack-pointer",
     .Summary = "with no free scalar, the address of a stack object is added "
                "without the stack pointer",
     .First = 22,
     .Titles =
         "wrong in prologepilog \\(amdgcn\\): a use reads the wrong value",
     .Remove = scalarSumWithStackObject},
    {.Name = "amdgcn-whole-wave-function-saves-late",
     .Summary = "a whole-wave function keeps the mask in a callee-saved "
                "register before that is saved",
     .First = 22,
     .Titles =
         "wrong in (si-lower-sgpr-spills|greedy) \\(amdgcn\\): a use reads the "
         "wrong value",
     .Sign = "SI_WHOLE_WAVE_FUNC_RETURN"},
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
     .Sign = "\\$v[0-9]|share their place|both sides of the realignment",
     .Remove = savingByRoutine},
    {.Name = "riscv-probe-overwrites-live-register",
     .Summary = "a shrink-wrapped prologue probes the stack with t1 and t2, "
                "though they are live",
     .First = 22,
     .Last = 23,
     .Upstream = "pull/210992",
     .Titles = "wrong in prologepilog \\(riscv\\): a use reads the wrong value",
     .Sign = "\\$x[67] = frame-setup",
     .Cure = "enable-shrink-wrap=0"},
    {.Name = "riscv-routine-overwrites-live-register",
     .Summary = "a shrink-wrapped prologue calls a routine that overwrites t1, "
                "though it is live",
     .Titles = "wrong in prologepilog \\(riscv\\): a use reads the wrong value",
     .Sign = "\\$x6.*__riscv_save_|__riscv_save_.*\\$x6",
     .Cure = "enable-shrink-wrap=0"},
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
};

ArrayRef<KnownBug> lateBugs() { return LateBugs; }

} // namespace rafuzz
