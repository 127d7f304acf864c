#include "bots/process/protocol.h"

#include <simdjson.h>

#include "bots/action_json.h"
#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/game.h"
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
  try {
    return read_action(type, last_action);
  } catch (const Error& error) {
    throw Fault{FaultKind::bad_reply, error.what()};
  }
}

}  // namespace agon
