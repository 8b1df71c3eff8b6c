#include "harness/campaign/CostlyBugs.h"

#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace llvm;

namespace rafuzz {

/// A bug is avoided while it has had more than this share of its pairing's
/// time.
static constexpr double CostlyShare = 0.2;
/// How unlikely it must be that a byte was high so often by chance.
static constexpr double Significance = 1e-5;
/// A header byte below this turns on nothing that is rare enough to do without.
static constexpr uint8_t LeastRareByte = 96;
/// Other bugs may need the same ingredients, so one function in so many stays.
static constexpr unsigned KeptPeriod = 17;

/// libFuzzer's inputs resemble each other, whatever the bug needs, and the
/// header of a case from IR or of a neutral one is only a seed.
static bool tellsIngredients(const Case &C) {
  return C.Index && !C.IsFromIR && !C.Setting;
}

CostlyBugs::Bug *CostlyBugs::entryFor(unsigned Pairing, uint64_t Signature) {
  for (Bug &Each : MutableArrayRef<Bug>(Bugs).take_front(NumBugs))
    if (Each.Pairing == Pairing && Each.Signature == Signature)
      return &Each;
  if (NumBugs == Bugs.size())
    return nullptr;
  Bug &New = Bugs[NumBugs];
  New.Pairing = Pairing;
  New.Signature = Signature;
  New.Least.fill(UINT8_MAX);
  ++NumBugs;
  return &New;
}

bool CostlyBugs::learn(unsigned Pairing, const Case &C, StringRef ID, Time Cost,
                       Time PairingTime) {
  Bug *Seen =
      tellsIngredients(C) ? entryFor(Pairing, xxh3_64bits(ID)) : nullptr;
  if (!Seen)
    return false;
  ++Seen->Cases;
  Seen->Cost += Cost;
  bool NeedsAny = false;
  for (auto [Byte, Least, Needed] : zip(C.Bytes, Seen->Least, Seen->Needed)) {
    Least = std::min(Least, Byte);
    bool IsNeeded = Least >= LeastRareByte &&
                    std::pow(1 - Least / 256.0, Seen->Cases) < Significance;
    Needed = IsNeeded ? Least : 0;
    NeedsAny |= IsNeeded;
  }
  Seen->IsAvoided = NeedsAny && Seen->Cost > CostlyShare * PairingTime;
  return Seen->IsAvoided && !std::exchange(Seen->WasEverAvoided, true);
}

bool CostlyBugs::avoids(unsigned Pairing, const Case &C) const {
  auto Provokes = [&](const Bug &Each) {
    return Each.Pairing == Pairing && Each.IsAvoided &&
           std::equal(Each.Needed.begin(), Each.Needed.end(), C.Bytes.begin(),
                      std::less_equal<uint8_t>());
  };
  return tellsIngredients(C) && *C.Index % KeptPeriod &&
         any_of(ArrayRef<Bug>(Bugs).take_front(NumBugs), Provokes);
}

} // namespace rafuzz
