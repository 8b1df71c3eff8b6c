#include "support/dialect/Dialect.h"
#include "support/dialect/FloatLiterals.h"
#include "support/dialect/IRSyntax.h"
#include "support/dialect/VectorNames.h"

#include "llvm/ADT/Twine.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

bool hasNone(StringRef) { return false; }

TEST(Dialect, RenumbersTheClassesOfInlineAssemblyByName) {
  std::string Text = "    INLINEASM &\"\", 0 /* attdialect */, 131082 /* "
                     "regdef:GR32 */, def %0\n";
  EXPECT_THAT(asmClassesIn(Text), ElementsAre("GR32"));
  EXPECT_THAT(numberAsmOperands(Text, {{"GR32", 2}}),
              HasSubstr(", 196618 /* regdef:GR32 */, def %0"));
}

TEST(Dialect, ReadsTheNewerSyntaxOfAMDGCN) {
  EXPECT_EQ(
      Dialect().translate(
          " CFI_INSTRUCTION llvm_register_pair $pc_reg, $sgpr30, 32\n"
          " S_WAITCNT .Vmcnt_0\n X :: (\"amdgpu-thread-private\" load)\n"),
      "\n S_WAITCNT 0\n X :: (load)\n");
}

TEST(Dialect, WidensOnlyAConditionMaskThatTheOpcodeImplies) {
  EXPECT_EQ(
      Dialect().translate(" S_CBRANCH_VCCZ %bb.1, implicit killed $vcc_lo\n"),
      " S_CBRANCH_VCCZ %bb.1, implicit killed $vcc\n");
  std::string Same =
      " $vcc_lo = V_CMP_EQ_U32_e64 0, $vcc_lo\n S_NOP 0, implicit $vcc_lo\n";
  EXPECT_EQ(Dialect().translate(Same), Same);
}

TEST(Dialect, DropsTheScavengersSlotOnlyIfItsNumberIsStale) {
  auto With = [](StringRef Id) {
    return ("\nstack:\n  - { id: " + Id + " }\n  scavengeFI: '%stack." + Id +
            "'\n")
        .str();
  };
  EXPECT_EQ(Dialect().translate(With("0")), With("0"));
  EXPECT_THAT(Dialect().translate(With("3")), Not(HasSubstr("scavengeFI")));
}

TEST(Dialect, ExchangesTheVectorNamesThatChangedTheirMeaning) {
  std::string Same = "$x5 = PseudoVSETVLIX0 $x0, 192\n$v8 = PseudoVID_V_M1\n",
              Old = Same + "$x0 = PseudoVSETVLIX0 $x0, 192\n"
                           "$x5 = PseudoVCPOP_M_B4_MASK $v8\n",
              New = Same + "$x0 = PseudoVSETVLIX0X0 $x0, 192\n"
                           "$x5 = PseudoVCPOP_M_B16_MASK $v8\n";
  EXPECT_EQ(withVectorNames(Old, /*Older=*/false), New);
  EXPECT_EQ(withVectorNames(New, /*Older=*/true), Old);
}

TEST(Dialect, DropsACommentBeforeTheMemoryOperands) {
  EXPECT_EQ(
      Dialect().translate("  VLE 5 /* e32 */, 2 /* tu, ma */ :: (load (s8))\n"),
      "  VLE 5 /* e32 */, 2 :: (load (s8))\n");
}

TEST(Dialect, HasAMoveOfWholeVectorsReadTheirType) {
  std::string Complete =
      "  $v8 = VMV1R_V $v9, implicit $vtype\n"
      "  $v8m2 = VMV2R_V $v2m2, implicit $vtype, implicit $v0m4\n";
  EXPECT_EQ(Dialect().translate("  $v8 = VMV1R_V $v9\n"
                                "  $v8m2 = VMV2R_V $v2m2, implicit $v0m4\n"),
            Complete);
  EXPECT_EQ(Dialect().translate(Complete), Complete);
}

TEST(Dialect, DropsWhatLlcCouldNotPrint) {
  EXPECT_EQ(Dialect().translate("  LOAD :: (load (s32), !range <0x5f60>)\n"),
            "  LOAD :: (load (s32))\n");
  EXPECT_EQ(Dialect().translate(
                "  CFI_INSTRUCTION <unserializable cfi directive>\n  RET 0\n"),
            "\n  RET 0\n");
}

TEST(Dialect, KeepsOnlyTheSizeOfTheTypeOfAnAccess) {
  EXPECT_EQ(
      Dialect().translate("  MOVE :: (load (i64) from `ptr inttoptr (i32 1 to "
                          "ptr)`), (store (<8 x bf16>) into %ir.f32)\n"),
      "  MOVE :: (load (s64) from `ptr inttoptr (i32 1 to ptr)`), (store (<8 x "
      "s16>) into %ir.f32)\n");
}

TEST(Dialect, DropsTheQuotedNamesOfBlocksAndSlots) {
  EXPECT_EQ(Dialect().translate(R"(  bb.5."a$b":
    LOAD %stack.0."x y", %ir."x.1", @"f.1")"),
            R"(  bb.5:
    LOAD %stack.0, %ir."x.1", @"f.1")");
}

TEST(Dialect, NumbersTheOperandsThatNewerVersionsName) {
  EXPECT_THAT(
      numberAsmOperands("    INLINEASM &\"\", sideeffect attdialect, "
                        "regdef:GR32, def %0, reguse tiedto:$0, %1\n",
                        {{"GR32", 2}}),
      ContainsRegex("&\"\", 1[^,]*, 196618[^,]*, def %0, 2147483657[^,]*, %1"));
}

TEST(Dialect, NumbersAnAddressWhoseNameWouldStandForOneOperand) {
  EXPECT_EQ(numberAsmOperands(" INLINEASM &\"\", attdialect, reguse:GR32, %0, "
                              "mem:m, %1, 1, $noreg, 8, $noreg\n",
                              {{"GR32", 2}}, AsmWords::OfSeveralOperands),
            " INLINEASM &\"\", attdialect, reguse:GR32, %0, 262190 /* mem:m "
            "*/, %1, 1, $noreg, 8, $noreg\n");
}

TEST(Dialect, AddsAndDropsTheImmediateOfSubregToReg) {
  std::string Old = "%1 = SUBREG_TO_REG 0, %0, %subreg.sub_32bit\n";
  std::string New = "%1 = SUBREG_TO_REG %0, %subreg.sub_32bit\n";
  Dialect Own;
  EXPECT_EQ(Own.translate(New + Old), Old + Old);
  Own.SubregToRegHasImmediate = false;
  EXPECT_EQ(Own.translate(New + Old), New + New);
}

TEST(Dialect, PassesOverANewKeyOnlyInWhatLLVMPrinted) {
  Dialect Own;
  EXPECT_FALSE(Own.learn("unknown key 'mood'", Novelties::Refused, hasNone));
  EXPECT_TRUE(Own.learn("unknown key 'mood'", Novelties::Ignored, hasNone));
  EXPECT_FALSE(Own.learn("unknown key 'mood'", Novelties::Ignored, hasNone));
  EXPECT_EQ(Own.translate("name: f\nmood:\n  - 1\nstack:\n  - { id: 0, mood: [ "
                          "1, 2 ] }\nbody: |\n  mood:\n"),
            "name: f\n\n\nstack:\n  - { id: 0 }\nbody: |\n  mood:\n");
}

TEST(Dialect, LearnsARenamedOpcodeAndAFlagThatItLacks) {
  Dialect Own;
  auto Learn = [&](const std::string &Name) {
    return Own.learn(
        "unknown machine instruction name '" + Name + "'", Novelties::Refused,
        [](StringRef Opcode) { return Opcode == "VINSERTF128rr"; });
  };
  EXPECT_TRUE(Learn("VINSERTF128rri"));
  EXPECT_TRUE(Learn("lr-split"));
  EXPECT_FALSE(Learn("FUTURE32rr"));
  EXPECT_FALSE(Learn("typo"));
  EXPECT_EQ(Own.translate("%0 = VINSERTF128rri %1\n%2 = lr-split COPY %0\n"),
            "%0 = VINSERTF128rr %1\n%2 =  COPY %0\n");
}

TEST(Dialect, LearnsTheOpcodeThatTookThePlaceOfATargetsOwn) {
  Dialect Own;
  EXPECT_TRUE(
      Own.learn("unknown machine instruction name 'PseudoRVVInitUndefM2'",
                Novelties::Refused,
                [](StringRef Opcode) { return Opcode == "INIT_UNDEF"; }));
  EXPECT_EQ(Own.translate("%0 = PseudoRVVInitUndefM2\n"), "%0 = INIT_UNDEF\n");
}

TEST(Dialect, FloatsKeepTheirBits) {
  EXPECT_EQ(
      withPortableFloats("float f0x3F800001, double +inf, double 1.500000e+00"),
      "float 0x3FF0000020000000, double 0x7FF0000000000000, double "
      "1.500000e+00");
}

TEST(Dialect, ANewWordOfIRGoesButNotFromNamesOrStrings) {
  EXPECT_EQ(
      withoutSyntaxAt("declare void @tidy(ptr tidy(3) %tidy) \"a tidy one\"\n",
                      1, 23, "expected ')'"),
      "declare void @tidy(ptr  %tidy) \"a tidy one\"\n");
}

} // namespace
} // namespace rafuzz
