#include "oracles/execution/Execution.h"
#include "oracles/execution/Interpreter.h"
#include "oracles/execution/Steering.h"
#include "support/Convention.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace rafuzz::exec {
namespace {

constexpr unsigned SampleInputs = 4;
constexpr unsigned SearchInputs = 64;
constexpr unsigned MaxSolverCalls = 8;

/// Every loop of a generated function ends within this many rounds, if all its
/// fuel and all its coins are spent.
constexpr uint64_t MaxRounds = 80;

using Edge = std::pair<unsigned, unsigned>;

StringRef describe(Halt How) {
  switch (How) {
  case Halt::Returned:
    return "returns";
  case Halt::BadAddress:
    return "reaches outside its memory";
  case Halt::TooLong:
    return "does not finish";
  case Halt::UsedUndefined:
    return "depends on an undefined value";
  }
  llvm_unreachable("unknown ending");
}

std::string whyIncomparable(const MicroProgram &Before,
                            const MicroProgram &After) {
  for (const MicroProgram *Each : {&Before, &After})
    if (!Each->Unsupported.empty())
      return Each->Unsupported;
  // A new abstract operation may be another form of an old one.
  DenseSet<StringRef> Old(Before.Abstracted.begin(), Before.Abstracted.end());
  for (StringRef Name : After.Abstracted)
    if (!Old.contains(Name))
      return ("the interpreter has no meaning for the new " + Name).str();
  return "";
}

std::optional<Witness> compareResults(const MicroProgram &Before,
                                      const Interpreter &Expected,
                                      const MicroProgram &After,
                                      const Interpreter &Actual) {
  Cells Buffer{0, convention::BufferBytes * Before.NumBuffers};
  for (auto [Name, Old, New] :
       {std::tuple("", Buffer, Buffer),
        std::tuple("the result", Before.Result, After.Result),
        std::tuple("the hash of what calls and assembly received",
                   Before.Effects, After.Effects),
        std::tuple("the change to the callee-saved registers", Before.Damage,
                   After.Damage)})
    if (auto Found =
            firstDifference(Name, Expected.bytes(Old), Expected.undefined(Old),
                            Actual.bytes(New)))
      return Found;
  return std::nullopt;
}

ArrayRef<uint8_t> fixedInput(unsigned Index) {
  static const auto Inputs =
      to_vector(map_range(seq(0U, SearchInputs), makeInput));
  return Inputs[Index];
}

class Search {
public:
  Search(const MicroProgram &Before, const MicroProgram &After)
      : Before(Before), After(After) {
    Result.Unknown = whyIncomparable(Before, After);
    IsOver = !Result.Unknown.empty();
  }

  void tryInput(ArrayRef<uint8_t> Input);
  void tryMissedEdges();
  Observation take() { return std::move(Result); }

private:
  struct Trace {
    std::vector<uint8_t> Input;
    std::vector<unsigned> Path;
  };

  const MicroProgram &Before;
  const MicroProgram &After;
  Observation Result;
  bool IsOver = false;
  std::vector<Trace> Traces;
};

void Search::tryInput(ArrayRef<uint8_t> Input) {
  if (IsOver)
    return;
  Interpreter Expected(Before, Input);
  Halt How = Expected.run(MaxRounds * Before.Ops.size(), true);
  if (How != Halt::Returned) {
    if (Traces.empty())
      Result.Unknown = ("the input function " + describe(How)).str();
    return;
  }
  Result.Unknown.clear();
  Interpreter Actual(After, Input);
  How = Actual.run(MaxRounds * After.Ops.size() + 8 * Expected.steps(), false);
  Traces.push_back({Input, Actual.path()});
  Result.Difference =
      How == Halt::Returned
          ? compareResults(Before, Expected, After, Actual)
          : Witness{{}, "the function", "returns", describe(How).str()};
  IsOver = Result.Difference.has_value();
  if (IsOver)
    Result.Difference->Input = Input;
}

/// Follows each earlier run up to a branch that has only gone one way, and asks
/// for the other.
void Search::tryMissedEdges() {
  DenseSet<Edge> Taken;
  DenseMap<Edge, unsigned> Asked;
  size_t Counted = 0;
  unsigned Budget = MaxSolverCalls;
  for (size_t Next = 0; Next < Traces.size(); ++Next) {
    Trace From = Traces[Next];
    std::vector<unsigned> Path;
    for (unsigned Block : From.Path) {
      Path.push_back(Block);
      for (unsigned Successor : After.Successors[Block]) {
        if (IsOver || !Budget)
          return;
        for (; Counted < Traces.size(); ++Counted)
          for (auto [A, B] :
               zip(Traces[Counted].Path, drop_begin(Traces[Counted].Path)))
            Taken.insert({A, B});
        if (Taken.contains({Block, Successor}) ||
            ++Asked[{Block, Successor}] > 3)
          continue;
        --Budget;
        Path.push_back(Successor);
        if (auto Input = steer(After, Path, From.Input))
          tryInput(*Input);
        Path.pop_back();
      }
    }
  }
}

} // namespace

Observation interpretBoth(const MicroProgram &Before, const MicroProgram &After,
                          Effort How) {
  Search Runs(Before, After);
  for (unsigned Index :
       seq(0U, How == Effort::Sample ? SampleInputs : SearchInputs))
    Runs.tryInput(fixedInput(Index));
  // Z3 is not told about the threads of a GPU.
  if (How == Effort::Search && Before.NumBuffers == 1)
    Runs.tryMissedEdges();
  return Runs.take();
}

Observation interpretBoth(const MicroProgram &Before, const MicroProgram &After,
                          ArrayRef<uint8_t> Input) {
  Search Runs(Before, After);
  Runs.tryInput(Input);
  return Runs.take();
}

} // namespace rafuzz::exec
