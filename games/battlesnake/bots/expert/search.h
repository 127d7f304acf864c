#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "games/battlesnake/bots/expert/line.h"

namespace agon::battlesnake::expert {

// A win scores this less the turns that it takes, and a loss the opposite.
inline constexpr int won = 30'000;
// It would rather play on than draw, unless it is well behind.
inline constexpr int drawn = -200;
constexpr bool is_decided(int score) { return score > max_judged || score < -max_judged; }

// The chance of winning that a score stands for.
double chance_of(int score);

// A search ends after so many turns played, or if `ms` is not 0, after that much CPU time.
struct Budget {
  std::int64_t nodes = 0;
  int ms = 0;
};

struct RatedMove {
  Move move = Move::up;
  int score = 0;
};
using RatedMoves = FixedVector<RatedMove, 4>;

// An alpha-beta search for one snake, deepened step by step. Moves are simultaneous, and it takes
// the careful view that in each turn the rivals know its move. No new food appears in it.
//
// Among several rivals, only one at a time departs from a plain, safe move, and only one that is
// near. That keeps the tree narrow, and does not credit them with plotting together. After this
// turn, it does not expect a rival to give its own life in a head-on collision either, since only
// the others gain by that.
class Search {
 public:
  // It allocates here, and never again. `budget` is the usual one, which sizes its table.
  Search(const Config& config, const Networks& networks, int seat, Budget budget, Seed seed);

  // The snake must be alive in a match that is not over.
  RatedMove best_move(const View& view, Budget budget);
  // Each of its open moves with an exact score, the best first. Here rivals stop at nothing.
  RatedMoves rate_moves(const View& view, Budget budget);

 private:
  // One snake's move, as its seat times 4 plus the move.
  using Choice = std::uint8_t;
  using Choices = FixedVector<Choice, 15>;
  static constexpr Choice no_choice = 255;

  enum class Bound : std::uint8_t { upper, lower, exact };

  // What is known of a position: an entry of the transposition table.
  struct Entry {
    std::uint32_t check = 0;  // the high half of its key
    std::int16_t score = 0;
    std::int16_t judged = 0;  // by the evaluator alone
    std::int16_t depth = 0;
    Bound bound = Bound::exact;
    Choice best = no_choice;
    std::array<Choice, 4> replies{no_choice, no_choice, no_choice, no_choice};  // by move
  };

  // A position whose moves are being tried.
  struct Node {
    int ply = 0;
    int cost = 0;  // the depth that a turn from here uses up
    Choices moves;
    Choices replies;
    Turn turn{};  // the moves of the rivals that do not reply
    Entry entry;
  };

  struct Window {
    int alpha;
    int beta;
  };

  void begin(const View& view, Budget budget);
  RatedMoves deepen(bool rate_all);
  Move best_gamble(RatedMove longest);
  RatedMove gamble(int ply, int turns, int depth);

  int score_of(int ply, int depth, Window window);
  int best_of_moves(Node& node, int depth, Window window);
  int worst_of_replies(Node& node, Choice move, int depth, Window window);
  int score_after(const Node& node, Choice move, Choice reply, int depth, Window window);

  [[nodiscard]] bool is_sacrifice(int ply, const Turn& turn, int rival) const;
  void list_choices(Node& node, int depth) const;
  [[nodiscard]] Move plain_move(const View& view, int seat) const;
  void bring_forward(Choices& choices, int place, const View& view, Choice first) const;
  void reward(const Choices& choices, int place, const View& view, int depth);
  [[nodiscard]] static int history_index(const View& view, Choice choice);
  void check_budget();

  const Config& config_;
  int seat_;
  Stream luck_;
  Line line_;
  std::unique_ptr<Evaluator> evaluator_;
  std::vector<Entry> table_;
  std::vector<std::int16_t> history_;  // how well each move from each spot has done, by seat

  Budget budget_;
  std::chrono::nanoseconds deadline_{};
  std::int64_t nodes_ = 0;
  std::int64_t next_check_ = 0;
  bool stopped_ = false;
  bool has_rivals_ = false;
  bool expects_sacrifices_ = false;
};

}  // namespace agon::battlesnake::expert
