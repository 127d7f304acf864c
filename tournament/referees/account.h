#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/json.h"
#include "tournament/referees/data.h"

namespace agon::referees {

// What a run keeps of a referee's match beyond its ranks, scores and faults. A record holds it as
// JSON.
struct Account {
  struct Seat {
    Data data;
    std::optional<double> score;  // if it is not whole; the placing has it rounded
    // It failed in a first playing that a busy machine may have spoiled, but not in the one that
    // counts.
    bool excused = false;
  };

  Data data;
  std::vector<Seat> seats;
  bool seed_ignored = false;
  std::optional<bool> repeatable;  // if it was played twice, whether the results were the same
  bool log_cut = false;
};

std::string account_text(const Account& account);
// Empty text gives an empty account. Throws bad input if it is damaged.
Account parse_account(std::string_view text, int seats);

// Values that read as numbers become numbers.
Json data_json(const Data& data);

// Compressed. If that takes more than `limit` bytes, only the start is kept and `cut` is set.
std::string pack_log(std::string_view log, std::size_t limit, bool& cut);
// Throws bad input if it is damaged.
std::string unpack_log(std::string_view packed);

}  // namespace agon::referees
