summary: R600 has no spill code
versions: 19 to main
recognize:
  titles: '.*: the target cannot spill.*'
