// Decides what each edit of IR keeps. Every candidate is confirmed from its
// text.

#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "harness/reduce/EditsOfIR.h"
#include "harness/reduce/Search.h"
#include "support/MIRModule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace rafuzz {
namespace {

using ir::Edit;

bool hasDeadCode(Function &F) {
  return any_of(instructions(F),
                [](Instruction &I) { return isInstructionTriviallyDead(&I); });
}

void removeDeadCode(Function &F) {
  for (bool HasChanged = true; std::exchange(HasChanged, false);)
    for (BasicBlock &Block : reverse(F)) {
      HasChanged |= DeleteDeadPHIs(&Block);
      for (Instruction &I : make_early_inc_range(reverse(Block)))
        if (isInstructionTriviallyDead(&I)) {
          I.eraseFromParent();
          HasChanged = true;
        }
    }
}

void removeUnusedDeclarations(Module &M) {
  for (GlobalValue *Each : to_vector(make_pointer_range(M.global_values()))) {
    Each->removeDeadConstantUsers();
    if (Each->isDeclaration() && Each->use_empty())
      Each->eraseFromParent();
  }
}

class IRSearch {
public:
  IRSearch(const Candidate &Start, std::unique_ptr<Module> Loaded,
           const Goal &Aim, Progress Report)
      : Start(Start), Best(std::move(Loaded)), Aim(Aim), Report(Report) {}

  void run() {
    Report(Start, Aim.Wanted, subject(*Best).getInstructionCount());
    // An edit that changes nothing must not count as a step forward.
    offer(CloneModule(*Best), Start.Flags);
    do
      while (
          count_if(ir::allEdits(), [&](Edit *Reduce) { return sweep(Reduce); }))
        ;
    while (dropFlags());
  }

private:
  Function &subject(Module &M) const {
    return *M.getFunction(Aim.Wanted.Function);
  }

  /// Makes \p M and \p Flags the best, if they still fail.
  bool offer(std::unique_ptr<Module> M, const LlcFlags &Flags) {
    Candidate Next{Start.Input, Flags};
    Next.Input.Text.clear();
    if (Next.Input.IsMIR)
      Next.Input.Text = printIRDocument(*M);
    else
      raw_string_ostream(Next.Input.Text) << *M;
    if (!Tried.insert(Flags.command() + Next.Input.Text).second)
      return false;
    std::optional<Outcome> Seen = Aim.confirm(Next);
    restartClock();
    if (!Seen)
      return false;
    Report(Next, *Seen, subject(*M).getInstructionCount());
    Best = std::move(M);
    Start.Flags = Flags;
    return true;
  }

  bool attempt(Edit *Reduce, Keeper Keep) {
    std::unique_ptr<Module> Draft = CloneModule(*Best);
    Reduce(subject(*Draft), Keep);
    Function &F = subject(*Draft);
    EliminateUnreachableBlocks(F, nullptr, /*KeepOneInputPHIs=*/true);
    if (verifyModule(*Draft))
      return false;
    // The fault may need the dead code that it came with.
    if (!hasDeadCode(subject(*Best)))
      removeDeadCode(F);
    removeUnusedDeclarations(*Draft);
    return offer(std::move(Draft), Start.Flags);
  }

  /// Those that say where to start and to stop belong to the file's kind.
  bool dropFlags() {
    bool HasDropped = false;
    for (LlcFlags Before = Start.Flags;
         const LlcFlags::Flag &Each : Before.all()) {
      if (is_contained({"mtriple", "x", "load"}, Each.Name) ||
          is_contained(SpanFlags, Each.Name))
        continue;
      if (offer(CloneModule(*Best), LlcFlags(Start.Flags).remove(Each.Name)))
        HasDropped = true;
      else if (Each.Name == "mattr")
        HasDropped |= dropFeatures();
    }
    return HasDropped;
  }

  bool dropFeatures() {
    return count_if(Start.Flags.values("mattr"), [&](const std::string &Each) {
      std::vector<std::string> Rest = Start.Flags.values("mattr");
      erase(Rest, Each);
      return !Rest.empty() &&
             offer(CloneModule(*Best),
                   LlcFlags(Start.Flags).set("mattr", join(Rest, ",")));
    });
  }

  bool sweep(Edit *Reduce) {
    return sweepPlaces([&](Keeper Keep) { Reduce(subject(*Best), Keep); },
                       [&](Keeper Keep) { return attempt(Reduce, Keep); });
  }

  Candidate Start;
  std::unique_ptr<Module> Best;
  const Goal &Aim;
  Progress Report;
  StringSet<> Tried;
};

Expected<Program> load(const Candidate &C) {
  Expected<ScopedOptions> Scope = ScopedOptions::apply(targetFlags(C.Flags));
  if (!Scope)
    return Scope.takeError();
  return Program::load(C.Input, C.Flags);
}

} // namespace

Error searchIR(const Candidate &Start, const Goal &Aim, Progress Report) {
  Expected<Program> Loaded = load(Start);
  if (!Loaded)
    return Loaded.takeError();
  if (!Loaded->Module->getFunction(Aim.Wanted.Function))
    return createStringError("the function has no name in the IR");
  Loaded->Module->setModuleIdentifier("");
  Loaded->Module->setSourceFileName("");
  IRSearch(Start, CloneModule(*Loaded->Module), Aim, Report).run();
  return Error::success();
}

} // namespace rafuzz
