#include "harness/compiler/Compiler.h"

#include "harness/pipeline/FileFlags.h"
#include "harness/pipeline/ImpliedFlags.h"
#include "harness/pipeline/LlcOptions.h"
#include "support/Targets.h"

#include <map>

using namespace llvm;

namespace rafuzz {
namespace {

/// Gives the functions of a printed selection their numbers in the whole.
class Renumbering : public RunObserver {
public:
  Renumbering(ArrayRef<unsigned> Indices, RunObserver &Whole)
      : Indices(Indices), Whole(Whole) {}

  bool wants(unsigned Index, StringRef) override {
    return Index < Indices.size();
  }
  PassObserver &begin(unsigned Index, StringRef Name, const Triple &Target,
                      const Span &Plan) override {
    return Whole.begin(Indices[Index], Name, Target, Plan);
  }
  void end(unsigned Index, function_ref<bool()> RejectsToo) override {
    Whole.end(Indices[Index], RejectsToo);
  }
  void fail(unsigned Index, Outcome Failure) override {
    Whole.fail(Indices[Index], std::move(Failure));
  }

private:
  ArrayRef<unsigned> Indices;
  RunObserver &Whole;
};

class Showing : public RunObserver {
public:
  using Factory = function_ref<std::unique_ptr<PassObserver>(const Span &)>;
  Showing(StringRef Function, Factory Make) : Function(Function), Make(Make) {}

  bool wants(unsigned, StringRef Name) override {
    return Function.empty() || Name == Function;
  }
  PassObserver &begin(unsigned Index, StringRef, const Triple &,
                      const Span &Plan) override {
    return *(Open[Index] = Make(Plan));
  }
  void end(unsigned Index, function_ref<bool()>) override { Open.erase(Index); }
  void fail(unsigned Index, Outcome) override { Open.erase(Index); }

private:
  StringRef Function;
  Factory Make;
  std::map<unsigned, std::unique_ptr<PassObserver>> Open;
};

} // namespace

bool Compiler::hasTarget(const Triple &Target) const {
  return !backendName(Target).empty();
}

bool Compiler::hasOption(StringRef Name) const { return hasOwnOption(Name); }

Error Compiler::accept(const LlcFlags &Flags) const {
  return ScopedOptions::apply(Flags).takeError();
}

Expected<LlcFlags> Compiler::impliedFlags(const Source &Input,
                                          const Request &) const {
  return rafuzz::impliedFlags(Input);
}

Error Compiler::run(LiveFunctions &Input, const Request &How,
                    RunObserver &Observer) const {
  std::vector<unsigned> Wanted;
  for (unsigned Index : seq(Input.size()))
    if (Observer.wants(Index, Input.name(Index)))
      Wanted.push_back(Index);
  if (Wanted.empty())
    return Error::success();
  Renumbering Selection(Wanted, Observer);
  auto Build = [&](unsigned Index) { return Input.build(Wanted[Index]); };
  Request Printed = How;
  Printed.Build = Build;
  return run({"generated.mir", Input.print(Wanted), /*IsMIR=*/true,
              /*IsPrinted=*/true},
             Printed, Selection);
}

Expected<std::string> Compiler::reproducer(const Source &Input,
                                           const Request &How) const {
  Expected<Spelled> Own = spell(Input, How);
  if (!Own)
    return Own.takeError();
  if (traits().IsNeutral)
    return Own->Text;
  return commandLines(How.Flags, Own->Flags, Input.IsMIR) +
         FileFlags::read(Own->Text).Body.str();
}

Error Compiler::show(const Source &Input, const Request &How,
                     StringRef Function, Showing::Factory Make) const {
  Showing Observer(Function, Make);
  return run(Input, How, Observer);
}

} // namespace rafuzz
