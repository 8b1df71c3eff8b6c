summary: the base pointer is pushed between a call and its arguments on the stack
versions: 22
files: [findings/x86-base-pointer-pushed-after-arguments.ll]
found:
  verdict: wrong
  pass: prologepilog
  needs: '`regcall`'
  tracker: none found
recognize:
  titles: 'wrong in prologepilog \(x86\): a use reads the wrong value'
  sign: 'CALL.*the stack at .*PUSH(32r \$esi|64r \$rbx),'
fix: |
  Target/X86/X86FrameLowering.cpp
  4642a
    bool EndsInCall = KillMI->isCall();
  4643s/KillMI->isCall()/std::any_of(KillMI, std::next(DefMI), [](MachineInstr \&Each) { return Each.isCall(); })/
  4656s/while (/&EndsInCall \&\& /
