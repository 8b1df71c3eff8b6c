#include "harness/reduce/SinglePass.h"

#include "harness/outside/Llc.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "harness/reduce/Restart.h"
#include "support/MIRModule.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Prints one function as it enters a pass.
class EntryPrinter : public PassObserver {
public:
  EntryPrinter(const Pipeline &Passes, const PassDescription &Pass,
               StringRef Name)
      : Passes(Passes), Wanted(Pass), Name(Name) {}

  bool wants(const Function &F) override { return F.getName() == Name; }
  void onError(StringRef) override {}

  bool observeIR(Position At, const Function &F, const Triple &) override {
    if (Passes.span().describedAt(At) == &Wanted)
      deliver(printIRDocument(*F.getParent()));
    return true;
  }

  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *) override {
    if (Passes.span().describedAt(At) == &Wanted)
      deliver(printIRDocument(*MF.getFunction().getParent()) +
              printFunctionDocument(MF, Passes.machineInfo()));
    return true;
  }

private:
  /// The pass itself may crash.
  [[noreturn]] static void deliver(StringRef Text) {
    sendToParent(json::Object{{"text", jsonText(Text)}});
    _Exit(0);
  }

  const Pipeline &Passes;
  const PassDescription &Wanted;
  StringRef Name;
};

Error printInChild(const Candidate &C, const Goal &Aim,
                   const PassDescription &Pass) {
  Expected<Program> Loaded = Program::loadWithOptions(C.Input, C.Flags);
  if (!Loaded)
    return Loaded.takeError();
  auto Passes = Pipeline::create(*Loaded->Machine, *Loaded->Module,
                                 std::move(Loaded->Info), C.Flags,
                                 Pipeline::Use::WholeModule);
  if (!Passes)
    return Passes.takeError();
  EntryPrinter Printer(**Passes, Pass, Aim.Wanted.Function);
  (*Passes)->run(Printer);
  return Error::success();
}

/// Empty if the function does not get there.
std::string printAtEntry(const Candidate &C, const Goal &Aim,
                         const PassDescription &Pass) {
  if (!Aim.Check.Llc.empty()) {
    LlcFlags Flags = C.Flags;
    Flags.remove("stop-after").set("stop-before", Pass.Name);
    LlcRun Run = Llc(Aim.Check.Llc, Aim.Check.Bounds)
                     .run(C.Input.Text, C.Input.IsMIR, Flags);
    MIRDocuments Printed = MIRDocuments::split(Run.Output);
    erase_if(Printed.Functions, [&](const MIRDocuments::Function &Each) {
      return Pass.Level == PassLevel::IR || Each.Name != Aim.Wanted.Function;
    });
    return Run.succeeded() ? Printed.join() : "";
  }
  std::string Text;
  ProcessPool Pool;
  consumeError(Pool.start(
      Aim.Check.Bounds, [&] { consumeError(printInChild(C, Aim, Pass)); },
      {[&](const json::Object &Message) { Text = *Message.getString("text"); },
       [](const Ending &) {}}));
  while (Pool.size())
    Pool.wait(std::chrono::seconds(1));
  restartClock();
  return Text;
}

} // namespace

bool isReducedAtItsPass(const Outcome &O) {
  return findPass(O.Pass) && !isAllocationPass(O.Pass);
}

Candidate moveToItsPass(Candidate C, const Goal &Aim) {
  const PassDescription &Pass = *findPass(Aim.Wanted.Pass);
  LlcFlags Explicit = withExplicitFlags(C, Aim).Flags;
  for (StringRef Name : {"mtriple", "start-before"})
    if (Explicit.has(Name))
      C.Flags.set(Name, Explicit.value(Name));
  C = isolateFunction(C, Aim).value_or(C);

  Candidate Alone = C;
  Alone.Flags.remove("x").remove("regalloc").remove("optimize-regalloc");
  Pass.chooseSpan(Alone.Flags, NoAllocator);
  if (!C.Flags.has("run-pass") && C.Flags.value("start-before") != Pass.Name)
    Alone.Input = {C.Input.Name, printAtEntry(C, Aim, Pass), /*IsMIR=*/true};
  return !Alone.Input.Text.empty() && Aim.confirm(Alone) ? Alone : C;
}

} // namespace rafuzz
