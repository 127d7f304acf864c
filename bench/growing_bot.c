// A bot for CodinGame's Winter Challenge 2024. It chooses where to grow by the ids of its organs,
// so it plays differently if a referee numbers them differently. Its argument is the milliseconds
// of CPU time that it uses on each turn.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void compute_for(long milliseconds) {
  const clock_t end = clock() + milliseconds * (CLOCKS_PER_SEC / 1000);
  while (clock() < end) continue;
}

int main(int count, char** words) {
  int width = 0;
  int height = 0;
  if (scanf("%d %d", &width, &height) != 2) return 1;
  for (int entities = 0; scanf("%d", &entities) == 1; fflush(stdout)) {
    int newest = 0;
    for (int owner = 0, id = 0; entities-- > 0;) {
      if (scanf("%*d %*d %*s %d %d %*s %*d %*d", &owner, &id) != 2) return 1;
      if (owner == 1 && id > newest) newest = id;
    }
    int actions = 0;
    if (scanf("%*d %*d %*d %*d %*d %*d %*d %*d %d", &actions) != 1) return 1;
    compute_for(count > 1 ? atol(words[1]) : 0);
    printf("GROW %d %d %d BASIC\n", newest, newest * 7 % width, newest * 3 % height);
    while (--actions > 0) puts("WAIT");
  }
  return 0;
}
