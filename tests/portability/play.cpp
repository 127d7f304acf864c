// Plays the matches listed on standard input, and compares each with its baseline's digest, which
// covers the hash of every state. A line is: FILE MATCH GAME SEED DIGEST SEATS BOT... SETTING...

#include <hwy/targets.h>

#include <iostream>
#include <iterator>
#include <sstream>

#include "check/digest.h"
#include "games/battlesnake/bots/bots.h"
#include "games/burger/bots/bots.h"
#include "games/snake/bots/modules.h"
#include "games/trek/bots/bots.h"
#include "runtime/make_game.h"
#include "runtime/settings.h"
#include "runtime/table.h"
#include "runtime/text.h"

namespace agon {

// In place of the one in runtime/, which would bring in JSON and files. It knows no text settings.
void assign(Object& object, std::string_view assignment, std::string_view kind,
            const Path& /*folder*/) {
  const std::vector<std::string_view> parts = split(assignment, '=');
  const Field& field = choose_named(kind, parts.at(0), object.type().fields);
  std::vector<std::string_view> words = field.type->choices;
  if (field.type->kind == Type::Kind::boolean) words = {"false", "true"};
  const std::int64_t value =
      words.empty() ? parse_integer(field.name, parts.at(1), field.note.min, field.note.max)
                    : static_cast<std::int64_t>(choose(field.name, parts.at(1), words));
  std::memcpy(object.data() + field.offset, &value, field.type->size);
}

namespace {

struct PlannedMatch {
  std::string file;
  int number = 0;
  std::string game;
  Seed seed = 0;
  std::string digest;
  std::vector<std::string> bots;
  std::vector<std::string> settings;
};

std::vector<PlannedMatch> read_plan() {
  std::vector<PlannedMatch> plan;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    PlannedMatch& match = plan.emplace_back();
    std::size_t seats = 0;
    words >> match.file >> match.number >> match.game >> match.seed >> match.digest >> seats;
    match.bots.resize(seats);
    for (std::string& bot : match.bots) words >> bot;
    match.settings.assign(std::istream_iterator<std::string>(words), {});
  }
  return plan;
}

bool all_agree(const std::vector<PlannedMatch>& plan, std::string_view target) {
  static const std::vector<Game> games{
      make_game<Snake>("", snake::add_bots), make_game<Battlesnake>("", battlesnake::add_bots),
      make_game<burger::Burger>("", burger::add_bots), make_game<Trek>("", trek::add_bots)};
  std::size_t same = 0;
  std::int64_t ticks = 0;
  for (const PlannedMatch& match : plan) {
    Table table(find_game(games, match.game), match.bots, match.settings);
    const PlayedMatch& played = table.play(match.seed);
    ticks += played.ticks;
    if (hex(digest_of(table.simulation(), {match.seed}, played.actions, played.placings)) ==
        match.digest)
      ++same;
    else
      std::cout << "  " << match.file << ": match " << match.number << " differs\n";
  }
  std::cout << "  " << target << ": " << same << " of " << plan.size() << " matches agree, in "
            << ticks << " ticks\n";
  return !plan.empty() && same == plan.size();
}

bool all_agree_on_every_target(std::vector<PlannedMatch> plan) {
#ifdef HWY_COMPILE_ONLY_STATIC
  return all_agree(plan, hwy::TargetName(HWY_STATIC_TARGET));
#else
  bool agree = true;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    agree = all_agree(plan, hwy::TargetName(target)) && agree;
    // No other game has vector code.
    std::erase_if(plan, [](const PlannedMatch& match) { return match.game != "battlesnake"; });
  }
  return agree;
#endif
}

}  // namespace
}  // namespace agon

int main() {
  try {
    return agon::all_agree_on_every_target(agon::read_plan()) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
