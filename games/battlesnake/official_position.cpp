#include <algorithm>

#include "games/battlesnake/official.h"
#include "games/battlesnake/saved_game.h"
#include "runtime/error.h"
#include "sim/battlesnake/map_plan.h"
#include "sim/battlesnake/map_turn.h"
#include "sim/core/seats.h"

namespace agon::battlesnake {
namespace {

const SavedTurn& chosen_turn(const SavedGame& game, std::optional<int> number) {
  const std::vector<SavedTurn>& turns = game.turns;
  if (!number) return turns.front();
  const auto found = std::ranges::find(turns, *number, &SavedTurn::number);
  if (found != turns.end()) return *found;
  if (game.is_list && *number < std::ssize(turns)) return turns[*number];
  throw bad_input("there is no turn {}. Choose one from {} to {}.", *number, turns.front().number,
                  turns.back().number);
}

void require_in_play(const SavedGame& game, const SavedTurn& turn, int living) {
  if (living == 0) {
    throw bad_input("no snake is left on turn {}. Choose an earlier one.", turn.number);
  }
  // With one seat, a won game would go on as a solo game.
  const SavedTurn& first = game.turns.front();
  const bool had_rivals =
      turn.snakes.size() > 1 || (first.game_id == turn.game_id && first.snakes.size() > 1);
  if (living == 1 && had_rivals && turn.settings.ruleset != Ruleset::solo) {
    throw bad_input("the game is over on turn {}. Choose an earlier one.", turn.number);
  }
}

// The eliminated snakes get no seats, but on some maps their bodies still keep food away.
void block_points(const SavedTurn& turn, Snapshot& snapshot) {
  const auto config = std::make_unique<Config>();
  static_cast<Settings&>(*config) = turn.settings;
  config->any_board = true;
  if (plan_map(*config)) return;
  Seats points;
  for (const SavedSnake& snake : turn.snakes) {
    if (!snake.alive()) points.bits |= points_blocked_by(*config, snake.body);
  }
  for (const int point : points) snapshot.blocked_points.push_back(config->food_points[point]);
}

}  // namespace

Position official_position(std::string_view text, std::optional<int> turn, const Path& path) {
  const SavedGame game = read_saved_game(text, path, {.one = true, .number = turn});
  const SavedTurn& chosen = chosen_turn(game, turn);
  const auto state = std::make_unique<Snapshot>();
  fill_snapshot(chosen, /*living_only=*/true, *state);
  require_in_play(game, chosen, state->snakes.size());
  block_points(chosen, *state);
  Position position{settings_text(chosen.settings, state->snakes.size()),
                    Object(Value::of(*state))};
  position.turn = chosen.number;
  for (int place = 0; place < std::ssize(chosen.snakes); ++place) {
    if (!chosen.snakes[place].alive()) continue;
    if (place == chosen.you) position.you = static_cast<int>(position.players.size());
    position.players.push_back(chosen.snakes[place].name);
  }
  return position;
}

}  // namespace agon::battlesnake
