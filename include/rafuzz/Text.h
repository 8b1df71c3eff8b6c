// Problems and answers as text, in the format of docs/problems.md.

#ifndef RAFUZZ_TEXT_H
#define RAFUZZ_TEXT_H

#include "rafuzz/Problem.h"

#include <functional>
#include <memory>
#include <string_view>

namespace rafuzz::problem {

/// The first line of a file, and of what each side of a conversation says.
inline constexpr const char *VersionLine = "rafuzz 1\n";

// Each is a section, with its last line.
std::string print(const Support &S);
std::string print(const Machine &M);
std::string print(const Machine &M, const Function &F);
std::string print(const Machine &M, const Function &F, const Answer &A);

// Each is a part of a line.
std::string print(const Machine &M, Location Where);
std::string print(const Machine &M, const Edit &E);
/// With the locations of its operands, if any are given.
std::string print(const Machine &M, const Function &F, InstructionId Id,
                  const std::vector<Location> &Where = {});

/// Reads sections in turn. After the first failure, all fail.
class Reader {
public:
  /// \p Text must outlive the reader.
  explicit Reader(std::string_view Text);
  ~Reader();

  /// The first word of the next line. Empty at the end.
  std::string_view peek() const;
  bool readVersion();
  std::optional<Support> readSupport();
  std::optional<Machine> readMachine();
  std::optional<Function> readFunction(const Machine &M);
  std::optional<Answer> readAnswer(const Machine &M, const Function &F);
  /// Fails unless all the text has been read.
  bool finish();

  /// "line 3: no register is named 'r99'"
  const std::string &error() const;

private:
  class Lines;
  std::unique_ptr<Lines> Self;
};

using Allocator = std::function<Answer(const Machine &, const Function &)>;

/// Answers on the standard streams until the input ends. Gives an exit code.
int serve(const Support &Declared, const Allocator &Allocate);

} // namespace rafuzz::problem

#endif
