#pragma once

#include <functional>
#include <optional>

#include "bots/process/log.h"
#include "bots/process/meter.h"
#include "bots/time_budget.h"
#include "os/network.h"
#include "os/process.h"

namespace agon::battlesnake::http {

// A server that agon has started, from then to its exit, held to a program's limits.
//
// It has a program's Meter and TimeBudget, but its questions and replies go through a Client, which
// tells it of them. All that the server prints is its log. A reply that is late is only given up.
// Any other breach is a fault, after which the server is gone and the object is of no more use.
//
// A job keeps its servers between their matches. So whenever it waits for one, it inspects them
// all.
class RunningServer {
 public:
  // Coming up lasts through any number of requests, until `settle` is called.
  enum class Task { none, come_up, start, move };

  // `launch` is in the sandbox if the limits say so. The budget and the log outlast a restart.
  RunningServer(Launch launch, const BotLimits& limits, TimeBudget& budget, Log& log);
  RunningServer(const RunningServer&) = delete;
  ~RunningServer();

  // Samples the servers that are due, calls `exchange`, and then charges them. In that order, a
  // reply that came before its sample is in hand, and the sleep after it is not charged.
  static void attend_all(const std::function<void()>& exchange);
  static Clock::time_point next_inspection_of_any();

  void begin_match() { meter_.begin_match(); }
  void expect(Task task);
  void settle();

  // For `exchange` to call: some of the request has gone out, or the whole reply is in.
  void note_sending();
  void note_reply() { replied_ = true; }

  // Why the reply to its task is no longer waited for. Null while it is.
  [[nodiscard]] const Fault* failure() const;
  [[nodiscard]] bool alive() const { return !fault_; }

  // Returns whether it may have been stuck on a full pipe.
  bool read_log();

  [[nodiscard]] const Process& process() const { return process_; }
  [[nodiscard]] int port() const { return port_.number(); }
  // Null unless it is in the sandbox.
  [[nodiscard]] const SandboxNetwork* network() const { return network_ ? &*network_ : nullptr; }

 private:
  [[nodiscard]] Clock::time_point next_inspection() const;
  [[nodiscard]] Duration sample_time() const;
  [[nodiscard]] Fault lateness() const;
  void take_sample();
  void attend();
  void inspect(const Usage& usage, Duration most_sleep);
  void fail(Fault fault);

  BotLimits limits_;
  TimeBudget& budget_;
  Log& log_;
  ReservedPort port_;
  Process process_;
  std::optional<SandboxNetwork> network_;
  Meter meter_{Clock::now()};
  Task task_ = Task::none;
  std::optional<Usage> sample_;  // not yet charged
  bool replied_ = false;
  bool was_held_up_ = false;  // since the last sample
  std::optional<Fault> late_;
  std::optional<Fault> fault_;
};

}  // namespace agon::battlesnake::http
