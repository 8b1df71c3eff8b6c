// A program that stays alive, and says a section of text for each that it gets.

#ifndef RAFUZZ_HARNESS_PROBLEM_CONVERSATION_H
#define RAFUZZ_HARNESS_PROBLEM_CONVERSATION_H

#include "harness/process/ProcessPool.h"
#include "support/MemoryFile.h"
#include "support/Process.h"

namespace rafuzz::problem {

class Conversation {
public:
  static constexpr unsigned MostMegabytes = 64;

  static llvm::Expected<std::unique_ptr<Conversation>>
  start(llvm::ArrayRef<std::string> Words, const Limits &Bounds);
  Conversation(const Conversation &) = delete;
  Conversation &operator=(const Conversation &) = delete;
  /// Kills the program and its descendants.
  ~Conversation();

  struct Turn {
    enum : uint8_t {
      /// Up to a line "end", or to a first word that is not the one due.
      Spoke,
      Died,
      /// It used up its CPU time.
      Ran,
      /// It used little, in several times as long.
      Waited,
      Flooded,
    } How = Spoke;
    /// Its standard output, and unless it spoke its standard error.
    std::string Text = {}, Log = {};
    ProcessExit Exit = {};
  };
  /// The conversation can go on only if the program spoke.
  Turn exchange(llvm::StringRef Question, llvm::StringRef FirstWord,
                unsigned CPUSeconds);

private:
  Conversation() = default;
  std::chrono::nanoseconds timeUsed() const;
  /// Returns false once the program has closed its output.
  bool transfer(llvm::StringRef &Unsent, std::string &Heard);

  /// We keep the end that the program reads, so that no write gives SIGPIPE.
  std::array<int, 2> ToProgram = {-1, -1};
  int FromProgram = -1;
  MemoryFile Log;
  /// Leads the program's group, and ends that whenever we end.
  std::optional<Process> Keeper;
  std::optional<Process> Program;
};

} // namespace rafuzz::problem

#endif
