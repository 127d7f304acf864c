#pragma once

#include <fmt/format.h>

#include "bots/process/program.h"
#include "bots/process/running_bot.h"

namespace agon {

// A bot that is a program which speaks JSON lines.
class ProcessBot final : public Bot {
 public:
  // Throws bad input if the spec is wrong.
  ProcessBot(BotContext& context, Entrant entrant);
  ~ProcessBot() override;

  void try_out(const Simulation& simulation) override;
  void start(const Seating& seating) override;
  ActionBits play(const void* view, int tick) override;
  [[nodiscard]] bool remote() const override { return true; }
  ActionBits await() override { return running_->await(); }
  BotNotes end(int rank, std::int64_t score) override;

 private:
  void launch(const Seating& seating);
  void get_ready(const Seating& seating);
  void stop();
  [[nodiscard]] std::string_view message() const { return {message_.data(), message_.size()}; }

  BotContext& context_;
  Program program_;
  Log log_;
  std::optional<RunningBot> running_;
  bool may_log_at_end_ = true;
  const Simulation* simulation_ = nullptr;
  int seat_ = 0;
  fmt::memory_buffer message_;
};

}  // namespace agon
