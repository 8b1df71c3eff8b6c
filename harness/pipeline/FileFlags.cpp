#include "harness/pipeline/FileFlags.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

/// These change the code, or what is printed about it, and nothing else.
static constexpr StringLiteral Harmless =
    // The target and the pipeline.
    "O x mtriple march mcpu mtune mattr target-abi float-abi frame-pointer "
    "relocation-model code-model large-data-threshold exception-model "
    "thread-model meabi emulated-tls enable-tlsdesc tls-size "
    "function-sections data-sections stackrealign stack-symbol-ordering "
    "disable-tail-calls tailcallopt trap-unreachable no-trap-after-noreturn "
    "fp-contract denormal-fp-math denormal-fp-math-f32 enable-unsafe-fp-math "
    "enable-no-infs-fp-math enable-no-nans-fp-math "
    "enable-no-signed-zeros-fp-math enable-no-trapping-fp-math debugger-tune "
    "emit-call-site-info experimental-debug-variable-locations fast-isel "
    "fast-isel-abort global-isel global-isel-abort regalloc sgpr-regalloc "
    "vgpr-regalloc wwm-regalloc optimize-regalloc start-before start-after "
    "stop-before stop-after disable-verify disable-simplify-libcalls "
    "verify-coalescing verify-misched verify-regalloc "
    // Passes that can be switched on or off.
    "disable-adv-copy-opt disable-block-placement disable-branch-fold "
    "disable-cgp disable-constant-hoisting disable-copyprop "
    "disable-early-ifcvt disable-early-taildup disable-lsr "
    "disable-machine-cse disable-machine-dce disable-machine-licm "
    "disable-machine-sink disable-peephole disable-post-ra "
    "disable-postra-machine-licm disable-postra-machine-sink disable-ssc "
    "disable-tail-duplicate enable-implicit-null-checks enable-ipra "
    "enable-machine-outliner enable-misched enable-post-misched "
    "enable-shrink-wrap enable-tail-merge post-RA-scheduler pre-RA-sched "
    "tail-dup-placement tail-dup-size "
    // The options of allocation.
    "disable-phi-elim-edge-splitting disable-spill-fusing disable-spill-hoist "
    "early-live-intervals enable-aa-sched-mi enable-deferred-spilling "
    "enable-local-reassign enable-spill-copy-elim "
    "enable-split-loopiv-heuristic enable-subreg-liveness "
    "exhaustive-register-search fixup-allow-gcptr-in-csr "
    "fixup-max-csr-statepoints greedy-regclass-priority-trumps-globalness "
    "greedy-reverse-local-assignment grow-region-complexity-budget "
    "huge-size-for-split join-globalcopies join-liveintervals join-splitedges "
    "large-interval-freq-threshold large-interval-size-threshold "
    "late-remat-update-threshold lcr-max-depth lcr-max-interf "
    "max-registers-for-gc-values mcp-use-is-copy-instr misched "
    "misched-bottomup misched-prera-direction misched-regpressure "
    "misched-topdown no-phi-elim-live-out-early-exit no-stack-coloring "
    "no-stack-slot-sharing pass-remarks pass-remarks-analysis "
    "pass-remarks-missed pbqp-coalescing phi-elim-split-all-critical-edges "
    "rafuzz-advice regalloc-csr-first-time-cost "
    "regalloc-eviction-max-interference-cutoff regalloc-fast-tied "
    "restrict-statepoint-remat split-spill-mode "
    "split-threshold-for-reg-with-hint stress-regalloc terminal-rule "
    "twoaddr-reschedule use-registers-for-deopt-values "
    "use-registers-for-gc-values-in-landing-pad "
    // The targets' own.
    "aarch64-enable-atomic-cfg-tidy aarch64-enable-collect-loh "
    "aarch64-enable-ldst-opt aarch64-enable-subreg-liveness-tracking "
    "aarch64-redzone aarch64-sve-vector-bits-max aarch64-sve-vector-bits-min "
    "amdgpu-late-structurize force-streaming force-streaming-compatible "
    "homogeneous-prolog-epilog riscv-enable-subreg-liveness "
    "riscv-v-vector-bits-max riscv-v-vector-bits-min no-x86-call-frame-opt "
    "x86-asm-syntax x86-cmov-converter x86-use-base-pointer "
    "x86-use-vzeroupper ";

/// The second line of a file from an llc that lacks the flag. Without it, an
/// older llc would run other passes.
static constexpr StringLiteral SwitchNote =
    " An llc that has it also needs -optimize-regalloc=";

bool isHarmless(const LlcFlags::Flag &F) {
  // Some passes exist to write a graph to a file, or to start its viewer.
  if (F.Name == "run-pass")
    return all_of(split(F.Value, ','), [](StringRef Pass) {
      return Pass == "none" || findRow(passName(Pass));
    });
  return !F.Name.empty() && is_contained(split(Harmless, ' '), F.Name);
}

/// Takes the first line off \p Text if that is a comment.
static StringRef takeComment(StringRef &Text) {
  auto [Line, Rest] = Text.split('\n');
  Line = Line.trim();
  if (!Line.consume_front("#") && !Line.consume_front(";"))
    return "";
  Text = Rest;
  return Line;
}

static FileFlags readAsSpelled(StringRef Text, const LlcFlags &Given) {
  FileFlags Result;
  Result.Body = Text;
  std::vector<std::string> Tokens = splitCommand(takeComment(Text));
  if (Tokens.empty() || StringRef(Tokens.front()).split('-').first != "llc")
    return Result;
  Result.HasCommand = true;
  Result.Body = Text;

  LlcFlags Written = LlcFlags::among(ArrayRef(Tokens).drop_front());
  if (StringRef Note = takeComment(Text); Note.consume_front(SwitchNote)) {
    Written.set("optimize-regalloc", Note);
    Result.Body = Text;
  }
  // A plug-in must be loaded before the flags that it registers.
  for (const LlcFlags::Flag &F : Given.all())
    if (!isHarmless(F) && (Written.has(F.Name) || F.Name == "load"))
      Result.Accepted.add(F);
  for (const LlcFlags::Flag &F : Written.all())
    if (isHarmless(F))
      Result.Accepted.add(F);
    else if (!Given.has(F.Name))
      append_range(Result.Refused, LlcFlags().add(F).words());
  return Result;
}

FileFlags FileFlags::read(StringRef Text, const LlcFlags &Given) {
  FileFlags Result = readAsSpelled(Text, Given);
  Result.Accepted.renamePasses(passName);
  return Result;
}

std::string harmlessCommand(StringRef Text, const LlcFlags &Given) {
  return readAsSpelled(Text.split('\n').first, Given).Accepted.command();
}

std::string FileFlags::describeRefusal(const std::vector<std::string> &Flags) {
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printEscapedString(join(Flags, " "), OS);
  return "left out " + Escaped +
         ": a file gives only flags that are known to be harmless";
}

std::string FileFlags::warning() const {
  return Refused.empty() ? ""
                         : describeRefusal(Refused) +
                               "; repeat those that you trust after '--'";
}

std::string commandLines(const LlcFlags &Flags, const LlcFlags &Spelled,
                         bool IsMIR) {
  std::string Mark = IsMIR ? "#" : ";";
  std::string Lines = Mark + " " + Spelled.command() + "\n";
  if (Flags.has("optimize-regalloc") && !Spelled.has("optimize-regalloc"))
    Lines +=
        Mark + SwitchNote.str() + (Flags.optimizesAllocation() ? "1\n" : "0\n");
  return Lines;
}

static std::string withLanguage(StringRef Text, StringRef Language) {
  auto [Command, Rest] = Text.split('\n');
  return (Command + " -x=" + Language + "\n" + Rest).str();
}

std::string asIRInPlaceOfMIR(StringRef Text) {
  return withLanguage(Text, "ir");
}
std::string asMIRInPlaceOfIR(StringRef Text) {
  return withLanguage(Text, "mir");
}

} // namespace rafuzz
