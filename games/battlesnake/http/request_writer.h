#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/battlesnake/snapshot.h"

namespace agon::battlesnake::http {

// How a snake looks, as its server gives it.
struct Looks {
  std::string color;
  std::string head;
  std::string tail;
};

// Writes the states of one match as the bodies of Battlesnake API requests, which are also the
// lines of the official log.
class RequestWriter {
 public:
  // All ids follow from `match_id`. `names` is by seat, and may be empty.
  RequestWriter(const battlesnake::Config& config, int seats, std::uint64_t match_id,
                std::span<const std::string_view> names, int timeout_ms);

  [[nodiscard]] const std::string& game_object() const { return game_; }
  [[nodiscard]] const std::string& id_of(int seat) const { return snakes_[seat].id; }

  void set_looks(int seat, const Looks& looks);
  void set_answer(int seat, int latency_ms, std::string_view shout);

  // An eliminated snake is shown to itself as its last move left it, which no snapshot holds.
  void remember_move(const battlesnake::Snapshot& before, int seat, battlesnake::Move move);

  void set_state(const battlesnake::Snapshot& state);
  void append_body(std::string& out, int you) const;

 private:
  struct Snake {
    std::string id;
    std::string name;  // these three as JSON
    std::string looks;
    std::string shout = R"("")";
    int latency_ms = 0;
    int health = 0;
    std::vector<Cell> last_body;
    std::size_t text_start = 0;  // where it stands in `shared_`
    std::size_t text_size = 0;   // 0 once eliminated
  };

  static void append_snake(fmt::memory_buffer& out, const Snake& snake, std::span<const Cell> body);

  const battlesnake::Config& config_;
  std::string game_;
  std::vector<Snake> snakes_;
  fmt::memory_buffer shared_;  // all of a body up to `you`
};

// The neighbouring cell, which may be off the board unless that wraps.
Cell cell_after(const battlesnake::Config& config, Cell cell, battlesnake::Move move);

}  // namespace agon::battlesnake::http
