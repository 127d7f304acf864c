#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "runtime/simulation.h"

namespace agon {

// The extension of a game whose view has no clock. Its `turn` messages carry the game's own count,
// which differs from the tick in a match that starts from a position.
struct TurnCount {
  int (*of)(const Simulation& simulation);
};

// Writes the `turn` messages for all the programs at a table. Seats that see the same view get the
// same text for it, and a field that has not changed, such as a level, is not written again.
class TurnWriter {
 public:
  void begin_match() { last_ = {}; }

  // `view` is as Bot::play gets it. The message is valid until the next call.
  std::string_view message(const Simulation& simulation, int seat, const void* view, int tick,
                           int bank_ms);

 private:
  struct Turn {
    const void* shared_view = nullptr;
    int tick = 0;
    int seat = 0;
  };
  struct WrittenField {
    std::string bytes;  // empty if comparing them would cost more than it saves
    std::string text;
  };

  void append_turn(const Simulation& simulation);
  void append_view(Value view);
  void append_field(WrittenField& written, std::string_view name, Value value);

  fmt::memory_buffer message_;
  std::size_t shared_bytes_ = 0;  // of the message, which ends with the seat's own bank
  Turn last_;
  const Game* game_ = nullptr;
  const TurnCount* turn_count_ = nullptr;  // of `game_`
  const Type* view_type_ = nullptr;
  std::vector<WrittenField> fields_;
};

}  // namespace agon
