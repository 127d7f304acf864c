#include "cli/verdict_output.h"

#include <nlohmann/json.hpp>

#include "runtime/output.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::string unit_of(Model model) {
  return model == Model::score ? "points" : model == Model::logistic ? "Elo" : "normalized Elo";
}

}  // namespace

// Accepting a hypothesis rules out the other one, and says no more than that.
std::string verdict_sentence(const Verdict& verdict, std::string_view candidate,
                             std::string_view baseline) {
  const TestPlan& plan = verdict.plan;
  const std::string unit = unit_of(plan.model);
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
  json["test"] = parse_json(plan_text(plan));
  return json;
}

std::string verdict_text(const Verdict& verdict, std::string_view candidate,
                         std::string_view baseline) {
  std::string text = hypotheses_line(verdict.plan) + '\n';
  if (verdict.plan.trial == Trial::duel) {
    text += fmt::format("Seeds with 0, 0.5, 1, 1.5 and 2 points: {}\n",
                        fmt::join(verdict.pentanomial, ", "));
  }
  return text + evidence_line(verdict) + '\n' +
         paragraph(printable(verdict_sentence(verdict, candidate, baseline)));
}

std::string evidence_line(const Verdict& verdict) {
  const TestPlan& plan = verdict.plan;
  const bool in_points = plan.model == Model::score;
  const int decimals = in_points ? 2 : 1;
  return fmt::format("LLR {} ({:.2f}, {:.2f}) after {}, lead {}{} {}{}", decimal(verdict.llr, 2),
                     plan.lower_llr(), plan.upper_llr(), counted(verdict.seeds, "seed", "seeds"),
                     decimal(verdict.lead.value, decimals),
                     verdict.reliable ? " ±" + decimal(*verdict.lead.margin, decimals) : "",
                     in_points ? "points" : "Elo", verdict.reliable ? "" : " (unreliable)");
}

std::string hypotheses_line(const TestPlan& plan) {
  return fmt::format("H0: a lead of {}; H1: of {} {} (alpha {}, beta {})", plan.bound0, plan.bound1,
                     unit_of(plan.model), plan.alpha, plan.beta);
}

ExitCode exit_code_of(const Verdict& verdict) {
  return verdict.decision == Decision::h1 ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace agon
