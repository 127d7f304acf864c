#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "runtime/json.h"

namespace agon {

void print_json(const Json& json);

// Makes each line safe for a terminal, and ends each with a newline.
std::string printable_lines(std::string_view text);

// Breaks safe text into lines of 80 columns, and ends it with a newline.
std::string paragraph(std::string_view text);

// Rounded to so many places, and never "-0".
std::string decimal(double value, int places);

// Streams many lines to standard output. With --json they become the items of one JSON list.
class LineOutput {
 public:
  explicit LineOutput(bool as_list) : as_list_(as_list) {}

  // Where to append the next line.
  fmt::memory_buffer& next();
  void finish();

 private:
  void flush();

  bool as_list_;
  bool empty_ = true;
  fmt::memory_buffer pending_;
};

// Aligned columns. Cells are made safe for a terminal.
class TextTable {
 public:
  // A letter for each column: 'l' for left, 'r' for right.
  explicit TextTable(std::string_view alignment) : alignment_(alignment) {}

  void add(std::vector<std::string> cells);
  [[nodiscard]] std::string text() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace agon
