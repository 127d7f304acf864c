#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "runtime/bot_notes.h"
#include "sim/core/fields.h"
#include "sim/core/random.h"

namespace agon {

class Bot;
class Simulation;

// The bytes of a game's Action, the first in the low bits.
using ActionBits = std::uint64_t;

enum class FaultKind : std::uint8_t { timeout, crash, bad_reply, memory };
constexpr auto names_of(FaultKind) { return name_list("timeout", "crash", "bad-reply", "memory"); }

// Thrown by a bot that broke a limit. It forfeits the match and starts afresh for its next one.
// Trouble that is not the bot's fault is an Error, which stops the run instead.
struct Fault {
  FaultKind kind = FaultKind::crash;
  std::string detail;

  bool operator==(const Fault&) const = default;
};

struct Seating {
  const Simulation& simulation;  // already reset; it outlives the match
  int seat;
  Seed seed;  // the bot's own
  // The same for all seats of a match, and unrelated to the match seed.
  std::uint64_t match_id;
  std::span<Bot* const> bots;               // by seat; they start and end in that order
  std::span<const std::string_view> names;  // by seat, or empty
  bool only_job = false;                    // no other match is played at the same time
  bool keeps_times = false;                 // of its moves, even if the bot says nothing
};

// A player of any kind. One object plays many matches, one at a time.
class Bot {
 public:
  virtual ~Bot() = default;

  // Called once before a run. Throws an Error if the bot cannot play at all. Leaves nothing
  // running.
  virtual void try_out(const Simulation& /*simulation*/) {}

  virtual void start(const Seating& seating) = 0;

  // `view` is the game's View. A remote bot only sends its question here, and its result is unused.
  virtual ActionBits play(const void* view, int tick) = 0;

  // Remote bots are all asked before any is awaited, so that they can think at the same time.
  [[nodiscard]] virtual bool remote() const { return false; }
  virtual ActionBits await() { return 0; }

  // Called on every seat, also after a fault. It throws no Fault.
  virtual BotNotes end(int /*rank*/, std::int64_t /*score*/) { return {}; }
};

}  // namespace agon
