#include "harness/pipeline/Source.h"

#include "support/Files.h"
#include "support/problem/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace rafuzz {

static Error tooLarge(StringRef Path) {
  return createStringError(Path + ": larger than the limit of " +
                           Twine(Source::MaxMegabytes) + " MB");
}

/// A pipe has no size, so the limit is applied while reading.
static Expected<std::string> readToEnd(StringRef Name, sys::fs::file_t File) {
  std::string Bytes;
  std::array<char, 1 << 16> Chunk;
  for (size_t Size = 1; Size; Bytes.append(Chunk.data(), Size)) {
    if (Bytes.size() > Source::MaxMegabytes << 20)
      return tooLarge(Name);
    if (Error E = sys::fs::readNativeFile(File, Chunk).moveInto(Size))
      return createFileError(Name, std::move(E));
  }
  return decodeText(Name, Bytes);
}

static Expected<std::string> readFileOrPipe(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code Problem = sys::fs::status(Path, Status))
    return createStringError(Path + ": " + Problem.message());
  if (!sys::fs::is_regular_file(Status) &&
      Status.type() != sys::fs::file_type::fifo_file)
    return createStringError(Path + ": not a regular file or a pipe");
  if (Status.getSize() > Source::MaxMegabytes << 20)
    return tooLarge(Path);
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return createFileError(Path, File.takeError());
  Expected<std::string> Text = readToEnd(Path, *File);
  std::ignore = sys::fs::closeFile(*File);
  return Text;
}

/// The first line after the comments decides. If it begins neither language,
/// the name says whose error the user would expect.
static bool isMIR(const Source &Input) {
  if (Input.isBitcode())
    return false;
  for (StringRef Line : split(Input.Text, '\n')) {
    if (Line.trim().empty() || is_contained(StringRef("#;"), Line.ltrim()[0]))
      continue;
    auto Begins = [&](StringRef Start) { return Line.starts_with(Start); };
    if (any_of(ArrayRef<StringRef>{"---", "%YAML", "name:"}, Begins))
      return true;
    if (any_of(ArrayRef<StringRef>{"define ", "declare ", "target ", "module ",
                                   "source_filename", "attributes ", "@", "%",
                                   "$", "!"},
               Begins))
      return false;
    break;
  }
  return StringRef(Input.Name).ends_with_insensitive(".mir");
}

Expected<Source> Source::read(StringRef Path) {
  Source Result{Path == "-" ? "<stdin>" : Path.str(), ""};
  if (Error E = (Path == "-" ? readToEnd(Result.Name, sys::fs::getStdinHandle())
                             : readFileOrPipe(Path))
                    .moveInto(Result.Text))
    return E;
  Result.IsMIR = isMIR(Result);
  StringRef Text = Result.Text;
  if (Text.trim().empty())
    return createStringError(Result.Name + ":1: the file is empty");
  // The MIR parser would take it for the end of the file, and say nothing.
  if (Result.IsMIR && Text.contains('\0'))
    return Result.errorAt(StringRef("\0", 1),
                          "a NUL byte, which MIR cannot hold");
  return Result;
}

bool Source::isBitcode() const {
  StringRef Bytes = Text;
  return llvm::isBitcode(Bytes.bytes_begin(), Bytes.bytes_end());
}

bool Source::isProblem() const { return problem::isProblemText(Text); }

static Error errorWhere(const Source &Input,
                        function_ref<bool(StringRef)> IsTheLine,
                        const Twine &Message) {
  size_t Found = 1;
  size_t Number = 0;
  for (StringRef Line : split(Input.Text, '\n')) {
    ++Number;
    if (IsTheLine(Line)) {
      Found = Number;
      break;
    }
  }
  return createStringError(Input.Name + ":" + Twine(Found) + ": " + Message);
}

Error Source::errorAt(StringRef Landmark, const Twine &Message) const {
  return errorWhere(
      *this, [&](StringRef Line) { return Line.contains(Landmark); }, Message);
}

Error Source::errorIn(StringRef Function, const Twine &Message) const {
  std::string Declarator = "@" + Function.str() + "(";
  auto Defines = [&](StringRef Line) {
    if (IsMIR)
      return Line.consume_front("name:") && Line.trim(" \r'\"") == Function;
    return Line.starts_with("define") && Line.contains(Declarator);
  };
  return errorWhere(*this, Defines,
                    "in function '" + Function + "': " + Message);
}

} // namespace rafuzz
