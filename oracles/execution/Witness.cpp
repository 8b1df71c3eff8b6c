#include "oracles/execution/Witness.h"
#include "support/Convention.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

using namespace llvm;

namespace rafuzz::exec {
namespace {

constexpr unsigned ShownBytes = 8;

std::string hex(ArrayRef<uint8_t> Bytes, ArrayRef<uint8_t> Undefined = {}) {
  std::string Text = toHex(Bytes, /*LowerCase=*/true);
  for (auto [Index, IsUndefined] : enumerate(Undefined))
    if (IsUndefined)
      Text.replace(2 * Index, 2, "??");
  return Text;
}

} // namespace

std::vector<uint8_t> makeInput(uint64_t Index) {
  std::mt19937_64 Random(Index);
  const uint64_t Common[] = {0, ~uint64_t(0), 1, Random()};
  unsigned CommonPercent = Index % 2 ? 25 * (1 + Index / 2 % 3) : 0;
  std::vector<uint8_t> Input(convention::Scratch.End);
  for (size_t Offset = 0; Offset < Input.size(); Offset += 8) {
    bool IsCommon =
        Offset != convention::FuelOffset && Random() % 100 < CommonPercent;
    support::endian::write64le(&Input[Offset],
                               IsCommon ? Common[Random() % 4] : Random());
  }
  return Input;
}

std::optional<Witness> firstDifference(StringRef Name,
                                       ArrayRef<uint8_t> Expected,
                                       ArrayRef<uint8_t> Undefined,
                                       ArrayRef<uint8_t> Actual) {
  if (Expected == Actual)
    return std::nullopt;
  for (size_t Offset = 0; Offset < Expected.size(); ++Offset) {
    if (Expected[Offset] == Actual[Offset] ||
        (!Undefined.empty() && Undefined[Offset]))
      continue;
    size_t Start = alignDown(Offset, ShownBytes);
    auto Shown = [&](ArrayRef<uint8_t> Bytes) {
      return Bytes.empty() ? Bytes
                           : Bytes.drop_front(Start).take_front(ShownBytes);
    };
    std::string Where = Name.empty() ? formatv("bytes {0} to {1} of the buffer",
                                               Start, Start + ShownBytes - 1)
                                           .str()
                                     : Name.str();
    return Witness{
        {}, Where, hex(Shown(Expected), Shown(Undefined)), hex(Shown(Actual))};
  }
  return std::nullopt;
}

} // namespace rafuzz::exec
