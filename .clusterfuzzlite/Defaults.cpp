// Settings that a fuzz target needs wherever it runs. The build check and a
// person who reproduces a crash start it without its .options file.

#include <cstdlib>
#include <filesystem>

// LLVM's inline allocator poisons memory in the recompiled files, and the
// packaged libraries reuse that memory without unpoisoning it.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

// Going on after a suppressed crash leaks what LLVM held.
extern "C" int __lsan_is_turned_off() { return 1; }

__attribute__((constructor)) static void useSuppressionsBesideProgram() {
  std::filesystem::path File = std::filesystem::read_symlink("/proc/self/exe")
                                   .replace_filename("suppressions.txt");
  if (std::filesystem::exists(File))
    setenv("RAFUZZ_SUPPRESSIONS", File.c_str(), /*overwrite=*/0);
}
