summary: the epilogue frees eight bytes by popping into a register that the convention keeps
versions: 19
files: [regressions/x86-pop-over-preserved-register.mir]
recognize:
  titles: 'wrong in prologepilog \(x86\): a callee-saved register is not restored'
  sign: "holds no defined value\n[^\n]*= frame-destroy POP64r"
