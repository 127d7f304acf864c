#include <benchmark/benchmark.h>

#include "games/games.h"
#include "os/allocations/count.h"
#include "replay/render/app.h"
#include "replay/render/renderer.h"
#include "replay/scenes/header.h"
#include "replay/scenes/scenes.h"
#include "runtime/match.h"

namespace agon {
namespace {

using render::TagId;

// States from all through a match between copies of one bot.
std::vector<std::unique_ptr<Simulation>> moments(const Game& game, const char* bot, int seats) {
  const auto simulation = game.simulate(game.configure({}).value(), seats);
  std::vector<std::unique_ptr<Bot>> owned;
  std::vector<Bot*> bots;
  while (std::ssize(bots) < seats) bots.push_back(owned.emplace_back(game.make_bot(bot)).get());
  PlayedMatch played;
  play_match(*simulation, bots, 1, played);

  std::vector<std::unique_ptr<Simulation>> found;
  const std::size_t stride = std::max(1, played.ticks / 32) * bots.size() * game.action_type->size;
  simulation->reset(1);
  for (std::size_t at = 0; at < played.actions.size(); at += stride) {
    simulation->step(played.actions.substr(at, stride));
    found.push_back(simulation->clone());
  }
  return found;
}

// A whole 1280x720 frame in 24 bits: the scene, every stage of the engine, and the header.
void frame(benchmark::State& state, const char* game, const char* bot, int seats,
           const render::EngineOptions& options, int seat = whole_state) {
  const auto states = moments(find_game(standard_games(), game), bot, seats);
  const Header header(std::vector<std::string>(seats, bot), 1280);
  const auto app = render::add_app(options.tags(
      "mem24", {{TagId::width, 1280}, {TagId::height, 720}, {TagId::top_margin, header.height()}}));
  int drawn = 0;
  const auto draw = [&] {
    const Simulation& simulation = *states[drawn++ % states.size()];
    build_scene(simulation, seat, app->scene());
    app->init_frame();
    app->realize_frame();
    header.draw(app->frame_buffer(), app->scene(), simulation, drawn);
    app->display_frame();
  };
  draw();  // loads the game's art
  std::int64_t allocations = 0;
  for ([[maybe_unused]] auto each : state) {
    const std::int64_t before = allocation_count();
    draw();
    allocations += allocation_count() - before;
  }
  state.counters["allocations"] = static_cast<double>(allocations);
}

constexpr auto ms = benchmark::kMillisecond;
BENCHMARK_CAPTURE(frame, trek_29, "trek", "captain", 29, {"top"})->Unit(ms);
BENCHMARK_CAPTURE(frame, trek_29_3d, "trek", "captain", 29, {"3d"})->Unit(ms);
BENCHMARK_CAPTURE(frame, trek_29_3d_soft, "trek", "captain", 29, {"3d", {"light=soft"}})->Unit(ms);
BENCHMARK_CAPTURE(frame, trek_29_3d_chase, "trek", "captain", 29, {"3d"}, 0)->Unit(ms);
BENCHMARK_CAPTURE(frame, snake_10, "snake", "greedy", 10, {"top"})->Unit(ms);
BENCHMARK_CAPTURE(frame, battlesnake_4, "battlesnake", "random", 4, {"top"})->Unit(ms);
BENCHMARK_CAPTURE(frame, burger, "burger", "cook", 1, {"top"})->Unit(ms);

}  // namespace
}  // namespace agon
