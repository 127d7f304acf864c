#include "tournament/standings.h"

namespace agon {

Standings compute_standings(RunReader& run) {
  Standings standings;
  std::vector<Standing>& rows = standings.rows;
  for (int bot = 0; bot < std::ssize(run.definition().bots); ++bot) rows.push_back({bot});
  run.for_each(Reading::results, [&](const MatchRecord& record) {
    ++standings.matches;
    standings.ticks += record.ticks;
    standings.digest = add_to_digest(standings.digest, record);
    const auto firsts = std::ranges::count(record.placings, 1, &Placing::rank);
    for (int seat = 0; seat < record.bots.size(); ++seat) {
      Standing& row = rows[record.bots[seat]];
      ++row.matches;
      ++(record.placings[seat].rank > 1 ? row.losses : firsts == 1 ? row.wins : row.draws);
    }
    for (const auto& [tick, seat, fault] : record.forfeits) {
      FaultTally& tally = rows[record.bots[seat]].faults[static_cast<int>(fault.kind)];
      if (tally.count++ == 0) tally = {1, record.number, fault.detail};
    }
    for (const SeatNotes& notes : record.notes)
      rows[record.bots[notes.seat]].missed_moves += notes.missed_moves;
  });
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Standing& row) { return 2 * row.wins + row.draws; });
  return standings;
}

}  // namespace agon
