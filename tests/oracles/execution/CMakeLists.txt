add_executable(rafuzz-cross-check EXCLUDE_FROM_ALL CrossCheck.cpp)
target_link_libraries(rafuzz-cross-check PRIVATE rafuzz_faults rafuzz_harness)
target_precompile_headers(rafuzz-cross-check REUSE_FROM rafuzz_support)

target_sources(rafuzz-tests PRIVATE ExecutionTest.cpp)
