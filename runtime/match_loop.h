#pragma once

#include <cstring>
#include <utility>

#include "runtime/simulation.h"

namespace agon {

// Throws the Fault of a bot that chose an illegal action, or an Error if there was no legal one.
[[noreturn]] void refuse_illegal(const Type& type, ActionBits action, const LegalActions& legal);

struct NoLegalActions {};
template <class G>
using LegalScratch = std::conditional_t<HasLegal<G>, LegalActions, NoLegalActions>;

// The most ticks that a match takes if its rules keep to `max_ticks`.
template <class G>
int tick_limit(const typename G::Config& config) {
  return config.max_ticks + (ForfeitTakesTheTick<G> ? G::facts.max_seats : 0);
}

inline Seats remote_seats(std::span<Bot* const> bots) {
  Seats remote;
  for (std::size_t seat = 0; seat < bots.size(); ++seat) {
    if (bots[seat]->remote()) remote.add(static_cast<int>(seat));
  }
  return remote;
}

template <class Action>
void clear_actions(Action* first, int count) {
  std::memset(static_cast<void*>(first), 0, sizeof(Action) * count);
}

// A short row is cleared fastest as a whole, and a long one only where no bot will write.
template <class G>
[[gnu::always_inline]] inline void clear_row(typename G::Action* row, int seats, Seats acting) {
  if constexpr (sizeof(typename G::Action) * G::facts.max_seats <= 64) {
    clear_actions(row, G::facts.max_seats);
  } else {
    for (const int seat : Seats::first(seats).without(acting)) clear_actions(row + seat, 1);
  }
}

template <class G>
void list_legal(const typename G::State& state, const typename G::Config& config, int seat,
                LegalScratch<G>& legal) {
  if constexpr (HasLegal<G>) {
    legal.clear();
    G::legal(state, config, seat, legal);
  }
}

template <class G>
ActionBits if_legal(ActionBits action, const LegalScratch<G>& legal) {
  if constexpr (HasLegal<G>) {
    if (!legal.contains(action)) [[unlikely]]
      refuse_illegal(type_of<typename G::Action>(), action, legal);
  }
  return action;
}

// Those who failed to start leave before anyone is asked, if that takes a tick anyway.
template <class G>
Seats seats_to_ask(const typename G::State& state, const typename G::Config& config,
                   Seats forfeited, Seats leaving) {
  if (ForfeitTakesTheTick<G> && !leaving.empty()) return {};
  return G::acting(state, config).without(forfeited);
}

// Plays until the game is over, or up to the tick limit if its rules overlook that, and returns the
// tick count. Bots' actions go straight onto `tape`, which has a row for each of those ticks and
// then one of G::facts.max_seats.
template <Rules G, class Probe>
int play_to_the_end(typename G::State& state, const typename G::Config& config,
                    typename G::View& scratch, LegalScratch<G>& legal, std::span<Bot* const> bots,
                    std::vector<Forfeit>& forfeits, typename G::Action* tape, Probe& probe) {
  using Action = typename G::Action;
  const Seats remote = remote_seats(bots);
  Seats forfeited;
  for (const Forfeit& forfeit : forfeits) forfeited.add(forfeit.seat);
  Seats leaving = forfeited;

  int tick = 0;
  for (Action* actions = tape; !G::over(state, config) && tick < tick_limit<G>(config);
       actions += bots.size(), ++tick) {
    // Left to itself, the compiler makes this a call once a game's step has grown large.
    const auto take_action = [&](int seat, auto from_bot) __attribute__((always_inline)) {
      probe.enter(LoopPhase::first_bot + seat);
      try {
        const ActionBits bits = from_bot(*bots[seat]);
        std::memcpy(static_cast<void*>(actions + seat), &bits, sizeof(Action));
      } catch (const Fault& fault) {
        clear_actions(actions + seat, 1);
        forfeits.push_back({tick, seat, fault});
        forfeited.add(seat);
        leaving.add(seat);
      }
    };
    probe.enter(LoopPhase::recording);
    const Seats acting = seats_to_ask<G>(state, config, forfeited, leaving);
    clear_row<G>(actions, static_cast<int>(bots.size()), acting);
    for (const int seat : acting) {
      probe.enter(LoopPhase::views);
      const auto& view = G::view(state, config, seat, scratch);
      list_legal<G>(state, config, seat, legal);
      take_action(seat, [&](Bot& bot) {
        const ActionBits bits = bot.play(&view, tick);
        return remote.contains(seat) ? bits : if_legal<G>(bits, legal);
      });
    }
    if (!(remote | leaving).empty()) [[unlikely]] {
      for (const int seat : (acting & remote).without(forfeited)) {
        list_legal<G>(state, config, seat, legal);
        take_action(seat, [&](Bot& bot) { return if_legal<G>(bot.await(), legal); });
      }
      for (const int seat : leaving) G::forfeit(state, config, seat);
      if (!std::exchange(leaving, {}).empty() && ForfeitTakesTheTick<G>) continue;
    }
    G::step(state, config, std::span<const Action>(actions, bots.size()), probe);
  }
  return tick;
}

}  // namespace agon
