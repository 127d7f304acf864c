#include "replay/viewer/charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "replay/notes.h"
#include "replay/viewer/palette.h"

namespace agon::viewer {
namespace {

constexpr int most_charts = 6;
constexpr int chart_label_width = 13;  // with the seat
constexpr int chart_value_width = 11;

}  // namespace

Charts::Charts(const Replay* replay, int seat) : replay_(replay) {
  if (replay == nullptr) return;
  for (const SeatNotes& notes : replay->notes) {
    if (seat >= 0 && notes.seat != seat) continue;
    for (const Series& series : notes.series) charts_.push_back({notes.seat, &series});
  }
  // Move times are the first to go where rows are few.
  std::ranges::stable_sort(
      charts_, {}, [](const Chart& chart) { return chart.series->name == Series::move_times; });
  for (const Mark& mark : replay->marks) {
    if (seat < 0 || mark.seat == seat) marks_.push_back(&mark);
  }
}

int Charts::rows_wanted() const {
  return std::min(2 * static_cast<int>(charts_.size()), most_charts) + (marks_.empty() ? 0 : 1);
}

int Charts::column_of(int tick, int width) const {
  const std::int64_t states = std::int64_t{replay_->ticks} + 1;
  return static_cast<int>(std::min<std::int64_t>(tick, replay_->ticks) * width / states);
}

void Charts::draw(Screen& screen, Rectangle area, int tick, const render::Stage& stage) const {
  const int left = area.x + chart_label_width + chart_value_width;
  const int width = area.x + area.width - 1 - left;
  if (width < 1 || area.height < 1) return;
  if (!marks_.empty()) {
    const int y = area.y + --area.height;
    screen.text(area.x + 4, y, "marks (n)", {ink::faint});
    draw_marks(screen, {left, y, width, 1}, tick);
  }
  const int count = std::min(static_cast<int>(charts_.size()), area.height);
  for (int index = 0; index < count; ++index) {
    const auto [seat, series] = charts_[index];
    const int height = area.height / count;
    const int top = area.y + index * height;
    const int bottom = top + height - 1;
    const Colour colour = seat < stage.seats.size() ? stage.seats[seat].colour : ink::faint;
    screen.text(area.x, bottom, fmt::format("{:>2} ", seat), {text_on(colour), colour});
    screen.text(area.x + 4, bottom, series->name, {ink::faint}, chart_label_width - 4);
    if (const Sample* now = last_sample(*series, tick)) {
      screen.text(area.x + chart_label_width, bottom,
                  fmt::format("{:>{}.5g}", now->value, chart_value_width - 1),
                  {now->tick == tick ? ink::bright : ink::faint}, chart_value_width);
    }
    draw_series(screen, {left, top, width, height}, *series, tick, colour);
  }
}

void Charts::draw_series(Screen& screen, Rectangle area, const Series& series, int tick,
                         Colour colour) const {
  const auto [lowest, highest] = std::ranges::minmax(series.samples, {}, &Sample::value);
  // Halved, so that the range of any two doubles is finite.
  const double low = series.name == Series::move_times ? 0 : lowest.value / 2;
  const double range = highest.value / 2 - low;
  // Of the ticks that share a column, the one furthest from the last column shows, so that no spike
  // is lost.
  std::vector<std::optional<double>> heights(area.width);
  double before = 0;
  for (const auto& [at, value] : series.samples) {
    const double height = range > 0 ? std::clamp((value / 2 - low) / range, 0.0, 1.0) : 0.5;
    const int first = column_of(at, area.width);
    if (first > 0 && heights[first - 1]) before = *heights[first - 1];
    if (heights[first] && std::abs(*heights[first] - before) > std::abs(height - before)) continue;
    const int end = at < replay_->ticks ? column_of(at + 1, area.width) : area.width;
    std::fill(heights.begin() + first, heights.begin() + std::max(end, first + 1), height);
  }
  const int cursor = column_of(tick, area.width);
  // The lowest value still shows, as an eighth of a row, and the highest keeps clear of the next
  // chart.
  constexpr double least = 0.125;
  const double span = area.height * 0.875 - least;
  for (int column = 0; column < area.width; ++column) {
    const double rows = heights[column] ? least + *heights[column] * span : 0;
    const Style style = column == cursor ? Style{ink::bright, ink::accent} : Style{colour};
    for (int row = 0; row < area.height; ++row) {
      screen.bar(area.x + column, area.y + area.height - 1 - row, std::clamp(rows - row, 0.0, 1.0),
                 style);
    }
  }
}

void Charts::draw_marks(Screen& screen, Rectangle row, int tick) const {
  const int cursor = column_of(tick, row.width);
  screen.fill({row.x + cursor, row.y, 1, 1}, ink::accent);
  for (const Mark* mark : marks_) {
    const int column = column_of(mark->tick, row.width);
    screen.text(row.x + column, row.y, "^",
                {ink::warning, column == cursor ? ink::accent : ink::dark});
  }
}

}  // namespace agon::viewer
