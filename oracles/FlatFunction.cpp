#include "oracles/FlatFunction.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::flat {

Remark Function::remarkAt(StepId Id, std::string Text) const {
  Remark At;
  if (Steps[Id].Instruction < InstructionText.size())
    At = InstructionText[Steps[Id].Instruction];
  At.Text = std::move(Text);
  return At;
}

std::string Function::nameOf(Range Bytes) const {
  if (Bytes.Location >= LocationNames.size())
    return "a constant";
  const PartName *Best = &LocationNames[Bytes.Location].front();
  auto Covers = [&](const PartName &Part) {
    return Part.Offset <= Bytes.Offset &&
           Bytes.end() <= Part.Offset + Part.Size;
  };
  for (const PartName &Part : LocationNames[Bytes.Location])
    if (Covers(Part) && (!Covers(*Best) || Part.Size < Best->Size))
      Best = &Part;
  if (Best->Size == Bytes.Size && Best->Offset == Bytes.Offset)
    return Best->Name;
  unsigned First = Bytes.Offset - Best->Offset;
  if (Bytes.Size == 1)
    return formatv("byte {0} of {1}", First, Best->Name);
  return formatv("bytes {0}-{1} of {2}", First, First + Bytes.Size - 1,
                 Best->Name);
}

} // namespace rafuzz::flat
