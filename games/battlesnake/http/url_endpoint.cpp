#include <thread>

#include "games/battlesnake/http/endpoint.h"
#include "os/interrupt.h"
#include "os/waiting.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::battlesnake::http {
namespace {

std::string_view advice_for(const Response& reply) {
  if (reply.untrusted) return "To trust a certificate of your own, set SSL_CERT_FILE to its file.";
  if (reply.status == 0) return "Start the server, check the URL, or raise --start-ms.";
  return advice_on_greeting;
}

class UrlEndpoint final : public Endpoint {
 public:
  UrlEndpoint(const Entrant& entrant, const BotLimits& bot_limits)
      : Endpoint(bot_limits, Address(entrant.spec)), name_(entrant.name) {
    server = Server::at(address, limits.server_matches);
  }

  void try_out() override {
    Client client;
    const std::string flaw =
        greet_while(client, [](const Response& reply) { return reply.down() && !reply.untrusted; });
    if (flaw.empty()) return;
    throw machine_failed("GET / at {} failed: {}. {}", printable(address.label), flaw,
                         advice_for(call.reply()));
  }

  void begin_match(Client& client) override {
    if (looks) return;
    recover(client);
    if (server->has_aliases) client.hang_up();
  }

  bool recover(Client& client) override {
    const std::string flaw = greet_while(client, [](const Response&) { return true; });
    if (flaw.empty()) return false;
    throw machine_failed(
        "bot '{}': the server at {} has been down for {} ms ({}). Start it again, or raise "
        "--start-ms.",
        printable(name_), printable(address.label), limits.start_ms, flaw);
  }

  // It may finish a late /end before another job's move is timed.
  void end_match(Client& client, int /*seats*/) override {
    if (call.reply().late) greet(client);
  }

 private:
  // Tries for up to `start_ms`. Returns the flaw of the last answer.
  std::string greet_while(Client& client, bool (*may_pass)(const Response&)) {
    const auto deadline = Clock::now() + std::chrono::milliseconds(limits.start_ms);
    while (true) {
      std::string flaw = greet(client);
      if (flaw.empty() || !may_pass(call.reply()) || Clock::now() >= deadline) return flaw;
      if (interrupted()) throw Error(ExitCode::interrupted, "interrupted.");
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }

  std::string name_;
};

}  // namespace

std::unique_ptr<Endpoint> url_endpoint(const Entrant& entrant, const BotLimits& limits) {
  return std::make_unique<UrlEndpoint>(entrant, limits);
}

}  // namespace agon::battlesnake::http
