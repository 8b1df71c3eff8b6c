summary: the lanes chosen for a vector that did not fit are kept for the next one
versions: 19 to main
files: [regressions/r600-vector-merge-stale-map.ll]
recognize:
  titles: 'wrong in vec-merger \(r600\): a channel reads the wrong value'
  remove: vectorWithSeveralKin
fix: |
  Target/AMDGPU/R600OptimizeVectorRegisters.cpp
  151a
    Remap.clear();
