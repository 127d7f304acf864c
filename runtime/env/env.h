#pragma once

#include <optional>
#include <string>

#include "runtime/env/observer.h"
#include "runtime/env/thread_pool.h"
#include "runtime/error.h"
#include "runtime/match_start.h"

namespace agon {

inline constexpr int env_limit = 1 << 20;
inline constexpr int env_thread_limit = 256;

// When a finished match gives way to a new one. These are Gymnasium's three modes.
enum class Autoreset : std::uint8_t { next_step, same_step, disabled };
constexpr auto names_of(Autoreset) { return name_list("next-step", "same-step", "disabled"); }

// `rank` is a seat's lead_over_opponents, paid once. `score` is the change in its score.
enum class Reward : std::uint8_t { rank, score };
constexpr auto names_of(Reward) { return name_list("rank", "score"); }

struct EnvOptions {
  int envs = 1;
  std::string observation;  // see Observer
  Seed seed = 1;
  std::optional<Reward> reward;  // `rank` if there is an opponent, and otherwise `score`
  Autoreset autoreset = Autoreset::next_step;
  int threads = 1;
  std::vector<std::string> bots;  // by seat: a built-in bot, or nothing for an agent
  bool keeps_episodes = true;
};

// What an Env shows after each call, by env and then by seat. The arrays never move.
struct EnvArrays {
  std::vector<std::byte> observation;
  std::vector<std::byte> final_observation;  // of a match that restarted in the same step
  std::vector<float> reward;
  std::vector<Seed> seed;  // of each env's present match
  std::unique_ptr<bool[]> acting;
  std::unique_ptr<bool[]> out;        // the seat's match is at an end, even if others play on
  std::unique_ptr<bool[]> cut_short;  // the agent was still in its match when that was truncated
  std::unique_ptr<bool[]> mask;
  std::unique_ptr<bool[]> terminated;
  std::unique_ptr<bool[]> truncated;
};

// One match of an env, as far as it has got.
struct Episode {
  Seed seed = 0;
  int ticks = 0;
  Tape actions;  // valid until the next step
};

// Many matches of one game, stepped together for agents that learn. An *env* is the place of one
// match after another. Match k of env i has the seed that a run gives its seed k * envs + i, and
// envs share nothing that changes, so the count of threads decides no result.
//
// Built-in bots may fill seats. A step then plays on until an agent has to act again.
//
// This class does all that need not know the game. EnvOf has the loop that is compiled for each.
class Env {
 public:
  virtual ~Env() = default;

  [[nodiscard]] const Simulation& rules() const { return *rules_; }
  [[nodiscard]] const EnvOptions& options() const { return options_; }
  [[nodiscard]] const Observer& observer() const { return observer_; }
  [[nodiscard]] const EnvArrays& arrays() const { return arrays_; }

  // Starts the next match in each env, or in those that `chosen` flags. With a seed, they count
  // their matches from 0 again.
  void reset(std::optional<Seed> seed = {}, std::span<const bool> chosen = {});

  // Starts a given match in one env, with these bots by seat. The options must list bots too.
  void start(int env, const MatchStart& start, std::span<const std::string> bots);

  // Takes a number for each part of each seat's action, and ignores the seats that are not acting.
  // Throws bad input, and changes nothing, if an action is out of range or not legal.
  void step(std::span<const std::uint8_t> actions);
  void step(std::span<const std::int64_t> actions);

  // These throw bad input if there is no such env or episode.
  [[nodiscard]] Object snapshot(int env) const;
  [[nodiscard]] Episode episode(int env) const;
  [[nodiscard]] Episode previous_episode(int env) const;

 protected:
  // Rows of actions are copied in blocks, so what holds them has this much to spare.
  static constexpr std::size_t block_bytes = 8;

  // What each step reads of an env.
  struct Slot {
    void* state = nullptr;
    int ticks = 0;
    Seats agents;
    Seats acting;    // as the arrays have it
    Seats observed;  // the seats whose observations may not be zeros
    Seats out;
    bool over = true;
    std::string tape;  // longer than its ticks need
  };

  // The rest of it. A bot may look at its match through a Simulation, so an env with bots keeps its
  // state inside one.
  struct Extras {
    Seed run_seed = 0;
    std::int64_t matches = 0;
    std::unique_ptr<Simulation> simulation;
    std::vector<std::unique_ptr<Bot>> bots;  // by seat; null for an agent
    Seed previous_seed = 0;
    int previous_ticks = -1;
    std::string previous_tape;
  };

  // `advance` is given whole runs of `lanes` envs, as far as there are that many.
  Env(const Simulation& rules, EnvOptions options, int lanes);

  // For the envs from `first` up to `last`, these take a step, and write observations and masks.
  virtual void advance(int first, int last, int thread) = 0;
  virtual void show(int first, int last, int thread) = 0;
  // Resets the state if there is a seed, and lets the bots play up to an agent's turn.
  virtual void begin(int env, std::optional<Seed> seed) = 0;
  [[nodiscard]] virtual bool is_legal(int env, int seat, ActionBits action) = 0;
  [[nodiscard]] virtual Object snapshot_of(int env) const = 0;

  void restart(int env);
  // For a match that has just ended.
  void restart_if_due(int env, int thread);
  void start_bots(int env);
  // Adds the actions of the bots to a row, and takes out those of agents that are not acting.
  void ask_bots(int env, char* row);
  // Puts the given actions in the tape's next row, and returns that.
  [[gnu::always_inline]] char* take_actions(int env) {
    Slot& slot = slots_[env];
    const std::size_t bytes = row_bytes_;
    const std::size_t start = options_.keeps_episodes ? slot.ticks * bytes : 0;
    if (start + bytes + block_bytes > slot.tape.size()) [[unlikely]]
      slot.tape.resize(2 * (start + bytes + block_bytes));
    char* row = &slot.tape[start];
    const char* given = &given_[env * bytes];
    for (std::size_t at = 0; at < bytes; at += block_bytes)
      std::memcpy(row + at, given + at, block_bytes);
    return row;
  }
  // Brings the flags up to date, and blanks what the other seats were last shown.
  void change_seats(int env, Seats acting, Seats observed);

  [[nodiscard]] std::size_t place_of(int env, int seat) const {
    return static_cast<std::size_t>(env) * seats_ + seat;
  }

  std::unique_ptr<Simulation> rules_;
  EnvOptions options_;
  Observer observer_;
  int seats_;
  std::size_t row_bytes_;
  EnvArrays arrays_;
  std::vector<Slot> slots_;
  std::vector<Extras> extras_;
  std::vector<std::int64_t> scores_;  // by env and seat, as far as they have been paid
  std::string given_;  // the agents' actions in this step, by env; zeros if not acting

 private:
  template <class Number>
  void take(std::span<const Number> actions);
  template <class Number>
  [[nodiscard]] Error out_of_range(std::span<const Number> actions, std::size_t part) const;
  void require_legal();
  void require_started() const;
  void require_env(int env) const;
  void seat_bots(int env, std::span<const std::string> bots);
  void open_episode(int env, Seed seed);
  void clear_results(int first, int last);
  void for_each_group(const std::function<void(int first, int last, int thread)>& work);

  bool started_ = false;
  int group_size_;
  ThreadPool pool_;
};

// Only the settings of `rules` are used. Throws bad input for options that do not fit the game.
std::unique_ptr<Env> make_env(const Simulation& rules, const EnvOptions& options);

}  // namespace agon
