#include "bots/process/turn_writer.h"

#include <fmt/compile.h>

#include <algorithm>

#include "runtime/actions.h"
#include "runtime/game.h"
#include "runtime/json_writer.h"

namespace agon {
namespace {

using namespace std::string_view_literals;

// Any other view is scratch space, which is filled in anew for each seat.
bool is_part_of_state(const void* view, const Simulation& simulation) {
  const std::span<const std::byte> state = simulation.state();
  return view >= state.data() && view < state.data() + state.size();
}

// The bytes that decide a value's text.
std::string_view bytes_in_use(Value value) {
  const bool is_list = value.type().kind == Type::Kind::list;
  const std::size_t size = is_list ? value[value.size()].data() - value.data() : value.type().size;
  return {reinterpret_cast<const char*>(value.data()), size};
}

bool shows_every_field(const Type& type) {
  return type.is_plain() && !type.written_as_list &&
         std::ranges::all_of(type.fields,
                             [](const Field& field) { return field.note.shown_if.empty(); });
}

void append_legal(fmt::memory_buffer& out, const Type& action_type, const LegalActions& legal) {
  out.append(R"(,"legal":[)"sv);
  legal.for_each([&](ActionBits action) {
    if (out[out.size() - 1] != '[') out.push_back(',');
    append_json(out, action_value(action_type, action));
  });
  out.push_back(']');
}

}  // namespace

std::string_view TurnWriter::message(const Simulation& simulation, int seat, const void* view,
                                     int tick, int bank_ms) {
  const LegalActions* legal = simulation.legal(seat);
  const bool same =
      legal == nullptr && view == last_.shared_view && tick == last_.tick && seat > last_.seat;
  if (view == nullptr || !same) {
    message_.clear();
    fmt::format_to(fmt::appender(message_), FMT_COMPILE(R"({{"type":"turn","tick":{},)"), tick);
    append_turn(simulation);
    message_.append(R"("view":)"sv);
    append_view(simulation.plain_view(seat));
    if (legal != nullptr) append_legal(message_, *simulation.game().action_type, *legal);
    shared_bytes_ = message_.size();
  }
  message_.resize(shared_bytes_);
  fmt::format_to(fmt::appender(message_), FMT_COMPILE(",\"bank_ms\":{}}}\n"), bank_ms);
  last_ = {is_part_of_state(view, simulation) ? view : nullptr, tick, seat};
  return {message_.data(), message_.size()};
}

void TurnWriter::append_turn(const Simulation& simulation) {
  if (std::exchange(game_, &simulation.game()) != &simulation.game())
    turn_count_ = game_->extensions.find<TurnCount>();
  if (turn_count_ == nullptr) return;
  fmt::format_to(fmt::appender(message_), FMT_COMPILE(R"("turn":{},)"),
                 turn_count_->of(simulation));
}

void TurnWriter::append_view(Value view) {
  const Type& type = view.type();
  if (std::exchange(view_type_, &type) != &type)
    fields_.assign(shows_every_field(type) ? type.fields.size() : 0, {});
  if (fields_.empty()) return append_json(message_, view);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    message_.push_back(i == 0 ? '{' : ',');
    append_field(fields_[i], type.fields[i].name, view[type.fields[i]]);
  }
  message_.push_back('}');
}

void TurnWriter::append_field(WrittenField& written, std::string_view name, Value value) {
  const std::string_view bytes = bytes_in_use(value);
  if (bytes == written.bytes) return message_.append(written.text);
  const std::size_t start = message_.size();
  fmt::format_to(fmt::appender(message_), FMT_COMPILE("\"{}\":"), name);
  append_json(message_, value);
  written.text.assign(&message_[start], message_.size() - start);
  // A list of lists is mostly unused room.
  written.bytes = bytes.size() <= 8 * written.text.size() ? bytes : "";
}

}  // namespace agon
