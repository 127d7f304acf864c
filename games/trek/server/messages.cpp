#include "games/trek/server/messages.h"

#include <cassert>
#include <limits>

#include "runtime/text.h"
#include "runtime/utf8.h"
#include "runtime/value.h"

namespace agon::shared_trek {
namespace {

using Count = std::uint16_t;  // of a message's bytes, or of a list's items

void append_count(std::string& out, std::size_t count) {
  assert(count <= std::numeric_limits<Count>::max());
  out.append(reinterpret_cast<const char*>(&count), sizeof(Count));
}

void pack(std::string& out, Value value) {
  using enum Type::Kind;
  switch (value.type().kind) {
    case record:
      for (const Field& field : value.type().fields) pack(out, value[field]);
      return;
    case text:
    case list:
    case maybe: append_count(out, value.size()); [[fallthrough]];
    case array:
      for (int index = 0; index < value.size(); ++index) pack(out, value[index]);
      return;
    default: out.append(reinterpret_cast<const char*>(value.data()), value.type().size);
  }
}

bool take(std::string_view& bytes, void* into, std::size_t size) {
  if (bytes.size() < size) return false;
  std::memcpy(into, bytes.data(), size);
  bytes.remove_prefix(size);
  return true;
}

bool in_range(Value value, const FieldNote& note) {
  const std::int64_t number = value.integer();
  switch (value.type().kind) {
    case Type::Kind::boolean: return number <= 1;
    case Type::Kind::choice: return number < std::ssize(value.type().choices);
    default: return number >= note.min && number <= note.max;
  }
}

// Mirrors `pack`. A list, a text and a Maybe keep their count at their start,
// and only that many items are written.
bool unpack(std::string_view& bytes, const Type& type, std::byte* data, const FieldNote& note) {
  using enum Type::Kind;
  if (type.kind == record) {
    return std::ranges::all_of(type.fields, [&](const Field& field) {
      return unpack(bytes, *field.type, data + field.offset, field.note);
    });
  }
  if (type.item == nullptr) return take(bytes, data, type.size) && in_range({type, data}, note);
  std::int32_t count = type.capacity;
  if (type.kind != array) {
    count = 0;
    if (!take(bytes, &count, sizeof(Count)) || count > type.capacity) return false;
    std::memcpy(data, &count, type.kind == maybe ? sizeof(bool) : sizeof count);
  }
  for (int index = 0; index < count; ++index) {
    assert(type.items_offset + (index + 1) * type.item->size <= type.size);
    std::byte* item = data + type.items_offset + index * type.item->size;
    if (!unpack(bytes, *type.item, item, note)) return false;
  }
  return true;
}

// What the ranges of single fields cannot say.
bool fits_together(const auto& /*message*/) { return true; }

bool fits_together(const Hello& hello) { return is_name(hello.name.text()); }

bool fits_together(const trek::View& view) {
  const trek::Torus world{view.size};
  const auto inside = [&](const auto&... lists) {
    const auto placed = [&](const auto& thing) { return world.contains(thing.position); };
    return (std::ranges::all_of(lists, placed) && ...);
  };
  const auto is_ship = [](int number) { return number >= 0 && number < trek::max_ships; };
  return view.size >= trek::world_base && view.size <= trek::max_world && view.tick >= 0 &&
         view.tick <= trek::tick_limit && view.respawn_in >= 0 &&
         view.respawn_in <= trek::wait_limit && view.players.full() && is_ship(view.seat) &&
         (!view.me || world.contains(view.me->position)) &&
         inside(view.allies, view.enemies, view.torpedoes, view.enemy_torpedoes, view.planets,
                view.beams, view.explosions) &&
         std::ranges::all_of(view.blurs, [&](trek::Point at) { return world.contains(at); }) &&
         std::ranges::all_of(view.enemies, is_ship, &trek::Contact::number) &&
         std::ranges::all_of(view.enemy_torpedoes, is_ship, &trek::EnemyTorpedo::owner);
}

template <std::size_t Kind = 0>
bool unpack_message(std::size_t kind, std::string_view bytes, Message& into) {
  if constexpr (Kind < std::variant_size_v<Message>) {
    if (kind != Kind) return unpack_message<Kind + 1>(kind, bytes, into);
    auto& message = into.emplace<Kind>();
    return unpack(bytes, Value::of(message).type(), reinterpret_cast<std::byte*>(&message), {}) &&
           bytes.empty() && fits_together(message);
  }
  return false;
}

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && text == trimmed(text) && printable(text) == text &&
         character_count(text) <= name_characters;
}

std::string name_from(std::string_view text, std::string_view otherwise) {
  text = text.substr(0, Name::capacity);
  while (!text.empty() && !is_name(text)) text.remove_suffix(1);
  return std::string(text.empty() ? otherwise : text);
}

void append_message(std::string& out, const Message& message) {
  std::string body(1, static_cast<char>(message.index()));
  std::visit([&](const auto& fields) { pack(body, Value::of(fields)); }, message);
  // The other end would take a longer one for rubbish, and hang up.
  assert(body.size() <= master_message_limit);
  append_count(out, body.size());
  out += body;
}

Parsed parse_message(std::string_view bytes, std::size_t limit) {
  using enum Parsed::Status;
  Parsed parsed;
  Count length = 0;
  if (!take(bytes, &length, sizeof length)) return {incomplete};
  if (length == 0 || length > limit) return {bad};
  if (bytes.size() < length) return {incomplete};
  const auto kind = static_cast<std::uint8_t>(bytes[0]);
  if (!unpack_message(kind, bytes.substr(1, length - 1), parsed.message)) return {bad};
  parsed.status = whole;
  parsed.size = sizeof length + length;
  return parsed;
}

}  // namespace agon::shared_trek
