// Pieces of MIR that the tests of AMDGCN share.

#ifndef RAFUZZ_TESTS_ORACLES_AMDGCNTEXT_H
#define RAFUZZ_TESTS_ORACLES_AMDGCNTEXT_H

#define GCN_EXEC ", implicit $exec;"
#define GCN_SCC ", implicit-def $scc;"
#define GCN_V0 "SI_RETURN implicit $vgpr0;"
#define GCN_S4 "SI_RETURN implicit $sgpr4;"
#define GCN_SETS_EXEC ", implicit-def $exec, implicit-def $scc, implicit $exec;"
#define GCN_REGISTERS                                                          \
  "machineFunctionInfo:\n  stackPtrOffsetReg: '$sgpr32'\n"                     \
  "  frameOffsetReg: '$sgpr33'\n  scratchRSrcReg: "                            \
  "'$sgpr0_sgpr1_sgpr2_sgpr3'\n"

#endif
