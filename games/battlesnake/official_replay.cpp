#include <nlohmann/json.hpp>

#include <algorithm>

#include "games/battlesnake/http/request_writer.h"
#include "games/battlesnake/official.h"
#include "games/battlesnake/saved_game.h"
#include "replay/playback.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon::battlesnake {
namespace {

// Of fatal moves, in one turn. That is all of them for seven snakes.
constexpr int guess_limit = 1 << 14;

// One for each turn, without gaps.
std::vector<SavedTurn> turns_in_order(SavedGame game) {
  std::vector<SavedTurn>& turns = game.turns;
  if (std::ranges::count(turns, turns[0].game_id, &SavedTurn::game_id) != std::ssize(turns)) {
    throw bad_input("it holds requests of several games. Save each game by itself.");
  }
  std::ranges::stable_sort(turns, {}, &SavedTurn::number);
  turns.erase(std::ranges::unique(turns, {}, &SavedTurn::number).begin(), turns.end());
  for (std::size_t next = 1; next < turns.size(); ++next) {
    const SavedTurn& turn = turns[next];
    if (turn.number == turns[next - 1].number + 1) continue;
    // An eliminated snake hears nothing more until the end of the game.
    if (next + 1 < turns.size() || !turn.you || turn.snakes[*turn.you].alive()) {
      throw bad_input("turn {} is missing, and a replay needs each one. Save the whole game.",
                      turns[next - 1].number + 1);
    }
    turns.pop_back();
  }
  return std::move(turns);
}

// As a snapshot lists them. What is above the board follows from the snakes.
std::vector<Cell> in_listed_order(std::vector<Cell> cells, const Config& config) {
  if (config.map == Map::snail_mode)
    std::erase_if(cells, [&](Cell cell) { return cell.y >= config.height; });
  std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  return cells;
}

Json json_of_cells(const std::vector<Cell>& cells) {
  Json list = Json::array();
  for (const Cell cell : cells) list.push_back({cell.x, cell.y});
  return list;
}

// Makes a replay of saved turns. They hold no moves, so it finds those that lead from each to the
// next under agon's rules. The food and hazards of the other engine's chance are imposed on it.
class ReplayBuilder {
 public:
  ReplayBuilder(const Game& game, const SavedTurn& first, int last_number) {
    // A request lists an eliminated snake only as `you`, which is then no part of the game.
    const bool living_only = first.you.has_value();
    const auto start = std::make_unique<Snapshot>();
    fill_snapshot(first, living_only, *start);
    for (const SavedSnake& snake : first.snakes) {
      if (living_only && !snake.alive()) continue;
      if (std::ranges::count(ids_, snake.id) > 0) {
        throw bad_input("two snakes have the id '{}'. Give each its own.", excerpt(snake.id));
      }
      ids_.push_back(snake.id);
      replay_.bots.push_back(snake.name);
    }
    Settings settings = first.settings;
    // The official engine has no last turn unless the game names one.
    if (last_number >= settings.max_ticks && settings.max_ticks == Settings().max_ticks) {
      settings.max_ticks = last_number + 1;
    }
    replay_.game = &game;
    replay_.seed = 1;
    replay_.settings = settings_text(settings, replay_.seats());
    simulation_ = simulate(replay_);
    simulation_->reset(replay_.seed);
    start->luck = state().luck;
    simulation_->restore(Value::of(*start));
    replay_.start = json_text(simulation_->snapshot());
  }

  [[nodiscard]] bool over() const { return simulation_->over(); }

  // Returns false, and adds nothing, if no moves lead to this turn.
  bool add(const SavedTurn& next) {
    const std::optional<std::string> moves = moves_to(next);
    if (!moves) return false;
    simulation_->step(*moves);
    replay_.actions += *moves;
    ++replay_.ticks;
    Json fields = Json::object();
    const Snapshot& reached = state();
    if (const auto food = in_listed_order(next.food, config());
        !std::ranges::equal(food, reached.food)) {
      fields["food"] = json_of_cells(food);
    }
    if (const auto hazards = in_listed_order(next.hazards, config());
        !std::ranges::equal(hazards, reached.hazards)) {
      fields["hazards"] = json_of_cells(hazards);
      fields["safe"] = nullptr;
    }
    if (fields.empty()) return true;
    replay_.imposed.push_back({replay_.ticks, json_text(fields)});
    impose(*simulation_, replay_.imposed.back().json);
    return true;
  }

  Replay finish() && {
    note_result(replay_, *simulation_);
    return std::move(replay_);
  }

 private:
  [[nodiscard]] const Config& config() const { return simulation_->config().as<Config>(); }
  [[nodiscard]] const Snapshot& state() const { return simulation_->snapshot().as<Snapshot>(); }

  [[nodiscard]] const SavedSnake* snake_in(const SavedTurn& turn, int seat) const {
    const auto found = std::ranges::find(turn.snakes, ids_[seat], &SavedSnake::id);
    return found == turn.snakes.end() ? nullptr : &*found;
  }

  // The move that a snake's next head shows. If there is none, they are all possible, and the
  // likeliest come first: those onto free cells, and last the one into its own neck.
  [[nodiscard]] std::vector<Move> possible_moves(int seat, const SavedSnake* next) const {
    const Snapshot& now = state();
    const Body& body = now.snakes[seat].body;
    if (body.empty()) return {Move::up};
    const auto target = [&](Move move) { return http::cell_after(config(), body[0], move); };
    for (const Move move : all_moves) {
      if (next != nullptr && !next->body.empty() && next->body[0] == target(move)) return {move};
    }
    std::vector<Move> moves(all_moves.begin(), all_moves.end());
    std::ranges::stable_sort(moves, {}, [&](Move move) {
      const Cell cell = target(move);
      const bool taken = std::ranges::any_of(now.snakes, [&](const ListedSnake& snake) {
        return std::ranges::count(snake.body, cell) > 0;
      });
      return std::pair(cell == body[1], taken || !on_board(config(), cell));
    });
    return moves;
  }

  [[nodiscard]] bool agrees_with(const SavedTurn& next) const {
    const Snapshot& reached = state();
    int living = 0;
    for (int seat = 0; seat < reached.snakes.size(); ++seat) {
      const ListedSnake& snake = reached.snakes[seat];
      const SavedSnake* saved = snake_in(next, seat);
      if (saved != nullptr && saved->alive()) {
        ++living;
        if (snake.health != saved->health || !std::ranges::equal(snake.body, saved->body))
          return false;
      } else if (!snake.body.empty() || (saved != nullptr && saved->cause != Cause::unknown &&
                                         saved->cause != snake.eliminated)) {
        return false;
      }
    }
    const auto is_left = [&](Cell item) { return std::ranges::count(next.food, item) > 0; };
    return living == std::ranges::count_if(next.snakes, &SavedSnake::alive) &&
           std::ranges::all_of(reached.food, is_left);
  }

  // As a Tape of one tick. The state is left as it was.
  std::optional<std::string> moves_to(const SavedTurn& next) {
    std::vector<std::vector<Move>> choices;
    std::int64_t guesses = 1;
    for (int seat = 0; seat < replay_.seats(); ++seat) {
      guesses *= std::ssize(choices.emplace_back(possible_moves(seat, snake_in(next, seat))));
    }
    const std::vector<std::byte> before(simulation_->state().begin(), simulation_->state().end());
    for (std::int64_t guess = 0; guess < std::min<std::int64_t>(guesses, guess_limit); ++guess) {
      std::string moves;
      std::int64_t digits = guess;
      for (const std::vector<Move>& possible : choices) {
        moves += static_cast<char>(possible[digits % std::ssize(possible)]);
        digits /= std::ssize(possible);
      }
      simulation_->step_without_chance(moves);
      const bool fits = agrees_with(next);
      simulation_->set_state(before);
      if (fits) return moves;
    }
    return std::nullopt;
  }

  Replay replay_;
  std::vector<std::string> ids_;  // by seat
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace

OfficialReplay official_replay(const Game& game, std::string_view text, const Path& path) {
  const std::vector<SavedTurn> turns = turns_in_order(read_saved_game(text, path, {}));
  int tick = 0;
  try {
    ReplayBuilder builder(game, turns[0], turns.back().number);
    for (tick = 1; tick < std::ssize(turns); ++tick) {
      // The official command line sends the last state once more, as the next turn.
      if (builder.over() && tick + 1 == std::ssize(turns)) break;
      if (!builder.over() && builder.add(turns[tick])) continue;
      const std::string reason = fmt::format(
          "turn {} cannot follow from the one before it, under the file's ruleset and settings",
          turns[tick].number);
      return {std::move(builder).finish(), Mismatch{tick, reason}};
    }
    return {std::move(builder).finish()};
  } catch (const Error& error) {
    throw error.within(fmt::format("turn {}", turns[tick].number));
  }
}

}  // namespace agon::battlesnake
