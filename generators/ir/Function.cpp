#include "generators/ir/Function.h"

#include "generators/ir/Flow.h"
#include "generators/ir/Steps.h"
#include "generators/ir/Types.h"
#include "support/Convention.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz::gen::ir {
namespace {

/// What a record becomes, unless it ends a block.
enum StepKind : uint8_t {
  Common,
  Special,
  Conversion,
  Copy,
  Calls,
  Assembly,
  DynamicObject,
  NumStepKinds
};

class FunctionWriter {
public:
  FunctionWriter(Offers Given, const FunctionBytes &From)
      : Offered(std::move(Given)), Out(Offered, From.Name), Roll(Out.Roll) {
    ArrayRef<uint8_t> Header = From.Bytes.take_front(HeaderBytes);
    Roll = Dice(xxh3_64bits(Header));
    for (ArrayRef<uint8_t> Rest = From.Bytes.drop_front(Header.size());
         Rest.size() >= RecordBytes; Rest = Rest.drop_front(RecordBytes))
      Records.emplace_back(xxh3_64bits(Rest.take_front(RecordBytes)));
  }

  std::string run() {
    chooseAttributes();
    addVariables();
    chooseSignature();
    chooseMix();
    auto EndsBlock = [&](Dice Record) { return Record.percent(BlockShare); };
    Flow Blocks(Out, Own, count_if(Records, EndsBlock));
    Blocks.enter(/*MayReturn=*/Roll.percent(15) && !Offered.has("r600"));
    for (auto [Index, Type] : enumerate(Parameters))
      Out.write(Type, "%a" + utostr(Index));
    Dice AtExit = Roll;
    for (Dice Record : Records) {
      Roll = Record;
      if (Roll.percent(BlockShare))
        Blocks.end(Flow::Ending(Roll.weighted(Endings)));
      else
        addStep();
    }
    Roll = AtExit;
    Blocks.finish();
    return Out.Declarations + firstLine() + Out.Allocas + prologue() +
           Out.Body + "}\n";
  }

private:
  void chooseAttributes();
  void addVariables();
  void chooseSignature();
  void chooseMix();
  void addStep();
  std::string firstLine() const;
  std::string prologue() const;

  Offers Offered;
  Writer Out;
  Dice &Roll;
  std::vector<Dice> Records;

  std::string Attributes;
  Flow::Signature Own;
  std::vector<std::string> Parameters;
  unsigned BlockShare = 0;
  std::array<unsigned, Flow::NumEndings> Endings = {};
  std::array<unsigned, NumStepKinds> Steps = {};
  std::array<std::vector<Operation>, 2> Operations;
};

void FunctionWriter::chooseAttributes() {
  std::vector<Offer> Conventions = Offered.among(Offered.Target.Conventions);
  Own.Convention =
      (Roll.percent(Offered.Target.IsGPU ? 30 : 75) ? Conventions.front()
                                                    : Roll.pick(Conventions))
          .Text;
  Offered.note(Own.Convention);
  for (const Trait &Each : Offered.Target.Attributes)
    if (Roll.percent(Each.Percent) && Offered.has(Each.Needs)) {
      StringRef Chosen = Roll.pick(to_vector(split(Each.Text, '|')));
      Attributes += " " + Chosen.str();
      Offered.note(Chosen);
    }
}

/// One row of types has enough variables to run out of registers.
void FunctionWriter::addVariables() {
  static constexpr unsigned Crowds[] = {3, 8, 14, 18, 24, 30, 36, 44};
  std::vector<Offer> Rows = Offered.among(Offered.Target.Types);
  unsigned Guarded = Roll.percent(25) ? 15 : 0;
  for (unsigned Index : seq(Roll.between(1, 4))) {
    auto Types = to_vector(split(Roll.pick(Rows).Text, ';'));
    SmallVector<StringRef> Chosen;
    for (unsigned Left = Roll.between(1, 3); Left; --Left)
      Chosen.push_back(Roll.pick(Types));
    for (unsigned Left = Index ? Roll.between(1, 6) : Roll.pick(Crowds); Left;
         --Left) {
      StringRef Type = Roll.pick(Chosen);
      Out.addVariable(Type,
                      Roll.percent(Guarded) && !Type.starts_with("target"));
    }
  }
  if (Roll.percent(30))
    Out.focusOn(Roll.between(2, 5));
}

void FunctionWriter::chooseSignature() {
  auto Draw = [&](unsigned Count, std::vector<std::string> &Types) {
    while (Count--)
      if (std::string Type = Out.anyType();
          Shape::of(Type).elementBits() && isPassable(Type))
        Types.push_back(std::move(Type));
  };
  Draw(Roll.percent(50) ? 0 : Roll.between(1, 12), Parameters);
  if (!Offered.has("kernel"))
    Draw(Roll.below(2), Own.Results);
}

void FunctionWriter::chooseMix() {
  auto Sometimes = [&](unsigned Chance, unsigned Most, StringRef Needs = "") {
    return Roll.percent(Chance) && Offered.has(Needs) ? Roll.between(1, Most)
                                                      : 0;
  };
  bool IsCPU = !Offered.Target.IsGPU;
  BlockShare = Roll.percent(10) ? 0 : Roll.between(6, 30);
  Endings = {Roll.between(4, 12),       Sometimes(80, 10),
             Roll.between(1, 5),        Sometimes(25, 4, "!r600"),
             Sometimes(25, 3, "!r600"), IsCPU * Sometimes(35, 10, "!msvc"),
             IsCPU * Sometimes(30, 8),  IsCPU * Sometimes(8, 3)};
  Steps = {Roll.between(8, 30),       Sometimes(70, 30),
           Sometimes(70, 10),         Sometimes(70, 8),
           Sometimes(55, 6, "!r600"), Sometimes(60, 8, "!r600"),
           IsCPU * Sometimes(8, 1)};
  Operations[Common] = Offered.among(commonOperations());
  Operations[Special] = Offered.among(Offered.Target.Operations);
}

void FunctionWriter::addStep() {
  static constexpr void (*Others[])(Writer &) = {
      addConversion, addCopy, addCall, addAssembly, addDynamicObject};
  unsigned Kind = Roll.weighted(Steps);
  if (Kind >= Conversion)
    return Others[Kind - Conversion](Out);
  std::string Type = Out.anyType();
  SmallVector<StringRef> Fitting;
  for (unsigned Table : {Kind, unsigned(Common), unsigned(Special)})
    if (Fitting.empty())
      for (const Operation &Each : Operations[Table])
        if (admits(Each.Types, Type))
          Fitting.push_back(Each.Text);
  if (!Fitting.empty())
    Out.expand(Roll.pick(Fitting), Type);
}

std::string FunctionWriter::firstLine() const {
  std::string Line = "define " + Own.Convention + " " +
                     resultType(Own.Results) + " @" + Out.Name + "(" +
                     Out.pointerType().str() +
                     (Offered.has("kernel") ? " %buffers" : " %buffer");
  for (auto [Index, Type] : enumerate(Parameters))
    Line += ", " + Type + " %a" + utostr(Index);
  Line += ")" + Attributes;
  if (Endings[Flow::Invoke])
    Line += Offered.has("windows")
                ? " personality ptr @__gxx_personality_seh0"
                : std::string(" personality ptr @") + convention::Personality;
  return Line + " {\n";
}

/// Each thread of a kernel has a buffer of its own.
std::string FunctionWriter::prologue() const {
  if (!Offered.has("kernel"))
    return "";
  return std::string("  %thread = call i32 @llvm.") +
         (Offered.has("r600") ? "r600.read.tidig" : "amdgcn.workitem.id") +
         ".x()\n  %buffer = getelementptr [" +
         utostr(convention::ir::BufferBytes) +
         " x i8], ptr addrspace(1) %buffers, i32 %thread\n";
}

} // namespace

std::string writeFunction(Offers Offered, const FunctionBytes &From) {
  return FunctionWriter(std::move(Offered), From).run();
}

} // namespace rafuzz::gen::ir
