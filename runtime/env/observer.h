#pragma once

#include <vector>

#include "runtime/actions.h"
#include "runtime/game.h"

namespace agon {

class Env;
struct EnvOptions;

using ArrayShape = std::vector<int>;

// One way to turn a seat's view into an array of numbers. It is given the game's View and Config,
// and never the state, so it can show nothing that the seat may not see.
struct Observation {
  std::string_view name;
  bool is_real = false;  // floats from -1 to 1, and otherwise bytes
  ArrayShape (*shape)(const void* config) = nullptr;
  void (*write)(const void* view, const void* config, int seat, std::span<std::byte> out) = nullptr;
};

// The extension of a game that agents can be trained on. add_observations makes it.
struct Observations {
  std::vector<Observation> kinds;  // the first is the default
  // Null if the mask holds all the legal actions.
  void (*mask)(const void* view, const void* config, int seat, bool* out) = nullptr;
  std::unique_ptr<Env> (*make_env)(const Simulation& rules, const EnvOptions& options) = nullptr;
};

// Throws bad input if the game has none.
const Observations& observations_of(const Game& game);

// A game's actions as an agent gives them: a number for each part, which is a place among that
// part's values. A mask has a flag for each value of each part, one part after the other.
class ActionSpace {
 public:
  explicit ActionSpace(const Type& action);

  [[nodiscard]] const std::vector<ActionRange::Part>& parts() const { return range_.parts(); }
  [[nodiscard]] int mask_size() const { return mask_size_; }
  // The name of each part, and of each of its values.
  [[nodiscard]] std::vector<std::pair<std::string, std::vector<std::string>>> names() const;

  // The value of one part.
  [[nodiscard]] static int place_in(ActionBits action, const ActionRange::Part& part) {
    return static_cast<int>(action >> 8 * part.offset & (part.size == 1 ? 0xff : 0xffff));
  }

  // Flags each value that some legal action has. Without a list, all are legal.
  void flag_legal(const LegalActions* legal, bool* mask) const;
  // Flags only the action of all zeros, which a seat sends when it is not acting.
  void flag_idle(bool* mask) const;

 private:
  const Type* type_;
  ActionRange range_;
  int mask_size_ = 0;
};

// One observation of a game with given settings, and the masks that go with it.
class Observer {
 public:
  // An empty name chooses the default, and "none" an empty array. Throws bad input for an unknown
  // one. Only the settings of `rules` are used, and it must outlive the observer.
  Observer(const Simulation& rules, std::string_view name);

  [[nodiscard]] const Observation& kind() const { return kind_; }
  [[nodiscard]] const ArrayShape& shape() const { return shape_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] const ActionSpace& actions() const { return actions_; }

  // `view` is the game's View.
  void observe(const void* view, int seat, std::byte* out) const {
    kind_.write(view, config_, seat, {out, bytes_});
  }
  // For an acting seat.
  void mask(const void* view, int seat, const LegalActions* legal, bool* out) const {
    mask_ != nullptr ? mask_(view, config_, seat, out) : actions_.flag_legal(legal, out);
  }

 private:
  const void* config_;
  Observation kind_;
  decltype(Observations::mask) mask_ = nullptr;
  ArrayShape shape_;
  std::size_t bytes_;
  ActionSpace actions_;
};

}  // namespace agon
