#include "command/command.h"

#include "runtime/output.h"

namespace agon {

void Options::add(std::string_view usage, std::string_view help, Take take) {
  all_.push_back({std::string(usage), std::string(help), std::move(take)});
}

double Options::parse_real(std::string_view name, const std::string& text, double min, double max) {
  const double number = agon::parse_real(name, text);
  if (number >= min && number <= max) return number;
  throw bad_input("{} is '{}', but must be a number from {} to {}.", name, excerpt(text), min, max);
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

void Command::print_either(const Json& data, std::string_view text) const {
  json ? print_json(data) : fmt::print("{}", text);
}

}  // namespace agon
