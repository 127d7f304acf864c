#include "games/battlesnake/http/running_server.h"

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

#include "bots/process/faults.h"

namespace agon::battlesnake::http {
namespace {

thread_local std::vector<RunningServer*> running_servers;

Launch with_port(Launch launch, int port) {
  launch.variables["PORT"] = std::to_string(port);
  // Python would hold back what it prints to a pipe, and a server is never asked to exit.
  launch.variables["PYTHONUNBUFFERED"] = "1";
  return launch;
}

}  // namespace

RunningServer::RunningServer(Launch launch, const BotLimits& limits, TimeBudget& budget, Log& log)
    : limits_(limits),
      budget_(budget),
      log_(log),
      process_(with_port(std::move(launch), port_.number())) {
  if (limits.sandbox) network_.emplace(process_);
  running_servers.push_back(this);
}

RunningServer::~RunningServer() { std::erase(running_servers, this); }

void RunningServer::attend_all(const std::function<void()>& exchange) {
  for (RunningServer* server : running_servers) server->take_sample();
  exchange();
  for (RunningServer* server : running_servers) server->attend();
}

Clock::time_point RunningServer::next_inspection_of_any() {
  auto next = Clock::time_point::max();
  for (const RunningServer* server : running_servers)
    next = std::min(next, server->next_inspection());
  return next;
}

void RunningServer::expect(Task task) {
  task_ = task;
  late_.reset();
  meter_.start(Clock::now());
}

void RunningServer::settle() {
  if (task_ == Task::move) budget_.spend_on_move(meter_.used());
  // This keeps the cost of coming up out of the first move, and sees what memory it took.
  if (task_ == Task::come_up && alive()) inspect(process_.usage(), {});
  meter_.settle(Clock::now());
  task_ = Task::none;
}

// Until it has the request, the server sleeps because of this process.
void RunningServer::note_sending() {
  if (task_ != Task::come_up) meter_.start(Clock::now());
}

const Fault* RunningServer::failure() const {
  if (fault_) return &*fault_;
  return late_ ? &*late_ : nullptr;
}

bool RunningServer::read_log() {
  bool held_up = false;
  for (Descriptor* pipe : {&process_.output, &process_.errors}) {
    const std::string_view bytes = read_ready(*pipe);
    log_.add(bytes);
    held_up = held_up || bytes.size() >= PIPE_BUF;
  }
  return held_up;
}

Duration RunningServer::sample_time() const {
  return sample_interval(task_ == Task::move ? limits_.move_ms : limits_.start_ms);
}

Clock::time_point RunningServer::next_inspection() const {
  if (fault_) return Clock::time_point::max();
  return meter_.sampled_at() + (task_ == Task::none ? idle_sample_interval : sample_time());
}

void RunningServer::take_sample() {
  sample_.reset();
  if (Clock::now() < next_inspection()) return;
  sample_ = process_.usage();
  if (task_ != Task::none && sample_->asleep) sample_->asleep = confirm_asleep(*sample_);
}

void RunningServer::attend() {
  const bool replied = std::exchange(replied_, false);
  if (fault_ || (task_ == Task::none && !sample_)) return;
  const bool held_up = read_log();
  if (sample_) {
    Duration most_sleep = Duration::max();
    if (task_ == Task::come_up) {
      // It may be listening already, and waiting for the next attempt to reach it.
      most_sleep = 2 * sample_time();
    } else if (task_ == Task::none || replied || held_up) {
      most_sleep = {};
    } else if (was_held_up_) {
      most_sleep = sample_time();
    }
    inspect(*sample_, most_sleep);
  }
  was_held_up_ = !sample_ && (was_held_up_ || held_up);
  if (late_ || (replied && task_ != Task::come_up)) settle();
}

void RunningServer::inspect(const Usage& usage, Duration most_sleep) {
  meter_.sample(usage, next_inspection(), most_sleep);
  const Duration allowance = task_ == Task::move ? budget_.for_move() : budget_.for_start();
  if (const std::optional<int> status = process_.wait_status({})) {
    read_log();
    fail(crashed(status, limits_, log_.last_line()));
  } else if (exceeds_memory(usage, limits_.memory_mb)) {
    fail(out_of_memory(limits_));
  } else if (task_ == Task::none) {
    // It would be late for its next request already, and is taking the core from those who play.
    if (meter_.exceeds(std::max(allowance, budget_.for_move())))
      fail(ran_out_of_turn(limits_, budget_.bank()));
  } else if (meter_.exceeds(allowance)) {
    late_ = lateness();
  } else if (meter_.waited() > wall_clock_ceiling(allowance)) {
    late_ = past_ceiling(wall_clock_ceiling(allowance));
  }
}

Fault RunningServer::lateness() const {
  if (task_ == Task::move) return late_move(limits_, budget_.bank(), std::nullopt);
  return late_start(limits_, std::nullopt);
}

void RunningServer::fail(Fault fault) {
  process_.kill();
  read_log();
  fault_ = std::move(fault);
}

}  // namespace agon::battlesnake::http
