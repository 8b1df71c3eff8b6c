// Names and LLVM's messages may be any bytes. These keep them text.

#ifndef RAFUZZ_REPORTS_RENDER_QUOTING_H
#define RAFUZZ_REPORTS_RENDER_QUOTING_H

#include "reports/Outcome.h"

namespace rafuzz {

/// For HTML and XML, in an element or in an attribute.
std::string markup(llvm::StringRef Text);
/// For one line of Markdown, also in a table.
std::string markdown(llvm::StringRef Text);
/// A fenced block of Markdown.
std::string codeBlock(llvm::StringRef Text);
std::string oneLine(llvm::StringRef Text);

/// "1,234,567"
std::string grouped(uint64_t Number);
std::string diagnosticText(const Outcome &O);

} // namespace rafuzz

#endif
