#include <nlohmann/json.hpp>

#include <deque>
#include <future>

#include "command/choice_options.h"
#include "games/battlesnake/parts.h"
#include "games/battlesnake/review/blunder_suite.h"
#include "games/battlesnake/review/findings.h"
#include "os/cores.h"
#include "os/files.h"
#include "replay/agr.h"
#include "runtime/output.h"
#include "tournament/losses.h"
#include "tournament/sharing.h"
#include "tournament/store/replay_source.h"
#include "tournament/store/run_reader.h"

namespace agon::battlesnake::review {
namespace {

void require_battlesnake(const Game& game) {
  if (game.name != "battlesnake")
    throw bad_input("review knows only battlesnake, and this is {}.", printable(game.name));
}

struct ReviewCommand final : Command {
  std::string source;
  std::optional<int> seat;
  std::optional<std::string> bot;
  std::optional<std::int64_t> limit;
  std::optional<Path> out;
  std::optional<Path> suite_path;
  std::optional<BlunderSuite> suite;
  int nodes = usual_nodes;
  std::optional<int> jobs;
  bool show_private = false;

  void declare(Options& options) override {
    options.text("REPLAY", source,
                 "F.agr, RUN.db:MATCH or a ladder game; or RUN.db, for all of a bot's losses");
    options.number("--seat N", seat, 0, seat_limit - 1, "judge only this snake");
    options.text("-b,--bot NAME", bot,
                 "judge only this bot (in a whole run: the gauntlet's, or the first)");
    options.number("--limit N", limit, 1, match_limit, "in a whole run, stop after so many losses");
    options.text("-o,--out F.agr", out, "a new replay with the blunders marked, for the viewer");
    options.text("--suite F.toml", suite_path, "a new suite for `bot test`, with each blunder");
    options.number("--nodes N", nodes, 100, 10'000'000,
                   fmt::format("turns that the expert tries for each move ({})", nodes));
    declare_privacy_option(options, show_private);
    options.number("-j,--jobs N", jobs, 1, 1'024, "matches judged at once (one for each CPU)");
  }

  ExitCode run(Games games) override {
    if (seat && bot) throw bad_input("--seat and --bot both choose the snake. Give only one.");
    if (out) {
      choose("file ending", out->extension().string(), name_list(".agr"));
      require_new_file(*out);
    }
    if (suite_path) suite.emplace(*suite_path);
    const ReplaySource from = parse_replay_source(source);
    const bool whole_run = from.is_run && !from.match;
    Findings findings(source, whole_run);
    if (whole_run) {
      review_losses(from.path, games, findings);
    } else {
      review_one(games, findings);
    }
    const std::string written = suite ? suite->write() : "";
    print_either(findings.json(), findings.summary() + written);
    return ExitCode::done;
  }

  void review_one(Games games, Findings& findings) {
    if (limit) throw bad_input("--limit counts the losses of a whole run. Leave it out.");
    // What is written may be passed on, so it has no private text.
    const bool is_shared = (out || suite) && !show_private;
    Replay replay = is_shared ? load_shared_replay(source, games) : load_replay(source, games);
    require_battlesnake(*replay.game);
    const Review review = review_match(replay, chosen_seats(replay), nodes);
    take(replay, review, std::nullopt, findings);
    if (!out) return;
    annotate(replay, review);
    write_file(*out, agr_text(replay));
  }

  [[nodiscard]] Seats chosen_seats(const Replay& replay) const {
    if (seat) require_shown("seat", *seat, replay.seats() - 1);
    const std::vector<std::string_view> names(replay.bots.begin(), replay.bots.end());
    const std::string_view name = bot ? names[choose("bot", *bot, names)] : "";
    Seats seats;
    for (const int each : Seats::first(replay.seats())) {
      if (each == seat.value_or(each) && (!bot || names[each] == name)) seats.add(each);
    }
    return seats;
  }

  void review_losses(const Path& path, Games games, Findings& findings) {
    if (seat || out) {
      throw bad_input("{} is for one match. Name it, as in {}:0.", seat ? "--seat" : "--out",
                      printable(source));
    }
    RunReader run(path, games);
    require_battlesnake(*run.definition().game);
    if (suite && !show_private && seed_is_secret(run)) {
      throw bad_input(
          "positions would give away the secret seed of this contest. Finish it first, or add "
          "--show-private.");
    }
    struct Job {
      std::int64_t match;
      Replay replay;
      std::future<Review> review;
    };
    std::deque<Job> begun;
    const auto finish_one = [&] {
      take(begun.front().replay, begun.front().review.get(), begun.front().match, findings);
      begun.pop_front();
    };
    const int at_once = jobs.value_or(default_job_count());
    for (const LostMatch& lost : losses_in(run)) {
      if (std::ssize(begun) == at_once) finish_one();
      Job& job = begun.emplace_back(Job{lost.match, run.replay(lost.match), {}});
      job.review = std::async(std::launch::async, review_match, std::cref(job.replay),
                              Seats{1U << lost.seat}, nodes);
    }
    while (!begun.empty()) finish_one();
  }

  [[nodiscard]] std::vector<LostMatch> losses_in(RunReader& run) const {
    const Definition& definition = run.definition();
    const int loser = subject_of(definition, bot);
    run.work_out_causes();
    std::vector<LostMatch> losses;
    run.for_each(Reading::results, [&](const MatchRecord& record) {
      for (int each = 0; each < record.bots.size(); ++each) {
        if (record.bots[each] == loser && kind_of_loss(definition, record, each) &&
            std::ssize(losses) < limit.value_or(match_limit))
          losses.push_back({record.number, each, record.ticks});
      }
    });
    return losses;
  }

  // A run takes a while, so each match is shown as soon as it is judged.
  void take(const Replay& replay, const Review& review, std::optional<std::int64_t> match,
            Findings& findings) {
    const std::string lines = findings.add(replay, review, match);
    if (suite) suite->add(replay, review, match);
    if (json) return;
    fmt::print("{}", lines);
    std::fflush(stdout);
  }
};

}  // namespace
}  // namespace agon::battlesnake::review

namespace agon {

const CommandEntry battlesnake_review_command{
    "review", "Find the moves with which a Battlesnake threw a match away", "review run.db:12",
    make_command<battlesnake::review::ReviewCommand>};

}  // namespace agon
