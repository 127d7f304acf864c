#include "runtime/game.h"

#include "runtime/error.h"
#include "runtime/no_state.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon {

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
  const std::size_t colon = spec.find(':');
  const BuiltinBot& bot = choose_named(fmt::format("{} bot", name), spec.substr(0, colon), bots);
  Object parameters = bot.parameters;
  if (colon != std::string_view::npos) {
    for (const std::string_view assignment : split(spec.substr(colon + 1), ',')) {
      assign(parameters, assignment, fmt::format("{} parameter", bot.name));
    }
  }
  return bot.make(parameters.value());
}

const Game& find_game(Games games, std::string_view name) {
  // Only a referee is named with a colon.
  if (name.find(':') != std::string_view::npos) throw needs_state();
  return choose_named("game", name, games);
}

}  // namespace agon
