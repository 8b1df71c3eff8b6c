#include "support/MemoryFile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz {

MemoryFile::MemoryFile(StringRef Contents)
    : Descriptor(memfd_create("rafuzz", MFD_CLOEXEC)) {
  if (Descriptor < 0)
    report_fatal_error(errorCodeToError(errnoAsErrorCode()), false);
  raw_fd_ostream(Descriptor, /*shouldClose=*/false) << Contents;
  lseek(Descriptor, 0, SEEK_SET);
}

MemoryFile::~MemoryFile() { close(Descriptor); }

uint64_t MemoryFile::size() const { return lseek(Descriptor, 0, SEEK_END); }

void MemoryFile::clear() const {
  if (size() && !ftruncate(Descriptor, 0))
    lseek(Descriptor, 0, SEEK_SET);
}

std::string MemoryFile::contents() const {
  std::string Text(size(), '\0');
  for (size_t Done = 0; Done < Text.size();) {
    size_t Read = cantFail(sys::fs::readNativeFileSlice(
        Descriptor, MutableArrayRef(Text.data(), Text.size()).drop_front(Done),
        Done));
    Done = Read ? Done + Read : Text.size();
  }
  return Text;
}

std::string captureStandardError(function_ref<void()> Work) {
  MemoryFile Capture;
  int Saved = dup(STDERR_FILENO);
  dup2(Capture.descriptor(), STDERR_FILENO);
  Work();
  dup2(Saved, STDERR_FILENO);
  close(Saved);
  return Capture.contents();
}

} // namespace rafuzz
