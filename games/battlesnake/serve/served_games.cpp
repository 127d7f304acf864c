#include "games/battlesnake/serve/served_games.h"

#include <algorithm>
#include <tuple>

#include "games/battlesnake/serve/seated_bot.h"
#include "runtime/error.h"

namespace agon::battlesnake::serve {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view warm_up_request =
    R"({"you":"a","board":{"width":11,"height":11,"snakes":[)"
    R"({"id":"a","health":100,"body":[{"x":1,"y":1},{"x":1,"y":1},{"x":1,"y":1}]},)"
    R"({"id":"b","health":100,"body":[{"x":9,"y":9},{"x":9,"y":9},{"x":9,"y":9}]}]}})";

int time_to_think_ms(int timeout_ms, const ServeOptions& options) {
  return timeout_ms - std::min(options.latency_ms, timeout_ms / 2);
}

}  // namespace

ServedGames::ServedGames(ServedBot bot, const ServeOptions& options)
    : bot_(std::move(bot)), options_(options), slots_(options.games) {}

void ServedGames::warm_up() {
  Slot& slot = slots_[0];
  slot.game.take(ApiRequest(warm_up_request));
  for (const Route route : {Route::start, Route::end})
    ask(slot, route, time_to_think_ms(bot_.limits.move_ms, options_), Clock::time_point::max());
  slot.game.forget();
  slot.warm = true;
}

ServedGames::Claim ServedGames::claim(const std::string& key, Route route) {
  const std::scoped_lock lock(mutex_);
  auto slot = std::ranges::find(slots_, key, &Slot::key);
  if (slot == slots_.end()) {
    if (route == Route::end) return {nullptr, {this}};
    slot = std::ranges::min_element(slots_, {}, [](const Slot& each) {
      return std::tuple(each.users, !each.key.empty(), !each.warm, each.used_at);
    });
    if (slot->users > 0) return {nullptr, {this}};
  }
  slot->key = route == Route::end ? "" : key;
  slot->warm = true;
  ++slot->users;
  return {&*slot, {this}};
}

void ServedGames::Release::operator()(Slot* slot) const {
  const std::scoped_lock lock(games->mutex_);
  --slot->users;
  slot->used_at = Clock::now();
}

bool ServedGames::ask(Slot& slot, Route route, int move_ms, Clock::time_point deadline) const {
  std::unique_ptr<BotWorker>& worker = slot.worker;
  // It may still be thinking about a move that was answered without it.
  if (worker && !worker->wait(deadline) && !worker->lost()) return false;
  if (worker && (worker->lost() || worker->move_ms() != move_ms)) worker.reset();
  try {
    if (!worker) worker = std::make_unique<BotWorker>(bot_, move_ms);
  } catch (const std::runtime_error& error) {
    report(error.what());
    return false;
  }
  worker->ask(route, slot.game);
  return worker->wait(deadline) && !worker->failed();
}

Move ServedGames::stand_in(const ServedGame& game, int turn, std::string_view cause) const {
  const Move move = stand_in_move(bot_.game, game);
  report(fmt::format("turn {}: went {} without {}: {}.", turn, name_of(move), bot_.entrant.name,
                     cause));
  return move;
}

Move ServedGames::answer(Route route, std::string_view body, Clock::time_point received) {
  ApiRequest request(body);
  const int turn = request.turn.number;
  const int move_ms = time_to_think_ms(request.timeout_ms.value_or(bot_.limits.move_ms), options_);
  const Clock::time_point deadline = received + milliseconds(move_ms);
  const Claim slot = claim(request.key, route);
  std::unique_lock<std::timed_mutex> lock;
  if (slot) lock = std::unique_lock(slot->turn, deadline);
  if (!lock) {
    if (route != Route::move) return {};
    ServedGame game;
    game.take(std::move(request));
    return stand_in(game, turn, slot ? "it is busy" : "it is in too many games (--games)");
  }

  const std::int64_t last_match = slot->game.match();
  slot->game.take(std::move(request));
  // A new game need not wait for an old one's move.
  if (slot->game.match() != last_match && slot->worker && !slot->worker->wait(received))
    slot->worker.reset();
  const bool answered = ask(*slot, route, move_ms, deadline);
  if (route == Route::end) slot->game.forget();
  if (route != Route::move) return {};
  if (answered) return slot->worker->move().value_or(Move::up);
  return stand_in(slot->game, turn, fmt::format("it gave no move within {} ms", move_ms));
}

void ServedGames::forget_silent_games() {
  for (Slot& slot : slots_) {
    std::unique_ptr<BotWorker> dismissed;
    const std::scoped_lock lock(mutex_);
    if (slot.users > 0 || !slot.warm) continue;
    const bool idle = slot.worker && slot.worker->wait(Clock::now());
    if (Clock::now() - slot.used_at < milliseconds(options_.forget_ms)) continue;
    // One worker stays ready for the next game.
    if (&slot == slots_.data() && slot.key.empty() && idle) continue;
    dismissed = std::move(slot.worker);
    slot.game.forget();
    slot.key.clear();
    slot.warm = false;
  }
}

}  // namespace agon::battlesnake::serve
