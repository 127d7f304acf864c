#include <fmt/format.h>

#include "runtime/json_writer.h"
#include "runtime/value.h"

namespace agon {
namespace {

// The two values may be of two versions of a type, as when one comes from a baseline. Then only
// the fields that both have are compared, and those whose kind has changed are passed over.
const Field* namesake(const Field& field, const Type& own, const Type& other) {
  if (&own == &other) return &field;
  const auto found = std::ranges::find(other.fields, field.name, &Field::name);
  return found == other.fields.end() ? nullptr : &*found;
}

bool equal(Value first, Value second) {
  const Type& type = first.type();
  if (type.kind != second.type().kind) return true;
  if (type.kind == Type::Kind::record) {
    return std::ranges::all_of(type.fields, [&](const Field& field) {
      const Field* other = namesake(field, type, second.type());
      return other == nullptr || equal(first[field], second[*other]);
    });
  }
  if (type.kind == Type::Kind::choice && &type != &second.type())
    return type.choices[first.integer()] == second.type().choices[second.integer()];
  if (type.item == nullptr) return first.integer() == second.integer();
  if (first.size() != second.size()) return false;
  for (int index = 0; index < first.size(); ++index) {
    if (!equal(first[index], second[index])) return false;
  }
  return true;
}

struct DifferenceFinder {
  std::size_t limit;
  std::vector<Difference> found;

  void compare(const std::string& path, Value first, Value second) {
    if (found.size() == limit || equal(first, second)) return;
    const Type& type = first.type();
    if (type.kind == Type::Kind::record && !type.written_as_list) {
      for (const Field& field : type.fields) {
        const Field* other = namesake(field, type, second.type());
        if (other == nullptr) continue;
        compare(fmt::format("{}{}{}", path, path.empty() ? "" : ".", field.name), first[field],
                second[*other]);
      }
    } else if (type.kind == Type::Kind::list || type.kind == Type::Kind::array) {
      compare_items(path, first, second);
    } else if (type.kind == Type::Kind::maybe && first.size() == second.size()) {
      compare(path, first[0], second[0]);
    } else {
      found.push_back({path, json_text(first), json_text(second)});
    }
  }

  void compare_items(const std::string& path, Value first, Value second) {
    const auto item_text = [](Value items, int index) {
      return index < items.size() ? json_text(items[index]) : "null";
    };
    const int shared = std::min(first.size(), second.size());
    for (int index = 0; index < shared; ++index) {
      compare(fmt::format("{}[{}]", path, index), first[index], second[index]);
    }
    if (first.size() != second.size() && found.size() < limit) {
      found.push_back({fmt::format("{}[{}]", path, shared), item_text(first, shared),
                       item_text(second, shared)});
    }
  }
};

}  // namespace

std::vector<Difference> differences(Value first, Value second, std::size_t limit) {
  DifferenceFinder finder{limit};
  finder.compare("", first, second);
  return std::move(finder.found);
}

}  // namespace agon
