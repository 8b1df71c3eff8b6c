summary: tuples take all the registers that a narrow operand beside them may have
versions: 19 to main
files: [findings/aarch64-fast-tuples-over-narrow-class.mir]
found:
  verdict: gave-up
  pass: regallocfast
  needs: '`-O0`'
  doubt: The error is false, but LLVM's allocators do not promise to find every assignment
  tracker: none found
recognize:
  titles: 'gave-up in .*|crash in regallocfast .*no reload in start block.*'
  remove: narrowOperandBesideTuple
