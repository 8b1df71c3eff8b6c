// Shows the functions of one file, and then those of another.

#include "harness/compiler/Compiler.h"
#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/Program.h"
#include "harness/pipeline/SinglePassFlags.h"
#include "support/MIRModule.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz {
namespace {

bool usesVirtualRegisters(const MachineFunction &MF) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  return any_of(seq(MRI.getNumVirtRegs()), [&](unsigned Index) {
    return !MRI.reg_nodbg_empty(Register::index2VirtReg(Index));
  });
}

/// The two sides of register allocation, or of one described pass.
class Sides {
public:
  Sides(const Source &Output, const PassRow *Pass, RunObserver &Observer)
      : Output(Output), Pass(Pass),
        Level(Pass ? Pass->Level : PassLevel::Machine),
        Plan({Pass ? Pass->Name.str() : allocatorPass("")}, ""),
        Observer(Observer) {
    // The second file may be from any point of allocation.
    Plan.LastAllocator.reset();
  }

  Error run(const Source &Input, LlcFlags Flags) {
    if (Error E = Program::loadWithOptions(Input, Flags).moveInto(Before))
      return E;
    const Triple &Target = Before.Machine->getTargetTriple();
    if (Level != PassLevel::Assembly) {
      removeDroppedSpillSlots(targetFamily(Target), Output.Text);
      Flags.set("mtriple", Target.str()).set("disable-verify", "");
      if (Error E = Program::load(Output, Flags).moveInto(After))
        return E;
    }
    std::string Missing;
    for (auto [Index, F] : enumerate(*Before.Module)) {
      if (!has(Before, F.getName()))
        continue;
      if (After.Module && !has(After, F.getName())) {
        Missing = Missing.empty() ? F.getName().str() : Missing;
      } else if (Observer.wants(Index, F.getName())) {
        if (Error E = show(Index, F, Target))
          return E;
      }
    }
    return Missing.empty()
               ? Error::success()
               : Output.errorAt("", "no function '" + Missing + "'");
  }

private:
  bool has(const Program &Side, StringRef Name) const {
    const Function *F = Side.Module->getFunction(Name);
    const MachineFunction *MF = Side.find(Name);
    return Level == PassLevel::IR ? F && !F->isDeclaration()
                                  : MF && !MF->empty();
  }

  Error show(unsigned Index, const Function &F, const Triple &Target) {
    StringRef Name = F.getName();
    MachineFunction *Old = Before.find(Name);
    MachineFunction *New = After.Module ? After.find(Name) : Old;
    if (!Pass && !usesVirtualRegisters(*Old) && usesVirtualRegisters(*New))
      return Output.errorIn(
          Name,
          "only the second file has virtual registers; are the files swapped?");
    if (!Pass && usesVirtualRegisters(*New) && !std::exchange(HasWarned, true))
      errs() << "rafuzz: warning: " << Output.Name
             << " still has virtual registers, so only their values are "
                "judged, and no allocation\n";
    PassObserver &Watcher = Observer.begin(Index, Name, Target, Plan);
    if (Level == PassLevel::IR) {
      if (Watcher.observeIR(0, F, Target))
        Watcher.observeIR(1, *After.Module->getFunction(Name), Target);
    } else if (Watcher.observe(0, *Old, nullptr)) {
      // The watcher reads the listing at the next position.
      std::optional<Listing> Emitted = Level == PassLevel::Assembly
                                           ? readListing(Output.Text, *Old)
                                           : std::nullopt;
      if (Emitted)
        Watcher.onListing(*Emitted);
      restoreReservedRegisters(*New, Old->getRegInfo().getReservedRegs());
      Watcher.observe(1, *New, nullptr);
    }
    Observer.end(Index, [] { return true; });
    return Error::success();
  }

  Source Output;
  const PassRow *Pass;
  PassLevel Level;
  Span Plan;
  RunObserver &Observer;
  Program Before, After;
  bool HasWarned = false;
};

class FilePair : public Compiler {
public:
  explicit FilePair(Source Output) : Output(std::move(Output)) {}

  Traits traits() const override { return {.NamesPasses = false}; }
  std::string title() const override { return Output.Name; }

  using Compiler::run;
  Error run(const Source &Input, const Request &How,
            RunObserver &Observer) const override {
    return Sides(Output, lonePass(How.Flags), Observer).run(Input, How.Flags);
  }

  Expected<Source> textAtStop(const Source &, const Request &,
                              StringRef) const override {
    return Output;
  }
  Expected<Spelled> spell(const Source &Input,
                          const Request &How) const override {
    return Spelled{How.Flags, Input.Text};
  }

private:
  Source Output;
};

} // namespace

std::shared_ptr<const Compiler> filePair(Source Output) {
  return std::make_shared<const FilePair>(std::move(Output));
}

} // namespace rafuzz
