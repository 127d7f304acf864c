#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/simulation.h"

namespace agon {

struct BotLimits;
struct Entrant;
struct Position;
struct Replay;
namespace render {
class Scene;
}

struct BuiltinBot {
  std::string_view name;
  std::string_view about;
  bool on_ladder = false;  // the bots of the ladder are listed weakest first
  Object parameters;       // with their default values
  std::unique_ptr<Bot> (*make)(Value parameters) = nullptr;
};

struct BatchRun {
  std::int64_t ticks = 0;
  std::int64_t matches = 0;
  int lanes = 0;
  std::string_view target;  // the instruction set that was picked
};

// Everything that agon knows of one game. make_game fills in what follows from the rules; the
// hooks at the end are optional.
struct Game : GameFacts {
  std::string_view rules_text;
  std::vector<BuiltinBot> bots;
  std::vector<std::string_view> phases;
  const Type* config_type = nullptr;
  const Type* snapshot_type = nullptr;
  const Type* action_type = nullptr;
  const Type* view_type = nullptr;
  const Type* event_type = nullptr;  // null in a game without events
  bool has_forward_model = false;
  std::unique_ptr<Simulation> (*make_simulation)(const Game&, Value config, int seats) = nullptr;

  // Plays `matches` matches or a few more between `random` bots, many at once.
  BatchRun (*play_batch)(Value prepared_config, Seed seed, std::int64_t matches) = nullptr;

  // Fills an empty scene with what one seat sees, or with the whole state if `seat` is negative.
  void (*build_scene)(const Simulation& simulation, int seat, render::Scene& scene) = nullptr;

  // For a game that has an official engine: a bot that speaks its HTTP API, a replay as its log,
  // and the position in one of its requests or at one turn of its log.
  std::unique_ptr<Bot> (*open_http_bot)(const Entrant&, const BotLimits&) = nullptr;
  std::string (*official_log)(const Replay&) = nullptr;
  Position (*official_position)(std::string_view text, std::optional<int> turn) = nullptr;

  // Throws bad input for a seat count or a mix of settings that the game refuses.
  [[nodiscard]] std::unique_ptr<Simulation> simulate(Value config, int seats) const;

  // The default settings with each "KEY=VALUE" applied.
  [[nodiscard]] Object configure(std::span<const std::string> assignments) const;

  // A built-in bot from "NAME" or "NAME:KEY=VALUE,KEY=VALUE".
  [[nodiscard]] std::unique_ptr<Bot> make_bot(std::string_view spec) const;
};

// The games that an executable offers. They must outlive everything made from them.
using Games = std::span<const Game>;

const Game& find_game(Games games, std::string_view name);

}  // namespace agon
