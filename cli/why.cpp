#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "os/program.h"
#include "replay/notes.h"
#include "runtime/output.h"
#include "tournament/losses.h"
#include "tournament/store/run_reader.h"

namespace agon {
namespace {

constexpr std::size_t why_rows = 12;  // of causes and of opponents; --json has them all
constexpr std::size_t why_examples = 4;
constexpr int why_lead_in = 10;  // ticks that the viewer shows before the seat goes out

using NamedKind = decltype(Losses::kinds)::value_type;

std::string share_text(std::int64_t part, std::int64_t whole) {
  const double percent =
      whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  if (part > 0 && percent < 1) return "<1%";
  return part < whole && percent > 99 ? ">99%" : decimal(percent, 0) + '%';
}

std::string grouped(std::int64_t count) { return fmt::to_string(fmt::group_digits(count)); }

Json counts_json(Json json, const LossCounts& counts) {
  json["matches"] = counts.matches;
  json["losses"] = counts.losses;
  json["causes"] = Json::object();
  for (const auto& [cause, count] : counts.sorted_causes()) json["causes"][cause] = count;
  return json;
}

std::vector<std::string> counts_row(std::string label, const LossCounts& counts) {
  std::vector<std::string> row{std::move(label), grouped(counts.matches), grouped(counts.losses),
                               share_text(counts.losses, counts.matches)};
  if (counts.losses == 0) return row;
  const auto [cause, count] = counts.sorted_causes().front();
  row.push_back(fmt::format("{} ({})", excerpt(cause, 30), share_text(count, counts.losses)));
  return row;
}

TextTable counts_table(std::string by) {
  TextTable table("lrrrl");
  table.add({std::move(by), "matches", "lost", "", "commonest cause"});
  return table;
}

// One bot's losses, as text or as JSON.
class LossOutput {
 public:
  LossOutput(RunReader& run, int bot)
      : run_(run), definition_(run.definition()), name_(definition_.bots[bot].name) {
    run.work_out_causes();
    run.for_each(Reading::results, [&](const MatchRecord& record) {
      for (int seat = 0; seat < record.bots.size(); ++seat) {
        if (record.bots[seat] == bot) losses_.add(definition_, record, seat);
      }
    });
    for (const NamedKind& kind : losses_.kinds) {
      kinds_.push_back(&kind);
      examples_[&kind] = example_of(run, kind);
    }
    std::ranges::stable_sort(kinds_, std::greater(),
                             [](const NamedKind* kind) { return kind->second.losses(); });
  }

  [[nodiscard]] Json json() const {
    Json json = counts_json({{"bot", name_}}, losses_);
    json["trapped"] = json["faults"] = Json::object();
    json["typical"] = json["by_opponent"] = json["by_seat"] = json["by_length"] = Json::array();
    for (const NamedKind* kind : kinds_) {
      const auto& [cause, detail] = kind->first;
      const bool trapped = detail == "trapped";
      if (!detail.empty())
        json[trapped ? "trapped" : "faults"][trapped ? cause : detail] = kind->second.losses();
      const LostMatch lost = kind->second.typical();
      const auto& [tick, commands] = examples_.at(kind);
      json["typical"].push_back({{"cause", cause},
                                 {"trapped", trapped},
                                 {"fault", trapped || detail.empty() ? Json() : Json(detail)},
                                 {"losses", kind->second.losses()},
                                 {"match", lost.match},
                                 {"seat", lost.seat},
                                 {"ticks", lost.ticks},
                                 {"tick", tick ? Json(*tick) : Json()},
                                 {"commands", commands}});
    }
    for (const auto& [bot, counts] : losses_.by_opponent)
      json["by_opponent"].push_back(counts_json({{"bot", definition_.bots[bot].name}}, counts));
    for (const auto& [seat, counts] : losses_.by_seat)
      json["by_seat"].push_back(counts_json({{"seat", seat}}, counts));
    for (const auto& [start, counts] : losses_.by_length) {
      json["by_length"].push_back(
          counts_json({{"min_ticks", start}, {"max_ticks", band_after(start) - 1}}, counts));
    }
    return json;
  }

  [[nodiscard]] std::string text() const {
    if (losses_.matches == 0)
      return printable_lines(name_ + " has played no match in this run yet.");
    const std::string heading = fmt::format(
        "{} {} {} of {} ({}).\n", printable(name_), definition_.seats == 1 ? "went out in" : "lost",
        grouped(losses_.losses), counted(losses_.matches, "match", "matches"),
        share_text(losses_.losses, losses_.matches));
    if (losses_.losses == 0) return heading;
    return heading + causes() + opponents() + seats() + lengths() + examples();
  }

 private:
  [[nodiscard]] std::string label(const NamedKind& kind) const {
    const auto& [cause, detail] = kind.first;
    if (!detail.empty()) return fmt::format("{}, {}", cause, detail);
    const bool sometimes_trapped = losses_.kinds.contains({cause, "trapped"});
    return excerpt(cause, 40) + (sometimes_trapped ? ", with a way out" : "");
  }

  [[nodiscard]] std::string causes() const {
    TextTable table("lrrr");
    table.add({"cause", "lost", "", "median ticks"});
    for (const NamedKind* kind : std::span(kinds_).first(std::min(why_rows, kinds_.size()))) {
      const std::int64_t count = kind->second.losses();
      table.add({label(*kind), grouped(count), share_text(count, losses_.losses),
                 grouped(kind->second.typical().ticks)});
    }
    std::string text = '\n' + table.text() + rows_left_out(kinds_.size());
    if (std::ranges::any_of(kinds_, [](auto* kind) { return kind->first.second == "trapped"; }))
      text += "Trapped: every move was blocked, so the mistake came earlier.\n";
    if (losses_.causes.contains(outscored))
      text += "Outscored: it never went out, but another placed better.\n";
    if (losses_.causes.contains("unknown") && run_.lacks_causes())
      text += "Unknown: the run has no cause, and the game no longer plays that match the same.\n";
    return text;
  }

  [[nodiscard]] std::string opponents() const {
    std::vector<std::pair<int, const LossCounts*>> rows;
    for (const auto& [bot, counts] : losses_.by_opponent) rows.emplace_back(bot, &counts);
    if (rows.empty()) return {};
    std::ranges::stable_sort(rows, std::greater(), [](auto& row) { return row.second->losses; });
    TextTable table = counts_table("against");
    for (const auto& [bot, counts] : std::span(rows).first(std::min(why_rows, rows.size())))
      table.add(counts_row(definition_.bots[bot].name, *counts));
    return '\n' + table.text() + rows_left_out(rows.size());
  }

  [[nodiscard]] std::string seats() const {
    if (definition_.seats == 1) return {};
    TextTable table = counts_table("seat");
    for (const auto& [seat, counts] : losses_.by_seat)
      table.add(counts_row(std::to_string(seat), counts));
    return '\n' + table.text();
  }

  [[nodiscard]] std::string lengths() const {
    if (losses_.by_length.size() < 2) return {};
    TextTable table = counts_table("ticks");
    for (const auto& [start, counts] : losses_.by_length)
      table.add(counts_row(grouped(start) + '-' + grouped(band_after(start) - 1), counts));
    return '\n' + table.text();
  }

  [[nodiscard]] std::string examples() const {
    std::string text;
    for (const NamedKind* kind : std::span(kinds_).first(std::min(why_examples, kinds_.size()))) {
      const auto& [tick, commands] = examples_.at(kind);
      text += fmt::format(
          "\nA typical loss ({}), in seat {}{}:\n  {}\n", label(*kind), kind->second.typical().seat,
          tick ? fmt::format(" at tick {}", *tick) : "", fmt::join(commands, "\n  "));
    }
    return printable_lines(text);
  }

  struct Example {
    std::optional<int> tick;
    std::vector<std::string> commands;
  };

  static Example example_of(RunReader& run, const NamedKind& kind) {
    const LostMatch lost = kind.second.typical();
    const std::string source = shell_word(fmt::format("{}:{}", run.path().string(), lost.match));
    const auto command = [&](std::string_view name, std::string_view options = "") {
      return fmt::format("{} {} {}{}", program_name(), name, source, options);
    };
    if (const Forfeit* forfeit = run.match(lost.match).forfeit_of(lost.seat))
      return {forfeit->tick, {command("logs")}};
    if (!run.definition().has_states()) return {{}, {command("logs", " --referee")}};
    const Replay replay = run.replay(lost.match);
    const std::optional<int> tick = tick_of_going_out(replay, lost.seat);
    if (!tick) return {{}, {command("replay view")}};
    Example example{
        tick,
        {command("replay view", fmt::format(" --tick {}", std::max(*tick - why_lead_in, 0)))}};
    const SeatNotes* notes = notes_of(replay, lost.seat);
    if (notes != nullptr && !notes->log_parts.empty())
      example.commands.push_back(command("logs", fmt::format(" --tick {}", *tick)));
    const auto commands = replay.game->extensions.all<CommandEntry>();
    if (std::ranges::count(commands, "review", &CommandEntry::name) > 0)
      example.commands.push_back(command("review", fmt::format(" --seat {}", lost.seat)));
    return example;
  }

  static std::string rows_left_out(std::size_t rows) {
    return rows > why_rows ? fmt::format("… and {} more, which --json has.\n", rows - why_rows)
                           : "";
  }

  const RunReader& run_;
  const Definition& definition_;
  const std::string& name_;
  Losses losses_;
  std::vector<const NamedKind*> kinds_;  // the commonest first
  std::map<const NamedKind*, Example> examples_;
};

struct Why final : Command {
  Path path;
  std::optional<std::string> name;

  void declare(Options& options) override {
    options.text("RUN.db", path, "the run");
    options.text("-b,--bot NAME", name, "the bot (the gauntlet's, or the first that was entered)");
  }

  ExitCode run(Games games) override {
    RunReader run(path, games);
    const LossOutput output(run, subject_of(run.definition(), name));
    print_either(output.json(), output.text());
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry why_command{"why", "Count a bot's losses by cause, opponent, seat and length",
                               "why run.db --bot {bot}", make_command<Why>};

}  // namespace agon
