#include "replay/viewer/pane.h"

#include <fmt/format.h>

#include "replay/viewer/charts.h"
#include "replay/viewer/panel.h"

namespace agon::viewer {
namespace {

constexpr int narrowest_panel = 24;
constexpr int panel_with_notes = 35;
constexpr int widest_panel = 44;

struct Layout {
  Rectangle scene;
  Rectangle panel;  // empty if there is none
};

Layout lay_out(const Screen& screen, Rectangle body, const render::Stage& stage, const Panel& panel,
               bool notes_are_needed, const Viewpoint& viewpoint) {
  const auto fit = [&](int width, int height) {
    return screen.fit(stage, {std::max(width, 1), std::max(height, 1)}, viewpoint.look);
  };
  const Fit alone = fit(body.width, body.height);
  const auto costs_little = [&](Fit with_panel) {
    return !with_panel.scrolls && 5 * with_panel.size.width >= 4 * alone.size.width;
  };
  if (!viewpoint.panel.value_or(true)) return {body};

  const Fit beside =
      fit(body.width - (notes_are_needed ? panel_with_notes : narrowest_panel), body.height);
  const int rows = panel.rows_for_seats(body.width);
  const Fit above = fit(body.width, body.height - rows);
  const bool fits_below = !notes_are_needed && rows < body.height && costs_little(above);
  if (fits_below && (beside.scrolls || above.size.width > beside.size.width)) {
    const int height = above.size.height;
    const int wanted = std::min(body.height - height, panel.rows_for_all(body.width));
    const int top = body.y + (body.height - height - wanted) / 2;
    const int inset = std::min((body.width - above.size.width) / 2, panel.slack(body.width) / 2);
    return {{body.x, top, body.width, height},
            {body.x + inset, top + height, body.width - inset, wanted}};
  }
  if (!costs_little(beside) && !viewpoint.panel && !notes_are_needed) return {body};
  const int width = std::clamp(body.width - beside.size.width, 0, widest_panel);
  const int left = body.x + (body.width - beside.size.width - width) / 2;
  // The panel starts level with the scene if that leaves it enough rows.
  const int spare = std::max(body.height - panel.rows_for_all(width), 0);
  const int drop = std::min((body.height - beside.size.height) / 2, spare);
  return {{left, body.y, beside.size.width, body.height},
          {left + beside.size.width, body.y + drop, width, body.height - drop}};
}

// Unless they are asked for, charts get only rows that cost the scene little.
int rows_for_charts(const Screen& screen, Size body, const render::Stage& stage,
                    const Charts& charts, const Viewpoint& viewpoint) {
  int rows = std::min(charts.rows_wanted(), body.height / 3);
  if (viewpoint.charts || rows == 0) return viewpoint.charts.value_or(false) ? rows : 0;
  const Fit alone = screen.fit(stage, body, viewpoint.look);
  for (; rows > 0; --rows) {
    const Fit above = screen.fit(stage, {body.width, body.height - rows}, viewpoint.look);
    if (!above.scrolls && 5 * above.size.width >= 4 * alone.size.width) break;
  }
  return rows;
}

}  // namespace

Fit Pane::fit(const Screen& screen, Size size, const Simulation& simulation,
              const Viewpoint& viewpoint) {
  build_scene(simulation, viewpoint.seat, scene_);
  return screen.fit(scene_, {size.width, size.height - 1}, viewpoint.look);
}

Size Pane::shape_of(const Simulation& simulation) {
  build_scene(simulation, whole_state, scene_);
  return {scene_.overhead.width, scene_.overhead.height};
}

void Pane::draw(Screen& screen, Rectangle area, const ShownMatch& match, Viewpoint& viewpoint) {
  const auto build = [&](render::Scene& scene) {
    build_scene(match.simulation, viewpoint.seat, scene);
    for (const int seat : match.hidden) scene.remove(scene.seats[seat].colour);
  };
  build(scene_);
  const Panel panel(match, scene_, viewpoint.seat,
                    screen.shows_marks(scene_, viewpoint.look) ? viewpoint.look.marked : Seats{});
  const Charts charts(match.replay, viewpoint.seat);
  const int chart_rows =
      rows_for_charts(screen, {area.width, area.height - 1}, scene_, charts, viewpoint);
  viewpoint.charts_shown = chart_rows > 0;
  area.height -= chart_rows;
  charts.draw(screen, {area.x, area.y + area.height, area.width, chart_rows}, match.tick, scene_);
  const Layout layout = lay_out(screen, {area.x, area.y + 1, area.width, area.height - 1}, scene_,
                                panel, match.notes_are_needed, viewpoint);
  Look look = viewpoint.look;
  if (look.follow < 0) look.follow = std::max(viewpoint.seat, 0);
  screen.draw_scene(layout.scene, look, build);

  const int right = area.x + area.width;
  screen.fill({area.x, area.y, area.width, 1}, ink::bar);
  int x = screen.text(area.x + 1, area.y, match.title + "  ", {.behind = ink::bar}, area.width - 1);
  viewpoint.panel_shown = layout.panel.width > 0;
  if (viewpoint.panel_shown) {
    panel.draw(screen, layout.panel);
  } else {
    x = panel.draw_in_a_row(screen, {x, area.y, right - x, 1});
  }
  const std::string sight =
      viewpoint.seat == whole_state ? "" : fmt::format("seen by seat {}  ", viewpoint.seat);
  screen.text(x, area.y, sight + std::string(scene_.status.text()), {ink::faint, ink::bar},
              right - x);
}

}  // namespace agon::viewer
