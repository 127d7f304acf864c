#pragma once

#include "games/trek/console/client_state.h"
#include "games/trek/helm.h"
#include "games/trek/server/link.h"
#include "replay/viewer/screen.h"

namespace agon::shared_trek {

// One player's terminal: keys go to the master, and its views come to the screen.
class PlayerConsole {
 public:
  PlayerConsole(viewer::Screen& screen, Link& link, ClientState& state,
                std::string_view rules_page);

  // Until the player quits or the master sends them away, and then returns its reason. Throws an
  // Error if the master is lost.
  std::optional<std::string> run();

 private:
  enum class Page { bridge, players, help };

  void receive();
  // Returns false for a key that quits.
  bool press(viewer::Key pressed);
  bool scroll(viewer::Key pressed);

  void draw();
  void draw_header(int width);
  void draw_bridge(viewer::Rectangle area);
  void draw_help(viewer::Rectangle area);
  void draw_keys(viewer::Rectangle area);

  viewer::Screen& screen_;
  Link& link_;
  ClientState& state_;
  live::TrekHelm helm_;
  std::optional<std::string> farewell_;
  Page page_ = Page::bridge;
  std::size_t zoom_ = 0;
  std::vector<std::string> help_;
  int help_top_ = 0;
  int help_rows_ = 0;
};

}  // namespace agon::shared_trek
