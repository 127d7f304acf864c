#include "tournament/workers/pool.h"

#include <deque>

#include "bots/host.h"
#include "bots/kinds.h"
#include "bots/process/sandbox.h"
#include "bots/redactor.h"
#include "os/cores.h"
#include "os/interrupt.h"
#include "os/shared_memory.h"
#include "runtime/text.h"
#include "tournament/choices.h"
#include "tournament/held_files.h"
#include "tournament/referees/games.h"
#include "tournament/workers/wire.h"
#include "tournament/workers/worker.h"

namespace agon {
namespace {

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
  std::optional<BotHost> worker;  // none once the job is done
  FatalCalls fatal_calls;
  std::string inbox;
};

// The runner's side of the workers. Each job is a worker process, and any that replace it. A job
// is working until its worker has reported its last claim and ended. A worker that a plugin ends
// early is replaced by one that takes up the same claim, and knows where that plugin forfeits.
class WorkerPool {
 public:
  WorkerPool(const Workload& workload, MatchListener& listener)
      : workload_(workload),
        listener_(listener),
        has_plugins_(workload.definition.has_bot(&BotKind::in_worker)),
        context_(*workload.definition.game, workload.definition.limits),
        bots_(open_bots(context_, watched_bots(workload.definition, workload.files))),
        jobs_(std::min<std::int64_t>(
            {workload.jobs.value_or(
                 std::max(default_job_count() / workload.definition.cores_per_match(), 1)),
             workload.size, job_limit})) {
    if (workload.files != nullptr) workload.files->begin_play();
    if (workload.wrap_bots) workload.wrap_bots(bots_);
    make_player_ = player_maker(workload, context_, bots_);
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
        report(doubted_.front().second);
      }
      if (wanted_ && Clock::now() - files_checked_ >= pulse_time) check_files();
      listener_.on_pulse();
    }
    if (!wanted_ || interrupted() || !files_in_doubt_) return;
    // The bots have ended, so they will write nothing more.
    workload_.files->require_unchanged();
    release_withheld();
  }

 private:
  void check_files() {
    files_in_doubt_ = workload_.files != nullptr && workload_.files->is_in_doubt();
    files_checked_ = Clock::now();
    if (!files_in_doubt_) release_withheld();
  }

  void release_withheld() {
    for (; wanted_ && !withheld_.empty(); withheld_.pop_front())
      wanted_ = listener_.on_match(withheld_.front());
  }

  void report(const MatchRecord& record) {
    if (!files_in_doubt_) {
      wanted_ = listener_.on_match(record);
      return;
    }
    withheld_.push_back(record);
    workload_.files->count_match_in_doubt(record.bots, static_cast<int>(jobs_.size()));
  }

  bool has_crash(const MatchRecord& record) {
    bool found = false;
    for (const Forfeit& forfeit : record.forfeits) {
      if (forfeit.fault.kind != FaultKind::crash) continue;
      found = true;
      if (workload_.files != nullptr)
        workload_.files->require_undisturbed(record.bots[forfeit.seat]);
    }
    return found;
  }

  void start_worker(std::size_t index) {
    Job& job = jobs_[index];
    WorkerSlot& slot = shared_->slots[index];
    assert(!job.worker && job.inbox.empty());
    job.worker.emplace(context_, [&](int pipe) {
      // A message to a bot on another core may have to wake that core, which takes far longer.
      if (workload_.definition.has_bot(&BotKind::has_process) &&
          workload_.definition.cores_per_match() == 1)
        pin_to_core(cores_[index % cores_.size()]);
      run_worker({workload_, context_, make_player_, static_cast<int>(jobs_.size()),
                  shared_->unclaimed, slot, job.fatal_calls},
                 pipe);
      bots_.clear();
    });
    job.worker->process().buffer_reports(pipe_bytes);
  }

  [[nodiscard]] std::vector<pollfd> wait_for_reports() {
    std::vector<pollfd> pipes;
    pipes.reserve(jobs_.size());
    for (Job& job : jobs_)
      pipes.push_back({job.worker ? job.worker->process().reports() : -1, POLLIN});
    wait_for_any(pipes, has_plugins_ ? BotHost::look_interval : pulse_time);
    return pipes;
  }

  void attend(std::size_t index, int events) {
    Job& job = jobs_[index];
    if (events == POLLHUP || (events == 0 && job.worker->process().ended()))
      return finish_or_replace(index);
    if (events != 0) receive(job);
    if (has_plugins_) job.worker->look();
  }

  bool receive(Job& job) {
    if (!job.worker->process().read_reports(job.inbox)) return false;
    // After the read, so that it covers every match that has arrived.
    if (wanted_) check_files();
    std::string_view unread = job.inbox;
    while (wanted_ && take_frame(unread, record_)) {
      if (has_crash(record_)) {
        doubted_.emplace_back(Clock::now() + crash_doubt_time, record_);
      } else {
        report(record_);
      }
    }
    job.inbox.erase(0, job.inbox.size() - unread.size());
    return true;
  }

  void finish_or_replace(std::size_t index) {
    Job& job = jobs_[index];
    const WorkerSlot& slot = shared_->slots[index];
    const std::optional<FatalCall> fatal = job.worker->fatal_call();
    const int status = job.worker->process().wait();
    while (receive(job)) continue;
    job.worker.reset();
    if (!wanted_ || interrupted() || (status == 0 && slot.unreported >= workload_.size)) return;
    check_files();
    if (!fatal) {
      throw machine_failed("a worker {} outside any bot's move.",
                           status == 0 ? "was interrupted" : describe_exit(status));
    }
    job.fatal_calls.erase(job.fatal_calls.begin(), job.fatal_calls.lower_bound(slot.unreported));
    // If the seat had one already, this time it did not even get that far.
    std::vector<FatalCall>& calls = job.fatal_calls[slot.playing];
    std::erase_if(calls, [&](const FatalCall& call) { return call.call.seat == fatal->call.seat; });
    calls.push_back(*fatal);
    start_worker(index);
  }

  const Workload& workload_;
  MatchListener& listener_;
  bool has_plugins_;
  bool wanted_ = true;
  std::vector<int> cores_ = available_cores();
  BotContext context_;
  std::vector<std::unique_ptr<Bot>> bots_;
  PlayerMaker make_player_;
  std::unique_ptr<SharedProgress> shared_ = std::make_unique<SharedProgress>();
  std::vector<Job> jobs_;
  MatchRecord record_;
  Clock::time_point files_checked_;
  bool files_in_doubt_ = false;
  std::deque<MatchRecord> withheld_;  // until it is known whether a bot has changed
  std::deque<std::pair<Clock::time_point, MatchRecord>> doubted_;
};

void try_out(BotContext& context, Entrant bot, const Simulation& simulation, HeldFiles* files,
             int index) {
  try {
    open_bot(context, bot)->try_out(simulation);
  } catch (const Error&) {
    if (files == nullptr || !files->stop_watching_if_privileged(index)) throw;
    bot.watch = nullptr;
    open_bot(context, bot)->try_out(simulation);
  }
}

}  // namespace

void play_matches(const Workload& workload, MatchListener& listener) {
  WorkerPool(workload, listener).run();
}

void try_out_bots(const Definition& definition, HeldFiles* files) {
  if (!definition.has_states()) return referees::try_out(definition);
  const std::unique_ptr<Simulation> simulation = definition.simulate();
  simulation->reset(0);
  BotContext context(*definition.game, definition.limits);
  const std::vector<Entrant> bots = watched_bots(definition, files);
  for (int index = 0; index < std::ssize(bots); ++index) {
    if (definition.is_retired(index)) continue;
    const Entrant& bot = bots[index];
    try {
      // A submission that starts only now and then must not be able to stop a contest.
      if (kind_of(*definition.game, bot).untrusted) {
        require_sandbox();
        sandboxed_bot(bot);
      } else {
        try_out(context, bot, *simulation, files, index);
      }
    } catch (const Error& error) {
      throw error_of_bot(error, *definition.game, bot);
    }
    if (files != nullptr) files->take_in_log();
  }
}

MatchRecord play_one_match(const Definition& definition, Seed seed, std::optional<Value> start) {
  Fixture fixture{.seed = seed % definition.seed_range()};
  for (int seat = 0; seat < definition.seats; ++seat) fixture.bots.push_back(seat);
  return play_one_match(definition, fixture, start);
}

MatchRecord play_one_match(const Definition& definition, const Fixture& fixture,
                           std::optional<Value> start) {
  struct Keeper final : MatchListener {
    std::optional<MatchRecord> kept;
    bool on_match(const MatchRecord& record) override {
      kept = record;
      return true;
    }
  } keeper;
  Workload workload{definition, 1, [&](std::int64_t) { return fixture; }, start};
  workload.keeps_times = true;
  play_matches(workload, keeper);
  if (!keeper.kept) throw Error(ExitCode::interrupted, "interrupted.");
  return *keeper.kept;
}

}  // namespace agon
