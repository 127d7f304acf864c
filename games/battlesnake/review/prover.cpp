#include "games/battlesnake/review/prover.h"

#include <algorithm>
#include <climits>

#include "runtime/checksum.h"

namespace agon::battlesnake::review {
namespace {

using expert::Turn;

// Food never appears beside a head, except across a wrapped edge and in the arcade maze.
int first_fed_ply(const Config& config) {
  const FoodRule rule = facts_of(config.map).food;
  const bool spawns = rule == FoodRule::castle || config.food_chance > 0 || config.minimum_food > 0;
  if (!spawns || rule == FoodRule::none || config.constrictor) return INT_MAX;
  return config.wrapped || rule == FoodRule::arcade ? 1 : 2;
}

int turns_of_known_hazards(const View& view, const Config& config) {
  if (facts_of(config.map).hazards_change && config.map != Map::snail_mode) return 1;
  return config.royale && view.until_shrink > 0 ? view.until_shrink : INT_MAX;
}

int spot_after(const Config& config, const State& state, int seat, const Turn& turn) {
  return single::beside(config, state.snakes[seat].head, static_cast<int>(turn[seat]));
}

std::string_view bytes_of(const std::uint8_t* bytes, int size) {
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

}  // namespace

Prover::Prover(const Config& config)
    : config_(config), first_fed_ply_(first_fed_ply(config)), known_(1 << 17) {}

std::optional<int> Prover::turns_to_lose(const View& view, int seat, Move move, int most_turns,
                                         std::int64_t nodes) {
  seat_ = seat;
  nodes_left_ = nodes;
  const auto has_hazard = [](std::uint8_t cell) { return cell >> hazard_shift != 0; };
  hazards_matter_ = config_.map_acts || std::ranges::any_of(view.cells, has_hazard);
  most_turns = std::min(most_turns, turns_of_known_hazards(view, config_));
  for (turns_ = 1; turns_ <= most_turns && nodes_left_ > 0; ++turns_) {
    ++attempt_;
    if (some_reply_beats(State{view}, /*ply=*/0, {&move, 1})) return turns_;
  }
  return std::nullopt;
}

// Here and below, false only means that there is no proof.
bool Prover::is_lost(const State& state, int ply) {
  if (ply == turns_ || Battlesnake::over(state, config_)) return false;
  const std::uint64_t key = key_of(state, ply) << 1;
  std::uint64_t& known = known_[(key >> 1) % known_.size()];
  if ((known ^ key) <= 1) return (known & 1) != 0;
  // A move into a wall or a body is tried too, as it may take the last rival along.
  const bool lost = some_reply_beats(state, ply, all_moves);
  known = key | (lost ? 1 : 0);
  return lost;
}

// Whether one choice of moves by the rivals beats every one of these moves.
bool Prover::some_reply_beats(const State& state, int ply, std::span<const Move> moves) {
  const Seats rivals{state.living ^ 1U << seat_};
  std::array<FixedVector<Move, 4>, max_snakes> open;
  std::int64_t replies = 1;
  for (const int rival : rivals) {
    open[rival] = expert::open_moves(state, config_, rival);
    replies *= open[rival].size();
  }
  Turn turn{};
  for (std::int64_t reply = 0; reply < replies && nodes_left_ > 0; ++reply) {
    std::int64_t digits = reply;
    for (const int rival : rivals) {
      turn[rival] = open[rival][static_cast<int>(digits % open[rival].size())];
      digits /= open[rival].size();
    }
    const auto loses = [&](Move move) {
      turn[seat_] = move;
      return is_lost_after(state, ply, turn);
    };
    if (std::ranges::all_of(moves, loses)) return true;
  }
  return false;
}

bool Prover::is_lost_after(const State& state, int ply, const Turn& turn) {
  const std::uint32_t finders = may_find_food(state, ply, turn).bits;
  // This counts through the subsets of `finders`.
  for (std::uint32_t fed = 0; --nodes_left_ > 0; fed = (fed - finders) & finders) {
    State next = state;
    for (const int seat : Seats{fed}) {
      const int spot = spot_after(config_, state, seat, turn);
      single::put_food(next, spot, !single::food_at(next, spot));
    }
    Battlesnake::step_without_chance(next, config_, turn);
    const bool lost =
        is_alive(next, seat_) ? is_lost(next, ply + 1) : next.living != 0 || config_.seats == 1;
    if (!lost || fed == finders) return lost;
  }
  return false;
}

Seats Prover::may_find_food(const State& state, int ply, const Turn& turn) const {
  Seats finders;
  if (ply < first_fed_ply_) return finders;
  for (const int seat : Seats{state.living}) {
    const int spot = spot_after(config_, state, seat, turn);
    bool taken = single::blocked_at(state, spot) || single::food_at(state, spot);
    for (const int other : Seats{state.living}) taken = taken || state.snakes[other].tail == spot;
    if (!taken) finders.add(seat);
  }
  return finders;
}

// Health that cannot run out in the turns that are left does not count, so that lines which differ
// only in when a snake ate are proven once.
std::uint64_t Prover::key_of(const State& state, int ply) const {
  std::uint64_t key = mix(attempt_ << 32 | ply << max_snakes | state.living);
  for (const int seat : Seats{state.living}) {
    Snake snake = state.snakes[seat];
    if (!hazards_matter_) snake.health = std::min<int>(snake.health, turns_ - ply + 1);
    key = mix(key ^ std::bit_cast<std::uint64_t>(snake));
  }
  key = checksum(bytes_of(state.hidden_hazards.begin(), state.hidden_hazards.size()), key);
  return checksum(bytes_of(state.cells.data(), config_.grid_size), key);
}

}  // namespace agon::battlesnake::review
