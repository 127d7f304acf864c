#pragma once

#include "tournament/store/run_reader.h"

namespace agon {

// A game and its built-in bots are known by how they play. This plays a sample of the stored
// matches again, and throws bad input if one ends otherwise or a built-in bot chooses another
// action. It starts no other kind of bot.
// `definition` is the run's, or what that is about to become.
void require_same_play(RunReader& run, const Definition& definition);

// For a built-in bot that thinks by the clock, a checksum of its play at a fixed budget. A run
// stores it as the bot's fingerprint, since that bot's stored matches cannot show a change.
std::optional<std::string> play_fingerprint(const Definition& definition, const Entrant& bot);

}  // namespace agon
