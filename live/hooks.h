#pragma once

#include <cstring>
#include <optional>

#include "replay/viewer/console/registry.h"
#include "replay/viewer/keys.h"
#include "replay/viewer/pane.h"
#include "runtime/game.h"

namespace agon::live {

class LiveGame;
using viewer::Key;

// The keys of one tick. Every player reads all of them.
using KeyQueue = FixedVector<Key, 128>;

struct KeyHint {
  std::string keys;
  std::string_view does;
};

// No action can stand in for a turn, or is sure to be legal, so such a game waits for everyone.
inline bool waits_for_players(const Game& game) {
  return game.takes_turns || game.has_illegal_actions;
}

// Someone at the keyboard.
class Person {
 public:
  virtual ~Person() = default;

  // Called on every tick, also while the seat is not acting.
  virtual ActionBits act(const Simulation& simulation, int seat, const KeyQueue& keys) = 0;
  // In a game that waits for people, this is called instead with the keys that come while the seat
  // has to act, until it returns a legal action.
  virtual std::optional<ActionBits> take_turn(const Simulation& simulation, int seat,
                                              const KeyQueue& keys) {
    return act(simulation, seat, keys);
  }
  [[nodiscard]] virtual std::vector<KeyHint> hints() const = 0;
  // Lines for the panel.
  [[nodiscard]] virtual std::string readouts(const Simulation& /*simulation*/, int /*seat*/) const {
    return {};
  }
  [[nodiscard]] virtual std::vector<viewer::Gauge> gauges(const Simulation& /*simulation*/,
                                                          int /*seat*/) const {
    return {};
  }
};

// Something that takes one tick and then leaves no trace, such as the loss of a life. People are
// shown the state before it for a moment.
struct Interlude {
  std::string text;
  Seats blinking;
};

// The extension for what is particular to one game in live play. Only `game` and `make_person` are
// needed.
struct Hooks {
  std::string_view game;
  // `number` counts the people from 0, and is below `most_people`.
  std::unique_ptr<Person> (*make_person)(int number) = nullptr;
  int most_people = 1;
  bool has_fog = false;  // a person who plays alone is shown only their seat's view

  // What a bot does when its answer is late. Without this, the action is all zeros.
  ActionBits (*late_action)(ActionBits last) = nullptr;

  Key pause_key = ' ';  // beside space
  // The command that a key stands for, or nothing.
  std::string (*command_for)(Key pressed) = nullptr;
  std::string_view more_key_help;
  void (*add_commands)(LiveGame& game, viewer::CommandRegistry& commands) = nullptr;

  // For a game that players can join: the setting that keeps seats free, and a function that opens
  // one with an event and returns its number.
  std::string_view vacancy_setting;
  int (*open_seat)(LiveGame& game) = nullptr;

  // For a game whose actions are orders that stand: an answer that missed its tick is played in the
  // tick after it comes. Otherwise it is dropped, since it was meant for another position.
  bool takes_late_answers = false;

  // Looks at the states before and after each tick. The game's state must be copyable.
  std::optional<Interlude> (*interlude)(const Simulation& before,
                                        const Simulation& after) = nullptr;
};

// A game without hooks gets these: if its action is one word, a digit or its arrow chooses it.
Hooks hooks_for(const Game& game);

template <class Action>
ActionBits bits_of(const Action& action) {
  ActionBits bits = 0;
  std::memcpy(&bits, &action, sizeof action);
  return bits;
}

}  // namespace agon::live
