#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/replay.h"
#include "runtime/json.h"

namespace agon {

// A state that a match can play on from.
struct Position {
  std::string settings;  // as JSON
  Object snapshot;
  std::vector<std::string> players;  // who sat in each seat
  std::optional<Seed> seed;          // what the snapshot's random streams come from, if anything
  std::optional<int> you;            // the seat for which it was saved, if any
  std::optional<int> turn;           // its number in the file of an official engine
};

// Throws bad input if the replay has no such tick.
Position position_at(const Replay& replay, std::int64_t tick);

// A position file is one JSON object, whose "state" is the snapshot. A line of `replay dump` is
// read as one too. Parsing throws bad input.
std::string position_text(const Position& position, const Game& game);
Position parse_position(const Json& json, const Game& game);

// The object to parse, if the text is a position file or lines of `replay dump`. Of those it is the
// line of that tick, or else the first. Its own keys are in lower case.
std::optional<Json> position_json(std::string_view text, std::optional<int> tick);

// The position's snapshot, with its random streams drawn from `seed` unless they already are.
// Throws bad input if the simulation refuses that state or is over in it.
Object starting_state(const Position& position, Simulation& simulation, Seed seed);

}  // namespace agon
