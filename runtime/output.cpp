#include "runtime/output.h"

#include <fmt/format.h>

#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon {

void print_json(const Json& json) { fmt::print("{}\n", json_text(json)); }

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (const std::string_view line : split(text, '\n')) shown += printable(line) + '\n';
  return shown;
}

std::string paragraph(std::string_view text) {
  constexpr int columns = 80;
  std::string lines;
  int used = 0;
  for (const std::string_view word : split(text, ' ')) {
    const bool fits = used + width_of(word) <= columns;
    if (!lines.empty()) lines += fits ? ' ' : '\n';
    used = (fits ? used : 0) + width_of(word) + 1;
    lines += word;
  }
  return lines + '\n';
}

std::string decimal(double value, int places) {
  const std::string text = fmt::format("{:.{}f}", value, places);
  return text.find_first_not_of("-0.") == std::string::npos && text[0] == '-' ? text.substr(1)
                                                                              : text;
}

fmt::memory_buffer& LineOutput::next() {
  constexpr std::size_t block_bytes = 65'536;
  if (pending_.size() >= block_bytes) flush();
  if (as_list_) pending_.push_back(empty_ ? '[' : ',');
  empty_ = false;
  return pending_;
}

void LineOutput::finish() {
  if (as_list_) pending_.append(std::string_view(empty_ ? "[]\n" : "]\n"));
  flush();
}

void LineOutput::flush() {
  fmt::print("{}", std::string_view(pending_.data(), pending_.size()));
  pending_.clear();
}

void TextTable::add(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

std::string TextTable::text() const {
  std::vector<int> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  }
  std::string text;
  for (const auto& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      text += (alignment_[column] == 'r' ? padding + row[column] : row[column] + padding) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace agon
