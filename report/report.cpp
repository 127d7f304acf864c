#include "report/report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "replay/reviewer.h"
#include "replay/verify.h"
#include "report/bot_text.h"
#include "report/clip_writer.h"
#include "report/page.h"
#include "report/rerun.h"
#include "report/selection.h"
#include "runtime/json.h"
#include "runtime/text.h"

// page/types.d.ts describes the JSON. In it, a bot is known by its place in the standings.
namespace agon {
namespace {

using namespace report;

constexpr std::int64_t megabyte = 1'000'000;
constexpr std::int64_t effort_per_megabyte = 12'000'000;
// A match may take one share of the room. Too many shares would make long matches jerky.
constexpr std::ptrdiff_t fewest_shares = 3;
constexpr std::ptrdiff_t most_shares = 8;
// By default, enough for a match in which four seats each filled a run's usual cap.
constexpr std::size_t log_bytes_per_megabyte = 35'000;
// The bots' own views share this for the ends of their logs.
constexpr std::size_t log_bytes_of_views = 800'000;
constexpr std::size_t log_bytes_per_view = 8'000;
constexpr std::size_t reason_bytes = 2'000;

// To two decimals, since more would only fill the page.
Json rounded(std::optional<double> value) {
  return value ? Json(std::round(*value * 100) / 100) : Json();
}

Json shape_json(const render::Shape& shape) {
  Json faces = Json::array();
  for (const auto& [corners, normal, paint, layer] : faces_from_above(shape)) {
    Json& face = faces.emplace_back(Json{layer, colour_number(paint.fixed), paint.own_percent,
                                         int{paint.glows}, normal.x, normal.y, normal.z});
    for (const int corner : corners) {
      const render::Point& point = shape.vertices[corner].position;
      face.insert(face.end(), {point.x, point.y, point.z});
    }
  }
  return faces;
}

// Gathers what the page shows: a summary of the whole run, and a clip of each match that was
// picked, for as long as the room and the effort last.
class Reporter {
 public:
  Reporter(RunReader& run, const Standings& standings, const ReportPlan& plan)
      : run_(run),
        definition_(run.definition()),
        standings_(standings),
        plan_(plan),
        text_(definition_, plan),
        places_(places_of_bots(standings)),
        teams_(teams_by_seat(definition_)),
        selection_(select_matches(run, standings, plan.matches)) {}

  Report make(const ReportRemarks& remarks) {
    record_picks();
    const Game& game = *definition_.game;
    Json shapes = Json::array();
    for (const render::Shape* shape : clip_writer_.shapes()) shapes.push_back(shape_json(*shape));
    const Json summary{{"game", game.name},
                       {"hasScene", game.build_scene != nullptr},
                       {"hasStates", definition_.has_states()},
                       {"relative", definition_.has_relative_scores()},
                       {"tickMs", game.tick_ms},
                       {"file", shell_word(run_.path().filename().string())},
                       {"solo", standings_.solo},
                       {"seats", definition_.seats},
                       {"matches", standings_.matches},
                       {"scheduled", standings_.scheduled},
                       {"ticks", standings_.ticks},
                       {"digest", hex(standings_.digest)},
                       {"groups", standings_.groups},
                       {"cautions", changed_note() + remarks.cautions},
                       {"neighbours", remarks.neighbours},
                       {"verdict", verdict(remarks)},
                       {"bots", bots(remarks)},
                       {"pairs", pairs()},
                       {"faults", faults()},
                       {"leftOut", left_out()},
                       {"recipe", rerun()},
                       {"hasLogs", !plan_.no_logs},
                       {"shown", shown_},
                       {"shapes", shapes}};
    return {page_around(packed(json_text(summary)), clips_), std::ssize(clips_),
            std::ssize(selection_.picks) - std::ssize(clips_) - changed_, changed_note()};
  }

 private:
  void record_picks() {
    std::int64_t room = plan_.replay_mb * megabyte;
    const std::int64_t effort = plan_.replay_mb * effort_per_megabyte;
    const auto share = [&](std::int64_t whole) {
      return whole / std::clamp(std::ssize(selection_.picks) + 1, fewest_shares, most_shares);
    };
    const std::int64_t megabytes = std::max(plan_.replay_mb, 1);
    // Compression saves at least what base64 adds, so a share of the room holds as many raw bytes.
    const ClipLimits limits{share(megabytes * megabyte), share(megabytes * effort_per_megabyte)};
    for (const Pick& pick : selection_.picks) {
      const bool optional = pick.reason != Reason::chosen;
      if (optional && clip_writer_.effort() >= effort) return;
      Replay replay = run_.replay(pick.match);
      if (definition_.has_states() && verify(*definition_.simulate(), replay)) {
        ++changed_;
        continue;
      }
      text_.clean(replay);
      if (std::ranges::count(plan_.reviewed, pick.match) > 0) add_review(replay);
      std::string clip = clip_of(replay, limits);
      Json listing = listing_of(pick, replay);
      room -= std::ssize(clip) + std::ssize(json_text(listing));
      if (optional && room < 0) return;
      clips_.push_back(std::move(clip));
      shown_.push_back(std::move(listing));
    }
  }

  [[nodiscard]] std::string changed_note() const {
    if (changed_ == 0) return "";
    return fmt::format(
        "The game has changed since this run was played: {} left out of the replays. The standings "
        "are those of the game as it was.\n",
        counted(changed_, "match no longer ends as recorded, and is",
                "matches no longer end as recorded, and are"));
  }

  // A line of JSON, then the frames.
  std::string clip_of(const Replay& replay, ClipLimits limits) {
    const Clip recording =
        replay.game->build_scene != nullptr ? clip_writer_.write(replay, limits) : Clip{};
    Json marks = Json::array();
    for (const auto& [tick, seat, text] : replay.marks)
      marks.push_back({{"tick", tick}, {"seat", seat}, {"text", text}});
    const std::size_t log_bytes = std::max(plan_.replay_mb, 2) * log_bytes_per_megabyte;
    const Json head{{"every", recording.every},
                    {"captions", recording.captions},
                    {"seats", seats_json(replay, log_bytes)},
                    {"marks", marks}};
    return packed(json_text(head) + '\n' + recording.frames);
  }

  Json listing_of(const Pick& pick, const Replay& replay) {
    run_.rewind(Reading::results, pick.match);
    const MatchRecord& record = *run_.next();
    Json seats = Json::array();
    for (int seat = 0; seat < replay.seats(); ++seat) {
      const Forfeit* forfeit = record.forfeit_of(seat);
      seats.push_back(
          {{"bot", places_[record.bots[seat]]},
           {"team", teams_[seat]},
           {"rank", record.placings[seat].rank},
           {"score", parse_json(score_text(record, seat))},
           {"fault", forfeit != nullptr ? Json(name_of(forfeit->fault.kind)) : Json()}});
    }
    return {{"match", pick.match},
            {"reason", name_of(pick.reason)},
            {"loser", pick.loser},
            {"ticks", replay.ticks},
            {"seats", seats}};
  }

  [[nodiscard]] Json verdict(const ReportRemarks& remarks) const {
    if (!standings_.verdict) return {};
    const Verdict& test = *standings_.verdict;
    return {{"sentence", remarks.verdict},    {"hypotheses", remarks.hypotheses},
            {"evidence", remarks.evidence},   {"llr", test.defect ? Json() : Json(test.llr)},
            {"lower", test.plan.lower_llr()}, {"upper", test.plan.upper_llr()}};
  }

  // The match whose log says most of a bot: that of a fault, or else of a typical loss.
  static std::int64_t telling_match(const Standing& row, const BotStory& story) {
    const auto* commonest = std::ranges::max_element(row.faults, {}, &FaultTally::count);
    if (commonest->count > 0) return commonest->first_match;
    return story.causes.empty() ? story.first_match : story.causes[0].typical_match;
  }

  std::string log_of(int bot, std::int64_t match) {
    if (match == no_match) return "";
    const MatchRecord& record = run_.match(match);
    const SeatNotes* chosen = nullptr;
    for (const SeatNotes& notes : record.notes) {
      if (record.bots[notes.seat] != bot) continue;
      if (chosen == nullptr || record.forfeit_of(notes.seat) != nullptr) chosen = &notes;
    }
    const std::size_t limit = std::min(log_bytes_of_views / places_.size(), log_bytes_per_view);
    return chosen == nullptr ? "" : text_.log(chosen->log, limit);
  }

  Json view_of(const Standing& row) {
    const BotStory& story = selection_.stories[places_[row.bot]];
    Json causes = Json::array();
    for (const auto& [cause, count, match] : story.causes) {
      causes.push_back({{"cause", definition_.referee ? text_.word(cause) : cause},
                        {"count", count},
                        {"match", match}});
    }
    const std::int64_t match = telling_match(row, story);
    return {{"lost", story.losses},
            {"causes", causes},
            {"logMatch", match},
            {"log", log_of(row.bot, match)}};
  }

  Json bots(const ReportRemarks& remarks) {
    Json list = Json::array();
    for (const Standing& row : standings_.rows) {
      const int place = places_[row.bot];
      const Standing& next = &row == &standings_.rows.back() ? row : *(&row + 1);
      const ReportRemarks::Row words =
          place < std::ssize(remarks.rows) ? remarks.rows[place] : ReportRemarks::Row{};
      const bool has_first = standings_.solo && place < paired_bot_limit;
      list.push_back({{"name", definition_.bots[row.bot].name},
                      {"strength", row.group ? rounded(row.strength.value) : Json()},
                      {"margin", rounded(standings_.rows.size() == 1
                                             ? row.strength.margin
                                             : standings_.pairing(row, next).table_margin)},
                      {"lead", words.lead_on_next},
                      {"strongerThan", words.stronger_than},
                      {"group", row.group.value_or(0)},
                      {"wins", row.wins},
                      {"draws", row.draws},
                      {"losses", row.losses},
                      {"missedMoves", row.missed_moves},
                      {"firstMatch", has_first ? selection_.examples(place, place) : no_match}});
      list.back().update(view_of(row));
    }
    return list;
  }

  [[nodiscard]] Json pairs() const {
    const std::vector<Standing>& rows = standings_.rows;
    Json table = Json::array();
    for (int other = 0; other < std::min<int>(rows.size(), paired_bot_limit); ++other) {
      Json& line = table.emplace_back(Json::array());
      for (int place = 0; place < other; ++place) {
        const Pairing& pair = standings_.pairing(rows[place], rows[other]);
        const Pairing& reverse = standings_.pairing(rows[other], rows[place]);
        const bool coloured =
            pair.beats || reverse.beats || (pair.stronger && pair.wins > pair.losses);
        line.push_back({pair.wins, pair.draws, pair.losses, selection_.examples(place, other),
                        pair.stronger, coloured});
      }
    }
    return table;
  }

  [[nodiscard]] Json faults() const {
    Json list = Json::array();
    for (const Standing& row : standings_.rows) {
      for (std::size_t kind = 0; kind < row.faults.size(); ++kind) {
        const FaultTally& tally = row.faults[kind];
        if (tally.count == 0) continue;
        list.push_back({{"bot", places_[row.bot]},
                        {"kind", names_of(FaultKind{})[kind]},
                        {"count", tally.count},
                        {"match", tally.first_match},
                        {"detail", text_.detail(tally.first_detail)}});
      }
    }
    return list;
  }

  [[nodiscard]] Json left_out() const {
    Json list = Json::array();
    for (const auto& [name, reason] : definition_.left_out)
      list.push_back({{"name", name}, {"reason", text_.log(reason, reason_bytes)}});
    return list;
  }

  [[nodiscard]] Json rerun() const {
    const Rerun steps = rerun_of(definition_, standings_, plan_.show_private);
    Json files = Json::array();
    for (const auto& [name, text] : steps.files) files.push_back({{"name", name}, {"text", text}});
    return {{"command", steps.command}, {"files", files}, {"seedWithheld", steps.seed_withheld}};
  }

  RunReader& run_;
  const Definition& definition_;
  const Standings& standings_;
  const ReportPlan& plan_;
  BotText text_;
  std::vector<int> places_;
  Lineup teams_;
  Selection selection_;
  ClipWriter clip_writer_;
  std::vector<std::string> clips_;
  Json shown_ = Json::array();
  std::int64_t changed_ = 0;
};

}  // namespace

Report make_report(RunReader& run, const Standings& standings, const ReportRemarks& remarks,
                   const ReportPlan& plan) {
  return Reporter(run, standings, plan).make(remarks);
}

}  // namespace agon
