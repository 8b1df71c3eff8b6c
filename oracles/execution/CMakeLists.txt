rafuzz_library(rafuzz_execution
  Calls.cpp
  Execution.cpp
  Interpreter.cpp
  ObjectImage.cpp
  Operands.cpp
  Neutral.cpp
  Pseudos.cpp
  RealMachine.cpp
  RegisterFile.cpp
  Steering.cpp
  Threads.cpp
  Translator.cpp
  Values.cpp
  Witness.cpp
  aarch64/AArch64Host.cpp
  aarch64/AArch64Semantics.cpp
  amdgcn/AMDGCNArithmetic.cpp
  amdgcn/AMDGCNSemantics.cpp
  r600/R600Semantics.cpp
  riscv/RISCVHost.cpp
  riscv/RISCVSemantics.cpp
  riscv/RISCVVectors.cpp
  x86/X86Host.cpp
  x86/X86Meanings.cpp
  x86/X86Semantics.cpp)
find_library(Z3_LIBRARY z3 REQUIRED)
llvm_map_components_to_libnames(linker_libraries RuntimeDyld)
target_link_libraries(rafuzz_execution PRIVATE ${Z3_LIBRARY} ${linker_libraries})
