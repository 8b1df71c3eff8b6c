language: c++
base_os_version: ubuntu-24-04
# Other engines do not call the custom mutator, and MemorySanitizer would need
# all of LLVM and Z3 rebuilt.
fuzzing_engines:
  - libfuzzer
sanitizers:
  - address
  - undefined
architectures:
  - x86_64
