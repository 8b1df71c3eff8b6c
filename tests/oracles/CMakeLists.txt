rafuzz_library(rafuzz_faults FaultInjection.cpp InjectionRun.cpp)
target_link_libraries(rafuzz_faults PUBLIC rafuzz_oracles)

add_executable(rafuzz-inject EXCLUDE_FROM_ALL InjectMain.cpp)
target_link_libraries(rafuzz-inject PRIVATE rafuzz_faults)
target_precompile_headers(rafuzz-inject REUSE_FROM rafuzz_support)

target_sources(rafuzz-tests PRIVATE
  FaultDiagnosticsTest.cpp
  FingerprintTest.cpp
  OracleTest.cpp
  RealCodeTest.cpp
  constraints/CallsTest.cpp
  constraints/CompletenessTest.cpp
  constraints/LiveInsTest.cpp
  frame/AMDGCNFrameTest.cpp
  frame/FrameTest.cpp
  frame/RISCVFrameTest.cpp
  interference/AssignmentTest.cpp
  passes/ChannelsTest.cpp
  passes/HintsTest.cpp
  passes/PhiInjectionTest.cpp
  passes/PhiTest.cpp
  rules/AArch64RulesTest.cpp
  rules/AMDGCNRulesTest.cpp
  rules/GenericRulesTest.cpp
  rules/R600RulesTest.cpp
  rules/RISCVRulesTest.cpp
  rules/RISCVVectorsTest.cpp
  rules/X86FoldsTest.cpp
  rules/X86IdentitiesTest.cpp
  rules/X86RulesTest.cpp
  threads/ThreadsTest.cpp
  values/LatePassesTest.cpp
  values/ValueOracleTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_faults ${Z3_LIBRARY})

add_subdirectory(execution)
