#include "games/battlesnake/saved_game.h"

#include <algorithm>

#include "games/battlesnake/saved_settings.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"
#include "sim/battlesnake/map_plan.h"

namespace agon::battlesnake {
namespace {

constexpr int turn_limit = 100'000;
constexpr std::size_t other_file_limit = 256 * mebibyte;
constexpr std::string_view game_file = "info.json";
constexpr std::string_view frames_file = "frames.jsonl";

SavedSnake read_snake(const Node& listed, std::size_t place, int turn) {
  SavedSnake snake{.id = listed.text_at("id"), .name = listed.text_at("name")};
  if (snake.name.empty()) snake.name = fmt::format("snake {}", place);
  if (snake.id.empty()) snake.id = snake.name;
  const std::optional<Node> death = listed.find("death");
  const std::string cause = death ? death->text_at("cause") : listed.text_at("eliminatedCause");
  if (death || !cause.empty()) {
    const auto names = names_of(Cause{});
    const auto* const known = std::find(names.begin() + 1, names.end(), cause);
    snake.cause = known == names.end() ? Cause::unknown : static_cast<Cause>(known - names.begin());
    const std::optional<Node> first_out = death ? death->find("turn") : std::nullopt;
    snake.survived = std::clamp(first_out ? first_out->integer(0, max_turn) - 1 : 0, 0, turn);
  }
  if (snake.alive() || listed.find("health")) {
    snake.health = listed["health"].integer(snake.alive() ? 1 : 0, full_health);
  }
  if (snake.alive() || listed.find("body")) snake.body = listed["body"].cells(Body::capacity);
  if (snake.alive() && snake.body.empty()) throw bad_input("{}.body is empty.", listed.path());
  return snake;
}

SavedTurn read_board(const Node& board, const std::optional<Node>& number) {
  SavedTurn turn{.number = number ? number->integer(0, max_turn) : 0};
  for (const Node& snake : board["snakes"].items(max_snakes)) {
    turn.snakes.push_back(read_snake(snake, turn.snakes.size(), turn.number));
  }
  if (const auto food = board.find("food")) turn.food = food->cells(FoodList::capacity);
  if (const auto hazards = board.find("hazards"))
    turn.hazards = hazards->cells(HazardList::capacity);
  return turn;
}

// By its id or, in a file without ids, by its body. An eliminated `you` is added to the snakes,
// since its head shows its last move.
void find_you(const Node& you, SavedTurn& turn) {
  const std::string id = you.is_object() ? you.text_at("id") : you.word();
  const std::optional<Node> listed_body = you.find("body");
  const auto body = listed_body ? listed_body->cells(Body::capacity) : std::vector<Cell>();
  auto found = std::ranges::find(turn.snakes, id, &SavedSnake::id);
  if (found == turn.snakes.end()) found = std::ranges::find(turn.snakes, body, &SavedSnake::body);
  turn.you = static_cast<int>(found - turn.snakes.begin());
  if (found == turn.snakes.end()) {
    turn.snakes.push_back({.id = id, .body = body, .cause = Cause::unknown});
  }
}

// Sorts whatever a file holds into requests, frames and the game that the frames belong to.
class Collector {
 public:
  explicit Collector(TurnsWanted wanted) : wanted_(wanted) {}

  void read(std::string_view text) {
    JsonValues values(text);
    try {
      while (!has_enough_) {
        const std::optional<Node> value = values.next();
        if (!value) return;
        is_list_ = value->is_list() && requests_.empty();
        if (!value->is_list()) take(*value);
        if (value->is_list()) take_each(*value);
      }
    } catch (const Error& error) {
      throw error.within(fmt::format("line {}", values.line()));
    }
  }

  // The name of the file that should lie beside this one, if it is half of a download.
  [[nodiscard]] std::string_view other_half() const {
    if (!requests_.empty()) return "";
    if (!settings_) return frames_.empty() ? "" : game_file;
    const bool will_do = wanted_.one && last_frame_ &&
                         wanted_.number.value_or(last_frame_->number) == last_frame_->number;
    return frames_.empty() && !will_do ? frames_file : "";
  }

  SavedGame finish() && {
    if (!requests_.empty()) return {std::move(requests_), is_list_};
    if (last_frame_ && !frames_.empty() &&
        !std::ranges::is_permutation(last_frame_->snakes, frames_[0].snakes, {}, &SavedSnake::id,
                                     &SavedSnake::id)) {
      throw bad_input("the game and the frames have different snakes. Download both again.");
    }
    if (last_frame_) frames_.push_back(std::move(*last_frame_));
    if (frames_.empty()) throw bad_input("it holds no turn. {}", expected_files);
    if (!settings_) {
      throw bad_input(
          "it holds frames, but not the size and settings of their game. Add the game's "
          "own object to the file, or save that beside it as {}.",
          game_file);
    }
    std::ranges::stable_sort(frames_, {}, &SavedTurn::number);
    for (SavedTurn& frame : frames_) frame.settings = *settings_;
    return {std::move(frames_)};
  }

 private:
  void take_each(const Node& list) {
    for (const Node& item : list.items(turn_limit)) {
      if (!has_enough_) take(item);
    }
  }

  void take(const Node& object) {
    if (std::ssize(requests_) + std::ssize(frames_) >= turn_limit) {
      throw bad_input("it holds over {} turns, the limit.", turn_limit);
    }
    if (object.find("board")) return take_request(object);
    if (const auto data = object.find("data"); data && object.find("type")) {
      // Any other kind of event holds no state.
      if (data->find("snakes") || data->find("width")) take(*data);
      return;
    }
    if (object.find("snakes")) {
      if (object.find("width")) take_game(object);
      frames_.push_back(read_board(object, object.find("turn")));
      return;
    }
    if (object.find("width")) return take_game(object);
    if (take_download(object)) return;
    // The first and last lines of a log hold no state, and nor does the page after the last frame.
    if (!object.find("ruleset") && !object.find("isDraw") && !object.find("count"))
      take_request(object);
  }

  bool take_download(const Node& object) {
    const std::optional<Node> game = object.find("game");
    const std::optional<Node> frames = object.find("frames");
    const std::optional<Node> last = object.find("lastFrame");
    const bool has_game = game && (game->find("width") || game->find("game"));
    if (has_game) take(*game);
    if (frames) take_each(*frames);
    if (last) last_frame_ = read_board(*last, last->find("turn"));
    return has_game || frames || last;
  }

  void take_game(const Node& game) {
    const std::string id = game.text_at("id");
    if (settings_ && id != game_id_)
      throw bad_input("a second game starts here. Save each by itself.");
    settings_ = read_settings(game, game);
    game_id_ = id;
  }

  void take_request(const Node& request) {
    const Node board = request["board"];
    const std::optional<Node> game = request.find("game");
    SavedTurn turn = read_board(board, request.find("turn"));
    turn.settings = read_settings(game, board);
    if (game) turn.game_id = game->text_at("id");
    if (game) turn.timeout = game->text_at("timeout");
    if (const std::optional<Node> you = request.find("you")) find_you(*you, turn);
    has_enough_ = wanted_.one && wanted_.number.value_or(turn.number) == turn.number;
    requests_.push_back(std::move(turn));
  }

  TurnsWanted wanted_;
  bool has_enough_ = false;
  bool is_list_ = false;
  std::vector<SavedTurn> requests_;
  std::vector<SavedTurn> frames_;
  std::optional<SavedTurn> last_frame_;
  std::optional<Settings> settings_;  // of the frames
  std::string game_id_;
};

void copy_cells(const std::vector<Cell>& from, auto& to) {
  to.resize_for_overwrite(static_cast<int>(from.size()));
  std::ranges::copy(from, to.begin());
}

}  // namespace

SavedGame read_saved_game(std::string_view text, const Path& path, TurnsWanted wanted) {
  Collector collector(wanted);
  collector.read(text);
  const std::string_view name = collector.other_half();
  // Frames under any name may use the game beside them, but only that game owns the frames.
  const bool paired = name == game_file || (name == frames_file && path.filename() == game_file);
  std::error_code unknown;
  if (const Path other = path.parent_path() / name;
      paired && !path.empty() && is_regular_file(other, unknown)) {
    try {
      collector.read(read_text(other, "a hosted game", other_file_limit));
    } catch (const Error& error) {
      throw error.within(name);
    }
  }
  return std::move(collector).finish();
}

void fill_snapshot(const SavedTurn& turn, bool living_only, Snapshot& snapshot) {
  snapshot.turn = turn.number;
  for (const SavedSnake& snake : turn.snakes) {
    if (living_only && !snake.alive()) continue;
    if (snapshot.snakes.full())
      throw bad_input("turn {} has over {} snakes.", turn.number, max_snakes);
    ListedSnake& listed = snapshot.snakes.push_back({});
    listed.health = snake.health;
    listed.eliminated = snake.cause;
    copy_cells(snake.body, listed.body);
    snapshot.survived.push_back(snake.survived);
  }
  copy_cells(turn.food, snapshot.food);
  copy_cells(turn.hazards, snapshot.hazards);
}

std::string settings_text(Settings settings, int seats) {
  // A position keeps its own board, whatever board its map was made for.
  settings.any_board = !map_fits(settings, seats);
  return json_text(Value::of(settings));
}

}  // namespace agon::battlesnake
