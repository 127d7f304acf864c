#include "sim/battlesnake/race.h"
#include "sim/battlesnake/single.h"
#include "sim/battlesnake/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/battlesnake/race_in_vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace agon::battlesnake::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

namespace hn = hwy::HWY_NAMESPACE;

#include "sim/battlesnake/lines-inl.h"

template <class Order, bool Wrapped>
class VectorRace {
  using Cells = typename Order::Cells;
  using Side = typename Cells::Side;
  using Tag = typename Cells::Tag;
  using Vector = typename Cells::Vector;

 public:
  HWY_INLINE VectorRace(const View& view, const Config& config) : view_(view), config_(config) {
    const Cells blocked = Order::template read<blocked_bit>(view, config);
    food_ = Order::template read<food_bit>(view, config).side(0);
    const std::array last = Order::line_and_place(config.width - 1, config.height - 1);
    last_place_ = last[1];
    Cells::each([&](int at) HWY_ATTR {
      const auto exists = hn::Lt(Cells::numbers(at), Cells::all(last[0] + 1));
      const Vector board = hn::IfThenElseZero(exists, Cells::all((2U << last_place_) - 1));
      open_.vectors[at] = hn::AndNot(blocked.vectors[at], board);
      last_to_first_.vectors[at] = Cells::mover(last[0], at, 0, 0);
      first_to_last_.vectors[at] = Cells::mover(0, 0, last[0], at);
    });
  }

  [[nodiscard]] HWY_INLINE Territory run(const Race& race) const {
    Cells heads{};
    const int head = view_.snakes[race.seat].head;
    if (!race.first_move) add(heads, head, 0);
    for (const int rival : race.rivals) add(heads, view_.snakes[rival].head, 1);
    Cells reach = spread(heads);
    if (race.first_move) {
      const int spot = single::beside(config_, head, static_cast<int>(*race.first_move));
      if (!single::blocked_at(view_, spot)) add(reach, spot, 0);
    }
    return race.rivals.empty() ? share_out<false>(reach) : share_out<true>(reach);
  }

 private:
  HWY_INLINE void add(Cells& cells, int spot, int side) const {
    const Cell cell = config_.cell_of[spot];
    const auto [line, place] = Order::line_and_place(cell.x, cell.y);
    cells.add(line, place, side);
  }

  // Of these cells and those next to them, the ones that are open.
  [[nodiscard]] HWY_INLINE Cells spread(const Cells& cells) const {
    const Vector* lines = cells.vectors;
    constexpr int last = Cells::count - 1;
    Cells next;
    Cells::each([&](int at) HWY_ATTR {
      // The grouping keeps what has to be shifted to the shortest chain of instructions.
      Vector shifted = lines[at];
      if (at == 0) shifted = hn::ShiftLeftLanes<1>(Tag(), lines[last]);
      if (at == last) shifted = hn::ShiftRightLanes<1>(Tag(), lines[0]);
      shifted = hn::Or3(shifted, hn::Add(lines[at], lines[at]), hn::ShiftRight<1>(lines[at]));
      Vector beside = hn::Or(lines[std::max(at - 1, 0)], lines[std::min(at + 1, last)]);
      if constexpr (Wrapped) beside = hn::Or(beside, across_edges(lines, at));
      next.vectors[at] = hn::And(hn::Or(shifted, beside), open_.vectors[at]);
    });
    return next;
  }

  HWY_INLINE Vector across_edges(const Vector* lines, int at) const {
    Vector near = hn::Or3(hn::ShiftLeftSame(lines[at], last_place_),
                          hn::ShiftRightSame(lines[at], last_place_),
                          hn::TableLookupBytesOr0(lines[0], first_to_last_.vectors[at]));
    if (at > 0) return near;
    Cells::each([&](int from) HWY_ATTR {
      near = hn::Or(near, hn::TableLookupBytesOr0(lines[from], last_to_first_.vectors[from]));
    });
    return near;
  }

  // Neither side stops the other, since it only matters who comes to a cell first.
  template <bool WithRivals>
  [[nodiscard]] HWY_INLINE Territory share_out(Cells reach) const {
    Side ours{};
    Side theirs{};
    Side won{};
    Side won_or_tied{};
    int moves_without_food = 0;
    const auto step = [&]() HWY_ATTR __attribute__((always_inline)) {
      ours = reach.side(0);
      won_or_tied = WithRivals ? won_or_tied | (ours - theirs) : ours;
      if constexpr (WithRivals) theirs = reach.side(1);
      won = WithRivals ? won | (ours - theirs) : ours;
      moves_without_food += (won_or_tied & food_).empty() ? 1 : 0;
      reach = spread(reach);
    };
    // A step past the end changes nothing and costs less than a test, so the test comes every
    // third.
    do {
      step();
      step();
      step();
    } while (!((reach.side(0) | reach.side(1)) - (ours | theirs)).empty());
    const int own = won.size();
    const int reached = won_or_tied.size();
    return {own, reached - own, (ours | theirs).size() - reached,
            (won_or_tied & food_).empty() ? 0 : moves_without_food + 1};
  }

  const View& view_;
  const Config& config_;
  int last_place_;
  Cells open_;
  Side food_;
  Cells last_to_first_;  // these two are movers, for a wrapped board
  Cells first_to_last_;
};

template <class Order, bool Wrapped>
[[gnu::flatten]] Territory run_by(const View& view, const Config& config, const Race& race) {
  return VectorRace<Order, Wrapped>(view, config).run(race);
}

template <class Order, class... Larger>
Territory run_by_smallest(const View& view, const Config& config, const Race& race) {
  if constexpr (sizeof...(Larger) > 0) {
    if (!Order::fits(config)) return run_by_smallest<Larger...>(view, config, race);
  }
  return config.wrapped ? run_by<Order, true>(view, config, race)
                        : run_by<Order, false>(view, config, race);
}

Territory run_race(const View& view, const Config& config, const Race& race) {
  return run_by_smallest<ByColumns, ByRows<5>, ByRows<7>>(view, config, race);
}

#else

Territory run_race(const View& view, const Config& config, const Race& race) {
  return race_in_words(view, config, race);
}

#endif

}  // namespace
}  // namespace agon::battlesnake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace agon::battlesnake {

HWY_EXPORT(run_race);

Territory race_in_vectors(const View& view, const Config& config, const Race& race) {
  return HWY_DYNAMIC_DISPATCH(run_race)(view, config, race);
}

}  // namespace agon::battlesnake
#endif
