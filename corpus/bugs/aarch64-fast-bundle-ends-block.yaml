summary: the allocator reads past a bundle that ends its block or comes before a branch
versions: 19 to main
files: [assertions/aarch64-fast-bundle-ends-block.mir]
recognize:
  titles: 'crash in regallocfast .*(setPhysReg|isKnownSentinel|with a " "bundled MI|missing key).*'
  remove: bundle
