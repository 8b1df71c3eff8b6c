# Recompiles LLVM's allocation passes with assertions and coverage, and the later
# ones with coverage. Linked ahead of LLVM's static libraries, the objects take
# the place of the packaged ones.

set(RAFUZZ_LLVM_SOURCE "" CACHE PATH
  "The llvm folder of the source that LLVM_DIR was built from (default: Debian's)")

if(NOT RAFUZZ_LLVM_SOURCE)
  if(NOT LLVM_DIR MATCHES "^/usr/lib/llvm-")
    message(FATAL_ERROR "Set RAFUZZ_LLVM_SOURCE to the source of LLVM ${LLVM_PACKAGE_VERSION}")
  endif()
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/helpers/fetch-llvm-source ${LLVM_VERSION_MAJOR}
    OUTPUT_VARIABLE RAFUZZ_LLVM_SOURCE OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
endif()

set(passes
  AllocationOrder CalcSpillWeights DetectDeadLanes ExpandPostRAPseudos InlineSpiller
  InterferenceCache LiveInterval LiveIntervalCalc LiveIntervalUnion LiveIntervals
  LiveRangeCalc LiveRangeEdit LiveRegMatrix LiveStacks LiveVariables
  MachineCopyPropagation PHIElimination PHIEliminationUtils ProcessImplicitDefs
  RegAllocBase RegAllocBasic RegAllocEvictionAdvisor RegAllocFast RegAllocGreedy
  RegAllocPBQP RegAllocPriorityAdvisor RegisterCoalescer RenameIndependentSubregs
  SpillPlacement SplitKit StackSlotColoring TargetInstrInfo TwoAddressInstructionPass
  VirtRegMap)
set(later_passes
  BranchFolding BranchRelaxation BreakFalseDeps ExecutionDomainFix FixupStatepointCallerSaved
  MachineBlockPlacement MachineLICM MachineLateInstrsCleanup MachineSink PrologEpilogInserter
  RegisterScavenging ScheduleDAGInstrs ShrinkWrap TailDuplicator)
foreach(list passes later_passes)
  list(TRANSFORM ${list} REPLACE ".+" "${RAFUZZ_LLVM_SOURCE}/lib/CodeGen/\\0.cpp")
endforeach()

# Before two of its fatal errors, this file runs the machine verifier. No process
# recovers from an abort there, so a known bug would end a fuzz target.
set(original ${RAFUZZ_LLVM_SOURCE}/lib/CodeGen/LiveRangeCalc.cpp)
set(edited ${CMAKE_CURRENT_BINARY_DIR}/CodeGen/LiveRangeCalc.cpp)
file(READ ${original} text)
string(REGEX REPLACE "MBB->getParent\\(\\)->verify\\([^;]*\\)" "" text "${text}")
file(CONFIGURE OUTPUT ${edited} CONTENT "@text@" @ONLY)
list(REMOVE_ITEM passes ${original})
list(APPEND passes ${edited})

# Only edges are counted. Tracing anything else is slow, and the mutator makes no use of it.
file(READ ${CMAKE_CURRENT_LIST_DIR}/coverage-flags.txt coverage)
separate_arguments(coverage NATIVE_COMMAND "${coverage}")

add_library(rafuzz_llvm_passes OBJECT ${passes} ${later_passes})
set_target_properties(rafuzz_llvm_passes PROPERTIES CXX_STANDARD 17)
target_compile_options(rafuzz_llvm_passes PRIVATE
  -w -O1 -UNDEBUG -fno-exceptions ${coverage}
  # A sanitizer's report ends the process, and a signal can be told from a known bug.
  -fsanitize-trap=null)
set_source_files_properties(${later_passes} PROPERTIES COMPILE_OPTIONS -DNDEBUG)
target_link_libraries(rafuzz_support INTERFACE
  $<TARGET_OBJECTS:rafuzz_llvm_passes> ${RAFUZZ_LIBFUZZER})
add_dependencies(rafuzz_support rafuzz_llvm_passes)

# An llc with the same passes, to compare `--llc` and other fuzzers against. A
# checkout for the fuzz targets alone lacks its source.
if(NOT EXISTS ${RAFUZZ_LLVM_SOURCE}/tools/llc)
  return()
endif()
llvm_map_components_to_libnames(llc_libraries IRPrinter Passes Remarks)
add_executable(rafuzz-llc EXCLUDE_FROM_ALL
  ${RAFUZZ_LLVM_SOURCE}/tools/llc/llc.cpp ${RAFUZZ_LLVM_SOURCE}/tools/llc/NewPMDriver.cpp)
set_target_properties(rafuzz-llc PROPERTIES OUTPUT_NAME llc CXX_STANDARD 17 ENABLE_EXPORTS ON)
target_compile_options(rafuzz-llc PRIVATE -w -O0)
target_link_libraries(rafuzz-llc PRIVATE
  rafuzz_llvm_passes ${llvm_libraries} ${llc_libraries} ${RAFUZZ_LIBFUZZER})
