// What a job needs that nobody watches: surviving accidents, the nightly
// script, git bisect, and an installed copy.

#include "tests/harness/CommandLine.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

using Unattended = CommandLine;

// R600 cannot spill, so with two registers nearly every case is a finding.
const std::string Crashes = R"(
  crashes=(rafuzz fuzz --json --no-reduce -j1 --target r600 --allocator basic
           --seed 1 --size 20 --options none --out out)
  stress=(-- -stress-regalloc=2)
  spiller=out/findings/173035ead880
  await() { for try in {1..600}; do eval "$1" && return; sleep 0.05; done; exit 9; }
)";

TEST_F(Unattended, AKilledCampaignGoesOnWhereItWas) {
  // This llc stalls on the second batch, until there is a file named go.
  writeLlc("slow", R"(
    grep -q '^name: *f6$' $input && [[ ! -e go ]] && { echo $$ >stalled; sleep 600 & echo $! >>stalled; wait; }
    exec llc "$@")");
  std::string Command = "rafuzz fuzz --json --no-reduce -j1 --target x86 "
                        "--allocator fast --size 5 --options none --cases 8 "
                        "--timeout 100 --llc ./slow --out out ";
  Reply Killed = shell(Crashes + Command + R"(& campaign=$!
    await '[[ $(wc -l <stalled) == 2 ]]'
    kill -KILL $campaign
    for orphan in $(<stalled); do
      await "! grep -qs 'State:.[RSD]' /proc/$orphan/status"
    done
    mkdir out/findings.draft-0123abcd; touch go)");
  ASSERT_EQ(Killed.Code, 0) << Killed.Err;

  Reply R = shell(Command);
  json::Object Summary = R.json();
  EXPECT_EQ(Summary.getBoolean("resumed"), true);
  EXPECT_EQ(Summary.getInteger("cases"), 8);
  EXPECT_THAT(Killed.Err,
              HasSubstr("seed " + utostr(*Summary["seed"].getAsUINT64())));
  EXPECT_EQ(shell("ls out/runs | wc -l; ls out | grep -c draft").Out, "1\n0\n");
  EXPECT_EQ(shell(Command).json().getBoolean("resumed"), false);
}

TEST_F(Unattended, AResumedCampaignKeepsItsCountsAndFindings) {
  std::string Command = R"("${crashes[@]}" --time 1h "${stress[@]}")";
  std::string Interrupt = R"(& campaign=$!
    await 'grep -qs "\"interrupted\": false" out/runs/* && grep -qs spiller out/runs/*'
    kill -TERM $campaign; wait $campaign)";
  json::Object First = shell(Crashes + Command + Interrupt).json();
  Reply R = shell(Crashes + Command + Interrupt);
  json::Object Second = R.json();
  EXPECT_EQ(R.Code, 1);
  EXPECT_THAT(R.Err, HasSubstr("Resuming after"));
  EXPECT_GE(Second.getInteger("cases"), First.getInteger("cases"));
  EXPECT_GT(Second.getNumber("seconds"), First.getNumber("seconds"));
  EXPECT_THAT(R.Out, HasSubstr(R"("new": true)"));
  EXPECT_EQ(shell("rafuzz report --json out").json()["cases"], Second["cases"]);
}

TEST_F(Unattended, ASecondCampaignInAFolderIsRefused) {
  Reply R = shell(Crashes + R"(
    "${crashes[@]}" --time 1h "${stress[@]}" >first.json & campaign=$!
    await '[[ -e $spiller ]]'
    "${crashes[@]}" --cases 1; second=$?
    kill -TERM $campaign; wait $campaign
    echo >&2 "exits: $? $second"; ls $spiller >&2)");
  EXPECT_THAT(R.Err, HasSubstr("another campaign is using this folder"));
  EXPECT_THAT(R.Err, EndsWith("exits: 1 2\nfinding.json\nrepro.mir\n"));
}

TEST_F(Unattended, ADamagedFindingIsStoredAgainAndANewerOneIsKept) {
  std::string Again = R"("${crashes[@]}" --cases 3 "${stress[@]}" >/dev/null;)";
  Reply R = shell(Crashes + Again + "echo '{' >$spiller/finding.json;" + Again +
                  "cat out/replaced/*/finding.json; rafuzz report out >&2");
  EXPECT_EQ(R.Code, 0);
  EXPECT_EQ(R.Out, "{\n");
  EXPECT_THAT(R.Err, ContainsRegex("warning: .*finding.json: damaged"));

  R = shell(Crashes + R"(echo '{"format": 2}' >$spiller/finding.json;)" +
            Again + "cat $spiller/finding.json");
  EXPECT_EQ(R.Out, "{\"format\": 2}\n");
  EXPECT_THAT(R.Err, HasSubstr("format 2 is from a newer rafuzz"));
}

TEST_F(Unattended, AFullDiskStopsTheCampaignAndLosesNothing) {
  SKIP_IF_FIXED("../findings/aarch64-fast-undefined-lane-skips-spill.mir",
                "wrong");
  if (shell("mkdir disk; unshare -rm mount -t tmpfs none disk").Code)
    GTEST_SKIP() << "cannot mount a small file system";
  // Two pages are left: enough for the run's record, and not for a finding.
  write("script", Crashes + R"(
    mount -t tmpfs -o size=256k none disk; cd disk
    rafuzz replay "$1/../findings/aarch64-fast-undefined-lane-skips-spill.mir" --record out >/dev/null
    md5sum out/findings/*/* >../sums
    head -c $(($(getconf PAGESIZE) * 2)) /dev/zero >spare
    cat /dev/zero >filler 2>/dev/null; rm spare
    "${crashes[@]}" --cases 3 "${stress[@]}" >/dev/null; echo "exit $?"
    md5sum --quiet -c ../sums && echo kept
    find out -name '*draft*'; rm filler
    "${crashes[@]}" --cases 3 "${stress[@]}" >/dev/null; echo "exit $?"; ls $spiller)");
  Reply R = shell("unshare -rm bash script $CORPUS");
  EXPECT_EQ(R.Out, "exit 2\nkept\nexit 1\nfinding.json\nrepro.mir\n") << R.Err;
  EXPECT_THAT(R.Err, ContainsRegex("cannot store .*No space left on device"));
}

TEST_F(Unattended, TheNightlyRunIsRedOnlyForNews) {
  writeLlc("nightly-llc", R"(
    [[ -e fault && -s $input && $* == *stop-after=regallocfast* ]] &&
      { echo 'LLVM ERROR: seeded fault' >&2; exit 134; }
    exec llc "$@")");
  auto Night = [&](const std::string &Before) {
    Reply R =
        shell(Before + "; mkdir -p corpus; touch known; " RAFUZZ_SOURCE_DIR
                       "/scripts/nightly --rafuzz rafuzz --corpus corpus "
                       "--baseline known --llc ./nightly-llc --target x86 "
                       "--allocator fast --options none --size 5 --seed 1 "
                       "--cases 1 --no-reduce");
    return utostr(R.Code) + " " +
           StringRef(read("rafuzz-nightly/summary.md")).split('\n').first.str();
  };
  EXPECT_EQ(Night(":"), "0 ## rafuzz: 0 new, 0 back again, 0 known, 0 fixed");
  EXPECT_EQ(Night("touch fault"),
            "1 ## rafuzz: 1 new, 0 back again, 0 known, 0 fixed");
  EXPECT_THAT(read("rafuzz-nightly/junit.xml"), HasSubstr("seeded fault"));
  EXPECT_EQ(Night("rm fault"),
            "0 ## rafuzz: 0 new, 0 back again, 0 known, 1 fixed");
  EXPECT_EQ(Night("touch fault"),
            "1 ## rafuzz: 0 new, 1 back again, 0 known, 0 fixed");
  EXPECT_THAT(Night("echo exit 1 >nightly-llc"), StartsWith("2 "));
}

TEST_F(Unattended, ReplayLeadsGitBisectToTheGuiltyCommit) {
  write("repro.mir", R"(# llc -mtriple=x86_64 -O0 -run-pass=regallocfast
---
name: f
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $rdi, $rsi
    %0:gr64 = COPY $rdi
    MOV64mr %0, 1, $noreg, 0, $noreg, $rsi
    RET 0
...
)");
  // Commits 3 and 4 give no compiler, and commit 6 stores the wrong register.
  Reply R = shell(R"(
    export GIT_CONFIG_GLOBAL=/dev/null
    git init -q repository; cd repository
    for commit in {1..7}; do
      case $commit in
        [34]) body='exit 1' ;;
        [67]) body='llc "$@" | if [[ $* == *=none* ]]; then cat; else sed "/MOV64mr/s/rsi/rdi/"; fi' ;;
        *) body='exec llc "$@"' ;;
      esac
      printf '#!/bin/bash\n%s\n' "$body" >built; chmod +x built; git add built
      git -c user.name=a -c user.email=a@example.org commit -q --allow-empty -m "commit $commit"
    done
    git bisect start HEAD HEAD~6 >&2
    git bisect run rafuzz replay ../repro.mir --llc ./built >&2
    git log -1 --format=%s refs/bisect/bad; git bisect log | grep -q '^git bisect skip')");
  EXPECT_EQ(R.Out, "commit 6\n") << R.Err;
  EXPECT_EQ(R.Code, 0) << "no commit was skipped";
}

TEST_F(Unattended, AnInstalledCopyFuzzesFromAnyFolder) {
  Reply R =
      shell(RAFUZZ_CMAKE " --install " RAFUZZ_BINARY_DIR R"( --prefix usr >&2
    mkdir 'où ça'; cd 'où ça'; ../usr/bin/rafuzz --version
    ../usr/bin/rafuzz fuzz --target x86 --allocator basic --cases 2 --seed 1 --size 5 >&2
    ls rafuzz-out/index.html ../usr/share/doc/rafuzz/LICENSE >&2)");
  EXPECT_EQ(R.Code, 0) << R.Err;
  EXPECT_THAT(R.Out, MatchesRegex("rafuzz [0-9.]+ .LLVM " LLVM_VERSION_STRING
                                  ", Z3 [0-9]+[.][0-9.]+.\n"));
}

} // namespace
} // namespace rafuzz
