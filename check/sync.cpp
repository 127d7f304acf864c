#include "check/sync.h"

#include "check/digest.h"
#include "runtime/error.h"

namespace agon {
namespace {

std::optional<Difference> first_difference(Value first, Value second) {
  const std::vector<Difference> found = differences(first, second, 1);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::unique_ptr<Simulation> another(const Simulation& simulation) {
  return simulation.game().simulate(simulation.config(), simulation.seats());
}

}  // namespace

SyncTest::SyncTest(Simulation& simulation)
    : simulation_(simulation),
      copy_(another(simulation)),
      rebuilt_(another(simulation)),
      listed_(*simulation.game().snapshot_type) {
  simulation.game().require(&Game::can_copy, "--sync");
}

std::optional<CheckFailure> SyncTest::run(const MatchStart& start, Tape actions) {
  const std::size_t tick_bytes = simulation_.seats() * simulation_.game().action_type->size;
  const bool can_restore = simulation_.game().can_restore;
  std::optional<CheckFailure> failure;
  const auto agrees = [&](const Simulation& other, int tick, std::string_view detail) {
    if (auto difference = difference_from(other))
      failure = {.tick = tick, .difference = std::move(difference), .detail = std::string(detail)};
    return !failure;
  };
  constexpr std::string_view hidden =
      "run again from a copy of the state, the tick gave another: the game keeps something "
      "outside its State";
  constexpr std::string_view unlisted =
      "a state rebuilt from its listed fields behaves differently: a field is missing from the "
      "list";

  for_each_state(simulation_, start, actions, [&](int tick) {
    if (tick > 0) {
      const Tape taken = actions.substr((tick - 1) * tick_bytes, tick_bytes);
      copy_->step(taken);
      if (!agrees(*copy_, tick, hidden)) return false;
      if (can_restore) rebuilt_->step(taken);
      if (can_restore && !agrees(*rebuilt_, tick, unlisted)) return false;
    }
    if (simulation_.game().has_plain_state)
      copy_->set_state(simulation_.state());
    else
      copy_ = simulation_.clone();
    if (!can_restore) return true;
    try {
      rebuild();
    } catch (const Error& error) {
      failure = {.tick = tick,
                 .detail = fmt::format("the game refuses a state of its own: {}", error.what())};
      return false;
    }
    return agrees(*rebuilt_, tick, unlisted);
  });
  if (failure) failure->against_baseline = false;
  return failure;
}

// By way of words, since a copy would bring the unlisted members along.
void SyncTest::rebuild() {
  flatten(simulation_.snapshot(), words_);
  if (!unflatten(words_, listed_)) throw bad_input("a field is outside the range of its type.");
  rebuilt_->restore(listed_.value());
}

std::optional<Difference> SyncTest::difference_from(const Simulation& other) const {
  const auto unequal = [](std::string field, auto first, auto second) {
    return Difference{std::move(field), fmt::format("{}", first), fmt::format("{}", second)};
  };
  if (simulation_.hash() != other.hash())
    return first_difference(simulation_.snapshot(), other.snapshot());
  if (simulation_.over() != other.over()) return unequal("over", simulation_.over(), other.over());
  const Seats acting = simulation_.acting();
  for (int seat = 0; seat < simulation_.seats(); ++seat) {
    const bool acts = acting.contains(seat);
    if (acts != other.acting().contains(seat))
      return unequal(fmt::format("acting[{}]", seat), acts, !acts);
    const std::int64_t score = simulation_.outcome(seat).score;
    if (score != other.outcome(seat).score)
      return unequal(fmt::format("seats[{}].score", seat), score, other.outcome(seat).score);
    if (!acts || simulation_.over()) continue;
    if (auto seen = first_difference(simulation_.plain_view(seat), other.plain_view(seat))) {
      seen->field = fmt::format("views[{}].{}", seat, seen->field);
      return seen;
    }
  }
  return std::nullopt;
}

}  // namespace agon
