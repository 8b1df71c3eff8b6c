// How one LLVM wants its MIR written. The text that is put into a dialect may
// come from any other, so the same code serves for what an llc prints and for
// what it is given. A dialect starts with the changes that we know of, and
// learns further ones from the complaints of its parser.

#ifndef RAFUZZ_SUPPORT_DIALECT_DIALECT_H
#define RAFUZZ_SUPPORT_DIALECT_DIALECT_H

#include "support/dialect/AsmOperands.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <set>

namespace rafuzz {

/// Whether to pass over a YAML key, or a word of IR, that no version we know of
/// has. In what an LLVM printed it is new; from a person it may be a typo.
enum class Novelties : uint8_t { Refused, Ignored };

struct Dialect {
  /// That of the LLVM inside rafuzz.
  static Dialect ours(const llvm::MCRegisterInfo &Registers);

  bool SubregToRegHasImmediate = true;
  ClassNumbers Classes;
  std::set<std::string> UnknownKeys;
  /// Its own names for opcodes, and an empty one for a flag that it lacks.
  std::map<std::string, std::string> Opcodes;

  /// Every line keeps its number.
  std::string translate(llvm::StringRef MIR) const;

  /// Takes in a \p Complaint of the parser. False if translate() would run into
  /// it again.
  bool learn(llvm::StringRef Complaint, Novelties New,
             llvm::function_ref<bool(llvm::StringRef)> HasOpcode);
};

/// The opcode that a \p Complaint of a parser says it lacks, if it does.
llvm::StringRef unknownOpcode(llvm::StringRef Complaint);
/// The same for an opcode or a register class.
llvm::StringRef unknownName(llvm::StringRef Complaint);
/// Stands for a form of any tied instruction, where a name is wanted for what
/// a verifier refuses.
inline constexpr llvm::StringLiteral SharedTiedUndef = "shared-tied-undef";
/// What a verifier refuses with this \p Complaint about \p Instruction.
std::string refusedName(llvm::StringRef Complaint, llvm::StringRef Instruction);
/// Whether a \p Complaint of a parser is about a reference to something that
/// the function does not have. No dialect explains that.
bool isDanglingReference(llvm::StringRef Complaint);
/// Whether \p Document uses the opcode or register class \p Name.
bool usesName(llvm::StringRef Document, llvm::StringRef Name);

/// Every line keeps its number.
std::string withoutKeys(llvm::StringRef MIR,
                        llvm::ArrayRef<llvm::StringRef> Keys);
/// Leaves out the keys that some versions lack and all can do without, and
/// mends what the printer writes and some parser does not take.
std::string readableByEveryVersion(llvm::StringRef MIR);

} // namespace rafuzz

#endif
