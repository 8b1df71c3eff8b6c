#include "harness/reduce/Restart.h"

#include "harness/pipeline/FileFlags.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/Program.h"
#include "harness/reduce/SinglePass.h"
#include "support/MIRModule.h"
#include "support/MIRText.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// A point just before or just after a pass.
struct Point {
  std::string Side;
  StringRef Pass;
};

/// The row of the guilty pass, or of the allocator if no reproducer can start
/// at that.
const PassRow &rowToStartAt(const Outcome &O) {
  const PassRow *Row = findRow(O.Pass);
  return Row && Row->IsStart && Row->When != Phase::Allocator
             ? *Row
             : rowOf(Role::Greedy);
}

/// Where a reproducer for \p O may start, the earliest first.
std::vector<Point> startsFor(const Outcome &O, const LlcFlags &Flags) {
  std::vector<Point> Points;
  for (const PassRow &Row :
       ArrayRef(passTable().begin(), &rowToStartAt(O) + 1)) {
    if (Row.Is == Role::Greedy) {
      // llc's flags have no name for PBQP or a plug-in.
      const PassRow *Own = findRow(allocatorPass(Flags.allocator()));
      Points.push_back(Own && Own->IsStart
                           ? Point{"before", Own->Name}
                           : Point{"after", nameOf(Role::Scheduler)});
    } else if (Row.IsStart && Row.When != Phase::Allocator) {
      Points.push_back({"before", Row.Name});
    }
  }
  return Points;
}

/// What \p Work makes of \p C once it is read, in a child. Empty on any
/// failure.
std::string withProgram(const Candidate &C, const Goal &Aim,
                        function_ref<Expected<std::string>(Program &)> Work) {
  auto Call = [&]() -> Expected<std::string> {
    Expected<Program> Loaded =
        Program::loadWithOptions(C.Input, knownFlags(C.Flags));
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

Source printAt(const Candidate &C, const Goal &Aim, StringRef Flag,
               StringRef Pass) {
  auto Print = [&]() -> Expected<std::string> {
    Expected<Source> Printed = Aim.Check.Tested->textAtStop(
        C.Input,
        Aim.Check.request(LlcFlags(C.Flags).removeStop().set(Flag, Pass)),
        Aim.Wanted.Function);
    if (!Printed)
      return Printed.takeError();
    return Printed->Text;
  };
  std::string Text =
      expectedToOptional(callContained(Aim.Check.Bounds, Print)).value_or("");
  restartClock();
  return {C.Input.Name, std::move(Text), /*IsMIR=*/true, /*IsPrinted=*/true};
}

bool precedesAllocator(const Outcome &O) {
  return &rowToStartAt(O) < &rowOf(Role::Greedy);
}

Candidate withExplicitFlags(Candidate C, const Goal &Aim) {
  std::string Command = withProgram(C, Aim, [&](Program &P) {
    LlcFlags Flags = C.Flags;
    P.chooseStart(Flags);
    if (!Flags.has("mtriple"))
      Flags.set("mtriple", P.Machine->getTargetTriple().str());
    return "# " + Flags.command();
  });
  LlcFlags Chosen = FileFlags::read(Command).Accepted;
  for (StringRef Name : {"mtriple", "start-before"})
    if (!C.Flags.has(Name) && Chosen.has(Name))
      C.Flags.set(Name, Chosen.value(Name));
  // Later passes are not judged, and need not cope with what is left.
  if (C.Input.IsMIR && !C.Flags.choosesStop())
    C.Flags.stopAfterSpan(Aim.Wanted.Target);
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

static std::optional<Candidate>
startAtFirstOf(ArrayRef<Point> Points, const Candidate &C, const Goal &Aim) {
  if (C.Flags.has("run-pass"))
    return std::nullopt;
  for (const Point &Where : Points) {
    if (C.Flags.value("start-" + Where.Side) == Where.Pass)
      break;
    Candidate Later{printAt(C, Aim, "stop-" + Where.Side, Where.Pass), C.Flags};
    Later.Flags.removeStart().remove("x");
    Later.Flags.set("start-" + Where.Side, Where.Pass);
    if (!Later.Flags.choosesStop())
      Later.Flags.stopAfterSpan(Aim.Wanted.Target);
    if (!Later.Input.Text.empty() && Aim.confirm(Later))
      return Later;
  }
  return std::nullopt;
}

std::optional<Candidate> moveStart(const Candidate &C, const Goal &Aim) {
  std::vector<Point> Points = startsFor(Aim.Wanted, C.Flags);
  std::ranges::reverse(Points);
  return startAtFirstOf(Points, C, Aim);
}

/// MIR does not say that x86's calls push their arguments. Frame lowering then
/// misplaces every slot beside them, which would pass for any fault of its own.
static bool isLostOnFrameLowering(const Candidate &MIR, const Goal &Aim) {
  return roleOf(Aim.Wanted.Pass) == Role::FrameLowering &&
         Regex("ADJCALLSTACKDOWN(32|64) [0-9]+, [0-9]+, [1-9]")
             .match(MIR.Input.Text);
}

std::optional<Candidate> asMIR(const Candidate &C, const Goal &Aim) {
  if (C.Input.IsMIR)
    return C;
  if (!isReducedAtItsPass(Aim.Wanted)) {
    auto MIR = startAtFirstOf(startsFor(Aim.Wanted, C.Flags), C, Aim);
    return MIR && isLostOnFrameLowering(*MIR, Aim) ? std::nullopt : MIR;
  }
  Candidate Moved = moveToItsPass(C, Aim);
  return Moved.Input.IsMIR ? std::optional(Moved) : std::nullopt;
}

std::optional<Candidate>
editFunction(const Candidate &C, const Goal &Aim,
             function_ref<bool(MachineFunction &)> Edit) {
  Candidate Edited = C;
  Edited.Input.Text = withProgram(C, Aim, [&](Program &P) {
    Function *F = P.Module->getFunction(Aim.Wanted.Function);
    MachineModuleInfo &Info = P.Info->getMMI();
    if (!F || !Edit(Info.getOrCreateMachineFunction(*F)))
      return std::string();
    // A file for a pass on IR has no machine code.
    MachineFunction &MF = *Info.getMachineFunction(*F);
    return printIRDocument(*P.Module) +
           (MF.empty() ? "" : printFunctionDocument(MF, Info));
  });
  return Edited.Input.Text.empty() ? std::nullopt : std::optional(Edited);
}

std::optional<Candidate> moveStop(const Candidate &C, const Goal &Aim) {
  if (C.Flags.has("run-pass") ||
      roleOf(Aim.Wanted.Pass) == Role::CopyPropagation)
    return std::nullopt;
  Candidate Earlier = C;
  bool IsRewritten =
      isPartOfAllocator(Aim.Wanted.Pass) && C.Flags.allocator() != "fast";
  Earlier.Flags.remove("stop-before")
      .set("stop-after",
           IsRewritten ? nameOf(Role::Rewriter) : Aim.Wanted.Pass);
  return Aim.confirm(Earlier) ? std::optional(Earlier) : std::nullopt;
}

} // namespace rafuzz
