#include "oracles/passes/PassOracle.h"
#include "tests/oracles/OracleTest.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

const TargetSpec MachO{"arm64-apple-macosx", "", "+lse"};

/// \p Hints read as "AdrpAdd 0 1, AdrpAdrp 0 2". They number the instructions
/// that name a symbol or end in an offset of 1.
std::string judgeHints(StringRef Body, StringRef Hints) {
  auto Parsed = parseBody(MachO, Body);
  const MachineFunction &MF = *Parsed->find("f");
  Listing Emitted;
  std::vector<unsigned> Marked;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block) {
      auto RegisterAt = [&](unsigned At) {
        return At < MI.getNumOperands() && MI.getOperand(At).isReg()
                   ? MI.getOperand(At).getReg().id()
                   : 0;
      };
      if (!MI.isCall() && any_of(MI.operands(), [](const MachineOperand &MO) {
            return MO.isGlobal() ||
                   (MO.isImm() && MO.getOperandNo() == 2 && MO.getImm() == 1);
          }))
        Marked.push_back(Emitted.Entries.size());
      Emitted.Entries.push_back({MI.getOpcode(), RegisterAt(0), RegisterAt(1)});
    }
  for (StringRef Hint : split(Hints, ", ")) {
    auto [Kind, Members] = Hint.split(' ');
    Emitted.Hints.push_back({MCLOHType(MCLOHNameToId(Kind)), {}});
    for (StringRef Member : split(Members, ' '))
      Emitted.Hints.back().Members.push_back(Marked.at(Member[0] - '0'));
  }
  PassSubject Subject{MF.getFunction(), &MF, &Emitted};
  return toText(
      createHintOracle(Subject, Detail::Explained, SolverUse::OnFailure)
          ->judge(Subject));
}

#define PAGE(Reg) Reg " = ADRP target-flags(aarch64-page) @g;"
#define OFFSET "target-flags(aarch64-pageoff, aarch64-nc) @g"
#define ADD(To, From) To " = ADDXri " From ", " OFFSET ", 0;"
#define GOT(To, From)                                                          \
  To " = LDRXui " From                                                         \
     ", target-flags(aarch64-pageoff, aarch64-got, aarch64-nc) @g;"
#define LOAD(From) "$x0 = LDRXui " From ", 1;"
#define STORE(To) "STRXui $x0, " To ", 1;"
#define RETURN "RET undef $lr, implicit $x0"
#define CALL "BL @callee, csr_darwin_aarch64_aapcs, implicit-def $lr;"
/// Each case replaces this with an instruction that does harm.
#define SPOT "$x15 = MOVZXi 7, 0;"

struct HintCase {
  const char *Name, *Hints, *Body, *Intruder, *Rejection;
};

constexpr char AnotherUser[] = "wrong: a hinted address has another user";
constexpr char AnotherDefinition[] =
    "wrong: another definition reaches into a hint";
constexpr char Pair[] = "wrong: a hint overlooks a register pair";
constexpr char Destroys[] = "wrong: a hint's early write destroys a live value";
constexpr char Overwritten[] = "wrong: a hint's early write is overwritten";
constexpr char PageLost[] =
    "wrong: a hint's page register does not last until the access";
constexpr char ReadX8[] = "STURXi $x8, $sp, -8;";
constexpr char ReadX9[] = "STURXi $x9, $sp, -8;";
constexpr char WriteX8[] = "$x8 = MOVZXi 7, 0;";
constexpr char WriteX9[] = "$x9 = MOVZXi 7, 0;";

const HintCase Cases[] = {
    {"AdrpAdrp", "AdrpAdrp 0 1",
     PAGE("$x8") "STURXi $x8, $sp, -8;" SPOT PAGE("$x8") RETURN, WriteX8,
     AnotherDefinition},
    {"AdrpAdd", "AdrpAdd 0 1", PAGE("$x8") ADD("$x0", "$x8") SPOT RETURN,
     ReadX8, AnotherUser},
    {"AdrpLdr", "AdrpLdr 0 1",
     PAGE("$x8") SPOT "$x0 = LDRXui $x8, " OFFSET ";" RETURN, ReadX8,
     AnotherUser},
    {"AdrpLdrGot", "AdrpLdrGot 0 1", PAGE("$x8") SPOT GOT("$x9", "$x8") RETURN,
     ReadX9, Destroys},
    {"AdrpAddLdr", "AdrpAddLdr 0 1 2",
     PAGE("$x8") ADD("$x9", "$x8") SPOT LOAD("$x9") RETURN, WriteX8, PageLost},
    {"AdrpAddStr", "AdrpAddStr 0 1 2",
     PAGE("$x8") ADD("$x9", "$x8") STORE("$x9") SPOT RETURN, ReadX9,
     AnotherUser},
    {"AdrpLdrGotLdr", "AdrpLdrGotLdr 0 1 2",
     PAGE("$x8") SPOT GOT("$x9", "$x8") LOAD("$x9") RETURN, WriteX9,
     Overwritten},
    {"AdrpLdrGotStr", "AdrpLdrGotStr 0 1 2",
     PAGE("$x8") GOT("$x9", "$x8") SPOT STORE("$x9") RETURN, WriteX9,
     AnotherDefinition},
    {"AdrpLdrWritesInPlace", "AdrpLdr 0 1",
     PAGE("$x8") "STURXi $x0, $sp, -8; $x0 = MOVZXi 2, 0;" SPOT
                 "$x0 = LDRXui $x8, " OFFSET ";" RETURN,
     WriteX8, AnotherDefinition},
    {"LowerHalfRead", "AdrpAdd 0 1", PAGE("$x8") SPOT ADD("$x0", "$x8") RETURN,
     "STURWi $w8, $sp, -8;", AnotherUser},
    {"LowerHalfWritten", "AdrpAdd 0 1",
     PAGE("$x8") SPOT ADD("$x0", "$x8") RETURN, "$w0 = MOVZWi 7, 0;",
     Overwritten},
    {"UndefinedRead", "AdrpAdd 0 1",
     PAGE("$x8") "STURXi undef $x8, $sp, -8;" SPOT ADD("$x0", "$x8") RETURN,
     ReadX8, AnotherUser},
    {"PairRead", "AdrpAdd 0 1",
     PAGE("$x9") "$x2_x3 = CASPX $x2_x3, $x4_x5, $sp;" SPOT ADD("$x0", "$x9")
         RETURN,
     "$x2_x3 = CASPX $x2_x3, $x8_x9, $sp;", Pair},
    {"PairWritten", "AdrpAdrp 0 1", PAGE("$x8") SPOT PAGE("$x8") RETURN,
     "$w8_w9 = CASPW $w8_w9, $w2_w3, $sp;", Pair},
    {"CallKeepsSavedRegister", "AdrpAdd 0 1",
     PAGE("$x19") CALL SPOT ADD("$x20", "$x19") "STURXi $x20, $sp, -8;" RETURN,
     "$x20 = MOVZXi 7, 0;", Overwritten},
    {"CallClobbers", "AdrpAdd 0 1", PAGE("$x19") SPOT ADD("$x0", "$x19") RETURN,
     CALL, Overwritten},
    {"CallEndsAValue", "AdrpAdd 0 1",
     PAGE("$x8") ADD("$x19", "$x8") SPOT CALL "STURXi $x8, $sp, -8;" RETURN,
     "BL @callee, csr_darwin_aarch64_aapcs, implicit $x8;", AnotherUser},
    {"ReturnedPage", "AdrpAdd 0 1", PAGE("$x8") ADD("$x0", "$x8") SPOT,
     "RET undef $lr, implicit $x8", AnotherUser},
    {"ReturnAddress", "AdrpAdd 0 1", PAGE("$lr") ADD("$x0", "$lr") SPOT, RETURN,
     AnotherUser},
    {"UnusedResultMayBeOverwritten", "AdrpAdd 0 1",
     PAGE("$x8") "$x9 = MOVZXi 2, 0;" ADD("$x9", "$x8") SPOT RETURN, ReadX9,
     Overwritten},
    {"KillPassesAValueOn", "AdrpAdd 0 1",
     PAGE("$x8")
         ADD("$x0", "$x8") "$w8 = KILL $w8, implicit-def $x8;" SPOT RETURN,
     ReadX8, AnotherUser},
    {"ImplicitDefEndsAValue", "AdrpAdd 0 1",
     PAGE("$x8") ADD("$x0", "$x8") SPOT
     "$x8 = IMPLICIT_DEF; STURXi $x8, $sp, -8;" RETURN,
     ReadX8, AnotherUser},
    {"UseInALaterBlock", "AdrpAdd 0 1",
     PAGE("$x8") ADD("$x0", "$x8") "CBZX $x1, %bb.2\nbb.1:\n" SPOT
                                   "\nbb.2:\n" RETURN,
     ReadX8, AnotherUser},
    {"DefinitionOnOnePath", "AdrpAdd 0 1",
     PAGE("$x8") "CBZX $x1, %bb.2\nbb.1:\n" SPOT "\nbb.2:\n" ADD("$x0", "$x8")
         RETURN,
     WriteX8, AnotherDefinition},
    {"OldValueOnAnotherPath", "AdrpAdd 0 1",
     PAGE("$x8") "CBZX $x1, %bb.2\nbb.1:\n" SPOT RETURN
                 "\nbb.2:\n" ADD("$x9", "$x8") RETURN,
     ReadX9, Destroys},
    {"UseAroundALoop", "AdrpAdd 0 1",
     "\nbb.1:\n" SPOT PAGE("$x8")
         ADD("$x0", "$x8") "CBZX $x1, %bb.1\nbb.2:\n" RETURN,
     ReadX8, AnotherUser},
    {"UseInALandingPad", "AdrpAdd 0 1",
     "successors: %bb.1, %bb.2\n" PAGE("$x19") CALL
     "EH_LABEL <mcsymbol end>;" ADD(
         "$x20", "$x19") "\nbb.1:\n" RETURN
                         "\nbb.2 (landing-pad):\n" SPOT RETURN,
     "STURXi $x20, $sp, -8;", Destroys},
};

class HintRule : public TestWithParam<HintCase> {};

void PrintTo(const HintCase &Case, std::ostream *Stream) {
  *Stream << Case.Name;
}

TEST_P(HintRule, AcceptsAHintAndRejectsItAfterAnIntrusion) {
  const HintCase &Case = GetParam();
  EXPECT_EQ(judgeHints(Case.Body, Case.Hints), "correct");
  EXPECT_THAT(judgeHints(replaced(Case.Body, SPOT, Case.Intruder), Case.Hints),
              AllOf(StartsWith(Case.Rejection),
                    HasSubstr("the hint " +
                              StringRef(Case.Hints).split(' ').first.str())));
}

INSTANTIATE_TEST_SUITE_P(Passes, HintRule, ValuesIn(Cases),
                         [](const auto &Info) { return Info.param.Name; });

TEST(Hints, AStoreMustNotStoreItsAddress) {
  std::string Body = PAGE("$x8") ADD("$x9", "$x8") "STRWui $w0, $x9, 1;" RETURN;
  EXPECT_EQ(judgeHints(Body, "AdrpAddStr 0 1 2"), "correct");
  EXPECT_THAT(judgeHints(replaced(Body, "$w0", "$w9"), "AdrpAddStr 0 1 2"),
              StartsWith("wrong: a hinted store stores its own address"));
}

TEST(Hints, TheInstructionsMustFitTheKindAndEachOther) {
  std::string Body =
      PAGE("$x8") PAGE("$x9") ADD("$x10", "$x8") ADD("$x11", "$x9") RETURN;
  EXPECT_EQ(judgeHints(Body, "AdrpAdd 0 2, AdrpAdd 1 3"), "correct");
  EXPECT_THAT(judgeHints(Body, "AdrpAdd 0 3"),
              HasSubstr("do not form a chain"));
  EXPECT_THAT(judgeHints(Body, "AdrpLdr 0 2"), HasSubstr("of another kind"));
  EXPECT_THAT(judgeHints(Body, "AdrpAdrp 0 1"),
              HasSubstr("two different registers"));
}

TEST(Hints, TheFirstInstructionMustAlwaysRun) {
  EXPECT_THAT(judgeHints("CBZX $x1, %bb.2\nbb.1:\n" PAGE(
                             "$x8") "\nbb.2:\n" PAGE("$x8") RETURN,
                         "AdrpAdrp 0 1"),
              AllOf(StartsWith(AnotherDefinition),
                    HasSubstr("the caller also defines $x8")));
}

TEST(Hints, TwoSoundHintsCanBeUnsoundTogether) {
  std::string Body = PAGE("$x8") GOT("$x9", "$x8") PAGE("$x10") LOAD("$x9")
      ADD("$x8", "$x10") RETURN;
  EXPECT_EQ(judgeHints(Body, "AdrpLdrGotLdr 0 1 3"), "correct");
  EXPECT_EQ(judgeHints(Body, "AdrpAdd 2 4"), "correct");
  EXPECT_THAT(
      judgeHints(Body, "AdrpLdrGotLdr 0 1 3, AdrpAdd 2 4"),
      StartsWith("wrong: one hint's early write destroys another's page"));
}

TEST(Hints, AssemblyIsMatchedByFormAndOrder) {
  auto Parsed =
      parseBody(MachO, "$x0 = LDRXroX $x8, $x1, 0, 0;" LOAD("$x8")
                           PAGE("$x8") "$x0 = LDRXui $x8, " OFFSET ";" RETURN);
  const MachineFunction &MF = *Parsed->find("f");
  auto Judge = [&](StringRef Assembly) {
    std::optional<Listing> Emitted = readListing(Assembly, MF);
    PassSubject Subject{MF.getFunction(), &MF, &*Emitted};
    return toText(createHintOracle(Subject, Detail::Brief, SolverUse::OnFailure)
                      ->judge(Subject));
  };
  std::string Assembly =
      "_f: ; @f\r\n\tldr x0, [x8, x1]\r\nL0: ldr x0, [x8, #8]\r\nL1:\r\n\tadrp "
      "x8, _g@PAGE\r\n"
      "\t; InlineAsm Start\r\n\tadrp x8, _h@PAGE\r\n\t; InlineAsm End\r\n"
      "L2:\r\n\tldr x0, [x8, _g@PAGEOFF]\r\n\tret\r\n\t.loh AdrpLdr L1, "
      "L2\r\n_next:\r\n\t.loh AdrpAdd L0, L1\r\n";
  EXPECT_EQ(Judge(Assembly), "correct");
  EXPECT_THAT(Judge(replaced(Assembly, "L1, L2", "L1, L0")),
              StartsWith(AnotherDefinition));
  EXPECT_THAT(Judge(replaced(Assembly, "ret", "adrp x8, _h@PAGE")),
              StartsWith("unknown"));
  EXPECT_THAT(Judge(replaced(Assembly, "L1, L2", "L1, L9")),
              StartsWith("unknown"));
  EXPECT_FALSE(readListing("_other:\n", MF));
}

} // namespace
} // namespace rafuzz
