#include "tournament/workers/worker.h"

#include <cstdlib>

#include "os/files.h"
#include "os/interrupt.h"
#include "os/waiting.h"
#include "tournament/workers/match_player.h"
#include "tournament/workers/probing_player.h"
#include "tournament/workers/wire.h"

namespace agon {
namespace {

// Long enough to make reporting cheap, short enough that little is lost and all end together.
constexpr auto claim_time = std::chrono::milliseconds(4);

class Worker {
 public:
  Worker(const WorkerOrders& orders, int report)
      : orders_(orders), slot_(orders.slot), report_(report) {}

  void run() {
    player_ = orders_.make_player(orders_.jobs);
    if (orders_.workload.definition.tuning)
      player_ = probing_player(orders_.workload, std::move(player_));
    const std::int64_t least = least_claim();
    for (std::int64_t size = least; slot_.unreported < slot_.claimed_end || claim(size);) {
      const auto began = Clock::now();
      const std::int64_t played = play_claim(began);
      // Nothing may queue up behind a match that can stall.
      if (player_->can_stall()) continue;
      size = Clock::now() - began < claim_time ? std::max(size, 2 * played)
                                               : std::max(size / 2, least);
    }
  }

  void send_outbox() {
    if (!write_all(report_, outbox_)) std::_Exit(EXIT_FAILURE);
    outbox_.clear();
  }

  void send(const Error& error) {
    append_frame(outbox_, error);
    send_outbox();
  }

 private:
  // New values mean new processes, so one worker plays all of a probe while the others have work.
  [[nodiscard]] std::int64_t least_claim() const {
    const Definition& definition = orders_.workload.definition;
    if (!definition.tuning) return 1;
    const Round& round = definition.tuning->rounds.back();
    const std::int64_t of_probe = round.seeds_per_probe * Schedule(definition).matches_per_seed();
    return round.probes() >= std::int64_t{2} * orders_.jobs ? of_probe : 1;
  }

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

  void play(const Fixture& fixture) {
    const auto fatal = orders_.fatal_calls.find(slot_.playing);
    orders_.context.fatal_calls.clear();
    if (fatal != orders_.fatal_calls.end()) orders_.context.fatal_calls = fatal->second;
    static_cast<Fixture&>(record_) = fixture;
    player_->play(record_);
    // The signal may have reached the bots too, so this match proves nothing.
    if (interrupted()) {
      send_outbox();
      std::_Exit(EXIT_SUCCESS);
    }
    append_frame(outbox_, record_);
  }

  const WorkerOrders& orders_;
  WorkerSlot& slot_;
  int report_;
  std::unique_ptr<MatchPlayer> player_;
  MatchRecord record_;
  std::string outbox_;
};

}  // namespace

void run_worker(const WorkerOrders& orders, int report) {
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
