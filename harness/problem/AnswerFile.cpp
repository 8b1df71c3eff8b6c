#include "harness/problem/Files.h"
#include "harness/problem/Judge.h"
#include "rafuzz/Text.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

class AnswerFile : public NeutralCompiler {
public:
  explicit AnswerFile(Source Answers) : Answers(std::move(Answers)) {}

  std::string title() const override { return Answers.Name; }

  using Compiler::run;
  Error run(const Source &Input, const Request &,
            RunObserver &Observer) const override {
    Reader In(Answers.Text);
    std::optional<Support> Declared;
    if (In.readVersion() && In.peek() == "allocator")
      Declared = In.readSupport();
    auto Judge = [&](unsigned Index, const Machine &M,
                     const Function &F) -> Error {
      std::optional<Answer> A = In.readAnswer(M, F);
      if (!A)
        return createStringError(Answers.Name + ": " + In.error());
      if (Observer.wants(Index, F.Name))
        Observer.decide(Index, F.Name, M.Name, [&](Scrutiny Closely) {
          Outcome O = outcomeOf({M, F, *A}, Closely);
          O.Allocator = Declared ? Declared->Name : "";
          return O;
        });
      return Error::success();
    };
    if (Error E = forEachProblem(Input, Judge))
      return E;
    return In.peek().empty()
               ? Error::success()
               : createStringError(Answers.Name +
                                   ": there are more answers than functions");
  }

private:
  Source Answers;
};

} // namespace

std::shared_ptr<const Compiler> answerFile(Source Answers) {
  return std::make_shared<const AnswerFile>(std::move(Answers));
}

} // namespace rafuzz::problem
