#include "games/battlesnake/serve/served_game.h"

#include <algorithm>

#include "runtime/checksum.h"
#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/text.h"
#include "runtime/value.h"

namespace agon::battlesnake::serve {
namespace {

constexpr int longest_timeout_ms = 86'400'000;
constexpr int longest_game = 1'000'000;

SavedTurn only_turn(std::string_view body) {
  SavedGame game = read_saved_game(without_byte_order_mark(body), {}, {.one = true});
  return std::move(game.turns.front());
}

}  // namespace

ApiRequest::ApiRequest(std::string_view body) : turn(only_turn(body)) {
  if (!turn.you) throw bad_input("you is missing. A request says which snake is to move.");
  key = fmt::format("{}\n{}", turn.game_id, turn.snakes[*turn.you].id);
  if (!turn.timeout.empty() && turn.timeout != "0")
    timeout_ms = parse_integer("game.timeout", turn.timeout, 1, longest_timeout_ms);
  // The engine that asks decides when its game is over.
  if (turn.number + 1 >= turn.settings.max_ticks) turn.settings.max_ticks = longest_game;
}

bool ServedGame::goes_on_with(const ApiRequest& request) const {
  // Snakes without ids go by their names, which need not differ.
  const auto has_a_seat = [&](const SavedSnake& snake) {
    return std::ranges::count(turn_.snakes, snake.id, &SavedSnake::id) == 1 &&
           std::ranges::count(request.turn.snakes, snake.id, &SavedSnake::id) == 1;
  };
  return request.key == key_ && request.turn.number >= turn_.number &&
         std::ranges::all_of(request.turn.snakes, has_a_seat) &&
         differences(Value::of(request.turn.settings), Value::of(turn_.settings), 1).empty();
}

void ServedGame::take(ApiRequest request) {
  if (!goes_on_with(request)) {
    ++match_;
    key_ = std::move(request.key);
    turn_ = std::move(request.turn);
    return;
  }
  for (SavedSnake& seated : turn_.snakes) {
    const auto listed = std::ranges::find(request.turn.snakes, seated.id, &SavedSnake::id);
    if (listed != request.turn.snakes.end() && listed->alive()) {
      seated = *listed;
    } else if (seated.alive()) {
      seated = {.id = seated.id, .cause = Cause::unknown, .survived = turn_.number};
    }
  }
  turn_.number = request.turn.number;
  turn_.food = std::move(request.turn.food);
  turn_.hazards = std::move(request.turn.hazards);
}

void ServedGame::write(Question& question) const {
  question.match = match_;
  question.settings = turn_.settings;
  question.seat = *turn_.you;
  question.seed = bot_seed(checksum(key_) % seed_limit, question.seat);
  question.snapshot.snakes.clear();
  question.snapshot.survived.clear();
  fill_snapshot(turn_, /*living_only=*/false, question.snapshot);
}

}  // namespace agon::battlesnake::serve
