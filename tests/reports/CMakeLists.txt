target_sources(rafuzz-tests PRIVATE CrashLogTest.cpp FindingTest.cpp HistoryTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_renderers)
