#include "live/key_help.h"

#include "runtime/output.h"

namespace agon::live {
namespace {

using viewer::add_line;

constexpr std::size_t few_hints = 3;

constexpr std::string_view common_keys = R"(space    pause and show the scores
+ -      faster or slower
tab      camera: from above or 3D
:        type a command; :help lists them
q        quit, after a question; Q does not ask)";

void for_each_person(const LiveGame& game, auto visit) {
  for (int seat = 0; seat < game.simulation().seats(); ++seat) {
    if (const Person* person = game.players()[seat].person.get()) visit(seat, *person);
  }
}

std::string in_two_columns(const std::vector<KeyHint>& hints) {
  const auto cell = [&](std::size_t index) {
    return index < hints.size() ? fmt::format("{}: {}", hints[index].keys, hints[index].does) : "";
  };
  TextTable table("ll");
  for (std::size_t index = 0; index < hints.size(); index += 2)
    table.add({cell(index), cell(index + 1)});
  const std::string text = table.text();
  return text.substr(0, text.find_last_not_of(" \n") + 1);
}

}  // namespace

std::string key_hints(const LiveGame& game) {
  std::string text = "? help  ";
  for_each_person(game, [&](int /*seat*/, const Person& person) {
    const std::vector<KeyHint> hints = person.hints();
    if (hints.size() > few_hints) return;
    for (const auto& [keys, does] : hints) text += fmt::format("{} {}  ", keys, does);
  });
  return text + "space pause  q quit  + - speed  : command";
}

std::string people_notes(const LiveGame& game) {
  std::string text;
  for_each_person(game, [&](int /*seat*/, const Person& person) {
    if (person.hints().size() > few_hints) add_line(text, in_two_columns(person.hints()) + "\n");
  });
  for_each_person(game, [&](int seat, const Person& person) {
    add_line(text, person.readouts(game.simulation(), seat));
  });
  return text;
}

std::vector<viewer::Gauge> people_gauges(const LiveGame& game) {
  std::vector<viewer::Gauge> gauges;
  for_each_person(game, [&](int seat, const Person& person) {
    std::ranges::copy(person.gauges(game.simulation(), seat), std::back_inserter(gauges));
  });
  return gauges;
}

std::string key_page(const LiveGame& game) {
  std::string text;
  for_each_person(game, [&](int seat, const Person& person) {
    text += fmt::format("{}, in seat {}:\n{}\n\n", game.names()[seat], seat,
                        in_two_columns(person.hints()));
  });
  text += common_keys;
  add_line(text, game.hooks().more_key_help);
  return text;
}

}  // namespace agon::live
