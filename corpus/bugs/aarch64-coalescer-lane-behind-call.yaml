summary: a landing pad is taken to get the value that a write of one lane makes behind the call
versions: 22 to main
files: [findings/aarch64-coalescer-lane-behind-call.ll]
found:
  verdict: malformed
  pass: register-coalescer
  needs: '`-verify-coalescing`'
recognize:
  titles: 'malformed in register-coalescer .*: Different value live out of predecessor'
  remove: laneWrittenAfterJump
