#include "tournament/referees/result.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/json.h"
#include "runtime/text.h"

namespace agon::referees {
namespace {

// A score must fit in a run's integers.
constexpr long double score_limit = 9.2e18L;

// The scripts may give a number as a string, and a flag as a number.
long double number_of(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (const auto number = number_in(trimmed(value_text(value)))) return *number;
  throw RefereeFailure{fmt::format("printed {} where a number belongs", excerpt(json_text(value)))};
}

// Null if the key is missing.
const Json* list_by_seat(const Json& game, const char* key, std::size_t seats) {
  const auto list = game.find(key);
  if (list == game.end() || list->is_null()) return nullptr;
  if (list->is_array() && list->size() == seats) return &*list;
  throw RefereeFailure{fmt::format("printed {} as its \"{}\", which is not a list for {}",
                                   excerpt(json_text(*list)), key,
                                   counted(seats, "seat", "seats"))};
}

void add_values(const Json& object, Data& data) {
  if (!object.is_object()) return;
  for (const auto& entry : object.items()) set_value(data, entry.key(), value_text(entry.value()));
}

// Of those with the same name, seat and turn, the first counts.
void add_attributes(const Json& attributes, RefereeResult& result) {
  std::set<std::string> seen;
  for (const Json& attribute : attributes) {
    const std::string name = attribute.at("name");
    const Json seat = attribute.value("player", Json());
    const Json turn = attribute.value("turn", Json());
    if (!seen.insert(json_text(Json::array({name, seat, turn}))).second) continue;
    const long double place = seat.is_null() ? 0 : number_of(seat);
    if (place < 0 || place >= result.seats.size()) continue;
    set_value(seat.is_null() ? result.data : result.seats[static_cast<int>(place)].data, name,
              turn.is_null() ? "" : value_text(turn), value_text(attribute.at("value")));
  }
}

void fail_for_unknown_cause(SeatResult& seat, std::string detail) {
  seat.fault = Fault{FaultKind::crash, std::move(detail)};
  seat.blame = Blame::unknown;
}

// Ranks and scores add up, since a script may play several games for one match.
void add_ranked_game(const Json& game, RefereeResult& result) {
  const std::size_t seats = result.seats.size();
  const Json* ranks = list_by_seat(game, "ranks", seats);
  const Json* scores = list_by_seat(game, "scores", seats);
  const Json* errors = list_by_seat(game, "errors", seats);
  const Json* player_data = list_by_seat(game, "player_data", seats);
  if (ranks == nullptr) throw RefereeFailure{"printed a game without \"ranks\""};
  for (std::size_t index = 0; index < seats; ++index) {
    SeatResult& seat = result.seats[index];
    seat.rank = seat.rank.value_or(0) + number_of((*ranks)[index]);
    if (scores != nullptr) seat.score += number_of((*scores)[index]);
    if (player_data != nullptr) add_values((*player_data)[index], seat.data);
    if (errors != nullptr && number_of((*errors)[index]) != 0)
      fail_for_unknown_cause(seat, "crashed, was late or gave a bad reply, says the referee.");
  }
  add_values(game.value("test_data", Json()), result.data);
  add_attributes(game.value("attributes", Json()), result);
}

void read_halite(const Json& game, RefereeResult& result) {
  const Json& stats = game.at("stats");
  if (stats.size() != result.seats.size()) {
    throw RefereeFailure{
        fmt::format("printed \"stats\" for {} seats, not {}", stats.size(), result.seats.size())};
  }
  const Json terminated = game.value("terminated", Json());
  for (std::size_t index = 0; index < result.seats.size(); ++index) {
    SeatResult& seat = result.seats[index];
    const std::string key = std::to_string(index);
    seat.rank = number_of(stats.at(key).at("rank"));
    seat.score = number_of(stats.at(key).at("score"));
    if (terminated.contains(key) && number_of(terminated[key]) != 0)
      fail_for_unknown_cause(seat, "was terminated by the referee: it crashed or was late.");
  }
  for (const auto& entry : game.items()) {
    if (entry.value().is_number()) set_value(result.data, entry.key(), value_text(entry.value()));
  }
  if (game.contains("map_seed")) result.echoed_seed = number_of(game["map_seed"]);
}

bool read_json_result(std::string_view text, RefereeResult& result) {
  if (text.find("\"ranks\"") == std::string_view::npos &&
      text.find("\"stats\"") == std::string_view::npos) {
    return false;
  }
  Json json;
  try {
    json = parse_json(text);
  } catch (const Error&) {
    return false;
  }
  try {
    if (json.contains("stats") && !json.contains("ranks")) {
      read_halite(json, result);
      return true;
    }
    if (!json.is_array()) json = Json::array({json});
    for (const Json& game : json) add_ranked_game(game, result);
    return true;
  } catch (const Json::exception&) {
    throw RefereeFailure{"printed JSON that lacks a part of the result"};
  }
}

// Warnings may come before or after the JSON, and may begin with a bracket too. So it is looked for
// on one line, and then as a block from a bracket at the start of a line to the last one.
bool find_json_result(std::span<const std::string_view> lines, RefereeResult& result) {
  const auto opens = [](std::string_view line) { return line.find_first_of("{[") == 0; };
  const auto holds_it = [&](std::string_view line) {
    return opens(line) && read_json_result(line, result);
  };
  if (std::any_of(lines.rbegin(), lines.rend(), holds_it)) return true;
  constexpr int most_tries = 100;
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
    return trimmed(line).ends_with('}') || trimmed(line).ends_with(']');
  });
  int tries = 0;
  for (auto first = lines.begin(); first != last.base() && tries < most_tries; ++first) {
    if (!opens(*first)) continue;
    ++tries;
    if (read_json_result({first->data(), last->data() + last->size()}, result)) return true;
  }
  return false;
}

// From "Score = 12" or "Score = 0.5, RunTime = 30 ms".
std::optional<long double> tester_score(std::string_view line) {
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos || trimmed(line.substr(0, equals)) != "Score")
    return std::nullopt;
  line.remove_prefix(equals + 1);
  return number_in(trimmed(line.substr(0, line.find(", RunTime"))));
}

bool find_tester_result(std::string_view output, std::string_view errors, RefereeResult& result) {
  std::optional<long double> score;
  std::string_view reason;
  // A bot shares the standard error, and may print a score of its own there.
  for (const std::string_view stream : {errors, output}) {
    std::string_view line_before;
    for (const std::string_view line : split(stream, '\n')) {
      if (const std::optional<long double> found = tester_score(line)) {
        score = found;
        reason = trimmed(line_before);
      }
      line_before = line;
    }
  }
  if (!score) return false;
  SeatResult& seat = result.seats[0];
  seat.score = *score;
  seat.notes.log = errors;
  if (*score > 0) return true;
  seat.fault = Fault{
      FaultKind::bad_reply,
      fmt::format("scored {}, which is how a tester reports a failure.{}", number_text(*score),
                  reason.empty() ? "" : fmt::format(" It said '{}'.", excerpt(reason)))};
  return true;
}

// Empty unless the line holds nothing else.
std::vector<long double> numbers_on(std::string_view line) {
  std::vector<long double> numbers;
  for (const std::string_view word : split(trimmed(line), ' ')) {
    if (word.empty()) continue;
    const std::optional<long double> number = number_in(word);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

void read_score_lines(std::span<const std::string_view> lines, RefereeResult& result) {
  std::vector<long double> scores;
  for (const std::string_view line : lines) {
    for (const long double number : numbers_on(line)) scores.push_back(number);
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos && line.find_first_of(" [#") > equals)
      set_value(result.data, line.substr(0, equals), trimmed(line.substr(equals + 1)));
  }
  if (scores.empty()) throw RefereeFailure{"printed no result"};
  if (scores.size() != result.seats.size()) {
    throw RefereeFailure{fmt::format("printed {} for {}",
                                     counted(std::ssize(scores), "score", "scores"),
                                     counted(std::ssize(result.seats), "seat", "seats"))};
  }
  for (std::size_t seat = 0; seat < scores.size(); ++seat) result.seats[seat].score = scores[seat];
  result.has_bare_scores = true;
}

}  // namespace

RefereeResult read_result(std::string_view output, std::string_view errors, int seats) {
  RefereeResult result{.seats = std::vector<SeatResult>(seats)};
  output = without_byte_order_mark(output);
  const std::vector<std::string_view> lines = split(output, '\n');
  const bool found =
      find_json_result(lines, result) || (seats == 1 && find_tester_result(output, errors, result));
  if (!found) read_score_lines(lines, result);
  if (const auto seed = result.data.find("seed"); seed != result.data.end() && !result.echoed_seed)
    result.echoed_seed = number_in(seed->second);
  for (const SeatResult& seat : result.seats) {
    if (std::abs(seat.score) > score_limit) throw RefereeFailure{"printed a score past 64 bits"};
  }

  // With several seats, there is no telling whose [PDATA] it is on a stream that they share.
  Data unowned;
  DataReader reader(result.data, seats == 1 ? result.seats[0].data : unowned);
  for (const std::string_view stream : {output, errors}) {
    reader.add(stream);
    reader.finish();
  }
  return result;
}

void blame_minus_one(RefereeResult& result) {
  const auto is_lower = [](const SeatResult& seat) { return seat.score < -1; };
  if (!result.has_bare_scores || std::ranges::any_of(result.seats, is_lower)) return;
  for (SeatResult& seat : result.seats) {
    if (seat.score == -1)
      fail_for_unknown_cause(seat,
                             "scored -1, as a bot does that crashed, was late or erred. If that is "
                             "an ordinary loss, give --set minus_one_fails=false.");
  }
}

Placings placings_of(const RefereeResult& result, bool lower_is_better) {
  const auto merit = [&](const SeatResult& seat) {
    const long double by_score = lower_is_better ? -seat.score : seat.score;
    return std::pair(seat.fault ? seat.fault_tick : INT32_MAX, seat.rank ? -*seat.rank : by_score);
  };
  Placings placings;
  for (const SeatResult& seat : result.seats) {
    const auto ahead = std::ranges::count_if(
        result.seats, [&](const SeatResult& other) { return merit(other) > merit(seat); });
    placings.push_back({1 + static_cast<int>(ahead), std::llround(seat.score)});
  }
  return placings;
}

}  // namespace agon::referees
