#include "cli/live/play/results.h"

#include "cli/output.h"
#include "replay/scenes/scenes.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

int rank_among(std::span<const std::string> names, const Placings& placings, int seat) {
  int rank = 1;
  for (int other = 0; other < placings.size(); ++other) {
    if (!names[other].empty() && placings[other].rank < placings[seat].rank) ++rank;
  }
  return rank;
}

const Fault* fault_of(std::span<const Forfeit> forfeits, int seat) {
  const auto found = std::ranges::find(forfeits, seat, &Forfeit::seat);
  return found == forfeits.end() ? nullptr : &found->fault;
}

}  // namespace

std::string score_table(const LiveGame& game) {
  std::vector<render::Object> objects(render::default_max_objects);
  render::Scene scene(objects);
  build_scene(game.simulation(), whole_state, scene);
  Placings placings;
  place_seats(game.simulation(), game.recording().forfeits(), placings);
  TextTable table("rlrrl");
  table.add({"seat", "player", "rank", "score"});
  for (int seat = 0; seat < placings.size(); ++seat) {
    if (game.names()[seat].empty()) continue;
    const Fault* fault = fault_of(game.recording().forfeits(), seat);
    table.add({std::to_string(seat), game.names()[seat],
               std::to_string(rank_among(game.names(), placings, seat)),
               std::to_string(placings[seat].score),
               fault != nullptr
                   ? fmt::format("{}: {}", name_of(fault->kind), excerpt(fault->detail))
                   : std::string(scene.seats[seat].note.text())});
  }
  return table.text();
}

std::string result_json(const Replay& replay, const std::optional<Path>& file) {
  std::vector<std::string> seats;
  for (int seat = 0; seat < replay.seats(); ++seat) {
    if (replay.bots[seat].empty()) continue;
    const Fault* fault = fault_of(replay.forfeits, seat);
    const auto notes = std::ranges::find(replay.notes, seat, &SeatNotes::seat);
    seats.push_back(fmt::format(
        R"({{"bot":{},"rank":{},"score":{},"fault":{},"detail":{},"missed_moves":{}}})",
        json_string(replay.bots[seat]), rank_among(replay.bots, replay.placings, seat),
        replay.placings[seat].score, fault != nullptr ? json_string(name_of(fault->kind)) : "null",
        fault != nullptr ? json_string(fault->detail) : "null",
        notes == replay.notes.end() ? 0 : notes->missed_moves));
  }
  return fmt::format(R"({{"game":{},"seed":{},"ticks":{},"hash":"{}","seats":[{}],"replay":{}}})",
                     json_string(replay.game->name), replay.seed, replay.ticks, hex(replay.hash),
                     fmt::join(seats, ","), file ? json_string(file->string()) : "null");
}

}  // namespace agon::live
