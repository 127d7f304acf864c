/* Preloaded, it refuses hard links as exFAT does, and tells of each sync and rename. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

int link(const char* from, const char* to) {
  errno = EPERM;
  return -1;
}

int fsync(int descriptor) {
  fputs("sync\n", stderr);
  return syscall(SYS_fsync, descriptor);
}

int rename(const char* from, const char* to) {
  fputs("rename\n", stderr);
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
