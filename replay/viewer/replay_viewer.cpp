#include "replay/viewer/replay_viewer.h"

#include <fmt/format.h>

#include "replay/verify.h"
#include "replay/viewer/deck.h"
#include "replay/viewer/pane.h"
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
n N           the next or the last death or fault
s S           the next or the last seat's view and log
c             camera: from above or 3D
i             show or hide the panel
l             the bots' logs and faults in full
H J K L       scroll a board that is larger than the terminal
z             shrink it to braille instead
:             type a command; :help lists them
q             quit)";

std::string logs_of(const Replay& replay) {
  std::string text;
  for (const auto& [tick, seat, fault] : replay.forfeits) {
    add_line(text, fmt::format("{} forfeits at tick {} ({}): {}", replay.bots[seat], tick,
                               name_of(fault.kind), fault.detail));
  }
  for (const SeatNotes& notes : replay.notes) {
    if (notes.log.empty()) continue;
    add_line(text, fmt::format("Log of {}:\n{}", replay.bots[notes.seat], notes.log));
  }
  return text;
}

class ReplayViewer {
 public:
  ReplayViewer(std::span<const NamedReplay> replays, std::span<const Replay* const> pointers)
      : replays_(replays), deck_(pointers), seats_(replays.front().replay.seats()) {
    for (const Replay* replay : pointers) seats_ = std::min(seats_, replay->seats());
    deck_.add_commands(console_.commands);
    viewpoint_.add_commands(console_.commands, seats_);
  }

  Viewing run(const ViewingPlan& plan) {
    std::string said = cue(plan);
    add_line(said, console_.start("view", plan.console));
    if (console_.quitting) return {deck_.tick(), said};
    const std::unique_ptr<Screen> screen = plan.screen.open();
    add_line(said, screen->take_repair_notice());
    console_.overlay.say(said);
    deck_.hold();
    Clock::time_point next_frame;
    for (bool changed = true; !console_.quitting;) {
      if (changed) {
        next_frame = Clock::now() + shortest_frame;
        draw(*screen);
      }
      if (console_.busy()) deck_.hold();
      changed = console_.wait(*screen, std::max(deck_.next_tick(), next_frame),
                              [this](Key pressed) { press(pressed); });
      changed |= !console_.busy() && deck_.advance();
    }
    return {deck_.tick()};
  }

 private:
  // Goes to where the viewing starts, and returns what the user should know of it.
  std::string cue(const ViewingPlan& plan) {
    std::string said;
    for (std::size_t index = 0; index < replays_.size(); ++index) {
      if (deck_.timelines()[index].ends_as_recorded()) continue;
      add_line(said, replays_[index].name + " does not end as recorded. Run replay verify on it.");
    }
    if (replays_.size() == 2) add_line(said, cue_divergence());
    require_shown("tick", plan.tick.value_or(0), deck_.ticks());
    require_shown("seat", plan.seat.value_or(0), seats_ - 1);
    if (plan.tick) deck_.step(*plan.tick - deck_.tick());
    viewpoint_.seat = plan.seat.value_or(whole_state);
    viewpoint_.look.tilted = plan.screen.engine.tilted();
    return said;
  }

  std::string cue_divergence() {
    const auto parting = first_divergence(replays_[0].replay, replays_[1].replay);
    if (!parting) return "The two replays are the same.";
    deck_.step(parting->tick);
    const auto& [field, first, second] = parting->difference;
    return fmt::format("They part at tick {}: {} is {} and {}", parting->tick, field,
                       excerpt(first, 30), excerpt(second, 30));
  }

  void press(Key pressed) {
    const int stride = std::max(deck_.ticks() / 20, 1);
    switch (pressed) {
      case ' ': return deck_.play(!deck_.playing());
      case ',':
      case key::left: return deck_.step(-1);
      case '.':
      case key::right: return deck_.step(1);
      case '+':
      case '=':
      case key::up: return deck_.change_speed(1);
      case '-':
      case key::down: return deck_.change_speed(-1);
      case '[':
      case key::page_up: return deck_.seek(deck_.tick() - stride);
      case ']':
      case key::page_down: return deck_.seek(deck_.tick() + stride);
      case key::home: return deck_.seek(0);
      case key::end: return deck_.seek(deck_.ticks());
      case 'g': return console_.open_prompt("seek ");
      case 'n': return console_.run("next");
      case 'N': return console_.run("previous");
      case 'l': return show_logs();
      case '?': return console_.overlay.show_page(std::string(key_help));
      case 'q':
      case 'Q': return console_.run("quit");
      default: break;
    }
    if (pressed >= '0' && pressed <= '9') return deck_.seek(deck_.ticks() * (pressed - '0') / 10);
    change_viewpoint(pressed);
  }

  void change_viewpoint(Key pressed) {
    Look& look = viewpoint_.look;
    switch (pressed) {
      case 's': return cycle_seat(1);
      case 'S': return cycle_seat(-1);
      case 'c': look.tilted = !look.tilted; break;
      case 'z': look.dots = !look.dots; break;
      case 'i': viewpoint_.panel = !viewpoint_.panel_shown; break;
      case 'H': look.scroll.width -= 8; break;
      case 'L': look.scroll.width += 8; break;
      case 'K': look.scroll.height -= 4; break;
      case 'J': look.scroll.height += 4; break;
      default: break;
    }
  }

  // Through the named seats and the whole state.
  void cycle_seat(int direction) {
    int& seat = viewpoint_.seat;
    do {
      seat = (seat + seats_ + 2 + direction) % (seats_ + 1) - 1;
    } while (seat != whole_state && replays_.front().replay.bots[seat].empty());
    viewpoint_.look.scroll = {};
  }

  void show_logs() {
    std::string text;
    for (const NamedReplay& each : replays_) add_line(text, logs_of(each.replay));
    if (text.empty()) return console_.overlay.say("No bot has a log or a fault.");
    console_.overlay.show_page(text);
  }

  [[nodiscard]] Subject subject(std::size_t index) const {
    const Timeline& timeline = deck_.timelines()[index];
    const Replay& replay = timeline.replay();
    const auto later =
        std::ranges::lower_bound(replay.forfeits, timeline.tick(), {}, &Forfeit::tick);
    Subject subject{timeline.simulation(),
                    replay.bots,
                    {replay.forfeits.begin(), later},
                    replays_.size() == 1 ? std::string(replay.game->name)
                                         : Path(replays_[index].name).filename().string()};
    const auto notes = std::ranges::find_if(replay.notes, [&](const SeatNotes& each) {
      return !each.log.empty() && (viewpoint_.seat == whole_state || viewpoint_.seat == each.seat);
    });
    if (notes != replay.notes.end()) {
      subject.notes_heading = "Log of " + replay.bots[notes->seat];
      subject.notes = split(notes->log, '\n');
    }
    return subject;
  }

  // Side by side, unless one above the other shows more.
  void draw_pair(Screen& screen, Size size) {
    const Size beside{(size.width - 1) / 2, size.height};
    const Size stacked{size.width, size.height / 2};
    const auto worth = [&](Size room) {
      const Fit fit = pane_.fit(screen, room, deck_.timelines()[0].simulation(), viewpoint_);
      return fit.scrolls ? 0 : fit.size.width;
    };
    const bool stack = worth(stacked) > worth(beside) + 2;
    const auto [width, height] = stack ? stacked : beside;
    pane_.draw(screen, {0, 0, width, height}, subject(0), viewpoint_);
    pane_.draw(screen, {size.width - width, size.height - height, width, height}, subject(1),
               viewpoint_);
  }

  void draw(Screen& screen) {
    screen.use_colour(viewpoint_.coloured);
    viewpoint_.look.paused = !deck_.playing();
    const Size size = screen.begin_frame();
    if (replays_.size() == 1) {
      pane_.draw(screen, {0, 0, size.width, size.height - 1}, subject(0), viewpoint_);
    } else {
      draw_pair(screen, {size.width, size.height - 1});
    }
    const std::string_view state = deck_.playing()                 ? "playing"
                                   : deck_.tick() == deck_.ticks() ? "ended"
                                                                   : "paused";
    draw_status_bar(
        screen, size,
        fmt::format("tick {}/{}  {}  {}x", deck_.tick(), deck_.ticks(), state, deck_.speed()),
        "? help  q quit  space pause  arrows step, speed  n next death  c camera  s seat",
        deck_.tick(), deck_.ticks());
    console_.draw(screen, size);
    screen.show();
  }

  std::span<const NamedReplay> replays_;
  Deck deck_;
  int seats_;
  Console console_;
  Viewpoint viewpoint_;
  Pane pane_;
};

}  // namespace

Viewing view_replays(std::span<const NamedReplay> replays, const ViewingPlan& plan) {
  std::vector<const Replay*> pointers;
  for (const NamedReplay& each : replays) {
    require_scene(*each.replay.game);
    pointers.push_back(&each.replay);
  }
  return ReplayViewer(replays, pointers).run(plan);
}

}  // namespace agon::viewer
