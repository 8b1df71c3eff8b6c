#include "generators/ir/Patterns.h"
#include "generators/ir/Profile.h"

namespace rafuzz::gen::ir {

#define RV_LINUX "riscv64", "riscv64-unknown-linux-gnu", "generic-rv64"

static constexpr Subtarget RISCVSubtargets[] = {
    {RV_LINUX, "+m,+a,+d,+c"},
    {RV_LINUX, "+m,+a,+d,+c,+v,+zba,+zbb,+zbs"},
    {RV_LINUX, "+m,+a,+d,+c,+v"},
    {RV_LINUX, "+m,+a,+d,+v,+zvl256b,+zicond,+zacas,+zfh,+zvfh"},
    {RV_LINUX, "+m,+a,+d,+c,+v,+zba,+zbb,+zbs"},
    {RV_LINUX, "+m,+a,+d,+c,+v"},
    {RV_LINUX, "+m,+a,+d,+c,+save-restore"},
    {RV_LINUX, "+m,+a,+d,+c,+v,+save-restore"},
    {RV_LINUX, "+m,+a,+d,+v,+zca,+zcmp,+zbb,+zacas"},
};

#define RV_TUPLE(Lanes, Fields)                                                \
  "target(\"riscv.vector.tuple\", <vscale x " #Lanes " x i8>, " #Fields ")"

static constexpr Offer RISCVTypes[] = {
    {"i64;i32;i64;ptr"},
    {"i64;i32;i16;i8;i1;i128"},
    {"float;double;double;half"},
    {"<vscale x 2 x i32>;<vscale x 4 x i32>;<vscale x 8 x i32>;"
     "<vscale x 1 x i32>;<vscale x 4 x i16>;<vscale x 2 x i64>",
     "+v"},
    {"<vscale x 2 x i32>;<vscale x 2 x float>;<vscale x 2 x double>;"
     "<vscale x 4 x i64>;<vscale x 8 x double>;<vscale x 8 x i8>",
     "+v"},
    {"<vscale x 2 x i1>;<vscale x 4 x i1>;<vscale x 2 x i32>;<vscale x 4 x "
     "i32>",
     "+v"},
    {"<4 x i32>;<8 x i32>;<8 x i16>;<4 x double>;<16 x i8>;<4 x i1>", "+v"},
    {RV_TUPLE(8, 2) ";" RV_TUPLE(8, 3) ";" RV_TUPLE(
         16, 2) ";<vscale x 2 x i32>;<vscale x 4 x i32>",
     "+v llvm20"},
};

/// A length that may leave a tail.
#define RV_LENGTH "%9 = and i64 #d{i64}, 31;"
#define RV_ANY_LENGTH "i64 #[-1|%9|%9|2]"
#define RV_INTEGERS IR_SCALABLE("i(8|16|32|64)")
#define RV_NARROW "^<vscale x [1248] x i(8|16|32)>"

static constexpr Operation RISCVOperations[] = {
    {RV_INTEGERS,
     RV_LENGTH "#r = call #T @llvm.riscv.#[vadd|vsub|vmul|vrgather.vv]"
               "(#T #a, #T #b, #T #c, " RV_ANY_LENGTH ")"},
    {RV_INTEGERS,
     RV_LENGTH "#r = call #T @llvm.riscv.#[vadd|vsll|vrgather.vv].mask"
               "(#T #a, #T #b, #T #c, #M #_{#M}, " RV_ANY_LENGTH ", i64 0)"},
    {RV_INTEGERS,
     "#r = call #T @llvm.riscv.vrgather.vv(#T poison, #T #a, #T #b, i64 -1)"},
    {RV_INTEGERS,
     RV_LENGTH "#r = call #T @llvm.riscv.#[vmacc|vnmsub](#T #a, #T #b, "
               "#T #c, " RV_ANY_LENGTH ", i64 0)"},
    {IR_SCALABLE("(i8|i16|i32|i64|float|double)"),
     RV_LENGTH "#r = call #T @llvm.riscv.#[vslideup|vslidedown](#T #a, #T #b, "
               "i64 #k{3}, " RV_ANY_LENGTH ", i64 0)"},
    {IR_SCALABLE("(i8|i16|i32|i64|float|double)"),
     RV_LENGTH "#r = call #T @llvm.riscv.vcompress(#T #a, #T #b, #M "
               "#c{#M}, " RV_ANY_LENGTH ")"},
    {IR_SCALABLE("(i8|i16|i32|i64|float|double)"),
     RV_LENGTH "#r = call #T @llvm.riscv.vle.mask(#T #a, ptr #p, #M "
               "#c{#M}, " RV_ANY_LENGTH ", i64 0)"},
    {IR_SCALABLE("(i8|i16|i32|i64|float|double)"), RV_LENGTH
     "call void @llvm.riscv.vse.mask(#T #a, ptr #q, #M #c{#M}, " RV_ANY_LENGTH
     ")"},
    {RV_INTEGERS, "%1 = call {#T, i64} @llvm.riscv.vleff(#T #a, ptr #p, i64 4);"
                  "#r = extractvalue {#T, i64} %1, 0; #s{i64} = extractvalue "
                  "{#T, i64} %1, 1"},
    {RV_INTEGERS,
     RV_LENGTH "#r = call #T @llvm.riscv.vadc(#T #a, #T #b, #T #c, "
               "#M #_{#M}, " RV_ANY_LENGTH ")"},
    {RV_INTEGERS,
     "#r{#M} = call #M @llvm.riscv.#[vmseq|vmsltu].mask(#M #c{#M}, "
     "#T #a, #T #b, #M #[#c|#d{#M}], i64 -1)"},
    {RV_INTEGERS, "#r = call #T @llvm.riscv.viota(#T #a, #M #b{#M}, i64 -1)"},
    {RV_NARROW,
     RV_LENGTH "#r{#W} = call #W @llvm.riscv.#[vwadd|vwmulu](#W #a{#W}, "
               "#T #b, #T #c, " RV_ANY_LENGTH ")"},
    {RV_NARROW, "#r{#W} = call #W @llvm.riscv.vwadd.w(#W poison, #W #a{#W}, #T "
                "#b, i64 -1)"},
    {RV_NARROW, "#r = call #T @llvm.riscv.vnsrl(#T #[poison|#c], #W #a{#W}, #T "
                "#b, i64 -1)"},
    {IR_SCALAR("i64"),
     "%1 = and i64 #a, 63; #r = call i64 @llvm.riscv.vsetvli(i64 "
     "%1, i64 #k{3}, i64 #k{3})",
     "+v"},
    {"^target.*, 2",
     RV_LENGTH "#r = call #T @llvm.riscv.vlseg2(#T #a, ptr #p, " RV_ANY_LENGTH
               ", i64 5)"},
    {"^target.*, 2", RV_LENGTH
     "call void @llvm.riscv.vsseg2(#T #a, ptr #q, " RV_ANY_LENGTH ", i64 5)"},
    {"^target.*, 3",
     RV_LENGTH "#r = call #T @llvm.riscv.vlseg3(#T #a, ptr #p, " RV_ANY_LENGTH
               ", i64 5)"},
    {"^target.*, 3", RV_LENGTH
     "call void @llvm.riscv.vsseg3(#T #a, ptr #q, " RV_ANY_LENGTH ", i64 5)"},
    {"^target.* 8 x i8",
     "#r = call #T @llvm.riscv.tuple.insert(#T #a, <vscale x 2 x i32> "
     "#b{<vscale x 2 x i32>}, i32 #k{2})"},
    {"^target.* 8 x i8", "#r{<vscale x 2 x i32>} = call <vscale x 2 x i32> "
                         "@llvm.riscv.tuple.extract(#T #a, i32 #k{2})"},
    {"^target.* 8 x i8",
     "%1 = call <vscale x 2 x i32> @llvm.riscv.tuple.extract(#T #b, i32 #k{2});"
     "#r = call #T @llvm.riscv.tuple.insert(#T #a, <vscale x 2 x i32> %1, i32 "
     "#k{2})"},
    {"^target.* 16 x i8",
     "#r = call #T @llvm.riscv.tuple.insert(#T #a, <vscale x 4 x i32> "
     "#b{<vscale x 4 x i32>}, i32 #k{2})"},
    {"^target.* 16 x i8", "#r{<vscale x 4 x i32>} = call <vscale x 4 x i32> "
                          "@llvm.riscv.tuple.extract(#T #a, i32 #k{2})"},
};

#define RV_TEN(P)                                                              \
  P "0 " P "1 " P "2 " P "3 " P "4 " P "5 " P "6 " P "7 " P "8 " P "9 "
#define RV_ALL(P) RV_TEN(P) RV_TEN(P "1") RV_TEN(P "2") P "30 " P "31"

// x8 and x9 may be the frame and the base pointer.
static constexpr Bank RISCVBanks[] = {
    {"^(i(32|64)|ptr)$", "r", "x5 x6 x7 " RV_TEN("x1") RV_TEN("x2") "x30 x31"},
    {"^i128$", "R", RV_TEN("x1") "x20 x21", "llvm20", false},
    {"^(float|double)$", "f", RV_ALL("f")},
    {"^<vscale x ([12] x (i32|float)|4 x i16|8 x i8)>", "^vr", RV_ALL("v"),
     "+v"},
    {"^<vscale x (4 x i32|2 x (i64|double))>", "^vr", RV_ALL("v"), "+v", false},
};

static constexpr Offer RISCVConventions[] = {
    {"ccc"},
    {"fastcc"},
    {"preserve_mostcc", "llvm21"},
    {"riscv_vector_cc", "+v"},
    {"riscv_vector_cc", "+v"},
};

static constexpr Trait RISCVAttributes[] = {
    {"nounwind|uwtable"},        {"\"frame-pointer\"=\"all\""},
    {"\"stackrealign\""},        {"\"probe-stack\"=\"inline-asm\""},
    {"optsize|minsize optsize"}, {"sspstrong"},
    {"vscale_range(4,4)", "+v"},
};

Profile riscvProfile() {
  return {RISCVSubtargets, RISCVTypes,       RISCVOperations,
          RISCVBanks,      RISCVConventions, RISCVAttributes};
}

} // namespace rafuzz::gen::ir
