rafuzz_library(rafuzz_harness
  campaign/BatchWorker.cpp
  campaign/Campaign.cpp
  campaign/CaseFinding.cpp
  campaign/CaseRunner.cpp
  campaign/CaseSuspect.cpp
  campaign/Collector.cpp
  campaign/CostlyBugs.cpp
  campaign/IRRunner.cpp
  campaign/Journal.cpp
  campaign/Pace.cpp
  campaign/Worker.cpp
  cases/Case.cpp
  cases/CaseMaker.cpp
  cases/FuzzerInput.cpp
  cases/IRCase.cpp
  cases/ProblemCase.cpp
  cases/RealFunctions.cpp
  cases/Tuner.cpp
  compiler/BuiltIn.cpp
  compiler/Compiler.cpp
  compiler/FilePair.cpp
  execution/ExecutionJudge.cpp
  execution/Objects.cpp
  execution/Snapshots.cpp
  guided/Features.cpp
  guided/Mutator.cpp
  judge/AllocationJudge.cpp
  judge/ChainJudge.cpp
  judge/Checker.cpp
  judge/FormJudge.cpp
  judge/MeasureQuality.cpp
  judge/Handicaps.cpp
  judge/Judge.cpp
  judge/PassJudge.cpp
  judge/SpanJudge.cpp
  judge/Trust.cpp
  outside/Batch.cpp
  outside/Interview.cpp
  outside/Llc.cpp
  outside/OutsideCompiler.cpp
  outside/PassList.cpp
  outside/Portions.cpp
  outside/Printout.cpp
  outside/Stops.cpp
  outside/Walk.cpp
  pipeline/Advisors.cpp
  pipeline/FileFlags.cpp
  pipeline/ImpliedFlags.cpp
  pipeline/KnownLimits.cpp
  pipeline/ListingPrinter.cpp
  pipeline/LlcFlags.cpp
  pipeline/LlcOptions.cpp
  pipeline/PassTable.cpp
  pipeline/Pipeline.cpp
  pipeline/PipelineCache.cpp
  pipeline/Program.cpp
  pipeline/SinglePassFlags.cpp
  pipeline/Source.cpp
  pipeline/Span.cpp
  problem/Allocator.cpp
  problem/AllocatorOfLLVM.cpp
  problem/AnswerFile.cpp
  problem/Conversation.cpp
  problem/Cost.cpp
  problem/External.cpp
  problem/Files.cpp
  problem/Judge.cpp
  problem/Lowering.cpp
  problem/Machines.cpp
  problem/Optimum.cpp
  process/Activity.cpp
  process/Memo.cpp
  process/ProcessPool.cpp
  process/Recovery.cpp
  process/Symbols.cpp
  reduce/Blocks.cpp
  reduce/CallsOfIR.cpp
  reduce/Clone.cpp
  reduce/Draft.cpp
  reduce/EditsOfIR.cpp
  reduce/Flow.cpp
  reduce/Instructions.cpp
  reduce/Mender.cpp
  reduce/Operands.cpp
  reduce/Pressure.cpp
  reduce/Reducer.cpp
  reduce/ReductionQueue.cpp
  reduce/Restart.cpp
  reduce/Search.cpp
  reduce/SearchIR.cpp
  reduce/SinglePass.cpp
  reduce/Surroundings.cpp
  reduce/Tidy.cpp
  reduce/Trial.cpp
  reduce/Workbench.cpp
  reduce/problem/Draft.cpp
  reduce/problem/Edits.cpp
  reduce/problem/Search.cpp
  reduce/problem/Shrink.cpp
  triage/Catalogue.cpp
  triage/Census.cpp
  triage/Edits.cpp
  triage/Expectation.cpp
  triage/FileSuspect.cpp
  triage/FrameTriggers.cpp
  triage/KnownBug.cpp
  triage/OperandTriggers.cpp
  triage/PassTriggers.cpp
  triage/Referee.cpp
  triage/ThreadTriggers.cpp
  triage/Triage.cpp
  triage/Triggers.cpp
  triage/UndefinedTriggers.cpp)
target_link_libraries(rafuzz_harness PUBLIC
  rafuzz_execution rafuzz_generators rafuzz_oracles rafuzz_reports)
target_compile_definitions(rafuzz_harness PRIVATE
  RAFUZZ_LLVM_ASSERTS=$<OR:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>,$<BOOL:${RAFUZZ_INSTRUMENT_LLVM}>>)

# The catalogue is built in, so that an installed rafuzz needs no checkout.
file(GLOB bug_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/bugs/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${bug_files})
foreach(path ${bug_files})
  cmake_path(GET path STEM name)
  file(READ ${path} text)
  string(APPEND bugs "{\"${name}\", R\"bug(${text})bug\"},\n")
endforeach()
file(CONFIGURE OUTPUT BugFiles.inc CONTENT "@bugs@" @ONLY)
target_include_directories(rafuzz_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Apart, so that the fuzz targets build without it.
rafuzz_library(rafuzz_cli
  cli/Arguments.cpp
  cli/BugsCommand.cpp
  cli/CaseOptions.cpp
  cli/CheckCommand.cpp
  cli/Command.cpp
  cli/CompareCommand.cpp
  cli/Completion.cpp
  cli/FileFindings.cpp
  cli/FuzzCommand.cpp
  cli/GenCommand.cpp
  cli/Help.cpp
  cli/LiftCommand.cpp
  cli/ProblemOptions.cpp
  cli/RankCommand.cpp
  cli/ReduceCommand.cpp
  cli/ReduceFolder.cpp
  cli/ReplayCommand.cpp
  cli/ReportCommand.cpp
  cli/ResultPrinter.cpp
  cli/StoredFindings.cpp
  lift/AssemblyText.cpp
  lift/Demonstration.cpp
  lift/Runnable.cpp
  lift/SearchForIR.cpp
  compare/CaseComparer.cpp
  compare/FileComparer.cpp
  compare/Ledger.cpp
  compare/Ranker.cpp
  compare/Regression.cpp
  compare/Shares.cpp
  exhibit/Exhibitor.cpp
  exhibit/ProblemExhibit.cpp
  exhibit/Reporter.cpp
  project/CompileCommands.cpp
  project/Containers.cpp
  project/Inputs.cpp)
target_link_libraries(rafuzz_cli PUBLIC rafuzz_harness rafuzz_renderers)

# This defines symbols that libFuzzer looks for, which a static library would not
# supply.
add_library(rafuzz_fuzzer OBJECT guided/Fuzzer.cpp)
target_link_libraries(rafuzz_fuzzer PUBLIC rafuzz_harness)
target_precompile_headers(rafuzz_fuzzer REUSE_FROM rafuzz_support)

add_library(rafuzz_fuzz_target OBJECT guided/FuzzTarget.cpp)
target_link_libraries(rafuzz_fuzz_target PUBLIC rafuzz_harness)
target_precompile_headers(rafuzz_fuzz_target REUSE_FROM rafuzz_support)

add_custom_target(fuzz-targets)
foreach(target x86 aarch64 r600 riscv64 amdgcn vec-merger aarch64-collect-loh structurizecfg phi-node-elimination)
  add_executable(rafuzz-fuzz-${target} guided/TargetName.cpp)
  target_compile_definitions(rafuzz-fuzz-${target} PRIVATE RAFUZZ_TARGET="${target}")
  target_link_libraries(rafuzz-fuzz-${target} PRIVATE
    rafuzz_fuzz_target rafuzz_fuzzer ${RAFUZZ_FUZZING_ENGINE})
  add_dependencies(fuzz-targets rafuzz-fuzz-${target})
endforeach()

add_executable(rafuzz cli/Main.cpp guided/GuidedWorker.cpp)
target_link_libraries(rafuzz PRIVATE rafuzz_cli rafuzz_fuzzer ${RAFUZZ_LIBFUZZER})
target_compile_definitions(rafuzz PRIVATE RAFUZZ_VERSION="${PROJECT_VERSION}")

# For `find_package(rafuzz)`. An instrumented LLVM needs libFuzzer's runtime.
if(NOT RAFUZZ_INSTRUMENT_LLVM)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/problem/exports.map)
  add_library(rafuzz_library SHARED problem/Library.cpp)
  target_link_libraries(rafuzz_library PRIVATE rafuzz_harness)
  target_link_options(rafuzz_library PRIVATE LINKER:--version-script=${exports},--gc-sections)
  target_compile_features(rafuzz_library PUBLIC cxx_std_20)
  set_target_properties(rafuzz_library PROPERTIES
    OUTPUT_NAME rafuzz EXPORT_NAME rafuzz LINK_DEPENDS ${exports}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()

add_executable(rafuzz-baseline EXCLUDE_FROM_ALL benchmark/Baseline.cpp)
target_link_libraries(rafuzz-baseline PRIVATE rafuzz_harness)
