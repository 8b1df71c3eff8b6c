find_package(GTest REQUIRED)
include(GoogleTest)

# The tests of all folders link into one program, to link LLVM only once. Each
# folder adds its files with target_sources.
add_executable(rafuzz-tests
  support/DialectTest.cpp
  support/IRTextTest.cpp
  support/MIRModuleTest.cpp
  support/MIRTextTest.cpp
  support/SplicerTest.cpp)
target_link_libraries(rafuzz-tests PRIVATE rafuzz_support GTest::gmock GTest::gtest_main)
target_precompile_headers(rafuzz-tests PRIVATE
  ${PROJECT_SOURCE_DIR}/support/Precompiled.h <gmock/gmock.h> <gtest/gtest.h>)
target_compile_options(rafuzz-tests PRIVATE -O0)
target_compile_definitions(rafuzz-tests PRIVATE
  RAFUZZ_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  RAFUZZ_LLC="${RAFUZZ_LLVM_TOOLS}/llc")

add_subdirectory(generators)
add_subdirectory(oracles)
add_subdirectory(problem)
add_subdirectory(reports)
add_subdirectory(harness)

rafuzz_unite_folders(rafuzz-tests)
gtest_discover_tests(rafuzz-tests DISCOVERY_MODE PRE_TEST)
