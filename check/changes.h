#pragma once

#include "check/bytes.h"
#include "check/flatten.h"

// Each state as edits to the words of the one before. Only the writer needs to know the type: it
// uses it to line up the items of lists, so that a snake's step is a new head and not a new body.
namespace agon {

// Writes a state by walking its type. `written_` moves through the new words and never goes back,
// while `cursor_` follows the reader's place in the old ones, and jumps wherever a list has gained
// or lost items. Any way of lining the two up reads back the same; a good one is only shorter.
class ChangeWriter {
 public:
  explicit ChangeWriter(const Type& type) : shape_(type) {}

  // The next state will be the first of a match.
  void restart() { now_.clear(); }
  void add(Value state, std::string& out);

 private:
  struct Shape {
    explicit Shape(const Type& described);

    const Type* type;
    std::vector<Shape> parts;  // the fields, or the item
    int width = 0;             // in words; 0 if that varies
  };

  // These take the place of a value in the old words, and return its end.
  std::size_t follow(const Shape& shape, std::size_t from);
  [[nodiscard]] std::size_t skip(const Shape& shape, std::size_t from) const;

  void line_up_items(std::size_t width, std::size_t from, std::size_t old_count, std::size_t count);
  [[nodiscard]] std::size_t likeness(std::size_t from, std::size_t at, std::size_t width) const;
  // Writes the next `count` words in terms of the old ones at `from`.
  void derive(std::size_t from, std::size_t count);
  // The same for as many of `count` items as have not changed, and returns how many that is.
  std::size_t keep_same_items(std::size_t width, std::size_t from, std::size_t count);
  void move_cursor_to(std::size_t from);
  void put_edit(int kind, std::uint64_t amount);

  Shape shape_;
  FlatValue old_;
  FlatValue now_;
  std::string* out_ = nullptr;
  std::size_t written_ = 0;  // of the new words
  std::size_t cursor_ = 0;   // in the old ones
  std::size_t kept_ = 0;     // words copied since the last edit
};

class ChangeReader {
 public:
  explicit ChangeReader(std::string_view changes) : edits_(changes) {}

  // Valid until the next call. Throws bad input if there is no next state.
  const FlatValue& next();

 private:
  ByteReader edits_;
  FlatValue old_;
  FlatValue now_;
};

}  // namespace agon
