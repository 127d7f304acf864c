#pragma once

#include <span>
#include <string_view>

namespace agon::fuzz {

// A parser, and what is done with its result. None starts a program or loads a plugin, and all
// files and sockets are in a temporary folder.
struct Target {
  std::string_view name;
  void (*read)(std::string_view input);

  // False if the input is refused with an Error. Any other way to fail is a finding.
  [[nodiscard]] bool accepts(std::string_view input) const;
};

std::span<const Target> targets();

}  // namespace agon::fuzz
