// A libFuzzer input: any bytes, read as one case. docs/guided-fuzzing.md has
// the layout.

#ifndef RAFUZZ_HARNESS_CASES_FUZZERINPUT_H
#define RAFUZZ_HARNESS_CASES_FUZZERINPUT_H

#include "harness/cases/Case.h"
#include "harness/pipeline/Source.h"

namespace rafuzz::input {

constexpr size_t AllocatorAt = 8;
/// So many consecutive values of that byte name every allocator.
constexpr unsigned AllocatorChoices = 8;
constexpr size_t SpanAt = 9;
constexpr size_t MarkAt = 10;
constexpr size_t SubtargetAt = 15;
constexpr size_t TuningAt = 16;
constexpr size_t HeaderAt = TuningAt + Tuner::NumBytes;
constexpr size_t RecordsAt = HeaderAt + HeaderBytes;

/// Older inputs have random bytes in the place of a mark, and must keep their
/// meaning. The first two ask for a varied frame, and all but the first for
/// every ingredient and a subtarget.
constexpr llvm::StringLiteral OldFrameMark = "frame", FrameMark = "Frame",
                              PlainMark = "Plain", IRMark = "ViaIR";

/// The target or the described pass that \p Bytes name, or nothing if they are
/// no such input.
llvm::StringRef targetOf(llvm::ArrayRef<uint8_t> Bytes);
void setTarget(llvm::MutableArrayRef<uint8_t> Bytes, llvm::StringRef Target);

/// Every target and allocator, with the options that a campaign has by default.
CaseSpace defaultSpace();
/// The same for the one target or described pass \p Name.
CaseSpace spaceOf(llvm::StringRef Name);

/// A target or an allocator that \p Space lacks becomes one that it has.
Case decode(llvm::ArrayRef<uint8_t> Bytes, const CaseSpace &Space);

/// The MIR or IR that \p Bytes stand for, under its llc command.
llvm::Expected<Source> toSource(llvm::ArrayRef<uint8_t> Bytes);

} // namespace rafuzz::input

#endif
