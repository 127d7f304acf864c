#pragma once

#include "runtime/match_start.h"
#include "tournament/choices.h"
#include "tournament/record.h"

// Bots without chance of their own play the same game on every seed. Openings give each seed
// another start, which all of its tables and rotations share.
namespace agon {

inline constexpr int opening_tick_limit = 100'000;
inline constexpr int position_limit = 10'000;

// The positions that the choices name, as snapshots in JSON. Their settings and seat count go to
// whatever the choices leave open. Throws bad input unless all are of the same kind of match.
std::vector<std::string> load_positions(Choices& choices, const Game& game, Games games);

// Draws the start of a fixture. Throws bad input if no opening leaves a match to play.
MatchStart draw_start(const Definition& definition, const Fixture& fixture, Simulation& simulation);

// A record packs the opening's actions before the match's own, so it does not depend on the
// `random` bot of the release that reads it. Overwrites `actions` with the match's own.
MatchStart unpack_start(const Definition& definition, const MatchRecord& record,
                        std::string& actions);

}  // namespace agon
