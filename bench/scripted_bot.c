// An instant bot for any game. It answers each start and turn with the next line of the file that
// its argument names, and goes round again at the end of that file.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char** argv) {
  static const char end[] = "{\"type\":\"end\"";
  static char buffer[1 << 16];
  FILE* script = argc > 1 ? fopen(argv[1], "r") : NULL;
  if (script == NULL) return EXIT_FAILURE;
  setvbuf(stdin, buffer, _IOFBF, sizeof buffer);
  char* line = NULL;
  for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
    if (strncmp(line, end, strlen(end)) == 0) continue;
    while (getline(&line, &size, script) < 0) rewind(script);
    fputs(line, stdout);
    fflush(stdout);
  }
}
