#include "bots/policy.h"

#include "runtime/error.h"

namespace agon {
namespace {

class AbsentPolicy final : public Bot {
 public:
  void try_out(const Simulation& /*simulation*/) override { refuse(); }
  void start(const Seating& /*seating*/) override { refuse(); }
  ActionBits play(const void* /*view*/, int /*tick*/) override { refuse(); }

 private:
  [[noreturn]] static void refuse() {
    throw bad_input(
        "a policy plays only inside Python's agon.rate. Rate it again in a new run, or make it a "
        "program with agon.run_bot.");
  }
};

}  // namespace

std::unique_ptr<Bot> open_policy(BotContext& /*context*/, const Entrant& /*entrant*/) {
  return std::make_unique<AbsentPolicy>();
}

}  // namespace agon
