// A referee and a bot that take next to no time. The first argument chooses what it is:
//   result    prints two scores
//   repeat N  starts itself N times as `result`, which is what that costs without agon
//   relay     asks each of two seats for 1,000 moves
//   bot       replies to each line
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char** environ;

static char line[256];

static int read_line(void) { return fgets(line, sizeof line, stdin) != NULL; }

static void relay(void) {
  while (read_line() && strncmp(line, "###Start", 8) != 0) continue;
  for (int move = 0; move < 2000; ++move) {
    printf("###Input %d\n%d 12 7 40 3\n###Output %d 1\n", move % 2, move, move % 2);
    fflush(stdout);
    if (!read_line()) return;
  }
  puts("###End 0 1");
}

static void repeat(char* program, int count) {
  char* words[] = {program, "result", NULL};
  for (pid_t child = 0; count-- > 0; waitpid(child, NULL, 0)) {
    if (posix_spawn(&child, program, NULL, NULL, words, environ) != 0) exit(1);
  }
}

int main(int count, char** words) {
  if (count < 2) return 1;
  if (strcmp(words[1], "result") == 0) puts("1\n0");
  if (strcmp(words[1], "repeat") == 0 && count > 2) repeat(words[0], atoi(words[2]));
  if (strcmp(words[1], "relay") == 0) relay();
  while (strcmp(words[1], "bot") == 0 && read_line()) {
    puts("WAIT");
    fflush(stdout);
  }
  return 0;
}
