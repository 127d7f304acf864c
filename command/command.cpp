#include "command/command.h"

#include <charconv>

namespace agon {

void Options::add(std::string_view usage, std::string_view help, Take take) {
  all_.push_back({std::string(usage), std::string(help), std::move(take)});
}

void Options::real(std::string_view usage, double& into, double min, double max,
                   std::string_view help) {
  add(usage, help, [&into, min, max, name = name_in(usage)](const std::string& value) {
    const char* end = value.data() + value.size();
    const auto [stop, failure] = std::from_chars(value.data(), end, into);
    if (failure == std::errc{} && stop == end && into >= min && into <= max) return;
    throw bad_input("{} is '{}', but must be a number from {} to {}.", name, excerpt(value), min,
                    max);
  });
}

void Options::flag(std::string_view usage, bool& into, std::string_view help) {
  add(usage, help, [&into](const std::string&) { into = true; });
}

std::string Options::name_in(std::string_view usage) {
  std::string name(split(split(usage, ' ').front(), ',').back());
  if (name.ends_with("...")) name.resize(name.size() - 3);
  std::erase_if(name, [](char letter) { return letter == '[' || letter == ']'; });
  return name;
}

}  // namespace agon
