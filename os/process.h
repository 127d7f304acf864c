#pragma once

#include "os/files.h"
#include "os/keeper.h"
#include "os/usage.h"
#include "os/waiting.h"

namespace agon {

// Throws an Error if the command's first word leads to nothing that can be run.
void require_program(const CommandLine& command);

// A program under a keeper, with a pipe for each of its standard streams. No pipe ever blocks.
class Process {
 public:
  static constexpr int descriptors_held = 4;

  // Throws an Error if the machine is short of descriptors or processes.
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  ~Process() { kill(); }

  // Returns once the program and all that it started are gone.
  void kill();

  // Ends all that runs under the keeper but these. Returns whether they are all that is left.
  [[nodiscard]] bool kill_all_but(std::span<const pid_t> spared) const;

  // The program's wait status, if it exits within `patience`. Throws an Error if it never ran.
  std::optional<int> wait_status(Duration patience);

  // Until there is something to read from `output` or `errors`.
  void wait_for_output(Duration patience) const;

  [[nodiscard]] Usage usage() const { return usage_below(keeper_); }

  // Whether, with this one kept, there are descriptors left to start `count` more.
  [[nodiscard]] bool leaves_room_for(int count) const;

  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  std::string program_;
  Descriptor socket_;
  pid_t keeper_ = 0;
};

}  // namespace agon
