#include "command/choice_options.h"

#include "os/files.h"
#include "runtime/settings.h"
#include "tournament/openings.h"

namespace agon {

void declare_bot_option(Options& options, std::vector<Entrant>& bots) {
  options.add("-b,--bot [NAME=]SPEC...", "a bot: a built-in one, or {specs}",
              [&](const std::string& text) {
                bots.push_back(parse_entrant(text, std::filesystem::current_path()));
              });
}

void declare_game_options(Options& options, Choices& choices) {
  declare_bot_option(options, choices.bots);
  declare_match_options(options, choices);
  options.add("--lower-is-better", "in a referee's game, the lowest score wins",
              [&](const std::string&) { choices.settings.push_back({"lower_is_better=true"}); });
}

void declare_match_options(Options& options, Choices& choices) {
  options.text("--seed N|random", choices.seed, "the seed (1, or random if an entrant plays)");
  declare_preset_option(options, choices.preset);
  options.add("--set KEY=VALUE...", "change a setting of the game; `rules GAME` lists them",
              [&](const std::string& assignment) { choices.settings.push_back({assignment}); });
}

std::string match_options_text(const Choices& choices) {
  std::string text;
  if (choices.seed) text += " --seed " + shell_word(*choices.seed);
  if (choices.preset) text += " --preset " + shell_word(*choices.preset);
  for (const SettingChoice& setting : choices.settings)
    text += " --set " + shell_word(setting.assignment);
  for (std::string limit : choices.limits) {
    std::ranges::replace(limit, '_', '-');
    text += " --" + limit.substr(0, limit.rfind("=true"));
  }
  return text;
}

void declare_preset_option(Options& options, std::optional<std::string>& preset) {
  options.text("--preset NAME", preset,
               "start from these seats and settings; `rules GAME` lists them");
}

void declare_limit_options(Options& options, Choices& choices, const BotLimits& defaults) {
  const BotLimits usual;
  for (const Field& limit : type_of<BotLimits>().fields) {
    std::string usage = fmt::format("--{}", limit.name);
    std::ranges::replace(usage, '_', '-');
    std::string help(limit.note.about);
    const bool is_flag = limit.type->kind == Type::Kind::boolean;
    if (!is_flag) {
      usage += " N";
      const std::string value = typed_text(Value::of(defaults)[limit]);
      help += fmt::format(" ({})", value);
      if (value != typed_text(Value::of(usual)[limit]))
        choices.limits.push_back(fmt::format("{}={}", limit.name, value));
    }
    options.add(usage, help, [&choices, &limit, is_flag](const std::string& value) {
      choices.limits.push_back(fmt::format("{}={}", limit.name, is_flag ? "true" : value));
    });
  }
}

void declare_opening_options(Options& options, Choices& choices) {
  options.number("--opening-ticks N", choices.opening_ticks, 0, opening_tick_limit,
                 "start each seed after this many ticks of random play (0)");
  options.list("--positions PATH [PATH...]", choices.positions,
               "start each seed from one of these positions, or those in these folders, in turn");
}

void declare_seats_option(Options& options, Choices& choices) {
  // The game has the last word on the range, and knows the nearest valid count.
  options.number("--seats K", choices.seats, 0, bot_limit, "seats in a match (the game's default)");
}

void declare_comparison_options(Options& options, Choices& choices) {
  declare_game_options(options, choices);
  declare_seats_option(options, choices);
  declare_opening_options(options, choices);
  options.text("-o,--out RUN.db", choices.out, "a new file for the run (under results/runs/)");
  declare_limit_options(options, choices);
  declare_jobs_option(options, choices.jobs);
}

void declare_privacy_option(Options& options, bool& show_private) {
  options.flag("--show-private", show_private,
               "keep bots' arguments, logins and queries, and any secret seed");
}

void declare_junit_option(Options& options, std::optional<Path>& junit) {
  options.add("--junit F.xml", "write a JUnit report for a CI system, over any old one",
              [&](const std::string& path) {
                if (!same_name(Path(path).extension().string(), ".xml"))
                  throw bad_input("--junit would write over {}. Give it a .xml file.",
                                  printable(path));
                if (std::error_code unknown; !exists(Path(path), unknown)) require_new_file(path);
                junit = path;
              });
}

void declare_jobs_option(Options& options, std::optional<int>& jobs) {
  options.number("-j,--jobs N", jobs, 1, job_limit,
                 "processes at work at once (one for each CPU that agon may use)");
}

}  // namespace agon
