#include "replay/scenes/scenes.h"

#include <nlohmann/json.hpp>

#include "games/games.h"
#include "os/allocations/count.h"
#include "replay/render/app.h"
#include "replay/render/cells.h"
#include "replay/render/renderer.h"
#include "replay/scenes/header.h"
#include "runtime/json.h"
#include "runtime/match.h"
#include "runtime/text.h"
#include "tests/replay/render/canvas.h"

namespace agon {
namespace {

using render::TagId;
using testing::ElementsAre;

// Positions are written out, so that tuning a bot or a level changes no picture.
std::unique_ptr<Simulation> position(std::string_view name, int seats, std::string_view settings,
                                     std::string_view state) {
  const Game& game = find_game(standard_games(), name);
  auto simulation =
      game.simulate(parse_object(*game.config_type, settings, "settings").value(), seats);
  simulation->reset(1);
  Object snapshot(simulation->snapshot());
  read_json(parse_json(state), snapshot, "state");
  simulation->restore(snapshot.value());
  return simulation;
}

std::unique_ptr<Simulation> snake_position() {
  return position("snake", 2, R"({"width": 12, "height": 12})", R"({
    "snakes": [{"body": [[1,1],[0,1],[11,1],[11,0],[10,0]], "direction": "right", "score": 4},
               {"body": [[5,2]], "direction": "down"}],
    "fruit": [{"cell": [3,0], "value": 7}, {"cell": [7,1], "value": 0}],
    "remains": [[8,2]],
    "walls": [{"number": 0, "start": [1,2], "step": [1,0], "length": 3}]})");
}

std::unique_ptr<Simulation> battlesnake_position() {
  return position("battlesnake", 2, R"({"width": 5, "height": 3})", R"({
    "snakes": [{"health": 90, "body": [[1,2],[1,1],[0,1],[0,0],[0,0]]},
               {"health": 9, "body": [[3,0],[4,0],[4,1]]}],
    "food": [[2,1]], "hazards": [[4,2]]})");
}

std::unique_ptr<Simulation> burger_position() {
  std::string level = "burger-level 1\nname Test\ngrid\n";
  for (int row = 0; row < 16; ++row) {
    const bool floor = row == 1 || row == 3 || row == 5;
    const char* start = floor ? "+======+" : row == 2 || row == 4 ? "H......H" : "........";
    level += fmt::format("{}...............\n", row == 7 ? "..____.." : start);
  }
  level += "chef 0 1\ntreat 7 3\ndoor 7 5\ndoor 7 1\n";
  level += "slice top 2 1\nslice lettuce 2 3\nslice bottom 2 5\n";
  return position("burger", 1, Json{{"level_file", level}, {"enemies", 3}}.dump(), R"({
    "enemies": [{"at": [224,32], "kind": "egg", "state": "active"},
                {"at": [224,96], "kind": "sausage", "state": "stunned", "timer": 9},
                {"at": [0,160], "kind": "pickle", "state": "active"}],
    "cloud": {"at": [192,96], "timer": 5}})");
}

// Ship 0 sees ship 1, but neither ship 2 nor its torpedo.
std::unique_ptr<Simulation> trek_position(int hidden_x = 26000) {
  return position("trek", 3, "{}",
                  R"({
    "planets": [{"position": [3000,9000], "owner": 0}, {"position": [12000,20000], "owner": 1},
                {"position": [30000,12000], "owner": -1}, {"position": [20000,3000], "owner": -1},
                {"position": [5000,28000], "owner": -1}, {"position": [18000,32000], "owner": 2}],
    "beams": [{"position": [9000,9000], "heading": 96, "length": 4200, "owner": 0}],
    "explosions": [{"position": [14000,8000], "kind": "torpedo", "owner": 0, "age": 2}],
    "torpedoes": [{"position": [24000,22000], "heading": 220, "owner": 2}],
    "ships": [{"number": 0, "position": [9000,9000], "heading": 90, "speed": 6},
              {"number": 1, "position": [12000,12000], "heading": 10, "hull": 40000},
              {"number": 2, "heading": 200, "position": [)" +
                      std::to_string(hidden_x) + ",25000]}]}");
}

std::unique_ptr<render::App> make_app(const char* camera, int top_margin = 0) {
  return render::add_app(render::EngineOptions{camera}.tags(
      "mem24", {{TagId::width, 480}, {TagId::height, 400}, {TagId::top_margin, top_margin}}));
}

std::string picture(const Simulation& simulation, const char* camera, int seat = whole_state) {
  const Header header(std::vector<std::string>(simulation.seats(), "bot"), 480);
  const auto app = make_app(camera, header.height());
  build_scene(simulation, seat, app->scene());
  app->init_frame();
  app->realize_frame();
  header.draw(app->frame_buffer(), app->scene(), simulation, 0);
  return hex(hash_of(app->frame_buffer().bytes()));
}

std::vector<std::string> text_rows(const Simulation& simulation, int columns, int rows) {
  std::vector<render::Object> storage(render::default_max_objects);
  render::Scene scene(storage);
  build_scene(simulation, whole_state, scene);
  const render::CharacterCells cells = character_cells(scene);
  std::vector<std::string> text(rows);
  for (int at = 0; at < columns * rows; ++at) {
    const render::CharacterCell& cell = cells.at(at % columns, at / columns);
    text[at / columns] += cell.filled && cell.character == ' ' ? '@' : cell.character;
  }
  return text;
}

TEST(Scenes, KeepTheirHashes) {
  std::vector<std::string> found;
  for (const auto& simulation :
       {snake_position(), battlesnake_position(), burger_position(), trek_position()}) {
    for (const char* camera : {"top", "3d"}) found.push_back(picture(*simulation, camera));
  }
  for (const char* camera : {"top", "3d"}) found.push_back(picture(*trek_position(), camera, 0));
  EXPECT_EQ(found,
            std::vector<std::string>({"cef7517d6f0dbcf2", "dc3cf8fd8deaa00e", "97c395b09ec90ffa",
                                      "5b7b79bbc27e3cb4", "ac4ccf0c0f6c237d", "b81314b196317bd5",
                                      "ed1f3ee5c67ea88e", "9a31c03cb346d787", "78ef29c0f084e85d",
                                      "d011bfd391fe2499"}));
}

TEST(Scenes, OfOneSeatHideWhatItCannotSee) {
  EXPECT_EQ(picture(*trek_position(26000), "top", 0), picture(*trek_position(27000), "top", 0));
  EXPECT_NE(picture(*trek_position(26000), "top", 2), picture(*trek_position(27000), "top", 2));
  EXPECT_NE(picture(*trek_position(26000), "top"), picture(*trek_position(27000), "top"));
}

TEST(Scenes, OfGridGamesReadAsText) {
  EXPECT_THAT(text_rows(*snake_position(), 12, 3), ElementsAre("   7      @@",  //
                                                               "@>     *   @",  //
                                                               " ### v  .   "));
  EXPECT_THAT(text_rows(*battlesnake_position(), 10, 3), ElementsAre("  ^^    //",  //
                                                                     "@@@@()  @@",  //
                                                                     "@@    <<@@"));
  EXPECT_THAT(text_rows(*burger_position(), 16, 8), ElementsAre("                ",  //
                                                                "C:==........==(o",  //
                                                                "||            **",  //
                                                                "====~~~~~~~~::S@",  //
                                                                "||            ||",  //
                                                                "P@==@@@@@@@@====",  //
                                                                "                ",  //
                                                                "    \\______/    "));
}

TEST(Scenes, OfWholeMatchesFitAndAllocateNothing) {
  const auto app = make_app("3d");
  for (const Game& game : standard_games()) {
    const std::vector<std::string> settings{"max_ticks=400"};
    const auto simulation = game.simulate(game.configure(settings).value(), game.max_seats);
    std::vector<std::unique_ptr<Bot>> owned;
    std::vector<Bot*> bots;
    while (std::ssize(bots) < game.max_seats) {
      bots.push_back(owned.emplace_back(game.make_bot("random")).get());
    }
    PlayedMatch played;
    play_match(*simulation, bots, 5, played);
    const std::size_t tick_bytes = bots.size() * game.action_type->size;
    const Header header(std::vector<std::string>(bots.size(), "random"), 480);
    simulation->reset(5);
    // The first scenes of a game load its art.
    for (const int seat : {whole_state, 0}) build_scene(*simulation, seat, app->scene());

    const std::int64_t before = allocation_count();
    for (int tick = 0; tick < played.ticks; ++tick) {
      simulation->step(played.actions.substr(tick * tick_bytes, tick_bytes));
      build_scene(*simulation, tick % 3 - 1, app->scene());
      if (tick % 25 != 0) continue;
      draw(*app);
      header.draw(app->frame_buffer(), app->scene(), *simulation, tick);
      ASSERT_EQ(app->dropped_faces(), 0) << game.name;
    }
    EXPECT_EQ(allocation_count(), before) << game.name;
    EXPECT_LE(app->scene().grid.columns * app->scene().grid.characters, 78) << game.name;
    EXPECT_LE(app->scene().grid.rows, 22) << game.name;
  }
}

TEST(Scenes, AGameWithoutOneIsRefusedWithTheFix) {
  Game game = standard_games().front();
  game.build_scene = nullptr;
  EXPECT_THAT([&] { require_scene(game); }, render::fails_with("build_scene hook"));
}

}  // namespace
}  // namespace agon
