#include "runtime/table.h"

namespace agon {
namespace {

std::vector<std::unique_ptr<Bot>> make_bots(const Game& game,
                                            const std::vector<std::string>& specs) {
  std::vector<std::unique_ptr<Bot>> bots;
  bots.reserve(specs.size());
  for (const std::string& spec : specs) bots.push_back(game.make_bot(spec));
  return bots;
}

}  // namespace

Table::Table(std::unique_ptr<Simulation> simulation, std::vector<std::unique_ptr<Bot>> bots)
    : simulation_(std::move(simulation)), bots_(std::move(bots)) {
  for (const auto& bot : bots_) seated_.push_back(bot.get());
}

Table::Table(const Game& game, const std::vector<std::string>& specs,
             const std::vector<std::string>& settings)
    : Table(game.simulate(game.configure(settings).value(), static_cast<int>(specs.size())),
            make_bots(game, specs)) {}

}  // namespace agon
