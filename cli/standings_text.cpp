#include "cli/standings_text.h"

#include "runtime/output.h"
#include "runtime/text.h"

namespace agon {
namespace {

using std::to_string;

std::string percent(double part, std::int64_t whole, int decimals) {
  return whole == 0 ? "-" : decimal(100 * part / whole, decimals);
}

// "1-3, 7-8" from the first places of the pairs 1-2, 2-3 and 7-8.
std::string ranges_of(const std::vector<int>& firsts) {
  std::vector<std::string> ranges;
  for (std::size_t start = 0, end = 0; start < firsts.size(); start = ++end) {
    while (end + 1 < firsts.size() && firsts[end + 1] == firsts[end] + 1) ++end;
    ranges.push_back(fmt::format("{}-{}", firsts[start], firsts[end] + 1));
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
}

}  // namespace

std::string StandingsText::heading() const {
  return fmt::format("{}: {}, {}{}, digest {}\n", definition_.game->name,
                     counted(standings_.matches, "match", "matches"),
                     standings_.distinct_games_exact ? "" : "about ",
                     counted(standings_.distinct_games, "distinct game", "distinct games"),
                     hex(standings_.digest));
}

std::string StandingsText::table() const {
  TextTable table("rlrrrrrrrr");
  const auto add = [&](std::vector<std::string> cells) {
    if (standings_.groups < 2) cells.pop_back();
    if (standings_.solo) cells.erase(cells.begin() + 5, cells.begin() + 8);
    table.add(std::move(cells));
  };
  add({"#", "bot", standings_.solo ? "mean" : "Elo", "95%", "matches", "wins", "draws", "losses",
       "faults", "group"});
  int place = 0;
  for (const Standing& row : rows_) {
    add({to_string(++place), definition_.bots[row.bot].name,
         row.group ? number(row.strength.value) : "-", margin(row.strength, row.seeds),
         to_string(row.total()), to_string(row.wins), to_string(row.draws), to_string(row.losses),
         to_string(row.fault_count()), row.group ? to_string(*row.group + 1) : "-"});
  }
  return table.text();
}

std::string StandingsText::cautions() const {
  std::string text;
  const std::string seeds = counted(standings_.rated_seeds, "seed", "seeds");
  if (const auto [index, count] = definition_.shard; count > 1) {
    text += paragraph(fmt::format(
        "This is shard {}/{}, whose seats and pairs are not balanced. Merge the shards to judge.",
        index, count));
  }
  if (standings_.matches < standings_.scheduled && !standings_.verdict) {
    text += paragraph(fmt::format("So far {} of {}. Ratings rest on the {} finished.",
                                  fmt::group_digits(standings_.matches),
                                  counted(standings_.scheduled, "match", "matches"), seeds));
  }
  if (standings_.groups > 1)
    text += paragraph("The groups never met, so their ratings cannot be compared.");
  if (standings_.rated_seeds == 1) {
    text += paragraph("One seed gives no interval. Play more with --seeds.");
  } else if (standings_.distinct_seeds == 1) {
    text +=
        paragraph(fmt::format("All {} gave the same games, so they are the evidence of one. Trust "
                              "no interval or verdict.",
                              seeds));
  } else if (2 * standings_.distinct_seeds < standings_.rated_seeds &&
             standings_.distinct_games_exact) {
    text +=
        paragraph(fmt::format("Only {} of the {} gave games of their own; the rest repeat them.",
                              fmt::group_digits(standings_.distinct_seeds), seeds));
  }
  if (standings_.distinct_seeds > 1 && std::ranges::any_of(rows_, &Standing::approximate)) {
    text += paragraph(
        "Intervals are approximate: some bot's results are one-sided or never vary. The gap "
        "across a clean sweep is large, but its size is unknown.");
  }
  return text;
}

std::string StandingsText::neighbours() const {
  if (standings_.rated_seeds < 2) return "";
  int compared = 0;
  std::vector<int> close;
  std::string lines;
  for (int place = 1; place < std::ssize(rows_); ++place) {
    const Standing& row = rows_[place - 1];
    const Standing& next = rows_[place];
    if (!standings_.pairing(row, next).lead) continue;
    ++compared;
    if (standings_.told_apart(row, next)) continue;
    close.push_back(place);
    lines += fmt::format("  {} and {} ({})\n", name(row), name(next), lead(row, next));
  }
  if (compared == 0) return "";
  if (close.empty()) {
    return fmt::format("Each bot is stronger than the next{}, with 95% confidence.\n",
                       standings_.groups > 1 ? " in its group" : "");
  }
  if (close.size() < bots_across / 2) return "These cannot yet be told apart:\n" + lines;
  return paragraph(
      fmt::format("Neighbours cannot yet be told apart in places {}.", ranges_of(close)));
}

std::string StandingsText::head_to_head() const {
  if (standings_.rated_seeds == 0) return "";
  std::string text = standings_.solo
                         ? "Head to head (% of seeds on which the row outscored the column):"
                         : "Head to head (% of points that the row took from the column):";
  const auto bots = static_cast<int>(rows_.size());
  for (int first = 0; first < bots; first += bots_across) {
    const int end = std::min(first + bots_across, bots);
    TextTable table("rl" + std::string(end - first, 'r'));
    std::vector<std::string> cells{"", ""};
    for (int column = first; column < end; ++column)
      cells.push_back(fmt::format("{:>3}", column + 1));
    table.add(cells);
    int place = 0;
    for (const Standing& row : rows_) {
      cells = {to_string(++place), definition_.bots[row.bot].name};
      for (int column = first; column < end; ++column) {
        const Pairing& pair = standings_.pairing(row, rows_[column]);
        cells.push_back(percent(standings_.solo ? pair.wins : pair.points(), pair.total(), 0));
      }
      table.add(cells);
    }
    text += '\n' + table.text();
  }
  return text;
}

std::string StandingsText::against_each(std::string_view bot) const {
  const auto chosen = &choose_named("bot", bot, definition_.bots) - definition_.bots.data();
  const Standing& row = *std::ranges::find(rows_, chosen, &Standing::bot);
  TextTable table("rlrrrrrl");
  table.add({"#", "against", "wins", "draws", "losses", "lead", "95%", "so it is"});
  int place = 0;
  for (const Standing& other : rows_) {
    const Pairing& pair = standings_.pairing(row, other);
    ++place;
    if (!pair.lead) continue;
    const std::string_view side = pair.lead->value > 0 ? "stronger" : "weaker";
    table.add({to_string(place), definition_.bots[other.bot].name, to_string(pair.wins),
               to_string(pair.draws), to_string(pair.losses), number(pair.lead->value),
               margin(*pair.lead, pair.seeds),
               std::string(standings_.told_apart(row, other) ? side : "too close")});
  }
  return fmt::format("{}, head to head:\n{}", name(row), table.text());
}

std::string StandingsText::seats() const {
  if (standings_.solo || standings_.matches == 0) return "";
  std::vector<std::string> shares;
  std::int64_t won = 0;
  for (const Results& seat : standings_.by_seat) {
    shares.push_back(percent(seat.wins, standings_.matches, 1) + '%');
    won += seat.wins;
  }
  return paragraph(fmt::format("Wins by seat: {}. Drawn: {}%.", fmt::join(shares, ", "),
                               percent(standings_.matches - won, standings_.matches, 1)));
}

std::string StandingsText::name(const Standing& row) const {
  return printable(definition_.bots[row.bot].name);
}

std::string StandingsText::number(double value) const {
  return decimal(value, standings_.solo ? 2 : 1);
}

std::string StandingsText::margin(const Estimate& estimate, std::int64_t seeds) const {
  if (estimate.margin) return "±" + number(*estimate.margin);
  return standings_.solo && seeds > 1 ? fmt::format("the same on all {} seeds", seeds) : "unknown";
}

std::string StandingsText::lead(const Standing& row, const Standing& other) const {
  const Pairing& pair = standings_.pairing(row, other);
  return fmt::format("a lead of {}{}{}{}", number(pair.lead->value), pair.lead->margin ? " " : ", ",
                     margin(*pair.lead, pair.seeds), standings_.solo ? "" : " Elo");
}

}  // namespace agon
