#include "bots/process/protocol.h"

#include <fmt/compile.h>
#include <simdjson.h>

#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/game.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {
namespace {

using namespace std::string_view_literals;

thread_local simdjson::dom::parser parser;
thread_local simdjson::dom::element last_action;

}  // namespace

void append_start(fmt::memory_buffer& out, const Seating& seating) {
  const Simulation& simulation = seating.simulation;
  fmt::format_to(
      fmt::appender(out),
      R"({{"type":"start","protocol":1,"game":"{}","seat":{},"seats":{},"seed":{},"config":)",
      simulation.game().name, seating.seat, simulation.seats(), seating.seed);
  append_json(out, simulation.config());
  out.append("}\n"sv);
}

void append_turn(fmt::memory_buffer& out, int tick, Value view) {
  fmt::format_to(fmt::appender(out), FMT_COMPILE(R"({{"type":"turn","tick":{},"view":)"), tick);
  append_json(out, view);
  out.append("}\n"sv);
}

void append_end(fmt::memory_buffer& out, int rank, std::int64_t score) {
  fmt::format_to(fmt::appender(out), "{{\"type\":\"end\",\"rank\":{},\"score\":{}}}\n", rank,
                 score);
}

Reply::Reply(std::string_view line) {
  line = trimmed(without_byte_order_mark(line));
  simdjson::dom::object object;
  is_object_ = line.starts_with('{') &&
               parser.parse(line.data(), line.size()).get(object) == simdjson::SUCCESS;
  has_action_ = is_object_ && object["action"].get(last_action) == simdjson::SUCCESS;
}

ActionBits Reply::action(const Type& type) const {
  if (std::string_view word; last_action.get(word) == simdjson::SUCCESS) {
    const auto choice = std::ranges::find(type.choices, word);
    if (choice != type.choices.end()) return choice - type.choices.begin();
  }
  try {
    Object action = parse_object(type, simdjson::minify(last_action), "action");
    ActionBits bits = 0;
    std::memcpy(&bits, action.data(), type.size);
    return bits;
  } catch (const Error& error) {
    throw Fault{FaultKind::bad_reply, error.what()};
  }
}

}  // namespace agon
