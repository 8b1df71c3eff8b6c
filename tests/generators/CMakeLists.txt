target_sources(rafuzz-tests PRIVATE GeneratorTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_harness)
