#include "runtime/game.h"

#include "runtime/clocked_bot.h"
#include "runtime/error.h"
#include "runtime/no_state.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::pair<const BuiltinBot*, Object> parse_bot_spec(const Game& game, std::string_view spec) {
  const std::size_t colon = spec.find(':');
  const BuiltinBot& bot =
      choose_named(fmt::format("{} bot", game.name), spec.substr(0, colon), game.bots);
  Object parameters = bot.parameters;
  if (colon != std::string_view::npos) {
    for (const std::string_view assignment : split(spec.substr(colon + 1), ',')) {
      assign(parameters, assignment, fmt::format("{} parameter", bot.name));
    }
  }
  return {&bot, std::move(parameters)};
}

}  // namespace

std::unique_ptr<Simulation> Game::simulate(Value config, int seats) const {
  if (seats < min_seats || seats > max_seats) {
    throw bad_input("{} takes {} to {} seats, not {}. The nearest valid count is {}.", name,
                    min_seats, max_seats, seats, std::clamp(seats, min_seats, max_seats));
  }
  return make_simulation(*this, config, seats);
}

Object Game::configure(std::span<const std::string> assignments) const {
  Object config(*config_type);
  for (const std::string& assignment : assignments) assign(config, assignment, "setting");
  return config;
}

void Game::require(bool Game::*ability, std::string_view use) const {
  if (this->*ability) return;
  throw bad_input(
      "{} is not possible in {}, since {}.", use, name,
      ability == &Game::can_restore
          ? "its state cannot be rebuilt from its fields. Give the game a `restore` function"
          : "its state cannot be copied. Use a State that is trivially copyable");
}

std::unique_ptr<Bot> Game::make_bot(std::string_view spec) const {
  const auto [bot, parameters] = parse_bot_spec(*this, spec);
  return bot->make(parameters.value());
}

const ClockedBot* clocked_bot_of(const Game& game, std::string_view spec) {
  const auto [bot, parameters] = parse_bot_spec(game, spec);
  for (const ClockedBot* clocked : game.extensions.all<ClockedBot>()) {
    if (clocked->name == bot->name && parameters.value()[clocked->clock].as<int>() != 0)
      return clocked;
  }
  return nullptr;
}

const Game& find_game(Games games, std::string_view name) {
  // Only a referee is named with a colon.
  if (name.find(':') != std::string_view::npos) throw needs_state();
  return choose_named("game", name, games);
}

}  // namespace agon
