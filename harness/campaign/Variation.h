// How the case that an outcome is about differs from the one that was drawn.
// Another process has only the case's number, and makes it again with this.

#ifndef RAFUZZ_HARNESS_CAMPAIGN_VARIATION_H
#define RAFUZZ_HARNESS_CAMPAIGN_VARIATION_H

#include "harness/cases/Case.h"

#include "llvm/Support/JSON.h"

namespace rafuzz {

struct Variation {
  /// Drawn options that left nothing to judge.
  std::vector<std::string> Untuned = {};
  /// See CaseSuspect::traceToCoalescer.
  bool IsTraced = false;

  Case of(Case Drawn) const {
    for (const std::string &Name : Untuned)
      Drawn.Tuning.remove(Name);
    if (IsTraced)
      Drawn.Flags.set("verify-coalescing", "");
    return Drawn;
  }
};

inline llvm::json::Value toJSON(const Variation &V) {
  return llvm::json::Object{{"untuned", V.Untuned}, {"traced", V.IsTraced}};
}

inline bool fromJSON(const llvm::json::Value &Value, Variation &V,
                     llvm::json::Path P) {
  llvm::json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("untuned", V.Untuned) &&
         Fields.map("traced", V.IsTraced);
}

} // namespace rafuzz

#endif
