#include "live/live_bot.h"

#include <nlohmann/json.hpp>

#include <cassert>
#include <thread>

#include "os/detach.h"
#include "os/interrupt.h"
#include "replay/notes.h"

namespace agon::live {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t output_limit = 65'536;
// A budget leaves out time spent waiting for a core, so a request may rightly stay open for longer.
// One that is this much longer is stuck in code that nobody times, such as a built-in bot's.
constexpr std::chrono::seconds stuck_after{60};

BotLimits with_room_for_log(BotLimits limits) {
  limits.log_kb = std::min(limits.log_kb, Mailbox::most_log_kb);
  return limits;
}

}  // namespace

bool wait_for(const std::function<bool()>& done, Clock::time_point deadline) {
  while (!done()) {
    if (interrupted() || Clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return true;
}

LiveBot::LiveBot(const Simulation& simulation, Entrant entrant, const BotLimits& limits,
                 Purpose purpose)
    : entrant_(std::move(entrant)),
      context_(simulation.game(), with_room_for_log(limits)),
      mailbox_(std::make_unique<Mailbox>(simulation)),
      host_(context_, [&](int output) {
        detach_from_terminal(output);
        serve_bot(*mailbox_, context_, simulation, entrant_);
      }) {
  mailbox_->plays = purpose != Purpose::commands;
  mailbox_->try_out = purpose == Purpose::play_from_the_start;
  // A try-out times the bot itself. Mere loading has nothing else to time it.
  post(Request::load, longest_.for_start() + (mailbox_->try_out ? stuck_after : Duration{}));
  if (purpose == Purpose::join_once_loaded) return;
  await();
  offer_ = {read_list(mailbox_->text), read_list(mailbox_->more)};
}

void LiveBot::post(Request request, Duration patience) {
  assert(running_ && !busy() && mailbox_->answered);
  open_ = mailbox_->request = request;
  posted_at_ = Clock::now();
  patience_ = patience;
  mailbox_->answered = false;
  mailbox_->posted.post();
}

void LiveBot::post_state(const Simulation& simulation) {
  assert(!busy());
  std::ranges::copy(simulation.state(), mailbox_->state.data());
}

void LiveBot::start(const Simulation& simulation, int seat, Seed seed, std::uint64_t match_id,
                    std::span<const std::string> names) {
  std::memcpy(mailbox_->config.data(), simulation.config().data(), simulation.config().type().size);
  post_state(simulation);
  mailbox_->seat = seat;
  mailbox_->seed = seed;
  mailbox_->match_id = match_id;
  write_list(mailbox_->text, names);
  post(Request::start, longest_.for_start() + stuck_after);
}

void LiveBot::ask(const Simulation& simulation, int tick, const KeyQueue& keys, int question) {
  post_state(simulation);
  mailbox_->tick = tick;
  mailbox_->keys = keys;
  asked_ = question;
  post(Request::play, longest_.for_move() + stuck_after);
}

void LiveBot::end(const Simulation& simulation, Placing placing) {
  if (!running_) return;
  post_state(simulation);
  mailbox_->placing = placing;
  post(Request::end, longest_.for_move() + stuck_after);
}

CommandAnswer LiveBot::run_command(std::string_view label, std::string_view arguments) {
  const milliseconds patience(context_.limits.move_ms);
  if (!wait_until_free(Clock::now() + patience) || !running_) {
    throw machine_failed("{} does not answer. Try again.", entrant_.name);
  }
  write_list(mailbox_->text, std::array{std::string(label), std::string(arguments)});
  post(Request::command, patience);
  await();
  return {std::string(mailbox_->text.text()), read_list(mailbox_->more)};
}

bool LiveBot::wait_until_free(Clock::time_point deadline) {
  return wait_for([this] { return poll(), !busy(); }, deadline);
}

void LiveBot::await() {
  if (!wait_until_free(Clock::time_point::max())) {
    throw Error(ExitCode::interrupted, "interrupted.");
  }
  if (!running_) throw machine_failed("{} {}.", entrant_.name, fault_->detail);
  if (mailbox_->answer_kind == AnswerKind::bad_syntax) throw viewer::BadSyntax{};
  if (mailbox_->answer_kind != AnswerKind::done) {
    throw Error(mailbox_->code, std::string(mailbox_->text.text()));
  }
}

void LiveBot::poll() {
  Fork& process = host_.process();
  // Whatever was printed before the answer is in the pipe by the time that the answer is seen.
  const bool answered = mailbox_->answered;
  // One pipe's worth a call, so that a flood cannot hold up the game.
  std::string printed;
  process.read_reports(printed);
  notes_.log.append(printed, 0, output_limit - std::min(notes_.log.size(), output_limit));
  if (!open_) return;
  if (answered) return take_answer();
  host_.look();
  if (process.ended()) {
    const std::optional<FatalCall> fatal = host_.fatal_call();
    give_up(fatal ? fatal->fault : Fault{FaultKind::crash, describe_exit(process.wait())});
  } else if (Clock::now() - posted_at_ > patience_) {
    give_up({FaultKind::timeout, fmt::format("took over {} ms", patience_ / milliseconds(1))});
  }
}

void LiveBot::take_answer() {
  const Request request = *std::exchange(open_, std::nullopt);
  const Mailbox& answer = *mailbox_;
  if (request == Request::command) return;
  if (answer.answer_kind != AnswerKind::done) {
    // Trouble that would stop a run, such as a server that is down, costs a live game one seat.
    fault_ = {answer.answer_kind == AnswerKind::fault ? answer.fault : FaultKind::crash,
              std::string(answer.text.text())};
  } else if (request == Request::play) {
    action_ = answer.action;
    answered_ = asked_;
    reads_keys_ = reads_keys_ || answer.reads_keys;
  } else if (request == Request::end) {
    BotNotes last{std::string(answer.text.text())};
    if (!answer.more.text().empty()) read_by_tick(parse_json(answer.more.text()), last);
    append_notes(notes_, last);
    notes_.missed_moves = answer.missed_moves;
  }
}

void LiveBot::give_up(Fault fault) {
  host_.process().kill();
  running_ = false;
  open_.reset();
  if (!fault_) fault_ = std::move(fault);
}

}  // namespace agon::live
