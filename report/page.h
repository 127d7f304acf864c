#pragma once

#include <span>
#include <string>

namespace agon::report {

// Compressed and in base64, whose letters mean nothing in HTML. Users' text reaches a page in no
// other form.
std::string packed(std::string_view bytes);

// The whole HTML file around packed data: the summary, then a clip for each match that it lists.
std::string page_around(std::string_view summary, std::span<const std::string> clips);

}  // namespace agon::report
