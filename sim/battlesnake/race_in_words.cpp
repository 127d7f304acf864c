#include "sim/battlesnake/cell_set.h"
#include "sim/battlesnake/race.h"
#include "sim/battlesnake/single.h"

namespace agon::battlesnake {
namespace {

template <class Set, bool Wrapped>
Territory run(const View& view, const Config& config, const Race& race) {
  assert(Set::fits(config) && is_alive(view, race.seat));
  Set open;
  Set food;
  Set::read(view, config, open, food);
  Set heads;
  for (const int rival : race.rivals) heads.add(config.cell_of[view.snakes[rival].head]);
  Set start;
  const int head = view.snakes[race.seat].head;
  if (race.first_move) {
    const int spot = single::beside(config, head, static_cast<int>(*race.first_move));
    if (!single::off_board(config, spot)) start.add(config.cell_of[spot]);
  } else {
    start.add(config.cell_of[head]);
    start = start.template neighbours<Wrapped>(config);
  }

  // A cell that both sides reach at once belongs to both, and both spread on from it.
  Set ours = start & open;
  Set theirs = heads.template neighbours<Wrapped>(config) & open;
  int moves_without_food = 0;
  for (Set reached = ours | theirs; !reached.empty();) {
    moves_without_food += (ours & food).empty() ? 1 : 0;
    open = open ^ reached;
    const Set our_ring = ours.template neighbours<Wrapped>(config) & open;
    const Set their_ring = theirs.template neighbours<Wrapped>(config) & open;
    ours = ours | our_ring;
    theirs = theirs | their_ring;
    reached = our_ring | their_ring;
  }
  const int contested = (ours & theirs).size();
  return {ours.size() - contested, contested, theirs.size() - contested,
          (ours & food).empty() ? 0 : moves_without_food + 1};
}

template <class Set, class... Larger>
Territory run_in_smallest(const View& view, const Config& config, const Race& race) {
  if constexpr (sizeof...(Larger) > 0) {
    if (!Set::fits(config)) return run_in_smallest<Larger...>(view, config, race);
  }
  return config.wrapped ? run<Set, true>(view, config, race) : run<Set, false>(view, config, race);
}

}  // namespace

Territory race_in_words(const View& view, const Config& config, const Race& race) {
  return run_in_smallest<CellSet<3, 12>, CellSet<7, 21>, CellSet<13, 32>>(view, config, race);
}

}  // namespace agon::battlesnake
