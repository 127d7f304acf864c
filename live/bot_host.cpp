#include "live/bot_host.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <thread>

#include "bots/kinds.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "replay/viewer/console/registry.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t output_limit = 65'536;
// Programs and servers are held to their limits by the bots that speak to them.
constexpr int remote_patience_ms = 60'000;

void leave_the_terminal(int output) {
  setsid();
  const Descriptor nothing(open("/dev/null", O_RDONLY));
  dup2(nothing.get(), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
}

std::vector<std::string> read_list(const Mailbox::Text& text) {
  const std::vector<std::string_view> items = split(text.text(), '\0');
  return {items.begin(), items.end()};
}

}  // namespace

bool wait_for(const std::function<bool()>& done, Clock::time_point deadline) {
  while (!done()) {
    if (interrupted() || Clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return true;
}

void BotHost::Unmap::operator()(Mailbox* mailbox) const { munmap(mailbox, size); }

std::unique_ptr<Mailbox, BotHost::Unmap> BotHost::make_mailbox(const Simulation& simulation) {
  const std::size_t size =
      sizeof(Mailbox) + simulation.game().config_type->size + simulation.state().size();
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  auto* mailbox = static_cast<Mailbox*>(memory);
  sem_init(&mailbox->posted, /*pshared=*/1, 0);
  return {mailbox, Unmap{size}};
}

BotHost::BotHost(const Simulation& simulation, Entrant entrant, const BotLimits& limits,
                 Purpose purpose)
    : entrant_(std::move(entrant)),
      kind_(kind_of(simulation.game(), entrant_)),
      limits_(limits),
      mailbox_(make_mailbox(simulation)),
      process_([&](int output) {
        leave_the_terminal(output);
        serve_bot(*mailbox_, simulation, entrant_, limits_, purpose != Purpose::commands);
      }) {
  mailbox_->try_out = purpose == Purpose::play_from_the_start;
  if (purpose == Purpose::join_once_loaded) {
    post(Request::load, limits_.start_ms);
    return;
  }
  post(Request::load, mailbox_->try_out ? limits_.start_ms : limits_.move_ms + limits_.bank_ms);
  await();
  const std::vector<std::string> words = read_list(mailbox_->text);
  for (std::size_t index = 0; index + 1 < words.size(); index += 2) {
    offer_.commands.emplace_back(words[index], words[index + 1]);
  }
  offer_.bots = read_list(mailbox_->more);
}

void BotHost::post(Request request, int limit_ms) {
  const bool remote = !kind_.built_in && !kind_.in_worker;
  limit_ms_ = limit_ms + (remote ? remote_patience_ms : 0);
  open_ = mailbox_->request = request;
  posted_at_ = Clock::now();
  mailbox_->answered = false;
  sem_post(&mailbox_->posted);
}

void BotHost::post_state(const Simulation& simulation) {
  std::ranges::copy(simulation.state(), mailbox_->state(simulation));
}

void BotHost::start(const Simulation& simulation, int seat, Seed seed, std::uint64_t match_id,
                    std::span<const std::string> names) {
  std::memcpy(mailbox_->config(), simulation.config().data(), simulation.config().type().size);
  post_state(simulation);
  mailbox_->seat = seat;
  mailbox_->seed = seed;
  mailbox_->match_id = match_id;
  write_list(mailbox_->text, names);
  post(Request::start, limits_.start_ms);
}

void BotHost::ask(const Simulation& simulation, int tick, const KeyQueue& keys, int question) {
  post_state(simulation);
  mailbox_->tick = tick;
  mailbox_->keys = keys;
  asked_ = question;
  action_.reset();
  post(Request::play, limits_.move_ms + limits_.bank_ms);
}

void BotHost::end(const Simulation& simulation, Placing placing) {
  if (!running_) return;
  post_state(simulation);
  mailbox_->placing = placing;
  post(Request::end, limits_.move_ms + limits_.bank_ms);
}

std::optional<ActionBits> BotHost::answer_to(int question) const {
  return was_asked(question) ? action_ : std::nullopt;
}

CommandAnswer BotHost::run_command(std::string_view label, std::string_view arguments) {
  if (!wait_for([this] { return !busy(); }, Clock::now() + milliseconds(limits_.move_ms)) ||
      !running_) {
    throw machine_failed("{} does not answer. Try again.", entrant_.name);
  }
  write_list(mailbox_->text, std::array{std::string(label), std::string(arguments)});
  post(Request::command, limits_.move_ms);
  await();
  return {std::string(mailbox_->text.text()), read_list(mailbox_->more)};
}

void BotHost::await() {
  if (!wait_for([this] { return !busy(); }, Clock::time_point::max())) {
    throw Error(ExitCode::interrupted, "interrupted.");
  }
  if (!running_) throw machine_failed("{} {}.", entrant_.name, fault_->detail);
  if (mailbox_->verdict == Verdict::bad_syntax) throw viewer::BadSyntax{};
  if (mailbox_->verdict != Verdict::done) {
    throw Error(mailbox_->code, std::string(mailbox_->text.text()));
  }
}

bool BotHost::busy() {
  take_output();
  if (!open_) return false;
  if (mailbox_->answered) {
    take_answer();
  } else if (process_.ended()) {
    give_up(FaultKind::crash, describe_exit(process_.wait()));
  } else if (Clock::now() - posted_at_ > milliseconds(limit_ms_)) {
    give_up(FaultKind::timeout, fmt::format("took over {} ms", limit_ms_));
  }
  return open_.has_value();
}

void BotHost::take_answer() {
  const Request request = *std::exchange(open_, std::nullopt);
  const Mailbox& answer = *mailbox_;
  if (request == Request::command) return;
  if (answer.verdict != Verdict::done) {
    // Trouble that would stop a run, such as a server that is down, costs a live game one seat.
    fault_ = {answer.verdict == Verdict::fault ? answer.fault : FaultKind::crash,
              std::string(answer.text.text())};
  } else if (request == Request::play) {
    action_ = answer.action;
    reads_keys_ = reads_keys_ || answer.reads_keys;
  } else if (request == Request::end) {
    notes_.log += answer.text.text();
    notes_.missed_moves = answer.missed_moves;
  }
}

void BotHost::take_output() {
  // One pipe's worth a call, so that a flood cannot hold up the game.
  std::array<char, output_limit> bytes;
  const ssize_t count = read(process_.reports(), bytes.data(), bytes.size());
  if (count <= 0 || notes_.log.size() >= output_limit) return;
  notes_.log.append(bytes.data(), std::min<std::size_t>(count, output_limit - notes_.log.size()));
}

void BotHost::give_up(FaultKind kind, std::string detail) {
  process_.kill();
  running_ = false;
  open_.reset();
  if (!fault_) fault_ = {kind, std::move(detail)};
}

}  // namespace agon::live
