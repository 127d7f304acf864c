#include "games/battlesnake/http/answers.h"

#include <simdjson.h>

#include "bots/action_json.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon::battlesnake::http {
namespace {

constexpr int text_limit_characters = 256;

struct Wanted {
  std::string_view key;
  std::string* text;
};

// Takes the wanted strings from a JSON object, and returns what is wrong with it, if anything.
std::string read_strings(const Response& reply, std::initializer_list<Wanted> wanted,
                         std::vector<Figure>* figures = nullptr) {
  if (reply.status == 0) return reply.failure;
  if (!simdjson::validate_utf8(reply.body))
    return fmt::format("the reply is not UTF-8: '{}'", excerpt(reply.body));
  static simdjson::dom::parser parser;
  simdjson::dom::object object;
  if (!parse_reply(parser, reply.body, object)) {
    return fmt::format("the reply is not one JSON object: '{}'", excerpt(reply.body));
  }
  if (figures != nullptr) *figures = figures_in(object);
  for (const simdjson::dom::key_value_pair field : object) {
    for (const Wanted& item : wanted) {
      if (!same_name(field.key, item.key) || field.value.is_null()) continue;
      if (!field.value.is_string()) {
        return fmt::format(R"("{}" is {}, but must be a string)", item.key,
                           excerpt(simdjson::minify(field.value)));
      }
      *item.text = first_characters(field.value.get_string().value_unsafe(), text_limit_characters);
    }
  }
  return {};
}

}  // namespace

InfoAnswer read_info(const Response& reply) {
  // A proxy answers in JSON too, for a server that is down.
  if (reply.status >= 500)
    return {fmt::format("status {}: '{}'", reply.status, excerpt(reply.body))};
  InfoAnswer answer;
  std::string unused;
  answer.flaw = read_strings(reply, {{"apiversion", &unused},
                                     {"author", &unused},
                                     {"version", &unused},
                                     {"color", &answer.looks.color},
                                     {"head", &answer.looks.head},
                                     {"tail", &answer.looks.tail}});
  if (!answer.flaw.empty() && reply.status > 200) {
    answer.flaw = fmt::format("status {}, and {}", reply.status, answer.flaw);
  }
  return answer;
}

MoveAnswer read_move(const Response& reply) {
  if (reply.status != 0 && reply.status != 200) {
    return {fmt::format("status {} instead of 200: '{}'", reply.status, excerpt(reply.body))};
  }
  MoveAnswer answer;
  std::string word;
  const std::string flaw =
      read_strings(reply, {{"move", &word}, {"shout", &answer.shout}}, &answer.figures);
  if (!flaw.empty()) return {flaw};
  for (const battlesnake::Move move : battlesnake::all_moves) {
    answer.move = move;
    if (word == name_of(move)) return answer;
  }
  return {fmt::format(R"("move" must be "up", "down", "left" or "right" in '{}')",
                      excerpt(reply.body))};
}

}  // namespace agon::battlesnake::http
