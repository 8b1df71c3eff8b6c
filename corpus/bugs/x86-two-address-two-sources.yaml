summary: an assertion forbids copies into one register from two physical ones
versions: 19 to main
files: [assertions/x86-two-address-two-sources.mir]
recognize:
  titles: 'crash in twoaddressinstruction .*Can''t map to two src physical registers.*'
