#include "runtime/env/env.h"

#include <algorithm>

#include "runtime/json_writer.h"
#include "runtime/opponents.h"
#include "runtime/text.h"

namespace agon {
namespace {

// A group is stepped and then observed, while its states are still in the nearest cache.
constexpr int largest_group = 32;

EnvOptions completed(EnvOptions options, const Simulation& rules) {
  if (options.envs < 1 || options.envs > env_limit)
    throw bad_input("envs is {}, but must be 1 to {}.", options.envs, env_limit);
  if (options.threads < 1 || options.threads > env_thread_limit)
    throw bad_input("threads is {}, but must be 1 to {}.", options.threads, env_thread_limit);
  if (!options.bots.empty() && std::ssize(options.bots) != rules.seats()) {
    throw bad_input("bots has a length of {}, but there are {}. List each, with None for an agent.",
                    options.bots.size(), counted(rules.seats(), "seat", "seats"));
  }
  const bool has_opponent = has_opponents(rules);
  if (options.reward == Reward::rank && !has_opponent)
    throw bad_input("the reward 'rank' needs an opponent. Use 'score', or add a seat.");
  options.reward = options.reward.value_or(has_opponent ? Reward::rank : Reward::score);
  options.threads = std::min(options.threads, options.envs);
  return options;
}

std::unique_ptr<bool[]> flags(std::size_t count) { return std::make_unique<bool[]>(count); }

// Writes one part of every action, with zeros for seats that are not acting. Returns the largest.
template <class Stored, class Number>
std::uint64_t pack_part(const Number* places, std::size_t parts, std::span<const bool> acting,
                        char* out, std::size_t action_bytes) {
  std::uint64_t largest = 0;
  for (const bool acts : acting) {
    const std::uint64_t place = static_cast<std::uint64_t>(*places) & -std::uint64_t{acts};
    const auto stored = static_cast<Stored>(place);
    largest = std::max(largest, place);
    std::memcpy(out, &stored, sizeof stored);
    places += parts;
    out += action_bytes;
  }
  return largest;
}

}  // namespace

std::unique_ptr<Env> make_env(const Simulation& rules, const EnvOptions& options) {
  return observations_of(rules.game()).make_env(rules, options);
}

Env::Env(const Simulation& rules, EnvOptions options, int lanes)
    : rules_(rules.game().simulate(rules.config(), rules.seats())),
      options_(completed(std::move(options), rules)),
      observer_(*rules_, options_.observation),
      seats_(rules.seats()),
      row_bytes_(seats_ * rules.game().action_type->size),
      slots_(options_.envs),
      extras_(options_.envs),
      scores_(place_of(options_.envs, 0)),
      given_(options_.envs * row_bytes_ + block_bytes, 0),
      group_size_(lanes * std::clamp(options_.envs / (4 * options_.threads * lanes), 1,
                                     largest_group / lanes)),
      pool_(options_.threads, (options_.envs + group_size_ - 1) / group_size_) {
  const std::size_t places = scores_.size();
  const std::size_t mask_size = observer_.actions().mask_size();
  const bool has_finals = options_.autoreset == Autoreset::same_step;
  arrays_ = {
      .observation = std::vector<std::byte>(places * observer_.bytes()),
      .final_observation = std::vector<std::byte>(has_finals ? places * observer_.bytes() : 0),
      .reward = std::vector<float>(places),
      .seed = std::vector<Seed>(options_.envs),
      .acting = flags(places),
      .out = flags(places),
      .cut_short = flags(places),
      .mask = flags(places * mask_size),
      .terminated = flags(options_.envs),
      .truncated = flags(options_.envs)};
  for (std::size_t place = 0; place < places; ++place)
    observer_.actions().flag_idle(&arrays_.mask[place * mask_size]);
  for (int env = 0; env < options_.envs; ++env) {
    extras_[env].run_seed = options_.seed;
    slots_[env].agents = Seats::first(seats_);
    if (options_.bots.empty()) continue;
    extras_[env].simulation = rules.game().simulate(rules.config(), seats_);
    slots_[env].state = const_cast<std::byte*>(extras_[env].simulation->state().data());
    seat_bots(env, options_.bots);
  }
}

void Env::seat_bots(int env, std::span<const std::string> bots) {
  extras_[env].bots.clear();
  slots_[env].agents = {};
  for (int seat = 0; seat < seats_; ++seat) {
    extras_[env].bots.push_back(bots[seat].empty() ? nullptr : rules_->game().make_bot(bots[seat]));
    if (bots[seat].empty()) slots_[env].agents.add(seat);
  }
}

void Env::start_bots(int env) {
  const Extras& extras = extras_[env];
  FixedVector<Bot*, seat_limit> seated;
  for (const std::unique_ptr<Bot>& bot : extras.bots) seated.push_back(bot.get());
  for (const int seat : Seats::first(seats_).without(slots_[env].agents))
    seated[seat]->start({*extras.simulation, seat, bot_seed(arrays_.seed[env], seat), 0, seated});
}

void Env::ask_bots(int env, char* row) {
  const Simulation& simulation = *extras_[env].simulation;
  const std::size_t bytes = row_bytes_ / seats_;
  const Seats acting = simulation.acting();
  if ((acting & slots_[env].agents).empty()) std::fill_n(row, row_bytes_, 0);
  for (const int seat : acting.without(slots_[env].agents)) {
    const LegalActions* legal = simulation.legal(seat);
    const ActionBits action =
        extras_[env].bots[seat]->play(simulation.view(seat).data(), slots_[env].ticks);
    if (legal != nullptr && !legal->contains(action))
      throw bad_input("the bot in seat {} chose an action that is not legal. Mend it.", seat);
    std::memcpy(row + seat * bytes, &action, bytes);
  }
}

void Env::open_episode(int env, Seed seed) {
  Slot& slot = slots_[env];
  Extras& extras = extras_[env];
  if (started_) {
    extras.previous_seed = arrays_.seed[env];
    extras.previous_ticks = slot.ticks;
    extras.previous_tape.swap(slot.tape);
  }
  arrays_.seed[env] = seed;
  slot.ticks = 0;
  slot.out = {};
  slot.over = false;
  std::fill_n(&arrays_.out[place_of(env, 0)], seats_, false);
}

void Env::restart(int env) {
  Extras& extras = extras_[env];
  const Seed seed = match_seed(extras.run_seed, extras.matches++ * options_.envs + env);
  open_episode(env, seed);
  begin(env, seed);
}

void Env::restart_if_due(int env, int thread) {
  if (options_.autoreset != Autoreset::same_step) return;
  show(env, env + 1, thread);
  const std::size_t start = place_of(env, 0) * observer_.bytes();
  std::copy_n(arrays_.observation.data() + start, seats_ * observer_.bytes(),
              arrays_.final_observation.data() + start);
  restart(env);
}

void Env::clear_results(int first, int last) {
  std::fill_n(&arrays_.reward[place_of(first, 0)], place_of(last - first, 0), 0);
  std::fill_n(&arrays_.terminated[first], last - first, false);
  std::fill_n(&arrays_.truncated[first], last - first, false);
  std::fill_n(&arrays_.cut_short[place_of(first, 0)], place_of(last - first, 0), false);
}

void Env::change_seats(int env, Seats acting, Seats observed) {
  Slot& slot = slots_[env];
  const ActionSpace& actions = observer_.actions();
  for (const int seat : slot.observed.without(observed)) {
    std::fill_n(arrays_.observation.data() + place_of(env, seat) * observer_.bytes(),
                observer_.bytes(), std::byte{});
  }
  for (const int seat : Seats{slot.acting.bits ^ acting.bits}) {
    const std::size_t place = place_of(env, seat);
    bool* mask = &arrays_.mask[place * actions.mask_size()];
    arrays_.acting[place] = acting.contains(seat);
    acting.contains(seat) ? actions.flag_legal(nullptr, mask) : actions.flag_idle(mask);
  }
  slot.acting = acting;
  slot.observed = observed;
}

void Env::for_each_group(const std::function<void(int, int, int)>& work) {
  pool_.run([this, &work](int group, int thread) {
    work(group * group_size_, std::min((group + 1) * group_size_, options_.envs), thread);
  });
}

void Env::reset(std::optional<Seed> seed, std::span<const bool> chosen) {
  assert(chosen.empty() || std::ssize(chosen) == options_.envs);
  if (std::ranges::count(chosen, false) > 0) require_started();
  for_each_group([&](int first, int last, int thread) {
    for (int env = first; env < last; ++env) {
      if (!chosen.empty() && !chosen[env]) continue;
      if (seed) {
        extras_[env].run_seed = *seed;
        extras_[env].matches = 0;
      }
      clear_results(env, env + 1);
      restart(env);
    }
    show(first, last, thread);
  });
  started_ = true;
}

void Env::start(int env, const MatchStart& start, std::span<const std::string> bots) {
  assert(extras_[env].simulation != nullptr);
  require_started();
  seat_bots(env, bots);
  clear_results(env, env + 1);
  open_episode(env, start.seed);
  start.begin(*extras_[env].simulation);
  begin(env, std::nullopt);
  show(env, env + 1, /*thread=*/0);
}

template <class Number>
Error Env::out_of_range(std::span<const Number> actions, std::size_t part) const {
  const auto& parts = observer_.actions().parts();
  const auto value = [&](std::size_t place) { return actions[place * parts.size() + part]; };
  const auto is_wrong = [&](std::size_t place) {
    return arrays_.acting[place] &&
           std::cmp_greater_equal(static_cast<std::uint64_t>(value(place)), parts[part].values);
  };
  std::size_t place = 0;
  while (place + 1 < scores_.size() && !is_wrong(place)) ++place;
  return bad_input("the {} of seat {} in env {} is {}, but must be 0 to {}.",
                   observer_.actions().names()[part].first, place % seats_, place / seats_,
                   value(place), parts[part].values - 1);
}

void Env::require_legal() {
  const Type& type = *rules_->game().action_type;
  for (int env = 0; env < options_.envs; ++env) {
    for (const int seat : slots_[env].acting) {
      ActionBits action = 0;
      std::memcpy(&action, &given_[place_of(env, seat) * type.size], type.size);
      if (is_legal(env, seat, action)) continue;
      throw bad_input("the action {} of seat {} in env {} is not legal. Choose one from the mask.",
                      json_text(action_value(type, action)), seat, env);
    }
  }
}

template <class Number>
void Env::take(std::span<const Number> actions) {
  require_started();
  const auto& parts = observer_.actions().parts();
  assert(actions.size() == scores_.size() * parts.size());
  const std::span<const bool> acting(arrays_.acting.get(), scores_.size());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const auto& [offset, size, values] = parts[index];
    const auto pack =
        size == 1 ? pack_part<std::uint8_t, Number> : pack_part<std::uint16_t, Number>;
    const std::uint64_t largest =
        pack(&actions[index], parts.size(), acting, &given_[offset], row_bytes_ / seats_);
    if (std::cmp_greater_equal(largest, values)) throw out_of_range(actions, index);
  }
  if (rules_->game().has_illegal_actions) require_legal();

  for_each_group([this](int first, int last, int thread) {
    if (options_.autoreset == Autoreset::disabled) {
      std::fill_n(&arrays_.reward[place_of(first, 0)], place_of(last - first, 0), 0);
    } else {
      clear_results(first, last);
    }
    advance(first, last, thread);
    show(first, last, thread);
  });
}

void Env::step(std::span<const std::uint8_t> actions) { take(actions); }
void Env::step(std::span<const std::int64_t> actions) { take(actions); }

void Env::require_started() const {
  if (!started_) throw bad_input("no match has started. Call reset() first, for every env.");
}

void Env::require_env(int env) const {
  if (env < 0 || env >= options_.envs)
    throw bad_input("there is no env {}. Choose one from 0 to {}.", env, options_.envs - 1);
  require_started();
}

Object Env::snapshot(int env) const {
  require_env(env);
  return snapshot_of(env);
}

Episode Env::episode(int env) const {
  require_env(env);
  if (!options_.keeps_episodes)
    throw bad_input("no actions were kept. Make the Env with replays=True.");
  const Slot& slot = slots_[env];
  return {arrays_.seed[env], slot.ticks, Tape(slot.tape).substr(0, slot.ticks * row_bytes_)};
}

Episode Env::previous_episode(int env) const {
  static_cast<void>(episode(env));
  const Extras& extras = extras_[env];
  if (extras.previous_ticks < 0)
    throw bad_input("env {} is in its first match, so there is no previous one.", env);
  return {extras.previous_seed, extras.previous_ticks,
          Tape(extras.previous_tape).substr(0, extras.previous_ticks * row_bytes_)};
}

}  // namespace agon
