#include "oracles/execution/ObjectImage.h"

#include "llvm/ExecutionEngine/RuntimeDyld.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace rafuzz::exec {
namespace {

class Sections final : public RuntimeDyld::MemoryManager {
public:
  struct Section {
    std::vector<uint8_t> Bytes;
    uint64_t Offset;
  };

  uint8_t *allocateCodeSection(uintptr_t Size, unsigned Alignment, unsigned,
                               StringRef) override {
    uint64_t Offset = alignTo(End, std::max(Alignment, 1U));
    End = Offset + Size;
    return All.emplace_back(Section{std::vector<uint8_t>(Size), Offset})
        .Bytes.data();
  }
  uint8_t *allocateDataSection(uintptr_t Size, unsigned Alignment, unsigned Id,
                               StringRef Name, bool) override {
    return allocateCodeSection(Size, Alignment, Id, Name);
  }
  void registerEHFrames(uint8_t *, uint64_t, size_t) override {}
  void deregisterEHFrames() override {}
  bool finalizeMemory(std::string *) override { return false; }

  std::vector<Section> All;
  uint64_t End = 0;
};

class Resolver final : public LegacyJITSymbolResolver {
public:
  explicit Resolver(const StringMap<uint64_t> &Imports) : Imports(Imports) {}

  JITSymbol findSymbolInLogicalDylib(const std::string &) override {
    return nullptr;
  }
  JITSymbol findSymbol(const std::string &Name) override {
    if (uint64_t Address = Imports.lookup(Name))
      return {Address, JITSymbolFlags::Exported};
    return nullptr;
  }

private:
  const StringMap<uint64_t> &Imports;
};

} // namespace

Expected<ObjectImage> ObjectImage::link(StringRef Object, uint64_t Address,
                                        const StringMap<uint64_t> &Imports) {
  auto File = object::ObjectFile::createObjectFile({Object, "object"});
  if (!File)
    return File.takeError();
  Sections Memory;
  Resolver Names(Imports);
  RuntimeDyld Linker(Memory, Names);
  Linker.loadObject(**File);
  if (!Linker.hasError()) {
    for (const Sections::Section &Each : Memory.All)
      Linker.mapSectionAddress(Each.Bytes.data(), Address + Each.Offset);
    Linker.resolveRelocations();
  }
  if (Linker.hasError())
    return createStringError("cannot link: " + Linker.getErrorString());
  if (Memory.End > MaxBytes)
    return createStringError("the machine code is too large to run");

  ObjectImage Image;
  Image.Bytes.resize(Memory.End);
  for (const Sections::Section &Each : Memory.All)
    copy(Each.Bytes, Image.Bytes.begin() + Each.Offset);
  for (auto [Name, Symbol] : Linker.getSymbolTable())
    Image.Symbols[Name] = Symbol.getAddress();
  return Image;
}

} // namespace rafuzz::exec
