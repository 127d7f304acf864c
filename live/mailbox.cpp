#include "live/mailbox.h"

#include <cassert>

#include "bots/kinds.h"
#include "live/plugin_commands.h"
#include "replay/notes.h"
#include "runtime/absent_bot.h"
#include "runtime/match_loop.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

void write(Mailbox::Text& into, std::string_view text) {
  into.clear();
  into.append(text);
}

// Plays one seat on a copy of the game, which each request brings up to date.
class BotServer {
 public:
  BotServer(Mailbox& mailbox, BotContext& context, const Simulation& like, const Entrant& entrant)
      : mailbox_(mailbox), context_(context), simulation_(like.clone()), entrant_(entrant) {}

  void answer() {
    mailbox_.answer_kind = AnswerKind::done;
    try {
      switch (mailbox_.request) {
        case Request::load: return load();
        case Request::start: return start();
        case Request::play: return play();
        case Request::command: return run_command();
        case Request::end: return end();
      }
    } catch (const Fault& fault) {
      mailbox_.answer_kind = AnswerKind::fault;
      mailbox_.fault = fault.kind;
      mailbox_.code = ExitCode::machine_failed;
      write(mailbox_.text, fault.detail);
    } catch (const viewer::BadSyntax&) {
      mailbox_.answer_kind = AnswerKind::bad_syntax;
    } catch (const Error& error) {
      mailbox_.answer_kind = AnswerKind::error;
      mailbox_.code = error.code();
      write(mailbox_.text, error.what());
    }
  }

 private:
  void load() {
    if (mailbox_.plays) bot_ = open_bot(context_, entrant_);
    if (mailbox_.try_out) bot_->try_out(*simulation_);
    const CommandOffer offer = plugin_side::offer(context_.game, entrant_);
    write_list(mailbox_.text, offer.labels_and_helps);
    write_list(mailbox_.more, offer.bots);
  }

  void take_state() {
    simulation_->set_state({mailbox_.state.data(), simulation_->state().size()});
  }

  // It comes again if a setting changes before the first tick.
  void start() {
    if (std::exchange(started_, true)) bot_->end(1, 0);
    const Game& game = simulation_->game();
    simulation_ = game.simulate({*game.config_type, mailbox_.config.data()}, simulation_->seats());
    take_state();
    all_names_ = mailbox_.text.text();
    names_ = split(all_names_, '\0');
    bots_.assign(simulation_->seats(), &elsewhere_);
    bots_[mailbox_.seat] = bot_.get();
    bot_->start({*simulation_, mailbox_.seat, mailbox_.seed, mailbox_.match_id, bots_, names_});
  }

  void play() {
    assert(started_);
    take_state();
    plugin_side::give_keys(mailbox_.keys);
    const LegalActions* legal = simulation_->legal(mailbox_.seat);
    mailbox_.action = bot_->play(simulation_->view(mailbox_.seat).data(), mailbox_.tick);
    if (bot_->remote()) mailbox_.action = bot_->await();
    if (legal != nullptr && !legal->contains(mailbox_.action))
      refuse_illegal(*simulation_->game().action_type, mailbox_.action, *legal);
    mailbox_.reads_keys = plugin_side::keys_were_read();
  }

  void run_command() {
    const std::vector<std::string> parts = read_list(mailbox_.text);
    const CommandAnswer answer = plugin_side::run(entrant_, parts[0], parts[1]);
    write(mailbox_.text, answer.reply);
    write_list(mailbox_.more, answer.lines);
  }

  void end() {
    take_state();
    BotNotes notes = bot_->end(mailbox_.placing.rank, mailbox_.placing.score);
    notes.end_at(mailbox_.tick + 1);
    write(mailbox_.text, notes.log);
    const std::string by_tick = by_tick_text(notes);
    write(mailbox_.more, by_tick);
    if (mailbox_.more.text().size() < by_tick.size()) mailbox_.more.clear();
    mailbox_.missed_moves = notes.missed_moves;
    // A program gets the end of its input, and time to leave by itself.
    bot_.reset();
  }

  Mailbox& mailbox_;
  BotContext& context_;
  std::unique_ptr<Simulation> simulation_;
  const Entrant& entrant_;
  bool started_ = false;
  std::unique_ptr<Bot> bot_;
  AbsentBot elsewhere_;
  std::vector<Bot*> bots_;
  std::string all_names_;
  std::vector<std::string_view> names_;
};

}  // namespace

void write_list(Mailbox::Text& into, std::span<const std::string> items) {
  into.clear();
  for (const std::string& item : items) into.append({item.c_str(), item.size() + 1});
}

std::vector<std::string> read_list(const Mailbox::Text& text) {
  const std::vector<std::string_view> items = split(text.text(), '\0');
  return {items.begin(), items.end()};
}

void serve_bot(Mailbox& mailbox, BotContext& context, const Simulation& like,
               const Entrant& entrant) {
  BotServer server(mailbox, context, like, entrant);
  for (;;) {
    mailbox.posted.wait();
    assert(!mailbox.answered);
    server.answer();
    std::fflush(stdout);
    mailbox.answered = true;
  }
}

}  // namespace agon::live
