#include "support/MemoryFile.h"

#include "llvm/ADT/SmallString.h"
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

std::string MemoryFile::contents() const {
  SmallString<0> Text;
  lseek(Descriptor, 0, SEEK_SET);
  cantFail(sys::fs::readNativeFileToEOF(Descriptor, Text));
  return Text.str().str();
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
