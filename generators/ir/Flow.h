// The ends of a function's blocks. Control goes forward, or back on a set bit
// of the fuel, which is shifted each time. So every function terminates.

#ifndef RAFUZZ_GENERATORS_IR_FLOW_H
#define RAFUZZ_GENERATORS_IR_FLOW_H

#include "generators/ir/Writer.h"

namespace rafuzz::gen::ir {

class Flow {
public:
  enum Ending : uint8_t {
    Skip,
    Loop,
    Jump,
    Switch,
    Return,
    Invoke,
    AssemblyJump,
    IndirectJump,
    NumEndings
  };

  struct Signature {
    std::string Convention;
    std::vector<std::string> Results;
  };

  /// The blocks are numbered from 0 to \p Last, which returns.
  Flow(Writer &Out, Signature Declared, unsigned Last);

  /// Leaves the entry, perhaps with a return that needs no frame.
  void enter(bool MayReturn);
  void end(Ending How);
  /// Ends the last block.
  void finish();

private:
  static std::string label(unsigned Block);
  unsigned later();
  unsigned earlier();
  std::string weights();
  std::string condition();
  /// As an `i32`.
  std::string takeFuel();
  void branch(llvm::StringRef Condition, llvm::StringRef Taken);
  void leave(unsigned Share);
  void endInSwitch();
  void endInInvoke();
  void endInAssembly();

  Writer &Out;
  Dice &Roll;
  Signature Declared;
  unsigned Current = 0, Last;
  /// Where the latest forward branch goes.
  unsigned LastSkip = 0;
  std::string Fuel, SharedPad;
};

} // namespace rafuzz::gen::ir

#endif
