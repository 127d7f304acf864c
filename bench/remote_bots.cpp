#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <unistd.h>

#include <list>

#include "bots/entrant.h"
#include "bots/kinds.h"
#include "games/battlesnake/http/request_writer.h"
#include "games/games.h"
#include "os/files.h"
#include "os/folder.h"
#include "os/process.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"
#include "runtime/text.h"

// What a move costs through instant programs and servers, which play one match of built-in bots
// again and again. It is set against bare round trips of messages of the same mean size to the same
// programs. Both count the CPU time of all processes, which share one core.
namespace agon {
namespace {

constexpr Seed match_seed = 1;
constexpr int moves_per_round = 10'000;

struct Case {
  const char* game;
  int seats;
  const char* player;
  std::vector<std::string> settings;
};

struct Script {
  Table table;
  std::string tape;

  explicit Script(const Case& chosen)
      : table(find_game(standard_games(), chosen.game),
              std::vector<std::string>(chosen.seats, chosen.player), chosen.settings),
        tape(table.play(match_seed).actions) {}

  // Calls `visit(tick, seat, action)` with the simulation in the state that the seat acts on.
  void for_each_move(auto visit) const {
    Simulation& simulation = table.simulation();
    const Type& action = *simulation.game().action_type;
    const std::size_t row = action.size * simulation.seats();
    simulation.reset(match_seed);
    for (int tick = 0; !simulation.over(); ++tick) {
      const Tape actions = Tape(tape).substr(tick * row, row);
      for (const int seat : simulation.acting())
        visit(tick, seat, Value(action, &actions[seat * action.size]));
      simulation.step(actions);
    }
  }
};

// Asks the seats of each tick all at once, as agon does, and only reads the replies.
struct BareLoop {
  std::vector<Seats> ticks;
  int moves = 0;
  std::size_t bytes = 0;
  std::string message;
  std::vector<int> inputs;  // both by seat
  std::vector<int> outputs;

  void add_move(int tick, int seat, std::size_t size) {
    ticks.resize(tick + 1);
    ticks[tick].add(seat);
    ++moves;
    bytes += size;
  }

  void play() const {
    std::array<char, 256> reply{};
    for (const Seats seats : ticks) {
      for (const int seat : seats) {
        if (!write_all(inputs[seat], message)) throw machine_failed("a bot has gone.");
      }
      for (const int seat : seats) {
        if (read(outputs[seat], reply.data(), reply.size()) <= 0)
          throw machine_failed("a bot has gone.");
      }
    }
  }
};

void stay_on_one_core() {
  cpu_set_t cores{};
  CPU_SET(sched_getcpu(), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

double cpu_microseconds(int repeats, auto work) {
  const auto used = [] { return cpu_of(getpid()) + usage_below(getpid()).cpu; };
  const Duration before = used();
  for (int repeat = 0; repeat < repeats; ++repeat) work();
  return std::chrono::duration<double, std::micro>(used() - before).count();
}

void compare(benchmark::State& state, const Script& script, const std::vector<std::string>& specs,
             const BareLoop& bare) {
  const Simulation& simulation = script.table.simulation();
  BotContext context(simulation.game(), {});
  std::vector<std::unique_ptr<Bot>> bots;
  for (const std::string& spec : specs) bots.push_back(open_bot(context, {.spec = spec}));
  Table table(simulation.clone(), std::move(bots));
  const auto play = [&] {
    if (table.play(match_seed, {.only_job = true}).actions != script.tape)
      throw machine_failed("the bots left their script.");
  };
  play();
  const int repeats = 1 + moves_per_round / bare.moves;
  double agon_us = 0;
  double bare_us = 0;
  for (auto _ : state) {
    agon_us += cpu_microseconds(repeats, play);
    bare_us += cpu_microseconds(repeats, [&] { bare.play(); });
  }
  const auto moves = static_cast<double>(state.iterations() * repeats * bare.moves);
  state.SetLabel(fmt::format("{:5} bytes: {:5.1f} us a move, bare {:4.1f} us, {:.2f}x",
                             bare.bytes / bare.moves, agon_us / moves, bare_us / moves,
                             agon_us / bare_us));
}

int blocking(const Descriptor& pipe) {
  fcntl(pipe.get(), F_SETFL, 0);
  return pipe.get();
}

void programs(benchmark::State& state, const Case& chosen) {
  stay_on_one_core();
  const Script script(chosen);
  BareLoop bare;
  std::vector<std::string> replies(chosen.seats, "{}\n");
  script.for_each_move([&](int tick, int seat, Value action) {
    constexpr std::string_view wrapping = R"({"type":"turn","tick":100,"view":} )";
    const std::string view = json_text(script.table.simulation().plain_view(seat));
    bare.add_move(tick, seat, wrapping.size() + view.size());
    replies[seat] += fmt::format("{{\"action\":{}}}\n", json_text(action));
  });
  bare.message = std::string(bare.bytes / bare.moves - 1, ' ') + '\n';
  std::list<Process> processes;
  std::vector<std::string> specs;
  for (const std::string& lines : replies) {
    const Path file = new_scratch_folder() / "replies";
    write_file(file, lines);
    const Process& process = processes.emplace_back(Launch{{{SCRIPTED_BOT, file}, "/"}});
    bare.inputs.push_back(blocking(process.input));
    bare.outputs.push_back(blocking(process.output));
    specs.push_back(fmt::format("cmd:{} {}", shell_word(SCRIPTED_BOT), shell_word(file.native())));
  }
  compare(state, script, specs, bare);
}

Descriptor connect_to(int port) {
  Descriptor connection(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw machine_failed("a server has gone.");
  return connection;
}

void servers(benchmark::State& state, const Case& chosen) {
  stay_on_one_core();
  const Script script(chosen);
  const Simulation& simulation = script.table.simulation();
  battlesnake::http::RequestWriter writer(simulation.config().as<battlesnake::Config>(),
                                          chosen.seats, 0, {}, 1);
  BareLoop bare;
  std::vector<std::string> moves(chosen.seats);
  script.for_each_move([&](int tick, int seat, Value action) {
    std::string body;
    writer.set_state(simulation.snapshot().as<battlesnake::Snapshot>());
    writer.append_body(body, seat);
    bare.add_move(tick, seat, body.size());
    moves[seat] += std::to_string(action.integer());
  });
  bare.message = fmt::format("POST /move HTTP/1.1\r\nContent-Length: {0}\r\n\r\n{1:{0}}",
                             bare.bytes / bare.moves, R"({"turn":0})");
  std::list<Process> processes;
  std::vector<Descriptor> connections;
  std::vector<std::string> specs;
  for (const std::string& round : moves) {
    Process& server = processes.emplace_back(Launch{{{CIRCLING_SERVER, round}, "/"}});
    blocking(server.output);
    const int port = std::stoi(std::string(read_ready(server.output)));
    bare.inputs.push_back(connections.emplace_back(connect_to(port)).get());
    specs.push_back(fmt::format("http://127.0.0.1:{}", port));
  }
  bare.outputs = bare.inputs;
  compare(state, script, specs, bare);
}

const Case duel{"battlesnake", 2, "territory"};
const Case crowd{"battlesnake", 16, "territory", {"width=25", "height=25"}};
const Case royale{"battlesnake", 16, "territory", {"width=25", "height=25", "ruleset=royale"}};

#define CASE(kind, name, ...) \
  BENCHMARK_CAPTURE(kind, name, __VA_ARGS__)->Iterations(4)->Unit(benchmark::kMillisecond)

CASE(programs, battlesnake_2, duel);
CASE(programs, battlesnake_16_on_25x25, crowd);
CASE(programs, battlesnake_16_royale, royale);
CASE(programs, snake_2, {"snake", 2, "forager"});
CASE(programs, snake_10_walls_128x64,
     {"snake", 10, "forager", {"walls=random", "width=128", "height=64"}});
CASE(programs, snake_2_for_30000_ticks, {"snake", 2, "forager", {"max_ticks=30000"}});
CASE(programs, burger_1, {"burger", 1, "master"});
CASE(programs, burger_2, {"burger", 2, "master"});
CASE(programs, trek_2, {"trek", 2, "captain"});
CASE(programs, trek_29, {"trek", 29, "captain", {"max_ticks=600"}});
CASE(programs, trek_28_in_2_teams, {"trek", 28, "captain", {"max_ticks=600", "teams=2"}});
CASE(servers, battlesnake_2, duel);
CASE(servers, battlesnake_16_on_25x25, crowd);
CASE(servers, battlesnake_16_royale, royale);

}  // namespace
}  // namespace agon
