#include "generators/Generator.h"
#include "generators/DebugValues.h"
#include "generators/Descriptions.h"
#include "generators/Frames.h"
#include "generators/Function.h"
#include "generators/Ingredients.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace rafuzz {
namespace {

class DescribedGenerator final : public Generator {
public:
  explicit DescribedGenerator(std::unique_ptr<gen::Description> Described)
      : Target(std::move(Described)), Spec(Target->spec()) {}

  const TargetSpec &spec() const override { return Spec; }

  void adaptTo(const MCSubtargetInfo &For) override { Target->adaptTo(For); }

  Function &declare(Module &M, StringRef Name) override {
    LLVMContext &Context = M.getContext();
    Function *F =
        Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                         GlobalValue::ExternalLinkage, Name, M);
    new UnreachableInst(Context, BasicBlock::Create(Context, "", F));
    F->setDoesNotThrow();
    if (Target->calls())
      F->setPersonalityFn(
          cast<Constant>(M.getOrInsertFunction(convention::Personality,
                                               Type::getInt32Ty(Context))
                             .getCallee()));
    Target->annotate(*F);
    gen::addDebugScope(*F);
    return *F;
  }

  void dress(ArrayRef<uint8_t> Bytes, const GeneratorOptions &Options,
             Function &F) const override {
    Target->limit(F, gen::decodeOccupancy(Bytes));
    if (Options.VariesFrame && Target->frames())
      Target->frames()->dress(gen::decodeFrameStyle(Bytes), F);
  }

  std::vector<std::pair<gen::RegClass, unsigned>>
  classes(const MachineFunction &For) override {
    resolve(For);
    std::vector<std::pair<gen::RegClass, unsigned>> All;
    for (const gen::Type &Each : Known->types())
      for (gen::RegClass Class :
           concat<const gen::RegClass>(Each.Classes, Each.NarrowClasses))
        All.emplace_back(Class, Each.Bytes);
    return All;
  }

  void build(ArrayRef<uint8_t> Bytes, const GeneratorOptions &Options,
             MachineFunction &MF) override {
    resolve(MF);
    bool HasFrame = Options.VariesFrame && Target->frames();
    std::vector<gen::Ingredient> &Ingredients =
        Mixes[HasFrame][Options.IsOfFirstEdition];
    if (Ingredients.empty()) {
      Ingredients = gen::sharedIngredients(*Target);
      append_range(Ingredients, OwnIngredients);
      if (HasFrame)
        append_range(Ingredients, Target->frames()->ingredients());
      if (!Options.IsOfFirstEdition)
        append_range(Ingredients, gen::laterIngredients(*Known));
      if (HasFrame && !Options.IsOfFirstEdition)
        append_range(Ingredients, Target->peepholeIngredients());
    }
    Bytes = Bytes.take_front(maxCaseBytes(Options));
    gen::Plan Outline = gen::decodePlan(Bytes, *Known, *Target, Ingredients);
    if (HasFrame)
      Outline.Mix.Frame = gen::decodeFrameStyle(Bytes);
    Outline.Mix.IsOfFirstEdition = Options.IsOfFirstEdition;
    const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
    for (gen::VariablePlan &Each : Outline.Variables)
      for (StringRef Name : Options.Avoided)
        if (Name.equals_insensitive(TRI.getRegClassName(Each.Class)))
          Each.Class = Each.Ty->Classes.front();
    gen::buildFunction(Outline, *Known, *Target, Options.Avoided, MF);
  }

private:
  void resolve(const MachineFunction &MF) {
    if (Known)
      return;
    Known.emplace(Target->tables(MF.getSubtarget()), MF);
    OwnIngredients = Target->resolve(*Known);
  }

  std::unique_ptr<gen::Description> Target;
  TargetSpec Spec;
  std::optional<gen::Catalog> Known;
  std::vector<gen::Ingredient> OwnIngredients;
  /// All of them, by whether the frame is varied and by the edition.
  std::array<std::array<std::vector<gen::Ingredient>, 2>, 2> Mixes;
};

} // namespace

size_t maxCaseBytes(const GeneratorOptions &Options) {
  return HeaderBytes + RecordBytes * 4 * size_t(Options.Size);
}

std::vector<uint8_t> caseBytes(uint64_t Seed, uint64_t Index,
                               const GeneratorOptions &Options) {
  gen::Dice Roll(gen::Dice(gen::Dice(Seed).next() + Index).next());
  // A record makes about two instructions.
  unsigned Records = Roll.between(Options.Size / 5, Options.Size * 4 / 5);
  std::vector<uint8_t> Bytes(HeaderBytes + size_t(RecordBytes) * Records);
  for (size_t Offset = 0; Offset < Bytes.size(); Offset += sizeof(uint64_t))
    support::endian::write64le(&Bytes[Offset], Roll.next());
  return Bytes;
}

ArrayRef<StringRef> Generator::targetNames() {
  static const auto Names = to_vector(
      map_range(gen::Descriptions, [](const auto &Each) { return Each.Name; }));
  return Names;
}

std::vector<std::string> Generator::defaultTargetNames() {
  std::vector<std::string> Names;
  for (const gen::NamedDescription &Each : gen::Descriptions)
    if (Each.IsDefault)
      Names.push_back(Each.Name.str());
  return Names;
}

StringRef Generator::familyOf(StringRef TargetName) {
  for (const gen::NamedDescription &Each : gen::Descriptions)
    if (Each.Name == TargetName)
      return Each.Family;
  return TargetName;
}

StringRef Generator::targetOf(const Triple &For, StringRef CPU) {
  StringRef Found;
  for (const gen::NamedDescription &Each : gen::Descriptions)
    if (TargetSpec Spec = Each.Create()->spec();
        Triple(Spec.Triple).getArch() == For.getArch() &&
        (Found.empty() || Spec.CPU == CPU))
      Found = Each.Name;
  return Found;
}

StringRef Generator::targetSpelled(StringRef Spelling) {
  std::string Lower = Spelling.lower();
  for (const gen::NamedDescription &Each : gen::Descriptions)
    if (Each.Name == Lower ||
        (!Lower.empty() &&
         is_contained(split(Each.OtherSpellings, ' '), Lower)))
      return Each.Name;
  return Spelling;
}

Expected<std::unique_ptr<Generator>> Generator::create(StringRef TargetName) {
  for (const gen::NamedDescription &Each : gen::Descriptions)
    if (Each.Name == TargetName)
      return std::make_unique<DescribedGenerator>(Each.Create());
  return createStringError("unknown target '" + TargetName +
                           "': the targets are " + join(targetNames(), ", "));
}

} // namespace rafuzz
