#include <algorithm>

#include "bots/process/program.h"
#include "games/battlesnake/http/endpoint.h"
#include "games/battlesnake/http/running_server.h"

namespace agon::battlesnake::http {
namespace {

// In one match. A server that keeps dying would otherwise cost its time to start on every turn.
constexpr int restart_limit = 3;

Address loopback_at(int port) { return Address(fmt::format("http://127.0.0.1:{}", port)); }

class StartedEndpoint final : public Endpoint {
 public:
  explicit StartedEndpoint(Program program)
      : Endpoint(program.limits(), loopback_at(1)), program_(std::move(program)) {}

  void try_out() override {
    Client client;
    program_.try_out([&] { launch(client); }, [&] { stop(); }, log);
  }

  void begin_match(Client& client) override {
    restarts_ = 0;
    budget_ = TimeBudget(limits);
    if (!running_ || !running_->alive()) launch(client);
    running_->begin_match();
  }

  // A server that was only late is still there, and has finished once it answers.
  bool recover(Client& client) override {
    try {
      come_up(client);
      return false;
    } catch (const Fault& fault) {
      stop();
      if (fault.kind == FaultKind::memory || ++restarts_ > restart_limit) throw;
      log.add(fmt::format("[agon starts the server again: it {}]\n", fault.detail));
    }
    launch(client);
    return true;
  }

  void begin_tick(int tick) override {
    if (running_ && log.has_text()) running_->read_log();
    log.begin_tick(tick);
  }

  void end_match(Client& /*client*/, int seats) override {
    if (!running_) return;
    running_->read_log();
    const bool kept = !limits.fresh && running_->failure() == nullptr &&
                      running_->process().leaves_room_for(2 * seats);
    if (!kept) stop();
  }

 private:
  void launch(Client& client) {
    stop();
    running_.emplace(program_.launch(), limits, budget_, log);
    address = loopback_at(running_->port());
    call.attach(&*running_);
    try {
      come_up(client);
    } catch (const Fault& fault) {
      stop();
      program_.require_blameless_sandbox(fault);
      if (fault.kind != FaultKind::timeout) throw;
      throw Fault{fault.kind, fault.detail +
                                  " It must answer GET / on 127.0.0.1, at the port in the variable "
                                  "PORT."};
    }
  }

  void come_up(Client& client) {
    using namespace std::chrono_literals;
    running_->expect(RunningServer::Task::come_up);
    for (Duration pause = 500us;; pause = std::min<Duration>(2 * pause, 8ms)) {
      const std::string flaw = greet(client);
      if (flaw.empty()) running_->settle();
      if (const Fault* failure = running_->failure()) throw Fault(*failure);
      if (flaw.empty()) return;
      if (!call.reply().down()) {
        throw Fault{FaultKind::bad_reply,
                    fmt::format("answered GET / wrongly: {}. {}", flaw, advice_on_greeting)};
      }
      wait_for_any({}, pause);
    }
  }

  void stop() {
    if (running_) running_->read_log();
    call.attach(nullptr);
    running_.reset();
  }

  Program program_;
  TimeBudget budget_{limits};
  std::optional<RunningServer> running_;
  int restarts_ = 0;
};

}  // namespace

std::unique_ptr<Endpoint> started_endpoint(const Entrant& entrant, const BotLimits& limits) {
  return std::make_unique<StartedEndpoint>(Program(entrant, limits));
}

}  // namespace agon::battlesnake::http
