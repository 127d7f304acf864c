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

// Plays until the game is over, or up to the tick limit if its rules overlook that, and returns the
// tick count. Bots' actions go straight onto `tape`, which has a row for each of those ticks and
// then one of G::facts.max_seats.
template <Rules G, class Probe>
int play_to_the_end(typename G::State& state, const typename G::Config& config,
                    typename G::View& scratch, LegalScratch<G>& legal, std::span<Bot* const> bots,
                    std::vector<Forfeit>& forfeits, typename G::Action* tape, Probe& probe) {
  using Action = typename G::Action;
  const auto clear_actions = [](Action* first, int count) {
    std::memset(static_cast<void*>(first), 0, sizeof(Action) * count);
  };
  const auto list_legal = [&]([[maybe_unused]] int seat) {
    if constexpr (HasLegal<G>) {
      legal.clear();
      G::legal(state, config, seat, legal);
    }
  };
  const auto vetted = [&](ActionBits bits) {
    if constexpr (HasLegal<G>) {
      if (!legal.contains(bits)) [[unlikely]]
        refuse_illegal(type_of<Action>(), bits, legal);
    }
    return bits;
  };
  Seats remote;
  for (std::size_t seat = 0; seat < bots.size(); ++seat) {
    if (bots[seat]->remote()) remote.add(static_cast<int>(seat));
  }
  Seats forfeited;
  for (const Forfeit& forfeit : forfeits) forfeited.add(forfeit.seat);
  Seats leaving = forfeited;

  int tick = 0;
  for (Action* actions = tape; !G::over(state, config); actions += bots.size(), ++tick) {
    if (tick >= tick_limit<G>(config)) [[unlikely]]
      break;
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
    // Those who failed to start leave before anyone is asked, if that takes a tick anyway.
    const Seats acting = ForfeitTakesTheTick<G> && !leaving.empty()
                             ? Seats{}
                             : G::acting(state, config).without(forfeited);
    // A short row is cleared fastest as a whole, and a long one only where no bot will write.
    if constexpr (sizeof(Action) * G::facts.max_seats <= 64) {
      clear_actions(actions, G::facts.max_seats);
    } else {
      const Seats idle = Seats::first(static_cast<int>(bots.size())).without(acting);
      for (const int seat : idle) clear_actions(actions + seat, 1);
    }
    for (const int seat : acting) {
      probe.enter(LoopPhase::views);
      const auto& view = G::view(state, config, seat, scratch);
      list_legal(seat);
      take_action(seat, [&](Bot& bot) {
        const ActionBits bits = bot.play(&view, tick);
        return HasLegal<G> && !remote.contains(seat) ? vetted(bits) : bits;
      });
    }
    if (!(remote | leaving).empty()) [[unlikely]] {
      for (const int seat : (acting & remote).without(forfeited)) {
        list_legal(seat);
        take_action(seat, [&](Bot& bot) { return vetted(bot.await()); });
      }
      for (const int seat : leaving) G::forfeit(state, config, seat);
      if (!std::exchange(leaving, {}).empty() && ForfeitTakesTheTick<G>) continue;
    }
    G::step(state, config, std::span<const Action>(actions, bots.size()), probe);
  }
  return tick;
}

}  // namespace agon
