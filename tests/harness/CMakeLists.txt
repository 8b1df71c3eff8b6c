target_sources(rafuzz-tests PRIVATE
  BadInputTest.cpp
  CheckTest.cpp
  CommandLine.cpp
  CorpusTest.cpp
  FuzzTest.cpp
  GuidedTest.cpp
  LlcFlagsTest.cpp
  MenderTest.cpp
  OutsideTest.cpp
  ProcessPoolTest.cpp
  ReduceTest.cpp
  SpanTest.cpp
  TunerTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_harness)

# LLVM's symbols come from the llc that loads it.
add_library(rafuzz-test-allocator MODULE PluginAllocator.cpp)

add_dependencies(rafuzz-tests rafuzz fuzz-targets rafuzz-test-allocator)
target_compile_definitions(rafuzz-tests PRIVATE
  RAFUZZ_PROGRAM="$<TARGET_FILE:rafuzz>"
  RAFUZZ_TEST_ALLOCATOR="$<TARGET_FILE:rafuzz-test-allocator>")
