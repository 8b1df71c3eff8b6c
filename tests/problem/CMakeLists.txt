target_sources(rafuzz-tests PRIVATE
  CostTest.cpp
  ExternalTest.cpp
  FilesTest.cpp
  GeneratedTest.cpp
  RulesTest.cpp
  TextTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_linear_scan)
add_dependencies(rafuzz-tests rafuzz-linear-scan)

if(TARGET rafuzz_library)
  target_sources(rafuzz-tests PRIVATE PackageTest.cpp)
  target_compile_definitions(rafuzz-tests PRIVATE
    RAFUZZ_BINARY_DIR="${PROJECT_BINARY_DIR}" RAFUZZ_COMPILER="${CMAKE_CXX_COMPILER}"
    RAFUZZ_SYSROOT="${CMAKE_SYSROOT}" RAFUZZ_LINKER_FLAGS="${CMAKE_EXE_LINKER_FLAGS}")
endif()
