#include "report/tuning_page.h"

#include <fmt/format.h>

#include <numeric>

#include "report/folders.h"
#include "runtime/output.h"
#include "runtime/text.h"
#include "tournament/schedule.h"

namespace agon {
namespace {

constexpr std::string_view tuning_frame =
#include "report/page/tuning.html.inc"
    ;

constexpr std::string_view tuning_style =
#include "report/page/report.css.inc"
#include "report/page/tuning.css.inc"
    ;

std::string element(std::string_view tag, std::string_view style_class, std::string_view text) {
  if (text.empty()) return "";
  std::string html = fmt::format(R"(<{} class="{}">)", tag, style_class);
  const std::string safe = printable_lines(text);
  for (const char letter : trimmed(safe)) {
    const bool is_markup = letter == '<' || letter == '>' || letter == '&';
    html += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return fmt::format("{}</{}>\n", html, tag);
}

// The games go across, and the parameter's whole range goes up.
std::string plot_of(const Definition& definition, std::size_t index, double value) {
  constexpr double left = 52;
  constexpr double right = 356;
  constexpr double top = 8;
  constexpr double bottom = 138;
  const Tuning& tuning = *definition.tuning;
  const Parameter& parameter = tuning.parameters[index];
  const Range& range = parameter.range;
  const auto height = [&](double of) {
    return std::lerp(bottom, top, std::clamp((of - range.min) / range.span(), 0.0, 1.0));
  };
  const std::int64_t all = tuning.searched_seeds();
  std::string line;
  std::string band;
  std::int64_t seeds = 0;
  for (const Round& round : tuning.rounds) {
    if (is_confirmation(round)) continue;
    const double from = std::lerp(left, right, 1.0 * seeds / all);
    seeds += round.seeds;
    const double centre = round.centre[index];
    line += fmt::format("{:.1f},{:.1f} ", from, height(centre));
    band += fmt::format(
        "M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z", from, height(centre + round.above[index]),
        std::lerp(left, right, 1.0 * seeds / all), height(centre - round.below[index]), from);
  }
  return fmt::format(
      R"(<svg viewBox="0 0 364 158" role="img" aria-label="Its value over the games">)"
      R"(<path class="field" d="M{left} {top}H{right}V{bottom}H{left}z"/>)"
      R"(<path class="tried" d="{band}"/><path class="start" d="M{left} {start:.1f}H{right}"/>)"
      R"(<polyline points="{line}{right},{end:.1f}"/><circle cx="{right}" cy="{end:.1f}" r="4"/>)"
      R"(<text x="46" y="16">{max:g}</text><text x="46" y="{bottom}">{min:g}</text>)"
      R"(<text x="58" y="154">0</text><text x="{right}" y="154">{games}</text></svg>)",
      fmt::arg("left", left), fmt::arg("right", right), fmt::arg("top", top),
      fmt::arg("bottom", bottom), fmt::arg("band", band), fmt::arg("line", line),
      fmt::arg("start", height(range.start)), fmt::arg("end", height(value)),
      fmt::arg("min", range.min), fmt::arg("max", range.max),
      fmt::arg("games", counted(all * Schedule(definition).matches_per_seed(), "game", "games")));
}

// Those that matter most come first.
std::string parameter_cards(const Definition& definition, const TuningPage& page) {
  std::vector<std::size_t> order(page.parameters.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) {
    return std::pair(page.parameters[index].matters, page.parameters[index].cost);
  });
  std::string html;
  for (const std::size_t index : order) {
    const Parameter& parameter = definition.tuning->parameters[index];
    const TuningPage::Finding& found = page.parameters[index];
    const std::string change =
        parameter.text_of(parameter.range.start) + " → " + parameter.text_of(found.value);
    html += fmt::format("<section class=\"{}\"><h2>{}{}</h2>{}{}</section>\n",
                        found.matters ? "matters" : "", element("b", "name", parameter.name),
                        element("span", "change", change), plot_of(definition, index, found.value),
                        element("p", "faint", found.remark));
  }
  return html;
}

}  // namespace

std::string tuning_html(const Definition& definition, const TuningPage& page) {
  const auto shared = [&](const std::string& text) {
    return report::without_folders(text, definition.programs());
  };
  std::string cautions;
  for (const std::string& caution : page.cautions) cautions += element("p", "caution", caution);
  std::string failures = element("p", "", page.failures);
  for (const std::string& example : page.failure_examples)
    failures += element("pre", "", shared(example));
  return fmt::format(
      fmt::runtime(tuning_frame), fmt::arg("style", tuning_style),
      fmt::arg("facts", element("p", "faint", page.facts)),
      fmt::arg("result", element("p", "gain", page.gain) + cautions +
                             element("pre", "command", shell_word(shared(page.spec))) +
                             element("pre", "command", page.values)),
      fmt::arg("parameters", parameter_cards(definition, page)),
      fmt::arg("failures",
               failures.empty() ? "" : "<section><h2>Faults</h2>" + failures + "</section>"));
}

}  // namespace agon
