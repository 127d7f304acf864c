#pragma once

#include <cstring>
#include <optional>

#include "runtime/game.h"

// A built-in bot is a brain: a class that is made anew for each seat of each match.
//
//   class Greedy {
//    public:
//     struct Parameters { ... };  // optional, with a field list
//     Greedy(const Seat<Snake>& seat, const Parameters& parameters);
//     Snake::Action play(const Snake::View& view);
//   };
//
// In a game with illegal actions, `play` may take `const LegalActions&` as a second argument.
// A module is a function that adds one or more brains to a BotList.
namespace agon {

template <class G>
struct Seat {
  const typename G::Config& config;  // outlives the brain
  int index;
  Seed seed;
};

struct NoParameters {
  static constexpr void fields(auto&& /*field*/) {}
};

template <class G, class Brain, class Parameters>
class BrainBot final : public Bot {
 public:
  explicit BrainBot(const Parameters& parameters) : parameters_(parameters) {}

  void start(const Seating& seating) override {
    const Seat<G> seat{seating.simulation.config().as<typename G::Config>(), seating.seat,
                       seating.seed};
    if constexpr (HasLegal<G>) legal_ = seating.simulation.legal(seating.seat);
    if constexpr (std::is_same_v<Parameters, NoParameters>) {
      brain_.emplace(seat);
    } else {
      brain_.emplace(seat, parameters_);
    }
  }

  ActionBits play(const void* view, int /*tick*/) override {
    const typename G::Action action = choose(*static_cast<const typename G::View*>(view));
    ActionBits bits = 0;
    std::memcpy(&bits, &action, sizeof action);
    return bits;
  }

 private:
  typename G::Action choose(const typename G::View& view) {
    if constexpr (requires { brain_->play(view, *legal_); }) {
      static_assert(HasLegal<G>,
                    "only a game with a `legal` function has LegalActions for its bots");
      return brain_->play(view, *legal_);
    } else {
      return brain_->play(view);
    }
  }

  Parameters parameters_;
  const LegalActions* legal_ = nullptr;
  std::optional<Brain> brain_;
};

enum class Ladder { off, on };

template <class G>
class BotList {
 public:
  explicit BotList(std::vector<BuiltinBot>& bots) : bots_(bots) {}

  template <class Brain, class Parameters = NoParameters>
  void add(std::string_view name, Ladder ladder, std::string_view about,
           const Parameters& defaults = {}) {
    const auto make = [](Value parameters) -> std::unique_ptr<Bot> {
      return std::make_unique<BrainBot<G, Brain, Parameters>>(parameters.as<Parameters>());
    };
    bots_.push_back({name, about, ladder == Ladder::on, Object(Value::of(defaults)), make});
  }

 private:
  std::vector<BuiltinBot>& bots_;
};

}  // namespace agon
