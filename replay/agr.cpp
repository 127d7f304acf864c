#include "replay/agr.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cassert>
#include <charconv>

#include "replay/notes.h"
#include "replay/verify.h"
#include "runtime/checksum.h"
#include "runtime/json.h"
#include "runtime/json_number.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon {
namespace {

constexpr std::string_view first_words = "agon replay ";
// Version 2 added `opening` and `imposed`. A replay without them is still written as version 1.
constexpr int format_version = 2;
constexpr std::string_view closing = "checksum ";
constexpr std::ptrdiff_t line_limit = 10'000'000;

std::string hex_of(Tape actions) {
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(actions.data()), actions.size());
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

Json notes_json(SeatNotes notes) {
  // JSON mends text that is not UTF-8, which would move the parts of the log.
  rewrite_log(notes, [](std::string_view text) {
    return is_utf8(text) ? std::string(text)
                         : parse_json_with_logs(json_string(text)).get<std::string>();
  });
  Json json{{"seat", notes.seat}, {"log", notes.log}, {"missed_moves", notes.missed_moves}};
  if (const std::string text = by_tick_text(notes); !text.empty())
    json["by_tick"] = parse_json(text);
  return json;
}

Json header_of(const Replay& replay) {
  Json header{{"game", replay.game->name},
              {"settings", parse_json(replay.settings)},
              {"seed", replay.seed},
              {"ticks", replay.ticks},
              {"hash", hex(replay.hash)}};
  for (int seat = 0; seat < replay.seats(); ++seat) {
    const auto [rank, score] = replay.placings[seat];
    header["seats"].push_back({{"bot", replay.bots[seat]}, {"rank", rank}, {"score", score}});
  }
  if (!replay.start.empty()) header["start"] = parse_json(replay.start);
  if (!replay.opening.empty()) header["opening"] = hex_of(replay.opening);
  if (replay.stopped_early) header["stopped_early"] = true;
  for (const auto& [tick, seat, fault] : replay.forfeits) {
    header["forfeits"].push_back(
        {{"tick", tick}, {"seat", seat}, {"fault", name_of(fault.kind)}, {"detail", fault.detail}});
  }
  for (const auto& [tick, json] : replay.events) {
    header["events"].push_back({{"tick", tick}, {"event", parse_json(json)}});
  }
  for (const auto& [tick, json] : replay.imposed) {
    header["imposed"].push_back({{"tick", tick}, {"state", parse_json(json)}});
  }
  for (const SeatNotes& notes : replay.notes) header["notes"].push_back(notes_json(notes));
  for (const auto& [tick, seat, text] : replay.marks)
    header["marks"].push_back({{"tick", tick}, {"seat", seat}, {"text", text}});
  return header;
}

template <class Number>
Number from_hex(std::string_view digits) {
  Number number = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 2 * sizeof number ||
      std::from_chars(digits.data(), end, number, 16).ptr != end) {
    throw damaged_replay(
        fmt::format("'{}' is not {} hex digits", excerpt(digits), 2 * sizeof number));
  }
  return number;
}

void append_actions(std::string_view digits, std::string& tape) {
  for (std::size_t at = 0; at < digits.size(); at += 2)
    tape += static_cast<char>(from_hex<std::uint8_t>(digits.substr(at, 2)));
}

Replay from_header(const Json& header, Games games) {
  const auto list = [&](const char* key) { return header.value(key, Json::array()); };
  Replay replay{.game = &find_game(games, header.at("game").get<std::string>()),
                .settings = json_text(header.at("settings")),
                .seed = whole_number_at<Seed>(header, "seed"),
                .start = header.contains("start") ? json_text(header["start"]) : "",
                .ticks = whole_number_at(header, "ticks"),
                .stopped_early = header.value("stopped_early", false),
                .hash = from_hex<std::uint64_t>(header.at("hash").get<std::string>())};
  append_actions(header.value("opening", ""), replay.opening);
  for (const Json& seat : header.at("seats")) {
    if (replay.placings.full()) throw damaged_replay("it has too many seats");
    replay.bots.push_back(seat.at("bot").get<std::string>());
    replay.placings.push_back(
        {whole_number_at(seat, "rank"), whole_number_at<std::int64_t>(seat, "score")});
  }
  for (const Json& item : list("forfeits")) {
    const auto kind = choose("fault", item.at("fault").get<std::string>(), names_of(FaultKind{}));
    const Fault fault{static_cast<FaultKind>(kind), item.at("detail").get<std::string>()};
    replay.forfeits.push_back(
        {whole_number_at(item, "tick"), whole_number_at(item, "seat"), fault});
  }
  for (const Json& item : list("events")) {
    replay.events.push_back({whole_number_at(item, "tick"), json_text(item.at("event"))});
  }
  for (const Json& item : list("imposed")) {
    replay.imposed.push_back({whole_number_at(item, "tick"), json_text(item.at("state"))});
  }
  for (const Json& item : list("notes")) {
    BotNotes notes{item.at("log").get<std::string>(), whole_number_at(item, "missed_moves")};
    if (item.contains("by_tick")) read_by_tick(item["by_tick"], notes);
    replay.notes.push_back({std::move(notes), whole_number_at(item, "seat")});
  }
  for (const Json& item : list("marks")) {
    replay.marks.push_back({whole_number_at(item, "tick"), whole_number_at(item, "seat"),
                            item.at("text").get<std::string>()});
  }
  return replay;
}

// "HASH ACTIONS", where state 0 has no actions.
void read_tick(std::string_view line, Replay& replay) {
  const std::string_view hash = line.substr(0, line.find(' '));
  replay.tick_hashes.push_back(from_hex<std::uint32_t>(hash));
  append_actions(line.substr(std::min(hash.size() + 1, line.size())), replay.actions);
}

// Trimmed, and without the blank ones. LF, CRLF and CR all end a line.
std::vector<std::string_view> lines_of(std::string_view text) {
  if (std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) > line_limit) {
    throw bad_input("this is too long for a replay: the limit is {}.",
                    counted(line_limit, "line", "lines"));
  }
  const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::string_view rest = text.substr(start);
    const std::size_t size = std::ranges::find_if(rest, ends_line) - rest.begin();
    if (const auto line = trimmed(rest.substr(0, size)); !line.empty()) lines.push_back(line);
    start += size + 1;
  }
  return lines;
}

// Line by line, so that line endings and blank lines do not matter.
std::uint64_t checksum_of(std::span<const std::string_view> lines) {
  std::uint64_t sum = 0;
  for (const std::string_view line : lines) sum = checksum(line, sum);
  return sum;
}

void require_whole(std::span<const std::string_view> lines) {
  const std::string_view first = lines.empty() ? "" : lines.front();
  if (!first.starts_with(first_words) && !first_words.starts_with(first)) {
    throw bad_input("this is not a replay. Give a .agr file, or a match of a run as RUN.db:MATCH.");
  }
  const std::string_view version = first.substr(std::min(first.size(), first_words.size()));
  if (lines.size() > 1 && version != "1" && version != std::to_string(format_version)) {
    throw bad_input(
        "the file is '{}', but this agon reads format versions up to {}. Use a newer agon.",
        excerpt(first), format_version);
  }
  if (lines.size() < 4 || !lines.back().starts_with(closing) ||
      lines.back().size() < closing.size() + 16) {
    throw bad_input(
        "the replay is incomplete: it was cut short or is still being written. "
        "Copy or record it again.");
  }
}

}  // namespace

std::string agr_text(const Replay& replay) {
  assert(replay.placings.size() == replay.seats());
  assert(replay.actions.size() == replay.ticks * replay.tick_bytes());
  std::string text =
      fmt::format("{}{}\n{}\n", first_words,
                  replay.opening.empty() && replay.imposed.empty() ? 1 : format_version,
                  json_text(header_of(replay)));
  const std::vector<std::uint32_t> hashes = hash_each_tick(replay);
  assert(std::ssize(hashes) == replay.ticks + 1);
  text += fmt::format("{:08x}\n", hashes[0]);
  for (int tick = 0; tick < replay.ticks; ++tick) {
    const Tape taken = Tape(replay.actions).substr(tick * replay.tick_bytes(), replay.tick_bytes());
    fmt::format_to(std::back_inserter(text), "{:08x} {}\n", hashes[tick + 1], hex_of(taken));
  }
  return text + fmt::format("{}{}\n", closing, hex(checksum_of(split(text, '\n'))));
}

void AgrContents::require_unaltered() const {
  if (!checksum_holds) throw damaged_replay("its checksum does not match");
}

AgrContents parse_agr(std::string_view text, Games games) {
  std::vector<std::string_view> lines = lines_of(without_byte_order_mark(text));
  require_whole(lines);
  const auto recorded = from_hex<std::uint64_t>(lines.back().substr(closing.size()));
  lines.pop_back();

  AgrContents contents{.checksum_holds = checksum_of(lines) == recorded};
  Replay& replay = contents.replay;
  try {
    replay = from_header(parse_json_with_logs(lines[1]), games);
  } catch (const Json::exception&) {
    throw damaged_replay("its header lacks a field");
  } catch (const Error&) {
    contents.require_unaltered();
    throw;
  }
  for (const std::string_view line : std::span(lines).subspan(2)) read_tick(line, replay);
  if (std::ssize(replay.tick_hashes) - 1 != replay.ticks)
    throw damaged_replay("it does not have a line for each tick");
  require_consistent(replay);
  return contents;
}

}  // namespace agon
