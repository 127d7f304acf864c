#include "tournament/newcomers.h"

#include "bots/kinds.h"
#include "os/program.h"
#include "runtime/text.h"
#include "tournament/choices.h"
#include "tournament/folder_listings.h"
#include "tournament/referees/games.h"

namespace agon {
namespace {

void require_league(const RunReader& run) {
  const Definition& definition = run.definition();
  if (!definition.tables.empty()) {
    throw bad_input(
        "{} is no tournament, so it takes no further bots. Start a league with: {} tournament",
        run.path().string(), program_name());
  }
  if (definition.shard.count > 1) {
    throw bad_input("{} is one shard of a run. Merge the shards, and add the bot to the result.",
                    run.path().string());
  }
}

std::vector<int> bots_to_retire(const Definition& definition, const Newcomers& newcomers) {
  std::vector<int> retired;
  for (const std::string& name : newcomers.retiring) {
    const auto exact = std::ranges::find(definition.bots, name, &Entrant::name);
    const Entrant& bot =
        exact != definition.bots.end() ? *exact : choose_named("bot", name, definition.bots);
    const auto index = static_cast<int>(&bot - definition.bots.data());
    if (!definition.is_retired(index) && std::ranges::count(retired, index) == 0)
      retired.push_back(index);
  }
  return retired;
}

// Those that are not in the run yet, with their names.
std::vector<Entrant> bots_to_enter(const Definition& definition, const Newcomers& newcomers,
                                   std::span<const int> retiring) {
  std::vector<Entrant> all = definition.bots;
  for (const Entrant& bot : newcomers.bots) {
    const auto entered = std::ranges::find_if(definition.bots, [&](const Entrant& other) {
      const auto index = static_cast<int>(&other - definition.bots.data());
      return other.spec == bot.spec && (bot.name.empty() || other.name == bot.name) &&
             (other.folder == bot.folder || kind_of(*definition.game, bot).built_in) &&
             !definition.is_retired(index) && std::ranges::count(retiring, index) == 0;
    });
    if (entered == definition.bots.end()) {
      all.push_back(bot);
    } else {
      fmt::print(stderr,
                 "Bot '{}' is in the run already. To enter it again, give a new name, as in -b "
                 "NAME=SPEC.\n",
                 printable(entered->name));
    }
  }
  if (std::ssize(all) > bot_limit)
    throw bad_input("a run takes at most {} bots, not {}.", bot_limit, all.size());
  name_entrants(*definition.game, all);
  return {all.begin() + std::ssize(definition.bots), all.end()};
}

// The unplayed matches that were not dropped before, and that seat one of these bots.
std::int64_t matches_left_by(std::span<const int> retiring, RunReader& stored) {
  if (retiring.empty()) return 0;
  const Schedule schedule(stored.definition());
  std::int64_t left = 0;
  std::int64_t number = 0;
  const auto count_up_to = [&](std::int64_t end) {
    for (; number < std::min(end, schedule.matches()); ++number) {
      const Lineup bots = schedule[number].bots;
      if (std::ranges::find_first_of(bots, retiring) == bots.end()) continue;
      left += schedule.seats_retired_bot(number) ? 0 : 1;
      if (left + schedule.dropped() <= dropped_match_limit) continue;
      throw bad_input("retired bots may leave at most {} unplayed. Start a new run.",
                      counted(dropped_match_limit, "match", "matches"));
    }
    ++number;
  };
  stored.for_each(Reading::results, [&](const MatchRecord& record) { count_up_to(record.number); });
  count_up_to(schedule.matches());
  return left;
}

void require_full_tables(const Definition& definition, std::ptrdiff_t retiring) {
  std::ptrdiff_t opponents = std::ssize(definition.bots) - retiring;
  for (const Addition& addition : definition.additions) opponents -= std::ssize(addition.retired);
  if (opponents + 1 >= definition.seats) return;
  throw bad_input("that leaves {} for a table of {}. Retire fewer bots, or start a new run.",
                  counted(opponents, "opponent", "opponents"), definition.seats);
}

// A run draws a secret seed only if it has an entrant from the start.
void require_secret_seed(const Definition& definition, std::span<const Entrant> bots) {
  if (definition.seed != 1 || definition.has_bot(&BotKind::untrusted)) return;
  for (const Entrant& bot : bots) {
    if (!kind_of(*definition.game, bot).untrusted) continue;
    throw bad_input(
        "this run has the default seed, so the entrant '{}' could have been prepared for its very "
        "matches. Start a league for entrants with --seed random.",
        printable(bot.name));
  }
}

}  // namespace

void add_newcomers(Definition& definition, const Newcomers& newcomers, RunReader& stored) {
  require_league(stored);
  std::vector<int> retiring = bots_to_retire(definition, newcomers);
  const std::vector<Entrant> bots = bots_to_enter(definition, newcomers, retiring);
  if (bots.empty() && !retiring.empty())
    throw bad_input("a bot can retire only as another is added. Give a new bot with -b.");
  require_full_tables(definition, std::ssize(retiring));
  require_secret_seed(definition, bots);
  for (const int bot : retiring) release_from_referee(definition, bot);
  // A referee may start a newcomer from files that its folders did not hold before.
  if (definition.referee && definition.file_versions.back() && !bots.empty())
    std::erase_if(*definition.file_versions.back(),
                  [](const auto& entry) { return is_listing(entry.first); });
  for (const Entrant& bot : bots) {
    // A referee's fingerprint and files come after those of the bots.
    const auto place = std::ssize(definition.bots);
    definition.bots.push_back(bot);
    if (definition.referee) referees::check_table(definition, /*has_entrants=*/false);
    definition.fingerprints.insert(definition.fingerprints.begin() + place,
                                   checked_fingerprint(definition, bot));
    definition.file_versions.emplace(definition.file_versions.begin() + place);
    const std::int64_t dropped = matches_left_by(retiring, stored);
    definition.additions.push_back({definition.seeds, std::exchange(retiring, {}), dropped});
  }
}

Error with_ways_to_add(const ChangedCommand& change, const Definition& definition) {
  if (change.command >= std::ssize(definition.bots)) return change;
  return bad_input(
      "{0}\nNothing was added, since a new bot would have to play this one as it was. Do one of "
      "these:\n"
      "  Add --retire {1}. Its results stay, and it plays no more.\n"
      "  Put its files back for a moment and freeze them with `{2} bot keep`. The run then finds "
      "that copy.\n"
      "Enter each version as kept:NAME, and you can go on editing the original.",
      change.what(), printable(shell_word(definition.bots[change.command].name)), program_name());
}

}  // namespace agon
