#pragma once

#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "bots/entrant.h"
#include "runtime/error.h"
#include "runtime/match.h"

namespace agon {

// A spec as it may be shared, with HIDDEN for each private part, and those parts.
struct SplitSpec {
  std::string shared;
  std::vector<std::string> hidden;
};

// Shares the program, and the script, module or class that it runs.
SplitSpec split_command(const Entrant& entrant);
// Shares the scheme, host, port and path. The URL need not be valid.
SplitSpec split_url(const Entrant& entrant);
inline SplitSpec share_whole(const Entrant& entrant) { return {entrant.spec}; }

// Takes the private parts of some bots' specs out of text that is about to be shared.
//
// It never guesses which argument is a secret: all are private. A bot may echo one whole, in part
// (the value of --env=KEY=VALUE) or with escapes, and a fault may quote half of that. So text is
// hidden wherever six bytes in a row also occur in a private part, and wherever a whole word of
// four or five does. Anything shorter keeps no secret, and would match innocent text.
class Redactor {
 public:
  // Hides nothing.
  Redactor() = default;
  Redactor(const Game& game, std::span<const Entrant> bots);

  [[nodiscard]] bool hides_anything() const { return !fragments_.empty(); }
  [[nodiscard]] std::string spec(const Entrant& bot) const;
  // For text that a bot wrote.
  [[nodiscard]] std::string log(std::string_view text) const;
  // For a fault or an error, which is agon's own words until it first quotes something.
  [[nodiscard]] std::string message(std::string_view text) const;

  // A figure that would give a private part away is left out.
  void clean_notes(BotNotes& notes) const;

  // Takes a replay, or the record of a match.
  void clean(auto& match) const {
    for (Forfeit& forfeit : match.forfeits) forfeit.fault.detail = message(forfeit.fault.detail);
    for (SeatNotes& notes : match.notes) clean_notes(notes);
  }

 private:
  // Also moves the parts to where their text then starts.
  [[nodiscard]] std::string hide(std::string_view text, std::span<LogPart> parts) const;

  const Game* game_ = nullptr;
  std::unordered_set<std::string> fragments_;
};

// The error with the bot's name before it, and without the private parts of its spec.
Error error_of_bot(const Error& error, const Game& game, const Entrant& bot);

}  // namespace agon
