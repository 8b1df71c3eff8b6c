target_sources(rafuzz-tests PRIVATE GeneratorTest.cpp IRGeneratorTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_harness)
