#include "bots/process/running_bot.h"

#include <algorithm>
#include <cassert>
#include <climits>

#include "bots/process/faults.h"
#include "bots/process/protocol.h"
#include "os/files.h"
#include "os/this_process.h"
#include "runtime/text.h"

namespace agon {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr std::size_t line_limit_bytes = 4 * mebibyte;
constexpr Duration grace = 500ms;

}  // namespace

RunningBot::RunningBot(Program& program, BotContext& context, Log& log)
    : process_(program.launch()),
      running_bots_(context.running_bots),
      limits_(program.limits()),
      log_(log),
      meter_(Clock::now()),
      budget_(limits_) {
  running_bots_.push_back(this);
}

RunningBot::~RunningBot() { std::erase(running_bots_, this); }

void RunningBot::begin_match(std::string_view message, const Type& action_type) {
  action_type_ = &action_type;
  budget_ = TimeBudget(limits_);
  meter_.begin_match();
  ask(Phase::starting, message);
}

void RunningBot::ask_for_action(std::string_view message) { ask(Phase::thinking, message); }

void RunningBot::begin_tick(int tick) {
  // What it has logged since its reply belongs to that move.
  if (log_.has_text() && !fault_) read_errors();
  log_.begin_tick(tick);
}

void RunningBot::ask(Phase phase, std::string_view message) {
  reply_.reset();
  if (fault_) return;
  assert(!awaited());
  phase_ = phase;
  stray_line_.clear();
  early_line_.clear();
  question_bytes_ = message.size();
  // The program may take the core as soon as it has the question.
  stopwatch_.start(Clock::now());
  send(message);
  meter_.start(Clock::now());
}

ActionBits RunningBot::await() {
  while (awaited()) serve_all();
  // A fault that came after a good reply belongs to the next question.
  assert(reply_ || fault_);
  if (!reply_) throw Fault(*fault_);
  return *reply_;
}

std::string_view RunningBot::ask_for_lines(std::string_view message, int count) {
  assert(action_type_ == nullptr && count > 0);
  const bool is_first = returned_bytes_ == 0;
  held_lines_.erase(0, std::exchange(returned_bytes_, 0));
  lines_lacking_ += count;
  ask(is_first ? Phase::starting : Phase::thinking, message);
  if (lines_lacking_ > 0) {
    await();
  } else if (!fault_) {
    reply_ = 0;
    if (is_first || Clock::now() >= next_inspection()) inspect();
    if (!fault_) charge_for_reply();
  }
  // What it wrote before it exited counts, however soon that was noticed.
  if (fault_ && !reply_ && fault_->kind != FaultKind::crash) throw Fault(*fault_);
  for (int line = 0; line < count; ++line)
    returned_bytes_ = held_lines_.find('\n', returned_bytes_) + 1;
  return std::string_view(held_lines_).substr(0, returned_bytes_);
}

void RunningBot::end_match(std::string_view message) {
  if (fault_) return;
  phase_ = Phase::between_matches;
  begin_tick(LogPart::ending);
  send(message);
  read_errors();
}

void RunningBot::linger() {
  const Clock::time_point deadline =
      Clock::now() + std::min<Duration>(grace, milliseconds(limits_.move_ms));
  for (Duration pause = 50us; !fault_; pause = std::min<Duration>(2 * pause, 5ms)) {
    process_.wait_for_output(pause);
    const bool asleep = process_.usage().asleep;
    traffic_bytes_ = 0;
    read_errors();
    read_output();
    if ((asleep && traffic_bytes_ == 0) || Clock::now() > deadline) return;
  }
}

void RunningBot::close() {
  if (fault_) return;
  process_.input = Descriptor();
  const Clock::time_point deadline = Clock::now() + grace;
  while ((process_.output || process_.errors) && Clock::now() < deadline) {
    process_.wait_for_output(deadline - Clock::now());
    read_errors();
    log_.add(read_ready(process_.output));
  }
  fail({FaultKind::crash, "was stopped."});
}

void RunningBot::serve_all() {
  constexpr std::size_t sources_each = 3;
  sources_.clear();
  auto wake = Clock::time_point::max();
  const Clock::time_point begun = Clock::now();
  for (RunningBot* bot : running_bots_) {
    wake = std::min(wake, bot->next_inspection());
    if (!bot->awaited()) continue;
    bot->stopwatch_.await(begun);
    const Process& process = bot->process_;
    sources_.push_back({process.output.get(), POLLIN});
    sources_.push_back({process.errors.get(), POLLIN});
    sources_.push_back({bot->unsent_.empty() ? -1 : process.input.get(), POLLOUT});
  }
  wait_for_any(sources_, wake - begun);

  const Clock::time_point now = Clock::now();
  std::span<const pollfd> ready = sources_;
  for (RunningBot* bot : running_bots_) {
    const std::size_t count = bot->awaited() ? sources_each : 0;
    bot->serve(ready.first(count), now);
    ready = ready.subspan(count);
  }
}

void RunningBot::serve(std::span<const pollfd> ready, Clock::time_point now) {
  const Phase asked = phase_;
  if (!ready.empty()) {
    if (ready[2].revents != 0) send_backlog();
    if (ready[1].revents != 0) read_errors();
    if (ready[0].revents != 0) read_output();
  }
  // A first sample on the reply to `start` keeps the cost of launching out of the first move.
  const bool now_ready = asked == Phase::starting && reply_ && meter_.unsampled();
  if (now >= next_inspection() || (now_ready && !fault_)) inspect();
  if (!ready.empty() && reply_) charge_for_reply();
}

void RunningBot::send(std::string_view bytes) {
  // A program that has closed its input shows up as a crash or a timeout.
  if (unsent_.empty()) bytes = write_ready(process_.input, bytes);
  unsent_ += bytes;
}

void RunningBot::send_backlog() {
  if (unsent_.empty()) return;
  const std::string backlog = std::exchange(unsent_, {});
  send(backlog);
  if (unsent_.size() < backlog.size()) traffic_bytes_ += PIPE_BUF;
}

void RunningBot::read_errors() {
  const std::string_view bytes = read_ready(process_.errors);
  traffic_bytes_ += bytes.size();
  log_.add(bytes);
}

void RunningBot::read_output() {
  // A program that writes far ahead of the requests is left to wait on its pipe.
  if (fault_ || (lines_lacking_ <= 0 && held_lines_.size() > PIPE_BUF + returned_bytes_)) return;
  const bool was_answered = reply_.has_value();
  const std::string_view bytes = read_ready(process_.output);
  traffic_bytes_ += bytes.size();
  if (!process_.output) return fail(crash());
  // Sifting a flood of junk can cost more than printing it, and must not stretch the deadline.
  const std::optional<Duration> before =
      bytes.size() >= PIPE_BUF ? std::optional(thread_cpu_time()) : std::nullopt;
  try {
    take_lines(bytes);
  } catch (const Fault& fault) {
    if (!was_answered) reply_.reset();
    fail(fault);
  }
  if (before) meter_.charge(thread_cpu_time() - *before);
}

void RunningBot::take_lines(std::string_view bytes) {
  for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;) {
    const std::string_view line = bytes.substr(0, end + 1);
    bytes.remove_prefix(end + 1);
    if (unfinished_line_.empty()) {
      take_line(line);
    } else {
      take_line(std::exchange(unfinished_line_, {}).append(line));
    }
  }
  unfinished_line_ += bytes;
  if (unfinished_line_.size() > line_limit_bytes)
    throw overlong(unfinished_line_, line_limit_bytes);
}

void RunningBot::hold_line(std::string_view line) {
  line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
  held_lines_.append(line) += '\n';
  if (held_lines_.size() > 2 * line_limit_bytes) throw overlong(line, line_limit_bytes);
  if (--lines_lacking_ == 0 && awaited()) reply_ = 0;
}

void RunningBot::take_line(std::string_view line) {
  if (action_type_ == nullptr) return hold_line(line);
  const OutputLine said = parse_output_line(line, *action_type_);
  const auto quoted = [&] { return trimmed(line).substr(0, 200); };
  const bool says_ready = phase_ == Phase::starting && !reply_ && said.is_object;
  if (says_ready && has_seen_question()) {
    reply_ = 0;
  } else if (said.has_action && (phase_ == Phase::thinking || phase_ == Phase::answered)) {
    if (reply_ || !has_seen_question()) throw unasked_action(line);
    if (!said.action_error.empty()) throw Fault{FaultKind::bad_reply, said.action_error};
    reply_ = said.action;
    for (const auto& [name, value] : said.figures) log_.add_figure(name, value);
  } else {
    log_.add(line);
    if (!quoted().empty()) (says_ready ? early_line_ : stray_line_) = quoted();
  }
}

// A line that comes while the question still lies in the pipe is no answer to it.
bool RunningBot::has_seen_question() const {
  return unread_bytes(process_.input) + unsent_.size() < question_bytes_;
}

Duration RunningBot::sample_time() const {
  if (phase_ == Phase::between_matches) return idle_sample_interval;
  return sample_interval(phase_ == Phase::starting ? limits_.start_ms : limits_.move_ms);
}

Clock::time_point RunningBot::next_inspection() const {
  return fault_ ? Clock::time_point::max() : meter_.sampled_at() + sample_time();
}

Duration RunningBot::allowance() const {
  const bool moving = phase_ == Phase::thinking || phase_ == Phase::answered;
  return moving ? budget_.for_move() : budget_.for_start();
}

void RunningBot::inspect() {
  const Clock::time_point due = next_inspection();
  Usage usage = process_.usage();
  if (awaited() && usage.asleep) usage.asleep = confirm_asleep(usage);
  // A sleeping bot is charged only if it sleeps by choice while its reply is due. It may instead
  // have replied already, or be stuck on a pipe that this process has not emptied or filled. The
  // pipes are served after the sample to find out: a reply from before the sample is then in hand,
  // and a pipe cannot have been full unless at least PIPE_BUF bytes move through it.
  const bool was_held_up = std::exchange(traffic_bytes_, 0) >= PIPE_BUF;
  send_backlog();
  read_errors();
  read_output();
  const bool is_held_up = std::exchange(traffic_bytes_, 0) >= PIPE_BUF;
  // It may have logged and replied between those two reads.
  if (awaited() && reply_) read_errors();
  if (!awaited() || reply_ || is_held_up) {
    meter_.sample(usage, due, Duration::zero());
  } else {
    // One that was stuck earlier in this interval pays for no more than an interval's usual length.
    meter_.sample(usage, due, was_held_up ? sample_time() : Duration::max());
  }
  if (fault_) return;

  std::optional<Fault> fault;
  if (exceeds_memory(usage, limits_.memory_mb)) {
    fault = out_of_memory(limits_);
  } else if (meter_.exceeds(allowance())) {
    fault = timeout(usage);
  } else if (awaited() && !reply_ && meter_.waited() > wall_clock_ceiling(allowance())) {
    fault = past_ceiling(wall_clock_ceiling(allowance()));
  }
  if (!fault) return;
  if (awaited()) reply_.reset();
  fail(*fault);
}

void RunningBot::charge_for_reply() {
  if (phase_ == Phase::thinking) {
    budget_.spend_on_move(meter_.used());
  }
  // The clock is read afresh, as the reply may have come during an inspection.
  const Clock::time_point now = Clock::now();
  meter_.settle(now);
  if (log_.wants_times()) {
    const Duration time = stopwatch_.stop(now, process_);
    if (phase_ == Phase::thinking) log_.add_move_time(time);
  }
  phase_ = Phase::answered;
}

void RunningBot::fail(Fault fault) {
  process_.kill();
  read_errors();
  log_.add(std::exchange(unfinished_line_, {}));
  fault_ = std::move(fault);
  phase_ = Phase::between_matches;
}

Fault RunningBot::timeout(const Usage& usage) const {
  if (!awaited()) return ran_out_of_turn(limits_, budget_.bank());
  const Silence silence{unfinished_line_, early_line_, stray_line_, log_.last_line(),
                        usage.asleep && waits_for_input(usage)};
  const std::optional<Silence> why = reply_ ? std::nullopt : std::optional(silence);
  return phase_ == Phase::starting ? late_start(limits_, why)
                                   : late_move(limits_, budget_.bank(), why);
}

Fault RunningBot::crash() {
  const std::optional<int> status = process_.wait_status(grace);
  read_errors();
  return crashed(status, limits_, log_.last_line());
}

}  // namespace agon
