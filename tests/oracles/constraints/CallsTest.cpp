// What a function's calls and callers count on, beyond the convention.

#include "tests/oracles/OracleTest.h"

#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using testing::HasSubstr;

namespace rafuzz {
namespace {

TEST(FloatStack, IsEmptyAtACallWhateverItsMask) {
  auto Judge = [](StringRef Read) {
    return toText(judgeFloatStack(
        *parseBody(X86, "$fp1 = LD_Fp080 implicit-def $fpsw, implicit $fpcw;"
                        "CALL64pcrel32 @callee, CustomRegMask($fp0,$fp1), "
                        "implicit $rsp, implicit $ssp, implicit-def $fp0;"
                        "bb.1:; liveins: $fp0, $fp1; RET 0, " +
                            Read.str())
             ->find("f")));
  };
  EXPECT_EQ(Judge("$fp0"), "correct");
  EXPECT_THAT(Judge("$fp1"), HasSubstr("an x87 value is kept across a call"));
}

TEST(FloatStack, TakesResultsInTheOrderOfTheReturn) {
  auto Judge = [](const std::string &Before, const std::string &After) {
    const std::string Head = "liveins: $fp0, $fp1; $fp2 = COPY $fp1; RET 0, ";
    return judgePair(X86, Head + Before, Head + After);
  };
  EXPECT_EQ(Judge("$fp0, $fp1", "$fp0, $fp2"), "correct");
  for (const char *After :
       {"$fp1, $fp0", "$fp0", "$fp0, $fp1, $fp2", "$fp2, $fp0, $fp1"})
    EXPECT_THAT(Judge("$fp0, $fp1", After), testing::StartsWith("wrong"))
        << After;
}

TEST(TailCall, MayGoThroughR10OnlyInMicrosoftsConvention) {
  auto Judge = [](const char *Triple, const std::string &Reg) {
    const std::string Jump = ", implicit $rsp, implicit $ssp";
    return judgePair(
        {Triple, "", ""},
        "liveins: $rcx; %0:gr64_tc = COPY $rcx; TAILJMPr64_REX %0" + Jump,
        "liveins: $rcx; " + Reg + " = COPY $rcx; TAILJMPr64_REX " + Reg + Jump);
  };
  EXPECT_EQ(Judge("x86_64-windows-msvc", "$r10"), "correct");
  EXPECT_EQ(Judge("x86_64-unknown-uefi", "$r10"), "correct");
  EXPECT_THAT(Judge("x86_64-windows-msvc", "$rbx"),
              HasSubstr("outside its class"));
  EXPECT_THAT(Judge("x86_64-linux", "$r10"), HasSubstr("outside its class"));
}

TEST(Promise, CoversWhatTheFunctionAndItsTailCalleeWrite) {
  auto Judge = [](StringRef Body, StringRef Kept) {
    auto Parsed =
        parseBody(X86, Body, "frameInfo:\n  isCalleeSavedInfoValid: true\n");
    const MachineFunction &MF = *Parsed->find("f");
    const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
    std::vector<uint32_t> Mask(
        MachineOperand::getRegMaskSize(TRI.getNumRegs()));
    for (MCPhysReg Part :
         TRI.subregs_inclusive(TargetNames::of(MF.getSubtarget()).reg(Kept)))
      Mask[Part / 32] |= 1U << Part % 32;
    return toText(Specification(MF, Detail::Explained).judgePromise(MF, Mask));
  };
  constexpr const char *Broken = "callers are told that a register is kept";
  StringRef Writes = "$ecx = MOV32ri 1; RET64";
  EXPECT_EQ(Judge(Writes, "RDX"), "correct");
  EXPECT_THAT(Judge(Writes, "RCX"), HasSubstr(Broken));
  StringRef Jumps = "TAILJMPd64 @callee, csr_64, implicit $rsp, implicit $ssp";
  EXPECT_EQ(Judge(Jumps, "RBX"), "correct");
  EXPECT_THAT(Judge(Jumps, "RDX"), HasSubstr(Broken));
}

} // namespace
} // namespace rafuzz
