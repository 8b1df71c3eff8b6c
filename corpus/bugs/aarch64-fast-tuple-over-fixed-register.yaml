summary: costing a tuple stops at its first occupied unit, and misses a clobbered one
versions: 19 to main
files: [findings/aarch64-fast-tuple-over-fixed-register.ll]
found:
  verdict: wrong
  pass: regallocfast
  needs: '`-O0`'
  witness: Interpreter
  tracker: none found
recognize:
  titles: 'wrong in regallocfast \(aarch64\): (an early clobber overlaps .*|a use reads the wrong value)'
  remove: crowdedAssembly
fix: |
  CodeGen/RegAllocFast.cpp
  820a
    for (MCRegUnit Unit : TRI->regunits(PhysReg))
      if (getRegUnitState(Unit) == regPreAssigned)
        return spillImpossible;
