#include "check/baseline.h"

#include <nlohmann/json.hpp>

#include <cassert>

#include "check/bytes.h"
#include "runtime/checksum.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::string_view opening = "agon baseline ";
constexpr int format_version = 1;
constexpr std::size_t checksum_bytes = 16;
constexpr std::size_t file_limit = 1024 * mebibyte;

std::string_view take_line(std::string_view& bytes) {
  const std::string_view line = bytes.substr(0, bytes.find('\n'));
  bytes.remove_prefix(std::min(bytes.size(), line.size() + 1));
  return line;
}

// All that lies between the first line and the checksum.
std::string_view contents_of(std::string_view bytes) {
  std::string_view rest = bytes;
  const std::string_view first = trimmed(take_line(rest));
  if (!first.starts_with(opening))
    throw bad_input("this is not a baseline. Restore it, or record one with --update.");
  if (first.substr(opening.size()) != std::to_string(format_version)) {
    throw bad_input("the file is '{}', but this agon reads format version {}. Use a newer agon.",
                    excerpt(first), format_version);
  }
  if (rest.size() < checksum_bytes ||
      !bytes.ends_with(hex(checksum(bytes.substr(0, bytes.size() - checksum_bytes)))))
    throw damaged_baseline("its checksum does not match, so it was cut short or altered");
  return rest.substr(0, rest.size() - checksum_bytes);
}

void read_header(std::string_view line, Baseline& baseline) {
  try {
    const Json header = parse_json(line);
    baseline.terms = json_text(header.at("tournament"));
    baseline.state_type = std::make_shared<StoredType>(header.at("state"));
    baseline.action_type = std::make_shared<StoredType>(header.at("action"));
  } catch (const Json::exception&) {
    throw damaged_baseline("its header lacks a field");
  }
}

BaselineMatch read_match(ByteReader& reader) {
  BaselineMatch match{.ticks = reader.number_up_to(std::numeric_limits<int>::max() - 1)};
  std::memcpy(&match.digest, reader.bytes(sizeof match.digest).data(), sizeof match.digest);
  match.placings.resize_for_overwrite(reader.number_up_to(seat_limit));
  for (Placing& placing : match.placings) {
    placing.rank = reader.number_up_to(seat_limit);
    placing.score = reader.signed_number();
  }
  return match;
}

void put_match(std::string& bytes, const BaselineMatch& match) {
  put_number(bytes, match.ticks);
  bytes.append(reinterpret_cast<const char*>(&match.digest), sizeof match.digest);
  put_number(bytes, match.placings.size());
  for (const auto& [rank, score] : match.placings) {
    put_number(bytes, rank);
    put_signed(bytes, score);
  }
}

}  // namespace

Path baseline_path(const Path& tournament_file) {
  return Path(tournament_file).replace_extension(".golden");
}

std::string baseline_bytes(const Baseline& baseline) {
  const Json header{{"tournament", parse_json(baseline.terms)},
                    {"state", schema_of(baseline.state_type->type())},
                    {"action", schema_of(baseline.action_type->type())}};
  std::string bytes = fmt::format("{}{}\n", opening, format_version);
  // Git takes a file with an early zero byte for binary, and leaves its line endings alone.
  bytes += '\0' + json_text(header) + '\n';
  for (const HistoryBlock& block : baseline.blocks) {
    assert(block.first + block.count <= std::ssize(baseline.matches));
    put_number(bytes, block.count);
    for (const BaselineMatch& match : std::span(baseline.matches).subspan(block.first, block.count))
      put_match(bytes, match);
    put_sized(bytes, block.packed);
  }
  if (bytes.size() + checksum_bytes > file_limit)
    throw bad_input("the baseline would be over {} MiB. Play fewer seeds.", file_limit / mebibyte);
  return bytes + hex(checksum(bytes));
}

Baseline parse_baseline(std::string_view bytes) {
  std::string_view contents = contents_of(bytes);
  contents.remove_prefix(contents.starts_with('\0') ? 1 : 0);
  Baseline baseline;
  read_header(take_line(contents), baseline);
  for (ByteReader reader(contents); !reader.done();) {
    const int first = static_cast<int>(baseline.matches.size());
    const int count = reader.number_up_to(baseline_match_limit - first);
    for (int index = 0; index < count; ++index) baseline.matches.push_back(read_match(reader));
    baseline.blocks.push_back({first, count, std::string(reader.sized())});
  }
  return baseline;
}

Baseline read_baseline(const Path& path) {
  std::error_code unknown;
  if (!exists(path, unknown))
    throw bad_input("there is no baseline {}. Record one with --update.", path.string());
  const std::string bytes = read_bytes(path, "a baseline", file_limit);
  try {
    return parse_baseline(bytes);
  } catch (const Error& error) {
    throw error.within(path.string());
  }
}

}  // namespace agon
