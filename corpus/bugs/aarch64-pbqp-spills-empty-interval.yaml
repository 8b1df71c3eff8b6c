summary: a register that is live nowhere is spilled
versions: 19 to main
files: [assertions/aarch64-pbqp-spills-empty-interval.mir]
recognize:
  titles: 'crash in regallocpbqp .*Empty spill range.*'
