#pragma once

#include <string>

#include "bots/entrant.h"

namespace agon::referees {

// What is known, before a run, of whether the seed decides anything.
enum class SeedUse : std::uint8_t { used, doubtful, ignored };
constexpr auto names_of(SeedUse) { return name_list("used", "doubtful", "ignored"); }

// Each kind of referee offers some of these to --set.
struct Settings {
  bool lower_is_better = false;
  int match_seconds = 600;
  int log_kb = 4'096;
  bool minus_one_fails = true;
  int league = 0;
  bool warm = true;
};

// The part of a run's definition that names its referee.
struct Terms {
  // Its command as a cmd: spec, so that it is held to its files and redacted just as a bot is.
  Entrant program;
  Settings settings;  // the definition's, ready to use
  // What goes before the seed, such as "-d seed=" or "###Seed ". If empty, none is sent that way.
  std::string seed_prefix;
  SeedUse seed_use = SeedUse::used;
  bool takes_league = false;  // as an option of its own
};

// Every referee that takes a seed at all takes those below this.
inline constexpr Seed referee_seed_limit = (Seed{1} << 31) - 1;

}  // namespace agon::referees
