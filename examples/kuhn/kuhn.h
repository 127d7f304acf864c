#pragma once

#include "runtime/game.h"

// A game with hidden cards. Each player antes a chip and gets one of three cards, and one more chip
// may be bet. Seat 0 speaks first in every hand.
struct Kuhn {
  static constexpr agon::GameFacts facts{.name = "kuhn",
                                         .summary = "poker with three cards",
                                         .min_seats = 2,
                                         .takes_turns = true,
                                         .hidden_information = true,
                                         .equal_seats = false};

  enum class Action : std::uint8_t { check, bet, fold, call };
  friend constexpr auto names_of(Action) { return agon::name_list("check", "bet", "fold", "call"); }

  enum class Card : std::uint8_t { jack, queen, king };
  friend constexpr auto names_of(Card) { return agon::name_list("jack", "queen", "king"); }

  enum class Phase : std::uint8_t { betting };
  friend constexpr auto names_of(Phase) { return agon::name_list("betting"); }

  struct Config {
    int hands = 100;
    int max_ticks = 300'000;

    static constexpr void fields(auto&& field) {
      field("hands", &Config::hands, {.min = 1, .max = 100'000, .about = "hands in a match"});
      field("max_ticks", &Config::max_ticks, {.min = 1, .max = 300'000, .about = "actions in all"});
    }
  };

  // What both players know.
  struct Table {
    int tick = 0;
    int hand = 0;
    int chips = 0;                         // that seat 0 has won
    agon::FixedVector<Action, 2> betting;  // so far in this hand

    [[nodiscard]] bool facing_a_bet() const {
      return !betting.empty() && betting.back() == Action::bet;
    }

    static constexpr void fields(auto&& field) {
      field("tick", &Table::tick, {.min = 0, .max = 300'000});
      field("hand", &Table::hand, {.min = 0, .max = 100'000});
      field("chips", &Table::chips, {.min = -200'000, .max = 200'000});
      field("betting", &Table::betting);
    }
  };

  struct View : Table {
    Card card{};

    static constexpr void fields(auto&& field) {
      Table::fields(field);
      field("card", &View::card);
    }
  };

  struct State : Table {
    std::array<Card, 3> deck{};  // each seat's card, and then the spare one
    agon::Stream luck;
    bool abandoned = false;

    static constexpr void fields(auto&& field) {
      Table::fields(field);
      field("deck", &State::deck);
      field("luck", &State::luck);
      field("abandoned", &State::abandoned);
    }
  };

  static agon::Problem prepare(Config&, int /*seats*/) { return {}; }

  static agon::Problem vet(const State& state, const Config&) {
    if (state.betting.size() < 2 || state.facing_a_bet()) return {};
    return agon::Problem("this hand's betting is already over.");
  }

  static void deal(State& state) {
    state.betting.clear();
    state.deck = {Card::jack, Card::queen, Card::king};
    state.luck.shuffle(state.deck);
  }

  static void reset(State& state, const Config&, agon::Seed seed) {
    state = {{}, {}, agon::Stream(seed)};
    deal(state);
  }

  static agon::Seats acting(const State& state, const Config&) {
    return {1U << state.betting.size() % 2};
  }

  static void legal(const State& state, const Config&, int /*seat*/, agon::LegalActions& actions) {
    actions.add(state.facing_a_bet() ? Action::fold : Action::check);
    actions.add(state.facing_a_bet() ? Action::call : Action::bet);
  }

  static void step(State& state, const Config&, std::span<const Action> actions, auto& probe) {
    probe.enter(Phase::betting);
    ++state.tick;
    const int seat = state.betting.size() % 2;
    const Action action = actions[seat];
    if (action == Action::bet || state.betting.empty()) {
      state.betting.push_back(action);
      return;
    }
    const bool first_wins = action == Action::fold ? seat == 1 : state.deck[0] > state.deck[1];
    state.chips += (first_wins ? 1 : -1) * (action == Action::call ? 2 : 1);
    ++state.hand;
    deal(state);
  }

  static const View& view(const State& state, const Config&, int seat, View& scratch) {
    return scratch = {state, state.deck[seat]};
  }

  // A seat cannot tell the other's card from the spare one.
  static void redraw_hidden(State& state, const Config&, int seat, agon::Stream& luck) {
    if (luck.below(2) == 0) std::swap(state.deck[1 - seat], state.deck[2]);
  }

  static void forfeit(State& state, const Config&, int /*seat*/) { state.abandoned = true; }
  static bool over(const State& state, const Config& config) {
    return state.abandoned || state.hand >= config.hands || state.tick >= config.max_ticks;
  }
  static agon::Outcome outcome(const State& state, const Config&, int seat) {
    const int chips = seat == 0 ? state.chips : -state.chips;
    return {.score = chips, .merit = {chips}};
  }
};

agon::Game kuhn_game();
