// The commands that take `--external`, with allocators that are scripts around
// the example.

#include "tests/harness/CommandLine.h"

using namespace testing;

namespace rafuzz {
namespace {

class External : public CommandLine {
protected:
  void writeScript(const std::string &Name, const std::string &Body) const {
    write(Name, "#!/bin/bash\n" + Body + "\n");
    shell("chmod +x '" + Name + "'");
  }
  /// The example, with its answers edited by sed.
  void writeEdited(const std::string &Name, const std::string &Edit) const {
    writeScript(Name, "rafuzz-linear-scan | sed -uE '" + Edit + "'");
  }
  /// The example, which does \p Act in place of answering the function f2.
  void writeFailing(const std::string &Act) const {
    writeScript("failing",
                "while read -r line; do if [[ $line == 'answer f2' ]]; then " +
                    Act +
                    "; fi; echo \"$line\"; done < <(rafuzz-linear-scan <&0)");
  }
  Reply fuzzFailing(const std::string &Options = "") const {
    return shell("rafuzz fuzz --external ./failing --target x86 --cases 6 "
                 "--seed 1 --size 5 -j1 --no-reduce " +
                 Options);
  }

  static inline const std::string Few =
      " --target x86 --cases 20 --size 20 --seed 1 -j1";
  /// Loses what comes back from the stack.
  static inline const std::string DropReloads = "/move [^ ]+ [^@ ]+ @/d";
};

TEST_F(External, ASoundAllocatorPassesOnEveryMachine) {
  Reply R = shell("rafuzz fuzz --external rafuzz-linear-scan --cases 90");
  EXPECT_EQ(R.Code, 0) << R.Out << R.Err;
  EXPECT_THAT(R.Out, AllOf(HasSubstr(": 90 correct"), HasSubstr("r600")));
}

TEST_F(External, WhatIonGetsWrongHasARightAnswer) {
  Reply R =
      shell("rafuzz check --external rafuzz-linear-scan " RAFUZZ_SOURCE_DIR
            "/corpus/regalloc2/*.txt");
  EXPECT_EQ(R.Code, 0) << R.Out << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("2 correct"));
}

TEST_F(External, AFindingIsReducedReportedAndReplayed) {
  writeEdited("my allocator", DropReloads);
  Reply R = shell("rafuzz fuzz --external './my allocator'" + Few);
  ASSERT_EQ(R.Code, 1) << R.Err;
  EXPECT_EQ(shell("grep -cE '^  [0-9]+ ' rafuzz-out/findings/*/problem.txt -h "
                  "| awk '$1 > 10'")
                .Out,
            "");
  EXPECT_THAT(read("rafuzz-out/index.html"),
              AllOf(HasSubstr("With the answer"), HasSubstr("class='guilty'"),
                    Not(HasSubstr("repro.mir"))));
  EXPECT_EQ(shell("cd $(ls -d rafuzz-out/report/* | head -1) && "
                  "rafuzz verify problem.txt answer.txt")
                .Code,
            1);
  EXPECT_EQ(shell("rafuzz replay rafuzz-out --external './my allocator'").Code,
            1);
  EXPECT_EQ(
      shell("rafuzz replay rafuzz-out --external rafuzz-linear-scan").Code, 0);
}

TEST_F(External, AStoredFindingNeverChoosesTheProgram) {
  writeScript("noisy",
              "touch ran; rafuzz-linear-scan | sed -uE '" + DropReloads + "'");
  ASSERT_EQ(shell("rafuzz fuzz --no-reduce --external ./noisy" + Few).Code, 1);
  shell("rm -r ran rafuzz-out/report");
  for (const char *Command : {"replay", "reduce", "lift"}) {
    Reply R = shell(std::string("rafuzz ") + Command + " rafuzz-out");
    EXPECT_EQ(R.Code, 2) << Command;
    EXPECT_THAT(R.Err, HasSubstr("--external")) << Command;
  }
  EXPECT_EQ(shell("rafuzz report rafuzz-out && ! test -e ran").Code, 0);
  EXPECT_EQ(shell("rafuzz reduce rafuzz-out --external ./noisy && "
                  "ls rafuzz-out/findings/*/unreduced.txt")
                .Code,
            0);
}

TEST_F(External, AFaultThatNeedsEarlierFunctionsIsNoAccident) {
  writeEdited("stale",
              "1,/^answer f0$/b; /^answer f19$/,${" + DropReloads + "}");
  Reply R = shell("rafuzz fuzz --external ./stale" + Few);
  EXPECT_EQ(R.Code, 1) << R.Out;
  EXPECT_THAT(R.Out, HasSubstr("a new process does not fail so"));
}

TEST_F(External, ACrashCostsOneCaseAndShowsItsLastWords) {
  writeFailing("echo 'answer f2'; echo 'panicked at /src/a.rs:7:' >&2; "
               "echo 'index 9 is too high' >&2; exit 101");
  Reply R = fuzzFailing();
  EXPECT_EQ(R.Code, 1) << R.Err;
  EXPECT_THAT(R.Out,
              AllOf(HasSubstr("died: panicked at a.rs:_: index _ is too high"),
                    HasSubstr("| panicked at /src/a.rs:7:"),
                    HasSubstr("stops at line 1: answer f2"),
                    HasSubstr("5 correct, 1 crash")));
}

TEST_F(External, AHangCostsOneCaseAndLeavesNoProcess) {
  writeFailing("sleep 4242.17 & while :; do :; done");
  Reply R = fuzzFailing("--timeout 1s");
  EXPECT_THAT(R.Out, HasSubstr("5 correct, 1 hang"));
  EXPECT_EQ(shell("grep -las '4242[.]17' /proc/[0-9]*/cmdline").Out, "");
}

TEST_F(External, AMalformedAnswerNamesItsLine) {
  for (const auto &[Act, Complaint] :
       std::vector<std::pair<std::string, const char *>>{
           {"echo debugging", "line 1: 'answer NAME' is due"},
           {"printf 'answer f2\\nat 0 x99\\nend\\n'",
            "at 0 x99\n    line 2: no register is named 'x99'"},
           {"printf 'answer f2\\nend\\n'; exec sleep 9",
            "the answer does not fit the function"},
           {"echo 'answer f2'; yes '# and so on'", "longer than 64 MB"}}) {
    writeFailing(Act);
    Reply R = shell("rafuzz-linear-scan </dev/null | rafuzz gen --for - "
                    "--target x86 --size 5 --count 3 >problems && "
                    "rafuzz check problems --external ./failing");
    EXPECT_THAT(R.Out, AllOf(HasSubstr(Complaint),
                             EndsWith("2 correct, 1 malformed\n")));
  }
}

TEST_F(External, MaySpeakAsWindowsDoes) {
  writeEdited("windows", "1s/^/\\xef\\xbb\\xbf/; s/$/\\r/");
  EXPECT_THAT(shell("rafuzz fuzz --external ./windows" + Few).Out,
              HasSubstr(": 20 correct"));
}

TEST_F(External, WhatIsNoAllocatorIsBadUsage) {
  writeScript("strange",
              "printf 'rafuzz 1\\nallocator a\\nsupports flying\\nend\\n'");
  for (const auto &[Options, Complaint] :
       std::vector<std::pair<std::string, const char *>>{
           {"./missing", "is not a program"},
           {"' '", "is not a program"},
           {"false", "exited with code 1"},
           {"'echo hello'", "the first line must be 'rafuzz 1'"},
           {"./strange", "line 3: no feature is named 'flying'"},
           {"rafuzz-linear-scan --target riscv64", "--target takes x86"},
           {"rafuzz-linear-scan --guided", "does not work with --external"},
           {"rafuzz-linear-scan -- -O2", "takes no llc flags"}}) {
    Reply R = shell("rafuzz fuzz --cases 1 --external " + Options);
    EXPECT_EQ(R.Code, 2) << Options;
    EXPECT_THAT(R.Err, HasSubstr(Complaint));
  }
}

TEST_F(External, IsNotBlamedForWhatItDoesNotDeclare) {
  writeEdited("plain", "s/ tied//");
  Reply R = shell("rafuzz-linear-scan </dev/null | rafuzz gen --for - --target "
                  "x86 --count 5 | rafuzz check - --external ./plain");
  EXPECT_EQ(R.Code, 3);
  EXPECT_THAT(R.Out, HasSubstr("does not support 'tied'"));
}

TEST_F(External, CompareTellsWhatBrokeAndWhatWasFixed) {
  writeEdited("broken", DropReloads);
  Reply R = shell(
      "rafuzz compare --external rafuzz-linear-scan --external ./broken" + Few);
  EXPECT_EQ(R.Code, 1) << R.Err;
  EXPECT_THAT(R.Out, AllOf(HasSubstr("Broke:"), HasSubstr("/problem.txt")));
  R = shell("rafuzz compare --external ./broken --external rafuzz-linear-scan "
            "--no-reduce" +
            Few);
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("Fixed:"));
}

TEST_F(External, CompareKeepsTheWorstRegression) {
  writeEdited("wasteful", "/move [^ ]+ @/p");
  Reply R = shell(
      "rafuzz compare --external rafuzz-linear-scan --external ./wasteful" +
      Few);
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("regression.txt"));
  EXPECT_EQ(shell("rafuzz check rafuzz-compare/regression.txt --external "
                  "./wasteful")
                .Out,
            "1 correct\n");
}

TEST_F(External, RankSetsItBesideLLVM) {
  Reply R = shell("rafuzz rank --external rafuzz-linear-scan --allocator "
                  "greedy,fast --count 12 --size 15 --seed 1 --json");
  ASSERT_EQ(R.Code, 0) << R.Out << R.Err;
  llvm::json::Object All = R.json();
  for (const llvm::json::Value &Table : *All.getArray("targets")) {
    std::map<std::string, double> Costs;
    for (const llvm::json::Value &Row :
         *Table.getAsObject()->getArray("allocators")) {
      const llvm::json::Object &Own = *Row.getAsObject();
      Costs[Own.getString("allocator")->str()] = *Own.getNumber("spill_cost");
      EXPECT_GE(Own.getNumber("distance").value_or(1), 1 - 1e-6);
    }
    EXPECT_LT(Costs.at("greedy"), Costs.at("linear-scan"));
  }
  EXPECT_THAT(read("rafuzz-rank/index.html"), HasSubstr("<circle"));
  EXPECT_EQ(shell("cd rafuzz-rank && rafuzz verify x86-linear-scan-worst.txt "
                  "x86-linear-scan-worst.answer.txt")
                .Out,
            "1 correct\n");
}

TEST_F(External, RankIsRedForAWrongAnswerAndKeepsItsNameText) {
  writeEdited("broken", DropReloads + "; s,linear-scan,../<b>,");
  Reply R = shell("rafuzz rank --external ./broken --allocator none --target "
                  "x86 --count 8 --size 15 --seed 1 --no-reduce");
  EXPECT_EQ(R.Code, 1) << R.Err;
  EXPECT_THAT(R.Out, HasSubstr("rafuzz-rank/x86-____b_-"));
  EXPECT_THAT(read("rafuzz-rank/index.html"), Not(HasSubstr("<b>")));
}

} // namespace
} // namespace rafuzz
