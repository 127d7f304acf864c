/* A snake that makes for the nearest fruit.
 *
 * `agon rules snake` describes the view and the actions. */
#include <stdlib.h>

#include "values.h"

static const char* const moves[] = {"\"left\"", "\"up\"", "\"right\"", "\"down\""};
static const Cell steps[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

/* Opposite edges join, so the short way may be round the back. */
static int gap(int from, int to, int size) {
  const int direct = abs(from - to);
  return direct < size - direct ? direct : size - direct;
}

static void block(char blocked[][128], agon_value cells) {
  for (int i = 0; i < host->count(cells); ++i) {
    const Cell at = cell(host->item(cells, i));
    blocked[at.y][at.x] = 1;
  }
}

static agon_action play(void* brain, const agon_seat* seat, int32_t tick) {
  const agon_value view = host->plain_view(seat);
  const int width = number(seat->config, "width");
  const int height = number(seat->config, "height");
  char blocked[64][128] = {0};
  block(blocked, host->field(view, "walls"));
  for (int i = 0; i < seat->seats; ++i)
    block(blocked, host->field(item(view, "snakes", i), "body"));
  const Cell head = cell(item(item(view, "snakes", seat->index), "body", 0));

  const char* best = "\"keep\"";
  int best_cost = width + height;
  for (int move = 0; move < 4; ++move) {
    const int x = (head.x + steps[move].x + width) % width;
    const int y = (head.y + steps[move].y + height) % height;
    for (int i = 0; i < count(view, "fruit") && !blocked[y][x]; ++i) {
      const Cell fruit = cell(host->field(item(view, "fruit", i), "cell"));
      const int cost = gap(x, fruit.x, width) + gap(y, fruit.y, height);
      if (cost < best_cost) {
        best = moves[move];
        best_cost = cost;
      }
    }
  }
  return host->action(seat, best);
}

// @MAIN@
