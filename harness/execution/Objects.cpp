#include "harness/execution/Objects.h"
#include "harness/pipeline/Pipeline.h"
#include "harness/pipeline/Program.h"
#include "harness/process/Activity.h"

#include "llvm/IR/LegacyPassManager.h"

using namespace llvm;

namespace rafuzz {

Expected<SmallString<0>> compileToObject(const Source &Input, LlcFlags Flags) {
  auto Machine = machineFor(Input, Flags);
  if (!Machine)
    return Machine.takeError();
  if (Error E = Pipeline::fit(**Machine, Flags.removeStop()).moveInto(Flags))
    return E;
  Expected<Program> Loaded = Program::loadWithOptions(Input, Flags);
  if (!Loaded)
    return Loaded.takeError();

  SmallString<0> Object;
  raw_svector_ostream OS(Object);
  legacy::PassManager Passes;
  if (Loaded->Machine->addPassesToEmitFile(Passes, OS, nullptr,
                                           CodeGenFileType::ObjectFile, true,
                                           Loaded->Info.release()))
    return createStringError("this LLVM cannot write object files");
  noteStage(Stage::Compiling,
            ("the passes after " + nameOf(Role::PseudoExpansion)).str());
  ScopedOptions::showTo(*Loaded->Context);
  Passes.run(*Loaded->Module);
  noteStage(Stage::Judging);
  return Object;
}

} // namespace rafuzz
