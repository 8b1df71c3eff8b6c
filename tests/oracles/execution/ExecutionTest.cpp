#include "harness/campaign/CaseRunner.h"
#include "oracles/execution/Steering.h"
#include "support/MIRModule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LegacyPassManager.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace llvm;
using namespace rafuzz;
using namespace rafuzz::exec;
using testing::HasSubstr;

namespace {

const TargetSpec X86{"x86_64-unknown-linux-gnu", "", ""};
const TargetSpec AArch64{"aarch64-unknown-linux-gnu", "", ""};

/// \p Body has one instruction or label between each two semicolons.
MicroProgram program(StringRef Body, const TargetSpec &Target = X86,
                     const std::string &Header = "---\n") {
  std::string Text = Header + "name: f\nbody: |\n  bb.0:\n";
  for (StringRef Line : split(Body, "; "))
    Text += ((Line.starts_with("bb.") ? "  " : "    ") + Line + "\n").str();
  auto Machine = cantFail(createTargetMachine(Target));
  return translate(
      *cantFail(MIRModule::parse(Text, "test", *Machine))->find("f"));
}

Observation compare(StringRef Before, StringRef After,
                    Effort How = Effort::Sample) {
  return interpretBoth(program(Before), program(After), How);
}

#define LOAD(Reg, Offset)                                                      \
  Reg " = MOV64rm $rdi, 1, $noreg, " #Offset ", $noreg; "
#define FLAGS ", implicit-def $eflags; "
#define RETURN "RET 0, $rax"

TEST(Interpreter, KnowsAnAdditionAsAnAddress) {
  StringRef Sum =
      LOAD("%0:gr64", 8) LOAD("%1:gr64", 16) "%2:gr64 = ADD64rr %0, %1" FLAGS
                                             "$rax = COPY %2; " RETURN;
  EXPECT_TRUE(
      compare(Sum,
              LOAD("$rcx", 8) LOAD(
                  "$rdx", 16) "$rax = LEA64r $rdx, 1, $rcx, 0, $noreg; " RETURN)
          .agrees());
  EXPECT_TRUE(
      compare(Sum,
              LOAD("$rcx", 8) LOAD(
                  "$rdx", 16) "$rax = LEA64r $rdx, 2, $rcx, 0, $noreg; " RETURN)
          .Difference);
}

TEST(Interpreter, KnowsWhichLaneAnInsertionWrites) {
  auto Inserting = [](std::initializer_list<unsigned> Lanes) {
    std::string Body = "$ymm0 = VMOVAPSYrm $rdi, 1, $noreg, 64, $noreg; "
                       "$xmm1 = VMOVAPSrm $rdi, 1, $noreg, 16, $noreg; ";
    for (unsigned Lane : Lanes)
      Body += std::string("$ymm0 = VINSERTI128rr") +
              (LLVM_VERSION_MAJOR > 19 ? "i" : "") + " $ymm0, $xmm1, " +
              utostr(Lane) + "; ";
    return Body + "VMOVAPSYmr $rdi, 1, $noreg, 768, $noreg, $ymm0; $rax = "
                  "MOV64ri 0; " RETURN;
  };
  EXPECT_TRUE(compare(Inserting({1}), Inserting({1, 1})).agrees());
  EXPECT_TRUE(compare(Inserting({0, 1}), Inserting({1, 0})).agrees());
  EXPECT_TRUE(compare(Inserting({1}), Inserting({0})).Difference);
}

TEST(Interpreter, KnowsThatASecondBroadcastChangesNothing) {
  auto Stored = [](const std::string &Middle) {
    return program("$xmm0 = VMOVAPSrm $rdi, 1, $noreg, 16, $noreg; " + Middle +
                       "VMOVAPSYmr $rdi, 1, $noreg, 768, $noreg, $ymm0; $rax = "
                       "MOV64ri 0; " RETURN,
                   {X86.Triple, "haswell", ""});
  };
  std::string Once = "$ymm0 = VPBROADCASTDYrr $xmm0; ";
  EXPECT_TRUE(interpretBoth(Stored(Once), Stored(Once + Once), Effort::Sample)
                  .agrees());
  EXPECT_TRUE(interpretBoth(Stored(Once),
                            Stored("$ymm0 = VPBROADCASTQYrr $xmm0; "),
                            Effort::Sample)
                  .Difference);
}

TEST(Interpreter, GivesAWitness) {
  auto Found =
      compare("$rax = MOV64ri 258; " RETURN, "$rax = MOV64ri 3; " RETURN)
          .Difference;
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->Where, "the result");
  EXPECT_EQ(Found->Expected, "0201000000000000");
  EXPECT_EQ(Found->Actual, "0300000000000000");
  EXPECT_EQ(Found->Input, makeInput(0));
}

TEST(Interpreter, ComparesOnlyDefinedBytes) {
  StringRef LowByte =
      "undef %0.sub_8bit:gr64_abcd = MOV8ri 7; $rax = COPY %0; " RETURN;
  EXPECT_TRUE(compare(LowByte, "$rax = MOV64ri 775; " RETURN).agrees());
  auto Found = compare(LowByte, "$rax = MOV64ri 8; " RETURN).Difference;
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->Expected, "07" + std::string(14, '?'));
}

TEST(Interpreter, CancelsOnlyOneUndefinedRegister) {
  StringRef Zero = "%0:gr64 = XOR64rr undef %1:gr64, undef %1" FLAGS
                   "$rax = COPY %0; " RETURN;
  EXPECT_TRUE(
      compare(Zero, "$rax = XOR64rr undef $rax, undef $rax" FLAGS RETURN)
          .agrees());
  EXPECT_TRUE(
      compare(Zero, "$rax = XOR64rr undef $rax, undef $rcx" FLAGS RETURN)
          .Difference);
}

TEST(Interpreter, KeepsHalfOfAVectorAcrossACall) {
  auto Keeps = [](const std::string &Reg, const std::string &Letter) {
    std::string Load = Reg + " = LDR" + Letter + "ui $x0, 1; $x19 = COPY $x0; ";
    std::string Store =
        "STR" + Letter + "ui " + Reg + ", $x19, 100; RET_ReallyLR";
    std::string Call = "BL &rafuzz_clobber, csr_aarch64_aapcs, implicit-def "
                       "$lr, implicit $sp; ";
    return interpretBoth(program(Load + Store, AArch64),
                         program(Load + Call + Store, AArch64), Effort::Sample);
  };
  EXPECT_TRUE(Keeps("$d8", "D").agrees());
  EXPECT_TRUE(Keeps("$q8", "Q").Difference);
}

TEST(Interpreter, SaysWhyItCannotDecide) {
  EXPECT_THAT(
      compare(
          RETURN,
          "CALL64pcrel32 &other, csr_64, implicit $rsp, implicit $ssp; " RETURN)
          .Unknown,
      HasSubstr("a call to an unknown function"));
  EXPECT_THAT(compare(RETURN, "$rax = BSWAP64r $rax; " RETURN).Unknown,
              HasSubstr("no meaning for the new BSWAP64r"));
  EXPECT_EQ(
      compare("$rax = MOV64rm $rsi, 1, $noreg, 0, $noreg; " RETURN, RETURN)
          .Unknown,
      "the input function depends on an undefined value");
}

#define RARELY(Value)                                                          \
  LOAD("$rax", 8)                                                              \
  "$rax = ADD64ri32 $rax, 5" FLAGS "CMP64ri32 $rax, 123456" FLAGS              \
  "JCC_1 %bb.2, 5, implicit $eflags; bb.1:; $rax = MOV64ri " #Value            \
  "; bb.2:; " RETURN

TEST(Steering, FindsAPathThatRandomInputsMiss) {
  EXPECT_TRUE(compare(RARELY(1), RARELY(2)).agrees());
  auto Found = compare(RARELY(1), RARELY(2), Effort::Search).Difference;
  ASSERT_TRUE(Found);
  EXPECT_EQ(support::endian::read64le(&Found->Input[8]), 123451U);
  EXPECT_TRUE(compare(RARELY(1), RARELY(1), Effort::Search).agrees());
  EXPECT_FALSE(steer(program(RARELY(1)), {0, 1, 1}, makeInput(0)));
}

SmallString<0> objectOf(StringRef Instructions) {
  auto Machine = cantFail(createTargetMachine(X86));
  LLVMContext Context;
  Module M("test", Context);
  M.setTargetTriple(compat::tripleArgument(Machine->getTargetTriple()));
  M.setDataLayout(Machine->createDataLayout());
  M.setModuleInlineAsm((".globl f; f: " + Instructions).str());
  SmallString<0> Object;
  raw_svector_ostream OS(Object);
  legacy::PassManager Passes;
  Machine->addPassesToEmitFile(Passes, OS, nullptr,
                               CodeGenFileType::ObjectFile);
  Passes.run(M);
  return Object;
}

TEST(Interpreter, PassesArgumentsOnTheStack) {
  auto Calling = [](StringRef Offset) {
    return "$rsp = SUB64ri32 $rsp, 24" FLAGS LOAD(
               "$rsi", 8) "MOV64mr $rsp, 1, $noreg, 0, $noreg, $rsi; "
                          "MOV64mr $rsp, 1, $noreg, 8, $noreg, $rsi; MOV64mr "
                          "$rsp, 1, $noreg, 16, $noreg, $rsi; "
                          "MOV64mr $rsp, 1, $noreg, " +
           Offset.str() +
           ", $noreg, $rdi; "
           "CALL64pcrel32 &rafuzz_stack, csr_64, implicit $rsp, implicit "
           "$ssp; " RETURN;
  };
  EXPECT_TRUE(compare(Calling("8"), Calling("8")).agrees());
  EXPECT_EQ(compare(Calling("8"), Calling("16")).Difference->Where,
            "the result");
}

TEST(Interpreter, SeesACalleeSavedRegisterChange) {
  auto Lowered = [](const std::string &Written) {
    return program(Written + " = MOV64ri 1; $rax = MOV64ri 1; RET64 $rax", X86,
                   "---\nframeInfo:\n  isCalleeSavedInfoValid: true\n");
  };
  MicroProgram Input = program("$rax = MOV64ri 1; " RETURN);
  EXPECT_TRUE(interpretBoth(Input, Lowered("$rcx"), Effort::Sample).agrees());
  EXPECT_THAT(
      interpretBoth(Input, Lowered("$rbx"), Effort::Sample).Difference->Where,
      HasSubstr("callee-saved"));
}

TEST(Interpreter, HasRoomForAProbeAPageBelowTheFrame) {
  MicroProgram Probing = program("MOV64mi32 $rsp, 1, $noreg, -4096, $noreg, 0; "
                                 "$rax = MOV64ri 1; RET64 $rax",
                                 X86, R"(--- |
  define void @f() "probe-stack"="inline-asm" { ret void }
...
---
)");
  EXPECT_TRUE(interpretBoth(program("$rax = MOV64ri 1; " RETURN), Probing,
                            Effort::Sample)
                  .agrees());
}

TEST(RealMachine, ComparesResultsAndSurvivesACrash) {
  auto Target = cantFail(createTargetMachine({X86.Triple, "x86-64-v3", ""}));
  auto Machine =
      RealMachine::create(compat::referent(Target->getMCSubtargetInfo()));
  if (!Machine)
    GTEST_SKIP() << toString(Machine.takeError());
  auto Against = [&](StringRef Actual) {
    auto Found = (*Machine)
                     ->compare(objectOf("mov $11, %eax; ret"), objectOf(Actual),
                               "f", makeInput(0))
                     .Difference;
    return Found ? Found->Where + ": " + Found->Actual : "same";
  };
  EXPECT_EQ(Against("ud2"), "the function: dies of illegal instruction");
  EXPECT_EQ(Against("mov $2, %edi; mov $1, %esi; jmp rafuzz_clobber"), "same");
  EXPECT_THAT(Against("mov $11, %eax; inc %r13; ret"), HasSubstr("the result"));
  EXPECT_THAT(Against("mov $2, %edi; mov $1, %esi; call rafuzz_clobber; ret"),
              HasSubstr("dies of"));
  EXPECT_EQ(Against("mov $12, %eax; ret"), "the result: 0c00000000000000");
  EXPECT_EQ(Against("incb 801(%rdi); ret"),
            "bytes 800 to 807 of the buffer: 0001000000000000");
}

TEST(ExecutionJudge, ReportsABlindSpotAndConfirmsAFinding) {
  Snapshots Taken{{program("$rax = MOV64ri 1; " RETURN),
                   program("$rax = MOV64ri 2; " RETURN)}};
  ExecutionReport Report;
  Outcome Passed = Outcome::of(Judgement::correct()), Blamed;
  Blamed.Result = Verdict::Wrong;
  ExecutionJudge().interpret(Taken, Passed, Report);
  ExecutionJudge().interpret(Taken, Blamed, Report);
  EXPECT_TRUE(Passed.IsOracleFault);
  EXPECT_THAT(Passed.Cause, HasSubstr("blind spot"));
  EXPECT_EQ(Blamed.Result, Verdict::Wrong);
  EXPECT_EQ(Blamed.Witness.getString("actual"), "0200000000000000");
}

TEST(ExecutionJudge, AgreesOnGeneratedFunctions) {
  CaseSpace Space;
  Space.Targets = {"x86", "aarch64", "i386", "aarch64_be"};
  Space.Allocators = {"fast"};
  Space.Executes = Execution::Real;
  CaseRunner Runner;
  unsigned Interpreted = 0;
  for (unsigned Number = 0; Number < 24; ++Number) {
    CaseResult Result = cantFail(Runner.run(Space[Number])).front();
    EXPECT_FALSE(Result.What.IsOracleFault) << Number << Result.What.Cause;
    EXPECT_TRUE(Result.Executed.WasRun || !Result.Executed.Obstacle.empty() ||
                !Result.What.isCorrect());
    Interpreted += Result.Executed.WasInterpreted;
  }
  EXPECT_GE(Interpreted, 22U);
}

} // namespace
