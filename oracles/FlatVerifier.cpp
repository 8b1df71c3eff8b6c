#include "oracles/FlatFunction.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::flat {

template <typename T>
static bool fits(PoolRange Part, const std::vector<T> &Pool) {
  return uint64_t(Part.Begin) + Part.Size <= Pool.size();
}

static const char *flawOf(const Function &F, const Step &S) {
  if (!fits(S.Forms, F.Forms) || !fits(S.Reads, F.Sources) ||
      !fits(S.Identity, F.Sources) || !fits(S.Transfers, F.Transfers) ||
      !fits(S.Results, F.Results) || !fits(S.Clobbers, F.Clobbers))
    return "has a span outside its pool";
  if (S.Instruction != None && S.Instruction >= F.Instructions.size())
    return "belongs to no instruction";
  auto Exists = [&](const Range &Bytes) {
    return Bytes.Location < F.Locations.size() &&
           Bytes.end() <= F.Locations[Bytes.Location].Size;
  };
  auto IsReadable = [&](const ByteSource &From) {
    if (From.Kind == ByteSource::Address)
      return From.Pattern < F.Frame.All.size();
    return From.Kind == ByteSource::Constant ||
           From.Kind == ByteSource::Undefined || Exists(From.From);
  };
  ArrayRef<ByteSource> Reads = S.Reads.in(F.Sources);
  if (!all_of(Reads, IsReadable) ||
      !all_of(S.Identity.in(F.Sources), IsReadable) ||
      !all_of(S.Clobbers.in(F.Clobbers), Exists) ||
      !all_of(S.Results.in(F.Results),
              [&](const Result &Each) { return Exists(Each.To); }))
    return "names bytes that no location has";
  for (const Transfer &Each : S.Transfers.in(F.Transfers))
    if (!Exists(Each.To) || !IsReadable(Each.From) ||
        Each.To.Size != Each.From.From.Size)
      return "moves bytes that no location has, or between two sizes";
  if (!Reads.empty() && Reads.front().Continues)
    return "continues an operand that it has not begun";
  return !S.Forms.Size && (S.Results.Size || S.Kind != Effect::Pure)
             ? "has a result or an effect, and no form"
             : nullptr;
}

static const char *flawOf(const Function &F, const Block &B) {
  if (!fits(B.Steps, F.Steps))
    return "has steps that do not exist";
  if (any_of(B.Successors,
             [&](BlockId To) { return !To || To >= F.Blocks.size(); }))
    return "goes to the entry, or to no block";
  auto Follows = [&](BlockId To) {
    return To == None || is_contained(B.Successors, To);
  };
  for (const ConditionalExit &Exit : B.Exits)
    if (!Follows(Exit.Target) ||
        Exit.Condition - B.Steps.Begin >= B.Steps.Size ||
        F.Steps[Exit.Condition].Kind != Effect::Branch)
      return "has an exit to no successor, or by no branch of its own";
  return Follows(B.Default) && all_of(B.Labels, Follows)
             ? nullptr
             : "names a block that is no successor";
}

std::string flawOf(const Function &F) {
  for (auto [Id, Each] : enumerate(F.Steps))
    if (const char *Flaw = flawOf(F, Each))
      return formatv("step {0} {1}", Id, Flaw);
  for (auto [Id, Each] : enumerate(F.Blocks))
    if (const char *Flaw = flawOf(F, Each))
      return formatv("block {0} {1}", Id, Flaw);
  return F.Blocks.empty() ? "there is no entry" : "";
}

} // namespace rafuzz::flat
