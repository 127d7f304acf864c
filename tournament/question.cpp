#include "tournament/question.h"

#include <fmt/ranges.h>

#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {

std::unique_ptr<Simulation> Question::set_up() const {
  std::unique_ptr<Simulation> simulation =
      game->simulate(parse_object(*game->config_type, settings, "settings").value(), seats);
  begin_match(*simulation, seed, parse_object(*game->snapshot_type, state, "state").value(), {});
  return simulation;
}

Question pose(const Position& position, std::optional<int> seat, const Game& game,
              Choices choices) {
  choices.base_settings = position.settings;
  const Object settings = choices.settings_for(game);
  Question question{.game = &game,
                    .settings = json_text(settings.value()),
                    .seats = static_cast<int>(position.players.size()),
                    .seed = choices.seed ? parse_seed(*choices.seed) : position.seed.value_or(1)};
  const std::unique_ptr<Simulation> simulation = game.simulate(settings.value(), question.seats);
  question.state = json_text(starting_state(position, *simulation, question.seed).value());

  std::vector<int> acting;
  for (const int each : simulation->acting()) acting.push_back(each);
  const int usual = game.takes_turns && !acting.empty() ? acting.front() : 0;
  question.seat = position.you.value_or(seat.value_or(usual));
  if (std::ranges::count(acting, question.seat) > 0) return question;
  if (acting.empty()) throw bad_input("no seat acts in this position. Choose another.");
  throw bad_input("seat {} does not act in this position. Choose an earlier one, or seat {}.",
                  question.seat, fmt::join(acting, " or "));
}

Definition define_asking(const Question& question, std::string_view spec, Choices choices,
                         Games games) {
  choices.game = question.game->name;
  choices.base_settings = question.settings;
  choices.seats = question.seats;
  choices.bots.assign(question.seats, {.spec = "random"});
  choices.bots[0] = parse_entrant(spec, std::filesystem::current_path());
  return define(std::move(choices), games);
}

}  // namespace agon
