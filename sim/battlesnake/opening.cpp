#include "sim/battlesnake/opening.h"

#include <cstdlib>

namespace agon::battlesnake {
namespace {

constexpr int group_size = 4;

Cell centre_of(const Config& config) {
  return cell_at((config.width - 1) / 2, (config.height - 1) / 2);
}

bool is_official_square(const Config& config) {
  return config.width == config.height && config.width >= 7;
}

// Where snakes start on a board without fixed places.
FixedVector<Cell, max_cells> even_cells(const Config& config) {
  FixedVector<Cell, max_cells> cells;
  for (int y = 0; y < config.height; ++y) {
    for (int x = y % 2; x < config.width; x += 2) {
      if (cell_at(x, y) != centre_of(config)) cells.push_back(cell_at(x, y));
    }
  }
  return cells;
}

// The cells diagonally next to a start that lead away from the centre, but for the board's corners.
FixedVector<Cell, 4> start_food_cells(const Config& config, int x, int y) {
  FixedVector<Cell, 4> cells;
  const Cell centre = centre_of(config);
  for (const int dx : {-1, 1}) {
    for (const int dy : {-1, 1}) {
      const Cell food = cell_at(x + dx, y + dy);
      const bool outward = (x - centre.x) * dx > 0 || (y - centre.y) * dy > 0;
      const bool corner = food.x % (config.width - 1) == 0 && food.y % (config.height - 1) == 0;
      if (outward && !corner) cells.push_back(food);
    }
  }
  return cells;
}

void add_start_place(Config& config, int x, int y) {
  StartPlace& place = config.start_places.push_back({cell_at(x, y), {}});
  if (config.seats <= group_size || config.width >= 11) place.food = start_food_cells(config, x, y);
}

void plan_corners_and_sides(Config& config) {
  const int middle = centre_of(config).x;
  const int far = config.width - 2;
  for (const int x : {1, far}) {
    for (const int y : {1, far}) add_start_place(config, x, y);
  }
  for (const int edge : {1, far}) {
    add_start_place(config, edge, middle);
    add_start_place(config, middle, edge);
  }
}

void plan_quadrants(Config& config) {
  const int half = config.width / 2;
  const int inset = half / 3;
  const int last = config.width - 1;
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    for (const int x : {inset, half - inset}) {
      for (const int y : {inset, half - inset}) {
        add_start_place(config, quadrant % 2 == 0 ? x : last - x, quadrant < 2 ? y : last - y);
      }
    }
  }
}

// Takes `count` of the cells, or all if there are fewer.
void draw_cells(FixedVector<Cell, max_cells> cells, int count, Stream& stream, auto& drawn) {
  for (int next = 0; next < std::min(count, cells.size()); ++next) {
    std::swap(cells[next], cells[next + stream.below(cells.size() - next)]);
    drawn.push_back(cells[next]);
  }
}

// One item for each snake, on cells that neither hold a head nor are next to one.
void scatter_food(const Config& config, Stream& stream, Opening& opening) {
  FixedVector<Cell, max_cells> cells;
  for (int index = 0; index < config.width * config.height; ++index) {
    const Cell cell = cell_at(index % config.width, index / config.width);
    const auto near = [&](Cell head) {
      return std::abs(head.x - cell.x) + std::abs(head.y - cell.y) < 2;
    };
    if (std::ranges::none_of(opening.heads, near)) cells.push_back(cell);
  }
  draw_cells(cells, config.seats, stream, opening.food);
}

// With two groups of places, snakes fill one and then the other. With four, they go round them.
void draw_placed_heads(const Config& config, Stream& stream, Opening& opening) {
  const int groups = config.start_places.size() / group_size;
  const int first = stream.below(groups);
  std::array<int, max_snakes> order{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  for (int seat = 0; seat < config.seats; ++seat) {
    const int group = (first + (groups == 2 ? seat / group_size : seat)) & (groups - 1);
    const int used = groups == 2 ? seat % group_size : seat / groups;
    const int next = group * group_size + used;
    std::swap(order[next], order[next + stream.below(group_size - used)]);
    const StartPlace& place = config.start_places[order[next]];
    opening.heads.push_back(place.head);
    if (place.food.empty()) continue;
    // Only in a crowd can two draw the same cell, and each has one that no other can take.
    Cell food;
    do {
      food = place.food[stream.below(place.food.size())];
    } while (groups > 2 && std::ranges::find(opening.food, food) != opening.food.end());
    opening.food.push_back(food);
  }
}

// The snakes go round the groups, from any one of them.
void draw_heads_round_groups(const Config& config, Stream& stream, Opening& opening) {
  auto groups = config.start_groups;
  for (auto& group : groups) stream.shuffle(group);
  const int first = stream.below(groups.size());
  for (int seat = 0; seat < config.seats; ++seat) {
    opening.heads.push_back(groups[(first + seat) % groups.size()][seat / groups.size()]);
  }
}

// The snakes take as many groups as they need, in order. A castle shuffles those all together.
void draw_heads_from_first_groups(const Config& config, bool together, Stream& stream,
                                  Opening& opening) {
  for (auto group : config.start_groups) {
    if (opening.heads.size() >= config.seats) break;
    stream.shuffle(group);
    for (const Cell cell : group) opening.heads.push_back(cell);
  }
  if (together) stream.shuffle(opening.heads);
  opening.heads.resize_for_overwrite(config.seats);
}

void draw_food_near_heads(const Config& config, Stream& stream, Opening& opening) {
  const auto holds = [](const auto& cells, Cell cell) {
    return std::ranges::count(cells, cell) > 0;
  };
  for (const Cell head : opening.heads) {
    auto cells = start_food_cells(config, head.x, head.y);
    cells.erase_if([&](Cell cell) {
      return holds(opening.food, cell) || holds(opening.heads, cell) ||
             holds(config.start_hazards, cell);
    });
    if (!cells.empty()) opening.food.push_back(cells[stream.below(cells.size())]);
  }
}

// On a map that has its own starts.
[[gnu::noinline]] void draw_map_opening(const Config& config, Stream& stream, Opening& opening) {
  const FoodRule rule = facts_of(config.map).food;
  if (rule == FoodRule::off_hazards) {
    draw_heads_round_groups(config, stream, opening);
  } else {
    draw_heads_from_first_groups(config, rule == FoodRule::castle, stream, opening);
  }
  if (config.constrictor || rule == FoodRule::castle) return;
  if (rule == FoodRule::arcade) {
    if (config.minimum_food > 0) opening.food.push_back(cell_at(9, 11));
    return;
  }
  draw_food_near_heads(config, stream, opening);
  if (rule == FoodRule::standard) opening.food.push_back(centre_of(config));
}

}  // namespace

Problem plan_openings(Config& config) {
  config.start_places.clear();
  if (!config.start_groups.empty()) return {};
  const bool crowd = config.seats > 2 * group_size;
  if (is_official_square(config) && !crowd) {
    plan_corners_and_sides(config);
  } else if (is_official_square(config) && config.width >= 11) {
    plan_quadrants(config);
  } else {
    const bool small_square = config.width == config.height && !is_official_square(config);
    const int room = std::min(even_cells(config).size(), small_square ? 8 : max_snakes);
    if (config.seats > room) {
      return Problem("a board of ", config.width, "x", config.height, " starts at most ", room,
                     " snakes, not ", config.seats, ". Raise width and height, or seat fewer.");
    }
  }
  return {};
}

void draw_opening(const Config& config, Seed seed, Opening& opening) {
  Stream stream(seed);
  opening.luck = std::bit_cast<Stream>(stream.next());
  opening.heads.clear();
  opening.food.clear();
  opening.hazards = {};
  if (config.map != Map::standard) [[unlikely]] {
    const std::size_t size = config.start_hazards.size() / config.hazard_layouts;
    const int layout = config.hazard_layouts > 1 ? stream.below(config.hazard_layouts) : 0;
    opening.hazards = {config.start_hazards.begin() + layout * size, size};
    if (!config.start_groups.empty()) return draw_map_opening(config, stream, opening);
  }
  if (config.start_places.empty()) {
    draw_cells(even_cells(config), config.seats, stream, opening.heads);
  } else {
    draw_placed_heads(config, stream, opening);
  }
  if (config.constrictor || config.map == Map::empty) {
    opening.food.clear();
  } else if (is_official_square(config)) {
    opening.food.push_back(centre_of(config));
  } else {
    scatter_food(config, stream, opening);
  }
}

}  // namespace agon::battlesnake
