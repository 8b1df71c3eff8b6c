#include "generators/ir/Patterns.h"
#include "generators/ir/Profile.h"

namespace rafuzz::gen::ir {

static constexpr Subtarget X86Subtargets[] = {
    {"x86", "x86_64-unknown-linux-gnu", "x86-64"},
    {"x86", "x86_64-unknown-linux-gnu", "x86-64-v3"},
    {"x86", "x86_64-unknown-linux-gnu", "x86-64-v4"},
    {"x86", "x86_64-unknown-linux-gnu", "sapphirerapids"},
    {"x86", "x86_64-unknown-linux-gnu", "x86-64-v4",
     "+egpr,+push2pop2,+ppx,+ndd,+ccmp,+nf"},
    {"x86", "x86_64-unknown-linux-gnu", "x86-64-v3"},
    {"x86", "x86_64-apple-macosx14", "haswell"},
    {"x86", "x86_64-pc-windows-msvc", "x86-64-v2"},
    {"x86", "x86_64-w64-windows-gnu", "x86-64-v3"},
    {"i386", "i386-unknown-linux-gnu", "nehalem"},
    {"i386", "i386-unknown-linux-gnu", "i486"},
    {"i386", "i386-unknown-linux-gnu", "skylake-avx512"},
    {"i386", "i386-pc-windows-msvc", "pentium4"},
};

static constexpr Offer X86Types[] = {
    {"i64;i32;i32;ptr"},
    {"i64;i32;i16;i8;i8"},
    {"i64;i32;i1;i128;ptr"},
    {"float;double;double;x86_fp80"},
    {"<4 x i32>;<2 x i64>;<8 x i16>;<16 x i8>;<4 x float>;<2 x double>;float",
     "+sse2"},
    {"<8 x i32>;<4 x i64>;<8 x float>;<4 x double>;<4 x i32>;<4 x float>",
     "+avx2"},
    {"<16 x i32>;<8 x i64>;<16 x float>;<8 x double>;<8 x float>;<4 x float>",
     "+avx512f"},
    {"<16 x i1>;<8 x i1>;<4 x i1>;<16 x i32>;<8 x i32>", "+avx512f"},
    {"half;<8 x half>;<16 x half>;<4 x float>", "+avx512fp16"},
};

static constexpr Operation X86Operations[] = {
    {"^<2 x i64>",
     "#r = call #T @llvm.x86.pclmulqdq(#T #a, #T #b, i8 #[0|1|16])", "+pclmul"},
    {"^<4 x i32>", "#r = call #T @llvm.x86.sha256rnds2(#T #a, #T #b, #T #c)",
     "+sha"},
    {"^<4 x float>",
     "#r = call #T @llvm.x86.sse41.blendvps(#T #a, #T #b, #T #c)", "+sse4.1"},
    {"^<4 x float>", "#r = call #T @llvm.x86.sse.#[min|max].ss(#T #a, #T #b)",
     "+sse2"},
    {"^<4 x float>",
     "%1 = extractelement #T #a, i32 0; %2 = call float @llvm.fma(float %1, "
     "float #b{float}, float #c{float}); #r = insertelement #T #a, float %2, "
     "i32 0",
     "+fma"},
    {"^<4 x float>",
     "#r = call #T @llvm.x86.avx512fp16.mask.#[vfmul|vfcmul].csh(#T #a, #T #b, "
     "#T #c, i8 #[-1|#d{i8}], i32 4)",
     "+avx512fp16"},
    {"^<4 x float>",
     "#r = call #T @llvm.x86.avx512fp16.mask.vfmadd.csh(#T #a, #T #b, #T #c, "
     "i8 #[-1|#d{i8}], i32 4)",
     "+avx512fp16"},
    {"^<8 x i32>",
     "%1 = and #T #b, #C{15}; #r = call #T @llvm.x86.avx2.gather.d.d.256(#T "
     "#a, ptr #i, #T %1, #T #c, i8 4)",
     "+avx2"},
    {"^<16 x i32>",
     "#r = call #T @llvm.x86.avx512.pternlog.d.512(#T #a, #T #b, #T #c, i32 "
     "#k{256})",
     "+avx512f"},
    {"^<16 x i32>",
     "#r = call #T @llvm.x86.avx512.vpermi2var.d.512(#T #a, #T #b, #T #c)",
     "+avx512f"},
    {IR_FIXED("(i32|float|i64|double)"),
     "%1 = load #T, ptr #p, align 16; #r = select #M #b{#M}, #T %1, #T #a"},
    {IR_SCALAR("i32"),
     "#r = call i32 @llvm.x86.sse42.crc32.32.8(i32 #a, i8 #b{i8})", "+crc32"},
    {IR_SCALAR("i32"),
     "%1 = call {i8, i32} @llvm.x86.addcarry.32(i8 #c{i8}, i32 #a, i32 #b);"
     "#r = extractvalue {i8, i32} %1, 1; #s{i8} = extractvalue {i8, i32} %1, "
     "0"},
    {IR_SCALAR("i(32|64)"),
     "call void asm sideeffect \"\", \"*m,rm,~{memory}\"(ptr elementtype(#T) "
     "#q, #T #a)"},
    {IR_SCALAR("i(32|64)"),
     "call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, "
     "#*{#T #_})",
     "x86_64 linux"},
    {IR_SCALAR("(i32|i64|double)"),
     "call void @rafuzz_deopt() [\"deopt\"(#*{#T #_})]", "x86_64 linux"},
};

#define X86_VECTORS "xmm0 xmm1 xmm2 xmm3 xmm4 xmm5 xmm6 xmm7"
#define X86_MORE_VECTORS " xmm8 xmm9 xmm10 xmm11 xmm12 xmm13 xmm14 xmm15"
#define X86_IN_XMM                                                             \
  "^(float|double|<(4 x (i32|float)|2 x (i64|double)|8 x i16|16 x i8)>)$"

// rbx and rbp may be the base and the frame pointer, as esi and ebp may be.
static constexpr Bank X86Banks[] = {
    {"^(i(16|32|64)|ptr)$", "r r Q",
     "ax cx dx si di r8 r9 r10 r11 r12 r13 r14 r15", "x86_64"},
    {"^i8$", "q Q", "ax cx dx si di r8 r9 r10 r11 r12 r13 r14 r15", "x86_64"},
    {"^(i(16|32)|ptr)$", "r", "ax cx dx bx di", "i386"},
    {X86_IN_XMM, "x", X86_VECTORS X86_MORE_VECTORS, "x86_64"},
    {X86_IN_XMM, "x", X86_VECTORS, "i386 +sse2"},
    {"^<(8 x (i32|float)|4 x (i64|double))>$", "x",
     X86_VECTORS X86_MORE_VECTORS, "x86_64 +avx2", false},
    {"^<(16 x (i32|float)|8 x (i64|double))>$", "v",
     X86_VECTORS X86_MORE_VECTORS " xmm16 xmm17 xmm18 xmm19 xmm20 xmm21 xmm22 "
                                  "xmm23 xmm24 xmm25 xmm26 xmm27 xmm28 xmm29 "
                                  "xmm30 xmm31",
     "x86_64 +avx512f", false},
    {"^<(8|16) x i1>$", "k ^Yk", "k1 k2 k3 k4 k5 k6 k7", "+avx512f", false},
};

static constexpr Offer X86Conventions[] = {
    {"ccc"},
    {"fastcc"},
    {"tailcc"},
    {"preserve_mostcc", "x86_64"},
    {"preserve_allcc", "x86_64"},
    {"preserve_nonecc", "x86_64"},
    {"win64cc", "x86_64"},
    {"swiftcc", "x86_64"},
    {"x86_regcallcc", "+sse2"},
    {"x86_stdcallcc", "i386"},
    {"x86_fastcallcc", "i386"},
};

static constexpr Trait X86Attributes[] = {
    {"nounwind|uwtable"}, {"\"frame-pointer\"=\"all\""},
    {"\"stackrealign\""}, {"\"probe-stack\"=\"inline-asm\"", "linux"},
    {"noredzone"},        {"optsize|minsize optsize"},
    {"sspstrong"},
};

Profile x86Profile() {
  return {X86Subtargets, X86Types,       X86Operations,
          X86Banks,      X86Conventions, X86Attributes};
}

} // namespace rafuzz::gen::ir
