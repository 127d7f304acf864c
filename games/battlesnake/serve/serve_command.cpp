#include <nlohmann/json.hpp>

#include <cstdio>

#include "command/choice_options.h"
#include "games/battlesnake/parts.h"
#include "games/battlesnake/serve/web_server.h"
#include "os/interrupt.h"
#include "os/this_process.h"
#include "runtime/output.h"
#include "tournament/workers/pool.h"

namespace agon::battlesnake::serve {
namespace {

constexpr int highest_port = 65'535;

// Hosting services say in PORT where to listen.
int default_port() {
  const std::string_view text = environment_variable("PORT");
  return text.empty() ? 8000 : static_cast<int>(parse_integer("PORT", text, 0, highest_port));
}

struct Serve final : Command {
  Choices choices{.game = "battlesnake", .seats = 2};
  std::string spec;
  std::string host = "127.0.0.1";
  std::optional<int> port;
  ServeOptions serving;
  Json info{{"apiversion", "1"}};

  void declare(Options& options) override {
    constexpr int day_ms = 86'400'000;
    options.text("BOT", spec, "a battlesnake bot, as -b takes it");
    options.number("--port N", port, 0, highest_port,
                   "where to listen, or 0 for any ($PORT, or 8000)");
    options.text("--host ADDRESS", host, "where to listen; 0.0.0.0 is everywhere (127.0.0.1)");
    options.number("--latency-ms N", serving.latency_ms, 0, day_ms,
                   "the part of each timeout that is left for the network (100)");
    options.number("--games N", serving.games, 1, 1'024, "games that it plays at once (32)");
    options.number("--forget-ms N", serving.forget_ms, 1, day_ms,
                   "the silence after which a game is dropped (60000)");
    declare_info(options, "author", "NAME", "your user name on the ladder");
    declare_info(options, "color", "#RRGGBB", "the snake's colour");
    declare_info(options, "head", "NAME", "the snake's head");
    declare_info(options, "tail", "NAME", "the snake's tail");
    declare_limit_options(options, choices);
  }

  void declare_info(Options& options, const char* key, const char* value, const char* help) {
    options.add(fmt::format("--{} {}", key, value), help,
                [this, key](const std::string& text) { info[key] = printable(text); });
  }

  ExitCode run(Games games) override {
    choices.bots = {parse_entrant(spec, std::filesystem::current_path()), {.spec = "random"}};
    const Definition definition = define(choices, games);
    const int wanted_port = port ? *port : default_port();
    try_out_bots(definition);
    ServedGames served({*definition.game, definition.bots[0], definition.limits}, serving);
    served.warm_up();

    const InterruptGuard guard;
    const WebServer server(served, info.dump(), host, wanted_port);
    announce(definition.bots[0].name, server.port());
    while (!interrupted()) {
      wait_for_any({}, std::chrono::milliseconds(100));
      served.forget_silent_games();
      if (!server.listens() && !interrupted())
        throw machine_failed("no more connections can be accepted. Start the server again.");
    }
    return ExitCode::done;
  }

  void announce(const std::string& name, int number) const {
    const std::string url = host.find(':') == std::string::npos
                                ? fmt::format("http://{}:{}", host, number)
                                : fmt::format("http://[{}]:{}", host, number);
    print_either(
        {{"bot", name}, {"url", url}, {"port", number}},
        fmt::format("{} plays at {} until you press Ctrl-C.\n", printable(name), printable(url)));
    std::fflush(stdout);
  }
};

}  // namespace
}  // namespace agon::battlesnake::serve

namespace agon {

const CommandEntry battlesnake_serve_command{"serve", "Offer a bot as a Battlesnake server",
                                             "serve 'cmd:python3 mybot/bot.py' --port 8000",
                                             make_command<battlesnake::serve::Serve>};

}  // namespace agon
