#include "harness/cases/FuzzerInput.h"

#include "harness/cases/CaseMaker.h"
#include "harness/cases/IRCase.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/process/ProcessPool.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz::input {

StringRef targetOf(ArrayRef<uint8_t> Bytes) {
  StringRef Tag = toStringRef(Bytes).take_front(AllocatorAt);
  std::vector<StringRef> Names = describedPassNames();
  append_range(Names, Generator::targetNames());
  for (StringRef Name : Names)
    if (Tag.size() == AllocatorAt &&
        Tag.rtrim('\0') == Name.take_front(AllocatorAt))
      return Name;
  return "";
}

void setTarget(MutableArrayRef<uint8_t> Bytes, StringRef Target) {
  std::ranges::fill(Bytes.take_front(AllocatorAt), 0);
  copy(Target.take_front(AllocatorAt), Bytes.begin());
}

CaseSpace defaultSpace() {
  initializeLLVM();
  CaseSpace Space;
  for (StringRef Target : Generator::targetNames())
    if (!backendName(Triple(cantFail(Generator::create(Target))->spec().Triple))
             .empty())
      Space.Targets.push_back(Target.str());
  for (StringRef Allocator : allocatorNames())
    Space.Allocators.push_back(Allocator.str());
  Space.Options = Tuner(hasOwnOption, /*GoesBeyondTarget=*/false);
  Space.DrawsSubtargets = true;
  Space.From = Origin::Both;
  return Space;
}

CaseSpace spaceOf(StringRef Name) {
  CaseSpace Space = defaultSpace();
  if (const PassRow *Pass = describedPass(Name))
    Space.aimAt(*Pass);
  else if (!Name.empty())
    Space.Targets = {Name.str()};
  return Space;
}

/// Greedy has most of the code, and PBQP takes most of the time.
static StringRef allocatorFor(uint8_t Byte) {
  static constexpr StringRef Shares[AllocatorChoices] = {
      "greedy", "greedy", "greedy", "greedy", "fast", "fast", "basic", "pbqp"};
  return Shares[Byte % std::size(Shares)];
}

Case decode(ArrayRef<uint8_t> Bytes, const CaseSpace &Space) {
  auto From = [&](size_t Offset) {
    return Bytes.drop_front(std::min(Offset, Bytes.size()));
  };
  auto ByteAt = [&](size_t Offset) -> uint8_t {
    return Offset < Bytes.size() ? Bytes[Offset] : 0;
  };
  auto Among = [](ArrayRef<std::string> Chosen, StringRef Named, uint8_t Byte) {
    return is_contained(Chosen, Named) ? Named.str()
                                       : Chosen[Byte % Chosen.size()];
  };
  Case C;
  C.Target = Among(Space.Targets, targetOf(Bytes), ByteAt(0));
  C.Allocator =
      Among(Space.Allocators,
            chosenPass(Space.Flags) ? "" : allocatorFor(ByteAt(AllocatorAt)),
            ByteAt(AllocatorAt));
  if (!C.facts().offers(C.Allocator)) {
    unsigned Pairing = ByteAt(AllocatorAt) % Space.numPairings();
    C.Target = Space.targetOf(Pairing);
    C.Allocator = Space.allocatorOf(Pairing);
  }
  C.Bytes = From(HeaderAt).vec();
  C.Shape = Space.Shape;
  C.Flags = Space.Flags;
  C.Tuning = Space.Options.decode(From(TuningAt), C.Target);
  StringRef Mark = toStringRef(From(MarkAt)).take_front(FrameMark.size());
  C.Shape.VariesFrame = Mark == FrameMark || Mark == OldFrameMark;
  C.Shape.IsOfFirstEdition =
      !is_contained({FrameMark, PlainMark, IRMark}, Mark);
  C.RunsWholeSpan =
      ByteAt(SpanAt) % 4 == 3 || C.Shape.VariesFrame || Space.AlwaysWholeSpan;
  C.Solves = Space.AlwaysSolve || xxh3_64bits(Bytes) % Case::SolverPeriod == 0;
  C.Executes = Space.Executes;
  C.IsFromIR = Space.From == Origin::IR ||
               (Space.From == Origin::Both && Mark == IRMark);
  if (C.IsFromIR)
    C.Selection = drawSelection(ByteAt(SpanAt) << 8 | ByteAt(SubtargetAt), C);
  else if (!C.Shape.IsOfFirstEdition && ByteAt(SubtargetAt) >= 128)
    C.Selection = Space.subtargetOf(C, ByteAt(SubtargetAt));
  Space.fit(C);
  return C;
}

Expected<Source> toSource(ArrayRef<uint8_t> Bytes) {
  Case C = decode(Bytes, spaceOf(targetOf(Bytes)));
  Expected<std::string> Text = printContained(C, {});
  if (!Text)
    return Text.takeError();
  return Source{"", std::move(*Text), /*IsMIR=*/!C.IsFromIR};
}

} // namespace rafuzz::input
