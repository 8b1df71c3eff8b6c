// What is made from the table of commands.

#include "tests/harness/CommandLine.h"

using namespace testing;

namespace rafuzz {
namespace {

class Help : public CommandLine {
protected:
  /// What bash offers at the end of \p Line.
  std::string offered(const std::string &Line) const {
    return shell("source <(rafuzz --completion bash); COMP_WORDS=(" + Line +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _rafuzz; "
                 "echo -n \"${COMPREPLY[*]}\"")
        .Out;
  }
};

TEST_F(Help, AMistypedWordGetsTheNearest) {
  const std::pair<const char *, const char *> Cases[] = {
      {"fuzz --tiem 1s", "'--time'"},
      {"fuzz -time=1s", "'--time'"},
      {"fuzz --alloc=fast", "'--allocator'"},
      {"fuzz --noreduce", "'--no-reduce'"},
      {"check --JSON", "'--json'"},
      {"chekc", "'check'"}};
  for (auto [Words, Meant] : Cases) {
    Reply R = shell(std::string("rafuzz ") + Words);
    EXPECT_EQ(R.Code, 2) << Words;
    EXPECT_THAT(R.Err, HasSubstr(std::string("did you mean ") + Meant));
  }
  for (const char *Words : {"check -O2", "check -x", "fuzz --colour", "go"})
    EXPECT_THAT(shell(std::string("rafuzz ") + Words).Err,
                Not(HasSubstr("did you mean")));
}

TEST_F(Help, BashCompletesCommandsOptionsAndValues) {
  EXPECT_EQ(offered("rafuzz re"), "reduce replay report");
  EXPECT_EQ(offered("rafuzz fuzz --ti"), "--time --timeout");
  EXPECT_EQ(offered("rafuzz fuzz --target a"), "aarch64 aarch64_be amdgcn");
  EXPECT_EQ(offered("rafuzz gen --from ''"), "mir ir");
  EXPECT_EQ(offered("rafuzz check --llc -"), "");
  EXPECT_EQ(offered("rafuzz check -- --j"), "");
}

TEST_F(Help, EveryOptionIsInTheManPageAndBothCompletions) {
  Reply R = shell(R"sh(
    rafuzz --man | sed 's/\\-/-/g' >man
    rafuzz --completion bash >bash; rafuzz --completion zsh >zsh
    for command in $(rafuzz --help | awk '/^  [a-z]/ { print $1 }'); do
      for option in $(rafuzz $command --help | awk '/^  -/ { print $1 }'); do
        sed -n "/^.SS rafuzz $command /,/^.EE/p" man | grep -q "^.B $option " &&
          grep "'$command '\*" bash | grep -qw -- $option &&
          sed -n "/^$command)/,/;;/p" zsh | grep -qF -- "$option[" &&
          echo "has $command $option" || echo "LACKS $command $option"
      done
    done)sh");
  EXPECT_THAT(R.Out,
              AllOf(HasSubstr("has rank --count"), Not(HasSubstr("LACKS"))));
}

TEST_F(Help, IsInstalled) {
  Reply R =
      shell("DESTDIR=$PWD/root " RAFUZZ_CMAKE " --install '" RAFUZZ_BINARY_DIR
            "' --prefix /usr && cd root/usr/share && "
            "rafuzz --man | cmp - man/man1/rafuzz.1 && test -s "
            "bash-completion/completions/rafuzz -a -s "
            "zsh/vendor-completions/_rafuzz");
  EXPECT_EQ(R.Code, 0) << R.Out << R.Err;
}

} // namespace
} // namespace rafuzz
