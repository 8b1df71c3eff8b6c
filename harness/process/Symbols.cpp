#include "harness/process/Symbols.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"

#include <link.h>

using namespace llvm;

namespace rafuzz {
namespace {

class SymbolTable {
public:
  SymbolTable() {
    auto Opened = object::ObjectFile::createObjectFile("/proc/self/exe");
    if (!Opened) {
      consumeError(Opened.takeError());
      return;
    }
    Program = std::move(*Opened);
    for (object::ELFSymbolRef Symbol : Program.getBinary()->symbols())
      if (Symbol.getELFType() == STT_FUNC && Symbol.getSize())
        Functions.push_back({cantFail(Symbol.getValue()), Symbol.getSize(),
                             cantFail(Symbol.getName())});
    sort(Functions, [](const Entry &A, const Entry &B) {
      return std::tie(A.Start, A.Name) < std::tie(B.Start, B.Name);
    });
  }

  StringRef nameAt(uint64_t Address) const {
    auto Next = partition_point(
        Functions, [&](const Entry &E) { return E.Start <= Address; });
    if (Next == Functions.begin())
      return "";
    const Entry &Found = *std::prev(Next);
    // A call that does not return can be the last thing in its function.
    return Address <= Found.Start + Found.Size ? Found.Name : "";
  }

private:
  struct Entry {
    uint64_t Start;
    uint64_t Size;
    StringRef Name;
  };
  object::OwningBinary<object::ObjectFile> Program;
  std::vector<Entry> Functions;
};

} // namespace

std::vector<std::string> functionNames(ArrayRef<void *> Addresses) {
  static const SymbolTable Table;
  uint64_t LoadAddress = _r_debug.r_map->l_addr;
  std::vector<std::string> Names;
  for (void *Address : Addresses)
    if (StringRef Name =
            Table.nameAt(reinterpret_cast<uint64_t>(Address) - LoadAddress);
        !Name.empty())
      Names.push_back(demangle(Name));
  return Names;
}

} // namespace rafuzz
