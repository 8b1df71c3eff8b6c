// What compiling a finding's reproducer once more shows about it.

#ifndef RAFUZZ_REPORTS_RENDER_EXHIBIT_H
#define RAFUZZ_REPORTS_RENDER_EXHIBIT_H

#include "oracles/ValueTrace.h"

#include "llvm/Support/JSON.h"

namespace rafuzz {

struct Exhibit {
  static constexpr int FormatVersion = 1;

  struct Line {
    std::string Text;
    /// What the diagnostic says about it.
    std::string Note = {};
    bool IsGuilty = false;
    /// The name of a block.
    bool IsLabel = false;
  };
  struct Listing {
    /// "before register-coalescer"
    std::string Caption;
    std::vector<Line> Lines;
  };

  /// The llc command, without its input and output.
  std::string Command;
  /// A crash or a hang has no `After`.
  Listing Before;
  Listing After;
  ValueTrace Values;
  /// For wrong code: the body that the command prints with -simplify-mir, or
  /// the answer to a neutral problem.
  std::string WrongBody;
  /// `verify` finds the fault in that.
  bool IsVerifiable = false;
  /// Why there is nothing but the command.
  std::string Obstacle;
};

llvm::json::Value toJSON(const Exhibit &E);
bool fromJSON(const llvm::json::Value &Value, Exhibit &E, llvm::json::Path P);

} // namespace rafuzz

#endif
