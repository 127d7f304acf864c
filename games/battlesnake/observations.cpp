#include "games/battlesnake/observations.h"

#include "games/battlesnake/observations_in_lanes.h"
#include "runtime/env/observations.h"
#include "runtime/env/search_match.h"
#include "sim/battlesnake/window.h"

namespace agon::battlesnake {
namespace {

struct WindowObservation {
  static constexpr std::string_view name = "window";
  static constexpr bool writes_all = true;
  using Number = std::uint8_t;

  static constexpr Number kept_bits = 0xff & ~trail_bits;

  static ArrayShape shape(const Config& /*config*/) { return {window::side, window::side}; }

  // Calls `mark(spot, byte)` for each cell of a snake that is more than a rival's body.
  [[gnu::always_inline]] static void mark_snakes(const View& view, const auto& config, int seat,
                                                 auto mark) {
    using namespace sight;
    const auto put = [&](int spot, int kind) { mark(spot, (view.cells[spot] & 0xf0) | kind); };
    const Snake& self = view.snakes[seat];
    single::walk_body(view, config, seat, [&](int spot) { put(spot, own_body); });
    put(self.tail, single::tail_will_move(config, self) ? own_tail : own_body);
    for (const int other : Seats{view.living & ~(1U << seat)}) {
      const Snake& rival = view.snakes[other];
      put(rival.tail, single::tail_will_move(config, rival) ? rival_tail : rival_body);
      put(rival.head,
          equal_head + std::clamp(rival.length - self.length, -longest_lead, longest_lead));
    }
  }

  [[gnu::always_inline]] static void write_walled(const View& view, const auto& config, int seat,
                                                  Number* __restrict out) {
    using window::Row;
    static constexpr auto wall_row = [] {
      std::array<Number, sizeof(Row)> row{};
      row.fill(sight::wall);
      return row;
    }();
    const int head = view.snakes[seat].head;
    const Cell at = config.cell_of[head];
    const Row columns = Row{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10} + Number(at.x - window::reach);
    const auto outside = Row(columns >= Number(config.width));
    const Row kept = ~outside & kept_bits;
    const Row walls = outside & Number{sight::wall};
    const int north = config.grid.north();
    const unsigned height = config.height;
    // A table, since a branch on the head's row would often be mispredicted.
    const std::array<const Number*, 2> sources{wall_row.data(), view.cells.data()};
    window::fill(out, [&](int dy) {
      const int inside = single::one_if(static_cast<unsigned>(at.y + dy) < height);
      const int start = (head + dy * north - window::reach) & -inside;
      return (window::load_row(sources[inside] + start) & kept) | walls;
    });
    mark_snakes(view, config, seat, [&](int spot, int byte) {
      const Cell cell = config.cell_of[spot];
      out[window::place_of(cell.x - at.x, cell.y - at.y)] = byte;
    });
  }

  // A small board shows more than once.
  static void write_wrapped(const View& view, const Config& config, int seat, Number* out) {
    auto cells = view.cells;
    for (Number& cell : cells) cell &= kept_bits;
    mark_snakes(view, config, seat, [&](int spot, int byte) { cells[spot] = byte; });
    const Cell at = config.cell_of[view.snakes[seat].head];
    std::array<int, window::side> columns{};
    for (int x = 0; x < window::side; ++x)
      columns[x] = wrap(at.x + x - window::reach, config.width);
    cells[view.snakes[seat].head] = (cells[view.snakes[seat].head] & 0xf0) | sight::own_body;
    for (int dy = -window::reach; dy <= window::reach; ++dy) {
      const Number* row = &cells[spot_of(config, cell_at(0, wrap(at.y + dy, config.height)))];
      for (const int x : columns) *out++ = row[x];
    }
  }

  static void write(const View& view, const Config& config, int seat, std::span<Number> out) {
    if (!is_alive(view, seat)) [[unlikely]] {
      std::ranges::fill(out, 0);
      return;
    }
    if (config.plain) [[likely]] {
      write_walled(view, static_cast<const PlainConfig&>(config), seat, out.data());
    } else if (config.wrapped) {
      write_wrapped(view, config, seat, out.data());
    } else {
      write_walled(view, config, seat, out.data());
    }
    const Snake& self = view.snakes[seat];
    out[window::centre] =
        self.health + (single::hazards_at(view, self.head) > 0 ? sight::on_hazard : 0);
  }
};

struct PlanesObservation {
  static constexpr std::string_view name = "planes";
  using Number = std::uint8_t;

  enum Plane {
    board,
    food,
    hazards,
    own_head,
    own_body,
    own_health,
    shorter_heads,
    other_heads,
    rival_bodies,
    rival_health,
    plane_count
  };

  static ArrayShape shape(const Config& config) {
    return {plane_count, config.height, config.width};
  }

  static void write(const View& view, const Config& config, int seat, std::span<Number> out) {
    if (!is_alive(view, seat)) return;
    const std::size_t cells = out.size() / plane_count;
    const auto plane = [&](Plane which) { return out.subspan(which * cells, cells); };
    const auto at = [&](Plane which, int spot) -> Number& {
      return plane(which)[config.cell_of[spot].y * config.width + config.cell_of[spot].x];
    };
    const Snake& self = view.snakes[seat];
    std::ranges::fill(plane(board), 255);
    std::ranges::fill(plane(own_health), 2 * self.health);
    for (std::size_t index = 0; index < cells; ++index) {
      const int spot = config.spot_by_index[index];
      const int cell = view.cells[spot];
      out[food * cells + index] = (cell & food_bit) / food_bit * 255;
      out[hazards * cells + index] = (cell >> hazard_shift) * (255 / max_hazard_depth);
    }
    for (const int owner : Seats{view.living}) {
      const Snake& snake = view.snakes[owner];
      int turns = snake.stacked;  // until the cell is free
      const auto put_segment = [&](int spot) {
        at(owner == seat ? own_body : rival_bodies, spot) = std::min(4 * ++turns, 255);
      };
      single::walk_body(view, config, owner, put_segment);
      put_segment(snake.head);
      if (owner == seat) continue;
      at(snake.length < self.length ? shorter_heads : other_heads, snake.head) = 255;
      at(rival_health, snake.head) = 2 * snake.health;
    }
    at(own_head, self.head) = 255;
  }
};

struct EnvHints {
  [[gnu::always_inline]] static void mask(const View& view, const Config& config, int seat,
                                          bool* out) {
    std::memcpy(out, &sight::masks[single::blocked_moves(view, config, view.snakes[seat].head)], 4);
  }

  static Seats placed(const State& state, const Config& config) {
    return Seats::first(config.seats).without({state.living});
  }
};

std::unique_ptr<Env> make_fastest_env(const Simulation& rules, const EnvOptions& options) {
  const AgentBatch batch = agent_batch(rules.config().as<Config>());
  const bool shows_windows =
      Observer(rules, options.observation).kind().name == WindowObservation::name;
  if (shows_windows && EnvInLanes<EnvHints>::suits(batch, options))
    return std::make_unique<EnvInLanes<EnvHints>>(rules, options, batch);
  return std::make_unique<EnvOf<Battlesnake, EnvHints>>(rules, options);
}

void complete_view(const SentView& sent, Object& listed) {
  const auto& snakes = sent.view.as<PlainView>().snakes;
  auto& snapshot = *reinterpret_cast<Snapshot*>(listed.data());
  snapshot.snakes.clear();
  for (const PlainSnake& snake : snakes) snapshot.snakes.push_back({snake});
  snapshot.turn = sent.turn;
  snapshot.safe = {};
}

}  // namespace

void add_learning(Game& game) {
  Observations observations =
      make_observations<Battlesnake, EnvHints, WindowObservation, PlanesObservation>();
  observations.make_env = make_fastest_env;
  game.extensions.add(std::move(observations));
  game.extensions.add(ViewCompletion{complete_view});
}

}  // namespace agon::battlesnake
