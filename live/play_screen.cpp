#include "live/play_screen.h"

#include "live/key_help.h"
#include "live/results.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

constexpr int delay_step_ms = 10;
constexpr auto time_to_get_ready = std::chrono::seconds(2);
constexpr auto blink_time = std::chrono::milliseconds(150);
constexpr int blinks = 9;

}  // namespace

PlayScreen::PlayScreen(LiveGame& game)
    : Viewer(game.simulation().seats()), game_(game), scheduler_(game) {
  scheduler_.add_commands(console.commands);
  if (game.hooks().add_commands != nullptr) game.hooks().add_commands(game, console.commands);
}

std::string PlayScreen::play(const viewer::ScreenOptions& screen_options,
                             const viewer::ConsoleOptions& console_options,
                             const std::function<std::string()>& on_over) {
  const Seats people = game_.people();
  if (!people.empty()) viewpoint.look.follow = *people.begin();
  if (people.size() == 1 && game_.hooks().has_fog) viewpoint.seat = *people.begin();
  fit_window_to(game_.simulation());
  return run(game_.hooks().game, screen_options, console_options, "", [&] { loop(on_over); });
}

void PlayScreen::loop(const std::function<std::string()>& on_over) {
  const bool hurries = !game_.people().empty() && !waits_for_players(game_.simulation().game());
  hurries ? scheduler_.hold(time_to_get_ready) : scheduler_.hold();
  for (bool changed = true; !console.quitting;) {
    if (!ending_ && game_.simulation().over()) {
      ending_ = on_over();
      showing_scores_ = true;
    }
    if (changed) show(game_.simulation());
    changed = wait(scheduler_.next_call(), [this](Key key) { press(key); });
    if (console.busy() || console.quitting || asking_to_quit_) {
      scheduler_.hold(std::chrono::milliseconds(std::max(scheduler_.delay_ms(), 100)));
    } else if (advance()) {
      changed = true;
    }
  }
}

// Returns whether a tick was played.
bool PlayScreen::advance() {
  const auto interlude_in = game_.people().empty() ? nullptr : game_.hooks().interlude;
  if (interlude_in != nullptr) before_tick_ = game_.simulation().clone();
  const std::optional<std::string> news = scheduler_.advance();
  if (!news) return false;
  showing_scores_ = false;
  if (interlude_in != nullptr) {
    if (const auto interlude = interlude_in(*before_tick_, game_.simulation()))
      show_interlude(*interlude);
  }
  console.overlay.say(*news, viewer::ink::warning);
  return true;
}

void PlayScreen::show_interlude(const Interlude& interlude) {
  console.overlay.say(interlude.text, viewer::ink::warning);
  for (int blink = 0; blink < blinks && !console.quitting; ++blink) {
    show(*before_tick_, blink % 2 == 0 ? Seats{} : interlude.blinking);
    // Keys that were meant for the round that has ended must not steer the next.
    for (const auto end = Clock::now() + blink_time; Clock::now() < end && !console.quitting;) {
      wait(end, [this](Key key) {
        if (is_reserved(game_.hooks(), key)) press(key);
      });
    }
  }
  scheduler_.hold(blinks * blink_time / 2);
}

void PlayScreen::press(Key pressed) {
  if (std::exchange(asking_to_quit_, false)) {
    console.quitting = pressed == 'y' || pressed == 'Y' || pressed == 'q' || pressed == 'Q';
    return;
  }
  if (ending_ && pressed == 'R') {
    console.quitting = wants_another_ = true;
    return;
  }
  const Hooks& hooks = game_.hooks();
  if (!is_reserved(hooks, pressed)) return queue(pressed);
  switch (pressed == hooks.pause_key ? ' ' : pressed) {
    case ' ':
      scheduler_.pause(!scheduler_.paused());
      showing_scores_ = ending_ ? !showing_scores_ : scheduler_.paused();
      break;
    case '+':
    case '=': return scheduler_.set_delay(scheduler_.delay_ms() - delay_step_ms);
    case '-': return scheduler_.set_delay(scheduler_.delay_ms() + delay_step_ms);
    case viewer::key::tab: viewpoint.look.tilted = !viewpoint.look.tilted; break;
    case '?': return console.overlay.show_page(key_page(game_));
    case 'q': (ending_ ? console.quitting : asking_to_quit_) = true; break;
    case 'Q': console.quitting = true; break;
    default: console.run(hooks.command_for(pressed));
  }
}

void PlayScreen::queue(Key pressed) {
  if (ending_) return;
  if (!game_.press(pressed)) {
    console.overlay.say(fmt::format("Keys were dropped: a tick takes {}.", KeyQueue::capacity),
                        viewer::ink::warning);
  }
  // Whoever presses a key is ready.
  if (scheduler_.waiting()) scheduler_.stop_waiting();
}

viewer::Dialog PlayScreen::dialog() const {
  if (asking_to_quit_) return {"Quit this game?\n\n", "y: quit   any other key: play on"};
  if (!showing_scores_) return {};
  if (!ending_) return {score_table(game_) + "\n", "space: play on", /*repeats_the_panel=*/true};
  return {fmt::format("Game over\n\n{}\n{}", score_table(game_), *ending_),
          "R: play again   q: leave   space: see the board"};
}

void PlayScreen::show(const Simulation& simulation, Seats hidden) {
  viewpoint.look.marked = game_.people();
  viewpoint.look.paused = scheduler_.paused();
  const std::string notes = people_notes(game_);
  const viewer::ShownMatch match{.simulation = simulation,
                                 .names = game_.names(),
                                 .forfeits = game_.recording().forfeits(),
                                 .title = std::string(game_.hooks().game),
                                 .notes = split(notes, '\n'),
                                 .notes_are_needed = !notes.empty(),
                                 .gauges = people_gauges(game_),
                                 .hidden = hidden};
  const std::string_view state = ending_                ? "  over"
                                 : scheduler_.paused()  ? "  paused"
                                 : scheduler_.waiting() ? "  get ready"
                                                        : "";
  draw({&match, 1},
       {fmt::format("tick {}  {} ms{}", game_.tick(), scheduler_.delay_ms(), state),
        key_hints(game_)},
       dialog());
}

}  // namespace agon::live
