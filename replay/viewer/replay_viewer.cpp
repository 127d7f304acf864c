#include <fmt/format.h>

#include "replay/verify.h"
#include "replay/viewer/log_text.h"
#include "replay/viewer/replay_player.h"
#include "replay/viewer/viewer.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::viewer {
namespace {

constexpr auto shortest_frame = std::chrono::milliseconds(16);

constexpr std::string_view key_help = R"(space         play or pause
left right    one tick back or on (also , and .)
up down       faster or slower (also + and -)
[ ]           a twentieth back or on (also page up and page down)
home end 0-9  the start, the end, or that many tenths in
g             go to a tick
n N           the next or the last death, fault or mark
s S           the next or the last seat's view, log and charts
c             camera: from above or 3D
i             show or hide the panel
f             show or hide the charts of figures and move times
l             the bots' logs and faults in full
H J K L       scroll a board that is larger than the terminal
z             shrink it to braille instead
:             type a command; :help lists them
q             quit)";

int common_seats(std::span<const NamedReplay> replays) {
  return std::min(replays.front().replay.seats(), replays.back().replay.seats());
}

// The keys of `replay view`, and what it shows of one or two replays.
class ReplayViewer : Viewer {
 public:
  ReplayViewer(std::span<const NamedReplay> replays, std::span<const Replay* const> pointers)
      : Viewer(common_seats(replays)), replays_(replays), player_(pointers) {
    player_.add_commands(console.commands);
  }

  Viewing view(const ViewingPlan& plan) {
    if (replays_.size() == 1) fit_window_to(player_.timelines().front().simulation());
    std::string said = run("view", plan.screen, plan.console, cue(plan), [this] { play(); });
    return {player_.tick(), std::move(said)};
  }

 private:
  void play() {
    player_.hold();
    Clock::time_point next_frame;
    for (bool changed = true; !console.quitting;) {
      if (changed) {
        next_frame = Clock::now() + shortest_frame;
        show();
      }
      if (console.busy()) player_.hold();
      changed =
          wait(std::max(player_.next_tick(), next_frame), [this](Key pressed) { press(pressed); });
      changed |= !console.busy() && player_.advance();
    }
  }

  // Goes to where the viewing starts, and returns what the user should know of it.
  std::string cue(const ViewingPlan& plan) {
    std::string said;
    for (std::size_t index = 0; index < replays_.size(); ++index) {
      if (player_.timelines()[index].ends_as_recorded()) continue;
      add_line(said, replays_[index].name + " does not end as recorded. Run replay verify on it.");
    }
    if (replays_.size() == 2) add_line(said, cue_divergence());
    require_shown("tick", plan.tick.value_or(0), player_.ticks());
    require_shown("seat", plan.seat.value_or(0), seats_ - 1);
    if (plan.tick) player_.step(*plan.tick - player_.tick());
    viewpoint.seat = plan.seat.value_or(whole_state);
    return said;
  }

  std::string cue_divergence() {
    const auto parting = first_divergence(replays_[0].replay, replays_[1].replay);
    if (!parting) return "The two replays are the same.";
    player_.step(parting->tick);
    const auto& [field, first, second] = parting->difference;
    return fmt::format("They part at tick {}: {} is {} and {}", parting->tick, field,
                       excerpt(first, 30), excerpt(second, 30));
  }

  void press(Key pressed) {
    const int stride = std::max(player_.ticks() / 20, 1);
    switch (pressed) {
      case ' ': return player_.play(!player_.playing());
      case ',':
      case key::left: return player_.step(-1);
      case '.':
      case key::right: return player_.step(1);
      case '+':
      case '=':
      case key::up: return player_.change_speed(1);
      case '-':
      case key::down: return player_.change_speed(-1);
      case '[':
      case key::page_up: return player_.seek(player_.tick() - stride);
      case ']':
      case key::page_down: return player_.seek(player_.tick() + stride);
      case key::home: return player_.seek(0);
      case key::end: return player_.seek(player_.ticks());
      case 'g': return console.open_prompt("seek ");
      case 'n': return console.run("next");
      case 'N': return console.run("previous");
      case 'l': return show_logs();
      case '?': return console.overlay.show_page(std::string(key_help));
      case 'q':
      case 'Q': return console.run("quit");
      default: break;
    }
    if (pressed >= '0' && pressed <= '9')
      return player_.seek(player_.ticks() * (pressed - '0') / 10);
    change_viewpoint(pressed);
  }

  void change_viewpoint(Key pressed) {
    Look& look = viewpoint.look;
    switch (pressed) {
      case 's': return cycle_seat(1);
      case 'S': return cycle_seat(-1);
      case 'c': look.tilted = !look.tilted; break;
      case 'z': look.dots = !look.dots; break;
      case 'i': viewpoint.panel = !viewpoint.panel_shown; break;
      case 'f': viewpoint.charts = !viewpoint.charts_shown; break;
      case 'H': look.scroll.width -= 8; break;
      case 'L': look.scroll.width += 8; break;
      case 'K': look.scroll.height -= 4; break;
      case 'J': look.scroll.height += 4; break;
      default: break;
    }
  }

  // Through the named seats and the whole state.
  void cycle_seat(int direction) {
    int& seat = viewpoint.seat;
    do {
      seat = (seat + seats_ + 2 + direction) % (seats_ + 1) - 1;
    } while (seat != whole_state && replays_.front().replay.bots[seat].empty());
    viewpoint.look.scroll = {};
  }

  void show_logs() {
    std::string text;
    for (const NamedReplay& each : replays_) add_line(text, logs_page(each.replay, player_.tick()));
    if (text.empty()) return console.overlay.say("No bot has a log or a fault.");
    console.overlay.show_page(text);
  }

  [[nodiscard]] ShownMatch shown(std::size_t index) const {
    const Timeline& timeline = player_.timelines()[index];
    const Replay& replay = timeline.replay();
    const auto later =
        std::ranges::lower_bound(replay.forfeits, timeline.tick(), {}, &Forfeit::tick);
    ShownMatch match{timeline.simulation(),
                     replay.bots,
                     {replay.forfeits.begin(), later},
                     replays_.size() == 1 ? std::string(replay.game->name)
                                          : Path(replays_[index].name).filename().string()};
    match.replay = &replay;
    match.tick = timeline.tick();
    add_log_lines(match, replay, viewpoint.seat);
    return match;
  }

  void show() {
    viewpoint.look.paused = !player_.playing();
    std::vector<ShownMatch> matches{shown(0)};
    if (replays_.size() == 2) matches.push_back(shown(1));
    const std::string_view state = player_.playing()                   ? "playing"
                                   : player_.tick() == player_.ticks() ? "ended"
                                                                       : "paused";
    draw(matches,
         {fmt::format("tick {}/{}  {}  {}x", player_.tick(), player_.ticks(), state,
                      player_.speed()),
          "? help  q quit  space pause  arrows step, speed  n next death  c camera  s seat",
          player_.tick(), player_.ticks()});
  }

  std::span<const NamedReplay> replays_;
  ReplayPlayer player_;
  int seats_ = common_seats(replays_);
};

}  // namespace

Viewing view_replays(std::span<const NamedReplay> replays, const ViewingPlan& plan) {
  std::vector<const Replay*> pointers;
  for (const NamedReplay& each : replays) {
    require_scene(*each.replay.game);
    pointers.push_back(&each.replay);
  }
  return ReplayViewer(replays, pointers).view(plan);
}

}  // namespace agon::viewer
