#pragma once

#include "runtime/shape.h"

namespace agon::render {

// Throws bad input that names `origin` and the line. docs/rendering.md gives the format.
Art load_art(std::string_view text, std::string_view origin);

}  // namespace agon::render
