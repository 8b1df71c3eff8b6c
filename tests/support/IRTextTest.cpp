#include "support/IRText.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace testing;

namespace rafuzz {
namespace {

constexpr StringLiteral Sample = R"(target triple = "x86_64"
%pair = type { i32, i32 }
$shared = comdat any
@table = constant [1 x ptr] [ptr blockaddress(@jumps, %there)]
@unused = global i8 0 ; define void @not() {
@other = alias void (), ptr @shared
define linkonce_odr void @shared() #0 comdat {
  ret void
}
define internal void @jumps() {
  br label %there
there:
  ret void
}
define available_externally void @elsewhere() {
  ret void
}
define ptr @"caf\C3\A9 }"() {
  %p = alloca %pair
  call void @other()
  ret ptr @table
}
attributes #0 = { nounwind }
)";

TEST(IRText, FindsTheFunctionsThatGetCode) {
  IRText Module(Sample);
  auto Named = [](const char *Name) {
    return Field(&IRText::Function::Name, Name);
  };
  EXPECT_THAT(Module.functions(), ElementsAre(Named("shared"), Named("jumps"),
                                              Named("caf\xC3\xA9 }")));
}

TEST(IRText, EveryPortionIsAValidModuleWithOnlyWhatItNeeds) {
  IRText Whole(Sample);
  for (unsigned Index : seq(3U)) {
    std::string Text = Whole.portion(Index);
    LLVMContext Context;
    SMDiagnostic Problem;
    std::unique_ptr<Module> Portion =
        parseAssemblyString(Text, Problem, Context);
    ASSERT_TRUE(Portion) << Text << Problem.getMessage().str();
    EXPECT_FALSE(verifyModule(*Portion, &errs()));
    EXPECT_FALSE(
        Portion->getFunction(Whole.functions()[Index].Name)->isDeclaration());
    EXPECT_FALSE(Portion->getNamedValue("unused"));
  }
}

TEST(IRText, NoLayoutHidesAFunction) {
  std::vector<std::string> Names;
  for (IRText Module(R"(/* { "
define void @not() */ define void @a() { ret void }define void @b() {
  ret void /* } */
} @g = global i8 0 declare void @c() define void @d() { ret void })");
       const IRText::Function &Each : Module.functions())
    Names.push_back(Each.Name);
  EXPECT_THAT(Names, ElementsAre("a", "b", "d"));
}

} // namespace
} // namespace rafuzz
