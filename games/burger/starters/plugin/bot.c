/* A chef who walks over the slices and peppers enemies that come close.
 *
 * `agon rules burger` describes the view and the actions. */
#include <stdio.h>
#include <stdlib.h>

#include "values.h"

enum { columns = 23, rows = 16, tile_px = 32 };
enum { none, left, up, right, down };
static const char* const moves[] = {"none", "left", "up", "right", "down"};
static const Cell steps[] = {{0, 0}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}};

/* Floors join sideways, ladders up and down. */
static int carries(agon_value level, Cell tile, int move) {
  if (tile.x < 0 || tile.y < 0 || tile.x >= columns || tile.y >= rows) return 0;
  const int kind = (int)host->integer(host->item(item(level, "grid", tile.y), tile.x));
  return kind == '+' || kind == (steps[move].x != 0 ? '=' : 'H');
}

/* The first move of the shortest walk to any goal. */
static int walk(agon_value walker, char goals[rows][columns], agon_value level) {
  const Cell at = cell(host->field(walker, "at"));
  if (at.x % tile_px != 0 || at.y % tile_px != 0) return number(walker, "facing");
  Cell queue[rows * columns + 1] = {{at.x / tile_px, at.y / tile_px}};
  int ways[rows][columns] = {0};
  for (int index = 0, size = 1; index < size; ++index) {
    for (int move = left; move <= down; ++move) {
      const Cell tile = queue[index];
      const Cell next = {tile.x + steps[move].x, tile.y + steps[move].y};
      if (!carries(level, tile, move) || !carries(level, next, move) || ways[next.y][next.x])
        continue;
      ways[next.y][next.x] = index == 0 ? move : ways[tile.y][tile.x];
      if (goals[next.y][next.x]) return ways[next.y][next.x];
      queue[size++] = next;
    }
  }
  return none;
}

static agon_action act(const agon_seat* seat, int move, const char* pepper) {
  char json[64];
  snprintf(json, sizeof json, "{\"move\":\"%s\",\"pepper\":%s}", moves[move], pepper);
  return host->action(seat, json);
}

static agon_action play(void* brain, const agon_seat* seat, int32_t tick) {
  const agon_value view = host->plain_view(seat);
  const agon_value level = host->field(view, "level");
  const Cell chef = cell(host->field(host->field(view, "chef"), "at"));
  char goals[rows][columns] = {0};
  if (number(view, "chef_seat") != seat->index) { /* this seat steers the egg */
    goals[chef.y / tile_px][chef.x / tile_px] = 1;
    return act(seat, walk(item(view, "enemies", 0), goals, level), "false");
  }
  for (int i = 0; i < count(view, "enemies") && number(view, "peppers") > 0; ++i) {
    const Cell enemy = cell(host->field(item(view, "enemies", i), "at"));
    const int dx = enemy.x - chef.x;
    const int dy = enemy.y - chef.y;
    if (abs(dx) + abs(dy) >= 40 || !is(item(view, "enemies", i), "state", "\"active\"")) continue;
    return act(seat, abs(dx) > abs(dy) ? (dx > 0 ? right : left) : (dy > 0 ? down : up), "true");
  }
  /* A top slice knocks down those below it, so only the tops need walking over. */
  for (int i = 0; i < count(view, "slices"); ++i) {
    const agon_value slice = item(view, "slices", i);
    if (!is(slice, "kind", "\"top\"") || !is(slice, "state", "\"resting\"")) continue;
    const Cell at = cell(host->field(slice, "at"));
    for (int part = 0; part < 4; ++part)
      goals[at.y / tile_px][at.x / tile_px + part] = !host->integer(item(slice, "pressed", part));
  }
  return act(seat, walk(host->field(view, "chef"), goals, level), "false");
}

// @MAIN@
