rafuzz_library(rafuzz_reports
  CampaignSummary.cpp
  Causes.cpp
  CrashLog.cpp
  Excuse.cpp
  FindingStore.cpp
  Gaps.cpp
  History.cpp
  Outcome.cpp
  Quality.cpp
  Records.cpp
  RunRecord.cpp
  Suppressions.cpp
  Tally.cpp)
target_link_libraries(rafuzz_reports PUBLIC rafuzz_oracles)

# Apart, so that the fuzz targets build without it.
rafuzz_library(rafuzz_renderers
  Comparison.cpp
  QualityTable.cpp
  Ranking.cpp
  render/Digests.cpp
  render/Exhibit.cpp
  render/Figures.cpp
  render/Filing.cpp
  render/Page.cpp
  render/Quoting.cpp
  render/RankingPage.cpp)
target_link_libraries(rafuzz_renderers PUBLIC rafuzz_reports)
