#include "games/battlesnake/http/http_bot.h"

#include <algorithm>
#include <utility>

#include "bots/process/spec.h"
#include "games/battlesnake/http/http_match.h"

namespace agon::battlesnake::http {
namespace {

class HttpBot final : public Bot {
 public:
  explicit HttpBot(std::unique_ptr<Endpoint> endpoint) : endpoint_(std::move(endpoint)) {}

  void try_out(const Simulation& /*simulation*/) override { endpoint_->try_out(); }

  // The first HTTP bot at the table starts the match for all of them.
  void start(const Seating& seating) override {
    seat_ = seating.seat;
    asked_last_ = std::ranges::none_of(seating.bots.subspan(seat_ + 1), &Bot::remote);
    FixedVector<Endpoint*, seat_limit> endpoints;
    for (Bot* bot : seating.bots) {
      auto* const peer = dynamic_cast<HttpBot*>(bot);
      if (peer != nullptr && endpoints.size() < seat_) {
        match_ = peer->match_;
        return match_->require_playing(seat_);
      }
      endpoints.push_back(peer == nullptr ? nullptr : peer->endpoint_.get());
    }
    match_ = std::make_shared<HttpMatch>(seating, endpoints, endpoint_->limits);
    match_->require_playing(seat_);
  }

  [[nodiscard]] bool remote() const override { return true; }

  // Replies can be timed only while they are waited for. So the requests go out as late as they
  // can: once every other remote bot has its question.
  ActionBits play(const void* /*view*/, int tick) override {
    tick_ = tick;
    if (asked_last_) match_->ask(tick);
    return 0;
  }

  ActionBits await() override {
    match_->ask(tick_);
    match_->require_playing(seat_);
    return static_cast<ActionBits>(match_->move_of(seat_));
  }

  BotNotes end(int /*rank*/, std::int64_t /*score*/) override {
    return std::exchange(match_, nullptr)->end(seat_);
  }

 private:
  std::unique_ptr<Endpoint> endpoint_;
  std::shared_ptr<HttpMatch> match_;
  int seat_ = 0;
  bool asked_last_ = false;
  int tick_ = 0;
};

std::string first_request(const Seating& seating, const BotLimits& limits) {
  const Simulation& simulation = seating.simulation;
  RequestWriter writer(simulation.config().as<Config>(), simulation.seats(), seating.match_id,
                       seating.names, limits.move_ms);
  writer.set_state(simulation.snapshot().as<Snapshot>());
  std::string body;
  writer.append_body(body, seating.seat);
  return body + '\n';
}

}  // namespace

BotKind url_kind() {
  return {.prefixes = {"http:", "https:"},
          .usage = "http://HOST:PORT",
          .default_name = [](const Entrant& entrant) { return Address(entrant.spec).label; },
          .open = [](BotContext& context, const Entrant& entrant) -> std::unique_ptr<Bot> {
            return std::make_unique<HttpBot>(url_endpoint(entrant, context.limits));
          },
          .split = split_url,
          .request = first_request,
          .external = true};
}

BotKind server_kind() {
  return {.prefixes = {server_prefix},
          .usage = "'server:COMMAND'",
          .default_name = default_name,
          .open = [](BotContext& context, const Entrant& entrant) -> std::unique_ptr<Bot> {
            return std::make_unique<HttpBot>(started_endpoint(entrant, context.limits));
          },
          .files = program_files,
          .command = command_of,
          .request = first_request,
          .has_process = true,
          .external = true};
}

}  // namespace agon::battlesnake::http
