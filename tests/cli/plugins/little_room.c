/* Preloaded, it makes every disk say that it has 50 MB free of 100 GB. */
#include <sys/statvfs.h>

int statvfs(const char* path, struct statvfs* disk) {
  *disk = (struct statvfs){.f_frsize = 1000000, .f_blocks = 100000, .f_bfree = 50, .f_bavail = 50};
  return 0;
}
