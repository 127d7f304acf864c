#pragma once

#include "tournament/definition.h"

// Games that a referee plays. Each is a Game with a name and settings, but no rules and no state.
namespace agon::referees {

// The game of a spec such as "relay:./referee", or null if it names no referee.
const Game* game_of_spec(std::string_view spec);
// The game that a stored run calls by this name, or null.
const Game* game_named(std::string_view name);

// The referee of such a spec, whose paths start at `folder`. Throws bad input if it is wrong.
Entrant program_of_spec(std::string_view spec, const Path& folder);
// The reverse.
std::string spec_of(const Game& game, std::string_view program_spec);

// Throws bad input unless this referee can have these seats, bots and limits.
void check_table(const Definition& definition, bool has_entrants);

// Completes a new definition once it has all its bots: finds out how its referee takes a seed.
void settle(Definition& definition);

// Throws an Error if the referee or a bot cannot be started.
void try_out(const Definition& definition);

Settings parse_settings(std::string_view json);

// The cores that a match needs to itself, so that no bot is late by the referee's wall clock. It
// is 1 where agon keeps the time.
int cores_per_match(const Definition& definition);

}  // namespace agon::referees
