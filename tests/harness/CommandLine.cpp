#include "tests/harness/CommandLine.h"

#include "harness/pipeline/LlcOptions.h"
#include "support/Targets.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace rafuzz {

const char *const SampleIR = R"(target triple = "x86_64-linux-gnu"
declare void @other()
define i64 @sum(ptr %p, i64 %n, double %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i64 [ 0, %entry ], [ %more, %loop ]
  %slot = getelementptr i64, ptr %p, i64 %i
  %item = load i64, ptr %slot
  call void @other()
  store double %x, ptr %slot
  %more = add i64 %total, %item
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i64 %more
}
define i32 @twice(i32 %a, i32 %b) {
  %c = sub i32 %a, %b
  %d = mul i32 %c, %a
  ret i32 %d
}
)";

std::vector<std::string> namesIn(const std::string &Folder) {
  std::vector<std::string> Names;
  std::error_code Problem;
  for (sys::fs::directory_iterator Entry(Folder, Problem), End; Entry != End;
       Entry.increment(Problem))
    Names.push_back(sys::path::filename(Entry->path()).str());
  sort(Names);
  return Names;
}

std::string nameOfTest(const testing::TestParamInfo<std::string> &File) {
  std::string Name = File.param;
  std::ranges::replace_if(Name, [](char C) { return !isAlnum(C); }, '_');
  return Name;
}

json::Object Reply::json() const {
  std::optional<json::Value> Parsed = expectedToOptional(json::parse(Out));
  if (Parsed && Parsed->getAsObject())
    return *Parsed->getAsObject();
  ADD_FAILURE() << "not one JSON object:\n" << Out << Err;
  return {};
}

std::vector<std::string> Reply::results() const {
  json::Object Whole = json();
  std::vector<std::string> Lines;
  if (const json::Array *Results = Whole.getArray("results"))
    for (const json::Value &Each : *Results) {
      const json::Object &Fields = *Each.getAsObject();
      Lines.push_back(
          (*Fields.getString("function") + " " + *Fields.getString("verdict"))
              .str());
      if (std::optional<StringRef> Pass = Fields.getString("pass"))
        Lines.back() += " " + Pass->str();
    }
  return Lines;
}

void CommandLine::SetUp() {
  SmallString<128> Path;
  ASSERT_FALSE(sys::fs::createUniqueDirectory("rafuzz-test", Path));
  Folder = Path.str().str();
  ASSERT_FALSE(sys::fs::create_directory(Folder + "/bin"));
  ASSERT_FALSE(sys::fs::create_link(RAFUZZ_PROGRAM, Folder + "/bin/rafuzz"));
  ASSERT_FALSE(sys::fs::create_link(RAFUZZ_PROGRAM "-linear-scan",
                                    Folder + "/bin/rafuzz-linear-scan"));
  ASSERT_FALSE(sys::fs::create_link(RAFUZZ_LLC, Folder + "/bin/llc"));
  write("sample.ll", SampleIR);
}

void CommandLine::TearDown() {
  EXPECT_FALSE(sys::fs::remove_directories(Folder));
}

Reply CommandLine::shell(const std::string &Script) const {
  std::string Whole = R"(cd "$1"; PATH=$1/bin:$PATH; TOOLS=$3
    CORPUS=$2/corpus/regressions; INPUTS=$2/tests/harness/inputs
    export REWRITER=$4 FRAME=$5 EXPANSION=$6; exec >.out 2>.err </dev/null
)" + Script;
  initializeLLVM();
  auto Spelled = [](Role Pass) {
    return inOwnSpelling(LlcFlags().set("stop-after", Pass))
        .value("stop-after")
        .str();
  };
  int Code = sys::ExecuteAndWait(
      "/bin/bash",
      {"bash", "-c", Whole, "test", Folder, RAFUZZ_SOURCE_DIR,
       RAFUZZ_LLVM_TOOLS, Spelled(Role::Rewriter), Spelled(Role::FrameLowering),
       Spelled(Role::PseudoExpansion)});
  return {Code, read(".out"), read(".err")};
}

void CommandLine::write(const std::string &Name, StringRef Text) const {
  std::error_code Problem;
  raw_fd_ostream(Folder + "/" + Name, Problem) << Text;
  ASSERT_FALSE(Problem);
}

std::string CommandLine::read(const std::string &Name) const {
  auto Buffer = MemoryBuffer::getFile(Folder + "/" + Name);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

bool CommandLine::hasFixed(const std::string &File,
                           const std::string &Verdict) const {
  return LLVM_VERSION_MAJOR > 22 &&
         !StringRef(shell("rafuzz check --json $CORPUS/" + File).Out)
              .contains(R"("verdict": ")" + Verdict);
}

void CommandLine::writeLlc(const std::string &Name,
                           const std::string &Body) const {
  write(Name, "#!/bin/bash\ninput=$(mktemp -p .); cat >$input; exec <$input\n" +
                  Body + "\n");
  ASSERT_FALSE(
      sys::fs::setPermissions(Folder + "/" + Name, sys::fs::owner_all));
}

} // namespace rafuzz
