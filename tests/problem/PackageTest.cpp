// The project of docs/other-allocators.md, against an installation.

#include "tests/harness/CommandLine.h"

using namespace testing;

namespace rafuzz {
namespace {

using InstalledLibrary = CommandLine;

TEST_F(InstalledLibrary, ServesTheManualsProject) {
  auto Extract = [](const std::string &Language, const std::string &File) {
    return "sed -n '/^```" + Language + "$/,/^```$/{/^```/!p}' '" +
           RAFUZZ_SOURCE_DIR "/docs/other-allocators.md' >" + File + " && ";
  };
  const std::string Build = "cmake --build build >&2 && build/allocator-test";
  Reply R = shell(
      "cmake --install '" RAFUZZ_BINARY_DIR "' --prefix \"$PWD/usr\" >&2 && " +
      Extract("cmake", "CMakeLists.txt") + Extract("cpp", "AllocatorTest.cpp") +
      "cmake -G Ninja -B build -DCMAKE_PREFIX_PATH=\"$PWD/usr\" "
      // A fetched LLVM has a C library of its own.
      "-DCMAKE_SYSROOT='" RAFUZZ_SYSROOT
      "' -DCMAKE_EXE_LINKER_FLAGS='" RAFUZZ_LINKER_FLAGS "' "
      "-DCMAKE_CXX_COMPILER='" RAFUZZ_COMPILER "' >&2 && " +
      Build);
  EXPECT_EQ(R.Code, 0) << R.Out << R.Err;
  EXPECT_EQ(shell("grep -rni llvm/ usr/include").Out, "");
  EXPECT_EQ(
      shell("$TOOLS/llvm-nm -DC --defined-only $(find usr -name librafuzz.so) "
            "| grep -v ' rafuzz::problem::'")
          .Out,
      "");

  R = shell("sed -i 's/Each.Value . MostValueBytes/Each.Value/' "
            "AllocatorTest.cpp && " +
            Build);
  EXPECT_THAT(R.Out, HasSubstr("two live values share a spill slot"));
}

} // namespace
} // namespace rafuzz
