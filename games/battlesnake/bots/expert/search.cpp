#include "games/battlesnake/bots/expert/search.h"

#include <algorithm>
#include <cmath>
#include <ctime>

#include "sim/core/bits.h"

namespace agon::battlesnake::expert {
namespace {

// Depth is counted in parts of a turn, so that a turn with few choices can cost less.
constexpr int turn_depth = 8;
constexpr std::array cost_of_choices{0, 2, 4, 5, 5};  // by their number, for each side
constexpr int late_reduction = 5;
constexpr int max_depth = max_plies * turn_depth;
constexpr int least_margin = 35;
constexpr int margin_per_turn = 25;
// This takes about a fifth off the odds, for the chance that a rival does sacrifice itself.
constexpr int sacrifice_risk = score_unit / 4;
constexpr int most_gambles = 5;
constexpr int beyond = won + 1;
constexpr int nodes_between_checks = 128;

// Of this thread alone, since others may be searching too.
std::chrono::nanoseconds cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::size_t table_size(Budget budget) {
  constexpr std::int64_t nodes_per_ms = 6000;
  const std::int64_t nodes = budget.ms > 0 ? budget.ms * nodes_per_ms : budget.nodes;
  return std::bit_ceil(static_cast<std::size_t>(std::clamp<std::int64_t>(nodes, 1024, 1 << 21)));
}

// The table counts the turns to a win or a loss from its own position, and a search from the root.
int moved_away(int score, int plies) {
  return is_decided(score) ? score + (score > 0 ? -plies : plies) : score;
}

constexpr Move move_of(int choice) { return static_cast<Move>(choice % 4); }
constexpr std::uint8_t choice_of(int seat, Move move) { return seat * 4 + static_cast<int>(move); }

}  // namespace

double chance_of(int score) { return 1 / (1 + std::exp(-1.0 * score / score_unit)); }

Search::Search(const Config& config, const Networks& networks, int seat, Budget budget, Seed seed)
    : config_(config),
      seat_(seat),
      luck_(seed),
      line_(config),
      evaluator_(make_evaluator(config, networks)),
      table_(table_size(budget)),
      history_(std::size_t{4} * grid_bytes * config.seats) {}

RatedMove Search::best_move(const View& view, Budget budget) {
  begin(view, budget);
  expects_sacrifices_ = false;
  const RatedMove best = deepen(/*rate_all=*/false)[0];
  return best.score < -max_judged ? RatedMove{best_gamble(best), best.score} : best;
}

RatedMoves Search::rate_moves(const View& view, Budget budget) {
  begin(view, budget);
  expects_sacrifices_ = true;
  return deepen(/*rate_all=*/true);
}

void Search::begin(const View& view, Budget budget) {
  assert(is_alive(view, seat_));
  budget_ = budget;
  if (budget.ms > 0) deadline_ = cpu_time() + std::chrono::milliseconds(budget.ms);
  nodes_ = 0;
  stopped_ = false;
  has_rivals_ = view.living != 1U << seat_;
  line_.start(view);
  evaluator_->start(view);
}

void Search::check_budget() {
  stopped_ = budget_.ms > 0 ? cpu_time() >= deadline_ : nodes_ >= budget_.nodes;
  next_check_ = budget_.ms > 0 ? nodes_ + nodes_between_checks : budget_.nodes;
}

// Unless all are rated, only the first move's score is exact.
RatedMoves Search::deepen(bool rate_all) {
  RatedMoves moves;
  for (const Move move : open_moves(line_.at(0), config_, seat_)) moves.push_back({move});
  luck_.shuffle(moves);
  Node root;
  next_check_ = INT64_MAX;  // the first round is finished whatever the budget
  for (int depth = 1; depth <= max_depth && !stopped_; depth += turn_depth / 2) {
    list_choices(root, max_depth);
    RatedMoves rated = moves;
    for (int place = 0; place < rated.size(); ++place) {
      const Choice move = choice_of(seat_, rated[place].move);
      const int alpha = place == 0 || rate_all ? -beyond : rated[0].score;
      int score = beyond;
      if (alpha > -beyond) score = worst_of_replies(root, move, depth, {alpha, alpha + 1});
      if (score > alpha) score = worst_of_replies(root, move, depth, {alpha, beyond});
      if (stopped_) break;
      rated[place].score = score;
      for (int at = place; at > 0 && rated[at].score > rated[at - 1].score; --at) {
        std::swap(rated[at], rated[at - 1]);
      }
    }
    if (!stopped_ || !rate_all) moves = rated;
    const auto decided = [](const RatedMove& move) { return is_decided(move.score); };
    if (rate_all ? std::ranges::all_of(moves, decided) : decided(moves[0])) break;
    check_budget();
  }
  return moves;
}

// Every move loses to rivals who know it, but they do not. `longest` holds out longest against
// them.
Move Search::best_gamble(RatedMove longest) {
  expects_sacrifices_ = true;  // as one reply among the others
  const int turns_left = won + longest.score;
  Move best = longest.move;
  for (int turns = 1; turns <= std::min(turns_left, most_gambles); ++turns) {
    const RatedMove found = gamble(/*ply=*/0, turns, (turns_left + 1) * turn_depth);
    if (stopped_) break;
    best = found.move;
  }
  return best;
}

// The move that does best on average over the replies, and likewise in the next `turns` while the
// position stays lost. Its score is a measure of hope: little for each turn, and much for an
// escape.
RatedMove Search::gamble(int ply, int turns, int depth) {
  constexpr int clear = 3 * score_unit;
  Node node{.ply = ply};
  list_choices(node, max_depth);
  RatedMove best{.score = -1};
  for (const Choice move : node.moves) {
    int hope = 0;
    for (const Choice reply : node.replies) {
      const int score = score_after(node, move, reply, depth, {-beyond, beyond});
      if (stopped_) return best;
      if (score >= -max_judged) {
        hope += 16 * (std::clamp(score, -clear, clear) + clear + score_unit);
      } else if (turns > 1 && is_alive(line_.at(ply + 1), seat_)) {
        hope += gamble(ply + 1, turns - 1, depth - turn_depth).score;
      } else {
        hope += 8 * (won + score);
      }
    }
    hope /= node.replies.size();
    if (hope > best.score) best = {move_of(move), hope};
  }
  return best;
}

int Search::score_of(int ply, int depth, Window window) {
  const State& state = line_.at(ply);
  evaluator_->follow(state, ply);
  if (depth <= 0 || ply == max_plies) return evaluator_->score(state, ply, seat_);

  const std::uint64_t key = line_.key(ply);
  Entry& slot = table_[key & (table_.size() - 1)];
  const bool narrow = window.beta - window.alpha == 1;
  Node node{.ply = ply};
  if (slot.check == key >> 32) {
    node.entry = slot;
    const int score = moved_away(slot.score, ply);
    const bool settles = (slot.bound != Bound::upper && score >= window.beta) ||
                         (slot.bound != Bound::lower && score <= window.alpha);
    if (settles && (is_decided(score) || (narrow && slot.depth >= depth))) return score;
  } else {
    node.entry.check = key >> 32;
    node.entry.judged = static_cast<std::int16_t>(evaluator_->score(state, ply, seat_));
    node.entry.score = node.entry.judged;
    slot = node.entry;
  }

  // A position that looks far better or worse than the window is taken to be so.
  const int judged = node.entry.judged;
  const int margin = least_margin + margin_per_turn * depth / turn_depth;
  if (narrow && !is_decided(window.alpha) &&
      (judged - margin >= window.beta || judged + margin <= window.alpha)) {
    return judged;
  }

  list_choices(node, depth);
  const int score = best_of_moves(node, depth, window);
  if (stopped_) return 0;
  node.entry.score = static_cast<std::int16_t>(moved_away(score, -ply));
  node.entry.depth = static_cast<std::int16_t>(depth);
  node.entry.bound = score <= window.alpha  ? Bound::upper
                     : score >= window.beta ? Bound::lower
                                            : Bound::exact;
  slot = node.entry;
  return score;
}

// Each move after the first is tried with a narrow window and less depth, and in full only if it
// then looks better. The same goes for replies.
int Search::best_of_moves(Node& node, int depth, Window window) {
  const State& state = line_.at(node.ply);
  int best = -beyond;
  for (int place = 0; place < node.moves.size() && best < window.beta && !stopped_; ++place) {
    bring_forward(node.moves, place, state, node.entry.best);
    const Choice move = node.moves[place];
    const int alpha = std::max(window.alpha, best);
    int score = beyond;
    if (place > 0 && (depth > node.cost || window.beta > alpha + 1)) {
      score = worst_of_replies(node, move, depth - late_reduction * place, {alpha, alpha + 1});
    }
    if (score > alpha) score = worst_of_replies(node, move, depth, {alpha, window.beta});
    best = std::max(best, score);
    if (score > alpha) node.entry.best = move;
    if (score >= window.beta) reward(node.moves, place, state, depth);
  }
  return best;
}

int Search::worst_of_replies(Node& node, Choice move, int depth, Window window) {
  const State& state = line_.at(node.ply);
  Choice& best_reply = node.entry.replies[move % 4];
  int worst = beyond;
  for (int place = 0; place < node.replies.size() && worst > window.alpha && !stopped_; ++place) {
    bring_forward(node.replies, place, state, best_reply);
    const Choice reply = node.replies[place];
    const int beta = std::min(window.beta, worst);
    int score = -beyond;
    if (place > 0 && (depth > node.cost || beta > window.alpha + 1)) {
      const int less = late_reduction * std::min(place, 2);
      score = score_after(node, move, reply, depth - less, {beta - 1, beta});
    }
    if (score < beta) score = score_after(node, move, reply, depth, {window.alpha, beta});
    worst = std::min(worst, score);
    if (score < beta) best_reply = reply;
    if (score <= window.alpha) reward(node.replies, place, state, depth);
  }
  return worst;
}

int Search::score_after(const Node& node, Choice move, Choice reply, int depth, Window window) {
  if (++nodes_ >= next_check_) check_budget();
  if (stopped_) return 0;
  Turn turn = node.turn;
  turn[reply / 4] = move_of(reply);
  turn[seat_] = move_of(move);
  const State& next = line_.play(node.ply, turn);
  const int ply = node.ply + 1;
  if (!is_alive(next, seat_)) {
    if (next.living == 0) return has_rivals_ ? drawn : ply - won;
    const bool is_feared = expects_sacrifices_ || node.ply == 0;
    if (is_feared || !is_sacrifice(node.ply, turn, reply / 4)) return ply - won;
    return std::max(node.entry.judged - sacrifice_risk, -max_judged);
  }
  if (has_rivals_ && next.living == 1U << seat_) return won - ply;
  if (next.turn >= config_.max_ticks) return has_rivals_ ? drawn : won - ply;
  return score_of(ply, depth - node.cost, window);
}

// Whether the rival meets this snake head-on, when they are of one length and it has another move.
bool Search::is_sacrifice(int ply, const Turn& turn, int rival) const {
  const State& state = line_.at(ply);
  const auto target_of = [&](int seat) {
    return single::beside(config_, state.snakes[seat].head, static_cast<int>(turn[seat]));
  };
  return state.snakes[rival].length == state.snakes[seat_].length &&
         target_of(rival) == target_of(seat_) && open_moves(state, config_, rival).size() > 1;
}

void Search::list_choices(Node& node, int depth) const {
  const State& state = line_.at(node.ply);
  node.moves.clear();
  node.replies.clear();
  for (const Move move : open_moves(state, config_, seat_)) {
    node.moves.push_back(choice_of(seat_, move));
  }
  const int nearest = nearest_rival(state, config_, seat_);
  if (nearest == nobody) {
    node.replies.push_back(choice_of(seat_, Move::up));  // its own move takes the place of this
    node.cost = cost_of_choices[node.moves.size()];
    return;
  }
  const auto moves_to = [&](int rival) {
    return offset_between(config_, state.snakes[seat_].head, state.snakes[rival].head).moves();
  };
  for (const Move move : open_moves(state, config_, nearest)) {
    node.replies.push_back(choice_of(nearest, move));
  }
  node.cost = cost_of_choices[node.moves.size()] + cost_of_choices[node.replies.size()];
  if (moves_to(nearest) <= 2) --node.cost;
  if (at_most_one(state.living ^ 1U << seat_)) return;

  const int reach = std::min(2 + 2 * (depth / turn_depth), 6);
  for (const int rival : Seats{state.living ^ 1U << seat_}) {
    node.turn[rival] = plain_move(state, rival);
    if (rival == nearest || moves_to(rival) > reach) continue;
    for (const Move move : open_moves(state, config_, rival)) {
      if (move != node.turn[rival] && !node.replies.full()) {
        node.replies.push_back(choice_of(rival, move));
      }
    }
  }
}

// A move toward open ground and food, and away from hazards and from the heads of other rivals.
Move Search::plain_move(const View& view, int seat) const {
  const Snake& snake = view.snakes[seat];
  Move best = Move::up;
  int best_worth = INT_MIN;
  for (const Move move : open_moves(view, config_, seat)) {
    const int spot = single::beside(config_, snake.head, static_cast<int>(move));
    if (single::off_board(config_, spot)) continue;
    constexpr std::array worth_by_blocked{6, 6, 5, 3, -20};
    int worth = worth_by_blocked[count_bits(single::blocked_moves(view, config_, spot))];
    if (single::food_at(view, spot)) worth += 3;
    if (single::hazards_at(view, spot) * config_.hazard_damage > 0) worth -= 4;
    for (const int other : Seats{view.living ^ 1U << seat}) {
      const Snake& rival = view.snakes[other];
      if (rival.length < snake.length) continue;
      if (offset_between(config_, spot, rival.head).moves() == 1) worth -= 8;
    }
    if (worth > best_worth) best = move;
    best_worth = std::max(best_worth, worth);
  }
  return best;
}

int Search::history_index(const View& view, Choice choice) {
  const int seat = choice / 4;
  return (seat * grid_bytes + view.snakes[seat].head) * 4 + choice % 4;
}

// Puts the most promising of the choices from `place` on at that place.
void Search::bring_forward(Choices& choices, int place, const View& view, Choice first) const {
  int best = place;
  int best_promise = INT_MIN;
  for (int at = place; at < choices.size(); ++at) {
    const int promise = choices[at] == first ? INT_MAX : history_[history_index(view, choices[at])];
    best = promise > best_promise ? at : best;
    best_promise = std::max(best_promise, promise);
  }
  std::swap(choices[place], choices[best]);
}

// The choice at `place` has settled a position, after those before it failed to.
void Search::reward(const Choices& choices, int place, const View& view, int depth) {
  constexpr int limit = 1024;
  const int bonus = std::clamp(32 + 4 * depth, 32, limit / 2);
  for (int at = 0; at <= place; ++at) {
    std::int16_t& history = history_[history_index(view, choices[at])];
    history += (at == place ? bonus : -bonus) - history * bonus / limit;
  }
}

}  // namespace agon::battlesnake::expert
