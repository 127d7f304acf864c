#include <unistd.h>

#include "bots/kinds.h"
#include "bots/plugin/host.h"
#include "bots/plugin/plugin_bot.h"
#include "live/mailbox.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

// Stands for the other seats, whose players are in other processes.
struct Elsewhere final : Bot {
  void start(const Seating& /*seating*/) override {}
  ActionBits play(const void* /*view*/, int /*tick*/) override { return 0; }
};

class BotServer {
 public:
  BotServer(Mailbox& mailbox, const Simulation& like, const Entrant& entrant,
            const BotLimits& limits, bool plays)
      : mailbox_(mailbox),
        simulation_(like.clone()),
        entrant_(entrant),
        limits_(limits),
        plays_(plays) {}

  void answer() {
    mailbox_.verdict = Verdict::done;
    try {
      switch (mailbox_.request) {
        case Request::load: return load();
        case Request::start: return start();
        case Request::play: return play();
        case Request::command: return run_command();
        case Request::end: return end();
      }
    } catch (const Fault& fault) {
      mailbox_.verdict = Verdict::fault;
      mailbox_.fault = fault.kind;
      mailbox_.code = ExitCode::machine_failed;
      write(mailbox_.text, fault.detail);
    } catch (const Error& error) {
      mailbox_.verdict = Verdict::error;
      mailbox_.code = error.code();
      write(mailbox_.text, error.what());
    }
  }

 private:
  void load() {
    if (plays_) bot_ = open_bot(context_.emplace(simulation_->game(), limits_), entrant_);
    if (plays_ && mailbox_.try_out) bot_->try_out(*simulation_);
    if (!kind_of(simulation_->game(), entrant_).in_worker) return;
    plugin_ = &load_plugin(PluginSpec(entrant_).library);
    std::vector<std::string> commands;
    for (const RegisteredCommand& command : plugin_->commands) {
      commands.insert(commands.end(), {command.label, command.help});
    }
    write_list(mailbox_.text, commands);
    std::vector<std::string> bots;
    for (const RegisteredBot& bot : plugin_->bots) {
      if (bot.game.empty() || same_name(bot.game, simulation_->game().name))
        bots.push_back(bot.name);
    }
    write_list(mailbox_.more, bots);
  }

  void take_state() {
    simulation_->set_state({mailbox_.state(*simulation_), simulation_->state().size()});
  }

  // It comes again if a setting changes before the first tick.
  void start() {
    if (std::exchange(started_, true)) bot_->end(1, 0);
    const Game& game = simulation_->game();
    simulation_ = game.simulate({*game.config_type, mailbox_.config()}, simulation_->seats());
    take_state();
    all_names_ = mailbox_.text.text();
    names_ = split(all_names_, '\0');
    bots_.assign(simulation_->seats(), &elsewhere_);
    bots_[mailbox_.seat] = bot_.get();
    bot_->start({*simulation_, mailbox_.seat, mailbox_.seed, mailbox_.match_id, bots_, names_});
  }

  void play() {
    take_state();
    plugin_keys = {mailbox_.keys};
    mailbox_.action = bot_->play(simulation_->view(mailbox_.seat).data(), mailbox_.tick);
    if (bot_->remote()) mailbox_.action = bot_->await();
    mailbox_.reads_keys = plugin_keys.were_read;
  }

  void run_command() {
    const std::vector<std::string_view> parts = split(mailbox_.text.text(), '\0');
    const PluginAnswer answer =
        run_plugin_command(choose_by_label(parts[0]), std::string(parts[1]));
    if (answer.status == AGON_BAD_SYNTAX) {
      mailbox_.verdict = Verdict::bad_syntax;
    } else if (answer.status != AGON_OK) {
      throw bad_input("{}", answer.reply.empty() ? "the command failed." : answer.reply);
    }
    write(mailbox_.text, answer.reply);
    write_list(mailbox_.more, answer.lines);
  }

  [[nodiscard]] const RegisteredCommand& choose_by_label(std::string_view label) const {
    return *std::ranges::find(plugin_->commands, label, &RegisteredCommand::label);
  }

  void end() {
    take_state();
    const BotNotes notes = bot_->end(mailbox_.placing.rank, mailbox_.placing.score);
    write(mailbox_.text, notes.log);
    mailbox_.missed_moves = notes.missed_moves;
    // A program gets the end of its input, and time to leave by itself.
    bot_.reset();
  }

  Mailbox& mailbox_;
  std::unique_ptr<Simulation> simulation_;
  const Entrant& entrant_;
  const BotLimits& limits_;
  bool plays_;
  bool started_ = false;
  const PluginModule* plugin_ = nullptr;
  std::optional<BotContext> context_;
  std::unique_ptr<Bot> bot_;
  Elsewhere elsewhere_;
  std::vector<Bot*> bots_;
  std::string all_names_;
  std::vector<std::string_view> names_;
};

}  // namespace

void serve_bot(Mailbox& mailbox, const Simulation& like, const Entrant& entrant,
               const BotLimits& limits, bool plays) {
  BotServer server(mailbox, like, entrant, limits, plays);
  for (;;) {
    TEMP_FAILURE_RETRY(sem_wait(&mailbox.posted));
    server.answer();
    std::fflush(stdout);
    mailbox.answered = true;
  }
}

}  // namespace agon::live
