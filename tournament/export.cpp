#include "tournament/export.h"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include "runtime/json.h"
#include "runtime/text.h"
#include "tournament/referees/account.h"

namespace agon {
namespace {

// A leading apostrophe stops a spreadsheet from taking text for a formula, a number or a date.
std::string csv_text(std::string_view raw) {
  const std::string text = printable(raw);
  const bool formula = trimmed(text).find_first_of("=+-@") == 0;
  const bool number = !text.empty() &&
                      text.find_first_not_of("0123456789.,/%-+eE ") == std::string_view::npos &&
                      text.find_first_of("0123456789") != std::string_view::npos;
  std::string cell = formula || number ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::vector<std::string> names_of_bots(const Definition& definition) {
  std::vector<std::string> names;
  names.reserve(definition.bots.size());
  for (const Entrant& bot : definition.bots) names.push_back(bot.name);
  return names;
}

}  // namespace

ResultWriter::ResultWriter(const Definition& definition)
    : ResultWriter(*definition.game, names_of_bots(definition)) {
  if (definition.tuning) tuned_ = &definition;
}

ResultWriter::ResultWriter(const Game& game, std::span<const std::string> names) : game_(game) {
  for (const std::string& name : names) {
    json_names_.push_back(json_string(name));
    csv_names_.push_back(csv_text(name));
  }
}

void ResultWriter::append_json_line(fmt::memory_buffer& out, const MatchRecord& record,
                                    Numbered numbered) const {
  const fmt::appender end(out);
  out.push_back('{');
  if (numbered == Numbered::yes) fmt::format_to(end, FMT_COMPILE(R"("match":{},)"), record.number);
  append_json_fields(out, record);
  out.append(std::string_view("}\n"));
}

void ResultWriter::append_json_fields(fmt::memory_buffer& out, const MatchRecord& record) const {
  const fmt::appender end(out);
  const fmt::format_int seed(record.seed);
  fmt::format_to(end, FMT_COMPILE(R"("game":"{}","seed":{},"ticks":{},"hash":"{:016x}","seats":[)"),
                 game_.name, seeds_withheld_ ? "null" : seed.c_str(), record.ticks, record.hash);
  std::optional<referees::Account> account;
  if (!record.account.empty())
    account = referees::parse_account(record.account, record.bots.size());
  for (int seat = 0; seat < record.bots.size(); ++seat) {
    if (seat > 0) out.push_back(',');
    fmt::format_to(end, FMT_COMPILE(R"({{"bot":{},"rank":{},"score":{},)"),
                   json_names_[record.bots[seat]], record.placings[seat].rank,
                   score_text(record, seat));
    if (const Forfeit* forfeit = record.forfeit_of(seat)) {
      fmt::format_to(end, R"("fault":"{}","detail":{})", name_of(forfeit->fault.kind),
                     json_string(redactor_.message(forfeit->fault.detail)));
    } else {
      out.append(std::string_view(R"("fault":null,"detail":null)"));
    }
    const auto notes = std::ranges::find(record.notes, seat, &SeatNotes::seat);
    fmt::format_to(end, FMT_COMPILE(R"(,"missed_moves":{})"),
                   notes == record.notes.end() ? 0 : notes->missed_moves);
    const std::string cause = shown_cause(record, seat);
    fmt::format_to(end, FMT_COMPILE(R"(,"cause":{},"trapped":{})"),
                   cause.empty() ? "null" : json_string(cause), was_trapped(record, seat));
    if (tuned_ != nullptr) append_parameters(out, record, seat);
    if (account) append_data(out, std::move(account->seats[seat].data));
    out.push_back('}');
  }
  out.push_back(']');
  if (account) append_data(out, std::move(account->data));
}

std::string ResultWriter::shown_cause(const MatchRecord& record, int seat) const {
  const std::string cause = cause_of(game_, record, seat);
  return record.account.empty() ? cause : redactor_.log(cause);
}

void ResultWriter::append_parameters(fmt::memory_buffer& out, const MatchRecord& record,
                                     int seat) const {
  const std::optional<Values> values = values_at(*tuned_, record, seat);
  if (!values) return;
  fmt::format_to(fmt::appender(out), R"(,"parameters":{})",
                 json_text(tuned_->tuning->values_json(*values)));
}

void ResultWriter::append_data(fmt::memory_buffer& out, referees::Data data) const {
  if (seeds_withheld_) data.erase("seed");
  // A bot's parameters are what people most often report, and a number is no secret of a spec.
  for (auto& [key, value] : data) {
    if (!referees::number_in(value)) value = redactor_.log(value);
  }
  fmt::format_to(fmt::appender(out), R"(,"data":{})", json_text(referees::data_json(data)));
}

void ResultWriter::append_csv_rows(fmt::memory_buffer& out, const MatchRecord& record) const {
  const fmt::appender end(out);
  const fmt::format_int seed(record.seed);
  for (int seat = 0; seat < record.bots.size(); ++seat) {
    fmt::format_to(end, FMT_COMPILE("{},{},{},{},{:016x},{},{},{},{},"), record.number, game_.name,
                   seeds_withheld_ ? "" : seed.c_str(), record.ticks, record.hash, seat,
                   csv_names_[record.bots[seat]], record.placings[seat].rank,
                   score_text(record, seat));
    if (const Forfeit* forfeit = record.forfeit_of(seat)) {
      fmt::format_to(end, "{},{},", name_of(forfeit->fault.kind),
                     csv_text(redactor_.message(forfeit->fault.detail)));
    } else {
      out.append(std::string_view(",,"));
    }
    const std::string cause = shown_cause(record, seat);
    fmt::format_to(end, FMT_COMPILE("{},{:d}\n"), cause.empty() ? cause : csv_text(cause),
                   was_trapped(record, seat));
  }
}

}  // namespace agon
