#include "live/live_game.h"

#include <random>

#include "bots/redactor.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

constexpr auto farewell_time = std::chrono::seconds(1);

std::uint64_t random_id() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>()(entropy);
}

}  // namespace

bool is_reserved(const Hooks& hooks, Key pressed) {
  return std::u32string_view(U" +=-:qQ?\t").find(pressed) != std::u32string_view::npos ||
         pressed == hooks.pause_key ||
         (hooks.command_for != nullptr && !hooks.command_for(pressed).empty());
}

LiveGame::LiveGame(const Game& game, const Hooks& hooks, Object config, int seats, Seed seed,
                   const BotLimits& limits)
    : hooks_(hooks),
      config_(std::move(config)),
      seed_(seed),
      limits_(limits),
      match_id_(random_id()),
      simulation_(game.simulate(config_.value(), seats)),
      recording_(std::in_place, *simulation_, seed),
      players_(seats),
      names_(seats),
      last_names_(seats) {}

std::unique_ptr<BotHost> LiveGame::load(const Entrant& entrant) {
  using enum BotHost::Purpose;
  try {
    auto host = std::make_unique<BotHost>(*simulation_, entrant, limits_,
                                          tick() == 0 ? play_from_the_start : join);
    if (on_load) on_load(*host);
    loaded_.push_back(entrant);
    return host;
  } catch (const Error& error) {
    throw error_of_bot(error, simulation_->game(), entrant);
  }
}

void LiveGame::take_seat(int number, std::string_view name, Player player) {
  std::string unique(name);
  for (int repeat = 2; std::ranges::count(names_, unique) > 0; ++repeat) {
    unique = fmt::format("{}-{}", name, repeat);
  }
  names_[number] = last_names_[number] = unique;
  players_[number] = std::move(player);
}

void LiveGame::seat(int number, std::string_view name, std::unique_ptr<Person> person) {
  take_seat(number, name, {.person = std::move(person)});
}

void LiveGame::seat(int number, const Entrant& entrant) {
  take_seat(number, entrant.name, {.bot = load(entrant)});
}

std::string LiveGame::take_open_seat(std::string_view name, Player player) {
  const int number = hooks_.open_seat(*this);
  take_seat(number, name, std::move(player));
  return fmt::format("{} takes seat {}.", names_[number], number);
}

std::string LiveGame::admit(std::unique_ptr<Person> person) {
  return take_open_seat("human", {.person = std::move(person)});
}

std::string LiveGame::admit(const Entrant& entrant) {
  return take_open_seat(entrant.name, {.bot = load(entrant)});
}

void LiveGame::dismiss(int seat) {
  players_[seat] = {};
  names_[seat].clear();
}

void LiveGame::apply(Value event) {
  recording_->apply(event);
  if (tick() == 0) opening_events_.emplace_back(event);
  ++question_;
}

void LiveGame::force(int seat, ActionBits action) {
  if (simulation_->over() || !simulation_->acting().contains(seat)) {
    throw bad_input("seat {} is not in play. Give the number of one that is.", seat);
  }
  players_[seat].forced_action = action;
}

void LiveGame::change_setting(std::string_view assignment) {
  if (tick() > 0) throw bad_input("play has begun. Change settings before it, as with --set.");
  Object config = config_;
  assign(config, assignment, "setting");
  const std::string_view vacancies = hooks_.vacancy_setting;
  if (!vacancies.empty() &&
      config.value()[vacancies].integer() != config_.value()[vacancies].integer()) {
    throw bad_input("{} follows from the players. Give --seats instead.", vacancies);
  }
  auto simulation = simulation_->game().simulate(config.value(), simulation_->seats());
  Recording recording(*simulation, seed_);
  for (const Object& event : opening_events_) recording.apply(event.value());
  config_ = std::move(config);
  simulation_ = std::move(simulation);
  recording_ = std::move(recording);
  for (Player& player : players_) player.started = false;
  ++question_;
}

bool LiveGame::press(Key pressed) {
  if (keys_.full()) return false;
  keys_.push_back(pressed);
  for (Player& player : players_) {
    if (!player.unread_keys.full()) player.unread_keys.push_back(pressed);
  }
  return true;
}

bool LiveGame::ask_bots(bool last_call) {
  bool ready = true;
  for (int seat = 0; seat < simulation_->seats(); ++seat) {
    Player& player = players_[seat];
    if (!player.bot) continue;
    BotHost& bot = *player.bot;
    const bool busy = bot.busy();
    if (bot.fault()) continue;
    const bool acting = simulation_->acting().contains(seat);
    if (!busy && !player.started) {
      bot.start(*simulation_, seat, bot_seed(seed_, seat), match_id_, names_);
      player.started = true;
    } else if (!busy && acting && !bot.was_asked(question_) && (last_call || !bot.reads_keys())) {
      bot.ask(*simulation_, tick(), std::exchange(player.unread_keys, {}), question_);
    }
    ready = ready && (!acting || bot.answer_to(question_));
  }
  return ready;
}

bool LiveGame::has_bot_that_reads_keys() const {
  return std::ranges::any_of(players_,
                             [](const Player& each) { return each.bot && each.bot->reads_keys(); });
}

ActionBits LiveGame::action_of(int seat) {
  Player& player = players_[seat];
  if (player.person) return player.person->act(*simulation_, seat, keys_);
  if (!player.bot || player.bot->fault() || !simulation_->acting().contains(seat)) {
    player.unread_keys.clear();
    return 0;
  }
  if (const std::optional<ActionBits> answer = player.bot->answer_to(question_)) return *answer;
  ++player.late_moves;
  return hooks_.late_action != nullptr ? hooks_.late_action(player.last_action) : 0;
}

std::string LiveGame::step() {
  std::vector<ActionBits> actions;
  std::vector<Forfeit> leaving;
  std::string news;
  for (int seat = 0; seat < simulation_->seats(); ++seat) {
    Player& player = players_[seat];
    player.last_action = action_of(seat);
    actions.push_back(std::exchange(player.forced_action, {}).value_or(player.last_action));
    if (!player.bot || !player.bot->fault() || recording_->forfeited().contains(seat)) continue;
    const Fault& fault = *player.bot->fault();
    leaving.push_back({tick(), seat, fault});
    viewer::add_line(news, fmt::format("{} forfeits ({}): {}", names_[seat], name_of(fault.kind),
                                       excerpt(fault.detail)));
  }
  recording_->step(actions, leaving);
  keys_.clear();
  ++question_;
  return news;
}

Replay LiveGame::finish() {
  Replay replay = recording_->replay(last_names_);
  const auto all_told = [&] {
    bool done = true;
    for (int seat = 0; seat < simulation_->seats(); ++seat) {
      Player& player = players_[seat];
      if (!player.bot) continue;
      if (!player.bot->busy() && std::exchange(player.started, false)) {
        player.bot->end(*simulation_, replay.placings[seat]);
      }
      done = done && !player.started && !player.bot->busy();
    }
    return done;
  };
  wait_for(all_told, Clock::now() + farewell_time);
  for (int seat = 0; seat < simulation_->seats(); ++seat) {
    Player& player = players_[seat];
    if (!player.bot) continue;
    SeatNotes notes{player.bot->notes(), seat};
    notes.missed_moves = std::max(notes.missed_moves, player.late_moves);
    if (!notes.log.empty() || notes.missed_moves > 0) replay.notes.push_back(std::move(notes));
    player.bot.reset();
  }
  Redactor(simulation_->game(), loaded_).clean(replay);
  return replay;
}

}  // namespace agon::live
