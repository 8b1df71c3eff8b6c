llvm_map_components_to_libnames(llvm_libraries
  AllTargetsAsmParsers AllTargetsCodeGens AllTargetsDescs AllTargetsInfos
  Analysis AsmParser BitReader BitWriter CodeGen Core Demangle IRReader MC MIRParser Object ScalarOpts
  SelectionDAG Support Target TargetParser TransformUtils Vectorize)

add_library(rafuzz_support STATIC
  Bitcode.cpp
  Families.cpp
  Files.cpp
  IRText.cpp
  MemoryFile.cpp
  MIRModule.cpp
  MIRText.cpp
  NamePattern.cpp
  Process.cpp
  Splicer.cpp
  Targets.cpp
  dialect/AsmOperands.cpp
  dialect/Dialect.cpp
  dialect/FloatLiterals.cpp
  dialect/IRSyntax.cpp
  dialect/Misprints.cpp
  dialect/Scanning.cpp
  dialect/VectorNames.cpp
  problem/Fit.cpp
  problem/Flaws.cpp
  problem/Machine.cpp
  problem/Printer.cpp
  problem/Reader.cpp
  problem/Serve.cpp)
target_link_libraries(rafuzz_support PUBLIC ${llvm_libraries})
target_precompile_headers(rafuzz_support PRIVATE Precompiled.h)
rafuzz_unite_folders(rafuzz_support)

if(RAFUZZ_INSTRUMENT_LLVM)
  include(Instrumented.cmake)
endif()
