// A Battlesnake bot that circles until it starves, at no cost but its pipes.
// With an argument, it also uses that many microseconds of CPU time on each move. The variable
// FIRST, from 0 to 3, chooses its first move.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static long cpu_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void think(long microseconds) {
  const long end = cpu_microseconds() + microseconds;
  while (cpu_microseconds() < end) continue;
}

int main(int argc, char** argv) {
  static const char* const replies[] = {"{\"action\":\"up\"}\n", "{\"action\":\"right\"}\n",
                                        "{\"action\":\"down\"}\n", "{\"action\":\"left\"}\n"};
  static char line[1 << 16];
  const long thinking = argc > 1 ? atol(argv[1]) : 0;
  const char* first = getenv("FIRST");
  for (unsigned turn = 0; fgets(line, sizeof line, stdin);) {
    const char* type = line + strlen("{\"type\":\"");
    if (strncmp(type, "turn", 4) == 0) {
      if (thinking > 0) think(thinking);
      fputs(replies[turn++ % 4], stdout);
    } else if (strncmp(type, "start", 5) == 0) {
      turn = first != NULL ? (unsigned)atoi(first) : 0;
      fputs("{}\n", stdout);
    }
    fflush(stdout);
  }
}
