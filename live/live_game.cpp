#include "live/live_game.h"

#include "bots/redactor.h"
#include "os/this_process.h"
#include "replay/notes.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

// A move that a bot itself counts as missed was late for the game too, so the two are not added.
void add_notes(BotNotes& all, const BotNotes& more) {
  append_notes(all, more);
  all.missed_moves = std::max(all.missed_moves, more.missed_moves);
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
      match_id_(random_bits()),
      simulation_(game.simulate(config_.value(), seats)),
      recording_(std::in_place, *simulation_, seed),
      players_(seats),
      names_(seats),
      last_names_(seats),
      notes_(seats) {}

std::unique_ptr<LiveBot> LiveGame::load(const Entrant& entrant) {
  simulation_->game().require(&Game::has_plain_state, "live play with a bot");
  using enum LiveBot::Purpose;
  try {
    auto bot = std::make_unique<LiveBot>(*simulation_, entrant, limits_,
                                         tick() == 0 ? play_from_the_start : join);
    if (on_load) on_load(*bot);
    loaded_.push_back(entrant);
    return bot;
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
  notes_[number].missed_moves = 0;
}

void LiveGame::seat(int number, std::string_view name, std::unique_ptr<Person> person) {
  take_seat(number, name, {.person = std::move(person)});
}

void LiveGame::seat(int number, const Entrant& entrant) {
  take_seat(number, entrant.name, {.bot = load(entrant)});
}

void LiveGame::seat_without_waiting(int number, const Entrant& entrant) {
  loaded_.push_back(entrant);
  take_seat(number, entrant.name,
            {.bot = std::make_unique<LiveBot>(*simulation_, entrant, limits_,
                                              LiveBot::Purpose::join_once_loaded)});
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

void LiveGame::release_bot(int seat) {
  Player& player = players_[seat];
  if (player.bot) leavers_.push_back({seat, std::move(player.bot), player.started});
}

void LiveGame::dismiss(int seat) {
  release_bot(seat);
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

Seats LiveGame::people() const {
  Seats seats;
  for (int seat = 0; seat < std::ssize(players_); ++seat) {
    if (players_[seat].person) seats.add(seat);
  }
  return seats;
}

bool LiveGame::press(Key pressed) {
  if (keys_.full()) return false;
  keys_.push_back(pressed);
  for (Player& player : players_) {
    if (!player.unread_keys.full()) player.unread_keys.push_back(pressed);
  }
  return true;
}

void LiveGame::hear_bots() {
  for (const Player& player : players_) {
    if (player.bot) player.bot->poll();
  }
  for (auto& [seat, bot, must_be_told] : leavers_) {
    bot->poll();
    if (!bot->busy() && std::exchange(must_be_told, false)) {
      Placings placings;
      place_seats(*simulation_, recording_->forfeits(), placings);
      bot->end(*simulation_, placings[seat]);
    }
    if (bot->busy()) continue;
    add_notes(notes_[seat], bot->notes());
    bot.reset();
  }
  std::erase_if(leavers_, [](const Leaver& leaver) { return !leaver.bot; });
}

Clock::time_point LiveGame::next_hearing() const {
  const bool thinking = std::ranges::any_of(
      players_, [](const Player& each) { return each.bot && each.bot->busy(); });
  return thinking ? Clock::now() + BotHost::look_interval : Clock::time_point::max();
}

bool LiveGame::ask_bots(bool last_call) {
  hear_bots();
  bool ready = true;
  for (int seat = 0; seat < simulation_->seats(); ++seat) {
    Player& player = players_[seat];
    if (!player.bot) continue;
    LiveBot& bot = *player.bot;
    const bool busy = bot.busy();
    if (bot.fault()) continue;
    const bool acting = simulation_->acting().contains(seat);
    if (!busy && !player.started) {
      bot.start(*simulation_, seat, bot_seed(seed_, seat), match_id_, names_);
      player.started = true;
    } else if (!busy && acting && !bot.was_asked(question_) && (last_call || !bot.reads_keys())) {
      bot.ask(*simulation_, tick(), std::exchange(player.unread_keys, {}), question_);
    }
    ready = ready && (!acting || bot.has_answered(question_));
  }
  return ready;
}

bool LiveGame::ask_people() {
  if (!waits_for_players(simulation_->game())) return true;
  bool ready = true;
  for (const int seat : simulation_->acting()) {
    Player& player = players_[seat];
    if (!player.person || player.forced_action) continue;
    const std::optional<ActionBits> action =
        keys_.empty() ? std::nullopt : player.person->take_turn(*simulation_, seat, keys_);
    const LegalActions* legal = simulation_->legal(seat);
    if (action && (legal == nullptr || legal->contains(*action))) player.forced_action = action;
    ready = ready && player.forced_action;
  }
  keys_.clear();
  return ready;
}

bool LiveGame::has_bot_that_reads_keys() const {
  return std::ranges::any_of(players_,
                             [](const Player& each) { return each.bot && each.bot->reads_keys(); });
}

ActionBits LiveGame::action_of(int seat) {
  Player& player = players_[seat];
  if (player.person) return player.person->act(*simulation_, seat, keys_);
  const std::optional<ActionBits> answer = player.bot ? player.bot->take_action() : std::nullopt;
  if (!player.bot || player.bot->fault() || !simulation_->acting().contains(seat)) {
    player.unread_keys.clear();
    return 0;
  }
  if (answer && (hooks_.takes_late_answers || player.bot->has_answered(question_))) return *answer;
  ++notes_[seat].missed_moves;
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

bool LiveGame::release_bots() {
  for (int seat = 0; seat < simulation_->seats(); ++seat) release_bot(seat);
  hear_bots();
  return leavers_.empty();
}

Replay LiveGame::replay() const {
  Replay replay = recording_->replay(last_names_);
  for (int seat = 0; seat < simulation_->seats(); ++seat) {
    SeatNotes notes{notes_[seat], seat};
    // A bot that hangs never hands in its log, but what it printed may show why.
    for (const Leaver& leaver : leavers_) {
      if (leaver.seat == seat) add_notes(notes, leaver.bot->notes());
    }
    notes.end_at(replay.ticks);
    if (!notes.empty()) replay.notes.push_back(std::move(notes));
  }
  Redactor(simulation_->game(), loaded_).clean(replay);
  return replay;
}

Replay LiveGame::finish() {
  wait_for([this] { return release_bots(); }, Clock::now() + time_to_end);
  Replay whole = replay();
  leavers_.clear();
  return whole;
}

}  // namespace agon::live
