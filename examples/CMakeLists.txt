add_library(rafuzz_linear_scan STATIC linear-scan/LinearScan.cpp)
add_executable(rafuzz-linear-scan linear-scan/Main.cpp)
target_link_libraries(rafuzz-linear-scan PRIVATE rafuzz_linear_scan rafuzz_support)
