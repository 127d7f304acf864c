#include "runtime/general_bots.h"

#include "runtime/actions.h"
#include "runtime/bot_list.h"

namespace agon {
namespace {

// Beyond this, a search would spend its playouts on trying each action once.
constexpr int most_actions_for_mcts = 256;

class AnyActionBot final : public Bot {
 public:
  void start(const Seating& seating) override {
    luck_ = Stream(seating.seed);
    if (!valid_) valid_.emplace(*seating.simulation.game().action_type);
  }
  ActionBits play(const void* /*view*/, int /*tick*/) override { return valid_->at(luck_.next()); }

 private:
  Stream luck_;
  std::optional<ActionRange> valid_;
};

class LegalActionBot final : public Bot {
 public:
  void start(const Seating& seating) override {
    luck_ = Stream(seating.seed);
    legal_ = seating.simulation.legal(seating.seat);
  }
  ActionBits play(const void* /*view*/, int /*tick*/) override {
    const int count = legal_->size();
    // The match loop reports a game that leaves a seat no action.
    return count == 0 ? 0 : legal_->at(luck_.below(count));
  }

 private:
  Stream luck_;
  const LegalActions* legal_ = nullptr;
};

template <class Kind>
std::unique_ptr<Bot> make_general_bot(Value /*parameters*/) {
  return std::make_unique<Kind>();
}

}  // namespace

void add_general_bots(Game& game) {
  const auto lacks = [&](std::string_view name) {
    return std::ranges::count(game.bots, name, &BuiltinBot::name) == 0;
  };
  if (lacks("random")) {
    const auto make = game.has_illegal_actions ? make_general_bot<LegalActionBot>
                                               : make_general_bot<AnyActionBot>;
    game.bots.insert(game.bots.begin(), {"random", "any legal action", /*on_ladder=*/true,
                                         Object(type_of<NoParameters>()), make});
  }
  const bool has_few_actions =
      game.has_illegal_actions || ActionRange(*game.action_type).count() <= most_actions_for_mcts;
  if (lacks("mcts") && game.can_restore && !game.hidden_information && has_few_actions) {
    game.bots.push_back(mcts_bot());
    // A game that brings no bots still has a ladder to play.
    game.bots.back().on_ladder = game.bots.size() == 2;
  }
}

}  // namespace agon
