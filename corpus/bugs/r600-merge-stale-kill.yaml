summary: the earlier vector is read again after its kill flag
versions: 19 to 23
files: [findings/r600-merge-stale-kill.ll]
found:
  verdict: malformed
  pass: vec-merger
  tracker: none found
recognize:
  titles: 'malformed in vec-merger \(r600\): Using a killed virtual register'
  sign: 'r600_reg128 = (INSERT_SUBREG|COPY)'
fix: |
  Target/AMDGPU/R600OptimizeVectorRegisters.cpp
  186a
    MRI->clearKillFlags(SrcVec);
