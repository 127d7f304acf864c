#pragma once

#include <semaphore.h>

#include <atomic>

#include "bots/entrant.h"
#include "live/key_queue.h"
#include "runtime/error.h"
#include "runtime/match.h"

namespace agon::live {

enum class Request : std::uint8_t { load, start, play, command, end };
enum class Verdict : std::uint8_t { done, fault, error, bad_syntax };

// Memory that a live game shares with the process of one bot. It belongs to that process from when
// `posted` rises until `answered` is set. The game's Config and State follow it.
struct alignas(64) Mailbox {
  using Text = FixedString<1 << 17>;

  sem_t posted;
  std::atomic<bool> answered;

  Request request;
  bool try_out;
  int seat;
  int tick;
  Seed seed;
  std::uint64_t match_id;
  Placing placing;
  KeyQueue keys;

  Verdict verdict;
  FaultKind fault;
  ExitCode code;
  ActionBits action;
  bool reads_keys;
  int missed_moves;

  // Lists end each item with a zero byte.
  //            text, asked    text, answered    more, answered
  //   load                    labels and helps  bots' names
  //   start    seats' names
  //   command  the line       the reply         lines to run
  //   end                     the log
  Text text;
  Text more;

  std::byte* config() { return reinterpret_cast<std::byte*>(this + 1); }
  std::byte* state(const Simulation& like) { return config() + like.game().config_type->size; }
};

inline void write(Mailbox::Text& into, std::string_view text) {
  into.clear();
  into.append(text);
}

inline void write_list(Mailbox::Text& into, std::span<const std::string> items) {
  into.clear();
  for (const std::string& item : items) into.append({item.c_str(), item.size() + 1});
}

// Answers requests until it is killed. Without `plays`, it only runs a plugin's commands.
[[noreturn]] void serve_bot(Mailbox& mailbox, const Simulation& like, const Entrant& entrant,
                            const BotLimits& limits, bool plays);

}  // namespace agon::live
