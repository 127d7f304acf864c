#pragma once

#include "sim/battlesnake/hazards.h"
#include "sim/battlesnake/state.h"

// A position in plain terms, for JSON and hashes. Food and hazards are listed by y and then x.
namespace agon::battlesnake {

using Body = FixedVector<Cell, max_cells + max_stacked>;  // head first; empty once eliminated
using FoodList = FixedVector<Cell, max_cells>;
using HazardList = FixedVector<Cell, max_hazards>;  // a stack repeats its cell

struct PlainSnake {
  int health = full_health;
  Body body;

  static constexpr void fields(auto&& field) {
    field("health", &PlainSnake::health, {.min = 0, .max = full_health});
    field("body", &PlainSnake::body);
  }
};

struct PlainView {
  FixedVector<PlainSnake, max_snakes> snakes;
  FoodList food;
  HazardList hazards;

  static constexpr void fields(auto&& field) {
    field("snakes", &PlainView::snakes);
    field("food", &PlainView::food);
    field("hazards", &PlainView::hazards);
  }
};

struct ListedSnake : PlainSnake {
  Cause eliminated = Cause::none;
  Maybe<int> by;

  static constexpr void fields(auto&& field) {
    PlainSnake::fields(field);
    field("eliminated", &ListedSnake::eliminated, {.shown_if = "eliminated"});
    field("by", &ListedSnake::by, {.shown_if = "eliminated"});
  }
};

inline constexpr int max_turn = 1'000'000'000;

struct Snapshot {
  FixedVector<ListedSnake, max_snakes> snakes;
  FoodList food;
  HazardList hazards;
  int turn = 0;
  FixedVector<int, max_snakes> survived;  // turns, by seat; read only for the eliminated
  Maybe<Rectangle> safe;                  // in royale; left out, it follows from the hazards
  Stream luck;
  FixedVector<Cell, max_food_points> blocked_points;  // for food, by eliminated snakes

  static constexpr void fields(auto&& field) {
    field("snakes", &Snapshot::snakes);
    field("food", &Snapshot::food);
    field("hazards", &Snapshot::hazards);
    field("turn", &Snapshot::turn, {.min = 0, .max = max_turn});
    field("survived", &Snapshot::survived, {.min = 0, .max = max_turn});
    field("safe", &Snapshot::safe);
    field("luck", &Snapshot::luck);
    field("blocked_points", &Snapshot::blocked_points, {.added_later = true});
  }
};

constexpr int turns_survived(const State& state, int seat) {
  return is_alive(state, seat) ? state.turn : state.exits[seat].survived;
}

void describe(const View& view, const Config& config, PlainView& plain);
void take_snapshot(const State& state, const Config& config, Snapshot& snapshot);
Problem restore(State& state, const Config& config, const Snapshot& snapshot);

}  // namespace agon::battlesnake
