// From a function without a frame to one with.

#include "tests/oracles/OracleTest.h"

using namespace llvm;

namespace rafuzz {
namespace {

#define STACK ", implicit-def $rsp, implicit $rsp;"
#define PUSH(Reg) "frame-setup PUSH64r " Reg STACK
#define POP(Reg) Reg " = frame-destroy POP64r implicit-def $rsp, implicit $rsp;"
#define GROW(By)                                                               \
  "$rsp = frame-setup SUB64ri32 $rsp, " By ", implicit-def $eflags;"
#define SHRINK(By)                                                             \
  "$rsp = frame-destroy ADD64ri32 $rsp, " By ", implicit-def $eflags;"
#define CALL "CALL64pcrel32 @callee, csr_64, implicit $rsp, implicit $ssp"
#define AT(Base, Offset) Base ", 1, $noreg, " Offset ", $noreg"
#define AROUND(Opcode, Bytes, Pushed)                                          \
  Opcode " " Bytes ", " Pushed                                                 \
         ", implicit-def $rsp, implicit-def $eflags, implicit-def $ssp, "      \
         "implicit $rsp, implicit $ssp;"
#define DOWN(Bytes) AROUND("ADJCALLSTACKDOWN64", Bytes, "0, 0")
#define UP(Bytes) AROUND("ADJCALLSTACKUP64", Bytes, "0")

constexpr const char *NotRestored = "a callee-saved register is not restored";
constexpr const char *OtherValue = "a use reads the wrong value";
constexpr const char *KeepsOverCall =
    "liveins: $rdi; %0:gr64 = COPY $rdi;" DOWN("0") CALL
    ";" UP("0") "$rax = COPY %0; RET 0, $rax";
constexpr const char *InRBX = "liveins: $rdi, $rbx;" PUSH(
    "$rbx") "$rbx = MOV64rr $rdi;" CALL
            "; $rax = MOV64rr $rbx;" POP("$rbx") "RET64 $rax";
constexpr const char *InSlot = "liveins: $rdi;" GROW("24") "MOV64mr " AT(
    "$rsp", "8") ", $rdi;" CALL
                 "; $rax = MOV64rm " AT("$rsp",
                                        "8") ";" SHRINK("24") "RET64 $rax";
constexpr const char *GivesObject =
    "$rax = LEA64r " AT("%stack.0", "4") "; RET 0, $rax";
constexpr const char *OneObject =
    "stack:\n  - { id: 0, size: 8, alignment: 8 }\n";
constexpr const char *Placed =
    "stack:\n  - { id: 0, size: 8, alignment: 8, offset: -16 }\n";

constexpr const char *Alloca = "stack:\n  - { id: 0, type: variable-sized }\n";

const RuleCase X86FrameCases[] = {
    {"AWrittenRegisterIsSaved", KeepsOverCall, InRBX, POP("$rbx"), POP("$rcx"),
     NotRestored, "", ""},
    {"TheEpilogueKeepsTheResult", KeepsOverCall, InRBX, POP("$rbx"),
     POP("$rbx") "$eax = frame-destroy MOV32ri 0;", OtherValue, "", ""},
    {"PopsMirrorPushes", "RET 0",
     "liveins: $rbx, $r12;" PUSH("$rbx") PUSH("$r12") POP("$r12")
         POP("$rbx") "RET64",
     POP("$r12") POP("$rbx"), POP("$rbx") POP("$r12"), NotRestored, "", ""},
    {"AReloadIsFromItsSpill", KeepsOverCall, InSlot, "MOV64rm " AT("$rsp", "8"),
     "MOV64rm " AT("$rsp", "16"), OtherValue, "", ""},
    {"TheStackPointerIsRestored", KeepsOverCall, InSlot, SHRINK("24"),
     SHRINK("16"), "is off by -8 bytes", "", ""},
    {"TheStackIsAlignedAtACall", KeepsOverCall, InSlot, GROW("24"), GROW("32"),
     "the stack is misaligned at a call", "", ""},
    {"ACallDestroysTheRedZone", KeepsOverCall,
     "liveins: $rdi; MOV64mr " AT("$rsp", "-8") ", $rdi;" GROW("8") CALL
     ";" SHRINK("8") "$rax = MOV64rm " AT("$rsp", "-8") "; RET64 $rax",
     "$rdi;" GROW("8") CALL ";" SHRINK("8") "$rax = MOV64rm " AT("$rsp", "-8"),
     "$rdi; MOV64mr " AT("$rsp", "-16") ", $rdi;" GROW("8") CALL
     ";" SHRINK("8") "$rax = MOV64rm " AT("$rsp", "-16"),
     OtherValue, "", ""},
    {"NothingIsBelowTheRedZone", "RET 0",
     "liveins: $rdi; MOV64mr " AT("$rsp", "-128") ", $rdi; RET64", "-128",
     "-136", "an access is below the stack pointer", "", ""},
    {"NoSpillIsInTheCallersFrame", "RET 0",
     "liveins: $rdi; MOV64mr " AT("$rsp", "-8") ", $rdi; RET64", "-8", "0",
     "wrong: an effect is added", "", ""},
    {"AnObjectHasItsAddress", GivesObject,
     "$rax = LEA64r " AT("$rsp", "-4") "; RET64 $rax", "-4", "-8",
     "should hold the address stack object 0 + 4", OneObject, Placed},
    {"AnOffsetMayLeaveTheAddress",
     "liveins: $rdi; $rax = LEA64r %stack.0, 1, $rdi, 4, $noreg; RET 0, $rax",
     "liveins: $rdi; $rax = LEA64r $rsp, 1, $rdi, -5, $noreg;"
     "$rax = INC64r $rax, implicit-def $eflags; RET64 $rax",
     "-5", "-4", OtherValue, OneObject, Placed},
    {"AWidenedCopyNamesWhatItReads",
     "liveins: $dil; $al = COPY $dil; RET 0, $al",
     "liveins: $dil; $eax = MOV32rr undef $edi, implicit $dil; RET64 $al",
     ", implicit $dil", "", "a flag says that a needed value is undefined", "",
     ""},
    {"ArgumentsMayBePushed",
     DOWN("16") "%0:gr64 = COPY $rsp; MOV64mi32 " AT(
         "%0", "0") ", 1; MOV64mi32 " AT("%0", "8") ", 2;" CALL
                                                    ";" UP("16") "RET 0",
     GROW("8") "PUSH64i32 2" STACK "PUSH64i32 1" STACK CALL
               ";" SHRINK("24") "RET64",
     "PUSH64i32 1", "PUSH64i32 2", OtherValue, "", ""},
    {"RealigningLosesTheDistanceToTheEntry", "RET 0",
     "liveins: $rbp;" PUSH(
         "$rbp") "$rbp = frame-setup MOV64rr $rsp; $rsp = frame-setup "
                 "AND64ri32 $rsp, -32, implicit-def $eflags;"
                 "$rsp = frame-destroy MOV64rr $rbp;" POP("$rbp") "RET64",
     "$rsp = frame-destroy MOV64rr $rbp;", "",
     "the stack pointer is not restored", "", ""},
    {"AnObjectOutlivesTheCall",
     DOWN("0") "$rdi = LEA64r " AT(
         "%stack.0", "0") ";" CALL ", implicit $rdi;" UP("0") "RET 0",
     GROW("24") "$rdi = LEA64r " AT(
         "$rsp", "0") ";" CALL ", implicit $rdi;" SHRINK("24") "RET64",
     CALL ", implicit $rdi;" SHRINK("24"),
     SHRINK("16") CALL ", implicit $rdi;" SHRINK("8"),
     "the frame is used while it is not allocated", OneObject,
     "stack:\n  - { id: 0, size: 8, alignment: 8, offset: -32 }\n"},
    {"ACalleeOwnsItsArguments",
     DOWN("8") "MOV64mi32 " AT("$rsp", "0") ", 1;" CALL ";" UP("8")
         DOWN("8") "MOV64mi32 " AT("$rsp", "0") ", 1;" CALL ";" UP("8") "RET 0",
     GROW("8") "MOV64mi32 " AT("$rsp", "0") ", 1;" CALL "; MOV64mi32 " AT(
         "$rsp", "0") ", 1;" CALL ";" SHRINK("8") "RET64",
     "$ssp; MOV64mi32 " AT("$rsp", "0") ", 1;", "$ssp;", OtherValue, "", ""},
    {"AProbeMayTouchAnObject", "RET 0",
     GROW("8") "frame-setup MOV64mi32 " AT("$rsp",
                                           "0") ", 0;" SHRINK("8") "RET64",
     "frame-setup MOV64mi32", "MOV64mi32", "an effect is added", OneObject,
     Placed},
    {"NoPushOverwritesTheReturnAddress", "RET 0",
     PUSH("undef $rax") POP("$rcx") "RET64", PUSH("undef $rax") POP("$rcx"),
     POP("$rcx") PUSH("undef $rax"), "a push overwrites the caller's frame",
     OneObject, Placed},
    {"NoSlotIsBelowARealignedOne", "RET 0",
     "liveins: $rbp, $rdi;" PUSH(
         "$rbp") "$rbp = frame-setup MOV64rr $rsp; "
                 "$rsp = frame-setup AND64ri32 $rsp, "
                 "-32, implicit-def $eflags;" GROW("64") "MOV64mr " AT(
                     "$rsp",
                     "32") ", $rdi; MOV64mr " AT("$rsp",
                                                 "0") ", $rdi; $rsp = "
                                                      "frame-destroy MOV64rr "
                                                      "$rbp;" POP(
                                                          "$rbp") "RET64",
     AT("$rsp", "0"), AT("$rbp", "-64"), "both sides of the realignment", "",
     ""},
};

using X86Frame = testing::TestWithParam<RuleCase>;
TEST_P(X86Frame, AcceptsAndRejects) { expectRule(X86, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, X86Frame, testing::ValuesIn(X86FrameCases),
                         testing::PrintToStringParamName());

const RuleCase AArch64FrameCases[] = {
    {"TheLinkRegisterIsSaved",
     "BL @callee, csr_aarch64_aapcs, implicit-def $lr, implicit $sp; "
     "RET_ReallyLR",
     "liveins: $lr, $x19; $sp = frame-setup STPXpre $lr, $x19, $sp, -2;"
     "BL @callee, csr_aarch64_aapcs, implicit-def $lr, implicit $sp;"
     "$sp, $lr, $x19 = frame-destroy LDPXpost $sp, 2; RET $lr",
     "$sp, $lr, $x19 =", "$sp, $x19, $lr =", NotRestored, "", ""},
    {"AScavengedRegisterIsFree",
     "liveins: $x0; STRXui $x0, %stack.0, 0 :: (store (s64)); RET_ReallyLR "
     "implicit $x0",
     "liveins: $x0; $sp = frame-setup SUBXri $sp, 16, 0; $x9 = ADDXri $sp, 4, "
     "0;"
     "STURXi $x0, $x9, -4 :: (store (s64)); $sp = frame-destroy ADDXri $sp, "
     "16, 0; RET $lr, implicit $x0",
     "-4 :: (store (s64));", "-4 :: (store (s64)); $x0 = ADDXri $sp, 4, 0;",
     OtherValue, OneObject, Placed},
    {"AProbingLoopEndsAtItsLimit", "RET_ReallyLR",
     "bb.0:; $x9 = frame-setup SUBXri $sp, 8, 12; bb.1:; liveins: $x9; $sp = "
     "frame-setup SUBXri $sp, 1, 12;"
     "frame-setup STRXui $xzr, $sp, 0; $xzr = frame-setup SUBSXrx64 $sp, $x9, "
     "24, implicit-def $nzcv;"
     "frame-setup Bcc 1, %bb.1, implicit $nzcv; bb.2:; $sp = frame-destroy "
     "ADDXri $sp, 8, 12; RET $lr",
     "ADDXri $sp, 8", "ADDXri $sp, 1", "the stack pointer is not restored", "",
     ""},
    {"TheStackPointerIsAlignedAsABase", "RET_ReallyLR",
     "$sp = frame-setup SUBXri $sp, 16, 0; STRXui $xzr, $sp, 0; $sp = "
     "frame-destroy ADDXri $sp, 16, 0; RET $lr",
     "SUBXri $sp, 16", "SUBXri $sp, 24", "the stack is misaligned at an access",
     "", ""},
    {"AnAllocaOutlivesTheCall",
     "liveins: $x0; $sp = COPY $x0; BL @callee, csr_aarch64_aapcs, "
     "implicit-def $lr, implicit $sp; RET_ReallyLR",
     "liveins: $x0, $lr, $fp; $sp = frame-setup STPXpre $fp, $lr, $sp, -2; $fp "
     "= frame-setup ADDXri $sp, 0, 0; $sp = ADDXri $x0, 0, 0;"
     "BL @callee, csr_aarch64_aapcs, implicit-def $lr, implicit $sp; $sp = "
     "frame-destroy ADDXri $fp, 0, 0;"
     "$sp, $fp, $lr = frame-destroy LDPXpost $sp, 2; RET $lr",
     "BL @callee", "$sp = ADDXri $fp, 0, 0; BL @callee",
     "the frame is used while it is not allocated", Alloca, Alloca},
};

using AArch64Frame = testing::TestWithParam<RuleCase>;
TEST_P(AArch64Frame, AcceptsAndRejects) { expectRule(AArch64, GetParam()); }
INSTANTIATE_TEST_SUITE_P(, AArch64Frame, testing::ValuesIn(AArch64FrameCases),
                         testing::PrintToStringParamName());

TEST(FrameLayout, AnObjectMayLieAmongTheSavedRegisters) {
  const char *Objects = "stack:\n  - { id: 0, size: 8, offset: -8 }\n"
                        "  - { id: 1, type: spill-slot, size: 16, offset: -16, "
                        "stack-id: scalable-vector }\n"
                        "  - { id: 2, type: spill-slot, size: 8, offset: -16, "
                        "callee-saved-register: $x19 }\n";
  expectRule(AArch64,
             {"", "$x0 = ADDXri %stack.0, 0, 0; RET_ReallyLR implicit $x0",
              "$sp = frame-setup SUBXri $sp, 16, 0; $x0 = ADDXri $sp, 8, 0; "
              "$sp = frame-destroy ADDXri $sp, 16, 0; RET $lr, implicit $x0",
              "$sp, 8", "$sp, 0", OtherValue,
              "stack:\n  - { id: 0, size: 8 }\n", Objects});
}

TEST(FrameLayout, ObjectsAreApartAlignedWholeAndInTheFrame) {
  const char *Two =
      "stack:\n  - { id: 0, size: 8, alignment: 8, offset: -24 }\n"
      "  - { id: 1, size: 16, alignment: 4, offset: -48 }\n";
  auto Judge = [&](const std::string &Lowered) {
    return judgePair(X86, "RET 0", "$rax = MOV64rr $rsp; RET64", Two,
                     Lowered.c_str());
  };
  EXPECT_EQ(Judge(Two), "correct");
  for (auto [From, To, Cause] :
       {std::tuple("-48", "-36", "two stack objects overlap"),
        std::tuple("-24", "-28", "a stack object is misaligned"),
        std::tuple("size: 16", "size: 4", "a stack object has shrunk"),
        std::tuple("-48", "-160", "a stack object is outside the frame")})
    EXPECT_THAT(Judge(replaced(Two, From, To)), testing::HasSubstr(Cause));
}

} // namespace
} // namespace rafuzz
