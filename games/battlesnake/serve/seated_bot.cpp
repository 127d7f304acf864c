#include "games/battlesnake/serve/seated_bot.h"

#include <cstdio>
#include <utility>

#include "runtime/absent_bot.h"
#include "runtime/checksum.h"
#include "runtime/json.h"
#include "runtime/match.h"
#include "runtime/output.h"

namespace agon::battlesnake::serve {

void SeatedBot::start(const Question& question) {
  if (match_ == question.match) return simulation_->restore(Value::of(question.snapshot));
  leave();
  const int seats = question.snapshot.snakes.size();
  const Object config =
      parse_object(*game_.config_type, settings_text(question.settings, seats), "the settings");
  simulation_ = game_.simulate(config.value(), seats);
  begin_match(*simulation_, question.seed, Value::of(question.snapshot), {});
  static AbsentBot rival;
  seat_ = question.seat;
  table_.assign(seats, &rival);
  table_[seat_] = bot_.get();
  tick_ = 0;
  match_ = question.match;
  const std::uint64_t match_id = checksum(std::to_string(question.match), question.seed);
  bot_->start({*simulation_, seat_, question.seed, match_id, table_});
}

std::optional<Move> SeatedBot::move(const Question& question) {
  start(question);
  // The official engine asks the winner for one more move.
  if (simulation_->over() || !simulation_->acting().contains(seat_)) return std::nullopt;
  const ActionBits action = bot_->play(simulation_->view(seat_).data(), tick_++);
  return static_cast<Move>(bot_->remote() ? bot_->await() : action);
}

void SeatedBot::end(const Question& question) {
  if (match_ == question.match) start(question);
  leave();
}

void SeatedBot::leave() {
  if (!std::exchange(match_, std::nullopt)) return;
  Placings placings;
  place_seats(*simulation_, {}, placings);
  const BotNotes notes = bot_->end(placings[seat_].rank, placings[seat_].score);
  if (!notes.log.empty()) std::fputs(printable_lines(notes.log).c_str(), stderr);
}

Move stand_in_move(const Game& game, const ServedGame& served) {
  const auto question = std::make_unique<Question>();
  served.write(*question);
  return SeatedBot(game, game.make_bot("territory")).move(*question).value_or(Move::up);
}

}  // namespace agon::battlesnake::serve
