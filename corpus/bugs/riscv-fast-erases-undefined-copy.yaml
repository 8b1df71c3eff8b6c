summary: a copy of an undefined value is erased, and its register is read with no write
versions: 19 to main
files: [findings/riscv-fast-erases-undefined-copy.mir]
found:
  verdict: malformed
  pass: regallocfast
  needs: fast
  tracker: none found
  doubt: Only the machine verifier objects
recognize:
  titles: 'malformed in regallocfast .*: Using an undefined physical register'
  remove: undefinedValue
fix: |
  CodeGen/RegAllocFast.cpp
  1719s/== 2/& \&\& !MI.getOperand(1).isUndef()/
