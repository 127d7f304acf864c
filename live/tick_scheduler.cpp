#include "live/tick_scheduler.h"

#include "os/interrupt.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

using std::chrono::milliseconds;
using viewer::Arguments;

constexpr int longest_delay_ms = 2000;

}  // namespace

TickScheduler::TickScheduler(LiveGame& game)
    : game_(game), delay_ms_(game.simulation().game().tick_ms), pace_(milliseconds(delay_ms_)) {}

void TickScheduler::set_delay(int delay_ms) {
  delay_ms_ = std::clamp(delay_ms, 0, longest_delay_ms);
  hold();
}

void TickScheduler::pause(bool on) {
  paused_ = on;
  awaits_person_ = false;
  hold();
}

void TickScheduler::hold(Clock::duration time) {
  pace_.restart(milliseconds(delay_ms_));
  asked_at_ = Clock::now();
  not_before_ = asked_at_ + time;
  due_ = false;
}

Clock::time_point TickScheduler::next_call() const {
  if (paused_ || game_.simulation().over()) return Clock::time_point::max();
  if (awaits_person_) return game_.next_hearing();
  // A tick that is due goes ahead as soon as the last bot has answered.
  return due_ ? Clock::now() + milliseconds(1)
              : std::min(std::max(pace_.next(), not_before_), game_.next_hearing());
}

std::optional<std::string> TickScheduler::advance() {
  if (paused_ || game_.simulation().over()) return std::nullopt;
  const Clock::time_point now = Clock::now();
  const auto usual_tick = milliseconds(game_.simulation().game().tick_ms);
  if (!due_ && now >= not_before_ && pace_.take() > 0) {
    due_ = true;
    // Bots that read keys are asked only now. Counting three fifths of a tick as gone leaves them
    // one fifth, which is too short for a person to feel.
    if (game_.has_bot_that_reads_keys()) asked_at_ = std::max(asked_at_, now - usual_tick * 3 / 5);
  }
  const bool ready = game_.ask_bots(due_);
  awaits_person_ = !game_.ask_people();
  // However fast the game is set to run, bots keep most of a usual tick. The first tick waits for
  // all of them to start.
  const bool patient = game_.tick() == 0 || waits_for_players(game_.simulation().game()) ||
                       now < asked_at_ + usual_tick * 4 / 5;
  if (!due_ || awaits_person_ || (!ready && patient)) return std::nullopt;
  if (game_.tick() == 0) pace_.restart(milliseconds(delay_ms_));
  std::string news = game_.step();
  due_ = false;
  asked_at_ = Clock::now();
  if (!game_.simulation().over()) game_.ask_bots(false);
  return news;
}

// With no pace to keep, each bot is waited for until it answers or breaks a limit.
std::string TickScheduler::step_by_hand(int ticks) {
  if (game_.simulation().over()) throw bad_input("the game is over.");
  paused_ = true;
  std::string news;
  for (; ticks > 0 && !game_.simulation().over(); --ticks) {
    if (!game_.ask_people()) return news + "It is a person's move.";
    const auto ready = [this] { return game_.ask_bots(true); };
    if (interrupted() || !wait_for(ready, Clock::time_point::max())) break;
    viewer::add_line(news, game_.step());
  }
  return news;
}

void TickScheduler::add_commands(viewer::CommandRegistry& commands) {
  commands.add("delay", "delay [MS]: show or set the time of a tick, 0 to 2000",
               [this](Arguments time) {
                 if (!time.text.empty()) {
                   set_delay(viewer::number_in("the delay", time.text, 0, longest_delay_ms));
                 }
                 return fmt::format("delay {} ms", delay_ms_);
               });
  for (const bool on : {true, false}) {
    commands.add(on ? "pause" : "play", on ? "pause: hold the game" : "play: go on after a pause",
                 [this, on](Arguments arguments) {
                   arguments.require_none();
                   pause(on);
                   return "";
                 });
  }
  commands.add("step", "step [N]: pause, and run one tick or N", [this](Arguments count) {
    return step_by_hand(count.text.empty() ? 1 : viewer::number_in("N", count.text, 1, 100'000));
  });
  commands.add("set", "set KEY VALUE: change a setting before play begins",
               [this](Arguments arguments) {
                 const std::size_t gap = arguments.text.find_first_of(" \t=");
                 if (gap == std::string_view::npos) throw viewer::BadSyntax{};
                 game_.change_setting(fmt::format("{}={}", arguments.text.substr(0, gap),
                                                  trimmed(arguments.text.substr(gap + 1))));
                 return "";
               });
}

}  // namespace agon::live
