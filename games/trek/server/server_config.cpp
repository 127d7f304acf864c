#include "games/trek/server/server_config.h"

#include <charconv>

#include "os/user_folders.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "runtime/toml_file.h"
#include "sim/core/fields.h"

namespace agon::shared_trek {
namespace {

constexpr auto config_keys = name_list("run_dir", "state_dir", "group", "hook", "keep_replays");

void take_key(std::size_t index, const toml::node& node, const Path& folder,
              ServerOptions& choices) {
  const std::string_view key = config_keys[index];
  if (key == "keep_replays") {
    if (!node.is_integer()) throw bad_input("{} must be a whole number, without quotes.", key);
    const auto count =
        parse_integer(key, std::to_string(node.as_integer()->get()), 1, most_kept_replays);
    if (!choices.keep_replays) choices.keep_replays = count;
    return;
  }
  auto& choice =
      *std::array{&choices.run_dir, &choices.state_dir, &choices.group, &choices.hook}[index];
  if (!node.is_string()) throw bad_input("{} must be text. Put it in quotes.", key);
  const std::string& value = node.as_string()->get();
  if (!choice) choice = &choice == &choices.group ? value : (folder / value).string();
}

void read_config(const Path& path, ServerOptions& choices) {
  if (std::error_code unknown; file_size(path, unknown) == 0) return;
  const toml::table file = read_toml(path, "a config file in TOML");
  std::uint32_t line = 1;
  std::vector<bool> given(config_keys.size());
  try {
    for (const auto& [key, node] : file) {
      line = key.source().begin.line;
      std::string name(key.str());
      std::ranges::replace(name, '-', '_');
      take_key(choose_once("key", name, config_keys, given), node, absolute(path).parent_path(),
               choices);
    }
  } catch (const Error& error) {
    throw error.within(fmt::format("{}, line {}", path.string(), line));
  }
}

// A closing slash or dot would hide that the folder is a link.
Path plain(const Path& folder) {
  if (folder.empty()) throw bad_input("the name of a folder is empty. Give its path.");
  const Path path = absolute(folder).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace

std::string file::replay(int game) { return fmt::format("game-{}.agr", game); }

std::optional<int> file::game_in(std::string_view name) {
  int game = 0;
  std::from_chars(name.data() + (name.find('-') + 1), name.data() + name.size(), game);
  return name == replay(game) ? std::optional(game) : std::nullopt;
}

bool file::is_ours(std::string_view name) {
  return name == socket || name == lock || name == log || name == replays ||
         name.starts_with(scores) || name.starts_with("game-");
}

PrivateFolder ServerConfig::make(const Path& folder) const {
  return PrivateFolder::make(folder, group, file::is_ours);
}

ServerConfig server_config(ServerOptions choices) {
  std::error_code unknown;
  const Path usual_config = config_folder() / "trek.toml";
  if (choices.config || exists(usual_config, unknown)) {
    read_config(choices.config.value_or(usual_config), choices);
  }
  ServerConfig config{.state = plain(choices.state_dir.value_or(state_folder() / "trek"))};
  const char* runtime = std::getenv("XDG_RUNTIME_DIR");
  config.run = runtime != nullptr && *runtime == '/' ? Path(runtime) / "agon/trek" : config.state;
  if (choices.run_dir) config.run = plain(*choices.run_dir);
  if (choices.group) config.group = find_group(*choices.group);
  if (choices.hook) config.hook = absolute(Path(*choices.hook));
  config.keep_replays = choices.keep_replays;
  return config;
}

}  // namespace agon::shared_trek
