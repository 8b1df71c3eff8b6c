summary: -stress-regalloc shortens the order of registers, and leaves the place of its last change of cost
versions: 19 to main
files: [assertions/riscv-greedy-order-shorter-than-limit.mir]
recognize:
  titles: 'crash in greedy .*OrderLimit <= Order.size.*'
  cure: stress-regalloc=0
