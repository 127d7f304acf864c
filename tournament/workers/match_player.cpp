#include "tournament/workers/match_player.h"

#include "os/interrupt.h"
#include "os/this_process.h"
#include "replay/packing.h"
#include "tournament/openings.h"
#include "tournament/referees/player.h"

namespace agon {
namespace {

// Stands in for a bot that refused its values, and forfeits as a program would.
class RefusingBot final : public Bot {
 public:
  explicit RefusingBot(std::string reason) : fault_{FaultKind::crash, std::move(reason)} {}

  void start(const Seating& /*seating*/) override { throw Fault(fault_); }
  ActionBits play(const void* /*view*/, int /*tick*/) override { throw Fault(fault_); }

 private:
  Fault fault_;
};

class SimulatingPlayer final : public MatchPlayer {
 public:
  SimulatingPlayer(const Workload& workload, BotContext& context,
                   std::span<std::unique_ptr<Bot>> bots)
      : definition_(workload.definition),
        context_(context),
        bots_(bots),
        simulation_(definition_.simulate()),
        has_remote_bots_(std::ranges::any_of(bots, &Bot::remote)) {
    options_ = {.id = random_bits(),
                .start = workload.start,
                .only_job = workload.jobs == 1,
                .keeps_times = workload.keeps_times};
  }

  [[nodiscard]] bool can_stall() const override { return has_remote_bots_; }

  void play(MatchRecord& record) override {
    FixedVector<Bot*, seat_limit> seated;
    for (const int bot : record.bots) seated.push_back(bots_[bot].get());
    if (has_remote_bots_) name_seats(record);
    if (has_openings_) draw_opening(record);
    do {
      ++options_.id;
      play_match(*simulation_, seated, record.seed, played_, options_);
    } while (!interrupted() && move_unreached_forfeits_to_start());

    record.ticks = played_.ticks;
    record.hash = simulation_->hash();
    record.placings = played_.placings;
    simulation_->tell_fates(record.fates);
    record.forfeits.swap(played_.forfeits);
    record.notes.swap(played_.notes);
    if (start_.opening.empty()) return pack_actions(played_.actions, record.packed_actions);
    pack_actions(start_.opening + std::string(played_.actions), record.packed_actions);
  }

  void replace_bot(int index, const Entrant& bot) override {
    try {
      bots_[index] = open_bot(context_, bot);
    } catch (const Error& error) {
      if (error.code() != ExitCode::bad_input) throw;
      bots_[index] = std::make_unique<RefusingBot>(error.what());
    }
  }

 private:
  // A seed's matches come one after another, and share their start.
  void draw_opening(const Fixture& fixture) {
    if (std::exchange(drawn_for_, fixture.seed) == fixture.seed) return;
    start_ = draw_start(definition_, fixture, *simulation_);
    options_.start = start_.snapshot();
    options_.opening = start_.opening;
  }

  void name_seats(const Fixture& fixture) {
    names_.clear();
    for (const int bot : fixture.bots) names_.push_back(definition_.bots[bot].name);
    options_.names = names_;
  }

  // A match that cost a worker is played again, and the plugin forfeits where it crashed or hung.
  // But an opponent that plays differently this time can end the match before then, and the plugin
  // would go unpunished. It then forfeits at the start instead. Returns whether any now does, so
  // that the match must be played once more.
  bool move_unreached_forfeits_to_start() {
    bool moved = false;
    for (FatalCall& fatal : context_.fatal_calls) {
      if (std::ranges::count(played_.forfeits, fatal.call.seat, &Forfeit::seat) > 0) continue;
      assert(fatal.call.tick != PluginCall::starting);
      fatal.call.tick = PluginCall::starting;
      moved = true;
    }
    return moved;
  }

  const Definition& definition_;
  BotContext& context_;
  std::span<std::unique_ptr<Bot>> bots_;
  std::unique_ptr<Simulation> simulation_;
  bool has_remote_bots_;
  bool has_openings_ = definition_.opening_ticks > 0 || !definition_.positions.empty();
  std::optional<Seed> drawn_for_;
  MatchStart start_;
  MatchOptions options_;
  FixedVector<std::string_view, seat_limit> names_;
  PlayedMatch played_;
};

}  // namespace

PlayerMaker player_maker(const Workload& workload, BotContext& context,
                         std::span<std::unique_ptr<Bot>> bots) {
  if (!workload.definition.has_states()) return referees::refereed_players(workload);
  return [&workload, &context, bots](int /*jobs*/) {
    return std::make_unique<SimulatingPlayer>(workload, context, bots);
  };
}

}  // namespace agon
