// Which edits the reducer may keep.

#include "harness/reduce/Mender.h"
#include "harness/reduce/Clone.h"
#include "tests/oracles/AMDGCNText.h"
#include "tests/oracles/OracleTest.h"

using namespace llvm;

namespace rafuzz {
namespace {

#define FLAGS ", implicit-def dead $eflags;"

/// The number of instructions left once \p Edit has changed instruction \p
/// Index and the function is mended, or nothing if the result is refused.
std::optional<unsigned>
mended(StringRef Body, unsigned Index,
       function_ref<void(Draft &, MachineInstr &)> Edit) {
  std::unique_ptr<MIRModule> Parsed = parseBody(X86, Body);
  MachineFunction &MF = *Parsed->find("f");
  Mender Mending(MF, Span({"twoaddressinstruction"}, "x86"));
  Draft D{MF, {}, {}, /*NeedsValues=*/true};
  Edit(D, *D.instructions()[Index]);
  return Mending.mend(D) ? std::optional(MF.getInstructionCount())
                         : std::nullopt;
}

void keepResult(Draft &D, MachineInstr &MI) { D.replaceByStandIn(MI, true); }
void loseResult(Draft &D, MachineInstr &MI) { D.replaceByStandIn(MI, false); }

constexpr StringLiteral Chain =
    "%a:gr32 = MOV32ri 1; %b:gr32 = ADD32rr %a, %a" FLAGS
    "%c:gr32 = IMUL32rr %b, %b" FLAGS "$eax = COPY %c; RET 0, $eax";

TEST(Mender, RemovesWhatAnEditLeavesUnused) {
  EXPECT_EQ(mended(Chain, 2, keepResult), 3U);
}

TEST(Mender, RefusesANewUndefinedRead) {
  EXPECT_EQ(mended(Chain, 1, loseResult), std::nullopt);
}

TEST(Mender, KeepsTheInstructionThatZeroesUpperBits) {
  StringRef Extension = "%a:gr32 = MOV32ri 1; %b:gr32 = ADD32rr %a, %a" FLAGS
                        "%c:gr64 = SUBREG_TO_REG 0, %b, %subreg.sub_32bit; "
                        "$rax = COPY %c; RET 0, $rax";
  EXPECT_EQ(mended(Extension, 0, keepResult), 5U);
  EXPECT_EQ(mended(Extension, 1, keepResult), std::nullopt);
}

TEST(Mender, KeepsTheCallThatUnwinds) {
  StringRef Invoke = "successors: %bb.1, %bb.2; %a:gr32 = MOV32ri 1; "
                     "CALL64pcrel32 @callee, csr_64; JMP_1 %bb.1;"
                     "bb.1:; RET 0; bb.2 (landing-pad):; RET 0";
  EXPECT_NE(mended(Invoke, 0, loseResult), std::nullopt);
  EXPECT_EQ(mended(Invoke, 1, loseResult), std::nullopt);
}

TEST(Mender, RefusesATiedResultThatAnotherOperandReads) {
  auto ReadResultAs = [](unsigned Operand) {
    return [Operand](Draft &, MachineInstr &MI) {
      MI.getOperand(Operand).setReg(MI.getOperand(0).getReg());
    };
  };
  StringRef Sum =
      "%a:gr32 = MOV32ri 1; %b:gr32 = MOV32ri 2; %b = ADD32rr %a, %a" FLAGS
      "$eax = COPY %b; RET 0, $eax";
  EXPECT_EQ(mended(Sum, 2, ReadResultAs(1)), 5U);
  EXPECT_EQ(mended(Sum, 2, ReadResultAs(2)), std::nullopt);
}

TEST(Mender, KeepsThreadsPartingAndRejoiningInPairs) {
  auto Without = [](unsigned Index) -> std::optional<unsigned> {
    std::unique_ptr<MIRModule> Parsed = parseBody(
        GFX90A, "liveins: $sgpr4_sgpr5;"
                "%old:sreg_64 = S_AND_SAVEEXEC_B64 $sgpr4_sgpr5" GCN_SETS_EXEC
                "$exec = S_OR_B64 $exec, %old" GCN_SCC
                "$sgpr4_sgpr5 = COPY %old; SI_RETURN implicit $sgpr4_sgpr5");
    MachineFunction &MF = *Parsed->find("f");
    Mender Mending(MF, Span({"twoaddressinstruction"}, "amdgcn"));
    Draft D{MF, {}, {}, /*NeedsValues=*/true};
    keepResult(D, *D.instructions()[Index]);
    return Mending.mend(D) && Mending.keepsThreads(MF)
               ? std::optional(MF.getInstructionCount())
               : std::nullopt;
  };
  EXPECT_EQ(Without(0), 3U);
  EXPECT_EQ(Without(1), std::nullopt);
}

TEST(Clone, PrintsAsItsOriginal) {
  std::unique_ptr<MIRModule> Parsed = parseBody(
      X86, "bb.0:; successors: %bb.1(0x10000000), %bb.2(0x70000000); liveins: "
           "$edi; %a:gr32 = COPY $edi;"
           "MOV32mr %stack.0, 1, $noreg, 0, $noreg, %a :: (store (s32) into "
           "%stack.0);"
           "TEST32rr %a, %a, implicit-def $eflags; JCC_1 %bb.2, 4, implicit "
           "$eflags; bb.1:; bb.2:;"
           "%b:gr32 = PHI %a, %bb.0, %a, %bb.1; $eax = COPY %b; RET 0, $eax");
  MachineFunction &MF = *Parsed->find("f");
  MachineModuleInfo Info(
      static_cast<const compat::CodeGenTargetMachine *>(&MF.getTarget()));
  EXPECT_EQ(printFunctionDocument(*cloneFunction(MF, Info), Info),
            printFunctionDocument(MF, Info));
}

} // namespace
} // namespace rafuzz
