// Makes problems and judges answers. Any thread may call these at any time.

#ifndef RAFUZZ_TESTING_H
#define RAFUZZ_TESTING_H

#include "rafuzz/Problem.h"

#include <cstdint>
#include <span>

namespace rafuzz::problem {

/// "x86", "aarch64" or "r600", as LLVM has its registers.
std::optional<Machine> builtInMachine(const std::string &Name);

/// Any bytes give a valid function that has an answer, and only the features
/// that \p For has. \p M must be restricted to those.
Function generate(const Machine &M, const Support &For,
                  std::span<const uint8_t> Bytes);
/// The bytes of function \p Index of a campaign, for about \p Size
/// instructions.
std::vector<uint8_t> bytesOfCase(uint64_t Seed, uint64_t Index,
                                 unsigned Size = 100);

struct Ruling {
  /// "correct", "wrong", "malformed", "gave-up" or "unknown".
  std::string Verdict;
  /// The kind of fault, with no name or number in it.
  std::string Cause;
  /// What is wrong, where, and why, in several lines.
  std::string Diagnostic;

  bool isCorrect() const { return Verdict == "correct"; }
};

/// A machine or a function with a flaw gives "unknown".
Ruling judge(const Machine &M, const Function &F, const Answer &A);

} // namespace rafuzz::problem

#endif
