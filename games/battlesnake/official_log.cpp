#include <nlohmann/json.hpp>

#include "bots/entrant.h"
#include "games/battlesnake/http/request_writer.h"
#include "games/battlesnake/official.h"
#include "replay/playback.h"
#include "runtime/error.h"
#include "runtime/json.h"

namespace agon::battlesnake {
namespace {

constexpr std::size_t log_limit_mebibytes = 256;

std::string result_line(const Replay& replay, const Config& config, Seats living,
                        const http::RequestWriter& writer) {
  Json result{{"winnerId", ""},
              {"winnerName", ""},
              {"isDraw", replay.seats() > 1 && !replay.stopped_early}};
  if (living.size() == 1 && !config.solo) {
    const int winner = *living.begin();
    result = {
        {"winnerId", writer.id_of(winner)}, {"winnerName", replay.bots[winner]}, {"isDraw", false}};
  }
  return json_text(result);
}

}  // namespace

std::string official_log(const Replay& replay) {
  Playback playback(replay);
  const Simulation& simulation = playback.simulation();
  const auto& config = simulation.config().as<Config>();
  if (simulation.acting().empty()) throw bad_input("the replay has no snake to log.");
  const std::vector<std::string_view> names(replay.bots.begin(), replay.bots.end());
  // A replay does not hold the time limit that it was played under.
  http::RequestWriter writer(config, replay.seats(), replay.hash, names, BotLimits().move_ms);

  std::string log = writer.game_object() + '\n';
  int you = 0;
  do {
    const auto& state = simulation.snapshot().as<Snapshot>();
    if (!simulation.acting().empty()) you = *simulation.acting().begin();
    writer.set_state(state);
    writer.append_body(log, you);
    log += '\n';
    if (log.size() > log_limit_mebibytes * mebibyte) {
      throw bad_input("the log would be over {} MiB. Export to F.agr instead.",
                      log_limit_mebibytes);
    }
    if (playback.tick() == replay.ticks || state.snakes[you].body.empty()) continue;
    if (std::ranges::count(replay.forfeits, you, &Forfeit::seat) == 0) {
      writer.remember_move(state, you, replay.action(playback.tick(), you).as<Move>());
    }
  } while (playback.step());
  return log + result_line(replay, config, simulation.acting(), writer) + '\n';
}

}  // namespace agon::battlesnake
