#include "bots/plugin/host.h"

#include <map>

#include "bots/action_json.h"
#include "os/library.h"
#include "runtime/error.h"
#include "runtime/game.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {

std::string plugin_mistake;
PluginKeys plugin_keys;

namespace {

PluginModule* registering = nullptr;
PluginAnswer* answering = nullptr;

Value from_c(agon_value value) { return {*static_cast<const Type*>(value.type), value.data}; }

const PluginSeat& from_c(const agon_seat* seat) { return *static_cast<const PluginSeat*>(seat); }

// Stands in for what does not exist. It is large, since a plugin may take it for a whole grid.
agon_value zeros() {
  static std::array<std::int64_t, 16'384> nothing;
  return to_c(Value::of(nothing[0]));
}

template <class Result>
Result or_mistake(Result fallback, auto answer) {
  try {
    return answer();
  } catch (const Error& error) {
    if (plugin_mistake.empty()) plugin_mistake = error.what();
    return fallback;
  }
}

Value as_list(agon_value list) {
  if (from_c(list).type().item != nullptr) return from_c(list);
  throw bad_input("{} is not a list.", excerpt(json_text(from_c(list))));
}

void add_bot(const agon_bot* bot) {
  if (registering == nullptr || bot->name == nullptr || bot->play == nullptr) {
    plugin_mistake =
        "add_bot works only during init, and needs a bot with a name and a play function.";
    return;
  }
  registering->bots.push_back({bot->name, bot->game != nullptr ? bot->game : "", *bot});
}

agon_value field(agon_value object, const char* name) {
  return or_mistake(zeros(), [&] { return to_c(from_c(object)[name]); });
}

std::int32_t count(agon_value list) {
  return or_mistake(0, [&] { return as_list(list).size(); });
}

agon_value item(agon_value list, std::int32_t index) {
  return or_mistake(zeros(), [&] {
    const Value items = as_list(list);
    if (index >= 0 && index < items.size()) return to_c(items[index]);
    throw bad_input("there is no item {} in a list of {}.", index, items.size());
  });
}

bool is_whole(const Type& type) {
  return type.item == nullptr && type.kind != Type::Kind::record && type.kind != Type::Kind::real;
}

std::int64_t integer(agon_value number) {
  return or_mistake(std::int64_t{0}, [&] {
    const Value value = from_c(number);
    if (is_whole(value.type())) return value.integer();
    throw bad_input("{} is not an integer.", excerpt(json_text(value)));
  });
}

double real(agon_value number) {
  const Value value = from_c(number);
  return value.type().kind == Type::Kind::real ? value.real()
                                               : static_cast<double>(integer(number));
}

std::int32_t legal_count(const agon_seat* seat) {
  return from_c(seat).legal == nullptr ? -1 : from_c(seat).legal->size();
}

agon_action legal(const agon_seat* seat, std::int32_t index) {
  return or_mistake(agon_action{0}, [&]() -> agon_action {
    if (index >= 0 && index < legal_count(seat)) return from_c(seat).legal->at(index);
    throw bad_input("there is no legal action {}: legal_count gives {}.", index, legal_count(seat));
  });
}

const char* json(agon_value value) {
  static std::string text;
  text = json_text(from_c(value));
  return text.c_str();
}

agon_value plain_view(const agon_seat* seat) {
  return to_c(from_c(seat).simulation->plain_view(seat->index));
}

agon_action action(const agon_seat* seat, const char* text) {
  return or_mistake(agon_action{0}, [&] {
    return parse_action(*from_c(seat).simulation->game().action_type, text);
  });
}

void log(const agon_seat* seat, const char* line) {
  from_c(seat).log.add(line);
  from_c(seat).log.add("\n");
}

void figure(const agon_seat* seat, const char* name, double value) {
  from_c(seat).log.add_figure(name, value);
}

std::int32_t move_ms(const agon_seat* seat) { return from_c(seat).context->limits.move_ms; }

std::int32_t bank_ms(const agon_seat* seat) {
  const BotContext& context = *from_c(seat).context;
  const PluginBank bank = context.call_mark->banks[seat->index];
  const bool is_current = bank.starts == static_cast<std::int32_t>(context.call_mark->starts);
  return context.bank_to_tell(is_current ? bank.ms : context.limits.bank_ms);
}

std::int32_t key(std::int32_t index) {
  plugin_keys.were_read = true;
  return index >= 0 && index < std::ssize(plugin_keys.queue) ? plugin_keys.queue[index] : -1;
}

void add_command(const agon_command* command) {
  if (registering == nullptr || command->label == nullptr || command->help == nullptr ||
      command->run == nullptr) {
    plugin_mistake = "add_command works only during init, and needs a label, help and a function.";
    return;
  }
  registering->commands.push_back({command->label, command->help, command->run});
}

bool within_command() {
  if (answering == nullptr) plugin_mistake = "reply and run work only during a command.";
  return answering != nullptr;
}

void reply(const char* line) {
  if (within_command()) answering->reply.append(answering->reply.empty() ? "" : "\n").append(line);
}

void run(const char* line) {
  if (within_command()) answering->lines.emplace_back(line);
}

constexpr agon_host host{add_bot,     field, count,   item,        integer, json, plain_view,
                         action,      log,   key,     add_command, reply,   run,  real,
                         legal_count, legal, move_ms, bank_ms,     figure};

PluginModule initialise(const Path& library) {
  const Library loaded(library);
  const auto symbol = [&](const char* name) {
    if (void* address = loaded.symbol(name)) return address;
    throw machine_failed(
        "{} has no symbol {}. Open its init function with AGON_PLUGIN(host) from "
        "agon_plugin.h.",
        library.string(), name);
  };
  const auto init = reinterpret_cast<decltype(&agon_plugin_init)>(symbol("agon_plugin_init"));
  const std::uint32_t abi = *static_cast<const std::uint32_t*>(symbol("agon_plugin_abi"));
  if (abi != AGON_PLUGIN_ABI) {
    throw machine_failed(
        "{} was built for plugin ABI version {}, but this agon has version {}. "
        "Build it again with this agon's agon_plugin.h.",
        library.string(), abi, AGON_PLUGIN_ABI);
  }
  PluginModule module;
  registering = &module;
  init(&host);
  registering = nullptr;
  if (!plugin_mistake.empty())
    throw machine_failed("{}: {}", library.string(), std::exchange(plugin_mistake, ""));
  return module;
}

}  // namespace

PluginAnswer run_plugin_command(const RegisteredCommand& command, const std::string& arguments) {
  PluginAnswer answer;
  answering = &answer;
  answer.status = command.run(arguments.c_str());
  answering = nullptr;
  if (plugin_mistake.empty()) return answer;
  return {AGON_FAILED, std::exchange(plugin_mistake, "")};
}

const PluginModule& load_plugin(const Path& library) {
  static std::map<Path, PluginModule> loaded;
  const Path file = weakly_canonical(library);
  if (!loaded.contains(file)) loaded[file] = initialise(file);
  return loaded[file];
}

}  // namespace agon
