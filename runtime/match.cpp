#include "runtime/match.h"

#include <algorithm>
#include <limits>

namespace agon {

void begin_match(Simulation& simulation, Seed seed, std::optional<Value> start, Tape opening) {
  simulation.reset(seed);
  if (start) simulation.restore(*start);
  if (!opening.empty()) simulation.step(opening);
}

const Forfeit* forfeit_of(std::span<const Forfeit> forfeits, int seat) {
  const auto found = std::ranges::find(forfeits, seat, &Forfeit::seat);
  return found == forfeits.end() ? nullptr : &*found;
}

void place_seats(const Simulation& simulation, std::span<const Forfeit> forfeits,
                 Placings& placings) {
  const int seats = simulation.seats();
  using Order = std::array<std::int64_t, 4>;
  std::array<Order, seat_limit> orders;
  placings.resize_for_overwrite(seats);
  for (int seat = 0; seat < seats; ++seat) {
    const auto [score, merit] = simulation.outcome(seat);
    orders[seat] = {std::numeric_limits<std::int64_t>::max(), merit[0], merit[1], merit[2]};
    placings[seat] = {1, score};
  }
  for (const Forfeit& forfeit : forfeits) orders[forfeit.seat] = {forfeit.tick};
  for (int seat = 0; seat < seats; ++seat) {
    for (int other = 0; other < seat; ++other) {
      placings[seat].rank += orders[seat] < orders[other] ? 1 : 0;
      placings[other].rank += orders[other] < orders[seat] ? 1 : 0;
    }
  }
}

void play_match(Simulation& simulation, std::span<Bot* const> bots, Seed seed, PlayedMatch& played,
                const MatchOptions& options) {
  const int seats = simulation.seats();
  played.forfeits.clear();
  played.notes.clear();
  begin_match(simulation, seed, options.start, options.opening);
  for (int seat = 0; seat < seats; ++seat) {
    try {
      bots[seat]->start({simulation, seat, bot_seed(seed, seat), options.id, bots, options.names,
                         options.only_job, options.keeps_times});
    } catch (const Fault& fault) {
      played.forfeits.push_back({0, seat, fault});
    }
  }

  if (options.probe == nullptr) {
    played.actions = simulation.play(bots, played.forfeits);
  } else {
    // Going back to the caller's phase tells the probe where the last tick ends.
    const int outside = options.probe->phase;
    played.actions = simulation.play(bots, played.forfeits, *options.probe);
    options.probe->enter(outside);
  }
  played.ticks =
      static_cast<int>(played.actions.size() / (seats * simulation.game().action_type->size));
  std::ranges::sort(played.forfeits, {},
                    [](const Forfeit& forfeit) { return std::pair(forfeit.tick, forfeit.seat); });
  place_seats(simulation, played.forfeits, played.placings);

  for (int seat = 0; seat < seats; ++seat) {
    BotNotes notes = bots[seat]->end(played.placings[seat].rank, played.placings[seat].score);
    if (notes.empty()) continue;
    notes.end_at(played.ticks);
    played.notes.push_back({std::move(notes), seat});
  }
}

}  // namespace agon
