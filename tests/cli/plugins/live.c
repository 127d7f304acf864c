/* Bots and commands for the tests of live play in snake. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "agon_plugin.h"

enum { keep, left, up, right, down };

static const agon_host* host;
static agon_action order = keep;

/* Logs every key, and goes up on the up arrow. */
static agon_action listen(void* brain, const agon_seat* seat, int32_t tick) {
  agon_action action = order;
  for (int32_t index = 0; host->key(index) != -1; ++index) {
    char line[32];
    snprintf(line, sizeof line, "key %d", host->key(index));
    host->log(seat, line);
    if (host->key(index) == AGON_KEY_UP) action = up;
  }
  return action;
}

static agon_action hang(void* brain, const agon_seat* seat, int32_t tick) {
  while (tick >= 3) pause();
  return keep;
}

static agon_action crash(void* brain, const agon_seat* seat, int32_t tick) {
  fputs("\033[2Jnoise\n", stderr);
  if (tick == 3) abort();
  return keep;
}

static agon_action dawdle(void* brain, const agon_seat* seat, int32_t tick) {
  if (tick > 0) usleep(300000);
  return keep;
}

/* No one move is over a limit of 20 ms and a bank of 300, but together they are. */
static agon_action spend(void* brain, const agon_seat* seat, int32_t tick) {
  usleep(120000);
  return keep;
}

static agon_status steer(const char* arguments) {
  if (strcmp(arguments, "down") != 0) return AGON_BAD_SYNTAX;
  order = down;
  host->reply("going down");
  host->run("mfprob 33");
  return AGON_OK;
}

static agon_status refuse(const char* arguments) {
  host->reply("not today");
  return AGON_FAILED;
}

static agon_status explode(const char* arguments) { abort(); }

AGON_PLUGIN(given) {
  host = given;
  host->add_bot(&(agon_bot){.name = "listen", .play = listen});
  host->add_bot(&(agon_bot){.name = "hang", .play = hang});
  host->add_bot(&(agon_bot){.name = "crash", .play = crash});
  host->add_bot(&(agon_bot){.name = "dawdle", .play = dawdle});
  host->add_bot(&(agon_bot){.name = "spend", .play = spend});
  host->add_command(&(agon_command){"steer", "steer down: go down from now on", steer});
  host->add_command(&(agon_command){"refuse", "always fails", refuse});
  host->add_command(&(agon_command){"explode", "crashes", explode});
  const char* label = getenv("EXTRA_LABEL");
  if (label != NULL) host->add_command(&(agon_command){label, getenv("EXTRA_HELP"), refuse});
}
