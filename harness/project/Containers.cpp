#include "harness/project/Containers.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

static constexpr StringLiteral BitcodeMagic = "BC\xC0\xDE";
static constexpr size_t WordBytes = 4;

bool isContainer(StringRef Bytes) {
  return is_contained<file_magic::Impl>(
      {file_magic::archive, file_magic::elf_relocatable,
       file_magic::elf_executable, file_magic::elf_shared_object,
       file_magic::macho_object, file_magic::coff_object},
      file_magic::Impl(identify_magic(Bytes)));
}

/// A linker lays the modules of its objects end to end. Each is the magic and
/// then blocks, whose second word counts their further words.
static std::vector<StringRef> modulesIn(StringRef Section) {
  std::vector<StringRef> Modules;
  while ((Section = Section.ltrim('\0')).starts_with(BitcodeMagic)) {
    size_t End = WordBytes;
    while (End + 2 * WordBytes <= Section.size() && Section[End] &&
           !Section.substr(End).starts_with(BitcodeMagic))
      End += WordBytes * (2 + size_t(support::endian::read32le(
                                  &Section.data()[End + WordBytes])));
    Modules.push_back(Section.take_front(End));
    Section = Section.substr(End);
  }
  // Darwin wraps its one module.
  if (Modules.empty() && identify_magic(Section) == file_magic::bitcode)
    Modules.push_back(Section);
  return Modules;
}

static Error unpackObject(const std::string &Name, StringRef Bytes,
                          Contents &Found) {
  auto Object = object::ObjectFile::createObjectFile({Bytes, Name});
  if (!Object)
    return createFileError(Name, Object.takeError());
  std::vector<StringRef> Modules;
  bool HasCode = false;
  for (const object::SectionRef &Section : (*Object)->sections()) {
    HasCode |= Section.isText() && Section.getSize();
    if (is_contained({".llvmbc", ".llvm.lto", "__bitcode"},
                     expectedToOptional(Section.getName()).value_or("")))
      append_range(
          Modules,
          modulesIn(expectedToOptional(Section.getContents()).value_or("")));
  }
  if (Modules.empty() && HasCode)
    Found.Bare.push_back(Name);
  for (auto [Index, Each] : enumerate(Modules))
    Found.Modules.push_back(
        {Modules.size() > 1 ? formatv("{0}({1})", Name, Index + 1) : Name,
         Each.str()});
  return Error::success();
}

static Error unpackMember(const Source &Archive,
                          const object::Archive::Child &Member,
                          Contents &Found) {
  Expected<MemoryBufferRef> Buffer = Member.getMemoryBufferRef();
  if (!Buffer)
    return createFileError(Archive.Name, Buffer.takeError());
  std::string Name =
      Archive.Name + "(" + Buffer->getBufferIdentifier().str() + ")";
  StringRef Bytes = Buffer->getBuffer();
  if (identify_magic(Bytes) == file_magic::bitcode)
    Found.Modules.push_back({Name, Bytes.str()});
  return isContainer(Bytes) ? unpackObject(Name, Bytes, Found)
                            : Error::success();
}

Expected<Contents> unpack(const Source &Container) {
  Contents Found;
  if (identify_magic(Container.Text) != file_magic::archive) {
    if (Error E = unpackObject(Container.Name, Container.Text, Found))
      return E;
    return Found;
  }
  auto Archive = object::Archive::create({Container.Text, Container.Name});
  if (!Archive)
    return createFileError(Container.Name, Archive.takeError());
  Error Damage = Error::success();
  for (const object::Archive::Child &Member : (*Archive)->children(Damage))
    if (Error E = unpackMember(Container, Member, Found))
      return joinErrors(std::move(Damage), std::move(E));
  if (Damage)
    return createFileError(Container.Name, std::move(Damage));
  return Found;
}

} // namespace rafuzz
