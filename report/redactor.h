#pragma once

#include <span>
#include <string>
#include <vector>

#include "bots/entrant.h"

namespace agon::report {

// Takes out of specs, logs and faults what should not be shared: home folders, the bots' own
// folders, and the credentials in their specs.
class Redactor {
 public:
  explicit Redactor(std::span<const Entrant> bots);

  [[nodiscard]] std::string operator()(std::string text) const;

 private:
  struct Rule {
    std::string secret;
    std::string stand_in;
    bool is_folder = false;

    auto operator<=>(const Rule&) const = default;
  };

  void hide_folder(const Path& folder, std::string stand_in);
  void hide_url_secrets(std::string_view word);
  void hide_named_secrets(std::span<const std::string> words);
  void hide_value(std::string_view value);

  std::vector<Rule> rules_;  // the longest secret first
};

}  // namespace agon::report
