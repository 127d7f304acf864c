#pragma once

#include <fmt/format.h>

#include "runtime/simulation.h"

// The JSON-lines protocol, as docs/writing-a-bot.md gives it. Turns are in turn_writer.h.
namespace agon {

void append_start(fmt::memory_buffer& out, const Seating& seating);
void append_end(fmt::memory_buffer& out, int rank, std::int64_t score);

// One line of a bot's output. It is valid until the next Reply is made.
class Reply {
 public:
  explicit Reply(std::string_view line);

  [[nodiscard]] bool is_object() const { return is_object_; }
  [[nodiscard]] bool has_action() const { return has_action_; }

  // Throws a Fault unless the action is one of the game's.
  [[nodiscard]] ActionBits action(const Type& type) const;

 private:
  bool is_object_ = false;
  bool has_action_ = false;
};

}  // namespace agon
