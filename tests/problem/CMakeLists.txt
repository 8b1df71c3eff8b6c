target_sources(rafuzz-tests PRIVATE
  FilesTest.cpp
  GeneratedTest.cpp
  RulesTest.cpp
  TextTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_linear_scan)
add_dependencies(rafuzz-tests rafuzz-linear-scan)
