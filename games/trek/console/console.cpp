#include "games/trek/console/console.h"

#include "games/trek/console/charts.h"
#include "games/trek/console/players.h"
#include "games/trek/console/readouts.h"
#include "os/waiting.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::shared_trek {
namespace {

namespace key = viewer::key;

constexpr viewer::Size least_size{80, 24};
constexpr std::array ranges{7000, 11000, 3500};

constexpr std::string_view primer = R"(# Flying

Take planets and destroy ships. Your ship flies on while you read this.

- Left and right turn; up, down and the digits set the speed. Slow ships turn
  fast. `n` sets course for the nearest planet that is not yours.
- To take a planet, stop on it: speed 2 or less, with no enemy near.
- Weapons aim themselves at the nearest enemy. The ring is the phaser's range.
- The hull mends only with the shields down, and fastest with `r` at a planet
  of your own.

| On screen            | Is                                                  |
|----------------------|-----------------------------------------------------|
| an arrow             | your ship; the dots ahead of it are its course      |
| an arrow and number  | another ship                                        |
| a letter             | a planet; on the map, yours are filled in           |
| * and ?              | an enemy's torpedo, and a cloaked enemy             |

)";

// The page has tables, so a line that is too long goes on under its last column.
std::vector<std::string> folded_lines(std::string_view page) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(page, '\n')) {
    const std::size_t cut = line.rfind(' ', least_size.width);
    if (std::ssize(line) <= least_size.width || cut == std::string_view::npos) {
      lines.emplace_back(line);
      continue;
    }
    const std::size_t gap = line.rfind("  ", cut);
    lines.emplace_back(line.substr(0, cut));
    lines.emplace_back(gap == std::string_view::npos ? 0 : gap + 2, ' ') += line.substr(cut + 1);
  }
  return lines;
}

}  // namespace

PlayerConsole::PlayerConsole(Screen& screen, Link& link, ClientState& state,
                             std::string_view rules_page)
    : screen_(screen),
      link_(link),
      state_(state),
      help_(folded_lines(fmt::format("{}{}", primer, rules_page))) {}

std::optional<std::string> PlayerConsole::run() {
  for (;;) {
    receive();
    if (farewell_) return farewell_;
    if (!link_.open()) throw machine_failed("the master has gone. Join again to start another.");
    while (const std::optional<viewer::Key> pressed = screen_.next_key({})) {
      if (!press(*pressed)) return std::nullopt;
    }
    draw();
    std::array<pollfd, 2> sources{{{/*standard input*/ 0, POLLIN}, {link_.descriptor(), POLLIN}}};
    wait_for_any(sources, std::chrono::milliseconds(250));
  }
}

// All that has come, so that a slow terminal skips views and never lags.
void PlayerConsole::receive() {
  link_.flush();
  do {
    while (const std::optional<Message> message = link_.next_message()) {
      if (const auto* view = std::get_if<trek::View>(&*message)) {
        state_.take(*view);
        helm_.take_action(*view);
      } else if (const auto* roster = std::get_if<Roster>(&*message)) {
        if (roster->game != state_.roster.game) helm_ = live::TrekHelm();
        state_.take(*roster);
      } else if (const auto* farewell = std::get_if<Farewell>(&*message)) {
        farewell_ = farewell->reason.text();
      }
    }
  } while (link_.read() > 0);
}

bool PlayerConsole::press(viewer::Key pressed) {
  if (page_ == Page::help && scroll(pressed)) return true;
  const auto turn_to = [&](Page page) { page_ = page_ == page ? Page::bridge : page; };
  switch (pressed) {
    case key::close: return false;
    case 'q': return std::exchange(page_, Page::bridge) != Page::bridge;
    case key::escape: page_ = Page::bridge; break;
    case '?': turn_to(Page::help); break;
    case key::tab: turn_to(Page::players); break;
    case 'z': zoom_ = (zoom_ + 1) % ranges.size(); break;
    default:
      if (state_.view.me && helm_.press(pressed, state_.view))
        link_.send(helm_.take_action(state_.view));
  }
  return true;
}

bool PlayerConsole::scroll(viewer::Key pressed) {
  switch (pressed) {
    case key::up: --help_top_; break;
    case key::down: ++help_top_; break;
    case 'b':
    case key::page_up: help_top_ -= help_rows_; break;
    case ' ':
    case key::page_down: help_top_ += help_rows_; break;
    default: return false;
  }
  return true;
}

void PlayerConsole::draw() {
  const auto [width, height] = screen_.begin_frame();
  const Rectangle body{0, 1, width, height - 4};
  if (width < least_size.width || height < least_size.height) {
    screen_.text(0, 0, fmt::format("Enlarge this to {}x{},", least_size.width, least_size.height));
    screen_.text(0, 1, "or quit with q.");
  } else if (!state_.has_view()) {
    draw_centred(screen_, body, height / 2, "Waiting for the next game. q quits.");
  } else {
    draw_header(width);
    if (page_ == Page::help) {
      draw_help({0, 1, width, height - 1});
    } else if (page_ == Page::players || state_.over()) {
      const auto title = state_.over() ? "Game over. The next one starts in a moment." : "Players";
      draw_all_players(screen_, draw_box(screen_, body, title), state_);
    } else {
      draw_bridge(body);
    }
    if (page_ != Page::help) {
      screen_.text(1, height - 3, state_.news(), {ink::warning});
      draw_keys({1, height - 2, width - 1, 2});
    }
  }
  screen_.show();
}

void PlayerConsole::draw_header(int width) {
  const int seat = state_.view.seat;
  const trek::Player& player = state_.player();
  screen_.fill({0, 0, width, 1}, ink::bar);
  int x = screen_.text(0, 0, " TREK ", {ink::dark, state_.colour(seat)});
  x = screen_.text(x + 1, 0, state_.name(seat), {ink::bright, ink::bar}, name_characters);
  const std::string team = state_.settings.teams > 0 ? fmt::format("  team {}", player.side) : "";
  screen_.text(x, 0, fmt::format("  ship {}{}", seat, team), {ink::faint, ink::bar});
  const int left = state_.seconds(state_.settings.max_ticks - state_.view.tick);
  draw_right(screen_, width - 1, 0,
             fmt::format("score {}  kills {}  game {}  {}:{:02}", player.score, player.kills,
                         state_.roster.game, left / 60, left % 60),
             {ink::bright, ink::bar});
}

void PlayerConsole::draw_bridge(Rectangle area) {
  const int left = std::min(26, 20 + (area.width - least_size.width) / 8);
  const int right = std::min(44, 23 + (area.width - least_size.width) / 4);
  const int map_height = std::min(right / 2 + 1, area.height - 9);
  const Rectangle middle{left, area.y, area.width - left - right, area.height};
  const Rectangle ship = draw_box(screen_, {0, area.y, left, area.height}, "Ship");
  const bool threatened = std::ranges::any_of(state_.view.enemies, [&](const trek::Contact& enemy) {
    return state_.view.me && state_.offset_to(enemy.position).within(trek::phaser_range);
  });
  const Rectangle local =
      draw_box(screen_, middle,
               fmt::format("Local, range {}{}", ranges[zoom_], threatened ? ": RED ALERT" : ""),
               threatened ? danger : ink::accent);
  draw_local_view(screen_, local, state_, ranges[zoom_], helm_.orders().heading);
  if (state_.view.me) {
    draw_readouts(screen_, ship, state_, helm_.orders());
  } else {
    const int y = ship.y + ship.height / 2;
    draw_centred(screen_, ship, y - 1, " DESTROYED ", {ink::dark, danger});
    draw_centred(screen_, ship, y + 1,
                 fmt::format("New ship in {} s", state_.seconds(state_.view.respawn_in)));
  }
  const int x = area.width - right;
  draw_map(screen_, draw_box(screen_, {x, area.y, right, map_height}, "Map"), state_);
  const std::string title = counted(std::ssize(state_.ranking()), "player", "players");
  draw_leaders(screen_,
               draw_box(screen_, {x, area.y + map_height, right, area.height - map_height}, title),
               state_);
}

void PlayerConsole::draw_help(Rectangle area) {
  const int count = static_cast<int>(help_.size());
  help_rows_ = std::min(area.height - 1, count);
  help_top_ = std::clamp(help_top_, 0, count - help_rows_);
  for (int row = 0; row < help_rows_; ++row) {
    const std::string_view line = help_[help_top_ + row];
    screen_.text(0, area.y + row, line, {line.starts_with('#') ? ink::warning : ink::bright});
  }
  const int bottom = area.y + area.height - 1;
  screen_.fill({0, bottom, area.width, 1}, ink::bar);
  screen_.text(1, bottom, "arrows scroll  space next page  b previous page  q back",
               {ink::faint, ink::bar});
  draw_right(screen_, area.width - 1, bottom,
             fmt::format("{}%", 100 * (help_top_ + help_rows_) / count), {ink::faint, ink::bar});
}

void PlayerConsole::draw_keys(Rectangle area) {
  std::vector<live::KeyHint> keys = helm_.bindings();
  // The four arrows come first, and one entry stands for them.
  keys.erase(keys.begin(), keys.begin() + 3);
  keys.front() = {"arrows", "steer"};
  std::rotate(keys.begin() + 1, keys.end() - 1, keys.end());
  keys.insert(keys.end(), {{"z", "zoom"}, {"tab", "all"}, {"?", "rules"}, {"q", "quit"}});
  int x = area.x;
  for (const auto& [name, does] : keys) {
    if (x + std::ssize(name) + 1 + std::ssize(does) > area.x + area.width) {
      x = area.x;
      ++area.y;
    }
    x = screen_.text(x, area.y, name);
    x = screen_.text(x + 1, area.y, does, {ink::faint}) + 2;
  }
}

}  // namespace agon::shared_trek
