// Judges pairs of functions that are written as MIR bodies.

#ifndef RAFUZZ_TESTS_ORACLES_ORACLETEST_H
#define RAFUZZ_TESTS_ORACLES_ORACLETEST_H

#include "oracles/Oracles.h"
#include "support/MIRModule.h"
#include "support/Targets.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace rafuzz {

inline const TargetSpec X86{
    "x86_64", "", "+avx512f,+avx512vl,+avx512bw,+avx512dq,+fma,+xop,+pclmul"};
inline const TargetSpec AArch64{"aarch64", "", "+sve"};
inline const TargetSpec AArch64BigEndian{"aarch64_be", "", ""};
inline const TargetSpec R600{"r600", "redwood", ""};
inline const TargetSpec RISCV{"riscv64", "", "+m,+d,+v,+zba,+zbb,+zca,+zcmp"};
inline const TargetSpec GFX90A{"amdgcn-amd-amdhsa", "gfx90a", ""};
inline const TargetSpec GFX1100{"amdgcn-amd-amdhsa", "gfx1100", ""};

/// A function `f` from a body whose instructions end in a newline or a
/// semicolon. `bb.0:` is optional, and `%stack.N` declares itself as a spill
/// slot whose size is written `%stack.N<16>`, or else is 8. \p Header is
/// further YAML. `(i)` is the suffix that only newer LLVMs give some x86
/// opcodes. The module has `@g`, `@h` and `@callee`.
std::unique_ptr<MIRModule> parseBody(const TargetSpec &Target,
                                     llvm::StringRef Body,
                                     llvm::StringRef Header = "");

/// "correct", or the verdict, the cause and the remarks, a line each.
std::string toText(const Judgement &Said);

std::string judgePair(const TargetSpec &Target, llvm::StringRef Before,
                      llvm::StringRef After, llvm::StringRef Header = "",
                      const char *Lowered = nullptr);

/// \p Text with its one occurrence of \p From changed.
std::string replaced(llvm::StringRef Text, llvm::StringRef From,
                     llvm::StringRef To);

/// One rule: an input, an output that it accepts, and an edit of that output
/// that it rejects.
struct RuleCase {
  const char *Name;
  const char *Before, *After;
  const char *From, *To;
  /// A part of the diagnostic.
  const char *Rejection = "wrong: a use reads the wrong value";
  const char *Header = "";
  /// If set, the output's frame is lowered, and this is its header.
  const char *Lowered = nullptr;
};

void expectRule(const TargetSpec &Target, const RuleCase &Case);
void PrintTo(const RuleCase &Case, std::ostream *Stream);

} // namespace rafuzz

#endif
