// The words after a subcommand. LLVM's own option parser is not used here,
// since it holds llc's flags.

#ifndef RAFUZZ_HARNESS_CLI_ARGUMENTS_H
#define RAFUZZ_HARNESS_CLI_ARGUMENTS_H

#include "harness/pipeline/LlcFlags.h"

#include "llvm/ADT/StringMap.h"

namespace rafuzz {

/// An option with this kind of value takes any next word, even an empty one.
inline constexpr llvm::StringLiteral FlagsValue = "FLAGS";

struct OptionSpec {
  llvm::StringRef Name;  ///< "--time"
  llvm::StringRef Value; ///< For the help: "TIME". Empty for a switch.
  llvm::StringRef Help;
  /// What it means to give it again.
  enum : uint8_t { Overrides, Adds, IsWrong } Repeating = Overrides;
  /// The values that it takes, between spaces, if they are few.
  llvm::StringRef Choices = "";
};

/// "did you mean 'X'? " if \p Typed is close to one of \p Known, or nothing.
std::string suggestionFor(llvm::StringRef Typed,
                          llvm::ArrayRef<llvm::StringRef> Known);

/// A value that does not fit gives the default and is remembered, so that a
/// command reads all its options and then calls takeError once.
class Arguments {
public:
  static llvm::Expected<Arguments> parse(llvm::ArrayRef<std::string> Words,
                                         llvm::ArrayRef<OptionSpec> Options);

  const std::vector<std::string> &files() const { return Files; }
  /// What follows "--".
  const LlcFlags &llcFlags() const { return Flags; }

  bool has(llvm::StringRef Name) const { return Values.contains(Name); }
  std::string text(llvm::StringRef Name, llvm::StringRef Default = "") const;
  /// One of the option's Choices.
  std::string choice(const OptionSpec &Option, llvm::StringRef Default = "");
  /// Every value of an option that may be repeated.
  std::vector<std::string> texts(llvm::StringRef Name) const {
    return Values.lookup(Name);
  }
  /// All options but \p Ignored, and the llc flags, in a fixed order.
  std::string spelling(llvm::ArrayRef<llvm::StringRef> Ignored) const;
  std::optional<uint64_t> number(llvm::StringRef Name, uint64_t Least = 0,
                                 uint64_t Most = UINT64_MAX);
  /// Each value is llc flags, as a shell would split them.
  LlcFlags flags(llvm::StringRef Name);
  /// "90", "90s", "1.5m" or "2h".
  std::optional<double> seconds(llvm::StringRef Name);
  /// Repeated or separated by commas; "all" stands for all of \p Allowed. Empty
  /// if the option is not given.
  std::vector<std::string>
  choices(llvm::StringRef Name, llvm::ArrayRef<llvm::StringRef> Allowed,
          llvm::StringRef (*Respell)(llvm::StringRef) = nullptr);

  /// One for each option of which an earlier value was overridden.
  const std::vector<std::string> &warnings() const { return Warnings; }

  void reject(const llvm::Twine &Why);
  llvm::Error takeError();

private:
  std::vector<std::string> Files;
  llvm::StringMap<std::vector<std::string>> Values;
  LlcFlags Flags;
  std::vector<std::string> Warnings;
  std::string Problem;
};

} // namespace rafuzz

#endif
