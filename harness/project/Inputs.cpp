#include "harness/project/Inputs.h"

#include "harness/cases/FuzzerInput.h"
#include "harness/pipeline/FileFlags.h"
#include "harness/project/CompileCommands.h"
#include "harness/project/Containers.h"
#include "support/Files.h"
#include "support/MemoryFile.h"
#include "support/Process.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

#include <deque>

using namespace llvm;

namespace rafuzz {

namespace {

constexpr StringLiteral ExtensionsOfCode[] = {".ll",  ".bc", ".mir", ".o",
                                              ".obj", ".a",  ".rlib"};

class InputReader {
public:
  InputReader(const InputOptions &Options, InputListener &Listener)
      : Options(Options), Listener(Listener) {}

  void read(const std::string &Path) {
    report(Path, StringRef(Path).starts_with("@") && !sys::fs::exists(Path)
                     ? readList(Path.substr(1))
                     : readNamed(Path));
  }

private:
  void report(const std::string &Path, Error Problem) {
    if (Problem)
      Listener.onError(Path, toString(std::move(Problem)));
  }

  /// A file must not choose our options, since some of them run programs.
  Error readList(const std::string &Path) {
    Expected<std::string> Text = readFile(Path);
    if (!Text)
      return Text.takeError();
    std::vector<std::string> Words = splitCommand(*Text);
    if (Words.empty())
      return createStringError(Path + ": the list is empty");
    for (StringRef Word : Words)
      report(Word.str(),
             Word.starts_with("-")
                 ? createStringError(Path + ": '" + Word +
                                     "' is no file; a response file "
                                     "lists only inputs")
                 : readNamed(Word.str()));
    return Error::success();
  }

  Error readNamed(const std::string &Path) {
    if (StringRef(Path).ends_with(".json"))
      return readCommands(Path);
    uint64_t Before = NumMet;
    if (Error E = sys::fs::is_directory(Path) ? readFolder(Path)
                                              : readFileOfCode(Path, false))
      return E;
    if (NumMet == Before)
      return createStringError(
          Path + ": no IR, bitcode or MIR in it; objects have bitcode only "
                 "with -flto, -ffat-lto-objects or -fembed-bitcode");
    return Error::success();
  }

  Error readFolder(const std::string &Folder) {
    Expected<std::vector<std::string>> Paths = listFolder(Folder);
    if (!Paths)
      return Paths.takeError();
    for (const std::string &Path : *Paths)
      if (sys::fs::get_file_type(Path, /*Follow=*/false) ==
          sys::fs::file_type::directory_file)
        report(Path, readFolder(Path));
      else if (is_contained(ExtensionsOfCode,
                            sys::path::extension(Path).lower()))
        // Nobody may ever write to a pipe that was only lying there.
        report(Path,
               sys::fs::get_file_type(Path) == sys::fs::file_type::fifo_file
                   ? createStringError(Path + ": not a regular file")
                   : readFileOfCode(Path, /*IsPartOfWhole=*/true));
    return Error::success();
  }

  Error readFileOfCode(const std::string &Path, bool IsPartOfWhole) {
    Expected<Source> Input = readInput(Path);
    if (!Input) {
      ++NumMet;
      return Input.takeError();
    }
    if (!isContainer(Input->Text)) {
      deliver({std::move(*Input), {}, IsPartOfWhole});
      return Error::success();
    }
    Expected<Contents> Found = unpack(*Input);
    if (!Found)
      return Found.takeError();
    for (Source &Each : Found->Modules)
      deliver({std::move(Each), {}, /*IsPartOfWhole=*/true});
    for (const std::string &Each : Found->Bare)
      Listener.onBare(Each);
    return Error::success();
  }

  /// A build folder has each object alone and in its archive.
  void deliver(InputModule Next) {
    ++NumMet;
    if (!Next.IsPartOfWhole || !Next.Input.isBitcode() ||
        Delivered.insert(xxh3_64bits(Next.Input.Text + Next.Flags.command()))
            .second)
      Listener.onModule(std::move(Next));
  }

  struct Compilation {
    const CompileCommand *Command = nullptr;
    MemoryFile Output, Log;
    std::optional<Process> Running;
  };

  void finish(Compilation &Done) {
    const std::string &File = Done.Command->File;
    if (Done.Running->wait().Code)
      return Listener.onError(File,
                              File + ": clang cannot compile it:\n" +
                                  StringRef(Done.Log.contents()).rtrim().str());
    Source Bitcode{File, Done.Output.contents()};
    // Assembly has none.
    if (!Bitcode.isBitcode())
      return Listener.onBare(File);
    deliver({std::move(Bitcode), Done.Command->Flags, /*IsPartOfWhole=*/true});
  }

  Error readCommands(const std::string &Path) {
    Expected<std::vector<CompileCommand>> Commands = readCompileCommands(Path);
    if (!Commands)
      return Commands.takeError();
    std::string Name = Options.Clang.empty()
                           ? "clang-" + std::to_string(LLVM_VERSION_MAJOR)
                           : Options.Clang;
    ErrorOr<std::string> Clang = sys::findProgramByName(Name);
    if (!Clang || !sys::fs::can_execute(*Clang))
      return createStringError(Path + ": '" + Name +
                               "' is not a program; name a clang with --clang");
    std::set<std::string> Refused;
    for (const CompileCommand &Each : *Commands)
      Refused.insert(Each.Refused.begin(), Each.Refused.end());
    if (!Refused.empty())
      Listener.onWarning(
          Path + ": " +
          FileFlags::describeRefusal({Refused.begin(), Refused.end()}));

    std::deque<Compilation> UnderWay;
    for (const CompileCommand &Each : *Commands) {
      if (UnderWay.size() == Options.Jobs) {
        finish(UnderWay.front());
        UnderWay.pop_front();
      }
      Compilation &Next = UnderWay.emplace_back();
      std::vector<std::string> Words = {*Clang};
      append_range(Words, Each.Words);
      Expected<Process> Child = Process::launch(
          {.Output = Next.Output.descriptor(), .Log = Next.Log.descriptor()},
          Words);
      if (!Child)
        return Child.takeError();
      Next.Command = &Each;
      Next.Running.emplace(std::move(*Child));
    }
    for (Compilation &Each : UnderWay)
      finish(Each);
    return Error::success();
  }

  const InputOptions &Options;
  InputListener &Listener;
  uint64_t NumMet = 0;
  std::set<uint64_t> Delivered;
};

} // namespace

void readInputs(ArrayRef<std::string> Paths, const InputOptions &Options,
                InputListener &Listener) {
  InputReader Reader(Options, Listener);
  for (const std::string &Path : Paths)
    Reader.read(Path);
}

std::string describeBare(ArrayRef<std::string> Files) {
  return "not judged, for want of bitcode: " + Files.front() +
         (Files.size() > 1 ? formatv(" and {0} more", Files.size() - 1).str()
                           : "");
}

Expected<Source> readInput(StringRef Path) {
  Expected<Source> Input = Source::read(Path);
  if (!Input || input::targetOf(arrayRefFromStringRef(Input->Text)).empty())
    return Input;
  Expected<Source> Decoded =
      input::toSource(arrayRefFromStringRef(Input->Text));
  if (!Decoded)
    return createFileError(Path, Decoded.takeError());
  Decoded->Name = Input->Name;
  return Decoded;
}

} // namespace rafuzz
