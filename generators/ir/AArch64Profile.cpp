#include "generators/ir/Patterns.h"
#include "generators/ir/Profile.h"

namespace rafuzz::gen::ir {

static constexpr Subtarget AArch64Subtargets[] = {
    {"aarch64", "aarch64-unknown-linux-gnu", "generic"},
    {"aarch64", "aarch64-unknown-linux-gnu", "generic", "+sve2,+lse"},
    {"aarch64", "aarch64-unknown-linux-gnu", "neoverse-v2"},
    {"aarch64", "aarch64-unknown-linux-gnu", "generic", "+sve2,+sme2"},
    {"aarch64", "aarch64-unknown-linux-gnu", "cortex-a57"},
    {"aarch64", "arm64-apple-macosx14", "apple-m1"},
    {"aarch64", "aarch64-pc-windows-msvc", "generic"},
    {"aarch64_be", "aarch64_be-unknown-linux-gnu", "generic"},
    {"aarch64_be", "aarch64_be-unknown-linux-gnu", "generic", "+sve2,+lse"},
};

static constexpr Offer AArch64Types[] = {
    {"i64;i32;i32;ptr"},
    {"i64;i32;i16;i8;i1;i128"},
    {"float;double;double;half;fp128"},
    {"<4 x i32>;<2 x i64>;<8 x i16>;<16 x i8>;<4 x float>;<2 x double>",
     "!sm_enabled"},
    {"<2 x i32>;<8 x i8>;<4 x i16>;<2 x float>;<4 x i32>;<16 x i8>;<8 x i32>;"
     "double",
     "!sm_enabled"},
    {"<vscale x 4 x i32>;<vscale x 2 x i64>;<vscale x 16 x i8>;"
     "<vscale x 4 x float>;<vscale x 2 x double>;<vscale x 8 x half>",
     "+sve"},
    {"<vscale x 4 x i32>;<vscale x 4 x float>;<vscale x 8 x i32>", "+sve"},
    {"<vscale x 4 x i1>;<vscale x 16 x i1>;<vscale x 2 x i1>;"
     "<vscale x 4 x i32>",
     "+sve"},
};

#define A64_NEON                                                               \
  "^<(16 x i8|8 x i(8|16)|4 x (i16|i32|float)|2 x (i32|i64|float|double))>$"
#define A64_SVE                                                                \
  "^<vscale x (16 x i8|8 x half|4 x (i32|float)|2 x (i64|double))>$"
#define A64_COUNTER                                                            \
  "%1 = call target(\"aarch64.svcount\") @llvm.aarch64.sve.ptrue.c8();"

static constexpr Operation AArch64Operations[] = {
    {A64_NEON, "%1 = call {#*{#T}} @llvm.aarch64.neon.#[ld#n|ld1x#n|ld#nr](ptr "
               "#p); #X{%1}"},
    {A64_NEON,
     "call void @llvm.aarch64.neon.#[st#n|st1x#n](#*{#T #_}, ptr #q)"},
    {A64_NEON, "%1 = call {#*{#T}} @llvm.aarch64.neon.ld#nlane(#*{#T #_}, i64 "
               "#L, ptr #p); #X{%1}"},
    {A64_NEON,
     "call void @llvm.aarch64.neon.st#nlane(#*{#T #_}, i64 #L, ptr #q)"},
    {A64_NEON, "%1 = call {#T, #T} @llvm.aarch64.neon.ld2lane(#T #a, #T "
               "poison, i64 #L, ptr #p); #r = extractvalue {#T, #T} %1, 0"},
    {"^<(8|16) x i8>",
     "#r = call #T @llvm.aarch64.neon.#[tbl#n(|tbx#n(#T #b, ]#*{<16 x i8> "
     "#_{<16 x i8>}}, #T #a)"},
    {"^<8 x i16>", "#r = call #T @llvm.aarch64.neon.sqdmulh.laneq(#T #a, #T "
                   "#b, i32 #L)"},
    {A64_SVE, "%1 = call {#*{#T}} @llvm.aarch64.sve.ld#n.sret(#M #a{#M}, ptr "
              "#p); #X{%1}"},
    {A64_SVE, "call void @llvm.aarch64.sve.st#n(#*{#T #_}, #M #a{#M}, ptr #q)"},
    {A64_SVE, "#r = call #T @llvm.aarch64.sve.tbl2(#T #a, #T #b, #I #c{#I})"},
    {A64_SVE, "#r = call #T @llvm.aarch64.sve.splice(#M #c{#M}, #T #a, #T #b)"},
    {"^<vscale x 4 x (i32)>",
     "#r = call #T @llvm.aarch64.sve.#[sub|subr|mul|lsl|sabd](#M #c{#M}, #T "
     "#a, #T #b)"},
    {"^<vscale x 4 x (i32)>",
     "%1 = select #M #c{#M}, #T #a, #T zeroinitializer;"
     "#r = call #T @llvm.aarch64.sve.#[sub|asr|mul](#M #c, #T %1, #T #b)"},
    {"^<vscale x (4 x float|8 x half)>",
     "#r = call #T @llvm.aarch64.sve.fmla.lane(#T #a, #T #b, #T #c, i32 "
     "#k{4})"},
    {"^<vscale x (4 x float|8 x half|2 x double)>",
     "#r = call #T @llvm.aarch64.sve.#[fmla|fnmls|fmad](#M #d{#M}, #T #a, #T "
     "#b, #T #c)"},
    {A64_SVE,
     A64_COUNTER
     "%2 = call {#T, #T} "
     "@llvm.aarch64.sve.ld1.pn.x2(target(\"aarch64.svcount\") %1, ptr #p);"
     "#r = extractvalue {#T, #T} %2, 0; #s = extractvalue {#T, #T} %2, 1",
     "sm_enabled"},
    {A64_SVE,
     A64_COUNTER "call void @llvm.aarch64.sve.st1.pn.#[x2(#T #a, #T #b|x4(#T "
                 "#a, #T #b, #T #c, #T #d], "
                 "target(\"aarch64.svcount\") %1, ptr #q)",
     "sm_enabled"},
    {"^<vscale x 4 x i32>",
     "%1 = call {#T, #T} @llvm.aarch64.sve.smax.x2(#T #a, #T #b, #T #c, #T #d);"
     "#r = extractvalue {#T, #T} %1, 0; #s = extractvalue {#T, #T} %1, 1",
     "sm_enabled"},
    {IR_SCALAR("i(32|64)"),
     "call void asm sideeffect \"\", \"*Q,r,~{memory}\"(ptr elementtype(#T) "
     "#q, #T #a)"},
    {IR_SCALAR("i(32|64)"),
     "call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, "
     "#*{#T #_})",
     "linux !+sve"},
};

#define A64_NUMBERED(P)                                                        \
  P "0 " P "1 " P "2 " P "3 " P "4 " P "5 " P "6 " P "7 " P "8 " P "9 " P      \
    "10 " P "11 " P "12 " P "13 " P "14 " P "15"
#define A64_UPPER(P)                                                           \
  " " P "20 " P "21 " P "22 " P "23 " P "24 " P "25 " P "26 " P "27 " P "28"
#define A64_VECTORS(P)                                                         \
  A64_NUMBERED(P)                                                              \
  A64_UPPER(P) " " P "16 " P "17 " P "18 " P "19 " P "29 " P "30 " P "31"

// x18 belongs to the platform, and x19 may be the base pointer.
static constexpr Bank AArch64Banks[] = {
    {"^(i(32|64)|ptr)$", "r", A64_NUMBERED("x") A64_UPPER("x") " x16 x17"},
    {"^float$", "w", A64_VECTORS("s"), "!sm_enabled", true, "v"},
    {"^double$|" A64_NEON, "w", A64_VECTORS("v"), "!sm_enabled"},
    {"^<(16 x i8|8 x i16|4 x (i32|float))>", "x", A64_VECTORS("v"),
     "!sm_enabled"},
    {A64_SVE, "w x y", A64_VECTORS("z"), "+sve", true, "v"},
    {"^<vscale x 16 x i1>", "@3Upa @3Upl", A64_NUMBERED("p"), "+sve"},
};

static constexpr Offer AArch64Conventions[] = {
    {"ccc"},
    {"fastcc"},
    {"tailcc"},
    {"preserve_mostcc"},
    {"preserve_allcc"},
    {"preserve_nonecc"},
    {"swiftcc"},
    {"aarch64_vector_pcs"},
    {"aarch64_sve_vector_pcs", "+sve"},
};

static constexpr Trait AArch64Attributes[] = {
    {"nounwind|uwtable"},
    {"\"frame-pointer\"=\"all\"|\"frame-pointer\"=\"non-leaf\""},
    {"\"stackrealign\""},
    {"\"probe-stack\"=\"inline-asm\"", "linux"},
    {"\"sign-return-address\"=\"all\"", "!apple"},
    {"optsize|minsize optsize"},
    {"sspstrong"},
    {"vscale_range(1,1)|vscale_range(1,8)", "+sve"},
    {"\"aarch64_pstate_sm_enabled\"", "+sme2", /*Percent=*/60},
};

Profile aarch64Profile() {
  return {AArch64Subtargets, AArch64Types,       AArch64Operations,
          AArch64Banks,      AArch64Conventions, AArch64Attributes};
}

} // namespace rafuzz::gen::ir
