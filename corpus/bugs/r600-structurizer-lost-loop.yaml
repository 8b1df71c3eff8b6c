summary: R600 does not run unify-loop-exits first, and a back edge is lost
versions: 19 to main
files: [findings/r600-structurizer-lost-loop.ll]
found:
  verdict: wrong
  pass: structurizecfg
  same-as: r600-structurizer-irreducible
  needs: '`-O0`'
  witness: '`lli`'
  tracker: none found
recognize:
  titles: 'wrong in structurizecfg .*: the blocks run in another order'
  remove: loopWithSeveralExits
