summary: out of registers, the allocator ties a result to one that the call clobbers
versions: 19 to main
files: [assertions/aarch64-fast-statepoint-tied.mir]
recognize:
  titles: 'crash in regallocfast .*tied def assigned to clobbered register.*'
