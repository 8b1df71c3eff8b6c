#include "harness/reduce/LlvmReduce.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz {

/// Everything that varies reaches it through the environment.
static constexpr StringLiteral TestScript = R"(#!/bin/sh
file=$1
eval "set -- $RAFUZZ_FLAGS"
"$RAFUZZ" check "$file" --json --timeout "$RAFUZZ_TIMEOUT" \
  ${RAFUZZ_LLC:+--llc "$RAFUZZ_LLC"} -- "$@" | grep -q "\"id\": \"$RAFUZZ_ID\"" &&
  cp "$file" "$RAFUZZ_WORK/next.ll" &&
  mv "$RAFUZZ_WORK/next.ll" "$RAFUZZ_WORK/best.ll"
)";

/// The one beside the compiler reads and writes the IR that it does.
static Expected<std::string> findLlvmReduce(StringRef Llc) {
  SmallString<128> Real;
  if (!Llc.empty() && !sys::fs::real_path(Llc, Real))
    if (auto Path =
            sys::findProgramByName("llvm-reduce", sys::path::parent_path(Real)))
      return *Path;
  std::string Name = "llvm-reduce-" + utostr(LLVM_VERSION_MAJOR);
  if (auto Path = sys::findProgramByName(Name))
    return *Path;
  return createStringError("the fault does not survive as MIR, and " + Name +
                           ", which would reduce the IR, is not installed");
}

[[noreturn]] static void become(const std::string &Tool, const Candidate &Start,
                                const Goal &Aim, const std::string &Folder) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  SmallString<128> Llc(Aim.Check.Llc);
  if (!Llc.empty())
    std::ignore = sys::fs::make_absolute(Llc);
  for (const auto &[Name, Value] :
       {std::pair("RAFUZZ", sys::fs::getMainExecutable("", nullptr)),
        {"RAFUZZ_FLAGS", Start.Flags.command().substr(strlen("llc"))},
        {"RAFUZZ_TIMEOUT", utostr(Aim.Check.Bounds.CPUSeconds)},
        {"RAFUZZ_LLC", Llc.str().str()},
        {"RAFUZZ_ID", Aim.Wanted.id()},
        {"RAFUZZ_WORK", Folder},
        {"TMPDIR", Folder}})
    setenv(Name, Value.c_str(), /*overwrite=*/1);
  execl(Tool.c_str(), Tool.c_str(), ("--test=" + Folder + "/test").c_str(),
        "-o", (Folder + "/last.ll").c_str(), (Folder + "/input.ll").c_str(),
        nullptr);
  _exit(1);
}

Error runLlvmReduce(const Candidate &Start, const Goal &Aim, StringRef Folder,
                    Progress Report) {
  Expected<std::string> Tool = findLlvmReduce(Aim.Check.Llc);
  if (!Tool)
    return Tool.takeError();
  if (Error E = joinErrors(writeFile(Folder + "/input.ll", Start.Input.Text),
                           writeFile(Folder + "/test", TestScript)))
    return E;
  if (auto Problem =
          sys::fs::setPermissions(Folder + "/test", sys::fs::owner_all))
    return createFileError(Folder, Problem);

  pid_t Child = fork();
  if (Child < 0)
    return errorCodeToError(errnoAsErrorCode());
  if (Child == 0)
    become(*Tool, Start, Aim, Folder.str());

  Candidate Best = Start;
  int Status = 0;
  for (bool IsOver = false; !IsOver; restartClock()) {
    usleep(200'000);
    IsOver = waitpid(Child, &Status, WNOHANG) != 0;
    auto Latest = expectedToOptional(Source::read((Folder + "/best.ll").str()));
    if (!Latest || Latest->Text == Best.Input.Text)
      continue;
    Best.Input.Text = Latest->Text;
    if (std::optional<Outcome> Seen = Aim.confirm(Best))
      Report(Best, *Seen, 0);
  }
  return Status ? createStringError(*Tool + " failed") : Error::success();
}

} // namespace rafuzz
