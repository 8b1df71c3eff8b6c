#include "harness/project/CompileCommands.h"

#include "harness/pipeline/FileFlags.h"
#include "reports/Records.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {

namespace {

/// The next word is the value of these.
const Regex HarmlessWithValue(
    "^-(D|U|I|isystem|iquote|idirafter|include|imacros|isysroot|x|target|"
    "-sysroot|arch)$");
const Regex HarmlessWord(
    "^-([DUI].+|isystem.+|x(c|c\\+\\+|objective-c.*)|O[0-3szg]?|Ofast|"
    "g([0-3]|gdb|line-tables-only|dwarf.*)?|-?std=.*|stdlib=.*|-target=.*|"
    "-sysroot=.*|ansi|pthread|nostd(lib)?inc.*|m[a-z0-9.-]+(=[A-Za-z0-9_.+,-]*)"
    "?|"
    "f(no-)?(PIC|PIE|pic|pie|plt|exceptions|cxx-exceptions|rtti|common|builtin."
    "*|"
    "freestanding|omit-frame-pointer|(asynchronous-)?unwind-tables|"
    "stack-protector.*|stack-clash-protection|cf-protection.*|strict-.*|wrapv.*"
    "|"
    "trapv|fast-math|math-errno|finite-math-only|fp-.*|trapping-math|"
    "rounding-math|signed-.*|unsigned-char|short-.*|visibility.*|"
    "(function|data)-sections|inline.*|unroll-loops|(slp-|tree-)?vectorize|"
    "optimize-sibling-calls|jump-tables|delete-null-pointer-checks|"
    "semantic-interposition|threadsafe-statics|sized-deallocation|char8_t|"
    "coroutines|ms-extensions|gnu89-inline|permissive|openmp(-simd)?|blocks|"
    "fixed-[a-z0-9]+|tls-model=.*|sanitize=[a-z,-]+|"
    "trivial-auto-var-init=.*|template-depth=.*|constexpr-.*))$");
/// These do not change the code that clang hands to the backend.
const Regex IdleWithValue("^-(o|MF|MT|MQ|Xlinker|Xassembler)$");
const Regex
    IdleWord("^-(c|S|w|W[^p].*|Wp[a-z].*|pedantic.*|pipe|M(M|D|MD|P)?|o.+|"
             "[lL].*|f(no-)?(color-.*|diagnostics-.*|lto.*|"
             "fat-lto-objects|embed-bitcode.*|[a-z]+-prefix-map=.*))$");

void sortFlags(ArrayRef<std::string> Words, CompileCommand &Command) {
  Command.Flags.set("O", "0");
  for (size_t At = 0; At < Words.size(); ++At) {
    StringRef Word = Words[At];
    std::string Next = At + 1 < Words.size() ? Words[At + 1] : "";
    // clang reads more words from a file whose name follows this sign.
    if (HarmlessWithValue.match(Word) && !StringRef(Next).starts_with("@")) {
      append_values(Command.Words, Word.str(), Next);
      ++At;
    } else if (Word == "-mllvm") {
      ++At;
      LlcFlags Own = LlcFlags::among(Next);
      if (!Own.empty() && isHarmless(Own.all().front()))
        Command.Flags.append(Own);
      else
        Command.Refused.push_back("-mllvm " + Next);
    } else if (Word.starts_with("-X") && !IdleWithValue.match(Word)) {
      ++At;
      Command.Refused.push_back(Word.str() + " " + Next);
    } else if (IdleWithValue.match(Word)) {
      ++At;
    } else if (HarmlessWord.match(Word) && !Word.starts_with("-module")) {
      Command.Words.push_back(Word.str());
      if (Word.consume_front("-O"))
        Command.Flags.set("O", Word == "fast"                ? "3"
                               : Word == "s" || Word == "z"  ? "2"
                               : Word.empty() || Word == "g" ? "1"
                                                             : Word);
    } else if (!IdleWord.match(Word) &&
               (Word.starts_with("-") || Word.starts_with("@"))) {
      Command.Refused.push_back(Word.str());
    }
  }
}

struct Entry {
  std::string Directory, File, Command;
  std::vector<std::string> Arguments;
};

bool fromJSON(const json::Value &Value, Entry &Each, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("directory", Each.Directory) &&
         Fields.map("file", Each.File) &&
         (Value.getAsObject()->get("arguments")
              ? Fields.map("arguments", Each.Arguments)
              : Fields.map("command", Each.Command));
}

CompileCommand commandFor(Entry Each, StringRef Home) {
  append_range(Each.Arguments, splitCommand(Each.Command));
  auto Below = [](StringRef Folder, StringRef Path) {
    return sys::path::is_absolute(Path) ? Path.str()
                                        : (Folder + "/" + Path).str();
  };
  std::string Directory = Below(Home, Each.Directory);
  CompileCommand Command{Below(Directory, Each.File), {}, {}, {}};
  // A launcher such as ccache may stand before the compiler.
  ArrayRef<std::string> Words = Each.Arguments;
  for (; !Words.empty() && !StringRef(Words[0]).starts_with("-") &&
         !StringRef(Words[0]).starts_with("@");
       Words = Words.drop_front())
    if (sys::path::filename(Words[0]).contains("++") && Words[0] != Each.File)
      Command.Words = {"--driver-mode=g++"};
  sortFlags(Words, Command);
  append_values(Command.Words, "-working-directory=" + Directory, "-w",
                "-fno-crash-diagnostics", "-c", "-emit-llvm", "-o", "-",
                Command.File);
  return Command;
}

} // namespace

Expected<std::vector<CompileCommand>>
readCompileCommands(const std::string &Path) {
  Expected<json::Value> Parsed = readJSON(Path);
  if (!Parsed)
    return Parsed.takeError();
  std::vector<Entry> Entries;
  json::Path::Root Root("commands");
  if (!json::fromJSON(*Parsed, Entries, Root))
    return damaged(Path, toString(Root.getError()));
  SmallString<128> Whole(Path);
  if (std::error_code Problem = sys::fs::make_absolute(Whole))
    return createFileError(Path, Problem);
  std::vector<CompileCommand> Commands;
  Commands.reserve(Entries.size());
  for (Entry &Each : Entries)
    Commands.push_back(
        commandFor(std::move(Each), sys::path::parent_path(Whole)));
  return Commands;
}

} // namespace rafuzz
