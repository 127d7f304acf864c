#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "runtime/files.h"

// Counting instructions without hardware counters. Valgrind's tool callgrind runs a program on a
// simulated CPU, so a count depends on the code and its input, and not on the machine's load.
namespace agon {

// Throws an Error that says how to install valgrind, if it is missing.
void require_valgrind();

// Runs this program again under callgrind, to its end. The counts are kept in `folder`. Throws an
// Error with the last of its messages if it fails.
void run_self_under_callgrind(const std::vector<std::string>& arguments, const Path& folder);

// The other side of that call: the program asks callgrind to write its count to a file, and reads
// the file back. Until there is a Callgrind nothing is counted, and the program runs much faster.
class Callgrind {
 public:
  explicit Callgrind(Path folder);

  // The instructions that all threads execute during `work`.
  std::int64_t count(const std::function<void()>& work);

  // Stops counting the calling thread, or goes on with it.
  static void toggle();

  // Such as "x86-64 AVX2". Libraries choose their code by what the simulated CPU offers.
  static std::string cpu();

 private:
  std::int64_t read_next_count();

  Path folder_;
  int counts_read_ = 0;
};

}  // namespace agon
