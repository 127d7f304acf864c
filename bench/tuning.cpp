// Compares the tuner with SPSA on made-up games: tuning [RUNS [six|fitted|unseen]]
//
// For each of three budgets it prints SPSA's mean regret, and how many times fewer games the tuner
// needs for the same. That is read off the tuner's own mean regret at a ladder of budgets.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "bench/tuning/simulation.h"

namespace agon::bench {
namespace {

constexpr auto ladder = std::to_array<std::int64_t>(
    {100, 200, 500, 1'000, 2'000, 5'000, 10'000, 20'000, 50'000, 100'000, 200'000});
constexpr std::array budgets{4, 7, 10};  // places on the ladder
// So that a few surfaces on which SPSA is stuck do not decide a mean.
constexpr double greatest_saving = 100;

// The fewest games from which on the tuner stays at or below this regret. Past the ladder's end it
// takes regret to fall with the square root of the games.
double games_for(double regret, const Values& regrets) {
  if (regrets.back() > regret) return ladder.back() * std::pow(regrets.back() / regret, 2);
  std::size_t step = ladder.size() - 1;
  while (step > 0 && regrets[step - 1] <= regret) --step;
  if (step == 0) return ladder[0];
  const double above = regrets[step - 1];
  const double share = std::log(above / regret) / std::log(above / std::max(regrets[step], 1e-3));
  return ladder[step - 1] * std::pow(1.0 * ladder[step] / ladder[step - 1], share);
}

struct Savings {
  double sum_of_logs = 0;
  double least = greatest_saving;
  int worse = 0;

  void add(double saving) {
    sum_of_logs += std::log(saving);
    least = std::min(least, saving);
    worse += saving < 1 ? 1 : 0;
  }
};

Values mean_regrets(const Surface& surface, int runs) {
  Values means(ladder.size());
  for (int run = 0; run < runs; ++run) {
    const Values regrets = regrets_of_tuner(surface, ladder, Stream(run, 1'000));
    for (std::size_t step = 0; step < ladder.size(); ++step) means[step] += regrets[step] / runs;
  }
  return means;
}

double mean_regret(const Surface& surface, SpsaSteps steps, std::int64_t games, int runs) {
  double mean = 0;
  for (int run = 0; run < runs; ++run)
    mean += regret_of_spsa(surface, steps, games, Stream(run, games)) / runs;
  return mean;
}

void compare(std::string_view family, const std::vector<Surface>& surfaces, int runs) {
  fmt::print("\n{:17}{:^21}|{:^42}|{:^42}\n", family, "tuner's regret",
             "usual SPSA's regret, and the saving", "best SPSA's regret, and the saving");
  std::array<std::array<Savings, budgets.size()>, 2> savings;
  for (const Surface& surface : surfaces) {
    const Values regrets = mean_regrets(surface, runs);
    fmt::print("{:17}", surface.name);
    for (const int step : budgets) fmt::print("{:6.2f} ", regrets[step]);
    for (const int rival : {0, 1}) {
      fmt::print("|");
      for (std::size_t column = 0; column < budgets.size(); ++column) {
        const std::int64_t games = ladder[budgets[column]];
        // Short runs are cheap, and vary the most.
        const int more = static_cast<int>(budgets.size() - column);
        const double regret =
            mean_regret(surface, rival == 0 ? usual_steps : best_steps, games, runs * more);
        const double saving = std::min(games / games_for(regret, regrets), greatest_saving);
        savings[rival][column].add(saving);
        fmt::print("{:6.2f} {:5.1f}x ", regret, saving);
      }
    }
    fmt::print("\n");
  }
  const auto print_row = [&](std::string_view title, auto figure) {
    fmt::print("{:38}", title);
    for (const auto& of_rival : savings) {
      fmt::print("|");
      for (const Savings& each : of_rival) fmt::print("{:>13} ", figure(each));
    }
    fmt::print("\n");
  };
  print_row("geometric mean", [&](const Savings& each) {
    return fmt::format("{:.1f}x", std::exp(each.sum_of_logs / surfaces.size()));
  });
  print_row("least", [](const Savings& each) { return fmt::format("{:.1f}x", each.least); });
  print_row("surfaces where the tuner is worse", [](const Savings& each) { return each.worse; });
}

}  // namespace
}  // namespace agon::bench

int main(int argc, char** argv) {
  using namespace agon::bench;
  const int runs = argc > 1 ? std::max(std::atoi(argv[1]), 1) : 30;
  const auto is_wanted = [&](std::string_view family) { return argc < 3 || argv[2] == family; };
  fmt::print("Means of {} runs, after 2,000, 20,000 and 200,000 games\n", runs);
  if (is_wanted("six")) compare("six", six_surfaces(), runs);
  if (is_wanted("fitted")) compare("fitted", fitted_surfaces(), runs);
  if (is_wanted("unseen")) compare("unseen", unseen_surfaces(), runs);
}
