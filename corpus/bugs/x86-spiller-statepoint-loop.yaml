summary: a statepoint's operand is rematerialized and spilled without end
versions: 22 to main
files: [findings/x86-spiller-statepoint-loop.mir]
found:
  verdict: hang
  pass: spiller
  needs: basic or PBQP
  from-ir: 'with `-use-registers-for-deopt-values`'
  tracker: none found
  doubt: 'LLVM has `-restrict-statepoint-remat` to avoid it, so the limit is probably known'
recognize:
  titles: '(hang|gave-up) in (greedy|regallocbasic|regallocpbqp|virtregrewriter) .*|crash in (greedy|regallocbasic|regallocpbqp|virtregrewriter) .*: out of memory'
  cure: restrict-statepoint-remat=1
fix: |
  CodeGen/InlineSpiller.cpp
  590,591d
