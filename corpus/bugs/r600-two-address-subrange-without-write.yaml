summary: the lanes that a REG_SEQUENCE leaves out keep a value that no instruction writes
versions: main
files: [findings/r600-two-address-subrange-without-write.mir]
found:
  verdict: crash
  pass: twoaddressinstruction
  tracker: none found
recognize:
  titles: 'crash in (register-coalescer|rename-independent-subregs) .*: killed in (JoinVals::|stripValuesNotDefiningMask|MachineInstr::setRegisterDefReadUndef).*|malformed in .*: No instruction at VNInfo def index'
  remove: sequenceWithGaps
