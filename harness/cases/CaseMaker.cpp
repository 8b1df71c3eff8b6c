#include "harness/cases/CaseMaker.h"

#include "harness/cases/IRCase.h"
#include "harness/cases/ProblemCase.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/pipeline/SinglePassFlags.h"
#include "harness/problem/Allocator.h"
#include "support/MIRModule.h"

#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;

namespace rafuzz {

Expected<std::unique_ptr<CaseMaker>>
CaseMaker::create(StringRef Target, const LlcFlags &Flags,
                  const LlcFlags &Subtarget) {
  std::unique_ptr<CaseMaker> Maker(new CaseMaker);
  Maker->Pass = chosenPass(Flags);
  if (Maker->Pass) {
    Maker->Engine = Maker->Pass->Profile(/*IsAllocated=*/true);
    Maker->LoneEngine = Maker->Pass->Profile(/*IsAllocated=*/false);
  } else if (Error E = Generator::create(Target).moveInto(Maker->Engine)) {
    return E;
  }
  Maker->TargetFlags =
      !Subtarget.empty() ? Subtarget : flagsOf(Maker->Engine->spec());
  Maker->GivenFlags = rafuzz::targetFlags(Flags);
  LlcFlags All = LlcFlags(Maker->TargetFlags).append(Maker->GivenFlags);
  Expected<ScopedOptions> Scope = ScopedOptions::apply(All);
  if (!Scope)
    return Scope.takeError();
  if (Error E = createMachineAsLlc(All).moveInto(Maker->Machine))
    return E;

  const MCSubtargetInfo &Chosen =
      compat::referent(Maker->Machine->getMCSubtargetInfo());
  StringRef CPU = Maker->Machine->getTargetCPU();
  if (Flags.has("mcpu") && !Chosen.isCPUStringValid(CPU))
    return createStringError("-mcpu: " + Target + " has no processor '" + CPU +
                             "'");
  if (Chosen.getTargetTriple().getArch() == Triple::x86_64 &&
      !Chosen.checkFeatures("+64bit"))
    return createStringError("-mcpu: " + CPU +
                             " has no 64-bit mode. Give --target i386");
  Maker->Engine->adaptTo(Chosen);
  Maker->Module = Maker->createModule();
  Maker->Carrier = &Maker->Engine->declare(*Maker->Module, "f");
  compat::setAttributesFromFlags(*Maker->Module);
  Maker->PlainAttributes = Maker->Carrier->getAttributes();
  Maker->PlainConvention = Maker->Carrier->getCallingConv();
  Maker->Info =
      std::make_unique<MachineModuleInfoWrapperPass>(Maker->Machine.get());
  Maker->Info->doInitialization(*Maker->Module);
  compat::initializeSections(
      *Maker->Machine, Maker->Info->getMMI().getContext(), *Maker->Module);
  return Maker;
}

std::string CaseMaker::keyFor(const Case &C) {
  return C.Target + C.Flags.value("run-pass").str() + C.Selection.command() +
         rafuzz::targetFlags(C.allFlags()).command();
}

std::unique_ptr<Module> CaseMaker::createModule() {
  auto M = std::make_unique<llvm::Module>("generated", Context);
  M->setTargetTriple(compat::tripleArgument(Machine->getTargetTriple()));
  M->setDataLayout(Machine->createDataLayout());
  return M;
}

std::unique_ptr<MachineFunction> CaseMaker::build(const Case &C, Function &F) {
  // A new function, and its subtarget, look at some of these.
  ScopedOptions Scope = cantFail(ScopedOptions::apply(GivenFlags));
  auto MF = compat::createMachineFunction(F, Info->getMMI());
  (Pass && C.Allocator == NoAllocator ? LoneEngine : Engine)
      ->build(C.Bytes, C.Shape, *MF);
  if (C.Edit)
    C.Edit(*MF);
  return MF;
}

void CaseMaker::returnTo(const Case &C) {
  Carrier->setAttributes(PlainAttributes);
  Carrier->setCallingConv(PlainConvention);
  Engine->dress(C.Bytes, C.Shape, *Carrier);
}

std::unique_ptr<MachineFunction> CaseMaker::build(const Case &C) {
  returnTo(C);
  return build(C, *Carrier);
}

std::unique_ptr<MachineFunction> CaseMaker::buildEmpty() {
  returnTo({});
  return compat::createMachineFunction(*Carrier, Info->getMMI());
}

LlcFlags CaseMaker::flagsFor(const Case &C, bool IsSSA) const {
  LlcFlags Flags = TargetFlags;
  Flags.append(C.allFlags());
  if (Pass) {
    aimFlagsAt(*Pass, Flags, C.Allocator);
    return Flags;
  }
  Flags.setAllocator(C.Allocator).startAtAllocation(IsSSA);
  if (Flags.choosesStop())
    return Flags;
  if (C.RunsWholeSpan)
    return Flags.stopAfterSpan(C.family());
  return Flags.stopAfterAllocation();
}

CaseMaker::Printed CaseMaker::print(ArrayRef<Case> Cases) {
  std::unique_ptr<llvm::Module> M = createModule();
  Printed Result;
  for (const Case &C : Cases) {
    Function &F = Engine->declare(*M, C.name());
    Engine->dress(C.Bytes, C.Shape, F);
    // The printer finds a function's own metadata only through its home.
    MachineModuleInfo &Home = Info->getMMI();
    Home.insertFunction(F, build(C, F));
    const MachineFunction &MF = *Home.getMachineFunction(F);
    compat::renumberMetadata(*M);
    if (!MF.empty())
      Result.Text += printFunctionDocument(MF, Home);
    Result.NumSSA += MF.getRegInfo().isSSA();
    Home.deleteMachineFunctionFor(F);
  }
  Result.Text.insert(0, printIRDocument(*M));
  return Result;
}

std::string CaseMaker::reproducer(const Case &C) {
  Printed Only = print(C);
  return "# " + flagsFor(C, Only.NumSSA).command() + "\n" + Only.Text;
}

Expected<std::string> printContained(const Case &C, const Limits &Bounds) {
  return callContained(Bounds, [&]() -> Expected<std::string> {
    if (C.Setting)
      return problem::Problem{C.Setting->machineOf(C.Target), functionOf(C)}
          .text();
    if (C.IsFromIR) {
      Expected<Source> Module = moduleOf(C);
      if (!Module)
        return Module.takeError();
      return "; " + flagsOfIR(C).command() + "\n" + Module->Text;
    }
    auto Maker = CaseMaker::create(C);
    if (!Maker)
      return Maker.takeError();
    return (*Maker)->reproducer(C);
  });
}

} // namespace rafuzz
