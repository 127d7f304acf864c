/* A Battlesnake that keeps out of dead ends and eats when it can.
 *
 * `agon rules battlesnake` describes the view and the actions. */
#include <stdlib.h>

#include "values.h"

static const char* const moves[] = {"\"up\"", "\"down\"", "\"left\"", "\"right\""};
static const Cell steps[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};

typedef struct {
  int width, height;
  char blocked[25][25];
} Board;

static int distance(Cell a, Cell b) { return abs(a.x - b.x) + abs(a.y - b.y); }

/* Blocks every free cell that can be reached, and counts them. */
static int flood(Board* board, int x, int y) {
  if (x < 0 || y < 0 || x >= board->width || y >= board->height || board->blocked[y][x]) return 0;
  board->blocked[y][x] = 1;
  int room = 1;
  for (int move = 0; move < 4; ++move) room += flood(board, x + steps[move].x, y + steps[move].y);
  return room;
}

static agon_action play(void* brain, const agon_seat* seat, int32_t tick) {
  const agon_value view = host->plain_view(seat);
  const agon_value me = item(view, "snakes", seat->index);
  const Cell head = cell(item(me, "body", 0));
  const int length = count(me, "body");
  Board board = {number(seat->config, "width"), number(seat->config, "height")};
  Cell threats[16];
  int threat_count = 0;
  for (int other = 0; other < seat->seats; ++other) {
    const agon_value snake = item(view, "snakes", other);
    for (int i = 0; i + 1 < count(snake, "body"); ++i) { /* a tail moves on */
      const Cell at = cell(item(snake, "body", i));
      board.blocked[at.y][at.x] = 1;
    }
    /* When heads meet, only a longer snake survives. */
    if (other != seat->index && count(snake, "body") >= length)
      threats[threat_count++] = cell(item(snake, "body", 0));
  }

  int best = 0;
  int best_worth = -1000;
  for (int move = 0; move < 4; ++move) {
    const Cell next = {head.x + steps[move].x, head.y + steps[move].y};
    Board copy = board;
    const int room = flood(&copy, next.x, next.y);
    int safe = 1;
    for (int i = 0; i < threat_count; ++i) safe = safe && distance(next, threats[i]) > 1;
    int to_food = board.width + board.height;
    for (int i = 0; i < count(view, "food"); ++i) {
      const int steps_away = distance(next, cell(item(view, "food", i)));
      if (steps_away < to_food) to_food = steps_away;
    }
    const int worth = 1000 * (room < length ? room : length) + 100 * safe - to_food;
    if (worth > best_worth) {
      best = move;
      best_worth = worth;
    }
  }
  return host->action(seat, moves[best]);
}

// @MAIN@
