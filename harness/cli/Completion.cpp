// The scripts with which shells complete a command.

#include "harness/cli/Help.h"
#include "harness/pipeline/LlcFlags.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

static bool takesPath(const OptionSpec &Option) {
  return is_contained({"DIR", "FILE", "LLC", "OUT", "PATH", "PROGRAM"},
                      Option.Value);
}

void printBashCompletion(raw_ostream &OS, ArrayRef<Command> Commands) {
  OS << R"(_rafuzz() {
  local word=${COMP_WORDS[COMP_CWORD]} last=${COMP_WORDS[COMP_CWORD - 1]} words=
  COMPREPLY=()
  # What follows is for llc. With no reply, bash offers files.
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *' -- '* ]] || return 0
  case "${COMP_WORDS[1]} $last" in
)";
  for (const Command &Each : Commands) {
    std::string Names;
    for (const OptionSpec &Option : Each.Options) {
      Names += (" " + Option.Name).str();
      if (Option.Value.empty())
        continue;
      OS << "  '" << Each.Name << ' ' << Option.Name << "') ";
      if (takesPath(Option))
        OS << "return 0 ;;\n";
      else
        OS << "words='" << Option.Choices
           << "'; compopt +o default 2>/dev/null ;;\n";
    }
    OS << "  '" << Each.Name << " '*) [[ $word != -* ]] || words='" << Names
       << "' ;;\n";
  }
  OS << "  '--completion '*) words='bash zsh' ;;\n  esac\n"
        "  ((COMP_CWORD > 1)) || words='--help --version --man --completion";
  for (const Command &Each : Commands)
    OS << ' ' << Each.Name;
  OS << R"('
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _rafuzz rafuzz
)";
}

/// One word for _arguments.
static std::string zshSpec(const OptionSpec &Option) {
  std::string Spec =
      (Option.Repeating == OptionSpec::Adds ? "*" : "") + Option.Name.str();
  Spec += '[';
  for (char Each : Option.Help)
    Spec += (is_contained(StringRef("[]\\"), Each) ? "\\" : "") +
            std::string(1, Each);
  Spec += ']';
  if (!Option.Value.empty())
    Spec += ":" + Option.Value.str() + ":" +
            (takesPath(Option)        ? "_files"
             : Option.Choices.empty() ? " "
                                      : "(" + Option.Choices.str() + ")");
  return quotedForShell(Spec);
}

void printZshCompletion(raw_ostream &OS, ArrayRef<Command> Commands) {
  OS << "#compdef rafuzz\nlocal -a commands=(\n";
  for (const Command &Each : Commands)
    OS << "  " << quotedForShell((Each.Name + ":" + Each.Summary).str())
       << '\n';
  OS << R"()
if ((CURRENT == 2)); then
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
)";
  for (const Command &Each : Commands) {
    OS << Each.Name << ") _arguments -S";
    for (const OptionSpec &Option : Each.Options)
      OS << " \\\n  " << zshSpec(Option);
    OS << " \\\n  '*:input:_files' ;;\n";
  }
  OS << "esac\n";
}

} // namespace rafuzz
