#include "profile/profile_json.h"

#include <nlohmann/json.hpp>

#include "runtime/error.h"
#include "runtime/json_number.h"

namespace agon {
namespace {

Profile from_json(const Json& json) {
  Profile profile{.workload = json_text(json.at("workload")),
                  .speed = {.ticks_per_second = json.at("ticks_per_second").get<double>(),
                            .round_matches = whole_number_at<std::int64_t>(json, "round_matches")}};
  if (!json.at("noise").is_null()) profile.speed.noise = json["noise"].get<double>();
  for (const Json& phase : json.at("phases"))
    profile.phases.push_back(
        {phase.at("name").get<std::string>(), phase.at("share").get<double>()});
  if (json.contains("batch")) profile.vector_target = json["batch"].at("target").get<std::string>();
  profile.instructions = read_instructions(json);
  return profile;
}

}  // namespace

Json profile_json(const Profile& profile, const Profile* earlier, const Gate& gate) {
  const Speed& speed = profile.speed;
  Json json{{"workload", parse_json(profile.workload)},
            {"ticks_per_second", speed.ticks_per_second},
            {"noise", or_null(speed.noise)},
            {"clock", profile.cpu_time ? "cpu" : "wall"},
            {"rounds", speed.rounds},
            {"round_matches", speed.round_matches},
            {"mean_ticks", speed.mean_ticks},
            {"allocations", profile.allocations},
            {"counted_ticks", profile.ticks.ticks},
            {"state_bytes", profile.state_bytes},
            {"samples", profile.samples},
            {"fault", or_null(profile.fault)}};
  for (const auto& [name, share, allocations] : profile.phases)
    json["phases"].push_back({{"name", name}, {"share", share}, {"allocations", allocations}});
  if (profile.instructions) add_instructions(json, *profile.instructions);
  if (profile.batch) {
    json["batch"] = {{"lanes", profile.batch->lanes}, {"target", profile.batch->target}};
  } else {
    const TickTimes& ticks = profile.ticks;
    json["tick_ns"] = {{"p50", ticks.p50_ns}, {"p99", ticks.p99_ns}, {"timer", ticks.timer_ns}};
    json["slowest"] = {
        {"ns", ticks.slowest_ns}, {"seed", profile.slowest_seed}, {"tick", ticks.slowest_tick}};
  }
  if (earlier != nullptr) {
    const SpeedChange change = compare_speeds(earlier->speed, speed);
    json["compare"] = {{"ticks_per_second", earlier->speed.ticks_per_second},
                       {"change", change.change},
                       {"noise", or_null(change.noise)},
                       {"verdict", change.verdict()}};
    if (profile.instructions && earlier->instructions) {
      const InstructionCount& before = *earlier->instructions;
      json["compare"]["instructions_per_tick"] = before.per_tick;
      json["compare"]["instructions_change"] = profile.instructions->change_since(before);
      json["compare"]["same_matches"] = profile.instructions->digest == before.digest;
    }
  }
  if (!gate.checks.empty()) json["ok"] = gate.passed();
  for (const auto& [name, passed, detail] : gate.checks)
    json["gate"].push_back({{"name", name}, {"ok", passed}, {"detail", detail}});
  return json;
}

Profile read_profile(const Path& path) {
  const std::string text = read_text(path, "a profile");
  try {
    Profile profile = from_json(parse_json(text));
    const Speed& speed = profile.speed;
    if (parse_json(profile.workload).is_object() && speed.ticks_per_second > 0 &&
        speed.round_matches > 0 && speed.round_matches <= match_limit)
      return profile;
  } catch (const Json::exception&) {
    // Reported below, like any other JSON that is no profile.
  } catch (const Error& error) {
    throw error.within(path.string());
  }
  throw bad_input("{} is not a profile. Make one with `profile GAME --json`.", path.string());
}

}  // namespace agon
