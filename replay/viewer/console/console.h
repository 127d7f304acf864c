#pragma once

#include "os/fifo.h"
#include "replay/viewer/console/overlay.h"
#include "replay/viewer/console/registry.h"

namespace agon::viewer {

struct ConsoleOptions {
  std::optional<Path> config;  // in place of the usual file
  bool no_config = false;
  std::vector<std::string> commands;
};

// The four routes by which commands come: a config file, arguments, the `:` prompt and a fifo. It
// adds `quit`, `source`, `path` and `cmdfifo` to its registry.
class Console {
 public:
  Console();

  CommandRegistry commands;
  Overlay overlay;
  bool quitting = false;

  // Runs the config file, which is usually ~/.config/agon/NAME.rc, and then the arguments. Returns
  // what they had to say, or throws at the first that fails.
  std::string start(std::string_view name, const ConsoleOptions& options);
  // Shows the command's answer or its failure.
  void run(std::string_view line);

  void open_prompt(std::string text = "") { prompt_ = std::move(text); }
  // A prompt or a page is open, and the game should wait.
  [[nodiscard]] bool busy() const { return prompt_ || overlay.has_page(); }

  // Waits a short while at most, runs what came through the fifo, and passes on the keys that are
  // not for the prompt or a page. Returns true if the screen may have to be drawn again.
  bool wait(Screen& screen, Clock::time_point deadline, const std::function<void(Key)>& press);
  // Over everything else. The prompt takes the last row.
  void draw(Screen& screen, Size size);

 private:
  std::string run_file(const Path& file);
  [[nodiscard]] Path find_file(const Path& name) const;
  std::string change_path(Arguments arguments);
  std::string open_fifo(Arguments arguments);
  void edit_prompt(Key pressed);

  std::vector<Path> folders_{"."};
  std::unique_ptr<Fifo> fifo_;
  std::optional<std::string> prompt_;
  std::string last_typed_;
};

}  // namespace agon::viewer
