summary: copy propagation rewrites a debug value that names another register
versions: 19 to main
files: [assertions/r600-propagation-debug-value.mir]
recognize:
  titles: 'crash in machine-cp .*Expected debug value to have some overlap with OldReg.*'
