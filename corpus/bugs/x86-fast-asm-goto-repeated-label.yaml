summary: a result is spilled and killed twice if an asm goto repeats a label
versions: 19 to main
files: [findings/x86-fast-asm-goto-repeated-label.ll]
found:
  verdict: malformed
  pass: regallocfast
  needs: fast
  tracker: none found
recognize:
  titles: 'malformed in regallocfast .*: Using an undefined physical register'
  remove: repeatedLabel
fix: |
  CodeGen/RegAllocFast.cpp
  1137s/Kill/false/
