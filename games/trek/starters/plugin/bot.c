/* A ship that captures planets and fires at enemies in range.
 *
 * `agon rules trek` describes the view and the actions. */
#include <math.h>
#include <stdio.h>

#include "values.h"

typedef struct {
  double distance;
  long heading; /* 0 is up, 64 is right */
} Course;

/* Turns `best` to `thing` if that is nearer, the short way round a world whose edges join. */
static void consider(Course* best, agon_value me, agon_value thing, int size) {
  const Cell here = cell(host->field(me, "position"));
  const Cell there = cell(host->field(thing, "position"));
  const double dx = remainder(there.x - here.x, size);
  const double dy = remainder(there.y - here.y, size);
  if (hypot(dx, dy) >= best->distance) return;
  *best = (Course){hypot(dx, dy), lround(atan2(dx, -dy) * 128 / M_PI) & 255};
}

static agon_action play(void* brain, const agon_seat* seat, int32_t tick) {
  const agon_value view = host->plain_view(seat);
  const agon_value me = item(view, "me", 0); /* what may be null is a list of 0 or 1 */
  const int size = number(view, "size");
  const int side = number(item(view, "players", seat->index), "side");
  Course planet = {INFINITY, 0};
  for (int i = 0; i < count(view, "planets"); ++i) {
    const agon_value each = item(view, "planets", i);
    if (number(each, "owner") != side) consider(&planet, me, each, size);
  }
  Course enemy = {INFINITY, 0};
  for (int i = 0; i < count(view, "enemies"); ++i)
    consider(&enemy, me, item(view, "enemies", i), size);

  /* A planet is captured by staying within 900 of it, at speed 2 or less. */
  const int speed = planet.distance < 700 ? 0 : planet.distance < 1500 ? 2 : 6;
  const int fires = enemy.distance < 5000 && number(me, "fuel") > 2000;
  const char* weapon = !fires ? "hold" : number(me, "reload") == 0 ? "phaser" : "torpedo";
  char json[128];
  snprintf(json, sizeof json,
           "{\"heading\":%ld,\"speed\":%d,\"shields\":true,\"weapon\":\"%s\",\"aim\":%ld}",
           planet.heading, speed, weapon, enemy.heading);
  return host->action(seat, json);
}

// @MAIN@
