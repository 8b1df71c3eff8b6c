target_sources(rafuzz-tests PRIVATE
  BadInputTest.cpp
  CaseRunnerTest.cpp
  CheckTest.cpp
  CommandLine.cpp
  CompareTest.cpp
  CorpusTest.cpp
  CostlyBugsTest.cpp
  FalseGreenTest.cpp
  FormJudgeTest.cpp
  FromIRTest.cpp
  FuzzTest.cpp
  GuidedTest.cpp
  HelpTest.cpp
  LiftTest.cpp
  LlcFlagsTest.cpp
  ManualTest.cpp
  MenderTest.cpp
  OutsideTest.cpp
  PaceTest.cpp
  PairsTest.cpp
  PassesTest.cpp
  PassTableTest.cpp
  ProcessPoolTest.cpp
  ProjectTest.cpp
  ReduceTest.cpp
  ReleasedTest.cpp
  ReportTest.cpp
  SpanTest.cpp
  TriageTest.cpp
  TrustTest.cpp
  TunerTest.cpp
  UnattendedTest.cpp
  UntrustedFileTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_cli)

# LLVM's symbols come from the llc that loads it.
add_library(rafuzz-test-allocator MODULE PluginAllocator.cpp)
add_library(rafuzz-test-no-exchange MODULE NoExchange.cpp)

add_dependencies(rafuzz-tests rafuzz fuzz-targets rafuzz-test-allocator
  rafuzz-test-no-exchange)
target_compile_definitions(rafuzz-tests PRIVATE
  RAFUZZ_CMAKE="${CMAKE_COMMAND}"
  RAFUZZ_BINARY_DIR="${PROJECT_BINARY_DIR}"
  RAFUZZ_LLVM_TOOLS="${RAFUZZ_LLVM_TOOLS}"
  RAFUZZ_PROGRAM="$<TARGET_FILE:rafuzz>"
  RAFUZZ_TEST_NO_EXCHANGE="$<TARGET_FILE:rafuzz-test-no-exchange>"
  RAFUZZ_TEST_ALLOCATOR="$<TARGET_FILE:rafuzz-test-allocator>")
