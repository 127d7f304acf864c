#include "check/compare.h"

#include "check/digest.h"
#include "runtime/json_writer.h"

namespace agon {
namespace {

CheckFailure engine_failure(int tick, Difference difference, std::string detail) {
  return {.tick = tick, .difference = std::move(difference), .detail = std::move(detail)};
}

std::optional<CheckFailure> other_placing(const Placings& was, const MatchRecord& now) {
  for (int seat = 0; seat < was.size(); ++seat) {
    const auto failure = [&](std::string_view field, auto member) {
      return engine_failure(
          now.ticks,
          {fmt::format("seats[{}].{}", seat, field), std::to_string(was[seat].*member),
           std::to_string(now.placings[seat].*member)},
          "the same states led to another result");
    };
    if (was[seat].score != now.placings[seat].score) return failure("score", &Placing::score);
    if (was[seat].rank != now.placings[seat].rank) return failure("rank", &Placing::rank);
  }
  return std::nullopt;
}

}  // namespace

std::optional<CheckFailure> Comparer::compare(const MatchRecord& now, const MatchStart& start,
                                              Tape actions, const BaselineMatch& was,
                                              const History& history) {
  const int match = static_cast<int>(now.number);
  const std::string old_actions = history.actions(match, was.ticks, simulation_);
  if (auto failure = first_other_state(start, actions, history.states(match), was.ticks)) {
    auto choice =
        failure->tick > 0 ? other_choice(old_actions, actions, failure->tick) : std::nullopt;
    if (!choice) return failure;
    choice->difference = failure->difference;
    return choice;
  }
  if (was.ticks != now.ticks) {
    const bool sooner = now.ticks < was.ticks;
    return engine_failure(
        std::min(was.ticks, now.ticks),
        {"over", fmt::format("{}", !sooner), fmt::format("{}", sooner)},
        sooner ? "the same state now ends the match" : "the same state no longer ends the match");
  }
  for (int tick = 1; tick <= now.ticks; ++tick) {
    if (auto choice = other_choice(old_actions, actions, tick)) return choice;
  }
  return other_placing(was.placings, now);
}

std::optional<CheckFailure> Comparer::first_other_state(const MatchStart& start, Tape actions,
                                                        ChangeReader old_states, int old_ticks) {
  std::optional<CheckFailure> failure;
  for_each_state(simulation_, start, actions, [&](int tick) {
    const FlatValue& old_words = old_states.next();
    const Value state = simulation_.snapshot();
    flatten(state, words_);
    if (same_fields_ && words_ == old_words) return tick < old_ticks;
    if (!unflatten(old_words, old_state_))
      throw damaged_baseline("a state does not fit its fields");
    const std::vector<Difference> found = differences(old_state_.value(), state, 1);
    if (found.empty()) return tick < old_ticks;
    failure = engine_failure(
        tick, found[0],
        tick == 0 ? "the same seed led to another start" : "the same actions led to another state");
    return false;
  });
  return failure;
}

std::optional<CheckFailure> Comparer::other_choice(Tape old_actions, Tape actions, int tick) const {
  const Type& type = *simulation_.game().action_type;
  for (int seat = 0; seat < simulation_.seats(); ++seat) {
    const std::size_t at =
        (static_cast<std::size_t>(tick - 1) * simulation_.seats() + seat) * type.size;
    if (old_actions.substr(at, type.size) == actions.substr(at, type.size)) continue;
    const Difference choice{fmt::format("actions[{}]", seat),
                            json_text(Value(type, &old_actions[at])),
                            json_text(Value(type, &actions[at]))};
    return CheckFailure{.tick = tick,
                        .cause = FailureCause::bot,
                        .difference = choice,
                        .seat = seat,
                        .detail = fmt::format("chose {}, was {}", choice.second, choice.first)};
  }
  return std::nullopt;
}

}  // namespace agon
