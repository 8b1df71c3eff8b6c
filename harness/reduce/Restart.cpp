#include "harness/reduce/Restart.h"

#include "harness/outside/Llc.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "support/MIRModule.h"

#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// Has no name that llc's flags know if it is PBQP or a plug-in.
constexpr StringLiteral AnyAllocator = "the allocator";

/// The passes before which MIR holds all that matters, in their order.
constexpr StringLiteral Starts[] = {"detect-dead-lanes",
                                    "init-undef",
                                    "processimpdefs",
                                    "phi-node-elimination",
                                    "twoaddressinstruction",
                                    "register-coalescer",
                                    "rename-independent-subregs",
                                    "machine-scheduler",
                                    AnyAllocator,
                                    "machine-cp",
                                    "prologepilog",
                                    "postrapseudos"};

size_t rankOf(StringRef Pass) {
  const auto *Found = find(Starts, Pass);
  return (Found == std::end(Starts) ? find(Starts, AnyAllocator) : Found) -
         Starts;
}

/// A point just before or just after a pass.
struct Point {
  std::string Side;
  std::string Pass;
};

Point pointBefore(StringRef Start, const LlcFlags &Flags) {
  if (Start != AnyAllocator)
    return {"before", Start.str()};
  if (is_contained({"greedy", "basic", "fast"}, Flags.allocator()))
    return {"before", allocatorPass(Flags.allocator())};
  return {"after", "machine-scheduler"};
}

class Printer : public PassObserver {
public:
  Printer(const Pipeline &Passes, const Point &Where, StringRef Name)
      : Passes(Passes), Name(Name),
        Wanted(find(Passes.span().Passes, Where.Pass) -
               Passes.span().Passes.begin() + (Where.Side == "after")) {}

  bool wants(const Function &F) override { return F.getName() == Name; }
  void onError(StringRef) override {}
  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *) override {
    if (At == Wanted && At < Passes.span().Passes.size())
      Text = printIRDocument(*MF.getFunction().getParent()) +
             printFunctionDocument(MF, Passes.machineInfo());
    return At < Wanted;
  }

  std::string Text;

private:
  const Pipeline &Passes;
  StringRef Name;
  Position Wanted;
};

/// What \p Work makes of \p C once it is read, in a child. Empty on any
/// failure.
std::string withProgram(const Candidate &C, const Goal &Aim,
                        function_ref<Expected<std::string>(Program &)> Work) {
  auto Call = [&]() -> Expected<std::string> {
    LlcFlags Flags = Aim.Check.Llc.empty() ? C.Flags : targetFlags(C.Flags);
    Expected<Program> Loaded = Program::loadWithOptions(C.Input, Flags);
    if (!Loaded)
      return Loaded.takeError();
    Expected<std::string> Result = Work(*Loaded);
    BuryPointer(std::make_unique<Program>(std::move(*Loaded)));
    return Result;
  };
  return expectedToOptional(callContained(Aim.Check.Bounds, Call)).value_or("");
}

std::string onlyFunction(StringRef Text, StringRef Name) {
  MIRDocuments Documents = MIRDocuments::split(Text);
  erase_if(Documents.Functions, [&](auto &Each) { return Each.Name != Name; });
  return Documents.Functions.empty() ? "" : Documents.join();
}

std::string printAt(const Candidate &C, const Goal &Aim, const Point &Where) {
  if (!Aim.Check.Llc.empty()) {
    LlcFlags Flags = C.Flags;
    Flags.remove("stop-before").remove("stop-after");
    LlcRun Run = Llc(Aim.Check.Llc, Aim.Check.Bounds)
                     .run(C.Input.Text, C.Input.IsMIR,
                          Flags.set("stop-" + Where.Side, Where.Pass));
    return Run.succeeded() ? onlyFunction(Run.Output, Aim.Wanted.Function) : "";
  }
  return withProgram(C, Aim, [&](Program &P) -> Expected<std::string> {
    auto Passes = Pipeline::create(*P.Machine, *P.Module, std::move(P.Info),
                                   C.Flags, Pipeline::Use::WholeModule);
    if (!Passes)
      return Passes.takeError();
    Printer Print(**Passes, Where, Aim.Wanted.Function);
    (*Passes)->run(Print);
    BuryPointer(std::move(*Passes));
    return Print.Text;
  });
}

/// IR that defines only the function \p Name.
std::string extract(Module &M, StringRef Name) {
  for (Function &F : M)
    if (F.getName() != Name) {
      F.deleteBody();
      F.setComdat(nullptr);
    }
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  for (bool Changed = true; std::exchange(Changed, false);)
    for (GlobalValue *Each : to_vector(make_pointer_range(M.global_values()))) {
      Each->removeDeadConstantUsers();
      if (Each->use_empty() && Each->getName() != Name) {
        Each->eraseFromParent();
        Changed = true;
      }
    }
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

} // namespace

bool precedesAllocator(const Outcome &O) {
  return rankOf(O.Pass) < rankOf(AnyAllocator);
}

Candidate withExplicitFlags(Candidate C, const Goal &Aim) {
  std::string Command = withProgram(C, Aim, [&](Program &P) {
    LlcFlags Flags = C.Flags;
    P.chooseStart(Flags);
    if (!Flags.has("mtriple"))
      Flags.set("mtriple", P.Machine->getTargetTriple().str());
    return "# " + Flags.command();
  });
  LlcFlags Chosen = LlcFlags::fromFirstLine(Command);
  for (StringRef Name : {"mtriple", "start-before"})
    if (!C.Flags.has(Name) && Chosen.has(Name))
      C.Flags.set(Name, Chosen.value(Name));
  // Later passes are not judged, and need not cope with what is left.
  if (C.Input.IsMIR && !C.Flags.has("run-pass") &&
      !C.Flags.has("stop-before") && !C.Flags.has("stop-after"))
    C.Flags.set("stop-after", "postrapseudos");
  return C;
}

std::optional<Candidate> isolateFunction(const Candidate &C, const Goal &Aim) {
  Candidate Alone = C;
  Alone.Input.Text = C.Input.IsMIR
                         ? onlyFunction(C.Input.Text, Aim.Wanted.Function)
                         : withProgram(C, Aim, [&](Program &P) {
                             return extract(*P.Module, Aim.Wanted.Function);
                           });
  if (Alone.Input.Text == C.Input.Text ||
      (!Alone.Input.Text.empty() && Aim.confirm(Alone)))
    return Alone;
  return std::nullopt;
}

std::optional<Candidate> moveStart(const Candidate &C, const Goal &Aim) {
  if (C.Flags.has("run-pass"))
    return std::nullopt;
  for (size_t Rank = rankOf(Aim.Wanted.Pass) + 1; Rank--;) {
    Point Where = pointBefore(Starts[Rank], C.Flags);
    if (C.Flags.value("start-" + Where.Side) == Where.Pass)
      break;
    Candidate Later{{C.Input.Name, printAt(C, Aim, Where), /*IsMIR=*/true},
                    C.Flags};
    Later.Flags.remove("start-before").remove("start-after").remove("x");
    Later.Flags.set("start-" + Where.Side, Where.Pass);
    if (!Later.Flags.has("stop-before") && !Later.Flags.has("stop-after"))
      Later.Flags.set("stop-after", "postrapseudos");
    restartClock();
    if (!Later.Input.Text.empty() && Aim.confirm(Later))
      return Later;
  }
  return std::nullopt;
}

std::optional<Candidate> moveStop(const Candidate &C, const Goal &Aim) {
  if (C.Flags.has("run-pass") || Aim.Wanted.Pass == "machine-cp")
    return std::nullopt;
  Candidate Earlier = C;
  bool IsRewritten =
      isAllocator(Aim.Wanted.Pass) && C.Flags.allocator() != "fast";
  Earlier.Flags.remove("stop-before")
      .set("stop-after", IsRewritten ? "virtregrewriter" : Aim.Wanted.Pass);
  return Aim.confirm(Earlier) ? std::optional(Earlier) : std::nullopt;
}

} // namespace rafuzz
