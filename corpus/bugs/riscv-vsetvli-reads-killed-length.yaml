summary: a vsetvli reads a length after the instruction that is marked as its last use
versions: 22 to 23
files: [findings/riscv-vsetvli-reads-killed-length.ll]
found:
  verdict: malformed
  pass: riscv-insert-vsetvli
  needs: '`-O0`'
recognize:
  titles: 'malformed in riscv-insert-vsetvli .*: Using a killed virtual register'
  sign: PseudoVSETVLI
fix: |
  Target/RISCV/RISCVInsertVSETVLI.cpp
  242a
    MRI->clearKillFlags(AVLReg);
