summary: only the tied one of two undefined reads of a register is folded into the slot
versions: 19 to main
files: [findings/x86-spiller-folds-undefined-read.mir]
found:
  verdict: wrong
  pass: spiller
  witness: Interpreter
  tracker: none found
  doubt: 'It breaks the same promise as `x86-two-address-undefined-reads`, in other code: that `undef` reads of one register in one instruction agree'
recognize:
  titles: 'wrong in spiller .*: two undefined reads .*'
  remove: twoUndefinedReads
fix: |
  CodeGen/InlineSpiller.cpp
  1245a
    auto IsUndefRead = [](std::pair<MachineInstr *, unsigned> Op) {
      const MachineOperand &MO = Op.first->getOperand(Op.second);
      return MO.isUse() && MO.isUndef();
    };
  1246s/(fold/(count_if(Ops, IsUndefRead) < 2 \&\& fold/
