#pragma once

#include <string>

#include "bots/redactor.h"
#include "tournament/standings.h"

// What of a run may be shown to other people. The run's own file holds everything.
namespace agon {

Redactor redactor_for(const Definition& definition, bool show_private);

// A bot's private parts, or the seed of a contest. Only its owner may read such a run.
bool holds_secrets(const Definition& definition);

// Whether every match of the whole run is stored, or its test is decided. A shard is never over.
bool is_over(const Definition& definition, const Standings& standings);

// Entrants who knew the seed of a contest could foresee the matches that are still to be played.
bool seed_is_secret(const Definition& definition, const Standings& standings);
bool seed_is_secret(RunReader& run);

// As `load_replay`, but without the private parts of the bots' specs. Throws bad input for a match
// of a contest whose seed is still to be played at another table.
Replay load_shared_replay(std::string_view source, Games games);

// The game as a command takes it, without the private parts of a referee's command.
std::string shared_game(const Definition& definition, const Redactor& redactor);

// For the user's own terminal: a line with the whole spec of each bot that has been given a name
// which does not tell it from another, such as "bot" and "bot-2".
std::string specs_of_namesakes(const Definition& definition);

}  // namespace agon
