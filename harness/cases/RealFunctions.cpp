#include "harness/cases/RealFunctions.h"
#include "generators/Generator.h"
#include "generators/ir/IRGenerator.h"
#include "support/Bitcode.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

Error RealFunctions::add(Source Module) {
  if (Module.IsMIR)
    return createStringError(Module.Name + ": only IR is mutated, not MIR");
  std::optional<std::string> Text =
      Module.isBitcode() ? bitcodeAsText(Module.Text) : std::move(Module.Text);
  if (!Text)
    return createStringError(Module.Name + ": this LLVM cannot read it");
  NumBytes += Text->size();
  if (NumBytes > Source::MaxMegabytes << 20)
    return createStringError(
        formatv("{0}: the modules to mutate have over {1} MB as text",
                Module.Name, Source::MaxMegabytes));
  StringRef Kept = Texts.emplace_back(std::move(*Text));
  std::string TripleName =
      Kept.split("target triple = \"").second.split('"').first.str();
  StringRef Target = Generator::targetOf(Triple(TripleName), "");
  if (!hasShareOfIR(Target))
    return Error::success();
  const IRText &Home = Modules.emplace_back(Kept);
  for (auto [Index, Each] : enumerate(Home.functions()))
    if (size_t Lines = Each.Text.count('\n');
        Lines >= LeastLines && Lines <= MostLines)
      ByTarget[Target].push_back({TripleName, &Home, unsigned(Index)});
  return Error::success();
}

const RealFunctions::Function *RealFunctions::pick(StringRef Target,
                                                   gen::Dice Roll) const {
  auto Found = ByTarget.find(Target);
  return Found == ByTarget.end() ? nullptr : &Roll.pick(Found->second);
}

} // namespace rafuzz
