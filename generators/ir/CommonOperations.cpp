// No operation here may give poison, trap or have undefined behaviour, whatever
// its operands: a lane that is poison never reaches a result.

#include "generators/ir/Patterns.h"
#include "generators/ir/Profile.h"

namespace rafuzz::gen::ir {

static constexpr Operation Common[] = {
    // Integers.
    {IR_ANY(IR_INTEGER), "#r = #[add|sub|mul|and|or|xor] #T #a, #b"},
    {IR_ANY(IR_INTEGER), "#r = #[add|sub|xor] #T #a, #b"},
    {IR_ANY(IR_INTEGER), "#r = #[add|and|or|xor|mul] #T #a, #K"},
    {IR_ANY(IR_INTEGER), "#r = #[shl|lshr|ashr] #T #a, #C{#k{8}}"},
    {IR_ANY(IR_INTEGER), "%1 = and #T #b, #B; #r = #[shl|lshr|ashr] #T #a, %1"},
    {IR_ANY(IR_INTEGER), "%1 = mul #T #a, #b; #r = #[add|sub] #T #c, %1"},
    {IR_ANY(IR_INTEGER),
     "#r = call #T @llvm.#[smin|umax|uadd.sat|ssub.sat](#T #a, #T #b)"},
    {IR_ANY(IR_INTEGER),
     "%1 = load #T, #P #p, align #[1|16]; #r = #[add|and|sub] #T #a, %1"},
    {IR_ANY(IR_INTEGER), "#r{#M} = icmp #[eq|ne|slt|ugt] #T #a, #b"},
    {IR_ANY(IR_INTEGER),
     "%1 = icmp #[eq|slt|ult] #T #a, #b; #r = select #M %1, #T #c, #T #d"},
    {IR_ANY(IR_INTEGER), "%1 = #[add|sub|mul] #T #a, #b;"
                         "#r = select #M #d{#M}, #T %1, #T #[#a|#c|#C{0}]"},
    {IR_ANY("i(8|16|32)"),
     "%1 = #[zext|sext] #T #a to #W; %2 = sext #T #b to #W;"
     "#r{#W} = #[add|mul] #W %1, %2",
     "!r600"},
    {IR_SCALAR("i(8|16|32|64)"),
     "%1 = zext #T #a to #W; %2 = zext #T #b to #W; %3 = mul #W %1, %2;"
     "%4 = lshr #W %3, #B; #r = trunc #W %4 to #T; #s = trunc #W %3 to #T",
     "!r600"},
    {IR_SCALAR("i(8|16|32|64)"),
     "%1 = or #T #b, 1; #r = udiv #T #a, %1#[|; #s = urem #T #a, %1]",
     "!r600 !amdgcn"},
    {IR_SCALAR(IR_INTEGER),
     "%1 = call {#T, i1} @llvm.#[uadd|ssub].with.overflow(#T #a, #T #b);"
     "#r = extractvalue {#T, i1} %1, 0; #s{i1} = extractvalue {#T, i1} %1, 1"},
    {IR_SCALAR(IR_INTEGER),
     "#r = call #T @llvm.#[fshl|fshr](#T #a, #T #[#a|#b], #T #[#c|3])"},
    {IR_SCALAR("i(16|32|64)"), "#r = call #T @llvm.#[bswap|ctpop](#T #a)"},
    {IR_SCALAR("i(16|32|64)"),
     "%1 = lshr #T #a, 8; #r{i8} = trunc #T %1 to i8"},
    {IR_SCALAR("i(16|32|64)"),
     "%1 = and #T #a, -256; %2 = zext i8 #b{i8} to #T; #r = or #T %1, %2"},
    {IR_SCALAR("i(32|64)"),
     "%1 = shl #T #a, #k{4}; %2 = add #T %1, #b; #r = add #T %2, #K"},
    {IR_SCALAR("i(32|64)"), "%1 = and #T #a, 1008;"
                            "#r{#P} = getelementptr i8, #P %buffer, #T %1"},
    // Masks and addresses.
    {IR_ANY("i1"), "#r = #[and|or|xor] #T #a, #[#b|#b|#K]"},
    {"^ptr", "#r = select i1 #c{i1}, #T #a, #T #b"},
    {"^ptr", "#r{i1} = icmp ult #T #a, #b"},
    {"^ptr", "#r{i32} = load i32, #T #a, align 16"},
    // Floating point.
    {IR_ANY(IR_FLOAT), "#r = #[fadd|fsub|fmul] #T #a, #[#b|#b|#K]"},
    {IR_ANY(IR_FLOAT), "#r = #[fadd|fsub|fmul|fdiv] #T #a, #b"},
    {IR_ANY(IR_FLOAT), "#r = call #T @llvm.fmuladd(#T #a, #T #b, #T #c)"},
    {IR_ANY(IR_FLOAT), "#r = #[fneg #T #a|call #T @llvm.fabs(#T #a)|"
                       "call #T @llvm.copysign(#T #a, #T #b)]"},
    {IR_ANY("(float|double)"), "#r = call #T @llvm.sqrt(#T #a)"},
    {IR_SCALAR("(float|double)"), "#r = frem #T #a, #b", "!r600 !amdgcn"},
    {IR_ANY(IR_FLOAT), "%1 = load #T, #P #p, align 16; #r = fmul #T %1, #a"},
    {IR_ANY(IR_FLOAT), "#r{#M} = fcmp #[oeq|une|olt|uge] #T #a, #b"},
    {IR_ANY(IR_FLOAT),
     "%1 = fcmp olt #T #a, #b; #r = select #M %1, #T #c, #T #d"},
    {IR_ANY(IR_FLOAT), "%1 = #[fadd|fsub|fmul] #T #a, #b;"
                       "#r = select #M #d{#M}, #T %1, #T #[#a|#b|#c]"},
    // Lanes.
    {IR_VECTOR(IR_NUMBER), "#r = insertelement #T #a, #E #b{#E}, i32 #L"},
    {IR_VECTOR(IR_NUMBER), "#r{#E} = extractelement #T #a, i32 #L"},
    {IR_VECTOR(IR_NUMBER), "#r = select i1 #c{i1}, #T #a, #T #b"},
    {IR_VECTOR(IR_INTEGER), "#r{#E} = call #E @llvm.vector.reduce.add(#T #a)"},
    {IR_VECTOR(IR_INTEGER),
     "%1 = insertelement #T poison, #E #a{#E}, i32 0; %2 = mul #T %1, #b;"
     "#r{#E} = extractelement #T %2, i32 0"},
    {IR_FIXED(IR_NUMBER), "#r = shufflevector #T #a, #T #[#a|#b|#b], #S"},
    {IR_FIXED(IR_NUMBER),
     "%1 = and i32 #c{i32}, 1; #[#r{#E} = extractelement #T #a, i32 %1|"
     "#r = insertelement #T #a, #E #b{#E}, i32 %1]"},
    {IR_VECTOR("(i32|i64|float)"),
     "%1 = call #D @llvm.vector.interleave2(#T #a, #T #b);"
     "store #D %1, #P #q, align 16",
     "!r600 !amdgcn"},
    {IR_VECTOR("(i32|i64|float)"),
     "%1 = load #D, #P #p, align 16;"
     "%2 = call {#T, #T} @llvm.vector.deinterleave2(#D %1);"
     "#r = extractvalue {#T, #T} %2, 0#[|; #s = extractvalue {#T, #T} %2, 1]",
     "!r600 !amdgcn"},
    // Memory.
    {IR_ANY(IR_NUMBER), "#r = load #[|volatile] #T, #P #p, align #[1|16|16]"},
    {IR_ANY(IR_NUMBER), "#r = load #T, #P #i, align 16, !invariant.load !{}"},
    {IR_ANY(IR_NUMBER), "store #[|volatile] #T #a, #P #q, align #[4|16]"},
    {IR_ANY(IR_NUMBER), "#r = select i1 #c{i1}, #T #a, #T #K"},
    {IR_ANY(IR_INTEGER), "%1 = load #T, #P #q, align 16; %2 = add #T %1, #a;"
                         "store #T %2, #P #q, align 16"},
    {IR_ANY(IR_NUMBER),
     "store volatile #T #a, ptr #o, align 16; #r = load volatile #T, ptr #o, "
     "align 16",
     "!r600 !amdgcn"},
    {IR_SCALAR("i(8|16|32|64)"),
     "#r = atomicrmw #[add|xchg|or|nand|umax] #P #q, #T #a "
     "#[monotonic|seq_cst], align 16",
     "!r600"},
    {IR_SCALAR(IR_INTEGER),
     "%1 = cmpxchg #P #q, #T #a, #T #b acq_rel monotonic, align 16;"
     "#r = extractvalue {#T, i1} %1, 0; #s{i1} = extractvalue {#T, i1} %1, 1",
     "!r600 !amdgcn"},
    {IR_SCALAR("i(32|64)"),
     "call void @llvm.memmove(#P #q, #P #p, #T #[8|24|64|200], i1 false)",
     "!r600 !amdgcn"},
    {"^target", "#r = load #T, #P #p, align 16"},
    {"^target", "store #T #a, #P #q, align 16"},
};

llvm::ArrayRef<Operation> commonOperations() { return Common; }

} // namespace rafuzz::gen::ir
