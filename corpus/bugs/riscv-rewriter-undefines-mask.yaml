summary: the rewriter defines the undefined lanes of a group, though the mask is in one of them
versions: 22 to main
files: [findings/riscv-rewriter-undefines-mask.mir]
found:
  verdict: wrong
  pass: virtregrewriter
  tracker: none found
recognize:
  titles: 'wrong in machine-cp \(riscv\): a use reads the wrong value'
  sign: '\$v0 should hold'
  cure: enable-subreg-liveness=0
fix: |
  CodeGen/VirtRegMap.cpp
  629a
    for (MCRegUnitMaskIterator Units(PhysReg, TRI); Units.isValid(); ++Units) {
      auto [Unit, Lanes] = *Units;
      if (const LiveRange *Fixed = LIS->getCachedRegUnit(Unit))
        if (Fixed->overlaps(BeforeMIUses, MIIndex.getDeadSlot()))
          LiveOutUndefLanes &= ~Lanes;
    }
