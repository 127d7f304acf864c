#include "tests/fuzz/live.h"

#include "games/trek/server/client.h"
#include "games/trek/server/lobby.h"
#include "live/key_help.h"
#include "live/tick_scheduler.h"
#include "replay/agr.h"
#include "replay/verify.h"
#include "replay/viewer/replay_player.h"
#include "replay/viewer/viewpoint.h"
#include "runtime/json_writer.h"
#include "runtime/settings.h"
#include "runtime/table.h"
#include "runtime/text.h"
#include "tests/fuzz/support.h"

namespace agon::fuzz {
namespace {

constexpr int longest_game = 200;

// An Error here would otherwise pass for a refusal of the input.
void require_sound(const Replay& replay) {
  if (replay.ticks == 0) return;
  try {
    const Replay read = parse_agr(agr_text(replay), standard_games()).replay;
    require(!verify(*simulate(read), read), "a live game's replay verifies");
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

// Two people, and in snake three free seats.
live::LiveGame two_at_the_keyboard(const Game& rules) {
  const live::Hooks hooks = live::hooks_for(rules);
  const int free = hooks.open_seat != nullptr ? 3 : 0;
  Object config = rules.configure(std::array{fmt::format("max_ticks={}", longest_game)});
  if (free > 0) assign(config, fmt::format("{}={}", hooks.vacancy_setting, free), "setting");
  live::LiveGame game(rules, hooks, config, 2 + free, 1, {});
  for (const int seat : {0, 1}) game.seat(seat, "human", hooks.make_person(seat));
  return game;
}

// `ai` starts a process for its bot, and `set` reads the file that some settings name.
bool reaches_outside(std::string_view line, const Game& rules) {
  line = trimmed(line);
  const std::string_view label = line.substr(0, line.find_first_of(" \t"));
  const auto names_a_file = [](const Field& field) { return field.note.from_file; };
  return same_name(label, "ai") ||
         (same_name(label, "set") && std::ranges::any_of(rules.config_type->fields, names_a_file));
}

// A master's lobby and games, with no clock and no bots, and the other ends of its connections.
class LobbyWithClients {
 public:
  void send(int client, std::string_view bytes) {
    std::optional<shared_trek::Link>& link = links_[client];
    if (!link) {
      link = shared_trek::call_master(folder());
      serve();
    }
    send_some(link->descriptor(), bytes);
    serve();
  }

  void hang_up(int client) {
    links_[client].reset();
    serve();
  }

  void tick() {
    lobby_.update_ships(game_.get());
    if (!game_ || game_->over()) {
      if (lobby_.first_player() == nullptr) return;
      begin_game();
    }
    game_->step();
    lobby_.send_views(*game_);
    for (std::optional<shared_trek::Link>& link : links_) {
      while (link && link->read() > 0) continue;
      while (link && link->next_message()) continue;
      require(!link || !link->sent_rubbish(), "a client can read all that the master sends");
    }
  }

  void end_game() {
    if (!game_) return;
    game_->credit_everyone();
    scoreboard().save();
    require_sound(game_->replay());
  }

 private:
  static const PrivateFolder& folder() {
    static const PrivateFolder made =
        PrivateFolder::make(scratch_folder() / "trek", {}, shared_trek::file::is_ours);
    return made;
  }
  static shared_trek::Scoreboard& scoreboard() {
    static shared_trek::Scoreboard opened(folder());
    return opened;
  }

  void serve() { lobby_.serve(listener_, {}, game_.get()); }

  void begin_game() {
    end_game();
    lobby_.take_back_ships();
    const Game& trek = game_named("trek");
    const Object config = trek.configure(std::array<std::string, 4>{
        "start_empty=true", "sized_for=1", "respawn_ticks=5", "max_ticks=60"});
    game_ = std::make_unique<shared_trek::SharedGame>(
        *trek.simulate(config.value(), trek::max_ships), BotLimits{}, 1, 1, scoreboard());
    lobby_.update_ships(game_.get());
  }

  LocalListener listener_{folder(), shared_trek::file::socket};
  shared_trek::Lobby lobby_{{}, trek::max_ships};
  std::unique_ptr<shared_trek::SharedGame> game_;
  std::array<std::optional<shared_trek::Link>, 32> links_;
};

}  // namespace

void commands(std::string_view input) {
  static const Replay match = [] {
    Table table(game_named("battlesnake"), {"random", "random"}, {"max_ticks=30"});
    const PlayedMatch& played = table.play(1);
    return Replay{.game = &table.simulation().game(),
                  .settings = json_text(table.simulation().config()),
                  .bots = {"one", "two"},
                  .seed = 1,
                  .ticks = played.ticks,
                  .actions = std::string(played.actions)};
  }();
  viewer::CommandRegistry registry;
  viewer::ReplayPlayer player(std::array{&match});
  viewer::Viewpoint viewpoint;
  player.add_commands(registry);
  viewpoint.add_commands(registry, match.seats());
  for (const std::string_view line : split(input, '\n')) registry.run(line);
}

void play_commands(std::string_view input) {
  const std::string_view name = input.substr(0, input.find('\n'));
  const Game& rules = game_named(name);
  live::LiveGame game = two_at_the_keyboard(rules);
  live::TickScheduler scheduler(game);
  viewer::CommandRegistry registry;
  scheduler.add_commands(registry);
  if (game.hooks().add_commands != nullptr) game.hooks().add_commands(game, registry);

  // As at the prompt, the game goes on after a refusal.
  int refused = 0;
  for (const std::string_view line : split(input.substr(name.size()), '\n')) {
    if (game.simulation().config()["max_ticks"].integer() > longest_game) break;
    if (line.starts_with('>')) {
      for (const unsigned char key : line.substr(1)) game.press(key);
      continue;
    }
    try {
      if (!reaches_outside(line, rules)) registry.run(line);
    } catch (const Error&) {
      ++refused;
    }
  }
  live::key_page(game);
  live::people_notes(game);
  require_sound(game.finish());
  if (refused > 0) throw bad_input("{} commands were refused.", refused);
}

void live_socket(std::string_view input) {
  using namespace shared_trek;
  while (!input.empty()) {
    const Parsed parsed = parse_message(input, master_message_limit);
    if (parsed.status != Parsed::Status::whole) throw bad_input("not a whole message.");
    std::string again;
    append_message(again, parsed.message);
    require(again == input.substr(0, parsed.size), "a message has one spelling");
    input.remove_prefix(parsed.size);
  }
}

void trek_master(std::string_view input) {
  LobbyWithClients server;
  for (int ticks_left = longest_game; !input.empty();) {
    const auto [deed, number] = std::div(static_cast<std::uint8_t>(input[0]), 32);
    input.remove_prefix(1);
    if (deed == 0) {
      for (int tick = 0; tick <= number && ticks_left > 0; ++tick, --ticks_left) server.tick();
    } else if (deed == 1) {
      server.hang_up(number);
    } else if (!input.empty()) {
      // The low byte of the length is enough for all that a client may send.
      const std::string_view message = input.substr(0, 2 + static_cast<std::uint8_t>(input[0]));
      server.send(number, message);
      input.remove_prefix(message.size());
    }
  }
  server.end_game();
}

}  // namespace agon::fuzz
