// One of LLVM's allocators, with the passes around it, on a neutral problem.

#include "harness/cases/CaseMaker.h"
#include "harness/problem/Allocator.h"
#include "harness/problem/Lowering.h"
#include "harness/process/Recovery.h"

using namespace llvm;

namespace rafuzz::problem {
namespace {

using Clock = std::chrono::steady_clock;

/// A target, made once.
struct Bench {
  Bench(std::unique_ptr<CaseMaker> Made, Machine Own)
      : Maker(std::move(Made)), Pipelines(Maker->machine(), Maker->module()),
        M(std::move(Own)),
        Names(M, *Maker->buildEmpty()->getSubtarget().getRegisterInfo()) {}

  std::unique_ptr<CaseMaker> Maker;
  PipelineCache Pipelines;
  Machine M;
  Lowering Names;
};

/// One function on its way through the passes.
class Passage : public LiveFunctions, public RunObserver, PassObserver {
public:
  Passage(Bench &On, const Function &F) : On(On), F(F) {}

  unsigned size() const override { return 1; }
  std::string name(unsigned) const override { return F.Name; }
  std::unique_ptr<MachineFunction> build(unsigned) override {
    std::unique_ptr<MachineFunction> MF = On.Maker->buildEmpty();
    On.Names.build(F, *MF);
    return MF;
  }
  PipelineCache &pipelines() override { return On.Pipelines; }
  /// Only an outside llc needs the text.
  std::string print(ArrayRef<unsigned>) override { return ""; }

  bool wants(unsigned, StringRef) override { return true; }
  PassObserver &begin(unsigned, StringRef, const Triple &,
                      const Span &Plan) override {
    Last = Plan.boundaries().back();
    Began = Clock::now();
    return *this;
  }
  void end(unsigned, function_ref<bool()>) override {}
  void fail(unsigned, Outcome Failure) override { Made = {std::move(Failure)}; }

  Attempt Made;

private:
  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *) override {
    if (At != Last || Made.Given)
      return !Made.Given;
    Made.Seconds = std::chrono::duration<double>(Clock::now() - Began).count();
    if (Error E = On.Names.read(F, MF).moveInto(Made.Given))
      Made.What.Cause = toString(std::move(E));
    return false;
  }
  void onOutOfRegisters(StringRef Message) override {
    Made.Given = {.Refusal = Message.str()};
  }

  Bench &On;
  const Function &F;
  Position Last = 0;
  Clock::time_point Began;
};

class AllocatorOfLLVM : public AnsweringCompiler {
public:
  /// A third class would be of masks, which LLVM may widen beyond the
  /// machine's.
  explicit AllocatorOfLLVM(const std::string &Name)
      : Declared{Name, Lowering::Features, /*MostClasses=*/2} {}

  const Support &support() const override { return Declared; }
  std::string title() const override { return Declared.Name; }

private:
  Attempt ask(const Machine &M, const Function &F,
              const Limits &Bounds) const override {
    auto Undecided = [](Error E) -> Attempt {
      return {Outcome::of(Judgement::unknown(toString(std::move(E))))};
    };
    std::unique_ptr<Bench> &On = Benches[M.Name];
    if (!On) {
      auto Maker = CaseMaker::create(M.Name, {});
      if (!Maker)
        return Undecided(Maker.takeError());
      On = std::make_unique<Bench>(std::move(*Maker), M);
    }
    Case Plain;
    Plain.Allocator = Declared.Name;
    Request How{On->Maker->flagsFor(Plain, /*IsSSA=*/true), Bounds};
    Passage Only(*On, F);
    std::optional<Outcome> Crash = runRecovering(
        [&] {
          if (Error E = builtInCompiler()->run(Only, How, Only))
            Only.Made = Undecided(std::move(E));
        },
        Catch::Everything, Bounds.patience());
    if (!Crash)
      return std::move(Only.Made);
    On->Pipelines.abandon();
    return {std::move(*Crash)};
  }

  Support Declared;
  /// One command restricts each machine in only one way.
  mutable std::map<std::string, std::unique_ptr<Bench>> Benches;
};

} // namespace

std::shared_ptr<const Compiler> allocatorOfLLVM(const std::string &Name) {
  return std::make_shared<const AllocatorOfLLVM>(Name);
}

} // namespace rafuzz::problem
