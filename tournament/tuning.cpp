#include "tournament/tuning.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

#include "runtime/error.h"
#include "runtime/json_number.h"
#include "runtime/text.h"
#include "tournament/definition.h"

namespace agon {
namespace {

constexpr std::size_t parameter_name_limit = 64;
constexpr double largest_value = 1e15;
constexpr double narrowest_range = 1e-12;
constexpr std::size_t round_limit = 10'000;

// Engines have names such as Bonus[2][0].
bool is_parameter_name(std::string_view name) {
  const auto begins = [](unsigned char letter) { return std::isalpha(letter) || letter == '_'; };
  const auto goes_on = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("_.-[]").find(letter) != std::string::npos;
  };
  return !name.empty() && name.size() <= parameter_name_limit && begins(name[0]) &&
         std::ranges::all_of(name, goes_on);
}

void require_sound(const Parameter& parameter) {
  const auto& [name, range] = parameter;
  if (!is_parameter_name(name)) {
    throw bad_input(
        "'{}' cannot name a parameter. Use up to {} letters, digits and _.-[], with a letter "
        "first.",
        excerpt(name), parameter_name_limit);
  }
  const auto [start, min, max, whole] = range;
  const double size = std::max(std::abs(min), std::abs(max));
  if (size > largest_value)
    throw bad_input("the range of {} goes past {}. Scale it in the bot.", name, largest_value);
  if (min >= max || start < min || start > max) {
    throw bad_input(
        "{} starts at {}, in a range from {} to {}. Give START,MIN,MAX, with MIN below MAX and "
        "START from one to the other.",
        name, start, min, max);
  }
  if (!whole && range.span() < narrowest_range * std::max(size, 1.0))
    throw bad_input("the range of {} is too narrow to search. Scale it in the bot.", name);
  if (whole && (start != std::trunc(start) || min != std::trunc(min) || max != std::trunc(max)))
    throw bad_input("{} is whole, so its start and range must be whole numbers.", name);
}

bool fits(const Round& round, std::span<const Parameter> parameters) {
  const std::size_t reaches = is_confirmation(round) ? 0 : parameters.size();
  if (round.centre.size() != parameters.size() || round.below.size() != reaches ||
      round.above.size() != reaches || round.seeds < (reaches > 0 ? 1 : 0) ||
      round.seeds_per_probe < 1)
    return false;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Range& range = parameters[index].range;
    const auto is_reach = [&](double reach) {
      return reach >= range.span() * least_reach && reach <= 2 * range.span();
    };
    if (round.centre[index] < range.min || round.centre[index] > range.max) return false;
    if (reaches > 0 && !(is_reach(round.below[index]) && is_reach(round.above[index])))
      return false;
  }
  return true;
}

std::int64_t seed_count(const Json& json) {
  return parse_integer("a count of seeds", json_text(json), 0, match_limit);
}

}  // namespace

std::string Parameter::text_of(double value) const {
  std::array<char, 400> digits;  // any double fits
  std::string text(
      digits.data(),
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed).ptr);
  return range.whole || text.find('.') != std::string::npos ? text : text + ".0";
}

void require_sound(std::span<const Parameter> parameters) {
  if (parameters.empty())
    throw bad_input("there is nothing to tune. Give --param NAME=START,MIN,MAX, or --params FILE.");
  if (std::ssize(parameters) > parameter_limit) {
    throw bad_input("a run tunes at most {} parameters. Tune them in groups.", parameter_limit);
  }
  for (const Parameter& parameter : parameters) {
    require_sound(parameter);
    for (const Parameter& earlier : parameters.first(&parameter - parameters.data())) {
      if (same_name(earlier.name, parameter.name))
        throw bad_input("two parameters are named {}. Rename or remove one.", parameter.name);
    }
  }
}

std::vector<std::string_view> placeholders_in(std::string_view spec) {
  std::vector<std::string_view> names;
  for (std::size_t open = 0; (open = spec.find('{', open)) != std::string_view::npos; ++open) {
    const std::size_t close = spec.find_first_of("{}", open + 1);
    if (close == std::string_view::npos) break;
    const std::string_view name = spec.substr(open + 1, close - open - 1);
    if (spec[close] == '}' && is_parameter_name(name) && (open == 0 || spec[open - 1] != '$'))
      names.push_back(name);
  }
  return names;
}

std::vector<Range> Tuning::ranges() const {
  std::vector<Range> all;
  all.reserve(parameters.size());
  for (const Parameter& parameter : parameters) all.push_back(parameter.range);
  return all;
}

std::int64_t Tuning::seeds() const {
  std::int64_t all = 0;
  for (const Round& round : rounds) all += round.seeds;
  return all;
}

std::int64_t Tuning::searched_seeds() const {
  std::int64_t all = 0;
  for (const Round& round : rounds) all += is_confirmation(round) ? 0 : round.seeds;
  return all;
}

std::string Tuning::spec_with(const Values& values) const {
  std::string text;
  const char* copied = spec.data();
  for (const std::string_view name : placeholders_in(spec)) {
    const auto named = std::ranges::find_if(
        parameters, [&](const Parameter& parameter) { return same_name(parameter.name, name); });
    if (named == parameters.end()) {
      throw bad_input(
          "the bot's spec has {{{0}}}, which is no parameter. Add --param "
          "{0}=START,MIN,MAX.",
          name);
    }
    text.append(copied, name.data() - 1);
    text += named->text_of(values[named - parameters.begin()]);
    copied = name.data() + name.size() + 1;
  }
  return text.append(copied, spec.data() + spec.size());
}

Json Tuning::values_json(const Values& values) const {
  Json json = Json::object();
  for (std::size_t index = 0; index < values.size(); ++index) {
    const auto& [name, range] = parameters[index];
    json[name] = range.whole ? Json(static_cast<std::int64_t>(values[index])) : Json(values[index]);
  }
  return json;
}

std::optional<int> Tuning::side_of(int bot) const {
  if (bot > 1 && trial != Trial::copies) return std::nullopt;
  return std::min(bot, 1);
}

Json tuning_json(const Tuning& tuning) {
  Json json{{"spec", tuning.spec},
            {"trial", name_of(tuning.trial)},
            {"budget", tuning.budget},
            {"confirm_seeds", or_null(tuning.confirm_seeds)}};
  for (const auto& [name, range] : tuning.parameters) {
    json["parameters"].push_back({{"name", name},
                                  {"start", range.start},
                                  {"min", range.min},
                                  {"max", range.max},
                                  {"whole", range.whole}});
  }
  for (const Round& round : tuning.rounds) {
    json["rounds"].push_back({{"seeds", round.seeds},
                              {"seeds_per_probe", round.seeds_per_probe},
                              {"centre", round.centre},
                              {"below", round.below},
                              {"above", round.above}});
  }
  return json;
}

Tuning parse_tuning(const Json& json) {
  const std::string trial = json.at("trial").get<std::string>();
  Tuning tuning{.spec = json.at("spec").get<std::string>(),
                .trial = static_cast<Trial>(choose("trial", trial, names_of(Trial{}))),
                .budget = seed_count(json.at("budget"))};
  if (!json.at("confirm_seeds").is_null()) tuning.confirm_seeds = seed_count(json["confirm_seeds"]);
  for (const Json& each : json.at("parameters")) {
    tuning.parameters.push_back({each.at("name").get<std::string>(),
                                 {each.at("start").get<double>(), each.at("min").get<double>(),
                                  each.at("max").get<double>(), each.at("whole").get<bool>()}});
  }
  require_sound(tuning.parameters);
  for (const Json& each : json.at("rounds")) {
    tuning.rounds.push_back({seed_count(each.at("seeds")), seed_count(each.at("seeds_per_probe")),
                             each.at("centre").get<Values>(), each.at("below").get<Values>(),
                             each.at("above").get<Values>()});
  }
  const auto is_sound = [&](const Round& round) { return fits(round, tuning.parameters); };
  if (tuning.rounds.empty() || tuning.rounds.size() > round_limit ||
      is_confirmation(tuning.rounds[0]) || !std::ranges::all_of(tuning.rounds, is_sound))
    throw bad_input("the run's rounds of tuning are damaged. Copy the file again.");
  return tuning;
}

ProbeSchedule::Place ProbeSchedule::place_of(std::int64_t seed_index) const {
  std::int64_t first = 0;
  for (const Round& round : tuning_.rounds) {
    if (seed_index < first + round.seeds) {
      const std::int64_t probe = (seed_index - first) / round.seeds_per_probe;
      return {&round, first + probe * round.seeds_per_probe, round.seeds_of(probe), probe == 0};
    }
    first += round.seeds;
  }
  throw bad_input("the run has a match that belongs to none of its rounds. Copy the file again.");
}

Probe ProbeSchedule::probe_at(const Place& place) const {
  if (is_confirmation(*place.round)) return {place.round->centre, starts_of(ranges_)};
  return draw_probe(ranges_, *place.round, Stream(run_seed_, place.first_seed));
}

}  // namespace agon
