#include "tournament/referees/account.h"

#include <nlohmann/json.hpp>
#include <zstd.h>

#include "runtime/error.h"
#include "runtime/files.h"

namespace agon::referees {
namespace {

constexpr std::size_t unpacked_limit_bytes = 256 * mebibyte;

Data data_of(const Json& json) {
  Data data;
  for (const auto& entry : json.items()) data[entry.key()] = value_text(entry.value());
  return data;
}

std::string compressed(std::string_view text) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), packed.data(), packed.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

}  // namespace

Json data_json(const Data& data) {
  Json json = Json::object();
  for (const auto& [key, value] : data) {
    const std::optional<long double> number = number_in(value);
    // A whole number past 64 bits, such as an id, would lose digits.
    const bool is_whole = value.find_first_of(".eE") == std::string::npos;
    if (!number || (is_whole && number_text(*number) != value)) {
      json[key] = value;
    } else if (is_whole) {
      json[key] = static_cast<std::int64_t>(*number);
    } else {
      json[key] = static_cast<double>(*number);
    }
  }
  return json;
}

std::string account_text(const Account& account) {
  Json json{{"data", data_json(account.data)}};
  for (const Account::Seat& seat : account.seats) {
    Json& entry = json["seats"].emplace_back(Json{{"data", data_json(seat.data)}});
    if (seat.score) entry["score"] = *seat.score;
    if (seat.excused) entry["excused"] = true;
  }
  if (account.seed_ignored) json["seed_ignored"] = true;
  if (account.repeatable) json["repeatable"] = *account.repeatable;
  if (account.log_cut) json["log_cut"] = true;
  return json_text(json);
}

Account parse_account(std::string_view text, int seats) {
  Account account{.seats = std::vector<Account::Seat>(seats)};
  if (text.empty()) return account;
  try {
    const Json json = parse_json(text);
    account.data = data_of(json.at("data"));
    for (int index = 0; index < seats; ++index) {
      const Json& entry = json.at("seats").at(index);
      Account::Seat& seat = account.seats[index];
      seat.data = data_of(entry.at("data"));
      if (entry.contains("score")) seat.score = entry["score"].get<double>();
      seat.excused = entry.value("excused", false);
    }
    account.seed_ignored = json.value("seed_ignored", false);
    if (json.contains("repeatable")) account.repeatable = json["repeatable"].get<bool>();
    account.log_cut = json.value("log_cut", false);
    return account;
  } catch (const std::exception&) {
    throw bad_input("the run's account of a match is damaged. Copy the file again.");
  }
}

std::string pack_log(std::string_view log, std::size_t limit, bool& cut) {
  cut = false;
  while (!log.empty() && limit > 0) {
    std::string packed = compressed(log);
    if (packed.size() <= limit) return packed;
    cut = true;
    log = log.substr(0, log.size() * limit / packed.size() * 9 / 10);
  }
  cut = cut || !log.empty();
  return {};
}

std::string unpack_log(std::string_view packed) {
  if (packed.empty()) return {};
  const std::size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size <= unpacked_limit_bytes) {
    std::string log(size, '\0');
    if (ZSTD_decompress(log.data(), size, packed.data(), packed.size()) == size) return log;
  }
  throw bad_input("the referee's log is damaged. Copy the run again.");
}

}  // namespace agon::referees
