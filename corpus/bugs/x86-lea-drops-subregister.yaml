summary: an add becomes an LEA without its sub-register index
versions: 19
files: [regressions/x86-lea-drops-subregister.mir]
recognize:
  titles: 'wrong in twoaddressinstruction \(x86\): the subtarget has no such instruction'
  remove: partAddedTo
