#include "games/battlesnake/review/review.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "games/battlesnake/bots/expert/search.h"
#include "games/battlesnake/review/prover.h"
#include "replay/notes.h"
#include "replay/playback.h"

namespace agon::battlesnake::review {
namespace {

using expert::chance_of;
using expert::RatedMove;
using expert::RatedMoves;

// A move that does not lose outright is a blunder if it costs this much of the chance to win.
constexpr double least_cost = 0.3;
// With less of a chance than this there is little to throw away, so a mere judgement is left out.
constexpr double least_stake = 0.05;
// Budgets, as multiples of a review's nodes. The move that lost the match gets the larger ones.
constexpr int second_look = 4;
constexpr int last_way_out_look = 20;
constexpr int quick_proof = 4;
constexpr int full_proof = 400;
// Food can put off a loss, so a proof may take this many turns more than the search saw.
constexpr int spare_turns = 12;
constexpr std::string_view mark_start = "blunders";

constexpr bool is_loss(int score) { return score < -expert::max_judged; }
constexpr int loss_in(int turns) { return turns - expert::won; }

// Goes through one snake's moves from its last to its first. So when it comes to a move, it knows
// whether the position that followed was lost, which may be too far off for a search to see.
class SeatReview {
 public:
  SeatReview(const Config& config, int seat, int nodes)
      : seat_(seat),
        nodes_(nodes),
        search_(config, expert::trained_networks(), seat, {nodes_ * last_way_out_look}, /*seed=*/1),
        prover_(config) {}

  // The snake went out in the turn that comes next.
  void note_exit() {
    later_score_ = loss_in(0);
    doomed_ = true;
  }

  std::optional<Blunder> judge(const View& view, Move played) {
    played_ = played;
    rate(view, doomed_ ? last_way_out_look : 1);
    if (!doomed_ && !better_moves().empty()) rate(view, second_look);
    Blunder blunder{.seat = seat_, .played = played, .better = better_moves(), .fatal = doomed_};
    if (!blunder.better.empty() && is_loss(played_score())) prove(view, blunder);

    later_score_ = moves_[0].score;
    if (blunder.better.empty()) return std::nullopt;
    doomed_ = false;
    blunder.best_chance = chance_of(moves_[0].score);
    if (blunder.best_chance < least_stake && !blunder.fatal && !blunder.out_within)
      return std::nullopt;
    blunder.played_chance = chance_of(played_score());
    return blunder;
  }

  // Of the position that was judged last.
  [[nodiscard]] double chance() const { return chance_of(later_score_); }

 private:
  void rate(const View& view, int effort) {
    moves_ = search_.rate_moves(view, {nodes_ * effort});
    for (RatedMove& move : moves_) {
      if (move.move == played_ && is_loss(later_score_) && !is_loss(move.score)) {
        move.score = std::min(later_score_ + 1, loss_in(expert::max_plies));
      }
    }
    sort_moves();
  }

  void sort_moves() { std::ranges::stable_sort(moves_, std::greater(), &RatedMove::score); }

  [[nodiscard]] int played_score() const {
    const auto* found = std::ranges::find(moves_, played_, &RatedMove::move);
    return found == moves_.end() ? loss_in(1) : found->score;
  }

  [[nodiscard]] std::vector<Move> better_moves() const {
    const int played = played_score();
    const auto gain = [&](const RatedMove& move) {
      return chance_of(move.score) - chance_of(played);
    };
    std::vector<Move> better;
    if (!is_loss(played) && gain(moves_[0]) < least_cost) return better;
    for (const RatedMove& move : moves_) {
      if (is_loss(played) ? !is_loss(move.score) : gain(move) >= least_cost / 2) {
        better.push_back(move.move);
      }
    }
    return better;
  }

  // The search skips lines that look dull, so the better moves are put to the same test.
  void prove(const View& view, Blunder& blunder) {
    const int turns = expert::won + played_score() + spare_turns;
    blunder.out_within = prover_.turns_to_lose(view, seat_, played_, turns,
                                               nodes_ * (doomed_ ? full_proof : quick_proof));
    if (!blunder.out_within) return;
    for (RatedMove& move : moves_) {
      if (is_loss(move.score)) continue;
      const auto out_within =
          prover_.turns_to_lose(view, seat_, move.move, *blunder.out_within, nodes_ * quick_proof);
      if (out_within) move.score = loss_in(*out_within);
    }
    sort_moves();
    blunder.better = better_moves();
  }

  int seat_;
  std::int64_t nodes_;
  expert::Search search_;
  Prover prover_;

  Move played_ = Move::up;
  RatedMoves moves_;
  int later_score_ = 0;
  bool doomed_ = false;  // it went out, and had no way out in any later position
};

void review_seat(Playback& playback, int seat, int nodes, Review& review) {
  const Replay& replay = playback.replay();
  const Simulation& simulation = playback.simulation();
  const auto view_at = [&](int tick) -> const View& {
    playback.seek(tick);
    return simulation.view(seat).as<View>();
  };
  const Forfeit* forfeit = forfeit_of(replay.forfeits, seat);
  const int end = forfeit == nullptr ? replay.ticks : forfeit->tick;

  SeatReview judge(simulation.config().as<Config>(), seat, nodes);
  Series& chances = review.chances[seat];
  chances.name = "winning";
  for (int tick = end - 1; tick >= 0; --tick) {
    const Seats next{view_at(tick + 1).living};
    const View& view = view_at(tick);
    if (!is_alive(view, seat)) continue;
    // Snakes that go out together at the end have drawn.
    if (!next.contains(seat) && (!next.empty() || replay.seats() == 1)) judge.note_exit();
    if (std::optional<Blunder> blunder = judge.judge(view, replay.action(tick, seat).as<Move>())) {
      blunder->tick = tick;
      review.blunders.push_back(*std::move(blunder));
    }
    chances.samples.push_back({tick, std::round(100 * judge.chance())});
  }
  std::ranges::reverse(chances.samples);
}

}  // namespace

Review review_match(const Replay& replay, Seats seats, int nodes) {
  Review review;
  review.chances.resize(replay.seats());
  Playback playback(replay);
  for (const int seat : seats) review_seat(playback, seat, nodes, review);
  std::ranges::stable_sort(review.blunders, {}, &Blunder::tick);
  return review;
}

std::string better_text(const Blunder& blunder) {
  std::vector<std::string_view> names;
  for (const Move move : blunder.better) names.push_back(name_of(move));
  return fmt::format("{}", fmt::join(names, " or "));
}

void annotate(Replay& replay, const Review& review) {
  for (int seat = 0; seat < replay.seats(); ++seat) {
    if (review.chances[seat].samples.empty()) continue;
    add_series(replay, seat, review.chances[seat]);
    std::erase_if(replay.marks, [&](const Mark& mark) {
      return mark.seat == seat && mark.text.starts_with(mark_start);
    });
  }
  for (const Blunder& blunder : review.blunders) {
    add_mark(replay,
             {blunder.tick, blunder.seat,
              fmt::format("{} with {} ({}): {} was better", mark_start, name_of(blunder.played),
                          blunder.out_within ? "proven" : "judged", better_text(blunder))});
  }
}

void annotate_all_seats(Replay& replay) {
  annotate(replay, review_match(replay, Seats::first(replay.seats()), usual_nodes));
}

}  // namespace agon::battlesnake::review
