#include "tournament/workers/worker.h"

#include <unistd.h>

#include <chrono>
#include <deque>
#include <random>

#include "bots/plugin/plugin_bot.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "replay/packing.h"
#include "tournament/workers/wire.h"

namespace agon {
namespace {

using Clock = std::chrono::steady_clock;

// Long enough to make reporting cheap, short enough that little is lost and all end together.
constexpr auto claim_time = std::chrono::milliseconds(4);

// Plays as a plugin did up to the call that killed a worker, and forfeits instead of making it.
class DoomedBot final : public Bot {
 public:
  DoomedBot(Bot& plugin, const FatalCall& fatal)
      : plugin_(plugin), fatal_(fatal), last_call_(fatal.call.tick) {}

  [[nodiscard]] int seat() const { return fatal_.call.seat; }
  void forfeit_at_start() { last_call_ = PluginCall::starting; }

  void start(const Seating& seating) override {
    if (last_call_ == PluginCall::starting) throw Fault(fatal_.fault);
    plugin_.start(seating);
  }
  ActionBits play(const void* view, int tick) override {
    if (tick >= last_call_) throw Fault(fatal_.fault);
    return plugin_.play(view, tick);
  }
  BotNotes end(int rank, std::int64_t score) override {
    return abandon_plugin(plugin_, rank, score);
  }

 private:
  Bot& plugin_;
  const FatalCall& fatal_;
  int last_call_;
};

class Worker {
 public:
  Worker(const WorkerOrders& orders, int report)
      : orders_(orders),
        slot_(orders.slot),
        report_(report),
        simulation_(orders.workload.definition.simulate()),
        has_remote_bots_(std::ranges::any_of(orders.bots, &Bot::remote)) {
    std::random_device entropy;
    options_ = {.id = std::uniform_int_distribution<std::uint64_t>()(entropy),
                .start = orders.workload.start,
                .only_job = orders.workload.jobs == 1};
  }

  void run() {
    for (std::int64_t size = 1; slot_.unreported < slot_.claimed_end || claim(size);) {
      const auto began = Clock::now();
      const std::int64_t played = play_claim(began);
      // A remote bot can stall for seconds, so nothing may queue up behind its match.
      if (has_remote_bots_) continue;
      size = Clock::now() - began < claim_time ? std::max(size, 2 * played)
                                               : std::max<std::int64_t>(size / 2, 1);
    }
  }

  void send_outbox() {
    if (!write_all(report_, outbox_)) _exit(EXIT_FAILURE);
    outbox_.clear();
  }

  void send(const Error& error) {
    append_frame(outbox_, error);
    send_outbox();
  }

 private:
  bool claim(std::int64_t size) {
    const std::int64_t first = orders_.unclaimed.fetch_add(size);
    slot_.unreported = first;
    slot_.claimed_end = std::min(first + size, orders_.workload.size);
    return first < orders_.workload.size;
  }

  // Plays on until the claim is done or it is time to report. Returns how many matches that was.
  std::int64_t play_claim(Clock::time_point began) {
    std::int64_t played = 0;
    std::int64_t position = slot_.unreported;
    for (const std::int64_t end = slot_.claimed_end; position < end;) {
      slot_.playing.store(position, std::memory_order_relaxed);
      const std::optional<Fixture> fixture = orders_.workload.fixture_at(position++);
      if (!fixture) continue;
      play(*fixture);
      ++played;
      if (Clock::now() - began > 4 * claim_time) break;
    }
    send_outbox();
    slot_.unreported = position;
    return played;
  }

  void name_seats(const Fixture& fixture) {
    names_.clear();
    for (const int bot : fixture.bots) names_.push_back(orders_.workload.definition.bots[bot].name);
    options_.names = names_;
  }

  // An opponent that plays differently this time can end the match before the fatal call. Returns
  // whether the match must be played once more.
  bool hasten_escaped_forfeits() {
    bool escaped = false;
    for (DoomedBot& bot : doomed_) {
      if (std::ranges::count(played_.forfeits, bot.seat(), &Forfeit::seat) > 0) continue;
      bot.forfeit_at_start();
      escaped = true;
    }
    return escaped;
  }

  void play(const Fixture& fixture) {
    FixedVector<Bot*, seat_limit> seated;
    for (const int bot : fixture.bots) seated.push_back(orders_.bots[bot].get());
    doomed_.clear();
    for (const FatalCall& fatal : orders_.fatal_calls) {
      if (fatal.position != slot_.playing) continue;
      const int seat = fatal.call.seat;
      seated[seat] = &doomed_.emplace_back(*orders_.bots[fixture.bots[seat]], fatal);
    }
    if (has_remote_bots_) name_seats(fixture);
    do {
      ++options_.id;
      play_match(*simulation_, seated, fixture.seed, played_, options_);
    } while (!interrupted() && hasten_escaped_forfeits());
    // The signal may have reached the bots too, so this match proves nothing.
    if (interrupted()) {
      send_outbox();
      _exit(EXIT_SUCCESS);
    }

    static_cast<Fixture&>(record_) = fixture;
    record_.ticks = played_.ticks;
    record_.hash = simulation_->hash();
    record_.placings = played_.placings;
    record_.forfeits.swap(played_.forfeits);
    record_.notes.swap(played_.notes);
    pack_actions(played_.actions, record_.packed_actions);
    append_frame(outbox_, record_);
  }

  const WorkerOrders& orders_;
  WorkerSlot& slot_;
  int report_;
  std::unique_ptr<Simulation> simulation_;
  bool has_remote_bots_;
  MatchOptions options_;
  FixedVector<std::string_view, seat_limit> names_;
  std::deque<DoomedBot> doomed_;
  PlayedMatch played_;
  MatchRecord record_;
  std::string outbox_;
};

}  // namespace

void run_worker(const WorkerOrders& orders, int report) {
  call_mark = &orders.slot.call;
  Worker worker(orders, report);
  try {
    worker.run();
  } catch (const Error& error) {
    worker.send(error);
  } catch (const std::bad_alloc&) {
    worker.send(machine_failed("a worker ran out of memory. Use fewer --jobs."));
  }
}

}  // namespace agon
