#include "oracles/lift/Operation.h"

#include "oracles/lift/OperandHasher.h"

using namespace llvm;

namespace rafuzz {

Operation Operation::sum(const Place &To, ArrayRef<Place> Terms, int64_t Scale,
                         uint64_t Addend) {
  static const uint64_t Family = hashName("sum");
  Operation Sum;
  Sum.Family = Family;
  Sum.Means = flat::Meaning::Sum;
  Sum.Defs.push_back(To);
  for (const Place &Term : Terms)
    Sum.Uses.push_back(Term.truncated(To.size()));
  if (Terms.size() == 1 && Scale == 2) {
    Sum.Uses.push_back(Place(Sum.Uses.front()));
    Scale = 1;
  }
  Sum.Addend = To.size() == 8 ? int64_t(Addend) : SignExtend64<32>(Addend);
  Sum.Scales = {int8_t(Sum.Uses.size() == 1 ? Scale : 1), int8_t(Scale)};
  Sum.Constants = {Sum.Uses.size(), uint64_t(Scale), uint64_t(Sum.Addend)};
  if (Scale == 1)
    Sum.allowSwap(0, 1);
  return Sum;
}

} // namespace rafuzz
