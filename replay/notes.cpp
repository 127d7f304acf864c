#include "replay/notes.h"

#include <fmt/compile.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace agon {
namespace {

// Ticks mostly follow each other, so they are written as [[first, count], ...].
void append_tick_ranges(std::string& out, const auto& items) {
  out += R"("ticks":[)";
  for (std::size_t first = 0, end = 1; first < items.size(); first = end++) {
    while (end < items.size() && items[end].tick - 1 == items[end - 1].tick) ++end;
    fmt::format_to(std::back_inserter(out), FMT_COMPILE("{}[{},{}]"), first == 0 ? "" : ",",
                   items[first].tick, end - first);
  }
  out += ']';
}

void append_numbers(std::string& out, std::string_view key, std::size_t count, auto number_at) {
  fmt::memory_buffer text;
  for (std::size_t index = 0; index < count; ++index) {
    if (index > 0) text.push_back(',');
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), number_at(index));
  }
  out.append(",\"").append(key).append("\":[").append(text.data(), text.size()) += ']';
}

void require_fit(bool fits) {
  if (!fits) throw damaged_replay("the ticks of a log or a series do not fit it");
}

std::int64_t integer_within(const Json& json, std::int64_t min, std::int64_t max) {
  require_fit(json.is_number_integer() && json.get<std::int64_t>() >= min &&
              json.get<std::int64_t>() <= max);
  return json.get<std::int64_t>();
}

// Each tick is at least `step` past the one before.
std::vector<int> ticks_in(const Json& ranges, std::size_t count, int lowest, int step) {
  std::vector<int> ticks;
  for (const Json& range : ranges) {
    const std::int64_t first = integer_within(
        range.at(0), ticks.empty() ? lowest : std::int64_t{ticks.back()} + step, INT32_MAX);
    const auto room = static_cast<std::int64_t>(count - ticks.size());
    const std::int64_t size = integer_within(range.at(1), 1, std::min(room, INT32_MAX - first + 1));
    for (std::int64_t index = 0; index < size; ++index)
      ticks.push_back(static_cast<int>(first + index));
  }
  require_fit(ticks.size() == count);
  return ticks;
}

void read_log_parts(const Json& json, BotNotes& notes) {
  const Json& sizes = json.at("bytes");
  const std::vector<int> ticks = ticks_in(json.at("ticks"), sizes.size(), LogPart::starting, 0);
  const auto length = std::ssize(notes.log);
  std::int64_t start = 0;
  for (std::size_t index = 0; index < ticks.size(); ++index) {
    notes.log_parts.push_back({ticks[index], static_cast<std::uint32_t>(start)});
    start += integer_within(sizes.at(index), 0, length - start);
  }
  require_fit(start == length);
  for (const Json& cut : json.value("cuts", Json::array()))
    notes.log_parts[integer_within(cut, 0, std::ssize(ticks) - 1)].is_cut = true;
}

Series read_series(const Json& json) {
  Series series{json.at("name").get<std::string>()};
  const Json& values = json.at("values");
  for (const int tick : ticks_in(json.at("ticks"), values.size(), 0, 1))
    series.samples.push_back({tick, values.at(series.samples.size()).get<double>()});
  require_fit(!series.samples.empty());
  return series;
}

std::size_t start_of_part(const BotNotes& notes, std::size_t part) {
  return part < notes.log_parts.size() ? notes.log_parts[part].start : notes.log.size();
}

std::size_t parts_up_to(const BotNotes& notes, int tick) {
  return std::ranges::upper_bound(notes.log_parts, tick, {}, &LogPart::tick) -
         notes.log_parts.begin();
}

}  // namespace

const SeatNotes* notes_of(const Replay& replay, int seat) {
  const auto found = std::ranges::find(replay.notes, seat, &SeatNotes::seat);
  return found == replay.notes.end() ? nullptr : &*found;
}

void add_series(Replay& replay, int seat, Series series) {
  if (series.samples.empty()) return;
  auto notes = std::ranges::find(replay.notes, seat, &SeatNotes::seat);
  if (notes == replay.notes.end()) {
    const auto is_later = [&](const SeatNotes& each) { return each.seat > seat; };
    notes = replay.notes.insert(std::ranges::find_if(replay.notes, is_later), {{}, seat});
  }
  std::erase_if(notes->series, [&](const Series& each) { return each.name == series.name; });
  notes->series.insert(notes->series.begin(), std::move(series));
}

void add_mark(Replay& replay, Mark mark) {
  const auto place = std::ranges::upper_bound(replay.marks, mark.tick, {}, &Mark::tick);
  replay.marks.insert(place, std::move(mark));
}

std::string_view text_of_part(const BotNotes& notes, std::size_t part) {
  const std::size_t start = start_of_part(notes, part);
  return std::string_view(notes.log).substr(start, start_of_part(notes, part + 1) - start);
}

std::string_view log_at(const BotNotes& notes, int tick) {
  const std::size_t end = parts_up_to(notes, tick);
  std::size_t first = parts_up_to(notes, tick - 1);
  if (first > 0 && first < notes.log_parts.size() && notes.log_parts[first - 1].is_cut) --first;
  const std::size_t start = start_of_part(notes, first);
  return std::string_view(notes.log).substr(start, start_of_part(notes, end) - start);
}

std::optional<int> last_logged_tick(const BotNotes& notes, int tick) {
  const std::size_t count = parts_up_to(notes, tick);
  if (count == 0) return std::nullopt;
  const LogPart& last = notes.log_parts[count - 1];
  return last.is_cut && count < notes.log_parts.size() ? tick : last.tick;
}

const Sample* last_sample(const Series& series, int tick) {
  const auto later = std::ranges::upper_bound(series.samples, tick, {}, &Sample::tick);
  return later == series.samples.begin() ? nullptr : &*(later - 1);
}

void rewrite_log(BotNotes& notes, const std::function<std::string(std::string_view)>& change) {
  std::string log = notes.log_parts.empty() ? change(notes.log) : "";
  for (std::size_t part = 0; part < notes.log_parts.size(); ++part) {
    const std::string text = change(text_of_part(notes, part));
    notes.log_parts[part].start = log.size();
    log += text;
  }
  notes.log = std::move(log);
}

void append_notes(BotNotes& notes, const BotNotes& later) {
  // Text of no known tick counts as coming before the first move.
  if (notes.log_parts.empty() && !notes.log.empty() && !later.log_parts.empty())
    notes.log_parts.emplace_back();
  for (LogPart part : later.log_parts) {
    if (!notes.log_parts.empty()) part.tick = std::max(part.tick, notes.log_parts.back().tick);
    part.start += notes.log.size();
    notes.log_parts.push_back(part);
  }
  notes.log += later.log;
  for (const Series& series : later.series) {
    const auto same = std::ranges::find(notes.series, series.name, &Series::name);
    if (same == notes.series.end()) {
      notes.series.push_back(series);
      continue;
    }
    for (const Sample& sample : series.samples) {
      if (sample.tick > same->samples.back().tick) same->samples.push_back(sample);
    }
  }
}

std::string by_tick_text(const BotNotes& notes) {
  const std::vector<LogPart>& parts = notes.log_parts;
  if (parts.empty() && notes.series.empty()) return "";
  std::string text = "{";
  if (!parts.empty()) {
    append_tick_ranges(text += R"("log":{)", parts);
    append_numbers(text, "bytes", parts.size(),
                   [&](std::size_t part) { return text_of_part(notes, part).size(); });
    std::vector<std::size_t> cuts;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (parts[part].is_cut) cuts.push_back(part);
    }
    if (!cuts.empty()) text += fmt::format(R"(,"cuts":[{}])", fmt::join(cuts, ","));
    text += "},";
  }
  text += R"("series":[)";
  for (const Series& series : notes.series) {
    text +=
        fmt::format(R"({}{{"name":{},)", text.ends_with('[') ? "" : ",", json_string(series.name));
    append_tick_ranges(text, series.samples);
    append_numbers(text, "values", series.samples.size(),
                   [&](std::size_t index) { return series.samples[index].value; });
    text += '}';
  }
  return text + "]}";
}

void read_by_tick(const Json& json, BotNotes& notes) {
  try {
    if (json.contains("log")) read_log_parts(json["log"], notes);
    for (const Json& series : json.at("series")) notes.series.push_back(read_series(series));
  } catch (const Json::exception&) {
    require_fit(false);
  }
}

}  // namespace agon
