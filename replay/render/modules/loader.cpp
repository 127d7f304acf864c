#include <charconv>
#include <optional>

#include "replay/render/art.h"
#include "replay/render/modeller.h"
#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/text.h"

namespace agon::render {
namespace {

constexpr int reach = 2048;  // of a coordinate
constexpr int face_limit = 1 << 18;
constexpr int shape_limit = 4096;
constexpr int sprite_limit = 128;  // pixels each way

// The words of one line. Double quotes keep spaces.
class ArtLine {
 public:
  explicit ArtLine(std::string_view line) : rest_(line) {}

  [[nodiscard]] bool more() const { return !rest_.empty(); }

  std::string_view word(std::string_view what) {
    if (!more()) throw bad_input("{} is missing.", what);
    const bool quoted = rest_.front() == '"';
    const std::size_t end = quoted ? rest_.find('"', 1) : rest_.find_first_of(" \t");
    if (quoted && end == std::string_view::npos) throw bad_input("a closing \" is missing.");
    const std::string_view found = quoted ? rest_.substr(1, end - 1) : rest_.substr(0, end);
    rest_ = trimmed(rest_.substr(found.size() + (quoted ? 2 : 0)));
    return found;
  }

  int number(std::string_view what, int min = -reach, int max = reach) {
    return static_cast<int>(parse_integer(what, word(what), min, max));
  }

  // Braces evaluate from left to right.
  Point point() { return {number("x"), number("y"), number("z")}; }

  std::vector<Point> outline(int z) {
    std::vector<Point> points;
    while (more() || points.size() < 3) points.push_back({number("x"), number("y"), z});
    return points;
  }

  Paint paint() {
    Paint result;
    do {
      const std::string_view part = word("a colour");
      if (same_name(part, "glow")) {
        result.glows = true;
      } else if (part.ends_with('%')) {
        result.own_percent = parse_integer("a share", part.substr(0, part.size() - 1), 0, 200);
      } else {
        result.fixed = colour(part);
      }
    } while (more());
    return result;
  }

 private:
  static Colour colour(std::string_view text) {
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 6 || std::from_chars(text.data(), end, value, 16).ptr != end) {
      throw bad_input("'{}' is not a colour. Write one as ff9900, 100% or glow.", excerpt(text));
    }
    return rgb(value);
  }

  std::string_view rest_;
};

// Builds Art from its text, a line at a time. A line is a command, or a row of the open sprite.
class Loader {
 public:
  void read(std::string_view line) {
    if (line.starts_with('|')) return add_row(line.substr(1));
    end_sprite();
    ArtLine words(line);
    const Command command = choose_named("command", words.word("a command"), commands());
    (this->*command.read)(words);
    if (words.more()) throw bad_input("'{}' is one word too many.", excerpt(words.word("")));
    if (modeller_ && faces_ + modeller_->shape().faces.size() > face_limit) {
      throw bad_input("one text holds at most {} faces. Split it.", face_limit);
    }
  }

  Art finish() {
    end_sprite();
    end_shape();
    return std::move(art_);
  }

 private:
  struct Command {
    std::string_view name;
    void (Loader::*read)(ArtLine&);
  };
  static std::array<Command, 13> commands() {
    return {{{"shape", &Loader::shape},
             {"glyph", &Loader::glyph},
             {"paint", &Loader::paint},
             {"layer", &Loader::layer},
             {"vertex", &Loader::vertex},
             {"face", &Loader::face},
             {"polygon", &Loader::polygon},
             {"prism", &Loader::prism},
             {"ring", &Loader::ring},
             {"ball", &Loader::ball},
             {"tube", &Loader::tube},
             {"ink", &Loader::ink},
             {"sprite", &Loader::sprite}}};
  }

  Modeller& modeller() {
    if (!modeller_) throw bad_input("this belongs to a shape. Start one with 'shape NAME'.");
    return *modeller_;
  }

  void shape(ArtLine& words) {
    end_shape();
    const std::string_view name = words.word("the shape's name");
    if (std::ranges::count(art_.shapes, name, &Shape::name) > 0) {
      throw bad_input("there is already a shape called '{}'.", excerpt(name));
    }
    if (art_.shapes.size() == shape_limit) {
      throw bad_input("one text holds at most {} shapes. Split it.", shape_limit);
    }
    modeller_.emplace(name);
    named_vertices_.clear();
  }

  void end_shape() {
    if (!modeller_) return;
    faces_ += art_.shapes.emplace_back(std::move(*modeller_).finish()).faces.size();
    modeller_.reset();
  }

  void glyph(ArtLine& words) {
    const std::string_view style = words.word("'plain' or 'filled'");
    const bool filled =
        choose("glyph style", style, std::array<std::string_view, 2>{"plain", "filled"}) == 1;
    const auto next = [&] {
      const std::string_view text = words.word("a glyph (there is one, or one for each of 4 ways)");
      if (!std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
        throw bad_input("a glyph is made of printable ASCII characters.");
      }
      return Glyph{std::string(text), filled};
    };
    auto& glyphs = modeller().shape().glyphs;
    glyphs.fill(next());
    if (words.more()) std::generate(glyphs.begin() + 1, glyphs.end(), next);
  }

  void paint(ArtLine& words) { modeller().paint = words.paint(); }
  void layer(ArtLine& words) { modeller().layer = words.number("the layer", 0, 254); }
  void vertex(ArtLine& words) { named_vertices_.push_back(modeller().vertex(words.point())); }

  void face(ArtLine& words) {
    if (named_vertices_.empty()) throw bad_input("a face needs 'vertex' lines before it.");
    const int last = static_cast<int>(named_vertices_.size()) - 1;
    std::vector<int> corners;
    while (words.more() || corners.size() < 3) {
      corners.push_back(named_vertices_[words.number("a vertex number", 0, last)]);
    }
    modeller().face(corners);
  }

  void polygon(ArtLine& words) { modeller().polygon(words.outline(words.number("z"))); }

  void prism(ArtLine& words) {
    const int z = words.number("z");
    const int height = words.number("the height", 0);
    const int top_percent = words.number("the size of the top", 0, 100);
    modeller().prism(words.outline(z), height, top_percent);
  }

  void ring(ArtLine& words) {
    const Point centre = words.point();
    const int inner = words.number("the inner radius", 0);
    modeller().ring(centre, inner, words.number("the outer radius", inner));
  }

  void ball(ArtLine& words) {
    const Point centre = words.point();
    const auto radius = [&] { return words.number("a radius", 0); };
    modeller().ball(centre, {radius(), radius(), radius()});
  }

  void tube(ArtLine& words) {
    std::vector<Station> stations;
    while (words.more() || stations.size() < 2) {
      stations.push_back({{words.number("x"), words.number("y")},
                          words.number("a heading", -255, 255),
                          words.number("a radius", 0)});
    }
    modeller().tube(stations);
  }

  void ink(ArtLine& words) {
    const std::string_view key = words.word("the ink's character");
    if (key.size() != 1 || key == ".") throw bad_input("an ink is one character other than '.'.");
    inks_[static_cast<unsigned char>(key.front())] = words.paint();
  }

  void sprite(ArtLine& words) {
    modeller();
    pixel_ = words.number("the size of a pixel", 1, 64);
    thickness_ = words.number("the thickness", 0);
  }

  void add_row(std::string_view row) {
    if (pixel_ == 0) throw bad_input("a row of pixels must follow a 'sprite' line.");
    if (row.size() > sprite_limit || rows_.size() == sprite_limit) {
      throw bad_input("a sprite has at most {} pixels each way.", sprite_limit);
    }
    if (!rows_.empty() && row.size() != rows_.front().size()) {
      throw bad_input("this row has {} pixels, but the first has {}.", row.size(),
                      rows_.front().size());
    }
    for (const char key : row) {
      if (key == '.' || inks_[static_cast<unsigned char>(key)]) continue;
      throw bad_input("'{}' has no ink. Give it one, or use '.' for a clear pixel.",
                      printable({&key, 1}));
    }
    rows_.push_back(row);
  }

  void end_sprite() {
    if (!rows_.empty()) modeller().sprite(rows_, inks_, pixel_, thickness_);
    rows_.clear();
    pixel_ = 0;
  }

  Art art_;
  std::size_t faces_ = 0;
  std::optional<Modeller> modeller_;
  std::vector<int> named_vertices_;
  Modeller::Inks inks_;
  std::vector<std::string_view> rows_;
  int pixel_ = 0;  // 0 outside a sprite
  int thickness_ = 0;
};

}  // namespace

Art load_art(std::string_view text, std::string_view origin) {
  Loader loader;
  int number = 0;
  try {
    for (std::string_view line : split(without_byte_order_mark(text), '\n')) {
      ++number;
      line = trimmed(line);
      if (!line.empty() && !line.starts_with('#')) loader.read(line);
    }
    return loader.finish();
  } catch (const Error& error) {
    throw error.within(fmt::format("{}, line {}", origin, number));
  }
}

}  // namespace agon::render
