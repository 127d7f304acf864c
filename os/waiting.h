#pragma once

#include <poll.h>

#include <chrono>
#include <optional>
#include <span>
#include <string_view>

#include "os/files.h"

// For a loop that serves several pipes or sockets against the clock.
namespace agon {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;

// poll(2). A signal only ends the wait early.
void wait_for_any(std::span<pollfd> sources, Duration patience);

// What can be read now, valid until the next call. At the end of the stream it closes the pipe.
std::string_view read_ready(Descriptor& pipe);

// Up to `most` bytes from a descriptor that never blocks. Nothing at the end of the stream.
std::optional<std::string> read_some(int descriptor, std::size_t most);
// Writes what a pipe that never blocks has room for, and returns the rest. If the reader has gone,
// there is no rest.
std::string_view write_ready(const Descriptor& pipe, std::string_view bytes);

// How much has been written to a pipe and not yet read.
std::size_t unread_bytes(const Descriptor& pipe);

}  // namespace agon
