// What a value should be comes from two other compilations that are proved
// right. A byte on which those differ is undefined, and shows nothing.

#include "harness/lift/Demonstration.h"
#include "harness/execution/Objects.h"
#include "harness/lift/Runnable.h"
#include "harness/pipeline/Program.h"
#include "oracles/execution/RealMachine.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using rafuzz::lift::Runnable;

namespace rafuzz {
namespace {

constexpr unsigned NumTurns = 6, NumSeeds = 12;

/// A reproducer, made runnable.
struct Completed {
  Program Loaded;
  Runnable Parts;

  static Expected<Completed> of(const Candidate &C, unsigned Turn) {
    Expected<Program> Loaded = Program::loadWithOptions(C.Input, C.Flags);
    if (!Loaded)
      return Loaded.takeError();
    Loaded->Options.reset();
    auto Defined = to_vector(make_pointer_range(make_filter_range(
        *Loaded->Module, [](Function &F) { return !F.isDeclaration(); })));
    const auto *Text =
        lift::AssemblyText::of(Loaded->Machine->getTargetTriple());
    if (!Text)
      return createStringError(
          "only x86-64, little-endian AArch64 and RISC-V code for Linux runs");
    if (Defined.size() != 1)
      return createStringError("it has several functions");
    Runnable Parts(*Loaded->Module, *Defined.front(), *Text, Turn);
    return Completed{std::move(*Loaded), std::move(Parts)};
  }

  Source source() const {
    Source Printed{"program.ll", "", /*IsMIR=*/false, /*IsPrinted=*/true};
    Loaded.Module->setModuleIdentifier("");
    Loaded.Module->setSourceFileName("");
    raw_string_ostream(Printed.Text) << *Loaded.Module;
    return Printed;
  }
};

struct Observation {
  /// Empty if the function returned.
  std::string Failure;
  std::vector<uint8_t> Memory;
};

class Demonstrator {
public:
  Demonstrator(const Candidate &Reproducer, const CheckOptions &Check,
               exec::RealMachine &Machine)
      : Reproducer(Reproducer), Check(Check), Machine(Machine) {}

  /// Empty if the runs of this turn show nothing.
  Expected<std::string> tryTurn(unsigned Turn) {
    Expected<Completed> Probed = Completed::of(Reproducer, Turn);
    if (!Probed)
      return Probed.takeError();
    Probed->Parts.addProbe();
    Source AsGiven = Probed->source();
    if (!Tried.insert(AsGiven.Text).second)
      return "";
    if (!failsAloneIn(AsGiven))
      return createStringError(
          "the fault does not show alone once the function is called");
    lift::makePlain(*Probed->Loaded.Module);
    std::vector<std::string> Right = rightObjects(Probed->source());
    if (Right.size() < 2)
      return createStringError("no other compilation of it is proved right");
    Expected<std::string> Wrong = objectOf(AsGiven, Reproducer.Flags);
    if (!Wrong)
      return Wrong.takeError();
    for (unsigned Seed : seq(NumSeeds)) {
      std::array<Observation, 3> Seen;
      for (auto [Into, Object] :
           zip(Seen, std::array{&Right[0], &Right[1], &*Wrong})) {
        if (Error E = observe(*Object, Seed).moveInto(Into))
          return E;
        if (!Into.Failure.empty())
          break;
      }
      // A jump that is always taken may make a loop endless.
      if (Seen[0].Failure == exec::RealMachine::Endless)
        return "";
      if (!Seen[0].Failure.empty() || !Seen[1].Failure.empty())
        continue;
      if (std::string Made = programFor(Turn, Seed, Probed->Parts, Seen);
          !Made.empty())
        return Made;
    }
    return "";
  }

private:
  /// Its callees and its caller must be right, or the run proves nothing.
  bool failsAloneIn(const Source &Input) const {
    std::vector<Outcome> All =
        checkContained(Input, Reproducer.Flags, Check).Outcomes;
    erase_if(All, std::mem_fn(&Outcome::isCorrect));
    return All.size() == 1 && All.front().Result == Verdict::Wrong &&
           !StringRef(All.front().Function).starts_with("rafuzz_");
  }

  Expected<std::string> objectOf(const Source &Input,
                                 const LlcFlags &Flags) const {
    Expected<std::string> Hex =
        callContained(Check.Bounds, [&]() -> Expected<std::string> {
          Expected<SmallString<0>> Object = compileToObject(Input, Flags);
          if (!Object)
            return Object.takeError();
          return toHex(*Object);
        });
    if (!Hex)
      return Hex.takeError();
    return fromHex(*Hex);
  }

  std::vector<std::string> rightObjects(const Source &Plain) const {
    std::vector<std::string> Objects;
    for (auto [Allocator, Level] : {std::pair("fast", "0"),
                                    {"greedy", "2"},
                                    {"basic", "2"},
                                    {"fast", "2"},
                                    {"pbqp", "2"},
                                    {"greedy", "0"}}) {
      LlcFlags Flags;
      for (const LlcFlags::Flag &Each : Reproducer.Flags.all())
        if (is_contained({"mtriple", "mcpu", "mattr", "code-model"}, Each.Name))
          Flags.add(Each);
      Flags.set("O", Level).setAllocator(Allocator);
      CheckResult Result = checkContained(Plain, Flags, Check);
      if (!Result.Problem.empty() ||
          !all_of(Result.Outcomes, std::mem_fn(&Outcome::isCorrect)))
        continue;
      if (auto Object = expectedToOptional(objectOf(Plain, Flags)))
        Objects.push_back(std::move(*Object));
      if (Objects.size() == 2)
        break;
    }
    return Objects;
  }

  Expected<Observation> observe(StringRef Object, uint64_t Seed) {
    std::vector<std::vector<uint8_t>> Inputs;
    for (unsigned Offset = 0; Offset < Runnable::MemoryBytes;
         Offset += convention::BufferBytes) {
      uint8_t *Words = Inputs.emplace_back(16).data();
      support::endian::write64le(Words, Seed);
      support::endian::write64le(Words + 8, Offset);
    }
    auto Runs = Machine.run(Object, Runnable::Probe, Inputs);
    if (!Runs)
      return Runs.takeError();
    Observation Seen{Runs->back().Failure, {}};
    for (const exec::RealMachine::Run &Each : *Runs)
      append_range(Seen.Memory, Each.Buffer);
    return Seen;
  }

  /// The last of \p Seen is of the wrong code.
  std::string programFor(unsigned Turn, unsigned Seed, const Runnable &Parts,
                         const std::array<Observation, 3> &Seen) const {
    const auto &[Right, Other, Wrong] = Seen;
    for (unsigned Offset = 0; Offset < Runnable::MemoryBytes; Offset += 8) {
      auto WordOf = [&](const Observation &Run) {
        return support::endian::read64le(&Run.Memory[Offset]);
      };
      uint64_t Mask = 0;
      for (unsigned Byte : seq(8U))
        if (Parts.isSignificant(Offset + Byte))
          Mask |= uint64_t(0xff) << 8 * Byte;
      uint64_t Wanted = WordOf(Right) & Mask;
      if (Wanted != (WordOf(Other) & Mask) ||
          (Wrong.Failure.empty() && Wanted == (WordOf(Wrong) & Mask)))
        continue;
      Completed Whole = cantFail(Completed::of(Reproducer, Turn));
      Whole.Parts.addMain(Seed, Offset, Mask, Wanted);
      std::string Symptom =
          Wrong.Failure.empty()
              ? formatv("prints that {0} is {1:x}, and should be {2:x}",
                        Parts.describe(Offset), WordOf(Wrong) & Mask, Wanted)
              : Wrong.Failure + ", and should exit with 0";
      return formatv("; {0}\n; Add -filetype=obj, and link with cc -static. "
                     "The program {1}.\n{2}",
                     LlcFlags(Reproducer.Flags).removeStop().command(), Symptom,
                     Whole.source().Text);
    }
    return "";
  }

  const Candidate &Reproducer;
  const CheckOptions &Check;
  exec::RealMachine &Machine;
  StringSet<> Tried;
};

} // namespace

Expected<std::string> demonstrate(const Candidate &Reproducer,
                                  const CheckOptions &Check) {
  if (!Check.Tested->traits().IsLinkedIn)
    return createStringError("only the LLVM inside rafuzz makes code to run");
  return callContained(Check.Bounds, [&]() -> Expected<std::string> {
    auto Target = machineFor(Reproducer.Input, Reproducer.Flags);
    if (!Target)
      return Target.takeError();
    auto Machine = exec::RealMachine::create(
        compat::referent((*Target)->getMCSubtargetInfo()));
    if (!Machine)
      return Machine.takeError();
    // What links the code here knows only RISC-V's relative addresses.
    Candidate Linkable = Reproducer;
    if ((*Target)->getTargetTriple().isRISCV())
      Linkable.Flags.set("code-model", "medium");
    Demonstrator Trials(Linkable, Check, **Machine);
    for (unsigned Turn : seq(NumTurns))
      if (Expected<std::string> Made = Trials.tryTurn(Turn);
          !Made || !Made->empty())
        return Made;
    return createStringError("no input was found on which the harm shows");
  });
}

} // namespace rafuzz
