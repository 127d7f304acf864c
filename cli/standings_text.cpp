#include "cli/standings_text.h"

#include <fmt/ranges.h>

#include "runtime/output.h"
#include "runtime/text.h"
#include "tournament/sharing.h"

namespace agon {
namespace {

using std::to_string;

constexpr std::string_view sweep = "clean sweep";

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
  return fmt::format("{}: {}, {}{}, {}, digest {}\n", definition_.game->name,
                     counted(standings_.matches, "match", "matches"),
                     standings_.distinct_games_exact ? "" : "about ",
                     counted(standings_.distinct_games, "distinct game", "distinct games"),
                     seed_is_secret(definition_, standings_)
                         ? "a secret seed"
                         : fmt::format("seed {}", definition_.seed),
                     hex(standings_.digest));
}

// A rating's own interval is left out: it says little about how two bots compare. A sequential test
// has its verdict in place of all ratings.
std::string StandingsText::table() const {
  const bool solo = standings_.solo;
  const bool compared = !standings_.verdict && rows_.size() > 1;
  const auto margin = [&](const Estimate& mean) {
    return mean.margin ? "±" + number(*mean.margin) : "unknown";
  };
  std::vector<std::vector<std::string>> lines(rows_.size() + 1);
  const auto column = [&](bool shown, std::string title, auto cell) {
    if (!shown) return;
    lines[0].push_back(std::move(title));
    for (const Standing& row : rows_) lines[&row - rows_.data() + 1].push_back(cell(row));
  };
  using Row = const Standing&;
  column(true, "#", [&](Row row) { return to_string(&row - rows_.data() + 1); });
  column(true, "bot", [&](Row row) { return definition_.bots[row.bot].name; });
  column(standings_.relative, "mean",
         [&](Row row) { return row.mean_score ? number(row.mean_score->value) : "-"; });
  column(solo || compared,
         standings_.relative ? "% of best"
         : solo              ? "mean"
                             : "Elo",
         [&](Row row) { return row.group ? number(row.strength.value) : "-"; });
  column(rows_.size() == 1, "95%", [&](Row row) { return margin(row.strength); });
  column(compared, "lead on next", [&](Row row) { return lead_on_next(row); });
  column(compared, "stronger than", [&](Row row) { return stronger_than(row); });
  column(solo, "matches", [](Row row) { return to_string(row.total()); });
  column(!solo, "wins", [](Row row) { return to_string(row.wins); });
  column(!solo, "draws", [](Row row) { return to_string(row.draws); });
  column(!solo, "losses", [](Row row) { return to_string(row.losses); });
  column(true, "faults", [](Row row) { return to_string(row.fault_count()); });
  column(standings_.groups > 1, "group",
         [](Row row) { return row.group ? to_string(*row.group + 1) : "-"; });
  TextTable table("rl" + std::string(lines[0].size() - 2, 'r'));
  for (std::vector<std::string>& line : lines) table.add(std::move(line));
  return table.text();
}

std::string StandingsText::lead_on_next(const Standing& row) const {
  return &row == &rows_.back() ? "-" : lead(row, *(&row + 1));
}

// The longest run of places, up to the last of its group, that the bot is shown to be above.
std::string StandingsText::stronger_than(const Standing& row) const {
  auto last = &row - rows_.data() + 1;
  while (last < std::ssize(rows_) && rows_[last].group == row.group) ++last;
  auto first = last + 1;
  while (standings_.pairing(row, rows_[first - 2]).stronger) --first;
  if (first > last) return "-";
  return first == last ? fmt::format("#{}", last) : fmt::format("#{}-{}", first, last);
}

std::string StandingsText::referee_cautions() const {
  std::string text;
  if (standings_.filtered)
    text += paragraph("Only the matches that meet the conditions are counted.");
  if (standings_.seed_ignored) {
    text += paragraph(
        "The referee ignores agon's seed, or is not given it. So the bots do not meet the same "
        "luck "
        "from each seat, and a match cannot be repeated.");
  } else if (definition_.referee && definition_.referee->seed_use == referees::SeedUse::doubtful) {
    text += paragraph("The referee shows no sign of using the seed, and may be ignoring it.");
  }
  if (standings_.repeatable == false && !standings_.seed_ignored) {
    text += paragraph(
        "A match that was played twice on one seed came out differently. A bot or the referee goes "
        "by the clock or by luck of its own.");
  }
  return text;
}

std::string StandingsText::cautions() const {
  std::string text = referee_cautions();
  if (standings_.verdict) return text;
  const std::string seeds = counted(standings_.rated_seeds, "seed", "seeds");
  if (const auto [index, count] = definition_.shard; count > 1) {
    text += paragraph(fmt::format(
        "This is shard {}/{}, whose seats and pairs are not balanced. Merge the shards to judge.",
        index, count));
  }
  if (standings_.matches < standings_.scheduled) {
    text += paragraph(fmt::format("So far {} of {}. Ratings rest on the {} finished.",
                                  fmt::group_digits(standings_.matches),
                                  counted(standings_.scheduled, "match", "matches"), seeds));
  }
  std::vector<std::string> retired;
  for (const Addition& addition : definition_.additions) {
    for (const int bot : addition.retired) retired.push_back(printable(definition_.bots[bot].name));
  }
  if (!retired.empty()) {
    text += paragraph(fmt::format("Retired, and rated on the matches played until then: {}.",
                                  fmt::join(retired, ", ")));
  }
  if (standings_.groups > 1)
    text += paragraph("The groups never met, so their ratings cannot be compared.");
  if (standings_.teams)
    text +=
        paragraph("Team-mates share a result, so a rating also reflects who a bot played with.");
  const std::int64_t distinct = standings_.distinct_seeds;
  constexpr std::string_view vary = "Vary the starts with --opening-ticks N or --positions PATH.";
  if (distinct == 1 && standings_.rated_seeds > 1) {
    text += paragraph(fmt::format("All {} gave the same games, so they are the evidence of one. {}",
                                  seeds, vary));
  } else if (2 * distinct < standings_.rated_seeds && standings_.distinct_games_exact) {
    text +=
        paragraph(fmt::format("Only {} of the {} gave games of their own; the rest repeat them. {}",
                              fmt::group_digits(distinct), seeds, vary));
  }
  if (distinct > 0 && distinct < fewest_telling_seeds && rows_.size() > 1) {
    text += paragraph(fmt::format("It takes at least {} different seeds to tell two bots apart.",
                                  fewest_telling_seeds));
  }
  return text;
}

std::vector<int> StandingsText::unsettled_places() const {
  std::vector<int> places;
  for (int place = 1; place < std::ssize(rows_); ++place) {
    const Pairing& pair = standings_.pairing(rows_[place - 1], rows_[place]);
    if (pair.lead && !pair.stronger) places.push_back(place);
  }
  return places;
}

std::string StandingsText::neighbours() const {
  if (standings_.verdict || standings_.rated_seeds == 0 || rows_.size() == 1) return "";
  const auto is_above_any = [&](const Standing& row) {
    return std::ranges::any_of(
        rows_, [&](const Standing& other) { return standings_.pairing(row, other).stronger; });
  };
  if (std::ranges::none_of(rows_, is_above_any))
    return "No two bots can be told apart yet, so their order may be luck.\n";

  const std::vector<int> places = unsettled_places();
  const std::string confidence =
      "\"Stronger than\" holds with 95% confidence for the whole table.\n";
  std::string text;
  if (places.empty()) {
    text = "Each bot is stronger than the next, with 95% confidence for the whole table.\n";
  } else if (places.size() < bots_across / 2) {
    text = confidence + "These cannot yet be told apart:\n";
    for (const int place : places)
      text += fmt::format("  {} and {}\n", name(rows_[place - 1]), name(rows_[place]));
  } else {
    text = confidence + paragraph(fmt::format("Neighbours cannot yet be told apart in places {}.",
                                              ranges_of(places)));
  }
  if (std::ranges::any_of(rows_, [&](const auto& row) { return lead_on_next(row) == sweep; }))
    text += "Elo cannot measure the gap behind a clean sweep, so go by the order there.\n";
  return text;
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
  TextTable table("rlrrrrl");
  table.add({"#", "against", "wins", "draws", "losses", "lead", "so it is"});
  int place = 0;
  for (const Standing& other : rows_) {
    const Pairing& pair = standings_.pairing(row, other);
    ++place;
    if (!pair.lead) continue;
    const bool weaker = standings_.pairing(other, row).stronger;
    table.add({to_string(place), definition_.bots[other.bot].name, to_string(pair.wins),
               to_string(pair.draws), to_string(pair.losses), lead(row, other),
               pair.stronger ? "stronger"
               : weaker      ? "weaker"
                             : "not yet known"});
  }
  return fmt::format("{}, head to head:\n{}", name(row), table.text());
}

std::string StandingsText::seats() const {
  if (standings_.solo || standings_.matches == 0) return "";
  std::vector<std::string> shares;
  shares.reserve(standings_.by_seat.size());
  for (const Results& seat : standings_.by_seat)
    shares.push_back(percent(seat.wins, standings_.matches, 1) + '%');
  return paragraph(fmt::format("Wins by seat: {}. Drawn: {}%.", fmt::join(shares, ", "),
                               percent(standings_.drawn, standings_.matches, 1)));
}

std::string StandingsText::name(const Standing& row) const {
  return printable(definition_.bots[row.bot].name);
}

std::string StandingsText::number(double value) const {
  return decimal(value, standings_.solo ? 2 : 0);
}

std::string StandingsText::lead(const Standing& row, const Standing& other) const {
  const Pairing& pair = standings_.pairing(row, other);
  if (!pair.lead) return "-";
  const std::string value = number(pair.lead->value);
  if (pair.always_level() && value == number(0)) return "always level";
  if (pair.always_same_games()) return "same games";
  if (pair.table_margin) {
    // A lopsided score can prove a lead long before it can measure one.
    const bool vague =
        standings_.told_apart(row, other) && *pair.table_margin > std::abs(pair.lead->value);
    return vague ? "roughly " + value : value + " ±" + number(*pair.table_margin);
  }
  const bool swept = pair.seeds > 1 && std::max(pair.wins, pair.losses) == pair.total();
  return std::string(swept && !pair.lead_error ? sweep : "unknown");
}

}  // namespace agon
