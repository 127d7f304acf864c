#include "replay/viewer/console/console.h"

#include <fmt/ranges.h>

#include "os/user_folders.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon::viewer {
namespace {

constexpr auto fifo_interval = std::chrono::milliseconds(50);

Path path_in(std::string_view text) {
  if (text.empty()) throw BadSyntax{};
  return text.starts_with("~/") ? home_folder() / text.substr(2) : Path(text);
}

}  // namespace

Console::Console() {
  commands.add("quit", "quit: stop and leave", [this](Arguments arguments) {
    arguments.require_none();
    quitting = true;
    return "";
  });
  commands.add("source", "source FILE: run a file of commands",
               [this](Arguments file) { return run_file(find_file(path_in(file.text))); });
  commands.add("path", "path [DIR:DIR...]: show or set where source looks for files",
               [this](Arguments arguments) { return change_path(arguments); });
  commands.add("cmdfifo", "cmdfifo PATH: take commands from a fifo, and make it if need be",
               [this](Arguments arguments) { return open_fifo(arguments); });
}

std::string Console::start(std::string_view name, const ConsoleOptions& options) {
  const Path usual = config_folder() / fmt::format("{}.rc", name);
  std::error_code unknown;
  std::string said;
  if (options.config || (!options.no_config && exists(usual, unknown))) {
    said = run_file(options.config.value_or(usual));
  }
  for (const std::string& line : options.commands) {
    if (quitting) break;
    try {
      add_line(said, commands.run(line));
    } catch (const Error& error) {
      throw error.within(fmt::format("'{}'", excerpt(line)));
    }
  }
  return said;
}

void Console::run(std::string_view line) {
  try {
    overlay.say(commands.run(line));
  } catch (const Error& error) {
    overlay.say(error.what(), ink::warning);
  }
}

std::string Console::run_file(const Path& file) {
  std::error_code unknown;
  if (file_size(file, unknown) == 0) return {};
  // Reading a fifo or a terminal would stop the game.
  if (is_other(file, unknown)) throw bad_input("{} is not a plain file.", file.string());
  const std::string text = read_text(file, "a file of commands");
  std::string said;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    if (quitting) break;
    ++number;
    try {
      add_line(said, commands.run(line));
    } catch (const Error& error) {
      throw error.within(fmt::format("{}:{}", file.string(), number));
    }
  }
  return said;
}

Path Console::find_file(const Path& name) const {
  std::error_code unknown;
  for (const Path& folder : folders_) {
    if (exists(folder / name, unknown)) return (folder / name).lexically_normal();
  }
  throw bad_input("there is no file {}. Check its name, or add its folder with path.",
                  name.string());
}

std::string Console::change_path(Arguments arguments) {
  std::vector<Path> folders;
  for (const std::string_view folder : split(arguments.text, ':')) {
    folders.push_back(path_in(trimmed(folder)));
  }
  if (!folders.empty()) {
    folders_ = std::move(folders);
    return {};
  }
  std::vector<std::string> names(folders_.begin(), folders_.end());
  return fmt::format("path {}", fmt::join(names, ":"));
}

std::string Console::open_fifo(Arguments arguments) {
  const Path path = absolute(path_in(arguments.text)).lexically_normal();
  if (!fifo_ || fifo_->path() != path) fifo_ = std::make_unique<Fifo>(path);
  return {};
}

bool Console::wait(Screen& screen, Clock::time_point deadline,
                   const std::function<void(Key)>& press) {
  bool changed = overlay.expire();
  std::optional<Key> pressed = screen.next_key(std::min(deadline, Clock::now() + fifo_interval));
  // Keys that are already waiting go before the next frame, but a flood of them does not.
  for (int taken = 1; pressed; pressed = screen.next_key({}), ++taken) {
    changed = true;
    if (pressed == key::close) {
      quitting = true;
    } else if (pressed == key::redraw) {
      continue;
    } else if (prompt_) {
      edit_prompt(*pressed);
    } else if (!overlay.take_key(*pressed)) {
      pressed == ':' ? open_prompt() : press(*pressed);
    }
    if (quitting || taken >= 256) break;
  }
  if (!fifo_) return changed;
  for (const std::string& line : fifo_->take_lines(line_limit)) {
    if (!quitting) run(line);
    changed = true;
  }
  return changed;
}

void Console::edit_prompt(Key pressed) {
  std::string& line = *prompt_;
  if (pressed == key::enter) {
    last_typed_ = line;
    prompt_.reset();
    run(last_typed_);
  } else if (pressed == key::escape || (pressed == key::backspace && line.empty())) {
    prompt_.reset();
  } else if (pressed == key::backspace) {
    line.resize(first_characters(line, character_count(line) - 1).size());
  } else if (pressed == key::up) {
    line = last_typed_;
  } else if (is_character(pressed) && line.size() <= line_limit) {
    line += key_name(pressed);
  }
}

void Console::draw(Screen& screen, Size size) {
  overlay.draw(screen, size);
  if (!prompt_) return;
  const int y = size.height - 1;
  const int hidden = character_count(*prompt_) + 3 - size.width;
  const std::string shown = prompt_->substr(first_characters(*prompt_, hidden).size());
  screen.fill({0, y, size.width, 1}, ink::dark);
  screen.text(screen.text(0, y, ":" + shown), y, " ", {.behind = ink::bright});
}

}  // namespace agon::viewer
