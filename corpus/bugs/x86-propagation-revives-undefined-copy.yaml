summary: an undefined copy takes the place of a defined one, and its source is erased
versions: 22 to main
files: [findings/x86-propagation-revives-undefined-copy.mir]
found:
  verdict: wrong
  pass: machine-cp
  tracker: none found
recognize:
  titles: 'wrong in machine-cp .*: a use reads the wrong value'
  sign: "= COPY \\$[^\n]*\n *(overwritten here|with what was written here)"
  remove: copyOfUndefinedLanes
fix: |
  CodeGen/MachineCopyPropagation.cpp
  617a
    if (PrevCopyOperands->Source->isUndef() )
      return false;
