#include "replay/viewer/replay_player.h"

#include <fmt/ranges.h>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::viewer {
namespace {

constexpr auto speeds = name_list("1/8", "1/4", "1/2", "1", "2", "4", "8", "16", "32", "64");
constexpr int usual_notch = 3;
constexpr int most_ticks_a_frame = 256;

}  // namespace

ReplayPlayer::ReplayPlayer(std::span<const Replay* const> replays)
    : delay_ms_(replays.front()->game->tick_ms), notch_(usual_notch), pace_(interval()) {
  for (const Replay* replay : replays) {
    timelines_.emplace_back(*replay);
    ticks_ = std::max(ticks_, replay->ticks);
  }
}

std::string_view ReplayPlayer::speed() const { return speeds[notch_]; }

Clock::duration ReplayPlayer::interval() const {
  return std::chrono::microseconds(delay_ms_ * 1000 << usual_notch >> notch_);
}

Clock::time_point ReplayPlayer::next_tick() const {
  return playing_ ? pace_.next() : Clock::time_point::max();
}

bool ReplayPlayer::advance() {
  const int due = playing_ ? pace_.take(most_ticks_a_frame) : 0;
  if (due == 0) return false;
  seek(tick_ + due);
  playing_ = tick_ < ticks_;
  return true;
}

void ReplayPlayer::play(bool on) {
  if (on && tick_ == ticks_) seek(0);
  playing_ = on;
  hold();
}

void ReplayPlayer::seek(int tick) {
  tick_ = std::clamp(tick, 0, ticks_);
  for (Timeline& timeline : timelines_) timeline.seek(tick_);
}

void ReplayPlayer::step(int ticks) {
  playing_ = false;
  seek(tick_ + ticks);
}

void ReplayPlayer::change_speed(int notches) {
  notch_ = std::clamp<int>(notch_ + notches, 0, speeds.size() - 1);
  hold();
}

std::string ReplayPlayer::jump(int direction) {
  std::optional<int> nearest;
  for (const Timeline& timeline : timelines_) {
    for (const Moment& moment : timeline.moments()) {
      const int away = (moment.tick - tick_) * direction;
      if (away > 0) nearest = std::min(away, nearest.value_or(away));
    }
  }
  if (!nearest) return fmt::format("No {} death or fault.", direction > 0 ? "later" : "earlier");
  step(*nearest * direction);
  return describe_moments();
}

std::string ReplayPlayer::describe_moments() const {
  std::vector<std::string> parts;
  for (const Timeline& timeline : timelines_) {
    for (const auto& [tick, seat, fault, mark] : timeline.moments()) {
      if (tick != tick_) continue;
      const std::string& name = timeline.replay().bots[seat];
      if (mark != nullptr) {
        parts.push_back(fmt::format("{} {}", name, mark->text));
        continue;
      }
      parts.push_back(fault == nullptr ? name + " dies"
                                       : fmt::format("{} forfeits ({}: {})", name,
                                                     name_of(fault->kind), fault->detail));
    }
  }
  return fmt::format("Tick {}: {}", tick_, fmt::join(parts, "; "));
}

void ReplayPlayer::add_commands(CommandRegistry& commands) {
  const auto add_bare = [&](std::string_view label, std::string_view help, auto act) {
    commands.add(label, help, [act](Arguments arguments) {
      arguments.require_none();
      return act();
    });
  };
  add_bare("pause", "pause: hold the replay", [this] { return play(false), ""; });
  add_bare("play", "play: play on, or from the start", [this] { return play(true), ""; });
  add_bare("next", "next: go to the next death, fault or mark", [this] { return jump(1); });
  add_bare("previous", "previous: go to the last death, fault or mark",
           [this] { return jump(-1); });
  commands.add("seek", "seek TICK: go to a tick", [this](Arguments arguments) {
    seek(number_in("the tick", arguments.text, 0, ticks_));
    return "";
  });
  commands.add("step", "step [N]: pause and go N ticks on, or back if N is negative",
               [this](Arguments count) {
                 step(count.text.empty() ? 1 : number_in("N", count.text, -ticks_, ticks_));
                 return "";
               });
  commands.add("speed", "speed 1/8|1/4|1/2|1|2|4|8|16|32|64: set the speed",
               [this](Arguments arguments) {
                 const auto* chosen = std::ranges::find(speeds, arguments.text);
                 if (chosen == speeds.end()) throw BadSyntax{};
                 change_speed(static_cast<int>(chosen - speeds.begin()) - notch_);
                 return "";
               });
  commands.add("delay", "delay [MS]: show or set the time of a tick at speed 1",
               [this](Arguments time) {
                 if (!time.text.empty()) delay_ms_ = number_in("the delay", time.text, 0, 2000);
                 hold();
                 return fmt::format("delay {} ms", delay_ms_);
               });
}

}  // namespace agon::viewer
