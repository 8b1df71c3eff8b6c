summary: the last copy of a dead REG_SEQUENCE gets no dead flag, though its interval ends there
versions: main
files: [findings/aarch64-two-address-dead-sequence-unmarked.mir]
found:
  verdict: crash
  pass: twoaddressinstruction
  tracker: none found
recognize:
  titles: 'crash in spiller .*: killed in InlineSpiller::postOptimization.*|malformed in .*: Instruction ending live segment on dead slot has no dead flag'
  remove: deadSequence
