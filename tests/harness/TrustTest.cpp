// A late pass is trusted only for a rule that it is known to lack.

#include "oracles/Verdict.h"
#include "tests/harness/CommandLine.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

class Trust : public CommandLine {
protected:
  void SetUp() override {
    CommandLine::SetUp();
    write("f.ll", R"(target triple = "x86_64-linux-gnu"
define double @f(ptr %p, i64 %a, i64 %b, double %x) {
  %d = sub i64 %a, %b
  %q = getelementptr i8, ptr %p, i64 16
  store i64 %d, ptr %q
  %y = fmul double %x, 2.5
  ret double %y
})");
  }

  /// Checks through an llc whose output goes through the sed script \p Edit
  /// whenever the shell condition \p When holds.
  Reply checkEdited(const std::string &Edit, const std::string &When = AtEnd) {
    writeLlc("edited", "set -o pipefail; if " + When +
                           "; then llc \"$@\" | sed -E '" + Edit +
                           "'; else exec llc \"$@\"; fi");
    return shell("rafuzz check --llc ./edited f.ll");
  }

  static inline const std::string AtEnd =
      "[[ $* == *stop-after=unpack-mi-bundles* ]]";
  static inline const std::string MoveStore = "s/noreg, 16,/noreg, 24,/";
};

TEST_F(Trust, IsNotNeededForPlainCode) {
  EXPECT_EQ(checkEdited("").Out, "1 correct\n");
  EXPECT_THAT(checkEdited(MoveStore).Out, EndsWith("0 correct, 1 wrong\n"));
}

TEST_F(Trust, IsNotNeededForAProbeAfterItsComparison) {
  write("f.ll", R"(target triple = "aarch64-linux-gnu"
define void @f() nounwind "probe-stack"="inline-asm" "target-cpu"="generic" {
  %large = alloca [70000 x i8]
  store volatile i8 0, ptr %large
  ret void
})");
  EXPECT_EQ(checkEdited("").Out, "1 correct\n");
  EXPECT_NE(checkEdited("s/(RXui (.xzr, )?.sp), 0/\\1, 600/").Code, 0);
  EXPECT_NE(checkEdited("s/Bcc 1,/Bcc 0,/").Code, 0);
}

TEST_F(Trust, IsNeededForALoopOfProbesThatMayNotEnd) {
  struct Loop {
    const char *Target, *Alignment;
    std::vector<const char *> Faults;
  };
  for (const Loop &Each : std::vector<Loop>{
           {"x86_64",
            "1",
            {"s/CMP64rr/TEST64rr/",
             "s/CMP64rr .rsp, .r11/CMP16rr $sp, $r11w/"}},
           {"x86_64", "8192", {"/^  bb.2 /,/^  bb.3 /s/rsp, 4096/rsp, -4096/"}},
           {"aarch64",
            "1",
            {"s/x9, 24,/x9, 25,/", "s/SUBSXrx64/ADDSXrx64/",
             "s/Bcc 1, (%bb.[0-9]+).*/&\\n    Bcc 0, \\1, implicit $nzcv/"}},
           {"aarch64", "8192", {"/SUBXri .sp, 1, 12/d"}}}) {
    write("f.ll", std::string("target triple = \"") + Each.Target +
                      R"(-linux-gnu"
define void @f() nounwind "probe-stack"="inline-asm" {
  %large = alloca [70000 x i8], align )" +
                      Each.Alignment + R"(
  store volatile i8 0, ptr %large
  ret void
})");
    EXPECT_EQ(checkEdited("").Out, "1 correct\n") << Each.Target;
    for (const char *Fault : Each.Faults)
      EXPECT_NE(checkEdited(Fault).Out, "1 correct\n") << Fault;
  }
}

TEST_F(Trust, GoesToAnExpansionWithoutARule) {
  write("swap.ll", R"(target triple = "aarch64-linux-gnu"
define void @f(ptr %p, i64 %old, i64 %new) {
  cmpxchg ptr %p, i64 %old, i64 %new seq_cst seq_cst
  ret void
})");
  EXPECT_EQ(shell("rafuzz check swap.ll -- -O0").Out,
            "1 correct; taken on trust: aarch64-expand-pseudo in 1\n");
}

TEST_F(Trust, LeavesALaterFaultInDoubtOnlyBesideUndefinedValues) {
  auto CheckWith = [&](const std::string &Value, const std::string &Edit) {
    write("f.ll", R"(target triple = "riscv64-linux-gnu"
define void @f(ptr %p, i64 %old, i64 %new, i1 %c) "target-features"="+a" {
entry:
  cmpxchg ptr %p, i64 %old, i64 %new seq_cst seq_cst
  br i1 %c, label %load, label %end
load:
  %loaded = load volatile i64, ptr %p
  br label %end
end:
  %v = phi i64 [ %loaded, %load ], [ )" +
                      Value + R"(, %entry ]
  store volatile i64 %v, ptr %p
  ret void
})");
    return checkEdited(Edit).Out;
  };
  const char *StoreAddress = "s/SD (killed )?(renamable )?.x[0-9]+,/SD $x10,/";
  EXPECT_THAT(CheckWith("%old", ""), StartsWith("1 correct; taken on trust"));
  EXPECT_THAT(CheckWith("%old", StoreAddress), HasSubstr("0 correct, 1 wrong"));
  EXPECT_THAT(CheckWith("poison", StoreAddress),
              HasSubstr("may be an undefined lane"));
}

TEST_F(Trust, DoesNotCoverAFalseFlagBesideAnUndefinedLane) {
  write("f.mir", R"(---
name: f
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $x0, $x1
    $q0 = LDRQui $x0, 0
    ST1Twov2d $q0_q1, $x0
    $x2 = ADDXri $x1, 77, 0
    STRXui $x2, $x0, 9
    RET_ReallyLR
)");
  writeLlc("edited",
           R"([[ $* == *stop-after=machine-outliner* ]] || exec llc "$@"
llc "$@" | sed -E 's/STRXui (killed )?.x2/STRXui undef $x2/')");
  Reply R = shell("rafuzz check --llc ./edited f.mir -- -mtriple=aarch64 "
                  "-start-before=$EXPANSION -stop-after=machine-outliner");
  EXPECT_THAT(R.Out, HasSubstr("may be an undefined lane")) << R.Err;
  EXPECT_EQ(R.Code, 3);
}

TEST_F(Trust, DoesNotCoverAFalseFlagBesideASunkComputation) {
  write("f.mir", R"(---
name: f
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $vgpr0, $vgpr1, $sgpr4
    $sgpr6_sgpr7 = S_AND_SAVEEXEC_B64 -1, implicit-def $exec, implicit-def $scc, implicit $exec
  bb.1:
    liveins: $vgpr0, $vgpr1, $sgpr4, $sgpr6_sgpr7
    S_NOP 0
  bb.2:
    liveins: $vgpr0, $vgpr1, $sgpr4, $sgpr6_sgpr7
    $vgpr2 = V_NOT_B32_e32 $vgpr0, implicit $exec
    $sgpr4 = S_LSHR_B32 $sgpr4, 1, implicit-def $scc
    S_CBRANCH_SCC1 %bb.2, implicit $scc
  bb.3:
    liveins: $vgpr0, $vgpr1, $vgpr2, $sgpr4, $sgpr6_sgpr7
    $sgpr4 = S_LSHR_B32 $sgpr4, 2, implicit-def $scc
    S_CBRANCH_SCC1 %bb.1, implicit $scc
  bb.4:
    liveins: $vgpr0, $vgpr1, $vgpr2, $sgpr6_sgpr7
    $vgpr0 = V_ADD_U32_e32 $vgpr2, $vgpr1, implicit $exec
    $exec = S_MOV_B64 $sgpr6_sgpr7
    SI_RETURN_TO_EPILOG $vgpr0
)");
  auto Check = [&](const std::string &First, const std::string &Second) {
    writeLlc("edited", "case $* in *stop-after=fixup*) llc \"$@\" | sed -E '" +
                           First +
                           "';; *stop-after=postra*) llc \"$@\" | sed -E '" +
                           Second + "';; *) exec llc \"$@\";; esac");
    return shell("rafuzz check --llc ./edited f.mir -- -mcpu=gfx90a "
                 "-mtriple=amdgcn-amd-amdpal -stop-after=postra-machine-sink "
                 "-start-before=fixup-statepoint-caller-saved");
  };
  const std::string Flag = "s/(V_ADD_U32_e32 .vgpr2, )/\\1undef /;",
                    Sink = "/V_NOT/d; s/^( *).vgpr0 = V_ADD/\\1$vgpr2 = "
                           "V_NOT_B32_e32 $vgpr0, implicit $exec\\n&/;",
                    Other = "s/undef .vgpr1/undef $vgpr0/";
  EXPECT_EQ(Check("", Sink).Out, "1 correct\n");
  EXPECT_THAT(Check("", Sink + Flag).Out, HasSubstr(FalseFlag));
  EXPECT_THAT(Check(Flag, Sink + Flag + Other).Out, HasSubstr("0 correct"));
}

TEST_F(Trust, DoesNotCoverANewOperationFromAnyOtherPass) {
  Reply R = checkEdited("s/SUB64rr/XOR64rr/");
  EXPECT_THAT(R.Out, HasSubstr("no rule relates XOR64rr to the input, after "
                               "unpack-mi-bundles"));
  EXPECT_EQ(R.Code, 3);
}

TEST_F(Trust, DoesNotCoverAChangeToTheConstantPoolAlone) {
  EXPECT_THAT(checkEdited("s/(value:.*double )2.5/\\13.5/").Out,
              EndsWith("0 correct, 1 wrong\n"));
}

TEST_F(Trust, DoesNotCoverCodeThatIsRightOnlyTheSecondTime) {
  Reply R = checkEdited(MoveStore, AtEnd + " && mkdir seen 2>/dev/null");
  EXPECT_THAT(R.Out, HasSubstr("a second run gave other code"));
  EXPECT_EQ(R.Code, 3);
}

TEST_F(Trust, DoesNotPassOnFromAPassWhoseOutputCannotBeRead) {
  writeLlc("edited", R"(case "$*" in
  *stop-after=x86-fixup-?[Ee][Aa]s*) touch seen; llc "$@" | sed s/RET64/NEWOP/; exit ;;
  *stop-after=unpack-mi-bundles*) ;;
  *) [[ -e seen ]] || exec llc "$@" ;;
esac
llc "$@" | sed ')" + MoveStore +
                         "'");
  Reply R = shell("rafuzz check --llc ./edited f.ll");
  EXPECT_THAT(R.Out, HasSubstr("the code after x86-fixup-leas was not seen"));
  EXPECT_EQ(R.Code, 3);
}

TEST_F(Trust, VerifyDoesNotRefuteWhatCheckWouldTrust) {
  write("x87.ll", R"(target triple = "x86_64-linux-gnu"
define x86_fp80 @f(x86_fp80 %x) {
  %y = fmul x86_fp80 %x, %x
  ret x86_fp80 %y
})");
  EXPECT_THAT(shell("llc x87.ll -stop-before=greedy -o before.mir;"
                    "llc x87.ll -stop-after=unpack-mi-bundles -o after.mir;"
                    "rafuzz verify before.mir after.mir")
                  .Out,
              EndsWith("0 correct, 1 unknown\n"));
}

} // namespace
} // namespace rafuzz
