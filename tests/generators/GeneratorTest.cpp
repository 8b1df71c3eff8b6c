#include "generators/Catalog.h"
#include "generators/SSA.h"
#include "harness/cases/CaseMaker.h"
#include "tests/oracles/OracleTest.h"

#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/Regex.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace llvm;
using namespace rafuzz;
using testing::HasSubstr;

namespace {

class EachTarget : public testing::TestWithParam<StringRef> {
protected:
  Case caseOf(std::vector<uint8_t> Bytes, unsigned Size = 100) const {
    Case C;
    C.Target = GetParam();
    C.Bytes = std::move(Bytes);
    C.Shape.Size = Size;
    return C;
  }
  Case seeded(unsigned Index, unsigned Size = 100) const {
    return caseOf(caseBytes(1, Index, {Size}), Size);
  }
  std::string print(const Case &C) { return Maker->print(C).Text; }
  std::multiset<unsigned> opcodes(const Case &C) {
    std::multiset<unsigned> Found;
    std::unique_ptr<MachineFunction> MF = Maker->build(C);
    for (const MachineBasicBlock &MBB : *MF)
      for (const MachineInstr &MI : MBB.instrs())
        Found.insert(MI.getOpcode());
    return Found;
  }

  std::unique_ptr<CaseMaker> Maker =
      cantFail(CaseMaker::create(GetParam(), {}));
};

TEST_P(EachTarget, AnyBytesPassTheVerifier) {
  std::vector<Case> Cases;
  for (unsigned Length : {0U, 1U, HeaderBytes, HeaderBytes + 3, 400U, 100'000U})
    for (uint8_t Byte : {0x00, 0x55, 0x80, 0xff})
      Cases.push_back(caseOf(std::vector(Length, Byte)));
  for (unsigned Index = 0; Index < 400; ++Index)
    Cases.push_back(seeded(Index, Index % 50 ? 100 : 1 + 4 * Index));
  for (auto [Index, C] : enumerate(Cases)) {
    C.Shape.VariesFrame = Index % 3 == 0;
    ASSERT_EQ(compat::verifierReport(*Maker->build(C)), "") << Index;
  }
}

TEST_P(EachTarget, EachSubtargetThatIsDrawnPassesTheVerifier) {
  CaseSpace Space;
  Space.Targets = {GetParam().str()};
  Space.Allocators = {"greedy"};
  Space.DrawsSubtargets = true;
  std::set<std::string> Seen;
  for (uint64_t Block : seq(120U)) {
    uint64_t First = Block * CaseSpace::FunctionsInABlock;
    if (!Seen.insert(Space[First].Selection.command()).second)
      continue;
    std::unique_ptr<CaseMaker> Own = cantFail(CaseMaker::create(Space[First]));
    for (uint64_t Number : seq(First, First + 24))
      ASSERT_EQ(compat::verifierReport(*Own->build(Space[Number])), "")
          << Number;
  }
  if (is_contained({"x86", "aarch64"}, GetParam()))
    EXPECT_GE(Seen.size(), 7U);
}

// A label has its function's name, which differs between a case and its text.
TEST(Labels, AreTemporaryInEveryObjectFormat) {
  for (StringRef Triple :
       {"x86_64-linux", "x86_64-apple-macosx14", "x86_64-w64-windows-gnu"}) {
    std::unique_ptr<CaseMaker> Maker = cantFail(
        CaseMaker::create("x86", {}, LlcFlags().set("mtriple", Triple)));
    unsigned Count = 0;
    for (unsigned Index : seq(100U)) {
      Case C;
      C.Bytes = caseBytes(1, Index, C.Shape);
      std::unique_ptr<MachineFunction> MF = Maker->build(C);
      for (const MachineBasicBlock &Block : *MF)
        for (const MachineInstr &MI : Block)
          if (MI.isEHLabel()) {
            ++Count;
            ASSERT_TRUE(MI.getOperand(0).getMCSymbol()->isTemporary())
                << Triple.str();
          }
    }
    EXPECT_GT(Count, 0U) << Triple.str();
  }
}

TEST_P(EachTarget, TheFirstEditionLacksLaterIngredients) {
  if (!is_contained({"x86", "aarch64"}, GetParam()))
    GTEST_SKIP() << "it has no flags";
  for (const char *Pattern : {"liveins: .*(eflags|nzcv)", "INLINEASM.*mem:m"}) {
    Regex Mark(Pattern, Regex::Newline);
    auto Occurs = [&](bool IsOfFirstEdition) {
      return any_of(seq(100U), [&](unsigned Index) {
        Case C = seeded(Index);
        C.Shape.IsOfFirstEdition = IsOfFirstEdition;
        return Mark.match(print(C));
      });
    };
    EXPECT_TRUE(Occurs(false)) << Pattern;
    EXPECT_FALSE(Occurs(true)) << Pattern;
  }
}

TEST_P(EachTarget, TheSameBytesGiveTheSameFunction) {
  std::string First = print(seeded(7));
  EXPECT_NE(print(seeded(8)), First);
  EXPECT_EQ(print(seeded(7)), First);
}

TEST_P(EachTarget, ChangingOneRecordKeepsMostInstructions) {
  size_t Total = 0, Kept = 0;
  for (unsigned Index = 0; Index < 100; ++Index) {
    Case C = seeded(Index);
    std::multiset<unsigned> Old = opcodes(C);
    C.Bytes[HeaderBytes + Index] ^= 0x5a;
    std::vector<unsigned> Common;
    std::ranges::set_intersection(Old, opcodes(C), std::back_inserter(Common));
    Total += Old.size();
    Kept += Common.size();
  }
  EXPECT_LT(Kept, Total);
  EXPECT_GT(Kept, Total * 0.9);
}

TEST_P(EachTarget, SizeIsTheMeanInstructionCount) {
  double Total = 0;
  for (unsigned Index = 0; Index < 500; ++Index)
    Total += opcodes(seeded(Index)).size();
  EXPECT_NEAR(Total / 500, 100, 12);
}

TEST_P(EachTarget, EveryIngredientOccurs) {
  const StringMap<std::vector<const char *>> Own = {
      {"x86",
       {"STATEPOINT", "SUBREG_TO_REG", "sub_8bit_hi", "gr32_abcd", "Zrrk ",
        "$cl = COPY", "INLINEASM_BR", "landing-pad", "%stack.0"}},
      {"i386", {"sub_8bit_hi", "PADD", "early-clobber", "rafuzz_clobber"}},
      {"aarch64",
       {"STATEPOINT", "BUNDLE", "$x18 = COPY", "zpr4", "qqq", "REG_SEQUENCE"}},
      {"aarch64_be", {"dddd", "INLINEASM_BR", "landing-pad"}},
      {"riscv64",
       {"vrn3m2", "sub_vrm2_1", "_MASK", "PseudoVSETVLI", "scalable-vector",
        "early-clobber", "$x0"}},
      {"r600", {"vertical", "r600_reg64", "EXTRACT_ELT", "RETURN implicit"}}};
  std::vector<const char *> Missing = Own.lookup(GetParam());
  Missing.insert(Missing.end(), {" PHI ", "IMPLICIT_DEF", "INSERT_SUBREG",
                                 "undef %", "invariant", "DBG_VALUE_LIST"});
  for (unsigned Index = 0; Index < 1000 && !Missing.empty(); ++Index) {
    std::string Text = print(seeded(Index));
    erase_if(Missing,
             [&](StringRef Mark) { return StringRef(Text).contains(Mark); });
  }
  EXPECT_THAT(Missing, testing::IsEmpty());
}

TEST_P(EachTarget, FramesVaryOnlyWhenAsked) {
  if (is_contained({"i386", "r600", "amdgcn", "gfx1100"}, GetParam()))
    GTEST_SKIP() << "its frames are plain";
  std::vector<const char *> Marks = {"variable-sized", "alignment: 256",
                                     "\"frame-pointer\"=\"all\"",
                                     "probe-stack"};
  if (GetParam() == "riscv64")
    Marks.insert(Marks.end(),
                 {"PseudoTAIL", "riscv_vector_cc", "+zcmp", "+save-restore"});
  else
    Marks.insert(Marks.end(), {"%fixed-stack.", "rafuzz_stack", "TCRETURN",
                               "preserve_mostcc"});
  std::vector<const char *> Missing = Marks;
  for (unsigned Index = 0; Index < 300 && !Missing.empty(); ++Index) {
    Case C = seeded(Index);
    for (const char *Mark : Marks)
      EXPECT_THAT(print(C), testing::Not(HasSubstr(Mark)));
    C.Shape.VariesFrame = true;
    std::string Text = print(C);
    erase_if(Missing,
             [&](StringRef Mark) { return StringRef(Text).contains(Mark); });
  }
  EXPECT_THAT(Missing, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Generator, EachTarget,
                         testing::ValuesIn(Generator::targetNames().vec()),
                         [](const auto &Info) { return Info.param.str(); });

TEST(Generator, NamesTheTargetsWhenOneIsUnknown) {
  EXPECT_THAT(toString(Generator::create("z80").takeError()),
              HasSubstr("unknown target 'z80': the targets are x86, aarch64"));
}

TEST(Generator, KnowsTheUsualSpellingsOfATarget) {
  for (auto [Spelling, Name] :
       {std::pair("x86_64", "x86"), std::pair("ARM64", "aarch64"),
        std::pair("i686", "i386"), std::pair("riscv", "riscv64"),
        std::pair("z80", "z80"), std::pair("", "")})
    EXPECT_EQ(Generator::targetSpelled(Spelling), Name);
}

TEST(Generator, ADebugValueJoinsNoLiveRanges) {
  auto Parsed = parseBody(
      X86, "successors: %bb.1, %bb.2; %0:gr32 = MOV32ri 1; JCC_1 %bb.2, 4, "
           "implicit undef $eflags;"
           "bb.1:; %0:gr32 = MOV32ri 2; bb.2:; DBG_VALUE %0, $noreg; RET 0");
  MachineFunction &MF = *Parsed->find("f");
  gen::separateLiveRanges(MF, 1);
  EXPECT_NE(MF.front().front().getOperand(0).getReg(),
            MF.getBlockNumbered(1)->front().getOperand(0).getReg());
  EXPECT_FALSE(MF.back().front().getOperand(0).getReg());
}

TEST(Generator, ExpandsBracesAsAShellDoes) {
  EXPECT_THAT(gen::expandNames("A{B,}{1,2} D"),
              testing::ElementsAre("AB1", "AB2", "A1", "A2", "D"));
}

} // namespace
