#pragma once

#include <algorithm>
#include <cassert>

#include "games/battlesnake/bots/expert/evaluator.h"
#include "sim/battlesnake/single.h"

// What the network is told of a position. Any change here needs new weights.
namespace agon::battlesnake::expert {

inline constexpr int look_count = 4;

// The land that a snake wins in a race against all others. Most members count cells of it.
struct Room {
  int cells;
  std::array<int, look_count> near;  // within 1, 2, 4 and 8 moves
  int free;                          // under no body now
  int own_body;
  int even;  // on one colour of a chessboard
  int rim;
  int hazards;
  int links;    // pairs of neighbours, of which corridors have few
  int contact;  // cells of the rivals' land that touch it
  int food;
  int safe_food;      // on no hazard
  int food_distance;  // 0 if it has none
  int confinement;    // from 0 if a tail leads out of it, to 5 if it will be full before one does
};

// The rivals other than the nearest.
struct Others {
  int count = 0;
  int longest = 0;
  int most_cells = 0;
  int least_cells = max_cells;
  int threat = 0;  // how near the nearest head is that is at least as long
};

class FeatureWriter {
 public:
  // `cell_weight` is what `cell_weight_of` gives.
  FeatureWriter(const View& view, const Config& config, int cell_weight, Features& features)
      : view_(view), config_(config), cell_weight_(cell_weight), features_(features) {}

  // Areas count as shares of the board, so that one network serves every size.
  static int cell_weight_of(const Config& config) {
    return 4 * amount_unit / (config.width * config.height);
  }

  [[gnu::always_inline]] void add_snake(const Snake& snake, const Room& room) {
    add_area(room.cells);
    add_area(room.free);
    add_area(room.rim * 2);
    add_area(room.hazards);
    add_area(room.links / 2);
    add_amount(room.near[1], 4);
    add_amount(room.near[2], 16);
    add_amount(std::min(room.near[3], 64), 32);
    add_amount(std::min(room.own_body, 16), 8);
    add_amount(std::min(std::abs(2 * room.even - room.cells), 16), 4);
    add_amount(std::min(room.contact, 16), 8);
    add_amount(std::min(room.food, 8), 2);
    add_amount(std::min(room.safe_food, 3), 2);
    add_amount(room.food == 0 ? 0 : std::max(16 - room.food_distance, 0), 8);
    add_amount(snake.health, 64);
    const int damage = single::hazards_at(view_, snake.head) * config_.hazard_damage;
    const int trip = room.food == 0 ? 20 : room.food_distance;
    add_amount(std::clamp(trip + 2 * damage + 16 - snake.health, 0, 48), 16);
    add_amount(std::clamp(damage, 0, 32), 16);
    add_amount(room.confinement * room.confinement, 8);
    add_amount(std::clamp(snake.length - room.cells, 0, 32), 16);

    const bool boxed_in = room.near[0] < 1 || room.near[1] < 2 || room.near[2] < 4;
    add_class(boxed_in ? 0 : std::min(room.near[0], 3) + (room.near[3] < 8 ? 3 : 0), 7);
    add_class(std::min<int>(std::bit_width(1U * room.cells * room.cells / 16), 7), 8);
    const Cell head = config_.cell_of[snake.head];
    add_class(config_.wrapped ? 9
                              : pair_class(std::min<int>(head.x, config_.width - 1 - head.x),
                                           std::min<int>(head.y, config_.height - 1 - head.y), 3),
              10);
  }

  [[gnu::always_inline]] void add_rivalry(const Snake& snake, const Snake& rival, int cell_lead) {
    const int lead = snake.length - rival.length;
    const Offset offset = offset_between(config_, snake.head, rival.head);
    add_area(snake.length + rival.length);
    add_amount(std::clamp(lead, -16, 16), 8);
    add_amount(std::clamp(cell_lead, -8, 8), 8);
    add_amount(std::min(offset.moves(), 16), 8);
    add_class(std::clamp(lead, -4, 4) + 4, 9);
    add_class(pair_class(offset.columns, offset.rows, 3) * 3 + std::clamp(lead, -1, 1) + 1, 30);
  }

  [[gnu::always_inline]] void add_others(const Snake& snake, const Others& others) {
    const bool any = others.count > 0;
    add_area(others.most_cells);
    add_amount(any ? std::max(16 - others.least_cells, 0) : 0, 8);
    add_amount(any ? std::clamp(snake.length - others.longest, -16, 16) : 0, 4);
    add_amount(others.threat, 4);
    const int standing = any ? std::clamp(snake.length - others.longest, -2, 2) + 2 : 0;
    add_class(std::min(others.count, 2) * 5 + standing, 15);
    assert(amounts_ == amount_count && classes_ == class_count && rows_ == class_row_count);
  }

 private:
  // Numbers the pairs of numbers up to `most`, whatever their order.
  static int pair_class(int a, int b, int most) {
    const int high = std::min(std::max(a, b), most);
    return high * (high + 1) / 2 + std::min({a, b, most});
  }

  // `usual` is about the size of a large value, and at least an eighth of the largest.
  void add_amount(int value, int usual) {
    features_.amounts[amounts_++] = static_cast<std::int16_t>(value * (amount_unit / usual));
  }
  void add_area(int cells) {
    features_.amounts[amounts_++] =
        static_cast<std::int16_t>(std::min(cells * cell_weight_, 32767));
  }
  void add_class(int value, int count) {
    assert(value >= 0 && value < count);
    features_.class_rows[classes_++] = static_cast<std::uint8_t>(rows_ + value);
    rows_ += count;
  }

  const View& view_;
  const Config& config_;
  int cell_weight_;
  Features& features_;
  int amounts_ = 0;
  int classes_ = 0;
  int rows_ = 0;
};

}  // namespace agon::battlesnake::expert
