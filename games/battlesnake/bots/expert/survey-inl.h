// Measures the room that each snake has. evaluator.cpp includes this once for each instruction set.

// The board along a line of play, as sets of cells.
//
// A snake's path is its body at the root, from the tail on, and then its head at each ply. Entry N
// of its `paths` is the exclusive or of the first N cells. So any stretch of the path, such as the
// body or what will be left of it in some turns, is the exclusive or of two entries.
template <class Set>
class Terrain {
 public:
  explicit Terrain(const Config& config)
      : config_(config), path_size_(config.width * config.height + max_plies + 2) {
    paths_.resize(std::size_t{1} * path_size_ * config.seats);
    for (const int spot : spots()) {
      const Cell cell = config.cell_of[spot];
      cell_at_[spot].add(cell);
      if ((cell.x + cell.y) % 2 == 0) even.add(cell);
      const bool inside =
          cell.x > 0 && cell.y > 0 && cell.x < config.width - 1 && cell.y < config.height - 1;
      if (!inside && !config.wrapped) rim.add(cell);
    }
  }

  void start(const View& root) {
    ground = hazards = food[0] = {};
    for (const int spot : spots()) {
      const int damage = single::hazards_at(root, spot) * config_.hazard_damage;
      const bool fed = single::food_at(root, spot);
      if (fed) food[0] = food[0] | cell_at_[spot];
      if (damage > 0) hazards = hazards | cell_at_[spot];
      if (fed || damage < full_health - 1) ground = ground | cell_at_[spot];
    }
    for (const int seat : Seats{root.living}) {
      Set* end = &paths_[std::size_t{1} * seat * path_size_];
      const auto extend = [&](int spot) HWY_ATTR {
        end[1] = end[0] ^ cell_at_[spot];
        ++end;
      };
      single::walk_body(root, config_, seat, extend);
      extend(root.snakes[seat].head);
      root_ends_[seat] = end;
    }
  }

  void follow(const View& view, int ply) {
    Set left = food[ply - 1];
    for (const int seat : Seats{view.living}) {
      const Set& head = cell_at_[view.snakes[seat].head];
      root_ends_[seat][ply] = root_ends_[seat][ply - 1] ^ head;
      left = left.without(head);
    }
    food[ply] = left;
  }

  // The entry of a snake's path that ends with its head.
  [[nodiscard]] const Set* path_end(int seat, int ply) const { return root_ends_[seat] + ply; }

  // The cells next to these, and some that are off the board.
  [[nodiscard]] Set around(const Set& cells) const {
    if (config_.wrapped) [[unlikely]]
      return around_wrapping(cells);
    return cells.template neighbours<false>(config_);
  }

  Set ground;  // all but the hazards that kill at once
  Set hazards;
  Set even;  // one colour of a chessboard
  Set rim;
  std::array<Set, max_plies + 1> food;  // by ply

 private:
  [[nodiscard]] std::span<const std::int16_t> spots() const {
    return std::span(config_.spot_by_index).first(std::size_t{1} * config_.width * config_.height);
  }
  [[nodiscard, gnu::noinline]] Set around_wrapping(Set cells) const {
    return cells.template neighbours<true>(config_);
  }

  const Config& config_;
  int path_size_;
  std::vector<Set> paths_;
  std::array<Set*, max_snakes> root_ends_{};
  std::array<Set, grid_bytes> cell_at_;
};

// A race in which all snakes spread from their heads, a ring of cells a turn, while their tails
// move on. A cell goes to the first to reach it, and of several to the longest. `Count` is the
// number of snakes, so that the compiler can keep them in registers, or 0 for any number.
template <class Set, int Count>
class Survey {
 public:
  // The snakes are known by their places in `seats`, which has the longest first.
  Survey(const Terrain<Set>& terrain, const Config& config, const View& view, int ply,
         const FixedVector<int, max_snakes>& seats)
      : terrain_(terrain),
        food_(terrain.food[ply]),
        tail_speed_(config.constrictor ? 0 : 1),
        count_(seats.size()) {
    each([&](int place) HWY_ATTR {
      const Snake& snake = view.snakes[seats[place]];
      const Set* end = terrain.path_end(seats[place], ply);
      runners_[place] = {end[0] ^ end[-1], end, snake.length, snake.length - snake.stacked};
      taken_ = taken_ | runners_[place].land;
      heads_ = heads_ ^ end[0];
    });
    int turn = 0;
    std::array<Counts, look_count> near;
    for (int look = 0; look < look_count; ++look) {
      while (turn < 1 << look) spread(open_after(++turn));
      each([&](int place) HWY_ATTR { near[look][place] = runners_[place].land.size() - 1; });
    }
    while (turn < moving_turns) spread(open_after(++turn));
    const Set open = open_after(turn);
    for (bool grew = true; grew;) grew = spread(open);
    each([&](int place) HWY_ATTR {
      for (int look = 0; look < look_count; ++look) runners_[place].near[look] = near[look][place];
    });
  }

  [[nodiscard]] int cells_of(int place) const { return runners_[place].land.size() - 1; }

  [[nodiscard]] Room room_of(int place) const {
    const Runner& runner = runners_[place];
    const Set land = runner.land ^ runner.end[0] ^ runner.end[-1];
    const Set border = terrain_.around(runner.land).without(runner.land);
    const bool has_hazards = !terrain_.hazards.empty();
    const int food = (land & food_).size();
    const int cells = land.size();
    return {.cells = cells,
            .near = runner.near,
            .free = (land & open_after(0)).size(),
            .own_body = (land & (runner.end[0] ^ runner.end[-runner.cells])).size(),
            .even = (land & terrain_.even).size(),
            .rim = (land & terrain_.rim).size(),
            .hazards = has_hazards ? (land & terrain_.hazards).size() : 0,
            .links = land.links(),
            .contact = (border & taken_).size(),
            .food = food,
            .safe_food = has_hazards ? (land & food_).without(terrain_.hazards).size() : food,
            .food_distance = food == 0 ? 0 : runner.turns_without_food + 1,
            .confinement = confinement(runner, cells, border.without(taken_))};
  }

 private:
  // Tails are taken to stop after this many turns, so that the race ends soon.
  static constexpr int moving_turns = 11;
  static constexpr int capacity = Count == 0 ? max_snakes : Count;
  using Counts = std::array<int, capacity>;

  struct Runner {
    Set land;
    const Set* end;  // of its path
    int length;
    int cells;  // of its body
    int turns_without_food;
    std::array<int, look_count> near;
  };

  void each(auto visit) const {
    const int count = Count == 0 ? count_ : Count;
#pragma GCC unroll 2
    for (int place = 0; place < count; ++place) visit(place);
  }

  // The cells on which no present segment will lie after so many turns, if nobody eats.
  [[nodiscard]] Set open_after(int turns) const {
    Set bodies = heads_;
    each([&](int place) HWY_ATTR {
      const Runner& runner = runners_[place];
      const int left = std::max(runner.length - tail_speed_ * turns, 0);
      bodies = bodies ^ runner.end[-std::min(left, runner.cells)];
    });
    return terrain_.ground.without(bodies);
  }

  // Returns whether any land grew.
  bool spread(const Set& open) {
    const Set before = taken_;
    Set barred = before;
    each([&](int place) HWY_ATTR {
      Runner& runner = runners_[place];
      if (place > 0 && runner.length < runners_[place - 1].length) barred = taken_;
      const Set ring = terrain_.around(runner.land) & open.without(barred);
      runner.land = runner.land | ring;
      taken_ = taken_ | ring;
      runner.turns_without_food += (runner.land & food_).empty() ? 1 : 0;
    });
    return !(taken_ ^ before).empty();
  }

  // Compares the time until a tail leaves one of the `walls` with the time that the land lasts.
  [[nodiscard]] int confinement(const Runner& runner, int cells, const Set& walls) const {
    const auto shut_after = [&](int turns) HWY_ATTR {
      return static_cast<int>((walls & open_after(turns)).empty()) & (turns < runner.length);
    };
    if (tail_speed_ == 0 || shut_after(moving_turns + 1) == 0) return 0;
    return 1 + shut_after(cells - 12) + shut_after(cells - 6) + shut_after(cells - 2) +
           shut_after(cells + 2);
  }

  const Terrain<Set>& terrain_;
  Set food_;
  int tail_speed_;
  int count_;
  std::array<Runner, capacity> runners_;
  Set taken_;
  Set heads_;  // the exclusive or of the ends of all paths
};
