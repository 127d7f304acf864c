#include "tournament/workers/pool.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <deque>

#include "bots/kinds.h"
#include "bots/process/sandbox.h"
#include "os/cores.h"
#include "os/fork.h"
#include "os/interrupt.h"
#include "os/shared_memory.h"
#include "runtime/text.h"
#include "tournament/choices.h"
#include "tournament/workers/plugin_clock.h"
#include "tournament/workers/wire.h"

namespace agon {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto pulse_time = std::chrono::milliseconds(50);
// A batch system or a shutdown signals every process, and a bot may die before the runner hears of
// it. So a crash is held back this long, and dropped if an interruption follows.
constexpr auto crash_doubt_time = std::chrono::milliseconds(200);
// Lets workers play on while the runner waits for the disk.
constexpr int pipe_bytes = 1 << 20;

struct SharedProgress : SharedWithForks<SharedProgress> {
  std::atomic<std::int64_t> unclaimed = 0;
  std::array<WorkerSlot, job_limit> slots;
};

struct Job {
  std::optional<Fork> worker;  // none once the job is done
  std::optional<PluginClock> clock;
  std::optional<Fault> timeout;  // why the runner killed the worker
  std::vector<FatalCall> fatal_calls;
  std::string inbox;
};

class Pool {
 public:
  Pool(const Workload& workload, MatchListener& listener)
      : workload_(workload),
        listener_(listener),
        has_plugins_(workload.definition.has_bot(&BotKind::in_worker)),
        bots_(open_bots(workload.definition)),
        jobs_(std::min<std::int64_t>(
            {workload.jobs.value_or(std::ssize(cores_)), workload.size, job_limit})) {
    if (workload.wrap_bots) workload.wrap_bots(bots_);
    for (std::size_t index = 0; index < jobs_.size(); ++index) start_worker(index);
  }

  void run() {
    const auto working = [](const Job& job) { return job.worker.has_value(); };
    while (wanted_ && !interrupted() &&
           (std::ranges::any_of(jobs_, working) || !doubted_.empty())) {
      const std::vector<pollfd> pipes = wait_for_reports();
      for (std::size_t index = 0; index < jobs_.size(); ++index) {
        if (jobs_[index].worker) attend(index, pipes[index].revents);
      }
      for (;
           wanted_ && !doubted_.empty() && Clock::now() >= doubted_.front().first && !interrupted();
           doubted_.pop_front()) {
        wanted_ = listener_.on_match(doubted_.front().second);
      }
      listener_.on_pulse();
    }
  }

 private:
  void start_worker(std::size_t index) {
    Job& job = jobs_[index];
    WorkerSlot& slot = shared_->slots[index];
    job.worker.emplace([&](int report) {
      // A message to a bot on another core may have to wake that core, which takes far longer.
      if (workload_.definition.has_bot(&BotKind::has_process))
        pin_to_core(cores_[index % cores_.size()]);
      run_worker({workload_, bots_, shared_->unclaimed, slot, job.fatal_calls}, report);
      bots_.clear();
    });
    fcntl(job.worker->reports(), F_SETPIPE_SZ, pipe_bytes);
    if (has_plugins_) job.clock.emplace(job.worker->id(), slot, workload_.definition.limits);
  }

  [[nodiscard]] std::vector<pollfd> wait_for_reports() const {
    std::vector<pollfd> pipes;
    pipes.reserve(jobs_.size());
    for (const Job& job : jobs_) pipes.push_back({job.worker ? job.worker->reports() : -1, POLLIN});
    poll(pipes.data(), pipes.size(),
         static_cast<int>((has_plugins_ ? PluginClock::sample_time : pulse_time).count()));
    return pipes;
  }

  void attend(std::size_t index, int events) {
    Job& job = jobs_[index];
    if (events == POLLHUP || (events == 0 && job.worker->ended())) return bury(index);
    if (events != 0) receive(job);
    if (job.clock && !job.timeout) {
      job.timeout = job.clock->sample();
      if (job.timeout) job.worker->kill();
    }
  }

  bool receive(Job& job) {
    const ssize_t size = read(job.worker->reports(), block_.get(), pipe_bytes);
    if (size <= 0) return false;
    std::string_view unread = job.inbox.append(block_.get(), size);
    while (wanted_ && take_frame(unread, record_)) {
      const auto crashed = [](const Forfeit& forfeit) {
        return forfeit.fault.kind == FaultKind::crash;
      };
      if (std::ranges::any_of(record_.forfeits, crashed)) {
        doubted_.emplace_back(Clock::now() + crash_doubt_time, record_);
      } else {
        wanted_ = listener_.on_match(record_);
      }
    }
    job.inbox.erase(0, job.inbox.size() - unread.size());
    return true;
  }

  // Deals with a worker that has ended: it is done, or a plugin cost it and another takes over.
  void bury(std::size_t index) {
    Job& job = jobs_[index];
    WorkerSlot& slot = shared_->slots[index];
    const int status = job.worker->wait();
    while (receive(job)) continue;
    job.worker.reset();
    const PluginCall call = slot.call.exchange({});
    if (interrupted() || (status == 0 && slot.unreported >= workload_.size)) return;
    if (call.seat == PluginCall::nobody) {
      throw machine_failed("a worker {} outside any bot's move.",
                           status == 0 ? "was interrupted" : describe_exit(status));
    }
    std::erase_if(job.fatal_calls,
                  [&](const FatalCall& fatal) { return fatal.position < slot.unreported; });
    job.fatal_calls.push_back(
        {slot.playing, call, job.timeout.value_or(Fault{FaultKind::crash, describe_exit(status)})});
    job.timeout.reset();
    start_worker(index);
  }

  const Workload& workload_;
  MatchListener& listener_;
  bool has_plugins_;
  bool wanted_ = true;
  std::vector<int> cores_ = available_cores();
  std::vector<std::unique_ptr<Bot>> bots_;
  std::unique_ptr<SharedProgress> shared_ = std::make_unique<SharedProgress>();
  std::vector<Job> jobs_;
  std::unique_ptr<char[]> block_ = std::make_unique_for_overwrite<char[]>(pipe_bytes);
  MatchRecord record_;
  std::deque<std::pair<Clock::time_point, MatchRecord>> doubted_;
};

}  // namespace

void play_matches(const Workload& workload, MatchListener& listener) {
  Pool(workload, listener).run();
}

std::vector<std::unique_ptr<Bot>> open_bots(const Definition& definition) {
  std::vector<std::unique_ptr<Bot>> bots;
  bots.reserve(definition.bots.size());
  for (const Entrant& bot : definition.bots)
    bots.push_back(open_bot(*definition.game, bot, definition.limits));
  return bots;
}

void try_out_bots(const Definition& definition) {
  const std::unique_ptr<Simulation> simulation = definition.simulate();
  simulation->reset(0);
  for (const Entrant& bot : definition.bots) {
    try {
      // A submission that starts only now and then must not be able to stop a contest.
      if (kind_of(*definition.game, bot).untrusted) {
        require_sandbox();
        sandboxed_bot(bot);
      } else {
        open_bot(*definition.game, bot, definition.limits)->try_out(*simulation);
      }
    } catch (const Error& error) {
      throw error.within(fmt::format("bot '{}'", printable(bot.name)));
    }
  }
}

MatchRecord play_one_match(const Definition& definition, Seed seed, std::optional<Value> start) {
  struct Keeper final : MatchListener {
    std::optional<MatchRecord> kept;
    bool on_match(const MatchRecord& record) override {
      kept = record;
      return true;
    }
  } keeper;
  Fixture fixture{.seed = seed};
  for (int seat = 0; seat < definition.seats; ++seat) fixture.bots.push_back(seat);
  play_matches({definition, 1, [&](std::int64_t) { return fixture; }, start}, keeper);
  if (!keeper.kept) throw Error(ExitCode::interrupted, "interrupted.");
  return *keeper.kept;
}

}  // namespace agon
