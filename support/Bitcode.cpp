#include "support/Bitcode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace rafuzz {

unsigned majorVersionIn(StringRef Text) {
  unsigned Major = 0;
  Text.drop_until(isDigit).consumeInteger(10, Major);
  return Major;
}

std::optional<std::string> bitcodeAsText(StringRef Bitcode) {
  MemoryBufferRef Bytes(Bitcode, "");
  std::optional<std::string> Producer =
      expectedToOptional(getBitcodeProducerString(Bytes));
  if (!Producer || majorVersionIn(*Producer) > LLVM_VERSION_MAJOR)
    return std::nullopt;
  LLVMContext Context;
  auto Read = expectedToOptional(parseBitcodeFile(Bytes, Context));
  return Read ? std::optional(to_string(**Read)) : std::nullopt;
}

std::optional<std::string> textAsBitcode(const std::string &Text) {
  LLVMContext Context;
  Module M("", Context);
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic Problem;
  // The upgrade would run the verifier, which is the reader's business.
  if (LLParser(Text, Sources, Problem, &M, nullptr, Context)
          .Run(/*UpgradeDebugInfo=*/false))
    return std::nullopt;
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  return Bitcode;
}

} // namespace rafuzz
