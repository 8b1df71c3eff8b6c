#include "harness/cli/Help.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

static constexpr StringLiteral Purpose =
    "tests register allocators: LLVM's, or your own";

static constexpr std::pair<ExitCode, const char *> ExitCodes[] = {
    {NothingFound, "nothing found"},
    {FoundSomething, "a finding"},
    {BadUsageOrInput, "bad usage or input"},
    {SomethingUnknown, "something unknown"}};

static constexpr std::pair<const char *, const char *> LoneOptions[] = {
    {"--version", "print the versions of rafuzz, its LLVM and Z3"},
    {"--man", "print the man page"},
    {"--completion SHELL", "print the completion for bash or zsh"}};

void printOverview(raw_ostream &OS, ArrayRef<Command> Commands) {
  OS << "rafuzz " << Purpose << ".\n\nusage: rafuzz COMMAND [options]\n\n";
  for (const Command &Each : Commands)
    OS << formatv("  {0,-8} {1}\n", Each.Name, Each.Summary);
  OS << "\n'rafuzz COMMAND --help' lists the options. In place of a command:\n";
  for (auto [Name, Help] : LoneOptions)
    OS << formatv("  {0,-19} {1}\n", Name, Help);
  OS << "\nExit codes: ";
  ListSeparator Comma;
  for (auto [Code, Meaning] : ExitCodes)
    OS << Comma << int(Code) << ' ' << Meaning;
  OS << ".\n";
}

void printHelp(raw_ostream &OS, const Command &Chosen) {
  OS << formatv("rafuzz {0}: {1}\n\nusage: rafuzz {0} [options] {2}\n\n",
                Chosen.Name, Chosen.Summary, Chosen.Operands);
  for (const OptionSpec &Option : Chosen.Options)
    OS << formatv("  {0,-16} {1}\n", (Option.Name + " " + Option.Value).str(),
                  Option.Help);
  OS << "\nexamples:\n" << Chosen.Examples;
}

/// Roff would set a hyphen and a quote as signs that no shell takes.
static std::string roff(StringRef Text) {
  std::string Escaped;
  for (char Each : Text)
    Escaped += Each == '-'    ? StringRef("\\-")
               : Each == '\'' ? StringRef("\\(aq")
               : Each == '\\' ? StringRef("\\e")
                              : StringRef(&Each, 1);
  return Escaped;
}

void printManPage(raw_ostream &OS, ArrayRef<Command> Commands,
                  StringRef Version) {
  auto Entry = [&](StringRef Name, StringRef Help) {
    OS << ".TP\n.B " << roff(Name) << "\n\\&" << roff(Help) << '\n';
  };
  OS << ".TH RAFUZZ 1 \"\" \"rafuzz " << Version << "\"\n.SH NAME\nrafuzz \\- "
     << roff(Purpose) << "\n.SH SYNOPSIS\n.B rafuzz\nCOMMAND [options]\n";
  for (auto [Name, Help] : LoneOptions)
    Entry("rafuzz " + std::string(Name), Help);
  OS << ".SH COMMANDS\n";
  for (const Command &Each : Commands) {
    OS << ".SS rafuzz " << Each.Name << " [options] " << roff(Each.Operands)
       << '\n'
       << roff(Each.Summary) << '\n';
    for (const OptionSpec &Option : Each.Options)
      Entry((Option.Name + " " + Option.Value).str(), Option.Help);
    OS << ".PP\n.EX\n" << roff(Each.Examples) << ".EE\n";
  }
  OS << ".SH EXIT STATUS\n";
  for (auto [Code, Meaning] : ExitCodes)
    Entry(std::to_string(Code), Meaning);
  OS << ".SH SEE ALSO\n.BR llc (1),\nand the manual in "
        "share/doc/rafuzz below the prefix of the installation.\n";
}

} // namespace rafuzz
