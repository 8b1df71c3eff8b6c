summary: a register that only undefined reads name gets a slot that is live nowhere
versions: 22
files: [findings/riscv-spiller-empty-slot.mir]
upstream: pull/194771
found:
  verdict: crash
  pass: stack-slot-coloring
  same-as: x86-coalescer-terminal-rule
  tracker: merged. Like issue 171994, which is open
recognize:
  titles: 'crash in stack-slot-coloring .*: killed in LiveRange::overlapsFrom.*'
  remove: rematerializableValue
