/* Preloaded, it makes writes to files fail from the Nth on, N being WRITES_UNTIL_FULL. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int full(int descriptor) {
  static int writes;
  struct stat file;
  if (fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode)) return 0;
  errno = ENOSPC;
  return ++writes >= atoi(getenv("WRITES_UNTIL_FULL"));
}

ssize_t write(int descriptor, const void* bytes, size_t count) {
  return full(descriptor) ? -1 : syscall(SYS_write, descriptor, bytes, count);
}

ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset) {
  return full(descriptor) ? -1 : syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}
