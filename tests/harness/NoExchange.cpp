// Preloaded, this makes every file system refuse RENAME_EXCHANGE, as NFS does.

#include <cerrno>
#include <fcntl.h>
#include <unistd.h>

extern "C" int renameat2(int, const char *, int, const char *, unsigned) {
  close(creat("refused", 0600));
  errno = EINVAL;
  return -1;
}
