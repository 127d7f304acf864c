#pragma once

#include "runtime/game.h"

// A game of turns with legal moves and passes. A square is a bit: a1 is bit 0 and h8 is bit 63.
struct Reversi {
  static constexpr agon::GameFacts facts{.name = "reversi",
                                         .summary = "flank the other side's discs to turn them",
                                         .min_seats = 2,
                                         .tick_ms = 400,
                                         .takes_turns = true,
                                         .has_chance = false,
                                         .equal_seats = false};

  // The 64 squares, and then "pass".
  enum class Action : std::uint8_t { pass = 64 };
  friend constexpr auto names_of(Action) {
    constexpr std::string_view squares =
        "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4"
        "a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    std::array<std::string_view, 65> names;
    for (std::size_t square = 0; square < 64; ++square)
      names[square] = squares.substr(2 * square, 2);
    names[64] = "pass";
    return names;
  }

  enum class Phase : std::uint8_t { flip, find_moves };
  friend constexpr auto names_of(Phase) { return agon::name_list("flip", "find moves"); }

  struct Config {
    int max_ticks = 120;

    static constexpr void fields(auto&& field) {
      field("max_ticks", &Config::max_ticks, {.min = 1, .max = 120, .about = "moves and passes"});
    }
  };

  struct State {
    std::array<std::uint64_t, 2> discs{};  // black's and white's
    std::uint64_t moves = 0;               // of the seat whose turn it is
    int tick = 0;
    bool ended = false;

    [[nodiscard]] int mover() const { return tick % 2; }

    static constexpr void fields(auto&& field) {
      field("discs", &State::discs);
      field("moves", &State::moves);
      field("tick", &State::tick, {.min = 0, .max = 120});
      field("ended", &State::ended);
    }
  };
  using View = State;

  // What programs get: rows of 'X' for black, 'O' for white and '.'.
  struct PlainView {
    std::array<agon::FixedString<8>, 8> board;

    static constexpr void fields(auto&& field) { field("board", &PlainView::board); }
  };

  static void describe(const View& view, const Config&, PlainView& plain) {
    plain = {};
    for (int square = 0; square < 64; ++square) {
      const auto has = [&](int seat) { return (view.discs[seat] >> square & 1) != 0; };
      plain.board[square / 8].push_back(has(0) ? 'X' : has(1) ? 'O' : '.');
    }
  }

  // Calls `visit(next, inner)` for each of the eight ways. `next` moves squares one step that way,
  // and `inner` holds those squares from which a step cannot wrap around the board.
  static void for_each_way(auto visit) {
    constexpr std::uint64_t off_the_sides = 0x7e7e7e7e7e7e7e7e;
    const auto both_ways = [&](auto by, std::uint64_t inner) {
      visit([=](std::uint64_t squares) { return squares << by; }, inner);
      visit([=](std::uint64_t squares) { return squares >> by; }, inner);
    };
    both_ways(std::integral_constant<int, 1>{}, off_the_sides);
    both_ways(std::integral_constant<int, 7>{}, off_the_sides);
    both_ways(std::integral_constant<int, 8>{}, ~std::uint64_t{0});
    both_ways(std::integral_constant<int, 9>{}, off_the_sides);
  }

  // The unbroken rows of `theirs` that begin next to `from`.
  static std::uint64_t rows_from(std::uint64_t from, std::uint64_t theirs, auto next) {
    std::uint64_t rows = next(from) & theirs;
    for (int length = 1; length < 6; ++length) rows |= next(rows) & theirs;
    return rows;
  }

  static std::uint64_t moves_of(const State& state, int seat) {
    const std::uint64_t mine = state.discs[seat];
    const std::uint64_t theirs = state.discs[1 - seat];
    std::uint64_t moves = 0;
    for_each_way([&](auto next, std::uint64_t inner) {
      moves |= next(rows_from(mine, theirs & inner, next));
    });
    return moves & ~(mine | theirs);
  }

  static agon::Problem prepare(Config&, int /*seats*/) { return {}; }

  static void reset(State& state, const Config&, agon::Seed) {
    state = {.discs = {0x0000000810000000, 0x0000001008000000}};
    state.moves = moves_of(state, 0);
  }

  static agon::Problem vet(const State& state, const Config&) {
    if ((state.discs[0] & state.discs[1]) != 0) return agon::Problem("two discs share a square.");
    if (state.moves == moves_of(state, state.mover())) return {};
    return agon::Problem("`moves` does not follow from the discs.");
  }

  static void legal(const State& state, const Config&, int /*seat*/, agon::LegalActions& actions) {
    actions.add_each(state.moves);
    if (state.moves == 0) actions.add(Action::pass);
  }

  static void step(State& state, const Config&, std::span<const Action> actions, auto& probe) {
    probe.enter(Phase::flip);
    const int seat = state.mover();
    if (actions[seat] != Action::pass) {
      const std::uint64_t square = std::uint64_t{1} << static_cast<int>(actions[seat]);
      std::uint64_t flipped = 0;
      for_each_way([&](auto next, std::uint64_t inner) {
        const std::uint64_t row = rows_from(square, state.discs[1 - seat] & inner, next);
        flipped |= (next(row) & state.discs[seat]) != 0 ? row : 0;
      });
      state.discs[seat] |= square | flipped;
      state.discs[1 - seat] &= ~flipped;
    }
    probe.enter(Phase::find_moves);
    ++state.tick;
    state.moves = moves_of(state, 1 - seat);
    state.ended = state.moves == 0 && moves_of(state, seat) == 0;
  }

  static agon::Seats acting(const State& state, const Config&) { return {1U << state.mover()}; }
  static const View& view(const State& state, const Config&, int /*seat*/, View&) { return state; }
  static void forfeit(State& state, const Config&, int /*seat*/) { state.ended = true; }
  static bool over(const State& state, const Config& config) {
    return state.ended || state.tick >= config.max_ticks;
  }
  static agon::Outcome outcome(const State& state, const Config&, int seat) {
    const int discs = std::popcount(state.discs[seat]);
    return {.score = discs, .merit = {discs}};
  }
};

agon::Game reversi_game();
