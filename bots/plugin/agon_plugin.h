/* The C interface for agon's plugin bots. This one header is all that a plugin needs.
 *
 * A plugin is trusted code in a shared library. agon calls it from one thread. One bot may sit in
 * several seats at once, so keep what it remembers in its brain and not in globals. */
#ifndef AGON_PLUGIN_H
#define AGON_PLUGIN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes only when plugins must be built again. */
#define AGON_PLUGIN_ABI 1

/* A read-only part of the settings or of a view. `data` is the value itself, and the items of a
 * list lie side by side, so a bot in a hurry can look a field up once and then read it in place. */
typedef struct agon_value {
  const void* type;
  const void* data;
} agon_value;

/* The bytes of the game's action, the first in the low bits. For an action that is one word, this
 * is its place in the game's list of actions. */
typedef uint64_t agon_action;

/* Valid from `start` until `end` returns. */
typedef struct agon_seat {
  const char* game;
  int32_t index;
  int32_t seats;
  uint64_t seed; /* the bot's own */
  agon_value config;
  /* The view that built-in bots get. It stays in one place, and is up to date during `play`. */
  agon_value view;
} agon_seat;

typedef struct agon_bot {
  const char* name;
  const char* game; /* null if it plays any game */
  /* Returns the brain for one seat of one match. May be null. */
  void* (*start)(const agon_seat* seat);
  agon_action (*play)(void* brain, const agon_seat* seat, int32_t tick);
  /* Frees the brain. May be null. */
  void (*end)(void* brain, int32_t rank, int64_t score);
} agon_bot;

typedef enum agon_status { AGON_OK, AGON_FAILED, AGON_BAD_SYNTAX } agon_status;

/* A command for live play. Bad syntax shows the user its help string. */
typedef struct agon_command {
  const char* label; /* one word of up to 31 bytes */
  const char* help;  /* up to 127 bytes */
  agon_status (*run)(const char* arguments);
} agon_command;

/* A key is a Unicode character or one of these. */
enum { AGON_KEY_LEFT = 0x110000, AGON_KEY_UP, AGON_KEY_RIGHT, AGON_KEY_DOWN };

/* Asking for a field, an item or an action that does not exist gives zeros, and forfeits the match
 * with a message that says what was wrong. */
typedef struct agon_host {
  /* Only during init. The bot is copied. */
  void (*add_bot)(const agon_bot* bot);

  agon_value (*field)(agon_value object, const char* name);
  int32_t (*count)(agon_value list); /* a value that may be null counts as a list of 0 or 1 */
  agon_value (*item)(agon_value list, int32_t index);
  int64_t (*integer)(agon_value value);  /* also a boolean, or a word's place in its list */
  const char* (*json)(agon_value value); /* valid until the next call of json */

  /* The view that programs get as JSON: easier to read than `view`, but built on each call. */
  agon_value (*plain_view)(const agon_seat* seat);
  /* From the JSON that a program would reply with, such as "\"up\"". */
  agon_action (*action)(const agon_seat* seat, const char* json);
  /* Adds a line to the bot's log for this match. */
  void (*log)(const agon_seat* seat, const char* line);

  /* During `play`: the keys of this tick, counted from 0, and then -1. Every player gets them all.
   * Outside live play there are none. */
  int32_t (*key)(int32_t index);
  /* Only during init. The command is copied. */
  void (*add_command)(const agon_command* command);
  /* During a command: adds a line to its answer, or to its reason for failing. */
  void (*reply)(const char* line);
  /* During a command: gives another command, which runs once this one has succeeded. */
  void (*run)(const char* line);

  double (*real)(agon_value value); /* of a float, a double or an integer */
  /* During `play`: how many actions are legal, or -1 in a game that has no illegal ones. */
  int32_t (*legal_count)(const agon_seat* seat);
  agon_action (*legal)(const agon_seat* seat, int32_t index); /* each of them, in rising order */

  /* The time for each move, and what is left of the bank that longer moves draw on. */
  int32_t (*move_ms)(const agon_seat* seat);
  int32_t (*bank_ms)(const agon_seat* seat);
  /* During `play`: gives a number with this move, such as "eval", to be drawn over the match. */
  void (*figure)(const agon_seat* seat, const char* name, double value);
} agon_host;

__attribute__((visibility("default"))) extern const uint32_t agon_plugin_abi;
__attribute__((visibility("default"))) void agon_plugin_init(const agon_host* host);

/* Opens the module's one init function: AGON_PLUGIN(host) { host->add_bot(&my_bot); }
 * `host` stays valid for good. */
#define AGON_PLUGIN(host)                           \
  const uint32_t agon_plugin_abi = AGON_PLUGIN_ABI; \
  void agon_plugin_init(const agon_host* host)

#ifdef __cplusplus
}
#endif

#endif
