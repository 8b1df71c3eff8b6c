#include "oracles/interference/OfTarget.h"
#include "tests/oracles/OracleTest.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using testing::HasSubstr;
using testing::StartsWith;

namespace rafuzz {
namespace {

/// Gives %0, %1 and so on the \p Registers, and has Z3 check every verdict.
std::string judge(const TargetSpec &Target, StringRef Body,
                  std::vector<StringRef> Registers,
                  const DenseMap<int, int> &NewSlots = DenseMap<int, int>(),
                  LaneEnds Ends = LaneEnds::Shown) {
  auto Module = parseBody(Target, Body);
  const MachineFunction &MF = *Module->find("f");
  auto Given = interference::assignmentOf(
      MF, Detail::Explained, Ends, [&](Register Reg) {
        return TargetNames::of(MF.getSubtarget())
            .reg(Registers[Reg.virtRegIndex()]);
      });
  if (!NewSlots.empty())
    Given.shareSlots(interference::slotSizes(MF.getFrameInfo()), NewSlots);
  return toText(Given.judge(SolverUse::Always));
}

TEST(Interference, ValuesLiveTogetherNeedTwoRegisters) {
  const char *Body = "%0:gr32 = MOV32ri 1; %1:gr32 = MOV32ri 2; CMP32rr %0, "
                     "%1, implicit-def $eflags; %2:gr32 = MOV32ri 3; RET 0, %2";
  EXPECT_EQ(judge(X86, Body, {"EAX", "ECX", "EAX"}), "correct");
  EXPECT_EQ(judge(X86, Body, {"EAX", "EAX", "ECX"}),
            R"(wrong: two live values share a register
bb.0: %1:gr32 = MOV32ri 2
  %1 in $eax is written while %0 in $eax is live
)");
}

TEST(Interference, BytesOfOneRegisterAreApart) {
  const char *Body = "%0:gr8 = MOV8ri 1; %1:gr8 = MOV8ri 2; %2:gr16 = MOV16ri "
                     "3; CMP8rr %0, %1, implicit-def $eflags; RET 0";
  EXPECT_EQ(judge(X86, Body, {"AL", "AH", "CX"}), "correct");
  EXPECT_THAT(judge(X86, Body, {"CL", "AH", "AX"}),
              HasSubstr("%2 in $ax is written while %1 in $ah is live"));
}

TEST(Interference, OnlyDefinedAndNeededLanesAreLive) {
  const char *Body = "undef %0.qsub0:qqq = MOVIv2d_ns 0; %0.qsub2:qqq = "
                     "MOVIv2d_ns 0; %1:fpr128 = MOVIv2d_ns 1;"
                     "STRQui %1, $sp, 0; ST1Threev2d %0, $sp; RET_ReallyLR";
  EXPECT_EQ(judge(AArch64, Body, {"Q0_Q1_Q2", "Q1"}), "correct");
  EXPECT_THAT(judge(AArch64, Body, {"Q0_Q1_Q2", "Q2"}),
              StartsWith("wrong: two live values share a register"));
}

TEST(Interference, MovingATupleKeepsOnlyItsNeededMembersLive) {
  auto Body = [](const char *Lane) {
    return std::string(
               "%0:qq = LD1Twov2d $sp; %1:fpr128 = MOVIv2d_ns 1; STRQui %1, "
               "$sp, 0;"
               "ST1Twov2d %0, %stack.0<32> :: (store (s256) into %stack.0); "
               "%2:qq = LD1Twov2d %stack.0 :: (load (s256) from %stack.0);"
               "%3:qq = COPY %2; RET_ReallyLR implicit %3.") +
           Lane;
  };
  EXPECT_EQ(judge(AArch64, Body("qsub0"), {"Q0_Q1", "Q1", "Q4_Q5", "Q4_Q5"}),
            "correct");
  EXPECT_THAT(judge(AArch64, Body("qsub1"), {"Q0_Q1", "Q1", "Q4_Q5", "Q4_Q5"}),
              StartsWith("wrong: two live values share a register"));
}

TEST(Interference, WhereLanesAreTrackedOnlyANamedMemberIsSurelyNeeded) {
  auto Body = [](const char *Use) {
    return std::string(
               "liveins: $t9_xyzw; %0:r600_reg128 = COPY $t9_xyzw; "
               "%1:r600_reg32 = COPY $zero; RETURN implicit %1, implicit ") +
           Use;
  };
  EXPECT_EQ(judge(R600, Body("%0"), {"T0_XYZW", "T0_Z"}), "correct");
  EXPECT_THAT(judge(R600, Body("%0.sub2"), {"T0_XYZW", "T0_Z"}),
              StartsWith("wrong: two live values share a register"));
}

TEST(Interference, OnlyALaneCanHaveLostItsEnd) {
  auto Judge = [](const std::string &Class, const std::string &Lane,
                  const char *From, StringRef Register) {
    return judge(
        R600,
        "%0:" + Class + " = COPY " + From +
            "; %1:r600_reg32 = COPY $zero; RETURN implicit %1, implicit %0" +
            Lane,
        {Register, "T0_Z"}, DenseMap<int, int>(), LaneEnds::MayBeErased);
  };
  EXPECT_EQ(Judge("r600_reg128", ".sub2", "undef $t9_xyzw", "T0_XYZW"),
            "correct");
  EXPECT_THAT(Judge("r600_reg32", "", "$one", "T0_Z"),
              StartsWith("wrong: two live values share a register"));
}

TEST(Interference, BundledCopiesHappenAtOnce) {
  const char *Body =
      "%0:qqq = LD1Threev2d $sp; undef %1.qsub0:qqq = COPY %0.qsub0 {; "
      "internal %1.qsub2:qqq = COPY %0.qsub2; }; RET_ReallyLR implicit %1";
  EXPECT_EQ(judge(AArch64, Body, {"Q1_Q2_Q3", "Q3_Q4_Q5"}), "correct");
  EXPECT_THAT(judge(AArch64, replaced(replaced(Body, " {;", ";"), "};", ""),
                    {"Q1_Q2_Q3", "Q3_Q4_Q5"}),
              StartsWith("wrong: two live values share a register"));
}

TEST(Interference, ADeadCopyKeepsNothingLive) {
  std::string Body = "%0:gpr64 = MOVi64imm 1; %1:gpr64 = MOVi64imm 2; %2:gpr64 "
                     "= COPY %0; RET_ReallyLR implicit %1";
  EXPECT_EQ(judge(AArch64, Body, {"X0", "X0", "X2"}), "correct");
  EXPECT_THAT(judge(AArch64, Body + ", implicit %2", {"X0", "X0", "X2"}),
              StartsWith("wrong: two live values share a register"));
}

TEST(Interference, AValueIsLiveAroundItsLoop) {
  const char *Body = "bb.0:; %0:gpr64 = MOVi64imm 1; bb.1:; STRXui %0, $sp, 0; "
                     "%1:gpr64 = MOVi64imm 2; CBZX %1, %bb.1;"
                     "bb.2:; %2:gpr64 = MOVi64imm 3; RET_ReallyLR implicit %2";
  EXPECT_EQ(judge(AArch64, Body, {"X0", "X1", "X0"}), "correct");
  EXPECT_THAT(judge(AArch64, Body, {"X0", "X0", "X1"}),
              HasSubstr("bb.1: %1:gpr64 = MOVi64imm 2"));
}

TEST(Interference, OnlyACopyMayShareWithAFixedRegister) {
  const char *Body = "liveins: $x0; %0:gpr64 = COPY $x0; %1:gpr64 = MOVi64imm "
                     "1; RET_ReallyLR implicit $x0, implicit %0";
  EXPECT_EQ(judge(AArch64, Body, {"X0", "X1"}), "correct");
  EXPECT_THAT(judge(AArch64, Body, {"X1", "X0"}),
              HasSubstr("%1 in $x0 is written while $x0 is live"));
}

TEST(Interference, ClassesAndReservedRegisters) {
  const char *Body =
      "%0:gr64_with_sub_8bit = MOV64ri 1; %1:gr32_abcd = MOV32ri 1; RET 0";
  EXPECT_EQ(judge(X86, Body, {"RSI", "EBX"}), "correct");
  EXPECT_THAT(judge(X86, Body, {"RSI", "ESI"}),
              HasSubstr("%1 in $esi is not in GR32_ABCD"));
  EXPECT_THAT(judge(X86, Body, {"RSP", "EBX"}),
              HasSubstr("%0 in $rsp takes a reserved register"));
}

TEST(Interference, Ties) {
  const char *Body = "%0:gr32 = MOV32ri 1; %1:gr32 = NOT32r %0; RET 0, %1";
  EXPECT_EQ(judge(X86, Body, {"EAX", "EAX"}), "correct");
  EXPECT_THAT(judge(X86, Body, {"EAX", "ECX"}),
              HasSubstr("%1 in $ecx is tied to %0 in $eax"));
}

TEST(Interference, EarlyClobbersBindUndefinedInputsToo) {
  const char *Body =
      "early-clobber %0:gpr32 = STXRX undef %1:gpr64, $sp; RET_ReallyLR";
  EXPECT_EQ(judge(AArch64, Body, {"W0", "X1"}), "correct");
  EXPECT_THAT(judge(AArch64, Body, {"W1", "X1"}),
              HasSubstr("%0 in $w1 is written before %1 in $x1 is read"));
  EXPECT_THAT(judge(AArch64, Body, {"W1", "X1"}),
              HasSubstr("overlaps an undefined input"));
}

TEST(Interference, CallsKeepOnlySomeBytes) {
  auto Body = [](const char *Use) {
    return std::string("%0:fpr128 = MOVIv2d_ns 1; BL @callee, "
                       "csr_aarch64_aapcs; RET_ReallyLR implicit ") +
           Use;
  };
  EXPECT_EQ(judge(AArch64, Body("%0.dsub"), {"Q8"}), "correct");
  EXPECT_THAT(
      judge(AArch64, Body("%0"), {"Q8"}),
      StartsWith("wrong: a value is live across a call that clobbers it"));
  EXPECT_THAT(judge(AArch64, Body("%0.dsub"), {"Q7"}),
              HasSubstr("%0 in $q7 is read after this call"));
}

TEST(Interference, SlotsAreSharedOnlyInTurnAndIfLongEnough) {
  const char *Body = "STRXui $xzr, %stack.0, 0 :: (store (s64) into %stack.0); "
                     "STRXui $xzr, %stack.1, 0 :: (store (s64) into %stack.1);"
                     "$x0 = LDRXui %stack.0, 0 :: (load (s64) from %stack.0); "
                     "$x0 = LDRXui %stack.1, 0 :: (load (s64) from %stack.1);"
                     "STRWui $wzr, %stack.2<4>, 0 :: (store (s32) into "
                     "%stack.2); RET_ReallyLR";
  EXPECT_EQ(judge(AArch64, Body, {}, {{0, 0}, {1, 1}, {2, 0}}), "correct");
  EXPECT_THAT(judge(AArch64, Body, {}, {{0, 0}, {1, 0}, {2, 2}}),
              StartsWith("wrong: two live values share a spill slot"));
  EXPECT_THAT(judge(AArch64, Body, {}, {{0, 0}, {1, 2}, {2, 2}}),
              HasSubstr("%stack.1 in slot 2 needs 8 bytes and has 4"));
  EXPECT_EQ(judge(AArch64, std::string("$x1 = IMPLICIT_DEF;") + Body, {},
                  {{0, 0}, {1, 0}, {2, 2}}),
            "correct")
      << "left to the value oracle";
}

std::string feasibility(const TargetSpec &Target, StringRef Body) {
  return toText(judgeFeasibility(*parseBody(Target, Body)->find("f")));
}

/// \p Count values of a class, all read by one instruction.
std::string readTogether(unsigned Count, StringRef Class,
                         StringRef Fixed = "") {
  std::string Body, Uses;
  for (unsigned Index = 0; Index < Count; ++Index) {
    Body += formatv("%{0}:{1} = MOV32ri {0};", Index, Class);
    Uses += formatv(", implicit %{0}", Index);
  }
  return Body + Fixed.str() + "RET 0" + Uses +
         (Fixed.empty() ? "" : ", implicit $ebx");
}

TEST(Feasibility, CountsTheOperandsOfOneInstruction) {
  EXPECT_THAT(feasibility(X86, readTogether(4, "gr32_abcd")),
              StartsWith("gave-up"));
  EXPECT_THAT(feasibility(X86, readTogether(5, "gr32_abcd")),
              StartsWith("infeasible"));
  EXPECT_THAT(feasibility(X86, readTogether(15, "gr32")),
              StartsWith("gave-up"));
  EXPECT_THAT(feasibility(X86, readTogether(16, "gr32")),
              StartsWith("infeasible"));
}

TEST(Feasibility, CountsFixedRegisters) {
  EXPECT_THAT(
      feasibility(X86, readTogether(3, "gr32_abcd", "$ebx = MOV32ri 0;")),
      StartsWith("gave-up"));
  EXPECT_THAT(
      feasibility(X86, readTogether(4, "gr32_abcd", "$ebx = MOV32ri 0;")),
      StartsWith("infeasible"));
}

TEST(Feasibility, APatchPointNeedsRegistersOnlyForItsArguments) {
  auto WithArguments = [](unsigned Count) {
    std::string Body, Uses;
    for (unsigned Index = 0; Index < 5; ++Index) {
      Body += formatv("%{0}:gr32_abcd = MOV32ri {0};", Index);
      Uses += formatv(", %{0}", Index);
    }
    return feasibility(
        X86,
        Body + formatv("PATCHPOINT 1, 15, 0, {0}, 13{1}; RET 0", Count, Uses)
                   .str());
  };
  EXPECT_THAT(WithArguments(4), StartsWith("gave-up"));
  EXPECT_THAT(WithArguments(5), StartsWith("infeasible"));
}

TEST(Feasibility, IsUnknownWithoutSpilling) {
  EXPECT_THAT(feasibility(R600, "RETURN"), StartsWith("unknown"));
}

} // namespace
} // namespace rafuzz
