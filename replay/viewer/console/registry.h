#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace agon::viewer {

inline constexpr std::size_t label_limit = 31;
inline constexpr std::size_t help_limit = 127;
inline constexpr std::size_t line_limit = 255;

// Thrown by a handler that does not understand its arguments. The user then gets its help string.
struct BadSyntax {};

// What follows the label.
struct Arguments {
  std::string_view text;

  // Split at blanks. Throws BadSyntax unless there are `least` to `most` of them.
  [[nodiscard]] std::vector<std::string_view> words(std::size_t least, std::size_t most) const;
  void require_none() const;
};

// Throws BadSyntax for a word that is not a whole number, and bad input for one out of range.
int number_in(std::string_view what, std::string_view word, int min, int max);
// Throws BadSyntax for anything but "on" or "off".
bool is_on(std::string_view word);

// Returns what to tell the user, if anything. Fails by throwing an Error or BadSyntax.
using Handler = std::function<std::string(Arguments)>;

// The commands of a viewer or a live game. It starts with `help`.
class CommandRegistry {
 public:
  CommandRegistry();
  CommandRegistry(const CommandRegistry&) = delete;

  // Throws bad input for a label that is taken or is not one word, or for text over the limits.
  void add(std::string_view label, std::string_view help, Handler handler);

  // Skips a blank line and a comment. Throws an Error for a command that is unknown, has bad syntax
  // or fails. A handler may run more commands.
  std::string run(std::string_view line);

 private:
  struct Entry {
    std::string help;
    Handler handler;
  };

  [[nodiscard]] const Entry& find(std::string_view label) const;
  [[nodiscard]] std::string help(Arguments arguments) const;

  std::map<std::string, Entry, std::less<>> entries_;
  int depth_ = 0;
};

// Adds text, if there is any, on a line of its own.
void add_line(std::string& lines, std::string_view more);

}  // namespace agon::viewer
