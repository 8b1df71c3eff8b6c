#include "support/Files.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace rafuzz {

static Error failure(const Twine &Path, std::error_code Problem) {
  return Problem ? createFileError(Path, Problem) : Error::success();
}

Error makeFolder(const Twine &Path) {
  return failure(Path, sys::fs::create_directories(
                           Path, /*IgnoreExisting=*/true, sys::fs::all_all));
}

Expected<std::vector<std::string>> listFolder(const Twine &Folder) {
  std::vector<std::string> Paths;
  std::error_code Problem;
  for (sys::fs::directory_iterator Each(Folder, Problem), End;
       Each != End && !Problem; Each.increment(Problem))
    Paths.push_back(Each->path());
  if (Problem && Problem != std::errc::no_such_file_or_directory)
    return failure(Folder, Problem);
  sort(Paths);
  return Paths;
}

Expected<std::string> decodeText(const Twine &Name, StringRef Bytes) {
  if (hasUTF16ByteOrderMark(ArrayRef(Bytes.data(), Bytes.size())))
    return createStringError(
        std::make_error_code(std::errc::illegal_byte_sequence),
        Name + ":1: the file is UTF-16; save it as UTF-8");
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes.str();
}

Expected<std::string> readFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return failure(Path, File.getError());
  return decodeText(Path, (*File)->getBuffer());
}

static std::error_code write(StringRef Path, StringRef Text) {
  std::error_code Problem;
  raw_fd_ostream OS(Path, Problem);
  if (Problem)
    return Problem;
  OS << Text;
  OS.close();
  Problem = OS.error();
  OS.clear_error();
  return Problem;
}

Error writeFile(const Twine &Path, StringRef Text) {
  return failure(Path, write(Path.str(), Text));
}

Expected<std::string> resolveOutput(StringRef Path) {
  SmallString<128> Real;
  if (!sys::fs::exists(Path))
    return Path.str();
  if (!sys::fs::is_regular_file(Path) || sys::fs::real_path(Path, Real))
    return createStringError(Path + ": not a regular file");
  return Real.str().str();
}

// LLVM's writeToOutput would take over SIGINT, and abort on a full disk.
Error replaceFile(const Twine &Path, StringRef Text) {
  if (sys::fs::file_type Type = sys::fs::get_file_type(Path, /*Follow=*/false);
      !is_contained(
          {sys::fs::file_type::status_error, sys::fs::file_type::file_not_found,
           sys::fs::file_type::regular_file, sys::fs::file_type::symlink_file},
          Type))
    return createStringError(Path + ": not a regular file");
  SmallString<16> Suffix;
  sys::fs::createUniquePath("%%%%%%%%", Suffix, /*MakeAbsolute=*/false);
  std::string Draft = (Path + DraftMark + Suffix).str();
  std::error_code Problem = write(Draft, Text);
  if (!Problem)
    Problem = sys::fs::rename(Draft, Path);
  if (Problem)
    std::ignore = sys::fs::remove(Draft);
  return failure(Path, Problem);
}

} // namespace rafuzz
