// The one way to start a process. A child never outlives its parent, leaves no
// core file, and starts with the default handling of every signal, whatever
// rafuzz inherited.

#ifndef RAFUZZ_SUPPORT_PROCESS_H
#define RAFUZZ_SUPPORT_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>

namespace rafuzz {

struct ProcessSetup {
  /// Descriptors for its standard streams. It inherits those that are negative.
  int Input = -1, Output = -1, Log = -1;
  /// One more descriptor that stays open for a program.
  int Passed = -1;
  /// Zero is no limit. The first bounds its address space, and the second each
  /// file that it writes.
  uint64_t Megabytes = 0, FileMegabytes = 0;
  /// Past these it gets SIGXCPU or SIGALRM. Zero is no limit.
  unsigned CPUSeconds = 0, WallSeconds = 0;
  /// It is out of the terminal's reach, and its descendants end when it does.
  bool LeadsGroup = false;
  /// If not zero, the leader whose group it joins.
  int Group = 0;
  /// For a program, on top of ours.
  std::vector<std::pair<std::string, std::string>> Environment = {};
};

struct ProcessExit {
  /// Negative if a signal ended it, or if the system would not tell.
  int Code = -1;
  int Signal = 0;
  std::chrono::microseconds CPUTime = {};
  uint64_t PeakKilobytes = 0;
};

class Process {
public:
  /// A copy of this process that does \p Work and exits.
  static llvm::Expected<Process> start(const ProcessSetup &Setup,
                                       llvm::function_ref<void()> Work);
  /// The program whose path is the first of \p Words.
  static llvm::Expected<Process> launch(const ProcessSetup &Setup,
                                        llvm::ArrayRef<std::string> Words);

  Process(Process &&Other) noexcept
      : ID(std::exchange(Other.ID, 0)), LeadsGroup(Other.LeadsGroup) {}
  /// Kills it if it still runs.
  ~Process();

  int id() const { return ID; }
  bool hasEnded() const;
  void kill() const;
  /// Only once.
  ProcessExit wait();

private:
  Process(int ID, bool LeadsGroup) : ID(ID), LeadsGroup(LeadsGroup) {}

  int ID;
  bool LeadsGroup;
};

} // namespace rafuzz

#endif
