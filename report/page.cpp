#include "report/page.h"

#include <boost/algorithm/hex.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/ranges.h>
#include <zlib.h>

namespace agon::report {
namespace {

constexpr std::string_view frame =
#include "report/page/report.html.inc"
    ;

constexpr std::string_view style =
#include "report/page/heat_map.css.inc"
#include "report/page/lookup.css.inc"
#include "report/page/player.css.inc"
#include "report/page/ratings.css.inc"
#include "report/page/report.css.inc"
    ;

// In order of name, as the build hashes them for the Content-Security-Policy.
constexpr std::string_view script =
#include "report/page/clip.js.inc"
#include "report/page/dom.js.inc"
#include "report/page/heat_map.js.inc"
#include "report/page/lookup.js.inc"
#include "report/page/main.js.inc"
#include "report/page/notes.js.inc"
#include "report/page/painter.js.inc"
#include "report/page/player.js.inc"
#include "report/page/ratings.js.inc"
    ;

std::string base64(std::string_view bytes) {
  using namespace boost::archive::iterators;
  using Letters = base64_from_binary<transform_width<const char*, 6, 8>>;
  std::string text(Letters(bytes.begin()), Letters(bytes.end()));
  return text.append((3 - bytes.size() % 3) % 3, '=');
}

}  // namespace

std::string packed(std::string_view bytes) {
  // Speed counts for more here than the last few bytes.
  constexpr int level = 4;
  uLongf size = compressBound(bytes.size());
  std::string deflated(size, 0);
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), level) != Z_OK) {
    throw std::bad_alloc();
  }
  return base64({deflated.data(), size});
}

std::string page_around(std::string_view summary, std::span<const std::string> clips) {
  const std::string script_hash = base64(boost::algorithm::unhex(std::string(AGON_SCRIPT_SHA256)));
  return fmt::format(fmt::runtime(frame), fmt::arg("style", style), fmt::arg("script", script),
                     fmt::arg("script_hash", script_hash), fmt::arg("summary", summary),
                     fmt::arg("clips", fmt::to_string(fmt::join(clips, "\n"))));
}

}  // namespace agon::report
