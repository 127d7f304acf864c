#include "tournament/referees/referee_process.h"

#include <array>

#include "os/fork.h"
#include "os/interrupt.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::referees {
namespace {

constexpr std::size_t stream_limit_bytes = 16 * mebibyte;
constexpr Duration look_interval = std::chrono::milliseconds(250);

std::string seconds_text(Duration time) {
  return fmt::format("{:g} s", std::chrono::duration<double>(time).count());
}

std::string_view ending_of(std::string_view text) {
  constexpr std::size_t shown_bytes = 4'096;
  return trimmed(text.substr(text.size() - std::min(text.size(), shown_bytes)));
}

}  // namespace

RefereeProcess::RefereeProcess(const Launch& launch, Patience patience)
    : process(launch), patience_(patience) {}

void RefereeProcess::begin_match() {
  output.clear();
  errors.clear();
  waited_ = idle_ = idle_at_last_look_ = {};
}

void RefereeProcess::send(std::string_view bytes) {
  unsent_ += bytes;
  // One that has closed its input shows up by its exit or its silence.
  unsent_.erase(0, unsent_.size() - write_ready(process.input, unsent_).size());
}

bool RefereeProcess::read_more() {
  for (has_news_ = false; !has_news_ && !status_;) serve(look_interval);
  return has_news_;
}

void RefereeProcess::serve(Duration longest) {
  const Clock::time_point began = Clock::now();
  std::array<pollfd, 3> sources{{{process.output.get(), POLLIN},
                                 {process.errors.get(), POLLIN},
                                 {unsent_.empty() ? -1 : process.input.get(), POLLOUT}}};
  if (process.output || process.errors) {
    wait_for_any(sources, longest);
  } else {
    status_ = process.wait_status(longest);
  }
  // A longer wait means that agon itself was stopped.
  const Duration waited = std::min(Clock::now() - began, longest);
  waited_ += waited;
  idle_ += waited;
  if (sources[2].revents != 0) send("");
  if (sources[1].revents != 0) take(process.errors, errors);
  if (sources[0].revents != 0) has_news_ |= take(process.output, output);
  stop_if_interrupted();
  if (!status_) look_for_hang();
}

void RefereeProcess::read_errors() {
  // A pipe holds no more than one read takes.
  take(process.errors, errors);
}

bool RefereeProcess::take(Descriptor& pipe, std::string& text) {
  const std::string_view bytes = read_ready(pipe);
  if (bytes.empty()) return false;
  if (text.size() > 2 * stream_limit_bytes) text.erase(0, stream_limit_bytes);
  text += bytes;
  idle_ = idle_at_last_look_ = {};
  return true;
}

void RefereeProcess::look_for_hang() {
  if (waited_ > patience_.match) {
    throw failure(fmt::format("did not finish within {} (--set match_seconds=N)",
                              seconds_text(patience_.match)),
                  true);
  }
  const Duration since_last_look = idle_ - idle_at_last_look_;
  if (since_last_look < look_interval) return;
  // A process that is beyond the keeper's reach may hold the pipes open.
  if (const std::optional<int> status = process.wait_status({})) {
    has_news_ |= take(process.output, output);
    read_errors();
    status_ = status;
    return;
  }
  const Usage usage = process.usage();
  // The timers of a runtime such as Java's use a little time even when all else is asleep.
  if (!usage.asleep || usage.cpu - cpu_ > since_last_look / 50) idle_ = {};
  cpu_ = usage.cpu;
  idle_at_last_look_ = idle_;
  if (idle_ <= patience_.idle) return;
  throw failure(
      fmt::format("hung: it did nothing for {} (--start-ms){}", seconds_text(patience_.idle),
                  waits_for_input(usage) && process.input
                      ? ", and waits for input. It must flush its output after a request"
                      : ""),
      true);
}

void RefereeProcess::finish() {
  while (read_more()) continue;
  if (status_ != 0) throw early_exit("");
}

RefereeFailure RefereeProcess::failure(std::string what, bool hung) const {
  return {std::move(what), fmt::format("{}\n{}", ending_of(output), ending_of(errors)), hung};
}

RefereeFailure RefereeProcess::early_exit(std::string_view before) const {
  assert(status_);
  return failure(describe_exit(*status_).append(before));
}

}  // namespace agon::referees
