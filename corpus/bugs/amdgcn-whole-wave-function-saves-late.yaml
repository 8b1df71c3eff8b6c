summary: a whole-wave function keeps the mask in a callee-saved register before that is saved
versions: 22 to main
files: [findings/amdgcn-whole-wave-function-saves-late.ll]
found:
  verdict: wrong
  pass: si-lower-sgpr-spills
recognize:
  titles: 'wrong in (si-lower-sgpr-spills|greedy) \(amdgcn\): a use reads the wrong value'
  sign: SI_WHOLE_WAVE_FUNC_RETURN
