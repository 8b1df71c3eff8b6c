cmake_minimum_required(VERSION 3.25)
project(rafuzz VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(LLVM REQUIRED CONFIG)
message(STATUS "Using LLVM ${LLVM_PACKAGE_VERSION} from ${LLVM_DIR}")

option(RAFUZZ_WERROR "Stop at a warning" OFF)
option(RAFUZZ_UNITY "Compile the files of each folder as one" ON)

add_compile_options(-Wall -Wextra)
if(RAFUZZ_WERROR)
  # LLVM main deprecates something every week, which must not stop a build on it.
  add_compile_options(-Werror -Wno-error=deprecated-declarations)
endif()
# The stable sort of libstdc++ 12 calls what that library itself has deprecated.
add_compile_options(-U__DEPRECATED)
# The installed library is made of the same objects as the program.
add_compile_options(-fPIC -fno-semantic-interposition)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
# An LLVM with expensive checks has other layouts for the standard containers.
if(LLVM_DEFINITIONS MATCHES "EXPENSIVE_CHECKS")
  separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
  add_compile_options(${llvm_definitions})
endif()
include_directories(${PROJECT_SOURCE_DIR} include)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

set(RAFUZZ_LLVM_TOOLS ${LLVM_TOOLS_BINARY_DIR} CACHE PATH "Where the tests find llc and FileCheck")
option(RAFUZZ_INSTRUMENT_LLVM "Recompile LLVM's allocation passes with assertions and coverage" OFF)
set(RAFUZZ_FUZZING_ENGINE "-fsanitize=fuzzer" CACHE STRING "What the fuzz targets link against")

# libFuzzer without its main function, for `rafuzz fuzz --guided`.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-runtime-dir
  OUTPUT_VARIABLE runtime_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
find_library(RAFUZZ_LIBFUZZER REQUIRED
  NAMES clang_rt.fuzzer_no_main clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}
  HINTS ${runtime_folder} ${runtime_folder}/../linux)

# Compiles the files of each folder, two levels deep, as one. That halves the build
# and the linting, and lets small functions inline. File-local names must differ.
function(rafuzz_unite_folders target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX MATCH "^(tests/)?[^/]+(/[^/]+)?" folder ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RAFUZZ_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# A folder's library. All share one precompiled header, since parsing LLVM's
# headers is most of the build time.
function(rafuzz_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC rafuzz_support)
  target_precompile_headers(${name} REUSE_FROM rafuzz_support)
  rafuzz_unite_folders(${name})
endfunction()

add_subdirectory(support)
add_subdirectory(generators)
add_subdirectory(oracles)
add_subdirectory(oracles/execution)
add_subdirectory(reports)
add_subdirectory(harness)
add_subdirectory(examples)

include(support/Install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
