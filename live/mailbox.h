#pragma once

#include <atomic>

#include "bots/context.h"
#include "live/hooks.h"
#include "os/shared_memory.h"
#include "runtime/error.h"
#include "runtime/match.h"

namespace agon::live {

enum class Request : std::uint8_t { load, start, play, command, end };
enum class AnswerKind : std::uint8_t { done, fault, error, bad_syntax };

// Memory that a live game shares with the process of one bot, with room for one request and its
// answer. The game fills in a request and posts it. From then until `answered` is set, only the
// bot's process touches the rest, so no field needs a lock. The game never waits on the bot: it
// looks at `answered` when it suits it. A game's Config and State are plain bytes with no pointers,
// so they cross as they are.
struct Mailbox : SharedWithForks<Mailbox> {
  using Text = FixedString<1 << 18>;
  static constexpr int most_log_kb = 250;  // so that a log fits in one

  explicit Mailbox(const Simulation& like)
      : config(like.game().config_type->size), state(like.state().size()) {}

  Semaphore posted;
  std::atomic<bool> answered = true;
  static_assert(std::atomic<bool>::is_always_lock_free, "a lock would not work across processes");

  Request request{};
  SharedBlock config;
  SharedBlock state;
  bool plays = false;  // otherwise it only runs commands
  bool try_out = false;
  int seat = 0;
  int tick = 0;
  Seed seed = 0;
  std::uint64_t match_id = 0;
  Placing placing;
  KeyQueue keys;

  AnswerKind answer_kind{};
  FaultKind fault{};
  ExitCode code{};
  ActionBits action = 0;
  bool reads_keys = false;
  int missed_moves = 0;

  //            text, asked          text, answered    more, answered
  //   load                          labels and helps  bots' names
  //   start    seats' names
  //   command  label and arguments  the reply         lines to run
  //   end                           the log           its ticks, and the series
  Text text;
  Text more;
};

// A list ends each item with a zero byte.
void write_list(Mailbox::Text& into, std::span<const std::string> items);
std::vector<std::string> read_list(const Mailbox::Text& text);

// The bot's side. It answers requests until it is killed.
[[noreturn]] void serve_bot(Mailbox& mailbox, BotContext& context, const Simulation& like,
                            const Entrant& entrant);

}  // namespace agon::live
