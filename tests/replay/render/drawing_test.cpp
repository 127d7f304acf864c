#include <unistd.h>

#include <map>

#include "replay/render/art.h"
#include "replay/render/braille.h"
#include "replay/render/cells.h"
#include "replay/render/modeller.h"
#include "replay/render/text.h"
#include "runtime/files.h"
#include "runtime/text.h"
#include "sim/core/random.h"
#include "tests/replay/render/canvas.h"

namespace agon::render {
namespace {

using testing::ElementsAre;

constexpr int side = 24;

// A scene unit is a sixteenth of a pixel, and (0, 0) is the top left corner.
std::unique_ptr<App> exact_app(const std::string& display, std::vector<Tag> tags = {}) {
  tags.insert(tags.end(), {{TagId::display, display}, {TagId::width, side}, {TagId::height, side}});
  auto app = add_app(tags);
  app->scene().overhead = {{side * 8, side * 8}, side * 16, side * 16};
  return app;
}

Shape polygon(const std::vector<Point>& corners) {
  Modeller modeller("polygon");
  modeller.paint.glows = true;
  modeller.polygon(corners);
  return std::move(modeller).finish();
}

Shape cover(int z = 0) { return polygon({{0, 0, z}, {999, 0, z}, {0, 999, z}}); }

// The rule as it is stated: inside, or on a top or left edge. The corners are clockwise.
bool covers(const std::vector<Point>& corners, int x, int y) {
  for (int index = 0; index < 3; ++index) {
    const Point a = corners[index];
    const Point b = corners[(index + 1) % 3];
    const int inside = (b.x - a.x) * (16 * y + 8 - a.y) - (b.y - a.y) * (16 * x + 8 - a.x);
    const bool top_or_left = b.y < a.y || (b.y == a.y && b.x > a.x);
    if (inside < 0 || (inside == 0 && !top_or_left)) return false;
  }
  return true;
}

TEST(Fill, CoversPixelsWhoseCentresAreInsideOrOnATopOrLeftEdge) {
  Stream luck(7);
  for (const char* light : {"flat", "soft"}) {
    const auto app = exact_app("mem24", {{TagId::light, light}});
    const Camera camera = app->scene().overhead;
    for (int round = 0; round < 500; ++round) {
      // On half pixels, edges often pass through centres. Some corners are off the frame.
      const int step = round % 2 == 0 ? 8 : 1;
      const auto anywhere = [&] { return (luck.below(16 * (side + 8)) - 64) / step * step; };
      std::vector<Point> corners(3);
      for (Point& corner : corners) corner = {anywhere(), anywhere()};
      const Shape shape = polygon(corners);
      app->scene().clear();
      app->scene().overhead = camera;
      app->scene().add({&shape});
      draw(*app);
      for (int at = 0; at < side * side; ++at) {
        ASSERT_EQ(app->shown().pixel(at % side, at / side) != 0,
                  covers(corners, at % side, at / side))
            << "round " << round << ", pixel " << at;
      }
    }
  }
}

TEST(Fill, LeavesNoGapWhereFacesAreClippedNearTheEye) {
  Modeller ground("ground");
  ground.ring({}, 0, 2000);
  const Shape shape = std::move(ground).finish();
  const auto app = add_app({{TagId::display, "mem8"}, {TagId::core, "persp"}});
  app->scene().add({.shape = &shape, .scale = {999, 999, 256}});
  for (int heading = 0; heading < 256; heading += 23) {
    app->scene().tilted = {.target = {40, 90}, .heading = heading, .tilt = 30};
    draw(*app);
    EXPECT_EQ(std::ranges::count(app->shown().bytes(), 0), 0) << heading;
  }
}

TEST(Order, IsByLayerThenFarToNearThenAsInTheScene) {
  const Shape low = cover();
  const Shape high = cover(50);
  const auto on_top = [](Object first, Object second) {
    const auto app = exact_app("mem24");
    first.colour = {1};
    second.colour = {2};
    app->scene().add(first);
    app->scene().add(second);
    draw(*app);
    return app->shown().pixel(3, 3);
  };
  EXPECT_EQ(on_top({&low}, {&low}), 2U);
  EXPECT_EQ(on_top({&high}, {&low}), 1U);
  EXPECT_EQ(on_top({.shape = &low, .layer = 1}, {&high}), 1U);
}

TEST(Core, DrawsNothingBeyondTheCutDistanceOrInTheTopMargin) {
  const Shape shape = cover();
  const auto app = exact_app("mem8", {{TagId::top_margin, 8}});
  app->scene().add({&shape, {-200, -200}});
  draw(*app);
  EXPECT_EQ(app->shown().pixel(3, 7), 0U);
  EXPECT_EQ(app->shown().pixel(3, 8), 215U);
  app->set_tags({{TagId::cut_distance, 100}});
  draw(*app);
  EXPECT_EQ(app->shown().pixel(3, 8), 0U);
}

TEST(Light, FollowsTheCosineAboveTheAmbientLevel) {
  Shape shape = cover();
  shape.faces[0].paint.glows = false;
  const auto red_under = [&](const char* light, Point direction) {
    const auto app = exact_app("mem24", {{TagId::light, light}});
    app->scene().ambient = 55;
    app->scene().light = direction;
    app->scene().add({.shape = &shape, .colour = {200}});
    draw(*app);
    return app->shown().pixel(3, 3);
  };
  for (const char* light : {"flat", "soft"}) {
    EXPECT_EQ(red_under(light, {0, 0, unit}), 200U);
    EXPECT_EQ(red_under(light, {14189, 0, unit / 2}), 200U * 155 / 255);
    EXPECT_EQ(red_under(light, {0, 0, -unit}), 200U * 55 / 255);
  }
  EXPECT_EQ(red_under("none", {0, 0, -unit}), 200U);
}

std::vector<int> first_bytes(const std::string& display, Colour colour, int count, int depth = 4) {
  const auto app = exact_app(display, {{TagId::depth, depth}});
  app->init_frame();
  fill(app->frame_buffer(), {1, 0, 1, 1}, colour);
  return {app->frame_buffer().pixels, app->frame_buffer().pixels + count};
}

TEST(Formats, LayOutAPixelAsDocumented) {
  const Colour colour = rgb(0xFF5A19);
  EXPECT_THAT(first_bytes("mem24", colour, 6), ElementsAre(0, 0, 0, 0xFF, 0x5A, 0x19));
  EXPECT_THAT(first_bytes("mem15", colour, 4), ElementsAre(0, 0, 0b011'00011, 0b0'11111'01));
  EXPECT_THAT(first_bytes("mem8", colour, 2), ElementsAre(0, 36 * 5 + 6 * 2));
  // Light red is colour 12, and a row has three bytes for each plane.
  EXPECT_THAT(first_bytes("mem1", colour, 10), ElementsAre(0, 0, 0, 0, 0, 0, 0x40, 0, 0, 0x40));
  EXPECT_THAT(first_bytes("mem1", {0, 0, 1}, 1, /*depth=*/1), ElementsAre(0x40));
  EXPECT_EQ(nearest_vga_colour({0, 0, 85}), 0);
  EXPECT_EQ(nearest_vga_colour(rgb(0xFFFFFF), 2), 3);
}

TEST(Displays, WriteAFileAFrameAndOverwriteNone) {
  const Path folder = Path(testing::TempDir()) / fmt::format("agon-frames-{}", getpid());
  create_directories(folder);
  const auto app = exact_app("raw15", {{TagId::output, (folder / "0").string()}});
  for (const int frame : {0, 1}) {
    const Path path = folder / std::to_string(frame);
    app->set_tags({{TagId::output, path.string()}});
    set_still_life(app->scene(), frame * 64);
    draw(*app);
    const auto shown = app->shown().bytes();
    EXPECT_EQ(read_bytes(path, "a frame", mebibyte), std::string(shown.begin(), shown.end()));
  }
  EXPECT_THAT([&] { draw(*app); }, fails_with("already exists"));
  remove_all(folder);
}

TEST(Fx, HalvesEachChannelOnlyWhilePaused) {
  const std::map<std::string, std::uint32_t> halves{
      {"8", 36 * 2 + 6}, {"15", 12 << 10 | 6 << 5}, {"24", 0x003366}};
  for (const auto& [bits, half] : halves) {
    const auto app = exact_app("mem" + bits, {{TagId::fx, "dim" + bits}});
    app->scene().background = rgb(0xCC6600);
    draw(*app);
    EXPECT_GT(app->shown().pixel(5, 5), half);
    app->set_flags(Flag::paused, true);
    draw(*app);
    EXPECT_EQ(app->shown().pixel(5, 5), half);
  }
}

TEST(Text, SetsTheSamePixelsInEveryFormatAndNoneInAnUnknownOne) {
  for (const char* display : {"mem1", "mem8", "mem15", "mem24"}) {
    const auto app = exact_app(display);
    app->init_frame();
    FrameBuffer unknown = app->frame_buffer();
    unknown.format = Format{3};
    draw_text(unknown, 0, 0, "####", rgb(0xFFFFFF));
    EXPECT_EQ(draw_text(app->frame_buffer(), -2, 1, "xT\u00e9 and on", rgb(0xFFFFFF)), 58);
    std::string row;
    for (int x = 0; x < side; ++x) row += app->frame_buffer().pixel(x, 1) != 0 ? '#' : '.';
    EXPECT_EQ(row, "....#####.#####.........") << display;
  }
}

TEST(Braille, HasADotForEachPixelAndTheCommonestColour) {
  const auto app = add_app({{TagId::display, "mem1"}, {TagId::width, 3}, {TagId::height, 5}});
  const auto cell_of = [&](const std::vector<std::array<int, 3>>& pixels) {
    app->init_frame();
    for (const auto& [x, y, colour] : pixels) {
      fill(app->frame_buffer(), {x, y, 1, 1}, vga_colours[colour]);
    }
    return braille_cell(app->frame_buffer(), 0, 0);
  };
  constexpr std::array bits{1, 2, 4, 64, 8, 16, 32, 128};
  for (int dot = 0; dot < 8; ++dot) {
    EXPECT_EQ(cell_of({{dot / 4, dot % 4, 9}}), (BrailleCell{char32_t(0x2800 + bits[dot]), 9}));
  }
  EXPECT_EQ(cell_of({}), BrailleCell{});
  EXPECT_EQ(cell_of({{0, 0, 9}, {0, 1, 4}, {1, 1, 9}}).colour, 9);
  EXPECT_EQ(cell_of({{0, 0, 9}, {0, 1, 4}}).colour, 4);
  fill(app->frame_buffer(), {0, 0, 3, 5}, rgb(0xFFFFFF));
  EXPECT_EQ(braille_cell(app->frame_buffer(), 1, 1).character, U'\u2801');
}

TEST(Cells, ShowGlyphsByLayerHeadingAndStretch) {
  const Art art = load_art("shape bar\nglyph plain =-\nshape man\nglyph filled ^ > v <", "test");
  std::vector<Object> storage(4);
  Scene scene(storage);
  scene.set_board({4, 1, 2}, 16);
  scene.add({&art["man"], {cell_size, 99}, rgb(0x123456), 1, 190});
  scene.add({.shape = &art["bar"], .position = cell_centre(1, 0), .scale = {768, 256, 256}});
  scene.add({&art["man"], cell_centre(-9, 9)});
  const CharacterCells text = character_cells(scene);
  std::string row;
  for (const CharacterCell& cell : text.cells) row += cell.character;
  EXPECT_EQ(row, "=<<-=-  ");
  EXPECT_EQ(text.at(1, 0), (CharacterCell{'<', rgb(0x123456), true}));
}

TEST(Frames, KeepTheirHashes) {
  std::vector<std::string> found;
  for (const auto& [display, light] : {std::pair{"mem1", "flat"},
                                       {"mem8", "flat"},
                                       {"mem15", "flat"},
                                       {"mem24", "flat"},
                                       {"mem15", "soft"},
                                       {"mem24", "soft"}}) {
    for (const char* core : {"ortho", "persp"}) {
      const auto app = add_app({{TagId::display, display},
                                {TagId::light, light},
                                {TagId::core, core},
                                {TagId::width, 317}});
      set_still_life(app->scene());
      found.push_back(hex(draw(*app)));
    }
  }
  EXPECT_EQ(found,
            std::vector<std::string>({"a5c817077435a6e0", "21a884b1f6311778", "ba2b695412e17d42",
                                      "131fec21101a32e7", "f9b2674302ec2de4", "61a78332a8f6f336",
                                      "530fd370dfc77fbe", "45b57df3048003b4", "8709f0225e0ec76c",
                                      "101f8854855edd13", "904262b0498c9606", "4fa351ff8f46ac49"}));
}

constexpr std::string_view sample = R"(# A comment
shape roof
glyph plain "/ "
paint 50% 101010
vertex 0 0 90
vertex 0 -90 0
vertex 90 0 0
face 0 1 2
layer 1
ball 0 0 0 9 9 9
tube 0 9 0 9  0 -9 0 9
ring 0 0 0 4 9
prism 0 9 50  0 0  9 0  0 9

shape dot
ink x ff0000
sprite 10 0
|xx.
|xx.
)";

TEST(Loader, ReadsMeshesAndSprites) {
  const Art art = add_app({{TagId::display, "mem8"}})->load(sample, "sample");
  EXPECT_EQ(art["roof"].glyphs[3].text, "/ ");
  EXPECT_EQ(art["roof"].faces[0].paint.on(rgb(0x804020)), rgb(0x503020));
  EXPECT_EQ(art["roof"].faces[0].normal, direction_of(1, -1, 1));
  EXPECT_EQ(faces_from_above(art["roof"]).front().layer, 0);
  // Four pixels are one rectangle.
  EXPECT_EQ(art["dot"].faces.size(), 2U);
  EXPECT_EQ(art["dot"].vertices[2].position, (Point{5, 10, 0}));
  EXPECT_THAT([&] { return art["rof"].name; }, fails_with("The nearest is 'roof'"));
}

TEST(Loader, TakesTextAsEditorsSaveIt) {
  const Art art =
      load_art("\xEF\xBB\xBFShape a\r\n\r\n\tPAINT FF9900 Glow\r\npolygon 0 0 0 9 0 0 9", "");
  EXPECT_EQ(art["a"].faces.at(0).paint, (Paint{rgb(0xFF9900), 0, true}));
}

TEST(Loader, NamesTheLineOfAnError) {
  const std::map<std::string, std::string> errors{
      {"ball 0 0 0 1 1 1", "line 1: this belongs to a shape"},
      {"shape a\n\nbal 1", "line 3: unknown command 'bal'"},
      {"shape a\nshape a", "line 2: there is already"},
      {"shape a b", "line 1: 'b' is one word too many"},
      {"shape a\nvertex 1 2", "line 2: z is missing"},
      {"shape a\nvertex 1 2 99999", "line 2: z is 99999"},
      {"shape a\nvertex 0 0 0\nface 0 0 1", "line 3: a vertex number is 1"},
      {"shape a\npaint red", "line 2: 'red' is not a colour"},
      {"shape a\nglyph plain \"x", "line 2: a closing"},
      {"shape a\n|..", "line 2: a row of pixels must follow"},
      {"shape a\nsprite 1 0\n|..\n|.", "line 4: this row has 1"},
      {"shape a\nsprite 1 0\n|.x", "line 3: 'x' has no ink"}};
  for (const auto& error : errors) {
    EXPECT_THAT([&] { load_art(error.first, "my.art"); }, fails_with("my.art, " + error.second));
  }
  std::string huge = "shape a\n";
  for (int ball = 0; ball < 1000; ++ball) huge += "ball 0 0 0 0 0 0\n";
  EXPECT_THAT([&] { load_art(huge, ""); }, fails_with("at most 65536 vertices"));
}

TEST(Loader, RefusesDamagedTextOrGivesShapesThatCanBeDrawn) {
  constexpr std::string_view bytes = "0123456789 -\n|.x\"%\xFF";
  const auto app = exact_app("mem24", {{TagId::core, "persp"}, {TagId::light, "soft"}});
  Stream luck(3);
  int loaded = 0;
  constexpr int rounds = 1500;
  for (int round = 0; round < rounds; ++round) {
    std::string text(sample);
    for (int change = 0; change < 2; ++change) {
      const int at = luck.below(static_cast<int>(text.size()));
      const int removed = luck.below(2);
      text.replace(at, removed, 1, bytes[luck.below(bytes.size())]);
    }
    try {
      const Art art = load_art(text, "damaged");
      app->scene().clear();
      for (const Shape& shape : art.shapes) app->scene().add({&shape});
      draw(*app);
      ++loaded;
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), testing::StartsWith("damaged, line "));
    }
  }
  EXPECT_GT(loaded, 20);
  EXPECT_LT(loaded, rounds);
}

}  // namespace
}  // namespace agon::render
