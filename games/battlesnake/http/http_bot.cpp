#include "games/battlesnake/http/http_bot.h"

#include "games/battlesnake/http/http_match.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::battlesnake::http {
namespace {

std::string_view advice_for(const Response& reply) {
  if (reply.untrusted) return "To trust a certificate of your own, set SSL_CERT_FILE to its file.";
  if (reply.status == 0) return "Start the server first, or check the URL.";
  return R"(A Battlesnake server answers it like {"apiversion":"1"}.)";
}

class HttpBot final : public Bot {
 public:
  HttpBot(const Entrant& entrant, const BotLimits& limits)
      : endpoint_(entrant, limits), move_ms_(limits.move_ms) {}

  void try_out(const Simulation& /*simulation*/) override {
    Client client;
    const std::string flaw = endpoint_.greet(client, endpoint_.start_time);
    if (flaw.empty()) return;
    throw machine_failed("GET / at {} failed: {}. {}", printable(endpoint_.address.label), flaw,
                         advice_for(endpoint_.call.reply()));
  }

  // The first URL bot at the table starts the match for all of them.
  void start(const Seating& seating) override {
    seat_ = seating.seat;
    asked_last_ = std::ranges::none_of(seating.bots.subspan(seat_ + 1), &Bot::remote);
    FixedVector<Endpoint*, seat_limit> endpoints;
    for (Bot* bot : seating.bots) {
      auto* const peer = dynamic_cast<HttpBot*>(bot);
      if (peer != nullptr && endpoints.size() < seat_) {
        match_ = peer->match_;
        return;
      }
      endpoints.push_back(peer == nullptr ? nullptr : &peer->endpoint_);
    }
    match_ = std::make_shared<HttpMatch>(seating, endpoints, move_ms_);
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
    return static_cast<ActionBits>(match_->move_of(seat_));
  }

  BotNotes end(int /*rank*/, std::int64_t /*score*/) override {
    return std::exchange(match_, nullptr)->end(seat_);
  }

 private:
  Endpoint endpoint_;
  int move_ms_;
  std::shared_ptr<HttpMatch> match_;
  int seat_ = 0;
  bool asked_last_ = false;
  int tick_ = 0;
};

}  // namespace

BotKind url_kind() {
  return {.prefixes = {"http:", "https:"},
          .usage = "http://HOST:PORT",
          .default_name = [](const Entrant& entrant) { return Address(entrant.spec).label; },
          .open = [](BotContext& context, const Entrant& entrant) -> std::unique_ptr<Bot> {
            return std::make_unique<HttpBot>(entrant, context.limits);
          },
          .split = split_url,
          .external = true};
}

}  // namespace agon::battlesnake::http
