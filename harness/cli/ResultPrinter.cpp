#include "harness/cli/ResultPrinter.h"

using namespace llvm;

namespace rafuzz {

std::function<void(CheckResult)>
ResultPrinter::reserve(const std::string &File, std::optional<LlcFlags> Flags) {
  Slot &Mine = Waiting.emplace_back(Slot{File, std::move(Flags), std::nullopt});
  return [this, &Mine](CheckResult Result) {
    Mine.Result = std::move(Result);
    for (; !Waiting.empty() && Waiting.front().Result; Waiting.pop_front())
      print(Waiting.front());
  };
}

ExitCode ResultPrinter::finish() {
  bool HasErrors = !Errors.empty();
  if (!Bare.empty())
    printWarning(describeBare(Bare));
  if (AsJSON)
    printJSON(
        json::Object{{"results", std::move(Results)},
                     {"not_judged", json::Array(map_range(Bare, jsonText))},
                     {"errors", std::move(Errors)},
                     {"verdicts", Verdicts.json()}});
  else if (Verdicts.total())
    outs() << Verdicts.str() << describeTrust(Trusted) << '\n';
  if (HasErrors)
    return BadUsageOrInput;
  if (Verdicts.findings())
    return FoundSomething;
  return Verdicts[Verdict::Unknown] || !Bare.empty() ? SomethingUnknown
                                                     : NothingFound;
}

/// A verdict holds only for the way in which the file was compiled.
json::Object ResultPrinter::announce(const Slot &Done) {
  const CheckResult &Result = *Done.Result;
  json::Object Fields{{"file", jsonText(Done.File)},
                      {"triple", jsonText(Result.Triple)}};
  if (!Done.Flags || Result.Outcomes.empty())
    return Fields;
  const LlcFlags &Flags = *Done.Flags;
  StringRef Model = Flags.value("relocation-model");
  Fields["level"] = jsonText(Flags.level());
  Fields["relocation_model"] = jsonText(Model.empty() ? "default" : Model);
  errs() << Done.File << ": " << Result.Triple << ", -O" << Flags.level()
         << ", " << Flags.allocator() << (Model.empty() ? "" : ", ") << Model
         << '\n';
  return Fields;
}

void ResultPrinter::print(const Slot &Done) {
  const std::string &File = Done.File;
  const CheckResult &Result = *Done.Result;
  json::Object Common = announce(Done);
  errs() << Result.Log;
  for (const Outcome &O : Result.Outcomes)
    print(File, Common, O);
  outs().flush();
  // Every allocator meets the same bad input.
  if (Result.Problem.empty() || Result.Problem == LatestProblem)
    return;
  LatestProblem = Result.Problem;
  printError(Result.Problem);
  Errors.push_back(json::Object{{"file", jsonText(File)},
                                {"message", jsonText(Result.Problem)}});
}

void ResultPrinter::print(const std::string &File, const json::Object &Common,
                          const Outcome &O) {
  Verdicts.add(O.Result);
  for (const std::string &Pass : O.Trusted)
    ++Trusted[Pass];
  if (AsJSON) {
    Results.push_back(O);
    for (const auto &[Key, Value] : Common)
      (*Results.back().getAsObject())[Key] = Value;
  }
  if (O.isCorrect() || (AsJSON && !O.IsOracleFault))
    return;
  raw_ostream &OS = AsJSON ? errs() : outs();
  OS << File << ": ";
  printDiagnostic(OS, O);
}

} // namespace rafuzz
