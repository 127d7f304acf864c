#include <thread>

#include "os/allocations/count.h"
#include "replay/render/art.h"
#include "replay/render/display.h"
#include "replay/render/renderer.h"
#include "replay/render/text.h"
#include "sim/core/random.h"
#include "tests/replay/render/canvas.h"

namespace agon::render {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Counts its frames in the int that the `target` tag points to.
struct Counter {
  explicit Counter(const Tags& /*tags*/) {}
  void send(const FrameBuffer& /*buffer*/, const Tags& tags) {
    ++*static_cast<int*>(tags.target());
  }
};

Registry with_term() {
  Registry registry = Registry::builtin();
  registry.add(make_display<Counter, Format::planar>("term"));
  return registry;
}

TEST(App, IsListedUntilItIsRemoved) {
  auto first = add_app({{TagId::display, "mem8"}});
  const auto second = add_app({{TagId::display, "mem8"}});
  EXPECT_THAT(apps(), ElementsAre(first.get(), second.get()));
  first.reset();
  EXPECT_THAT(apps(), ElementsAre(second.get()));
}

TEST(App, ReadsBackItsTagsWithTheirDefaults) {
  const auto app = add_app({{TagId::display, "mem1"}, {TagId::name, "mine"}});
  const Tags& tags = app->tags();
  EXPECT_EQ(tags.text(TagId::name), "mine");
  EXPECT_EQ(tags.text(TagId::core), "ortho");
  EXPECT_EQ(tags.number(TagId::cut_distance), 30000);
  EXPECT_EQ(tags.number(TagId::fast_pool), 4 << 20);
  EXPECT_EQ(tags.number(TagId::chip_pool), 2 * 320 * 256 / 8 * 4);
  EXPECT_THAT(app->repairs(), IsEmpty());
}

TEST(App, RefusesBadTags) {
  const auto adding = [](const Tag& tag) {
    return [tag] { add_app({{TagId::display, "mem8"}, tag}); };
  };
  EXPECT_THAT(adding({TagId::width, 4097}), fails_with("from 1 to 4096"));
  EXPECT_THAT(adding({TagId::depth, 0}), fails_with("depth is 0"));
  EXPECT_THAT(adding({TagId::width, "wide"}), fails_with("takes a number"));
  EXPECT_THAT(adding({TagId::name, std::string(23, 'a')}), fails_with("22 characters"));
  EXPECT_THAT(adding({TagId::music, "none"}), fails_with("music slot is reserved"));
  EXPECT_THAT(adding({TagId::light, "sofft"}), fails_with("The nearest is 'soft'"));
  EXPECT_THAT(adding({TagId::display, "gif"}), fails_with("needs an output path"));
  EXPECT_THAT(adding({TagId{999}, 1}), fails_with("no engine tag 999"));
  EXPECT_THAT(apps(), IsEmpty());
}

TEST(App, APoolThatIsTooSmallNamesASizeThatIsJustEnough) {
  for (const TagId pool : {TagId::fast_pool, TagId::chip_pool}) {
    const auto add = [&](std::int64_t bytes) {
      return add_app({{TagId::display, "mem24"}, {TagId::width, 33}, {pool, bytes}});
    };
    std::int64_t needed = 0;
    try {
      add(16);
    } catch (const Error& error) {
      const std::string message = error.what();
      needed = std::stoll(message.substr(message.find("_pool to ") + 9));
    }
    EXPECT_THAT([&] { add(needed - 1); }, fails_with("too small"));
    const auto tight = add(needed);
    const auto roomy = add(2 * needed);
    set_still_life(tight->scene());
    set_still_life(roomy->scene());
    EXPECT_EQ(draw(*tight), draw(*roomy));
  }
}

TEST(App, PassesUserTagsToModulesWithoutKeepingThem) {
  Registry registry = Registry::builtin();
  registry.add({.name = "ear", .slot = Slot::fx, .hear = [](void* /*data*/, const Tag& tag) {
                  ++*static_cast<int*>(get<void*>(tag.value));
                }});
  int heard = 0;
  const Tag user{TagId{first_user_tag}, static_cast<void*>(&heard)};
  const auto app = add_app({{TagId::display, "mem8"}, {TagId::fx, "ear"}, user}, registry);
  app->set_tags({user, {TagId::cut_distance, 5}});
  EXPECT_EQ(heard, 2);
  EXPECT_EQ(app->tags().list().size(), Tags().list().size());
  EXPECT_EQ(app->flags() & Flag::refresh, 0U);
}

TEST(App, CanChangeOnlyTheSharedFlags) {
  const auto app = add_app({{TagId::display, "mem8"}});
  app->set_flags(~0U, true);
  EXPECT_EQ(app->flags(), Flag::shared);
}

TEST(Refresh, GivesTheSameBytesAsANewAppAndKeepsTheScene) {
  const std::vector<Tag> wanted{{TagId::display, "mem15"},
                                {TagId::core, "persp"},
                                {TagId::light, "soft"},
                                {TagId::width, 99}};
  const auto fresh = add_app(wanted);
  set_still_life(fresh->scene());

  const auto app = add_app({{TagId::display, "mem24"}});
  set_still_life(app->scene());
  const std::uint64_t before = draw(*app);
  // Far more often than the pools could bear if their space were not reused.
  for (int round = 0; round < 5; ++round) {
    app->set_tags(wanted);
    EXPECT_NE(app->flags() & Flag::refresh, 0U);
    EXPECT_EQ(draw(*app), draw(*fresh));
    app->set_tags({{TagId::display, "mem24"},
                   {TagId::core, "ortho"},
                   {TagId::light, "flat"},
                   {TagId::width, 320}});
    EXPECT_EQ(draw(*app), before);
  }
}

TEST(Refresh, ThatFailsLeavesTheOldEngine) {
  const auto app = add_app({{TagId::display, "mem24"}});
  set_still_life(app->scene());
  const std::uint64_t before = draw(*app);
  const std::vector<std::pair<Tag, std::string>> changes{
      {{TagId::width, 4000}, "chip pool is too small"},
      {{TagId::types, Types{0, 2}}, "no choice of modules fits"},
      {{TagId::core, "nothing"}, "unknown core module"},
      {{TagId::display, "png"}, "needs an output path"}};
  for (const auto& [tag, words] : changes) {
    const Tag old = app->tags()[tag.id];
    app->set_tags({tag});
    EXPECT_THAT([&] { app->init_frame(); }, fails_with(words));
    EXPECT_EQ(draw(*app), before);
    EXPECT_EQ(app->tags()[tag.id], old);
  }
}

TEST(Repair, TurnsSoftLightOnATerminalIntoFlat) {
  int frames = 0;
  const auto app = add_app({{TagId::display, "term"},
                            {TagId::target, static_cast<void*>(&frames)},
                            {TagId::light, "soft"},
                            {TagId::broker, "shade"},
                            {TagId::draw, "shade24"}},
                           with_term());
  // The light `none` would fit too, but `flat` was registered first.
  EXPECT_THAT(app->repairs(), ElementsAre(Repair{Slot::light, "soft", "flat"},
                                          Repair{Slot::broker, "shade", "edges"},
                                          Repair{Slot::draw, "shade24", "flat1"}));
  EXPECT_EQ(app->tags().text(TagId::draw), "flat1");
  draw(*app);
  EXPECT_EQ(frames, 1);
}

TEST(Repair, ReplacesManyUnnamedSlotsRatherThanOneNamed) {
  const auto app = add_app({{TagId::display, "mem24"}, {TagId::light, "soft"}});
  EXPECT_THAT(app->repairs(), ElementsAre(Repair{Slot::broker, "edges", "shade"},
                                          Repair{Slot::draw, "flat1", "shade24"}));
}

TEST(Repair, WhenOffNamesTheByteAndTheTwoThatDisagree) {
  EXPECT_THAT(
      [] {
        add_app({{TagId::display, "mem24"}, {TagId::repair, 0}});
      },
      fails_with("type B is 5 for display 'mem24' but 1 for draw 'flat1'"));
}

TEST(Repair, ChecksTheSpareTypesLikeTheRest) {
  Registry registry = Registry::builtin();
  registry.add({.name = "fancy", .slot = Slot::fx, .types = {0, 0, 0, 0, 0, 0, 0, 7}});
  const auto add = [&](std::uint8_t processor) {
    return add_app({{TagId::display, "mem1"},
                    {TagId::fx, "fancy"},
                    {TagId::types, Types{0, 0, 0, 0, 0, 0, 0, processor}}},
                   registry);
  };
  EXPECT_THAT(add(7)->repairs(), IsEmpty());
  EXPECT_THAT(add(6)->repairs(), ElementsAre(Repair{Slot::fx, "fancy", "none"}));
}

// Tries every choice, with a number for each rule in the order in which the rules count.
Engine best_by_brute_force(const Registry& registry, const Tags& tags, const Engine& asked) {
  std::vector<int> best_rank;
  Engine best{};
  for (int number = 0;; ++number) {
    std::vector<int> rank{0, 0};
    Engine engine{};
    Types types = tags.types();
    bool sound = true;
    int rest = number;
    for (int index = 0; index < slot_count; ++index) {
      const auto modules = registry.modules(Slot(index));
      const int pick = rest % std::ssize(modules);
      rest /= std::ssize(modules);
      engine[index] = &modules[pick];
      const int changed = engine[index] == asked[index] ? 0 : 1;
      const int named = tags.text(tag_of(Slot(index))).empty() ? 0 : 1;
      sound &= index > 0 || changed * named == 0;
      rank[0] += changed * named;
      rank[1] += changed;
      rank.push_back(changed * (1 + pick));
      for (int byte = 0; byte < 4; ++byte) {
        const int type = modules[pick].types[byte];
        sound &= type == 0 || types[byte] == 0 || types[byte] == type;
        types[byte] |= type;
      }
    }
    if (rest > 0) return best;
    if (!sound || (!best_rank.empty() && best_rank < rank)) continue;
    best_rank = rank;
    best = engine;
  }
}

TEST(Repair, AgreesWithTryingEveryChoice) {
  const Registry& registry = Registry::builtin();
  Stream luck(1);
  for (int round = 0; round < 40; ++round) {
    Tags tags;
    Engine asked{};
    for (int index = 0; index < slot_count; ++index) {
      const auto modules = registry.modules(Slot(index));
      const bool named = luck.below(2) == 0;
      asked[index] = &modules[named ? luck.below(static_cast<int>(modules.size())) : 0];
      if (named) tags.set({tag_of(Slot(index)), std::string(asked[index]->name)});
    }
    EXPECT_EQ(choose_engine(registry, tags, {}).engine, best_by_brute_force(registry, tags, asked))
        << "round " << round;
  }
}

TEST(Registry, RefusesReservedSlotsRepeatedNamesAndASeventeenthModule) {
  Registry registry = Registry::builtin();
  EXPECT_THAT([&] { registry.add({"beep", Slot::sound}); }, fails_with("is reserved"));
  EXPECT_THAT([&] { registry.add({"Soft", Slot::light}); }, fails_with("already has"));
  constexpr std::string_view letters = "abcdefghijklmno";
  for (std::size_t at = 0; at < letters.size(); ++at) {
    registry.add({letters.substr(at, 1), Slot::loader});
  }
  EXPECT_THAT([&] { registry.add({"p", Slot::loader}); }, fails_with("full at 16"));
}

TEST(Options, TellOfARepairOnlyWhenTheUserChoseModules) {
  const auto notice = [](const EngineOptions& options) {
    return options.repair_notice(*add_app(options.tags("mem8", {})));
  };
  EXPECT_EQ(notice({.camera = "3D"}), "");
  EXPECT_EQ(notice({.modules = {"Light = soft", "draw=flat8"}}),
            "Repaired the choice of modules: light soft -> flat");
}

TEST(TwoApps, ThatShareModulesGiveTheSameBytesAsEachAlone) {
  using Hashes = std::vector<std::uint64_t>;
  const auto make = [](int which) {
    return add_app({{TagId::display, "mem24"},
                    {TagId::core, "persp"},
                    {TagId::light, "soft"},
                    {TagId::width, 120 + 50 * which}});
  };
  constexpr int frames = 12;
  const auto film = [&](int which, Hashes& hashes) {
    const auto app = make(which);
    for (int frame = 0; frame < frames; ++frame) {
      set_still_life(app->scene(), frame * (which + 1));
      hashes.push_back(draw(*app));
    }
  };
  std::array<Hashes, 2> alone;
  film(0, alone[0]);
  film(1, alone[1]);

  // Their stages interleave, so that anything a module kept between calls would be mixed up.
  std::array<Hashes, 2> in_turn;
  const std::array both{make(0), make(1)};
  for (int frame = 0; frame < frames; ++frame) {
    for (const int which : {0, 1}) set_still_life(both[which]->scene(), frame * (which + 1));
    for (const auto stage : {&App::init_frame, &App::realize_frame, &App::display_frame}) {
      for (const auto& app : both) (*app.*stage)();
    }
    for (const int which : {0, 1}) in_turn[which].push_back(hash_of(both[which]->shown().bytes()));
  }
  EXPECT_EQ(in_turn, alone);

  std::array<Hashes, 2> threaded;
  std::thread other([&] { film(1, threaded[1]); });
  film(0, threaded[0]);
  other.join();
  EXPECT_EQ(threaded, alone);
}

TEST(Frame, AllocatesNothing) {
  for (const char* display : {"mem1", "mem8", "mem15", "mem24"}) {
    const auto app =
        add_app({{TagId::display, display}, {TagId::core, "persp"}, {TagId::light, "soft"}});
    set_still_life(app->scene());
    const std::int64_t before = allocation_count();
    set_still_life(app->scene(), 9);
    draw(*app);
    draw_text(app->frame_buffer(), 0, 0, "score", rgb(0xFFFFFF));
    EXPECT_EQ(allocation_count(), before) << display;
  }
}

TEST(Frame, DropsAndCountsFacesOverEachLimit) {
  const Art art = load_art("shape a\npolygon 0  -99 -99  99 -99  99 99  -99 99", "test");
  for (const Tag& limit :
       {Tag{TagId::max_faces, 6}, Tag{TagId::max_vertices, 13}, Tag{TagId::max_objects, 3}}) {
    const auto app = add_app({{TagId::display, "mem8"}, limit});
    for (int count = 1; count <= 5; ++count) {
      app->scene().add({&art["a"]});
      draw(*app);
      EXPECT_EQ(app->dropped_faces(), std::max(0, 2 * count - 6));
      EXPECT_EQ((app->flags() & Flag::overflow) != 0, count > 3);
    }
  }
}

}  // namespace
}  // namespace agon::render
