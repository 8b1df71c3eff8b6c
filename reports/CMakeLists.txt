rafuzz_library(rafuzz_reports
  CampaignSummary.cpp
  CrashLog.cpp
  FindingStore.cpp
  Outcome.cpp
  Suppressions.cpp
  Tally.cpp)
target_link_libraries(rafuzz_reports PUBLIC rafuzz_oracles)
