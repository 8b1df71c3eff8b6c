#include "oracles/FlatFunction.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::flat {

/// "p3[0+8]", by the kind of the location and its index.
static std::string textOf(const Function &F, Range Bytes) {
  static constexpr StringLiteral Letters = "pvsftl";
  return formatv("{0}{1}[{2}+{3}]",
                 Bytes.Location < F.Locations.size()
                     ? Letters[F.Locations[Bytes.Location].Kind]
                     : '?',
                 Bytes.Location, Bytes.Offset, Bytes.Size);
}

static std::string textOf(const Function &F, const ByteSource &From) {
  switch (From.Kind) {
  case ByteSource::Contents:
    return textOf(F, From.From);
  case ByteSource::Constant:
    return formatv("{0:x}", From.Pattern);
  case ByteSource::Undefined:
    return "undefined";
  case ByteSource::UndefFlagged:
    return "undef " + textOf(F, From.From);
  case ByteSource::AtEntry:
    return "entry " + textOf(F, From.From);
  case ByteSource::Address:
    return formatv("address {0}", From.Pattern);
  }
  llvm_unreachable("unknown source");
}

static std::string textOf(const Function &F, const Step &S) {
  static constexpr const char *Kinds[] = {"pure", "store", "barrier", "branch"};
  std::string Text = S.Forms.Size ? Kinds[unsigned(S.Kind)] : "move";
  if (S.Instruction < F.Instructions.size())
    Text += " " + F.Instructions[S.Instruction].Opcode.str();
  for (const ByteSource &Each : S.Reads.in(F.Sources))
    Text += (Each.Continues ? "," : " ") + textOf(F, Each);
  for (const Range &Each : S.Clobbers.in(F.Clobbers))
    Text += "; " + textOf(F, Each) + " is lost";
  for (const Transfer &Each : S.Transfers.in(F.Transfers))
    Text += "; " + textOf(F, Each.To) + " = " + textOf(F, Each.From);
  for (const Result &Each : S.Results.in(F.Results))
    Text += formatv("; {0} = result {1} from byte {2}", textOf(F, Each.To),
                    Each.Role, Each.Offset);
  return Text;
}

std::string print(const Function &F) {
  std::string Text;
  for (auto [Id, B] : enumerate(F.Blocks)) {
    Text += formatv("block {0}{1}{2:$[ ]}\n", Id,
                    B.Successors.empty() ? "" : " to ",
                    make_range(B.Successors.begin(), B.Successors.end()));
    for (StepId At : seq(B.Steps.Begin, B.Steps.Begin + B.Steps.Size))
      Text += formatv("  {0} {1}\n", At, textOf(F, F.Steps[At]));
  }
  return Text;
}

} // namespace rafuzz::flat
