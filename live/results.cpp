#include "live/results.h"

#include <nlohmann/json.hpp>

#include "replay/playback.h"
#include "replay/scenes/scenes.h"
#include "runtime/output.h"
#include "runtime/text.h"
#include "tournament/export.h"

namespace agon::live {
namespace {

int rank_among(std::span<const std::string> names, const Placings& placings, int seat) {
  int rank = 1;
  for (int other = 0; other < placings.size(); ++other) {
    if (!names[other].empty() && placings[other].rank < placings[seat].rank) ++rank;
  }
  return rank;
}

// Only the seats that were taken. A bot's number is its seat in the replay.
MatchRecord record_of(const Replay& replay) {
  MatchRecord record;
  record.seed = replay.seed;
  record.ticks = replay.ticks;
  record.hash = replay.hash;
  Playback playback(replay);
  playback.seek(replay.ticks);
  Fates fates;
  playback.simulation().tell_fates(fates);
  for (int seat = 0; seat < replay.seats(); ++seat) {
    if (replay.bots[seat].empty()) continue;
    const int place = record.bots.size();
    record.bots.push_back(seat);
    record.fates.push_back(fates[seat]);
    record.placings.push_back(
        {rank_among(replay.bots, replay.placings, seat), replay.placings[seat].score});
    for (const Forfeit& forfeit : replay.forfeits) {
      if (forfeit.seat == seat) record.forfeits.push_back({forfeit.tick, place, forfeit.fault});
    }
    for (const SeatNotes& notes : replay.notes) {
      if (notes.seat == seat) record.notes.push_back({static_cast<const BotNotes&>(notes), place});
    }
  }
  return record;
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
    const Forfeit* forfeit = forfeit_of(game.recording().forfeits(), seat);
    table.add({std::to_string(seat), game.names()[seat],
               std::to_string(rank_among(game.names(), placings, seat)),
               std::to_string(placings[seat].score),
               forfeit != nullptr ? fmt::format("{}: {}", name_of(forfeit->fault.kind),
                                                excerpt(forfeit->fault.detail))
                                  : std::string(scene.seats[seat].note.text())});
  }
  return table.text();
}

Json result_json(const Replay& replay, const std::optional<Path>& file) {
  fmt::memory_buffer line;
  ResultWriter(*replay.game, replay.bots)
      .append_json_line(line, record_of(replay), ResultWriter::Numbered::no);
  Json result = Json::parse(line.begin(), line.end());
  result["replay"] = file ? Json(file->string()) : Json();
  return result;
}

}  // namespace agon::live
