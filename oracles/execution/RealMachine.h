// Runs the final machine code of generated functions in a child process, which
// serves any number of them and is restarted when one of them kills it.

#ifndef RAFUZZ_ORACLES_EXECUTION_REALMACHINE_H
#define RAFUZZ_ORACLES_EXECUTION_REALMACHINE_H

#include "oracles/execution/ObjectImage.h"
#include "oracles/execution/Witness.h"
#include "support/Process.h"

#include "llvm/MC/MCSubtargetInfo.h"

#include <memory>

namespace rafuzz::exec {

class RealMachine {
public:
  /// Fails, saying why, if code for \p Target cannot run here.
  static llvm::Expected<std::unique_ptr<RealMachine>>
  create(const llvm::MCSubtargetInfo &Target);
  ~RealMachine();

  /// Whether function \p Name behaves the same in two object files.
  Observation compare(llvm::StringRef ExpectedObject,
                      llvm::StringRef ActualObject, llvm::StringRef Name,
                      llvm::ArrayRef<std::vector<uint8_t>> Inputs);

  static constexpr const char *Endless = "does not finish";

  struct Run {
    /// Empty if the function returned.
    std::string Failure;
    std::vector<uint8_t> Buffer;
    std::vector<uint8_t> Result;
  };
  /// One run for each input, up to the first that fails.
  llvm::Expected<std::vector<Run>>
  run(llvm::StringRef Object, llvm::StringRef Name,
      llvm::ArrayRef<std::vector<uint8_t>> Inputs);

private:
  RealMachine() = default;
  llvm::Error start();
  /// Says how the child ended.
  std::string stop();
  Run exchange(uint64_t Entry, llvm::ArrayRef<uint8_t> Input,
               llvm::ArrayRef<uint8_t> Code);

  std::vector<std::string> Launcher;
  std::string Executable;
  llvm::StringMap<uint64_t> Exports;
  std::optional<Process> Child;
  int Socket = -1;
};

} // namespace rafuzz::exec

#endif
