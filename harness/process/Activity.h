// What a process is doing, kept where its parent can read it after it dies.

#ifndef RAFUZZ_HARNESS_PROCESS_ACTIVITY_H
#define RAFUZZ_HARNESS_PROCESS_ACTIVITY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>

namespace rafuzz {

/// Decides whose fault a crash is.
enum class Stage : uint8_t {
  Preparing, ///< Reading the input or selecting instructions: the input's.
  Compiling, ///< In a pass of the span: LLVM's.
  Judging,   ///< In a generator or an oracle: ours.
};

/// How far a generated case from IR has come through instruction selection.
enum class Selection : uint8_t { None, Ahead, Done };

struct Activity {
  Stage Now = Stage::Preparing;
  bool HasCompiled = false;
  Selection OfIR = Selection::None;
  std::array<char, 64> Pass = {};
  std::array<char, 256> Function = {};
  uint64_t Case = 0;
  /// In place of a number, for a case that libFuzzer made.
  static constexpr size_t MaxInput = 1 << 15;
  size_t InputSize = 0;
  std::array<uint8_t, MaxInput> Input = {};

  int Signal = 0;
  int NumFrames = 0;
  std::array<void *, 48> Frames = {};

  /// Whether a death with this \p Cause came before any case.
  bool failedToStart(llvm::StringRef Cause) const {
    return diedPreparing(Cause, HasCompiled);
  }
  /// Whether it came before a case from IR had reached the span.
  bool failedToSelect(llvm::StringRef Cause) const {
    return OfIR != Selection::None &&
           diedPreparing(Cause, OfIR == Selection::Done);
  }

private:
  /// Once passes have run, memory that they damaged may kill the process
  /// anywhere.
  bool diedPreparing(llvm::StringRef Cause, bool HavePassesRun) const {
    return Now == Stage::Preparing &&
           !(HavePassesRun && Cause.starts_with("killed"));
  }
};

void noteStage(Stage Now, llvm::StringRef Pass = "");
void noteFunction(llvm::StringRef Name);
/// Begins with Stage::Preparing.
void noteSelection(bool IsUnderWay);
void noteSelected();
void noteCase(uint64_t Case);
void noteInput(llvm::ArrayRef<uint8_t> Input);
const Activity &currentActivity();

/// Gives the next piece of work the whole time limit. Does nothing unless
/// recordActivityIn was called.
void restartClock();

/// Changes the limit that recordActivityIn set, from the next restart on.
void setTimeLimit(unsigned CPUSeconds);

/// Makes this process note its activity in \p Shared, and leave its stack there
/// when it crashes or goes \p CPUSeconds without restarting the clock.
void recordActivityIn(Activity &Shared, unsigned CPUSeconds);

bool isTimeLimitSignal(int Signal);

} // namespace rafuzz

#endif
