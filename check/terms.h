#pragma once

#include "check/baseline.h"
#include "tournament/definition.h"

// A baseline's terms are the choices of its tournament file that decide the matches. A bot's files
// and arguments are not among them: a changed bot is what a check looks for, and a baseline is
// committed where others read it.
namespace agon {

struct TournamentToCheck {
  Definition definition;
  std::optional<int> jobs;
};

// Throws bad input for a tournament that cannot have a baseline.
TournamentToCheck read_tournament_to_check(const Path& tournament_file, Games games);

std::string terms_of(const Definition& definition);

// The file's baseline. Throws bad input, saying what has changed, unless it has the definition's
// terms and the game's fields.
Baseline comparable_baseline(const Path& file, const Definition& definition);

}  // namespace agon
