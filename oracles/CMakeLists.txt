rafuzz_library(rafuzz_oracles
  Verdict.cpp)
