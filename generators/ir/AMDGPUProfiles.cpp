#include "generators/ir/Patterns.h"
#include "generators/ir/Profile.h"

namespace rafuzz::gen::ir {

static constexpr Subtarget AMDGCNSubtargets[] = {
    {"amdgcn", "amdgcn-amd-amdhsa", "gfx90a"},
    {"amdgcn", "amdgcn-amd-amdhsa", "gfx90a"},
    {"amdgcn", "amdgcn-amd-amdhsa", "gfx900"},
    {"amdgcn", "amdgcn-amd-amdhsa", "gfx942"},
    {"gfx1100", "amdgcn-amd-amdhsa", "gfx1100"},
    {"gfx1100", "amdgcn-amd-amdhsa", "gfx1100"},
    {"gfx1100", "amdgcn-amd-amdhsa", "gfx1030"},
    {"gfx1100", "amdgcn-amd-amdhsa", "gfx1200"},
};

static constexpr Offer AMDGCNTypes[] = {
    {"i32;i64;i32;ptr addrspace(1)"},
    {"i32;i1;i1;i16;i64"},
    {"float;double;half;<2 x half>;<2 x float>"},
    {"<2 x i32>;<3 x i32>;<4 x i32>;<4 x float>;<8 x i32>;i32;float"},
    {"<4 x float>;<4 x i32>;<16 x float>;<2 x i64>"},
};

static constexpr Operation AMDGCNOperations[] = {
    {IR_SCALAR("(i32|i64|float)"),
     "#r = call #T @llvm.amdgcn.readfirstlane(#T #a)"},
    {IR_SCALAR("i32"), "%1 = call i64 @llvm.amdgcn.ballot(i1 #a{i1});"
                       "#r = trunc i64 %1 to i32"},
    {IR_SCALAR("i32"),
     "#r = call i32 @llvm.amdgcn.update.dpp(i32 #a, i32 #b, i32 273, i32 15, "
     "i32 15, i1 false)"},
    {IR_SCALAR("i32"),
     "%1 = call i32 @llvm.amdgcn.set.inactive(i32 #a, i32 0);"
     "%2 = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %1, i32 273, i32 15, "
     "i32 15, i1 false); %3 = add i32 %1, %2;"
     "#r = call i32 @llvm.amdgcn.strict.wwm(i32 %3)"},
    // A descriptor of no bytes reads zeros. It may differ from thread to
    // thread.
    {"^(i32|float|<[24] x (i32|float)>)$",
     "%1 = insertelement <4 x i32> zeroinitializer, i32 #a{i32}, i32 0;"
     "#r = call #T @llvm.amdgcn.raw.buffer.load(<4 x i32> %1, i32 #b{i32}, "
     "i32 0, i32 0)"},
    // A load from constant memory at a uniform address gives scalars.
    {IR_ANY("(i32|i64|float)"),
     "%1 = getelementptr <16 x i32>, ptr addrspace(4) @rafuzz_table, i32 #k{8};"
     "#r = load #T, ptr addrspace(4) %1, align 16"},
    {IR_ANY("(i32|i64|float)"),
     "store volatile #T #a, ptr addrspace(5) #o, align 16;"
     "#r = load volatile #T, ptr addrspace(5) #o, align 16"},
    {"^<4 x float>",
     "#r = call #T @llvm.amdgcn.mfma.f32.4x4x1f32(float #a{float}, float "
     "#b{float}, #T #c, i32 0, i32 0, i32 0)",
     "+mai-insts"},
    {"^<16 x float>",
     "#r = call #T @llvm.amdgcn.mfma.f32.16x16x1f32(float #a{float}, float "
     "#b{float}, #T #c, i32 0, i32 0, i32 0)",
     "+mai-insts"},
};

#define GCN_TEN(P)                                                             \
  P "0 " P "1 " P "2 " P "3 " P "4 " P "5 " P "6 " P "7 " P "8 " P "9 "

static constexpr Bank AMDGCNBanks[] = {
    {IR_SCALAR("(i32|float)"), "v", GCN_TEN("v") GCN_TEN("v1") "v20"},
    {"^(i64|double|<[234] x (i32|float)>)$", "v",
     GCN_TEN("v") GCN_TEN("v1") "v20", "", false},
    {IR_SCALAR("(i32|float)"), "a", GCN_TEN("a") "a10", "+mai-insts"},
    // No value may ask for a scalar, since it may differ from thread to thread.
    {"^$", "s",
     GCN_TEN("s1") GCN_TEN("s2") GCN_TEN("s4") GCN_TEN("s5") GCN_TEN("s6")
         GCN_TEN("s7") GCN_TEN("s8") "s90"},
};

static constexpr Offer AMDGCNConventions[] = {
    {"ccc"}, {"amdgpu_kernel"}, {"amdgpu_kernel"}, {"fastcc"}};

static constexpr Trait AMDGCNAttributes[] = {
    {"\"amdgpu-waves-per-eu\"=\"8,8\"|\"amdgpu-num-vgpr\"=\"48\"", "", 65},
    {"\"amdgpu-num-sgpr\"=\"64\"", "kernel", 30},
    {"\"frame-pointer\"=\"all\""},
    {"optsize"},
};

Profile amdgcnProfile() {
  return {AMDGCNSubtargets,  AMDGCNTypes,      AMDGCNOperations, AMDGCNBanks,
          AMDGCNConventions, AMDGCNAttributes, /*IsGPU=*/true};
}

static constexpr Subtarget R600Subtargets[] = {{"r600", "r600", "redwood"},
                                               {"r600", "r600", "cayman"}};

static constexpr Offer R600Types[] = {{"i32;float"},
                                      {"i32;float;<2 x i32>;<2 x float>"},
                                      {"<4 x i32>;<4 x float>;i32;float"}};

static constexpr Operation R600Operations[] = {
    {"^<4 x float>", "#r{float} = call float @llvm.r600.dot4(#T #a, #T #b)"},
    {"^<4 x float>", "#r = call #T @llvm.r600.cube(#T #a)"},
    {"^<4 x float>",
     "#r = call #T @llvm.r600.tex(#T #a, i32 0, i32 0, i32 0, i32 0, i32 0, "
     "i32 1, i32 1, i32 1, i32 1)"},
};

static constexpr Offer R600Conventions[] = {{"amdgpu_kernel"}};

Profile r600Profile() {
  return {R600Subtargets,  R600Types, R600Operations, {},
          R600Conventions, {},        /*IsGPU=*/true};
}

} // namespace rafuzz::gen::ir
