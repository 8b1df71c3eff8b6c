// All that is said about the commands comes from their one table.

#ifndef RAFUZZ_HARNESS_CLI_HELP_H
#define RAFUZZ_HARNESS_CLI_HELP_H

#include "harness/cli/Command.h"

namespace rafuzz {

void printOverview(llvm::raw_ostream &OS, llvm::ArrayRef<Command> Commands);
void printHelp(llvm::raw_ostream &OS, const Command &Chosen);
void printManPage(llvm::raw_ostream &OS, llvm::ArrayRef<Command> Commands,
                  llvm::StringRef Version);

void printBashCompletion(llvm::raw_ostream &OS,
                         llvm::ArrayRef<Command> Commands);
void printZshCompletion(llvm::raw_ostream &OS,
                        llvm::ArrayRef<Command> Commands);

} // namespace rafuzz

#endif
