// Gives locations to bytes of the frame. Each access first gets its own, and at
// the end those that overlap become one.

#ifndef RAFUZZ_ORACLES_FRAME_PRIVATEBYTES_H
#define RAFUZZ_ORACLES_FRAME_PRIVATEBYTES_H

#include "oracles/FlatFunction.h"

#include <map>

namespace rafuzz {

class PrivateBytes {
public:
  PrivateBytes(flat::Function &Out, bool IsBigEndian)
      : Out(Out), IsBigEndian(IsBigEndian) {}

  /// A probe leaves nothing to be read again, so it may be from either base.
  flat::Range at(flat::FramePoint Address, unsigned Bytes, bool IsProbe);

  /// If \p Step has a form, it will read the arguments at \p StackPointer. It
  /// will destroy the first \p Owned bytes of them, and all that is below.
  void addCall(flat::StepId Step, flat::FramePoint StackPointer,
               int64_t Owned) {
    Calls.push_back({Step, StackPointer, Owned});
  }

  enum class Status : uint8_t { Sound, TooLarge, MixesBases };
  Status finish(unsigned ArgumentBytes);

private:
  struct Extent {
    bool IsDynamic;
    int64_t Begin, End;
    /// None for a probe.
    std::optional<flat::FrameBase> Base;

    auto operator<=>(const Extent &) const = default;
  };
  struct Call {
    flat::StepId Step;
    flat::FramePoint StackPointer;
    int64_t Owned;
  };

  Status unite();
  void readArguments(const Call &Each, unsigned Bytes);
  void destroyBelow(const Call &Each);

  flat::Function &Out;
  bool IsBigEndian;
  std::map<Extent, flat::LocationId> Accessed;
  std::vector<std::pair<Extent, flat::LocationId>> United;
  std::vector<Call> Calls;
};

} // namespace rafuzz

#endif
