#include "replay/render/tags.h"

#include <algorithm>

#include "replay/render/frame_buffer.h"
#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/scene.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon::render {
namespace {

struct NumberTag {
  TagId id;
  std::string_view name;
  std::int64_t initial;
  std::int64_t min;
  std::int64_t max;
};

constexpr std::int64_t pool_limit = 1024 * mebibyte;
constexpr std::int64_t list_limit = 1 << 22;
constexpr int name_limit = 22;

constexpr std::array number_tags{
    NumberTag{TagId::width, "width", 320, 1, size_limit},
    NumberTag{TagId::height, "height", 256, 1, size_limit},
    NumberTag{TagId::depth, "depth", 4, 1, 4},
    NumberTag{TagId::max_vertices, "max_vertices", 32768, 1, list_limit},
    NumberTag{TagId::max_faces, "max_faces", 16384, 1, list_limit},
    NumberTag{TagId::fast_pool, "fast_pool", 4 * mebibyte, 0, pool_limit},
    NumberTag{TagId::chip_pool, "chip_pool", 0, 0, pool_limit},
    NumberTag{TagId::max_objects, "max_objects", default_max_objects, 1, list_limit},
    NumberTag{TagId::cut_distance, "cut_distance", 30000, 1, 1000000},
    NumberTag{TagId::repair, "repair", 1, 0, 1},
    NumberTag{TagId::frame_ms, "frame_ms", 100, 20, 60000},
    NumberTag{TagId::top_margin, "top_margin", 0, 0, size_limit},
};

void check_number(TagId id, std::int64_t value) {
  const NumberTag& rule = *std::ranges::find(number_tags, id, &NumberTag::id);
  if (value < rule.min || value > rule.max) {
    throw bad_input("{} is {}. It must be from {} to {}.", rule.name, value, rule.min, rule.max);
  }
}

void check_text(TagId id, const std::string& text) {
  if (id == TagId::name && character_count(text) > name_limit) {
    throw bad_input("the name '{}' is too long: the limit is {} characters.", excerpt(text),
                    name_limit);
  }
  if ((id == TagId::sound || id == TagId::music) && !text.empty()) {
    throw bad_input("the {} slot is reserved and takes no module. Leave it out.",
                    name_of(static_cast<Slot>(id)));
  }
}

}  // namespace

Tags::Tags() {
  for (int id = 0; id <= static_cast<int>(TagId::target); ++id) {
    list_.push_back({static_cast<TagId>(id), std::string()});
  }
  const auto start = [this](const Tag& tag) { list_[static_cast<int>(tag.id)] = tag; };
  for (const NumberTag& rule : number_tags) start({rule.id, rule.initial});
  start({TagId::name, "agon"});
  start({TagId::types, Types{}});
  start({TagId::target, static_cast<void*>(nullptr)});
}

void Tags::set(const Tag& tag) {
  const int id = static_cast<int>(tag.id);
  if (id >= first_user_tag) return;
  if (id >= std::ssize(list_)) {
    throw bad_input("there is no engine tag {}. User tags start at {}.", id, first_user_tag);
  }
  if (tag.value.index() != list_[id].value.index()) {
    constexpr auto kinds = name_list("a number", "text", "type bytes", "a pointer");
    throw bad_input("tag {} takes {}.", id, kinds[list_[id].value.index()]);
  }
  if (const auto* value = std::get_if<std::int64_t>(&tag.value)) check_number(tag.id, *value);
  if (const auto* value = std::get_if<std::string>(&tag.value)) check_text(tag.id, *value);
  list_[id] = tag;
}

}  // namespace agon::render
