#include "replay/viewer/viewpoint.h"

#include "runtime/text.h"

namespace agon::viewer {
namespace {

void aim_camera(Look& look, Arguments arguments, int seats) {
  const std::vector<std::string_view> words = arguments.words(1, 2);
  const bool alone = words.size() == 1;
  if (alone && (same_name(words[0], "top") || same_name(words[0], "3d"))) {
    look.tilted = same_name(words[0], "3d");
    return;
  }
  if (is_on(words[0]) == alone) throw BadSyntax{};
  look.follow = alone ? -1 : number_in("the seat", words[1], 0, seats - 1);
  look.centred = !alone;
}

}  // namespace

void Viewpoint::add_commands(CommandRegistry& commands, int seats) {
  commands.add("camera", "camera on N|off|top|3d: keep seat N in the middle, or choose the camera",
               [this, seats](Arguments arguments) {
                 aim_camera(look, arguments, seats);
                 return "";
               });
  commands.add("colors", "colors on|off: use colour", [this](Arguments arguments) {
    coloured = is_on(arguments.text);
    return "";
  });
  commands.add("panel", "panel on|off: show the panel of names and scores",
               [this](Arguments arguments) {
                 panel = is_on(arguments.text);
                 return "";
               });
  commands.add("seat", "seat N|all: show only what seat N can see",
               [this, seats](Arguments arguments) {
                 seat = same_name(arguments.text, "all")
                            ? whole_state
                            : number_in("the seat", arguments.text, 0, seats - 1);
                 return "";
               });
}

}  // namespace agon::viewer
