/* Short ways to read a view. agon_plugin.h has the whole interface. */
#pragma once

#include <string.h>

#include "agon_plugin.h"

static const agon_host* host;

typedef struct {
  int x, y;
} Cell;

static inline int number(agon_value object, const char* name) {
  return (int)host->integer(host->field(object, name));
}

/* Whether a field has this JSON text, such as "\"top\"" or "null". */
static inline int is(agon_value object, const char* name, const char* json) {
  return strcmp(host->json(host->field(object, name)), json) == 0;
}

static inline int count(agon_value object, const char* list) {
  return host->count(host->field(object, list));
}

static inline agon_value item(agon_value object, const char* list, int index) {
  return host->item(host->field(object, list), index);
}

/* What JSON shows as [x, y]. */
static inline Cell cell(agon_value pair) { return (Cell){number(pair, "x"), number(pair, "y")}; }
