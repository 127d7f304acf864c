#include <nlohmann/json.hpp>

#include "cli/answer_output.h"
#include "cli/commands.h"
#include "command/choice_options.h"
#include "runtime/output.h"
#include "tournament/kept_watch.h"
#include "tournament/question.h"
#include "tournament/store/position_source.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

struct AskBot final : Command {
  Choices choices;
  std::string spec;
  std::string source;
  std::optional<int> seat;
  bool input = false;
  bool debug = false;

  void declare(Options& options) override {
    options.text("GAME", choices.game, "the game");
    options.text("BOT", spec, "the bot, as -b takes it");
    options.text("POSITION", source,
                 "F.json, F.agr:TICK or RUN.db:MATCH:TICK, as for match --from");
    options.number("--seat N", seat, 0, seat_limit - 1,
                   "the seat to move for, unless the file has a `you` (0)");
    options.flag("--input", input, "only print what the bot would be sent");
    options.flag("--debug", debug, "no clock, and the terminal for gdb or pdb");
    declare_match_options(options, choices);
    declare_limit_options(options, choices);
  }

  ExitCode run(Games games) override {
    if (input && debug) throw bad_input("give either --input or --debug.");
    const Game& game = find_game(games, choices.game);
    const Position position = load_position(source, game, games);
    const Question question = pose(position, seat, game, choices);
    if (seat && seat != question.seat) {
      fmt::print(stderr, "The file's `you` is seat {}, so --seat does not count.\n", question.seat);
    }
    Definition definition = define_asking(question, spec, choices, games);
    const Entrant& bot = definition.bots[0];
    const std::unique_ptr<Simulation> simulation = question.set_up();
    const auto with_question = [&](auto function) {
      return function(bot, definition.limits, *simulation, question.seat, question.seed);
    };
    if (input) {
      const std::string text = with_question(input_of_bot);
      print_either({{"input", text}}, text);
      return ExitCode::done;
    }

    KeptWatch kept(definition);
    if (!debug) try_out_bots(definition);
    const Answer answer = with_question(debug ? debug_bot : ask_bot);
    kept.require_frozen();
    Json data = answer_json(answer, game, question.seat);
    data["bot"] = bot.name;
    print_either(data, printable_lines(answer.log) +
                           printable_lines(fmt::format("{}, in seat {}, {}", bot.name,
                                                       question.seat, answer_text(answer, game))));
    return answer.fault ? ExitCode::check_failed : ExitCode::done;
  }
};

}  // namespace

const CommandEntry bot_ask_command{"bot ask", "Ask a bot for one move in one position",
                                   "bot ask {game} {bot} run.db:12:40", make_command<AskBot>};

}  // namespace agon
