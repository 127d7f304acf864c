#include "live/session.h"

#include "live/key_help.h"
#include "live/results.h"
#include "os/interrupt.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

constexpr int delay_step_ms = 10;
constexpr auto time_to_get_ready = std::chrono::seconds(2);

std::vector<int> seats_of_people(const LiveGame& game) {
  std::vector<int> seats;
  for (int seat = 0; seat < game.simulation().seats(); ++seat) {
    if (game.players()[seat].person) seats.push_back(seat);
  }
  return seats;
}

}  // namespace

Session::Session(LiveGame& game, viewer::Console& console)
    : game_(game), console_(console), conductor_(game) {
  conductor_.add_commands(console.commands);
  viewpoint_.add_commands(console.commands, game.simulation().seats());
  if (game.hooks().add_commands != nullptr) game.hooks().add_commands(game, console.commands);
}

std::string Session::run(const viewer::ScreenOptions& screen_options,
                         const viewer::ConsoleOptions& console_options,
                         const std::function<std::string()>& on_over) {
  if (const std::vector<int> people = seats_of_people(game_); !people.empty()) {
    viewpoint_.look.follow = people.front();
    if (people.size() == 1 && game_.hooks().has_fog) viewpoint_.seat = people.front();
  }
  viewpoint_.look.tilted = screen_options.engine.tilted();
  std::string said = console_.start(game_.hooks().game, console_options);
  if (console_.quitting || interrupted()) return said;
  const std::unique_ptr<viewer::Screen> screen = screen_options.open();
  viewer::add_line(said, screen->take_repair_notice());
  console_.overlay.say(said);
  seats_of_people(game_).empty() ? conductor_.hold() : conductor_.hold(time_to_get_ready);
  play(*screen, on_over);
  return {};
}

void Session::play(viewer::Screen& screen, const std::function<std::string()>& on_over) {
  for (bool changed = true; !console_.quitting;) {
    if (!ending_ && game_.simulation().over()) {
      ending_ = on_over();
      showing_scores_ = true;
    }
    if (changed) draw(screen);
    changed = console_.wait(screen, conductor_.next_call(), [this](Key key) { press(key); });
    if (console_.busy() || console_.quitting || asking_to_quit_) {
      conductor_.hold(std::chrono::milliseconds(std::max(conductor_.delay_ms(), 100)));
    } else if (const std::optional<std::string> news = conductor_.advance()) {
      console_.overlay.say(*news, viewer::ink::warning);
      showing_scores_ = false;
      changed = true;
    }
  }
}

void Session::press(Key pressed) {
  if (std::exchange(asking_to_quit_, false)) {
    console_.quitting = pressed == 'y' || pressed == 'Y' || pressed == 'q' || pressed == 'Q';
    return;
  }
  const Hooks& hooks = game_.hooks();
  if (!is_reserved(hooks, pressed)) return queue(pressed);
  switch (pressed == hooks.pause_key ? ' ' : pressed) {
    case ' ':
      conductor_.pause(!conductor_.paused());
      showing_scores_ = ending_ ? !showing_scores_ : conductor_.paused();
      break;
    case '+':
    case '=': return conductor_.set_delay(conductor_.delay_ms() - delay_step_ms);
    case '-': return conductor_.set_delay(conductor_.delay_ms() + delay_step_ms);
    case viewer::key::tab: viewpoint_.look.tilted = !viewpoint_.look.tilted; break;
    case '?': return console_.overlay.show_page(key_page(game_));
    case 'q': (ending_ ? console_.quitting : asking_to_quit_) = true; break;
    case 'Q': console_.quitting = true; break;
    default: console_.run(hooks.command_for(pressed));
  }
}

void Session::queue(Key pressed) {
  if (ending_) return;
  if (!game_.press(pressed)) {
    console_.overlay.say(fmt::format("Keys were dropped: a tick takes {}.", KeyQueue::capacity),
                         viewer::ink::warning);
  }
  // Whoever presses a key is ready.
  if (conductor_.waiting()) conductor_.stop_waiting();
}

void Session::draw(viewer::Screen& screen) {
  screen.use_colour(viewpoint_.coloured);
  viewpoint_.look.paused = conductor_.paused();
  const viewer::Size size = screen.begin_frame();
  const std::string notes = people_notes(game_);
  pane_.draw(screen, {0, 0, size.width, size.height - 1},
             {game_.simulation(), game_.names(), game_.recording().forfeits(),
              std::string(game_.hooks().game), "", split(notes, '\n'), !notes.empty()},
             viewpoint_);
  draw_status(screen, size);
  if (asking_to_quit_) {
    viewer::draw_box(screen, size, "Quit this game?\n\n", "y: quit   any other key: play on");
  } else if (showing_scores_ && ending_) {
    viewer::draw_box(screen, size, fmt::format("Game over\n\n{}\n{}", score_table(game_), *ending_),
                     "q: leave   space: see the board");
  } else if (showing_scores_ && !viewpoint_.panel_shown) {
    viewer::draw_box(screen, size, score_table(game_) + "\n", "space: play on");
  }
  console_.draw(screen, size);
  screen.show();
}

void Session::draw_status(viewer::Screen& screen, viewer::Size size) const {
  const std::string_view state = ending_                ? "  over"
                                 : conductor_.paused()  ? "  paused"
                                 : conductor_.waiting() ? "  get ready"
                                                        : "";
  viewer::draw_status_bar(
      screen, size, fmt::format("tick {}  {} ms{}", game_.tick(), conductor_.delay_ms(), state),
      key_hints(game_));
}

}  // namespace agon::live
