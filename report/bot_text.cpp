#include "report/bot_text.h"

#include <nlohmann/json.hpp>

#include "replay/notes.h"
#include "report/folders.h"
#include "runtime/text.h"
#include "tournament/sharing.h"

namespace agon::report {
namespace {

constexpr std::size_t detail_bytes = 400;
constexpr std::size_t bytes_per_sample = 10;

std::string left_out_notice(std::size_t bytes) {
  return fmt::format("[{} bytes left out]\n", bytes);
}

// A buffer may end a tick's text within a path, which must be whole to be recognised.
void keep_paths_whole(BotNotes& notes) {
  const std::string_view log = notes.log;
  std::size_t before = 0;
  for (LogPart& part : notes.log_parts) {
    std::size_t start = std::max<std::size_t>(part.start, before);
    const std::string_view text = log.substr(before, start - before);
    if (text.substr(text.find_last_of(" \n") + 1).find('/') != std::string_view::npos)
      start = std::min(log.find_first_of(" \n", start), log.size());
    part.start = before = start;
  }
}

// [[tick, text], ...], with one part of no tick for a log that has none.
Json log_json(const BotNotes& notes, std::size_t limit) {
  Json parts = Json::array();
  const std::size_t skipped = notes.log.size() - std::min(notes.log.size(), limit);
  const std::string notice = skipped > 0 ? left_out_notice(skipped) : "";
  if (notes.log_parts.empty()) {
    if (!notes.log.empty()) parts.push_back({nullptr, notice + notes.log.substr(skipped)});
    return parts;
  }
  if (skipped > 0) parts.push_back({notes.log_parts[0].tick, notice});
  for (std::size_t index = 0; index < notes.log_parts.size(); ++index) {
    const LogPart& part = notes.log_parts[index];
    std::string_view text = text_of_part(notes, index);
    if (part.start < skipped) text.remove_prefix(std::min(skipped - part.start, text.size()));
    if (!text.empty()) parts.push_back({part.tick, text});
  }
  return parts;
}

Json series_json(const Series& series, std::size_t stride) {
  Json ticks = Json::array();
  Json values = Json::array();
  for (std::size_t index = 0; index < series.samples.size(); index += stride) {
    ticks.push_back(series.samples[index].tick);
    values.push_back(series.samples[index].value);
  }
  return {{"name", series.name}, {"ticks", ticks}, {"values", values}};
}

}  // namespace

BotText::BotText(const Definition& definition, const ReportPlan& plan)
    : bots_(definition.bots),
      redactor_(redactor_for(definition, plan.show_private)),
      no_logs_(plan.no_logs) {}

std::string BotText::without_private_parts(std::string_view text) const {
  return without_folders(redactor_.log(text), bots_);
}

std::string BotText::log(std::string_view text, std::size_t limit) const {
  const std::string shared = no_logs_ ? "" : without_private_parts(text);
  if (shared.size() <= limit) return shared;
  return left_out_notice(shared.size() - limit) + shared.substr(shared.size() - limit);
}

std::string BotText::detail(std::string_view text) const {
  return no_logs_ ? "" : excerpt(without_folders(redactor_.message(text), bots_), detail_bytes);
}

std::string BotText::word(std::string_view text) const {
  return excerpt(without_private_parts(text));
}

void BotText::clean(Replay& replay) const {
  for (Forfeit& forfeit : replay.forfeits) forfeit.fault.detail = detail(forfeit.fault.detail);
  for (SeatNotes& notes : replay.notes) {
    if (no_logs_) notes = {{.missed_moves = notes.missed_moves}, notes.seat};
    redactor_.clean_notes(notes);
    for (Series& series : notes.series) series.name = without_folders(series.name, bots_);
    keep_paths_whole(notes);
    rewrite_log(notes, [this](std::string_view text) {
      const bool has_path = text.find('/') != std::string_view::npos;
      return has_path ? without_folders(std::string(text), bots_) : std::string(text);
    });
  }
}

Json seats_json(const Replay& replay, std::size_t limit) {
  std::size_t logs = 0;
  std::size_t samples = 0;
  for (const SeatNotes& notes : replay.notes) {
    logs += notes.log.empty() ? 0 : 1;
    for (const Series& series : notes.series) samples += series.samples.size();
  }
  Json seats(
      replay.seats(),
      {{"log", Json::array()}, {"series", Json::array()}, {"missedMoves", 0}, {"fault", nullptr}});
  for (const SeatNotes& notes : replay.notes) {
    Json& seat = seats[notes.seat];
    if (!notes.log.empty()) seat["log"] = log_json(notes, limit / logs);
    for (const Series& series : notes.series)
      seat["series"].push_back(series_json(series, samples * bytes_per_sample / limit + 1));
    seat["missedMoves"] = notes.missed_moves;
  }
  for (const auto& [tick, seat, fault] : replay.forfeits)
    seats[seat]["fault"] = {
        {"kind", name_of(fault.kind)}, {"tick", tick}, {"detail", fault.detail}};
  return seats;
}

}  // namespace agon::report
