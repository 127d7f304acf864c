#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "sim/trek/config.h"
#include "sim/trek/inputs.h"
#include "sim/trek/view.h"

// What a master and its clients say to each other. A message is two bytes of length, one of kind,
// and the listed fields of its type: padding and unused capacity are never sent.
namespace agon::shared_trek {

// Hello and Farewell keep their form in every version, so that a mismatch can be explained.
inline constexpr int protocol_version = 1;

inline constexpr int name_characters = 16;
using Name = FixedString<4 * name_characters>;

// 1 to 16 printable characters of UTF-8, with no blank at either end.
bool is_name(std::string_view text);

// The longest start of any text that is a name, or `otherwise`.
std::string name_from(std::string_view text, std::string_view otherwise);

struct Hello {
  std::int32_t protocol = protocol_version;
  Name name;

  static constexpr void fields(auto&& field) {
    field("protocol", &Hello::protocol);
    field("name", &Hello::name);
  }
};

struct Stop {
  static constexpr void fields(auto&& /*field*/) {}
};

// The last message of a connection: why a client is refused or sent away.
struct Farewell {
  FixedString<200> reason;

  static constexpr void fields(auto&& field) { field("reason", &Farewell::reason); }
};

// The answer to a Hello that is accepted. It holds for the master's whole life.
struct Welcome {
  std::int32_t tick_ms = 100;
  trek::Config settings;

  static constexpr void fields(auto&& field) {
    field("tick_ms", &Welcome::tick_ms, {.min = 1, .max = 1000});
    field("settings", &Welcome::settings);
  }
};

// Sent before the first view, and again whenever it changes.
struct Roster {
  std::int32_t game = 0;
  std::array<Name, trek::max_ships> names;  // of whoever last had each ship
  std::array<bool, trek::max_ships> bots{};

  static constexpr void fields(auto&& field) {
    field("game", &Roster::game);
    field("names", &Roster::names);
    field("bots", &Roster::bots);
  }
};

// A client sends the first three. The order gives each its kind.
using Message = std::variant<Hello, Stop, trek::Action, Farewell, Welcome, Roster, trek::View>;

inline constexpr std::size_t client_message_limit = 128;
inline constexpr std::size_t master_message_limit = 16'384;

void append_message(std::string& out, const Message& message);

struct Parsed {
  enum class Status { incomplete, bad, whole };

  Status status = Status::bad;
  std::size_t size = 0;  // of a whole message
  Message message;
};

// Reads the message at the start of any bytes. One that is whole has every value in range, so that
// it is safe to play or draw. One over `limit` bytes is bad as soon as its length is known.
Parsed parse_message(std::string_view bytes, std::size_t limit);

}  // namespace agon::shared_trek
