#include "sim/battlesnake/hazards.h"

#include <cstdlib>

#include "sim/battlesnake/single.h"

namespace agon::battlesnake {
namespace {

using CellList = FixedVector<Cell, max_cells>;

// Cells apart, counting a diagonal step as one.
int rings_apart(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

// The n-th cell, from 0, of a clockwise spiral that starts upwards. Ring r starts just right of its
// top left corner, and has four sides of 2r cells.
Cell spiral_cell(Cell origin, int n) {
  if (n == 0) return origin;
  int r = 1;
  while ((2 * r + 1) * (2 * r + 1) <= n) ++r;
  const int place = n - (2 * r - 1) * (2 * r - 1);
  const int along = place % (2 * r) + 1 - r;
  const std::array sides{cell_at(along, r), cell_at(r, -along), cell_at(-along, -r),
                         cell_at(-r, along)};
  const Cell offset = sides[place / (2 * r)];
  return cell_at(origin.x + offset.x, origin.y + offset.y);
}

// The rule of each map, applied to the state that a turn has just reached.
//
// No rule keeps a memory of its own: each works from the turn, the luck and the hazards on the
// board. So a position from another engine, which has only the hazards, plays on as it should.
class HazardRules {
 public:
  HazardRules(State& state, const Config& config, Stream& luck)
      : state_(state), config_(config), luck_(luck), turn_(state.turn) {}

  void scatter() {
    if (turn_ % 2 == 0) add_one_of(cells_with_hazard(false));
  }

  void spiral() {
    const int laid = turn_ / 3 - 1;
    if (turn_ % 3 != 0 || laid >= 4 * max_cells) return;
    const int margin = 3 * config_.width / 10;
    const int hazards = cells_with_hazard(true).size();
    const Cell origin = likeliest_origin(margin, margin, [&](Cell candidate) {
      int misfits = hazards;
      for (int n = 0; n < laid; ++n) {
        const Cell cell = spiral_cell(candidate, n);
        if (on_board(config_, cell)) misfits += depth(cell) > 0 ? -1 : 1;
      }
      return misfits;
    });
    add(spiral_cell(origin, laid));
  }

  void expand_scatter() {
    if (turn_ % 2 != 1) return;
    const CellList hazards = cells_with_hazard(true);
    CellList free = cells_with_hazard(false);
    const auto nearest_free = [&](Cell from) {
      int nearest = max_side;
      for (const Cell cell : free) nearest = std::min(nearest, rings_apart(from, cell));
      return nearest;
    };
    const Cell origin = likeliest_origin(1, 0, [&](Cell candidate) {
      const int open_ring = nearest_free(candidate);
      return static_cast<int>(std::ranges::count_if(
          hazards, [&](Cell cell) { return rings_apart(candidate, cell) > open_ring; }));
    });
    const int open_ring = nearest_free(origin);
    free.erase_if([&](Cell cell) { return rings_apart(origin, cell) > open_ring; });
    add_one_of(free);
  }

  void grow_box() {
    if (turn_ % 12 != 1) return;
    const Maybe<Rectangle> box = hazard_bounds();
    if (!box) return add_one_of(origins(2, 1));
    FixedVector<std::array<int, 4>, 4> grown;
    const auto [left, right, bottom, top] = *box;
    if (left > 0) grown.push_back({left - 1, right, bottom, top});
    if (right < config_.width - 1) grown.push_back({left, right + 1, bottom, top});
    if (bottom > 0) grown.push_back({left, right, bottom - 1, top});
    if (top < config_.height - 1) grown.push_back({left, right, bottom, top + 1});
    if (!grown.empty()) fill(grown[luck_.below(grown.size())]);
  }

  void expand_box() {
    if (turn_ % 20 != 1) return;
    const Maybe<Rectangle> box = hazard_bounds();
    if (!box) return add_one_of(origins(2, 1));
    fill({box->left - 1, box->right + 1, box->bottom - 1, box->top + 1});
  }

  void dry_up_a_pool() {
    const int every = config_.shrink_every;
    if (every == 0 || turn_ == 1 || (turn_ - 1) % every != 0) return;
    const CellList pools = cells_with_hazard(true);
    if (!pools.empty()) set_depth(pools[luck_.below(pools.size())], 0);
  }

  void deepen_sinkhole() {
    const int every = config_.shrink_every == 0 ? 10 : config_.shrink_every;
    const int last_ring = config_.width == 7 ? 2 : config_.width == 19 ? 6 : 4;
    const int ring = (turn_ - 2) / every;
    if (turn_ < 2 || (turn_ - 2) % every != 0 || ring > last_ring) return;
    for (int dy = -ring; dy <= ring; ++dy) {
      for (int dx = -ring; dx <= ring; ++dx) {
        const Cell cell = cell_at(config_.width / 2 + dx, config_.height / 2 + dy);
        const bool corner = ring > 0 && std::abs(dx) == ring && std::abs(dy) == ring;
        if (!corner && on_board(config_, cell)) set_depth(cell, depth(cell) + 1);
      }
    }
  }

  void cycle_pits() {
    const int deep = std::min((turn_ - 1) / config_.shrink_every % 7, 4);
    for (int y = 1; y < config_.height; y += 2) {
      for (int x = 1; x < config_.width; x += 2) {
        const bool start =
            (x == 1 || x == config_.width - 2) && (y == 1 || y == config_.height - 2);
        if (!start) set_depth(cell_at(x, y), deep);
      }
    }
  }

 private:
  [[nodiscard]] int depth(Cell cell) const {
    return single::hazards_at(state_, spot_of(config_, cell));
  }

  void set_depth(Cell cell, int deep) {
    show_depth(state_, spot_of(config_, cell), std::min(deep, max_hazard_depth));
  }

  void add(Cell cell) {
    if (on_board(config_, cell) && depth(cell) == 0) set_depth(cell, 1);
  }

  void add_one_of(const CellList& cells) {
    if (!cells.empty()) add(cells[luck_.below(cells.size())]);
  }

  void fill(std::array<int, 4> bounds) {
    const auto [left, right, bottom, top] = bounds;
    for (int y = bottom; y <= top; ++y) {
      for (int x = left; x <= right; ++x) add(cell_at(x, y));
    }
  }

  [[nodiscard]] CellList cells_with_hazard(bool wanted) const {
    CellList cells;
    for (int index = 0; index < config_.width * config_.height; ++index) {
      const Cell cell = config_.cell_of[config_.spot_by_index[index]];
      if ((depth(cell) > 0) == wanted) cells.push_back(cell);
    }
    return cells;
  }

  [[nodiscard]] Maybe<Rectangle> hazard_bounds() const {
    const Rectangle box = bounds_where(config_, [&](Cell cell) { return depth(cell) > 0; });
    return box.left <= box.right ? Maybe(box) : Maybe<Rectangle>();
  }

  // The cells that leave these margins at the low and the high end of each axis. A board that is
  // too small for them has the one cell that comes nearest.
  [[nodiscard]] CellList origins(int low, int high) const {
    CellList cells;
    const int right = std::max(config_.width - 1 - high, 0);
    const int top = std::max(config_.height - 1 - high, 0);
    for (int y = std::min(low, top); y <= top; ++y) {
      for (int x = std::min(low, right); x <= right; ++x) cells.push_back(cell_at(x, y));
    }
    return cells;
  }

  // The match's luck puts the origins in an order that is the same on every turn, and the first
  // with the fewest misfits counts. Every origin fits an empty board, so a match starts from a
  // uniform one and keeps it. A foreign position gets a uniform one of those that explain it.
  [[nodiscard]] Cell likeliest_origin(int low, int high, auto misfits_of) const {
    CellList cells = origins(low, high);
    Stream order = state_.luck.split(0);
    Cell best;
    int fewest = std::numeric_limits<int>::max();
    for (int next = 0; next < cells.size() && fewest > 0; ++next) {
      std::swap(cells[next], cells[next + order.below(cells.size() - next)]);
      const int misfits = misfits_of(cells[next]);
      if (misfits < fewest) best = cells[next];
      fewest = std::min(fewest, misfits);
    }
    return best;
  }

  State& state_;
  const Config& config_;
  Stream& luck_;
  int turn_;
};

}  // namespace

Depths depths_of(const View& view, const Config& config) {
  Depths depths{};
  const std::uint8_t* hidden = view.hidden_hazards.begin();
  for (int spot = 0; spot < config.grid_size; ++spot) {
    int depth = single::hazards_at(view, spot);
    if (depth == max_hazard_depth && hidden != view.hidden_hazards.end()) depth += *hidden++;
    depths[spot] = static_cast<std::int16_t>(depth);
  }
  return depths;
}

bool set_depths(View& view, const Config& config, const Depths& depths) {
  view.hidden_hazards.clear();
  int room = max_hazards;
  bool whole = true;
  for (int spot = 0; spot < config.grid_size; ++spot) {
    const bool can_hide = config.map == Map::snail_mode && !view.hidden_hazards.full();
    const int depth =
        std::min({int{depths[spot]}, can_hide ? max_snail_depth : max_hazard_depth, room});
    show_depth(view, spot, std::min(depth, max_hazard_depth));
    if (depth >= max_hazard_depth && can_hide) {
      view.hidden_hazards.push_back(depth - max_hazard_depth);
    }
    room -= depth;
    whole = whole && depth == depths[spot];
  }
  return whole;
}

void change_hazards(State& state, const Config& config, Stream& luck, Chance chance) {
  HazardRules rules(state, config, luck);
  if (config.map == Map::sinkholes) rules.deepen_sinkhole();
  if (config.map == Map::hz_hazard_pits) rules.cycle_pits();
  if (chance == Chance::off) return;
  switch (config.map) {
    case Map::healing_pools: return rules.dry_up_a_pool();
    case Map::hz_scatter: return rules.scatter();
    case Map::hz_spiral: return rules.spiral();
    case Map::hz_grow_box: return rules.grow_box();
    case Map::hz_expand_box: return rules.expand_box();
    case Map::hz_expand_scatter: return rules.expand_scatter();
    default: return;
  }
}

}  // namespace agon::battlesnake
