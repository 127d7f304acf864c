// Trains the networks of Battlesnake's expert by self-play. `recipe` has the whole schedule.
#include <CLI/CLI.hpp>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <bit>
#include <fstream>
#include <map>

#include "training/learner.h"

namespace agon::battlesnake::expert {
namespace {

// A kind of match, and how many of each hundred samples should come from it.
struct Lesson {
  int share = 0;
  int seats = 0;
  Settings settings;
};

const std::map<std::string, std::vector<Lesson>> courses{
    {"duels",
     {{92, 2, {}},
      {3, 2, {.width = 7, .height = 7}},
      {2, 2, {.width = 19, .height = 19}},
      {3, 2, {.ruleset = Ruleset::wrapped}}}},
    {"crowds",
     {{45, 4, {}},
      {30, 4, {.map = Map::royale}},
      {20, 2, {.map = Map::royale}},
      {3, 4, {.ruleset = Ruleset::wrapped, .map = Map::hz_islands_bridges}},
      {2, 2, {.map = Map::snail_mode}}}},
    {"constrictor",
     {{70, 4, {.ruleset = Ruleset::constrictor, .map = Map::empty}},
      {26, 2, {.ruleset = Ruleset::constrictor, .map = Map::empty}},
      {4, 4, {.ruleset = Ruleset::wrapped_constrictor, .map = Map::empty}}}}};

// The networks that each course trains.
const std::map<std::string, std::vector<Kind>> pupils{
    {"duels", {Kind::duel}},
    {"crowds", {Kind::crowd, Kind::duel_with_hazards}},
    {"constrictor", {Kind::constrictor}}};

struct Plan {
  std::string file;
  std::string course;
  int rounds = 10;
  int samples = 200'000;
  Effort effort;
  float rate = 0.004F;
  Seed seed = 1;
};

constexpr int rounds_remembered = 4;
constexpr int draws_per_new_sample = 6;
constexpr int longest_match = 1000;

using AllRows = std::array<Row, sizeof(Networks) / sizeof(Row)>;

// A file that is missing gives blank networks.
Networks read_networks(const std::string& path) {
  AllRows rows{};
  std::ifstream file(path);
  char comma = 0;
  for (Row& row : rows) {
    for (std::int16_t& weight : row) file >> weight >> comma;
  }
  if (file.is_open() && (!file || file >> comma))
    throw CLI::ValidationError(path +
                               " does not hold weights for these networks. Name a new file.");
  return std::bit_cast<Networks>(rows);
}

void write_networks(const std::string& path, const Networks& networks) {
  auto file = fmt::output_file(path);
  for (const Row& row : std::bit_cast<AllRows>(networks)) file.print("{},\n", fmt::join(row, ","));
}

std::vector<Sample> play_round(const Plan& plan, const Networks& networks, Stream& luck) {
  std::vector<Sample> samples;
  std::size_t wanted = 0;
  for (const Lesson& lesson : courses.at(plan.course)) {
    Config config;
    static_cast<Settings&>(config) = lesson.settings;
    config.max_ticks = longest_match;
    if (prepare(config, lesson.seats)) throw std::logic_error("a lesson has bad settings");
    wanted += std::size_t{1} * plan.samples * lesson.share / 100;
    while (samples.size() < wanted) play_and_sample(config, networks, plan.effort, luck, samples);
  }
  return samples;
}

void train(const Plan& plan) {
  Stream luck(plan.seed);
  Networks networks = read_networks(plan.file);
  std::map<Kind, Learner> learners;
  std::map<Kind, std::vector<Sample>> memory;
  for (int round = 1; round <= plan.rounds; ++round) {
    const std::vector<Sample> fresh = play_round(plan, networks, luck);
    for (const Kind kind : pupils.at(plan.course)) {
      std::vector<Sample>& samples = memory[kind];
      const std::int64_t before = std::ssize(samples);
      std::ranges::copy_if(fresh, std::back_inserter(samples),
                           [&](const Sample& sample) { return sample.features.kind == kind; });
      const std::int64_t added = std::ssize(samples) - before;
      if (added == 0) continue;
      const std::int64_t kept = std::min(std::ssize(samples), added * rounds_remembered);
      samples.erase(samples.begin(), samples.end() - kept);

      Network& network = networks[static_cast<int>(kind)];
      Learner& learner = learners.try_emplace(kind, network, luck).first->second;
      const double error = learner.fit(samples, added * draws_per_new_sample, plan.rate, luck);
      network = learner.rounded();
      fmt::print("round {}, network {}: {} new samples, mean squared error {:.5f}\n", round,
                 static_cast<int>(kind), added, error);
    }
    write_networks(plan.file, networks);
  }
}

}  // namespace
}  // namespace agon::battlesnake::expert

int main(int argc, char** argv) {
  using namespace agon::battlesnake::expert;
  Plan plan;
  CLI::App app("Trains the networks of Battlesnake's expert by self-play.");
  app.add_option("file", plan.file, "the weights, which it goes on from and rewrites")->required();
  app.add_option("course", plan.course)->required()->check(CLI::IsMember(courses));
  app.add_option("--rounds", plan.rounds, "times that it plays and then learns");
  app.add_option("--samples", plan.samples, "positions played in a round");
  app.add_option("--nodes", plan.effort.nodes, "searched for each move");
  app.add_option("--hindsight", plan.effort.hindsight,
                 "from 0 to 1: how far an estimate goes by what followed");
  app.add_option("--rate", plan.rate, "of learning, at the start of a round");
  app.add_option("--seed", plan.seed);
  app.callback([&] { train(plan); });
  CLI11_PARSE(app, argc, argv);
}
