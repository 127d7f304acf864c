#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/burger/level_draft.h"

namespace agon::burger {
namespace {

using Text = std::string_view;

constexpr Text blanks = " \t\r";

constexpr char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_word(Text text, Text word) { return std::ranges::equal(text, word, {}, lower); }

Text trimmed(Text text) {
  text = text.substr(0, text.find_last_not_of(blanks) + 1);
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

// Removes the text up to the first of `ends`, and that character, and returns the text.
Text take_until(Text& text, Text ends) {
  const Text taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

// Messages never quote the file, so they are safe to print whatever it holds.
class LevelReader {
 public:
  LevelReader(Text text, Level& level) : unread_(text), level_(level) {}

  Problem read() {
    if (Problem problem = read_heading()) return problem;
    for (int y = 0; y < level_height; ++y) {
      if (Problem problem = read_row(y)) return problem;
    }
    while (next_line()) {
      if (Problem problem = read_item()) return problem;
    }
    if (!has_chef_) return refuse("the file ends with no chef. Add `chef X Y`.");
    if (!has_treat_) return refuse("the file ends with no treat. Add `treat X Y`.");
    if (level_.doors.size() < 2)
      return refuse("the file ends with fewer than 2 doors. Add `door X Y`.");
    if (draft_.slices.empty()) return refuse("the file ends with no slice. Add `slice KIND X Y`.");
    return complete_level(draft_, level_);
  }

 private:
  template <class... Parts>
  Problem refuse(const Parts&... parts) const {
    return at_line(std::max(number_, 1), parts...);
  }

  // Moves to the next line that is neither blank nor a comment.
  bool next_line() {
    while (!unread_.empty()) {
      ++number_;
      line_ = trimmed(take_until(unread_, "\n"));
      if (!line_.empty() && !line_.starts_with('#')) return true;
    }
    line_ = {};
    return false;
  }

  Text take_word() {
    const Text word = take_until(line_, blanks);
    line_ = trimmed(line_);
    return word;
  }

  bool take_number(std::int16_t& number) {
    const Text word = take_word();
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc{} && end == word.data() + word.size();
  }

  bool next_line_begins(Text keyword) { return next_line() && is_word(take_word(), keyword); }

  Problem read_heading() {
    if (!next_line_begins("burger-level") || line_ != "1")
      return refuse("a level file must begin with `burger-level 1`.");
    if (!next_line_begins("name") || line_.empty()) return refuse("expected `name TEXT`.");
    if (std::ssize(line_) > level_.name.capacity)
      return refuse("the name is too long. The limit is ", level_.name.capacity, " bytes.");
    if (std::ranges::any_of(line_, [](unsigned char byte) { return byte < ' ' || byte == 127; }))
      return refuse("the name has a control character. Remove it.");
    level_.name = line_;
    if (!next_line_begins("grid") || !line_.empty()) return refuse("expected `grid`.");
    return {};
  }

  Problem read_row(int y) {
    if (!next_line()) return refuse("the file ends after ", y, " of the grid's 16 rows.");
    if (const std::size_t x = line_.find_first_not_of(".=Hh+_"); x != Text::npos) {
      return refuse("character ", x + 1, " is not a tile, but this is row ", y + 1,
                    " of the grid's 16. The tiles are . = H + and _.");
    }
    if (line_.size() != level_width)
      return refuse("this row has ", line_.size(), " tiles, but must have 23.");
    level_.grid[y] = line_;
    std::ranges::replace(level_.grid[y], 'h', 'H');
    draft_.row_lines[y] = number_;
    return {};
  }

  Problem read_item() {
    const Text keyword = take_word();
    if (is_word(keyword, "chef")) return read_only("chef", has_chef_, level_.chef);
    if (is_word(keyword, "treat")) return read_only("treat", has_treat_, level_.treat);
    if (is_word(keyword, "slice")) return read_slice();
    if (is_word(keyword, "door")) {
      if (level_.doors.full()) return refuse("a level has at most 4 doors. Remove this one.");
      return read_floor_tile("door", level_.doors.push_back({}));
    }
    return refuse("expected `chef`, `treat`, `door` or `slice` after the grid's 16 rows.");
  }

  Problem read_only(Text what, bool& seen, Tile& tile) {
    if (std::exchange(seen, true)) return refuse("a level has one ", what, ". Remove this one.");
    return read_floor_tile(what, tile);
  }

  Problem read_tile(Tile& tile) {
    if (!take_number(tile.x) || !take_number(tile.y) || !line_.empty() || tile.x < 0 ||
        tile.x >= level_width || tile.y < 0 || tile.y >= level_height) {
      return refuse("the line must end with X (0 to 22) and Y (0 to 15).");
    }
    return {};
  }

  Problem read_floor_tile(Text what, Tile& tile) {
    if (Problem problem = read_tile(tile)) return problem;
    if (level_.floor(tile.x, tile.y)) return {};
    return refuse("the ", what, " is not on floor. Tile ", tile.x, " ", tile.y, " must be = or +.");
  }

  Problem read_slice() {
    if (draft_.slices.full()) return refuse("a level has at most 40 slices. Remove this one.");
    const Text word = take_word();
    const auto kinds = names_of(SliceKind{});
    const auto* kind = std::ranges::find_if(kinds, [&](Text name) { return is_word(word, name); });
    if (kind == kinds.end())
      return refuse("a slice's kind is top, lettuce, tomato, cheese, meat or bottom.");
    const DraftSlice slice{.kind = static_cast<SliceKind>(kind - kinds.begin()), .line = number_};
    return read_tile(draft_.slices.push_back(slice).tile);
  }

  Text unread_;
  Text line_;  // what is left of it
  int number_ = 0;
  Level& level_;
  Draft draft_;
  bool has_chef_ = false;
  bool has_treat_ = false;
};

}  // namespace

Problem parse_level(std::string_view text, Level& level) {
  constexpr Text byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  level = {};
  return LevelReader(text, level).read();
}

}  // namespace agon::burger
