#include "reports/Files.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace rafuzz {

static Error failure(const Twine &Path, std::error_code Problem) {
  return Problem ? createFileError(Path, Problem) : Error::success();
}

Error makeFolder(const Twine &Path) {
  return failure(Path, sys::fs::create_directories(Path));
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

Expected<std::string> readFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return failure(Path, File.getError());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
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

// LLVM's writeToOutput would take over SIGINT, and abort on a full disk.
Error replaceFile(const Twine &Path, StringRef Text) {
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

Error damaged(const Twine &Path, const Twine &How) {
  return createStringError(std::make_error_code(std::errc::bad_message),
                           Path + ": damaged: " + How);
}

bool isTooNew(Error E) {
  return errorToErrorCode(std::move(E)) == std::errc::not_supported;
}

Expected<json::Object> readRecord(const Twine &Path, int Newest) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Parsed = json::parse(*Text);
  if (!Parsed)
    return damaged(Path, toString(Parsed.takeError()));
  json::Object *Fields = Parsed->getAsObject();
  auto Format = Fields ? Fields->getInteger("format") : std::nullopt;
  if (!Format)
    return damaged(Path, "no \"format\"");
  if (*Format > Newest)
    return createStringError(std::make_error_code(std::errc::not_supported),
                             Path + ": format " + Twine(*Format) +
                                 " is from a newer rafuzz; this one reads " +
                                 Twine(Newest));
  return std::move(*Fields);
}

std::string recordText(json::Object Fields) {
  return formatv("{0:2}\n", json::Value(std::move(Fields)));
}

double currentTime() {
  return std::chrono::duration<double>(
             std::chrono::system_clock::now().time_since_epoch())
      .count();
}

std::string timeText(double Time) {
  return formatv("{0:%Y-%m-%dT%H:%M:%SZ}", sys::toUtcTime(std::time_t(Time)));
}

} // namespace rafuzz
