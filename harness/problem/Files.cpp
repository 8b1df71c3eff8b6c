#include "harness/problem/Files.h"

#include "rafuzz/Text.h"

using namespace llvm;

namespace rafuzz::problem {

template <typename T>
static Expected<T> readFirstSection(const Source &File,
                                    std::optional<T> (Reader::*Read)()) {
  Reader In(File.Text);
  if (std::optional<T> Found = In.readVersion() ? (In.*Read)() : std::nullopt)
    return std::move(*Found);
  return createStringError(File.Name + ": " + In.error());
}

Expected<Support> readSupport(const Source &File) {
  return readFirstSection(File, &Reader::readSupport);
}
Expected<Machine> readMachine(const Source &File) {
  return readFirstSection(File, &Reader::readMachine);
}

Error forEachProblem(
    const Source &File,
    function_ref<Error(unsigned, const Machine &, const Function &)> Visit) {
  Reader In(File.Text);
  std::optional<Machine> M = In.readVersion() ? In.readMachine() : std::nullopt;
  unsigned Count = 0;
  while (M && !In.peek().empty()) {
    restartClock();
    if (In.peek() == "machine")
      M = In.readMachine();
    else if (std::optional<Function> F = In.readFunction(*M))
      if (Error E = Visit(Count++, *M, *F))
        return E;
  }
  if (!In.error().empty())
    return createStringError(File.Name + ": " + In.error());
  return Count ? Error::success()
               : createStringError(File.Name + ": there is no function");
}

Expected<Problem> readProblem(const Source &File, StringRef Name) {
  std::optional<Problem> Found;
  Error Flaw =
      forEachProblem(File, [&](unsigned, const Machine &M, const Function &F) {
        if (!Found && F.Name == Name)
          Found = {M, F};
        return Error::success();
      });
  if (!Found && Flaw)
    return Flaw;
  // One further on is no concern of this function's.
  consumeError(std::move(Flaw));
  if (!Found)
    return createStringError(File.Name + ": no function is named " + Name);
  return std::move(*Found);
}

} // namespace rafuzz::problem
