// An object that a process shares with the children it forks afterwards.

#ifndef RAFUZZ_HARNESS_PROCESS_SHARED_H
#define RAFUZZ_HARNESS_PROCESS_SHARED_H

#include "llvm/Support/ErrorHandling.h"

#include <new>
#include <sys/mman.h>
#include <type_traits>

namespace rafuzz {

template <typename T> class Shared {
  static_assert(std::is_trivially_destructible_v<T>);

public:
  Shared() {
    void *Memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (Memory == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
    // The pages come filled with zeros, and cost nothing until they are
    // touched.
    Object = new (Memory) T;
  }
  Shared(const Shared &) = delete;
  Shared &operator=(const Shared &) = delete;
  ~Shared() { munmap(Object, sizeof(T)); }

  T &operator*() const { return *Object; }
  T *operator->() const { return Object; }

private:
  T *Object;
};

} // namespace rafuzz

#endif
