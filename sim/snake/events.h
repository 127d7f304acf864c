#pragma once

#include "sim/core/problem.h"
#include "sim/snake/state.h"

// What commands change in a running game, between two ticks.
namespace agon::snake {

enum class EventKind : std::uint8_t {
  mfprob,   // makes `number` per cent of new fruit magic
  trim,     // cuts snake `number` to its head, for no points
  reset,    // brings dead snake `number` back in the next tick
  destroy,  // removes snake `number` without remains, and frees its seat
  add,      // a new snake takes `free_seat`, and enters in the next tick
  wall,     // builds wall `free_wall_number` between `from` and `to`
  dewall,   // removes wall `number`
};
constexpr auto names_of(EventKind) {
  return name_list("mfprob", "trim", "reset", "destroy", "add", "wall", "dewall");
}

struct Event {
  EventKind kind = EventKind::mfprob;
  int number = 0;
  Cell from;
  Cell to;

  static constexpr void fields(auto&& field) {
    field("kind", &Event::kind);
    field("number", &Event::number);
    field("from", &Event::from);
    field("to", &Event::to);
  }
};

// The lowest that is not in use.
Maybe<int> free_seat(const Board& board);
Maybe<int> free_wall_number(const State& state);

// A refused event changes nothing.
Problem apply(State& state, const Config& config, const Event& event);

}  // namespace agon::snake
