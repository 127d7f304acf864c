#include "python/policy_run.h"

#include "bots/policy.h"
#include "replay/packing.h"
#include "runtime/text.h"
#include "tournament/openings.h"

namespace agon::python {
namespace {

constexpr auto storing_time = std::chrono::milliseconds(250);

Definition define_with(std::span<const std::string> policies, Choices choices, Games games) {
  const Game& game = find_game(games, choices.game);
  for (const Entrant& bot : choices.bots) {
    if (kind_of(game, bot).built_in) continue;
    throw bad_input(
        "only built-in bots can meet a policy here. For any other, make the policy a program with "
        "agon.run_bot and use `agon tournament`.");
  }
  std::vector<Entrant> bots;
  for (const std::string& name : policies)
    bots.push_back({.name = name, .spec = std::string(policy_prefix) + name});
  choices.bots.insert(choices.bots.begin(), bots.begin(), bots.end());
  return define(std::move(choices), games);
}

}  // namespace

PolicyRun::PolicyRun(Path path, std::span<const std::string> policies, Choices choices, Games games,
                     EnvOptions options)
    : path_(std::move(path)),
      definition_(define_with(policies, std::move(choices), games)),
      policies_(static_cast<int>(policies.size())),
      schedule_(definition_),
      simulation_(definition_.simulate()) {
  require_new_file(path_);
  options.envs = static_cast<int>(std::min<std::int64_t>(options.envs, schedule_.matches()));
  options.autoreset = Autoreset::disabled;
  options.bots.assign(definition_.seats, "");
  env_ = make_env(*simulation_, options);
  env_->reset();
  seated_.resize(env_->arrays().reward.size());
  playing_.resize(options.envs);
}

bool PolicyRun::refill() {
  has_moved_ = next_match_ > 0;
  const EnvArrays& arrays = env_->arrays();
  bool any_going = false;
  for (int env = 0; env < std::ssize(playing_); ++env) {
    if (!has_moved_) start_next(env);
    while (playing_[env] && (arrays.terminated[env] || arrays.truncated[env])) {
      take_finished(env);
      start_next(env);
    }
    any_going = any_going || playing_[env];
  }
  has_moved_ = has_moved_ || !any_going;
  if (has_moved_ && std::chrono::steady_clock::now() - stored_at_ > storing_time) store();
  return any_going;
}

void PolicyRun::start_next(int env) {
  if (next_match_ == schedule_.matches()) return playing_[env].reset();
  const Fixture fixture = schedule_[next_match_++];
  std::vector<std::string> bots;
  for (const int bot : fixture.bots)
    bots.push_back(bot < policies_ ? "" : definition_.bots[bot].spec);
  std::ranges::copy(fixture.bots, seated_.begin() + std::ptrdiff_t{env} * definition_.seats);
  playing_[env] = {fixture, draw_start(definition_, fixture, *simulation_)};
  env_->start(env, playing_[env]->start, bots);
}

void PolicyRun::take_finished(int env) {
  const auto& [fixture, start] = *playing_[env];
  const Episode episode = env_->episode(env);
  start.begin(*simulation_);
  simulation_->step(episode.actions);
  MatchRecord& record = unstored_.emplace_back(MatchRecord{fixture});
  record.ticks = episode.ticks;
  record.hash = simulation_->hash();
  place_seats(*simulation_, {}, record.placings);
  simulation_->tell_fates(record.fates);
  pack_actions(start.opening + std::string(episode.actions), record.packed_actions);
}

void PolicyRun::store() {
  if (!writer_) {
    create_run(path_, definition_);
    writer_.emplace(path_);
  }
  for (const MatchRecord& record : std::exchange(unstored_, {})) writer_->add(record);
  writer_->commit();
  writer_->checkpoint_if_due();
  stored_at_ = std::chrono::steady_clock::now();
}

void PolicyRun::finish() {
  if (!has_moved_) return;
  store();
  writer_->finish();
  writer_.reset();
  has_moved_ = false;
}

}  // namespace agon::python
