summary: the scheduler stretches the life of a fixed register until no assignment is left
versions: 19 to main
files: [regressions/x86-out-of-registers.ll]
recognize:
  titles: 'gave-up in machine-scheduler .*'
  cure: enable-misched=0
