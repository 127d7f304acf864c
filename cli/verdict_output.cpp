#include "cli/verdict_output.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "runtime/output.h"
#include "runtime/text.h"
#include "tournament/trial.h"

namespace agon {
namespace {

std::string unit_of(Model model) {
  return model == Model::score ? "points" : model == Model::logistic ? "Elo" : "normalized Elo";
}

}  // namespace

std::string defect_sentences(Defect defect, std::string_view candidate, std::string_view baseline) {
  switch (defect) {
    case Defect::baseline_fails:
      return fmt::format(
          "{0} forfeits or misses most of its moves, match after match, so beating it proves "
          "nothing. Mend {0} (its log and `bot check` say what is wrong), and start a new test.",
          baseline);
    case Defect::same_play:
      return fmt::format(
          "{} and {} played identically on every seed. If they should differ, check that the "
          "change is saved and built, and that these games reach it.",
          candidate, baseline);
    case Defect::same_games:
      return "the seeds keep giving the same games, which are evidence only once. Give them more "
             "starts, with --opening-ticks N or --positions PATH.";
    case Defect::one_sided_field: break;
  }
  return fmt::format(
      "{} and {} both won every game against the field, or both lost every one. Give -b bots "
      "nearer to their strength, or none.",
      candidate, baseline);
}

// Accepting a hypothesis rules out the other one, and says no more than that.
std::string verdict_sentence(const Verdict& verdict, std::string_view candidate,
                             std::string_view baseline) {
  const TestPlan& plan = verdict.plan;
  const std::string unit = unit_of(plan.model);
  if (verdict.defect) {
    return (verdict.decision == Decision::none ? "No verdict: " : "Undecided, with no evidence: ") +
           defect_sentences(*verdict.defect, candidate, baseline);
  }
  if (verdict.decision == Decision::undecided) {
    return fmt::format("Undecided: it takes more seeds to judge {} against {}.", candidate,
                       baseline);
  }
  if (verdict.decision == Decision::h0) {
    if (plan.bound1 == 0) return fmt::format("H0: {} is weaker than {}.", candidate, baseline);
    if (plan.bound1 < 0) {
      return fmt::format("H0: {} is weaker than {} by more than {} {}.", candidate, baseline,
                         -plan.bound1, unit);
    }
    return fmt::format("H0: {} is not stronger than {} by {} {} or more.", candidate, baseline,
                       plan.bound1, unit);
  }
  if (plan.bound0 == 0) return fmt::format("H1: {} is stronger than {}.", candidate, baseline);
  if (plan.bound0 > 0) {
    return fmt::format("H1: {} is stronger than {} by more than {} {}.", candidate, baseline,
                       plan.bound0, unit);
  }
  return fmt::format("H1: {} is not weaker than {} by {} {} or more.", candidate, baseline,
                     -plan.bound0, unit);
}

Json verdict_json(const Verdict& verdict) {
  const TestPlan& plan = verdict.plan;
  Json json{{"decision", name_of(verdict.decision)},
            {"no_evidence", verdict.defect ? Json(name_of(*verdict.defect)) : Json()},
            {"llr", verdict.llr},
            {"llr_bounds", {plan.lower_llr(), plan.upper_llr()}},
            {"elo", nullptr},
            {"elo95", nullptr}};
  const std::string lead = plan.model == Model::score ? "gain" : "elo";
  json[lead] = verdict.lead.value;
  json[lead + "95"] = *verdict.lead.margin;
  json["reliable"] = verdict.reliable;
  json["los"] = verdict.superiority;
  if (plan.trial == Trial::duel) {
    json["nelo"] = verdict.normalized_elo;
    json["pentanomial"] = verdict.pentanomial;
  }
  json["seeds"] = verdict.seeds;
  json["test"] = plan_json(plan);
  return json;
}

std::string verdict_text(const Verdict& verdict, std::string_view candidate,
                         std::string_view baseline) {
  const std::string sentence = paragraph(printable(verdict_sentence(verdict, candidate, baseline)));
  if (verdict.defect) return sentence;
  std::string text = paragraph(hypotheses_line(verdict.plan));
  if (verdict.plan.trial == Trial::duel) {
    text += fmt::format("Seeds with 0, 0.5, 1, 1.5 and 2 points: {}\n",
                        fmt::join(verdict.pentanomial, ", "));
  }
  return text + evidence_line(verdict) + "\n\n" + sentence;
}

std::string evidence_line(const Verdict& verdict) {
  const TestPlan& plan = verdict.plan;
  const std::string progress =
      fmt::format("LLR {} ({:.2f}, {:.2f}) after {}", decimal(verdict.llr, 2), plan.lower_llr(),
                  plan.upper_llr(), counted(verdict.seeds, "seed", "seeds"));
  if (verdict.defect) return progress + ", but no evidence";
  if (!verdict.reliable) return progress + (verdict.seeds > 1 ? ", all with one result" : "");
  const int decimals = plan.model == Model::score ? 2 : 1;
  const std::string lead = decimal(verdict.lead.value, decimals);
  const std::string_view unit = plan.model == Model::score ? "points" : "Elo";
  // Before the decision, an interval that leaves out 0 would seem to say what the test has not.
  if (verdict.decision == Decision::undecided)
    return fmt::format("{}, lead so far {} {}", progress, lead, unit);
  return fmt::format("{}, lead {} ±{} {}", progress, lead, decimal(*verdict.lead.margin, decimals),
                     unit);
}

std::string hypotheses_line(const TestPlan& plan) {
  const bool by_sign = plan.trial == Trial::solo && plan.model != Model::score;
  return fmt::format("H0: a lead of {}; H1: of {} {} (alpha {}, beta {}){}", plan.bound0,
                     plan.bound1, unit_of(plan.model), plan.alpha, plan.beta,
                     by_sign
                         ? ". The better score wins a seed, by however little. To test the mean "
                           "score instead, give --cap and --gain1."
                         : "");
}

ExitCode exit_code_of(const Verdict& verdict) {
  return verdict.decision == Decision::h1 ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace agon
