summary: only AdrpAdd checks for reads of the register that the linker writes early
versions: 19 to main
files: [findings/aarch64-hint-early-write-destroys.mir]
found:
  verdict: wrong
  pass: aarch64-collect-loh
  witness: Linker
  tracker: none found
  doubt: 'One fix might cover it and the known `aarch64-loh-unsound`, which has a write where this has a read'
recognize:
  titles: 'wrong in aarch64-collect-loh \(aarch64\): a hint''s early write destroys a live value'
  sign: 'begins the hint Adrp(LdrGot|AddLdr|AddStr)'
