#pragma once

#include <any>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/scene.h"
#include "runtime/simulation.h"

namespace agon {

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

// What a game brings to the layers above this one. Each of those layers defines the type that it
// looks for, and the game adds values of it: a `BotKind`, `Starters`, `OfficialFiles`,
// `live::Hooks`, or a `CommandEntry` for each command of its own.
class Extensions {
 public:
  template <class Extension>
  void add(Extension extension) {
    extensions_.emplace_back(std::move(extension));
  }

  template <class Extension>
  [[nodiscard]] std::vector<const Extension*> all() const {
    std::vector<const Extension*> found;
    for (const std::any& each : extensions_) {
      if (const auto* extension = std::any_cast<Extension>(&each)) found.push_back(extension);
    }
    return found;
  }

  // The one that was added last, or null.
  template <class Extension>
  [[nodiscard]] const Extension* find() const {
    const std::vector<const Extension*> found = all<Extension>();
    return found.empty() ? nullptr : found.back();
  }

 private:
  std::vector<std::any> extensions_;
};

// Everything that agon knows of one game. make_game fills in what follows from the rules; the
// hooks at the end are optional.
struct Game : GameFacts {
  std::string_view rules_text;
  std::vector<BuiltinBot> bots;
  std::vector<std::string_view> phases;
  // The word for each Fate::cause, the first being unused. Empty if the game names none.
  std::vector<std::string_view> causes;
  const Type* config_type = nullptr;
  const Type* snapshot_type = nullptr;
  const Type* action_type = nullptr;
  const Type* view_type = nullptr;
  const Type* event_type = nullptr;  // null in a game without events
  bool has_forward_model = false;
  bool has_illegal_actions = false;
  bool has_plain_state = true;  // it can be copied as bytes
  bool can_copy = true;
  bool can_restore = true;  // from a snapshot, as playing on from a position needs
  // See HasHidden. Null if the game has no such function.
  void (*redraw_hidden)(Simulation& simulation, int seat, Stream& luck) = nullptr;
  std::unique_ptr<Simulation> (*make_simulation)(const Game&, Value config, int seats) = nullptr;

  // Plays `matches` matches or a few more between `random` bots, many at once.
  BatchRun (*play_batch)(Value prepared_config, Seed seed, std::int64_t matches) = nullptr;

  // Fills an empty scene with what one seat sees, or with the whole state if `seat` is negative.
  void (*build_scene)(const Simulation& simulation, int seat, render::Scene& scene) = nullptr;

  Extensions extensions;

  // Throws bad input for a seat count or a mix of settings that the game refuses.
  [[nodiscard]] std::unique_ptr<Simulation> simulate(Value config, int seats) const;

  // The default settings with each "KEY=VALUE" applied.
  [[nodiscard]] Object configure(std::span<const std::string> assignments) const;

  // Throws bad input, which says that `use` is not for this game, unless it has the ability.
  void require(bool Game::*ability, std::string_view use) const;

  // A built-in bot from "NAME" or "NAME:KEY=VALUE,KEY=VALUE".
  [[nodiscard]] std::unique_ptr<Bot> make_bot(std::string_view spec) const;
};

// The games that an executable offers. They must outlive everything made from them.
using Games = std::span<const Game>;

const Game& find_game(Games games, std::string_view name);

}  // namespace agon
