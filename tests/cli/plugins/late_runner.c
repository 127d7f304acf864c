// Preloaded, it now and then sets agon aside just after it has read the CPU clock of a bot.
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec* time) {
  static int readings;
  const int result = (int)syscall(SYS_clock_gettime, clock, time);
  if (clock < 0 && ++readings % 15 == 0) usleep(200000);
  return result;
}
