#include "harness/judge/FormJudge.h"

#include "tests/oracles/OracleTest.h"

using namespace llvm;

namespace rafuzz {
namespace {

TEST(FormJudge, ExcusesOnlyTheKindOfFaultThatTheInputHas) {
  auto Subject = [](MIRModule &Parsed) {
    const MachineFunction &MF = *Parsed.find("f");
    return PassSubject{MF.getFunction(), &MF};
  };
  StringRef Sound = "liveins: $edi; $eax = MOV32rr $edi; RET 0, $eax";
  auto Misclassed = parseBody(X86, Sound), Worse = parseBody(X86, Sound);
  // The parser would refuse these.
  const TargetNames &Names = TargetNames::of(Worse->find("f")->getSubtarget());
  for (MIRModule *Each : {Misclassed.get(), Worse.get()})
    Each->find("f")->front().front().getOperand(0).setReg(Names.reg("RAX"));
  Worse->find("f")->front().front().getOperand(1).setReg(Names.reg("ESI"));

  FormJudge Verifier;
  EXPECT_EQ(Verifier.tolerate(Subject(*Misclassed)).Result, Verdict::Malformed);
  EXPECT_TRUE(Verifier.judge(Subject(*Misclassed)).isCorrect());
  EXPECT_EQ(Verifier.judge(Subject(*Worse)).Cause,
            "Using an undefined physical register");
}

} // namespace
} // namespace rafuzz
