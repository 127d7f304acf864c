/* Battlesnake plugins that behave and misbehave. All circle the same way until they act up. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agon_plugin.h"

static const agon_host* host;

static agon_action circle(void* brain, const agon_seat* seat, int32_t tick) {
  static const char* const moves[] = {"\"up\"", "\"right\"", "\"down\"", "\"left\""};
  return host->action(seat, moves[tick % 4]);
}

static agon_action crash(void* brain, const agon_seat* seat, int32_t tick) {
  if (tick == 2 && seat->index == 0) abort();
  return circle(brain, seat, tick);
}

static agon_action quit(void* brain, const agon_seat* seat, int32_t tick) {
  if (tick == 2 && seat->index == 0) exit(0);
  return circle(brain, seat, tick);
}

static agon_action spin(void* brain, const agon_seat* seat, int32_t tick) {
  for (volatile int forever = tick == 2 && seat->index == 0; forever;) {
  }
  return circle(brain, seat, tick);
}

static agon_action doze(void* brain, const agon_seat* seat, int32_t tick) {
  if (seat->index == 0) usleep(150000);
  return circle(brain, seat, tick);
}

static agon_action invalid(void* brain, const agon_seat* seat, int32_t tick) {
  return tick == 2 && seat->index == 0 ? 4 : circle(brain, seat, tick);
}

static agon_action misspell(void* brain, const agon_seat* seat, int32_t tick) {
  if (tick == 2 && seat->index == 0) host->integer(host->field(seat->view, "trun"));
  return circle(brain, seat, tick);
}

static agon_action confess(void* brain, const agon_seat* seat, int32_t tick) {
  host->log(seat, "still here");
  return crash(brain, seat, tick);
}

/* Circles in its first match, and runs into its own neck in every later one. */
static void* see_first_match(const agon_seat* seat) {
  return (void*)(intptr_t)(seat->index == 1 && mkdir("played", 0700) == 0);
}

static agon_action fickle(void* first, const agon_seat* seat, int32_t tick) {
  return circle(first, seat, first ? tick : 2 * tick);
}

static void* never_start(const agon_seat* seat) { abort(); }

static void* start_wrongly(const agon_seat* seat) {
  return (void*)host->field(seat->view, "trun").data;
}

static void never_end(void* brain, int32_t rank, int64_t score) { abort(); }

/* These two pass the trial before a run, which is in seat 0. */
static void* crash_at_start(const agon_seat* seat) {
  if (seat->index == 1) abort();
  return NULL;
}

static void* remember_seat(const agon_seat* seat) { return (void*)seat; }

static void crash_at_end(void* brain, int32_t rank, int64_t score) {
  if (((const agon_seat*)brain)->index == 1) abort();
}

/* Looks up the turn once, and then reads it in place. */
static void* find_turn(const agon_seat* seat) {
  return (void*)host->field(seat->view, "turn").data;
}

static agon_action report(void* brain, const agon_seat* seat, int32_t tick) {
  if (*(const int32_t*)brain != tick) abort();
  host->log(seat, host->json(host->plain_view(seat)));
  write(STDOUT_FILENO, "noise\n", 6);
  return circle(brain, seat, tick);
}

AGON_PLUGIN(given) {
  const agon_bot bots[] = {
      {"circle", "battlesnake", NULL, circle},
      {"crash", "battlesnake", NULL, crash},
      {"quit", "battlesnake", NULL, quit},
      {"spin", "battlesnake", NULL, spin},
      {"doze", "battlesnake", NULL, doze},
      {"invalid", "battlesnake", NULL, invalid},
      {"misspell", "battlesnake", NULL, misspell},
      {"stillborn", "battlesnake", crash_at_start, circle},
      {"sore", "battlesnake", remember_seat, circle, crash_at_end},
      {"confess", "battlesnake", NULL, confess},
      {"fickle", "battlesnake", see_first_match, fickle},
      {"unborn", "battlesnake", never_start, circle},
      {"confused", "battlesnake", start_wrongly, circle},
      {"endless", "battlesnake", NULL, circle, never_end},
      {"report", "battlesnake", find_turn, report},
  };
  host = given;
  for (size_t i = 0; i < sizeof bots / sizeof bots[0]; ++i) host->add_bot(&bots[i]);
}
