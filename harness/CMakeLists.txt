rafuzz_library(rafuzz_harness
  campaign/Campaign.cpp
  campaign/Case.cpp
  campaign/CaseMaker.cpp
  campaign/CaseRunner.cpp
  campaign/Collector.cpp
  campaign/Worker.cpp
  check/Checker.cpp
  check/InProcess.cpp
  check/Pair.cpp
  check/ThroughLlc.cpp
  cli/Arguments.cpp
  cli/CheckCommand.cpp
  cli/Command.cpp
  cli/FuzzCommand.cpp
  cli/GenCommand.cpp
  execution/ExecutionJudge.cpp
  execution/Snapshots.cpp
  outside/Batch.cpp
  outside/Llc.cpp
  outside/Stops.cpp
  pipeline/KnownLimits.cpp
  pipeline/LlcFlags.cpp
  pipeline/LlcOptions.cpp
  pipeline/Pipeline.cpp
  pipeline/Program.cpp
  pipeline/Source.cpp
  pipeline/Span.cpp
  pipeline/SpanJudge.cpp
  process/Activity.cpp
  process/ProcessPool.cpp
  process/Symbols.cpp)
target_link_libraries(rafuzz_harness PUBLIC
  rafuzz_execution rafuzz_generators rafuzz_oracles rafuzz_reports)

add_executable(rafuzz cli/Main.cpp)
target_link_libraries(rafuzz PRIVATE rafuzz_harness)
target_compile_definitions(rafuzz PRIVATE RAFUZZ_VERSION="${PROJECT_VERSION}")

add_executable(rafuzz-baseline EXCLUDE_FROM_ALL benchmark/Baseline.cpp)
target_link_libraries(rafuzz-baseline PRIVATE rafuzz_harness)
