#include <cmath>
#include <map>

#include "runtime/actions.h"
#include "runtime/general_bots.h"
#include "runtime/match.h"
#include "runtime/opponents.h"

namespace agon {
namespace {

struct MctsParameters {
  int playouts = 300;
  int depth = 100;

  static constexpr void fields(auto&& field) {
    field("playouts", &MctsParameters::playouts,
          {.min = 1, .max = 1'000'000, .about = "for each move"});
    field("depth", &MctsParameters::depth,
          {.min = 1, .max = 1'000'000, .about = "ticks after which a playout is scored"});
  }
};

// Monte Carlo tree search for any game, through Simulation alone.
//
// A node stands for a sequence of actions and not for a state, because with chance the same actions
// lead to many states. So each playout starts from the present state with luck of its own, and the
// bot learns nothing of the real future. Seats that act at once each choose by their own
// statistics, without seeing the others' choices. A playout follows the tree while it can, adds one
// node, and then plays at random.
class MctsBot final : public Bot {
 public:
  explicit MctsBot(const MctsParameters& parameters) : parameters_(parameters) {}

  void start(const Seating& seating) override {
    real_ = &seating.simulation;
    seat_ = seating.seat;
    luck_ = Stream(seating.seed);
    const Game& game = real_->game();
    model_ = game.simulate(real_->config(), real_->seats());
    model_->reset(0);
    valid_.emplace(*game.action_type);
  }

  ActionBits play(const void* /*view*/, int /*tick*/) override {
    Object root(real_->snapshot());
    nodes_.assign(1, {});
    for (int playout = 0; playout < parameters_.playouts; ++playout) {
      redraw_streams(root, luck_.next());
      model_->restore(root.value());
      play_out();
    }
    const auto merit = [&](const Choice& choice) {
      return std::tuple(choice.seat == seat_, choice.visits, choice.reward);
    };
    if (nodes_[0].choices.empty()) return 0;
    return std::ranges::max(nodes_[0].choices, {}, merit).action;
  }

 private:
  struct Choice {
    int seat = 0;
    ActionBits action = 0;
    int visits = 0;
    double reward = 0;  // summed over the visits
  };

  struct Node {
    int visits = 0;
    std::vector<Choice> choices;
    std::map<std::string, std::size_t> children;  // by the tick's actions
  };

  void play_out() {
    path_.clear();
    std::optional<std::size_t> node = 0;
    const std::size_t action_size = real_->game().action_type->size;
    for (int tick = 0; tick < parameters_.depth && !model_->over(); ++tick) {
      actions_.assign(model_->seats() * action_size, '\0');
      for (const int seat : model_->acting()) {
        const ActionBits action = node ? select(*node, seat) : random_action(seat);
        std::memcpy(&actions_[seat * action_size], &action, action_size);
      }
      model_->step(actions_);
      if (node) node = descend(*node);
    }
    Placings placings;
    place_seats(*model_, {}, placings);
    for (const auto& [index, place] : path_) {
      Choice& choice = nodes_[index].choices[place];
      ++choice.visits;
      choice.reward += reward_of(choice.seat, placings);
    }
  }

  // The child for the actions just taken, or nothing if it had to be added.
  std::optional<std::size_t> descend(std::size_t node) {
    ++nodes_[node].visits;
    const auto [child, is_new] = nodes_[node].children.try_emplace(actions_, nodes_.size());
    if (!is_new) return child->second;
    nodes_.emplace_back();
    return std::nullopt;
  }

  // The share of its opponents that the seat beat. Without any, its score is all that there is.
  [[nodiscard]] double reward_of(int seat, const Placings& placings) const {
    if (has_opponents(*real_)) {
      const auto order = [&](int other) { return placings[other].rank <=> placings[seat].rank; };
      return 0.5 + 0.5 * lead_over_opponents(*real_, seat, order);
    }
    const auto gain = static_cast<double>(placings[seat].score - real_->outcome(seat).score);
    return 0.5 + 0.5 * gain / (std::abs(gain) + parameters_.depth);
  }

  ActionBits random_action(int seat) {
    const LegalActions* legal = model_->legal(seat);
    if (legal == nullptr) return valid_->at(luck_.next());
    return legal->size() == 0 ? 0 : legal->at(luck_.below(legal->size()));
  }

  // The bonus for exploring has a square root where UCB1 has a logarithm, since that gives the same
  // bits on every machine. Untried actions come first, in random order.
  ActionBits select(std::size_t index, int seat) {
    Node& node = nodes_[index];
    std::size_t best = 0;
    double best_value = -1;
    std::size_t hint = 0;
    for_each_action(seat, [&](ActionBits action) {
      const std::size_t place = find_choice(node, {seat, action}, hint);
      hint = place + 1;
      const Choice& choice = node.choices[place];
      const double value = choice.visits == 0 ? 1e9 + luck_.below(1 << 20)
                                              : choice.reward / choice.visits +
                                                    0.3 * std::sqrt(node.visits) / choice.visits;
      if (value > best_value) std::tie(best, best_value) = std::pair(place, value);
    });
    if (best_value < 0) return 0;
    path_.emplace_back(index, best);
    return node.choices[best].action;
  }

  // Adds the choice if it is new. Unless chance changed the legal actions, it is at `hint`.
  static std::size_t find_choice(Node& node, const Choice& wanted, std::size_t hint) {
    const std::size_t count = node.choices.size();
    for (std::size_t step = 0; step < count; ++step) {
      const Choice& choice = node.choices[(hint + step) % count];
      if (choice.seat == wanted.seat && choice.action == wanted.action)
        return (hint + step) % count;
    }
    node.choices.push_back(wanted);
    return count;
  }

  void for_each_action(int seat, auto visit) const {
    if (const LegalActions* legal = model_->legal(seat)) return legal->for_each(visit);
    for (int index = 0, count = static_cast<int>(valid_->count()); index < count; ++index)
      visit(valid_->at(index));
  }

  MctsParameters parameters_;
  const Simulation* real_ = nullptr;
  std::unique_ptr<Simulation> model_;
  std::optional<ActionRange> valid_;
  int seat_ = 0;
  Stream luck_;
  std::vector<Node> nodes_;
  std::vector<std::pair<std::size_t, std::size_t>> path_;  // nodes, and the choices made in them
  std::string actions_;
};

}  // namespace

BuiltinBot mcts_bot() {
  return {.name = "mcts",
          .about = "Monte Carlo tree search, which knows only the rules",
          .parameters = Object(type_of<MctsParameters>()),
          .make = [](Value parameters) -> std::unique_ptr<Bot> {
            return std::make_unique<MctsBot>(parameters.as<MctsParameters>());
          }};
}

}  // namespace agon
