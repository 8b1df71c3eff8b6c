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

/// It has no name to tell MIR by, but only YAML has a line of three dashes.
static Expected<Source> readStandardInput() {
  Source Result{"<stdin>", ""};
  std::array<char, 1 << 16> Chunk;
  for (size_t Size = 1; Size; Result.Text.append(Chunk.data(), Size)) {
    if (Result.Text.size() > Source::MaxMegabytes << 20)
      return tooLarge(Result.Name);
    if (Error E = sys::fs::readNativeFile(sys::fs::getStdinHandle(), Chunk)
                      .moveInto(Size))
      return createFileError(Result.Name, std::move(E));
  }
  if (Error E = decodeText(Result.Name, Result.Text).moveInto(Result.Text))
    return E;
  StringRef Text = Result.Text;
  Result.IsMIR = !Text.contains('\0') &&
                 (Text.starts_with("---") || Text.contains("\n---"));
  return Result;
}

static Expected<Source> readRegularFile(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code Problem = sys::fs::status(Path, Status))
    return createStringError(Path + ": " + Problem.message());
  if (!sys::fs::is_regular_file(Status))
    return createStringError(Path + ": not a regular file");
  if (Status.getSize() > Source::MaxMegabytes << 20)
    return tooLarge(Path);
  Source Result{Path.str(), "", Path.ends_with_insensitive(".mir")};
  if (Error E = readFile(Path).moveInto(Result.Text))
    return E;
  return Result;
}

Expected<Source> Source::read(StringRef Path) {
  Source Result;
  if (Error E = (Path == "-" ? readStandardInput() : readRegularFile(Path))
                    .moveInto(Result))
    return E;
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
