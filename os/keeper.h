#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <span>
#include <string>

#include "os/command_line.h"

// A keeper is a small process between agon and a program. It adopts whatever the program orphans,
// and kills all of it once the program exits or agon's end of their socket closes, as it does
// however agon ends. It and the program are out of reach of the terminal and its Ctrl-C.
namespace agon {

class FileWatch;

struct Launch {
  CommandLine command;
  std::optional<uid_t> user;  // and group
  bool empty_environment = false;
  std::map<std::string, std::string> variables;  // set in its environment, empty or not
  // It times others by the wall clock, so it and they must run as soon as they are woken.
  bool keeps_time = false;
  std::string attachment;  // a few kilobytes that the program can read from attachment_descriptor
  FileWatch* watch = nullptr;  // the keeper logs there which files the program uses
};

inline constexpr int attachment_descriptor = 4;

// What a keeper sends when the program is over.
struct Ending {
  int start_error = 0;  // an errno, if the program never ran
  int wait_status = 0;
};

// Runs in a forked child with every signal blocked. `descriptors` are, in rising order, the
// program's standard input, output and error, the socket, and the attachment if there is one.
[[noreturn]] void keep(const Launch& launch, std::span<const int> descriptors) noexcept;

}  // namespace agon
