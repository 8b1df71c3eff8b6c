#include "harness/problem/Files.h"

#include "harness/problem/Judge.h"
#include "rafuzz/Text.h"

using namespace llvm;

namespace rafuzz::problem {

bool isProblemText(const Source &File) {
  return Reader(File.Text).peek() == "rafuzz";
}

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

CheckResult verify(const Source &Problems, const Source &Answers,
                   SolverUse Use) {
  CheckResult Result;
  Reader Asked(Problems.Text), Answered(Answers.Text);
  std::optional<Machine> M =
      Asked.readVersion() ? Asked.readMachine() : std::nullopt;
  std::optional<Support> Declared;
  if (Answered.readVersion() && Answered.peek() == "allocator")
    Declared = Answered.readSupport();
  while (M && !Asked.peek().empty()) {
    if (Asked.peek() == "machine") {
      M = Asked.readMachine();
      continue;
    }
    std::optional<Function> F = Asked.readFunction(*M);
    std::optional<Answer> A = F ? Answered.readAnswer(*M, *F) : std::nullopt;
    if (!A)
      break;
    Result.Outcomes.push_back(outcomeOf({*M, *F, *A}, Use));
    Result.Outcomes.back().Allocator = Declared ? Declared->Name : "";
  }
  if (!Asked.error().empty())
    Result.Problem = Problems.Name + ": " + Asked.error();
  else if (!Answered.error().empty())
    Result.Problem = Answers.Name + ": " + Answered.error();
  else if (Result.Outcomes.empty())
    Result.Problem = Problems.Name + ": there is no function";
  else if (!Answered.peek().empty())
    Result.Problem = Answers.Name + ": there are more answers than functions";
  return Result;
}

} // namespace rafuzz::problem
