#include "games/battlesnake/serve/bot_worker.h"

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <utility>

#include "bots/kinds.h"
#include "bots/time_budget.h"
#include "games/battlesnake/serve/seated_bot.h"
#include "os/interrupt.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::battlesnake::serve {
namespace {

// An answer is one byte: a Move, or one of these.
constexpr char no_move = '-';
constexpr char bot_failed = '!';

char answer_of(SeatedBot& bot, Route route, const Question& question) {
  if (route == Route::start) bot.start(question);
  if (route == Route::end) bot.end(question);
  const std::optional<Move> move = route == Route::move ? bot.move(question) : std::nullopt;
  return move ? static_cast<char>(*move) : no_move;
}

}  // namespace

void report(std::string_view text) { std::fputs((printable(text) + '\n').c_str(), stderr); }

BotWorker::BotWorker(const ServedBot& bot, int move_ms)
    : name_(bot.entrant.name), limits_(bot.limits) {
  limits_.move_ms = move_ms;
  std::packaged_task<std::unique_ptr<Fork>()> start(
      [&] { return std::make_unique<Fork>([&](int answers) { answer_questions(bot, answers); }); });
  std::future<std::unique_ptr<Fork>> started = start.get_future();
  parent_ = std::jthread([this, task = std::move(start)]() mutable {
    task();
    dismissed_.wait();
  });
  try {
    process_ = started.get();
  } catch (...) {
    dismissed_.post();
    throw;
  }
}

BotWorker::~BotWorker() {
  process_.reset();
  dismissed_.post();
}

void BotWorker::answer_questions(const ServedBot& bot, int answers) const {
  BotContext context(bot.game, limits_);
  context.late_moves_count = false;
  std::optional<SeatedBot> seated;
  while (true) {
    mailbox_->posted.wait();
    char answer = bot_failed;
    try {
      if (!seated) seated.emplace(bot.game, open_bot(context, bot.entrant));
      answer = answer_of(*seated, mailbox_->route, mailbox_->question);
    } catch (const Fault& fault) {
      report(fmt::format("{} starts again after a fault: {}", name_, fault.detail));
      seated->leave();
    } catch (const Error& error) {
      report(fmt::format("{} cannot play: {}", name_, error.what()));
      if (seated && error.code() == ExitCode::bad_input) seated->leave();
      if (error.code() != ExitCode::bad_input) seated.reset();
    }
    std::fflush(stdout);
    if (!write_all(answers, {&answer, 1})) std::_Exit(EXIT_FAILURE);
  }
}

void BotWorker::ask(Route route, const ServedGame& game) {
  assert(idle() && !lost());
  game.write(mailbox_->question);
  mailbox_->route = route;
  const TimeBudget budget(limits_);
  const bool starts = std::exchange(match_, game.match()) != game.match() || failed();
  overdue_at_ = Clock::now() + budget.for_move() + (starts ? budget.for_start() : Duration{});
  busy_ = true;
  mailbox_->posted.post();
}

bool BotWorker::wait(Clock::time_point deadline) {
  while (busy_ && !lost_) {
    pollfd source{process_->reports(), POLLIN};
    wait_for_any({&source, 1},
                 std::min<Duration>(std::min(deadline, overdue_at_) - Clock::now(), stop_time));
    if (std::string answer; source.revents != 0 && process_->read_reports(answer)) {
      answer_ = answer.back();
      busy_ = false;
    } else if (source.revents != 0) {
      process_->kill();
      give_up(describe_exit(process_->wait()));
    } else if (Clock::now() >= overdue_at_) {
      give_up("has used up its time and its bank");
    } else if (Clock::now() >= deadline || interrupted()) {
      break;
    }
  }
  return idle();
}

void BotWorker::give_up(std::string_view cause) {
  process_->kill();
  lost_ = true;
  report(fmt::format("{} starts again: it {}.", name_, cause));
}

std::optional<Move> BotWorker::move() const {
  const auto move = static_cast<Move>(answer_);
  if (std::ranges::count(all_moves, move) == 0) return std::nullopt;
  return move;
}

bool BotWorker::failed() const { return answer_ == bot_failed; }

}  // namespace agon::battlesnake::serve
