#include "bots/process/protocol.h"

#include <simdjson.h>

#include "bots/action_json.h"
#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/game.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {

void append_start(fmt::memory_buffer& out, const Seating& seating, const BotLimits& limits) {
  const Simulation& simulation = seating.simulation;
  fmt::format_to(
      fmt::appender(out),
      R"({{"type":"start","protocol":1,"game":"{}","seat":{},"seats":{},"seed":{},"config":)",
      simulation.game().name, seating.seat, simulation.seats(), seating.seed);
  append_json(out, simulation.config());
  fmt::format_to(fmt::appender(out), ",\"move_ms\":{},\"bank_ms\":{}}}\n", limits.move_ms,
                 limits.bank_ms);
}

void append_end(fmt::memory_buffer& out, int rank, std::int64_t score) {
  fmt::format_to(fmt::appender(out), "{{\"type\":\"end\",\"rank\":{},\"score\":{}}}\n", rank,
                 score);
}

OutputLine parse_output_line(std::string_view text, const Type& action_type) {
  thread_local simdjson::dom::parser parser;
  text = trimmed(without_byte_order_mark(text));
  OutputLine line;
  simdjson::dom::object object;
  simdjson::dom::element action;
  line.is_object = text.starts_with('{') && parse_reply(parser, text, object);
  line.has_action = line.is_object && object["action"].get(action) == simdjson::SUCCESS;
  if (line.has_action && object.size() > 1) line.figures = figures_in(object);
  try {
    if (line.has_action) line.action = read_action(action_type, action);
  } catch (const Error& error) {
    line.action_error = error.what();
  }
  return line;
}

}  // namespace agon
