#include "harness/reduce/LlvmReduce.h"
#include "support/Files.h"
#include "support/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <thread>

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

static Expected<Process> launch(const std::string &Tool, const Candidate &Start,
                                const Goal &Aim, const std::string &Folder) {
  SmallString<128> Llc(Aim.Check.Tested->program());
  if (!Llc.empty())
    std::ignore = sys::fs::make_absolute(Llc);
  // Otherwise check would infer the level from what is left of the module.
  std::string Command =
      LlcFlags(Start.Flags).set("O", Start.Flags.level()).command();
  ProcessSetup Setup{
      .Environment = {{"RAFUZZ", sys::fs::getMainExecutable("", nullptr)},
                      {"RAFUZZ_FLAGS", Command.substr(strlen("llc"))},
                      {"RAFUZZ_TIMEOUT", utostr(Aim.Check.Bounds.CPUSeconds)},
                      {"RAFUZZ_LLC", Llc.str().str()},
                      {"RAFUZZ_ID", Aim.Wanted.id()},
                      {"RAFUZZ_WORK", Folder},
                      {"TMPDIR", Folder}}};
  return Process::launch(Setup, {Tool, "--test=" + Folder + "/test", "-o",
                                 Folder + "/last.ll", Folder + "/input.ll"});
}

Error runLlvmReduce(const Candidate &Start, const Goal &Aim, StringRef Folder,
                    Progress Report) {
  Expected<std::string> Tool = findLlvmReduce(Aim.Check.Tested->program());
  if (!Tool)
    return Tool.takeError();
  if (Error E = joinErrors(writeFile(Folder + "/input.ll", Start.Input.Text),
                           writeFile(Folder + "/test", TestScript)))
    return E;
  if (auto Problem =
          sys::fs::setPermissions(Folder + "/test", sys::fs::owner_all))
    return createFileError(Folder, Problem);

  Expected<Process> Child = launch(*Tool, Start, Aim, Folder.str());
  if (!Child)
    return Child.takeError();

  Candidate Best = Start;
  for (bool IsOver = false; !IsOver; restartClock()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    IsOver = Child->hasEnded();
    auto Latest = expectedToOptional(Source::read((Folder + "/best.ll").str()));
    if (!Latest || Latest->Text == Best.Input.Text)
      continue;
    Best.Input.Text = Latest->Text;
    if (std::optional<Outcome> Seen = Aim.confirm(Best))
      Report(Best, *Seen, 0);
  }
  return Child->wait().Code ? createStringError(*Tool + " failed")
                            : Error::success();
}

} // namespace rafuzz
