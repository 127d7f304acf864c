#include "tune/parameters.h"

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

bool is_whole(std::string_view number) {
  return number.find_first_not_of("+-0123456789") == std::string_view::npos;
}

}  // namespace

Parameter parse_parameter(std::string_view line) {
  const std::size_t mark = std::min(line.find_first_of("=,"), line.size());
  const std::string name(trimmed(line.substr(0, mark)));
  std::vector<std::string_view> cells = split(line.substr(std::min(mark + 1, line.size())), ',');
  for (std::string_view& cell : cells) cell = trimmed(cell);
  // A spreadsheet pads short rows with commas.
  while (!cells.empty() && cells.back().empty()) cells.pop_back();

  std::optional<bool> whole;
  if (!cells.empty() && (same_name(cells[0], "int") || same_name(cells[0], "float"))) {
    whole = same_name(cells[0], "int");
    cells.erase(cells.begin());
  }
  // Step sizes after an equals sign are more likely decimal commas.
  if (cells.size() != 3 && (cells.size() != 5 || line[mark] == '=')) {
    throw bad_input(
        "'{}' is not a parameter. Write NAME=START,MIN,MAX, such as food=3,0,10, or a line for "
        "Fishtest or OpenBench.",
        excerpt(line));
  }
  constexpr auto roles = name_list("the start", "the minimum", "the maximum", "c_end", "r_end");
  Values numbers;
  for (const std::string_view cell : cells) {
    const std::string what = fmt::format("{} of {}", roles[numbers.size()], excerpt(name));
    numbers.push_back(parse_real(what, cell) + 0.0);
  }
  const bool looks_whole = std::all_of(cells.begin(), cells.begin() + 3, is_whole);
  Parameter parameter{name, {numbers[0], numbers[1], numbers[2], whole.value_or(looks_whole)}};
  require_sound({&parameter, 1});
  return parameter;
}

std::vector<Parameter> read_parameters(const Path& path) {
  const std::string text = read_text(path, "a list of parameters");
  std::vector<Parameter> parameters;
  int number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    line = trimmed(line.substr(0, line.find('#')));
    if (line.find_first_not_of(", \t") == std::string_view::npos) continue;
    try {
      parameters.push_back(parse_parameter(line));
      require_sound(parameters);
    } catch (const Error& error) {
      throw error.within(fmt::format("{}:{}", path.string(), number));
    }
  }
  return parameters;
}

}  // namespace agon
