#include "bots/process/faults.h"

#include <fmt/format.h>

#include "os/fork.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::int64_t in_ms(Duration time) {
  return std::chrono::round<std::chrono::milliseconds>(time).count();
}

std::string allowance(const BotLimits& limits, Duration bank) {
  const std::string for_a_move = fmt::format("its {} ms for a move", limits.move_ms);
  if (limits.bank_ms == 0) return for_a_move;
  return fmt::format("{} and the {} ms left in its bank", for_a_move, in_ms(bank));
}

std::string explain(const std::optional<Silence>& silence, std::string_view awaited) {
  if (!silence) return "";
  if (!silence->unfinished_line.empty()) {
    return fmt::format(" It wrote '{}' with no newline after it.",
                       excerpt(silence->unfinished_line));
  }
  if (!silence->early_line.empty()) {
    return fmt::format(
        " It wrote '{}' before it had read the start message. Read each message first, and then "
        "reply to it.",
        excerpt(silence->early_line));
  }
  if (!silence->stray_line.empty()) {
    return fmt::format(" It wrote '{}', which is not {}.", excerpt(silence->stray_line), awaited) +
           (silence->waiting_for_input ? " If a reply followed, flush the output." : "");
  }
  return (silence->waiting_for_input ? " It was waiting for more input: reply to each start and "
                                       "turn, and flush the output."
                                     : "") +
         log_ending(silence->last_log_line);
}

}  // namespace

std::string log_ending(std::string_view last_line) {
  return last_line.empty() ? "" : fmt::format(" Its log ends with '{}'.", excerpt(last_line, 160));
}

Fault late_start(const BotLimits& limits, const std::optional<Silence>& silence) {
  return {FaultKind::timeout, fmt::format("was not ready within {} ms (--start-ms).{}",
                                          limits.start_ms, explain(silence, "a JSON object"))};
}

Fault late_move(const BotLimits& limits, Duration bank, const std::optional<Silence>& silence) {
  return {FaultKind::timeout, fmt::format("took longer than {}.{}", allowance(limits, bank),
                                          explain(silence, "a JSON object with an \"action\""))};
}

Fault ran_out_of_turn(const BotLimits& limits, Duration bank) {
  return {FaultKind::timeout, fmt::format("went on computing after its reply, for longer than {}.",
                                          allowance(limits, bank))};
}

Fault past_ceiling(Duration ceiling) {
  return {FaultKind::timeout,
          fmt::format("did not reply within the wall-clock ceiling of {} ms.", in_ms(ceiling))};
}

Fault out_of_memory(const BotLimits& limits) {
  return {FaultKind::memory,
          fmt::format("used more than its {} MiB of memory (--memory-mb).", limits.memory_mb)};
}

Fault overlong(std::string_view line, std::size_t limit_bytes) {
  return {FaultKind::bad_reply, fmt::format("wrote more than {} MiB with no newline: '{}'.",
                                            limit_bytes / mebibyte, excerpt(line, 40))};
}

Fault unasked_action(std::string_view line) {
  return {
      FaultKind::bad_reply,
      fmt::format("sent a second action for one turn, or one that was not asked for: '{}'. Send "
                  "exactly one for each turn.",
                  excerpt(trimmed(line)))};
}

Fault crashed(std::optional<int> wait_status, const BotLimits& limits,
              std::string_view last_log_line) {
  if (limits.sandbox && wait_status) wait_status = status_behind_shell(*wait_status);
  return {FaultKind::crash,
          (wait_status ? describe_exit(*wait_status) : "closed its standard output") + "." +
              log_ending(last_log_line)};
}

}  // namespace agon
