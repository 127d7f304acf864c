#include "bench/tuning/surfaces.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace agon::bench {
namespace {

using Regret = std::function<double(const Values&)>;
using std::numbers::pi;

double square(double x) { return x * x; }
double alternating(int i) { return i % 2 == 0 ? 1 : -1; }

double sum(int count, auto term) {
  double total = 0;
  for (int i = 0; i < count; ++i) total += term(i);
  return total;
}

Values list(int count, auto item) {
  Values items(count);
  for (int i = 0; i < count; ++i) items[i] = item(i);
  return items;
}

double dot(const Values& a, const Values& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// Both `start` and `regret` work in distances from the best values.
Surface around(std::string name, const Values& best, const Values& start, const Regret& regret) {
  const int n = static_cast<int>(best.size());
  Surface surface{std::move(name), {}, [=](const Values& x) {
                    return regret(list(n, [&](int i) { return x[i] - best[i]; }));
                  }};
  for (int i = 0; i < n; ++i)
    surface.ranges.push_back({std::clamp(best[i] + start[i], 0.0, 1.0), 0, 1});
  return surface;
}

Surface fixed(std::string name, const Values& start, const Regret& regret) {
  const auto best = [](int i) { return 0.3 + 0.04 * ((7 * i + 3) % 11); };
  return around(std::move(name), list(static_cast<int>(start.size()), best), start, regret);
}

// Draws what surfaces of every kind have: best values, a start, and how much each parameter counts.
struct Draft {
  int n;
  Stream luck;
  Values best = uniform(0.2, 0.8);
  Values start = uniform(-0.3, 0.3);
  Values weight = list(n, [&](int) { return std::pow(30, -unit_draw(luck)); });

  Values uniform(double low, double high) {
    return list(n, [&](int) { return std::lerp(low, high, unit_draw(luck)); });
  }

  // Directions of length 1, at right angles to each other.
  std::vector<Values> axes(int count) {
    std::vector<Values> axes;
    while (std::ssize(axes) < count) {
      Values axis = uniform(-1, 1);
      for (const Values& other : axes) {
        const double shared = dot(axis, other);
        for (int i = 0; i < n; ++i) axis[i] -= shared * other[i];
      }
      const double length = std::sqrt(dot(axis, axis));
      axes.push_back(list(n, [&](int i) { return axis[i] / length; }));
    }
    return axes;
  }

  [[nodiscard]] Surface of(const Regret& shape) const { return around("", best, start, shape); }
};

double regret_at_start(const Surface& surface) { return surface.regret(starts_of(surface.ranges)); }

// Fitted kinds.

Surface sparse(Draft d) {
  return d.of([d](const Values& t) {
    return sum(d.n, [&](int i) { return i % 3 == 2 ? 0 : d.weight[i] * square(t[i]); });
  });
}

Surface rotated(Draft d) {
  return d.of([n = d.n, axes = d.axes(d.n)](const Values& t) {
    return sum(n, [&](int j) { return square(dot(axes[j], t)) / (1 + 100.0 * j * j / n / n); });
  });
}

// Twice the best value is as bad as half of it.
Surface logarithmic(Draft d) {
  d.best = d.uniform(0.05, 0.4);
  d.start = list(d.n, [&](int i) { return d.best[i] * (std::exp(4 * d.start[i]) - 1); });
  return d.of([d](const Values& t) {
    return sum(d.n,
               [&](int i) { return d.weight[i] * square(std::log1p(t[i] / (d.best[i] + 0.01))); });
  });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other kinds draw from theirs.
Surface valley(Draft d) {
  return d.of([n = d.n](const Values& t) {
    return sum(n / 2, [&](int i) {
      return square(t[2 * i]) + 6 * square(t[2 * i + 1] - t[2 * i] / 2 - 2 * square(t[2 * i]));
    });
  });
}

Surface kinked(Draft d) {
  return d.of([d, lean = d.uniform(-0.7, 0.7)](const Values& t) {
    return sum(d.n, [&](int i) { return d.weight[i] * (std::abs(t[i]) + lean[i] * t[i]); });
  });
}

Surface crater(Draft d) {
  const auto bowl = [d, axes = d.axes(d.n)](const Values& t) {
    return sum(d.n, [&](int j) { return d.weight[j] * square(dot(axes[j], t)); });
  };
  return d.of([bowl, half = bowl(d.start) / 2](const Values& t) {
    const double depth = bowl(t);
    return depth / (half + depth);
  });
}

// A little past their best values, two of the parameters make the bot crash.
Surface crashing(Draft d) {
  static constexpr double crash = 100;
  Surface surface = d.of([d](const Values& t) {
    const auto crashes = [&](int i) { return t[i] * std::copysign(1, d.start[i]) < -0.1; };
    if (crashes(0) || crashes(1)) return crash;
    return sum(d.n, [&](int i) { return d.weight[i] * square(t[i]); });
  });
  surface.crashes = [regret = surface.regret](const Values& x) { return regret(x) == crash; };
  return surface;
}

Surface polished(Draft d) {
  d.start = d.uniform(-0.08, 0.08);
  return d.of([d](const Values& t) {
    return sum(d.n, [&](int i) { return d.weight[i] * (std::exp(3 * t[i]) - 1 - 3 * t[i]); });
  });
}

// Unseen kinds.

// The weights of an evaluation, whose common scale does nothing.
Surface ratios(Draft d) {
  return d.of([d](const Values& t) {
    const Values played = list(d.n, [&](int i) { return (d.best[i] + t[i]) * d.weight[i]; });
    const Values ideal = list(d.n, [&](int i) { return d.best[i] * d.weight[i]; });
    return 1 - dot(played, ideal) / std::sqrt(dot(played, played) * dot(ideal, ideal) + 1e-18);
  });
}

// More helps less and less, and has a steady cost.
Surface plateau(Draft d) {
  return d.of([d, rate = d.uniform(3, 9)](const Values& t) {
    return sum(d.n, [&](int i) {
      const double more = rate[i] * t[i] * alternating(i);
      return d.weight[i] * (std::exp(-more) - 1 + more);
    });
  });
}

// Each switch turns on a feature that has a whole and a real parameter.
Surface switches(Draft d) {
  Surface surface{.regret = [d](const Values& x) {
    return sum(d.n / 3, [&](int feature) {
      const int i = 3 * feature;
      const double misfit = square((x[i + 1] - std::round(10 * d.best[i + 1])) / 10) +
                            square(x[i + 2] - d.best[i + 2]);
      return std::sqrt(d.weight[i]) * (x[i] == 0 ? 0.15 : misfit);
    });
  }};
  for (int i = 0; i < d.n; i += 3) {
    const auto start = [&](int k) { return std::clamp(d.best[k] + d.start[k], 0.0, 1.0); };
    surface.ranges.push_back({i % 2 == 0 ? 0.0 : 1.0, 0, 1, true});
    surface.ranges.push_back({std::round(10 * start(i + 1)), 0, 10, true});
    surface.ranges.push_back({start(i + 2), 0, 1});
  }
  return surface;
}

Surface bumpy(Draft d) {
  return d.of([d, waves = d.uniform(5, 12)](const Values& t) {
    return sum(d.n, [&](int i) {
      return d.weight[i] * (square(t[i]) + 0.004 * square(std::sin(pi * waves[i] * t[i])));
    });
  });
}

// Many parameters act through a few sums.
Surface redundant(Draft d) {
  return d.of([d, axes = d.axes(d.n / 3)](const Values& t) {
    return sum(d.n / 3,
               [&](int j) { return d.weight[j] * std::log(std::cosh(6 * dot(axes[j], t))); });
  });
}

Surface flat_bottomed(Draft d) {
  return d.of([d](const Values& t) {
    return sum(d.n, [&](int i) { return d.weight[i] * std::pow(std::abs(t[i]), 3); });
  });
}

// Every other best value is at a bound, and neighbours trade off.
Surface cornered(Draft d) {
  for (int i = 0; i < d.n; i += 2) {
    d.best[i] = d.start[i] < 0 ? 1 : 0;
    d.start[i] *= 2;
  }
  return d.of([d](const Values& t) {
    return sum(d.n, [&](int i) {
      const double slope = i % 2 == 0 ? 0.3 * std::abs(t[i]) : 0;
      return d.weight[i] * (slope + square(t[i] + t[(i + 1) % d.n] / 2));
    });
  });
}

// The worst of its parameters decides most of the bot's strength.
Surface weakest_link(Draft d) {
  return d.of([d](const Values& t) {
    return std::sqrt(sum(d.n, [&](int i) {
      return square(d.weight[i] * square(t[i]) * (t[i] * alternating(i) > 0 ? 2 : 1));
    }));
  });
}

struct Recipe {
  const char* name;
  Surface (*kind)(Draft);
  int parameters;
  double regret_at_start;
};

std::vector<Surface> drawn(Seed seed, std::initializer_list<Recipe> recipes) {
  std::vector<Surface> surfaces;
  for (const Recipe& recipe : recipes) {
    Surface surface = recipe.kind({recipe.parameters, Stream(seed, surfaces.size())});
    const double scale = recipe.regret_at_start / regret_at_start(surface);
    surface.name = recipe.name + ("-" + std::to_string(recipe.parameters));
    surface.regret = [scale, shape = surface.regret](const Values& x) { return scale * shape(x); };
    surfaces.push_back(surface);
  }
  return surfaces;
}

}  // namespace

std::vector<Surface> six_surfaces() {
  const Values decay = list(20, [](int i) { return 3000 * std::pow(0.75, i); });
  std::vector<Values> waves;
  for (int j = 0; j < 8; ++j) {
    const double size = std::sqrt(3000 * std::pow(0.5, j) / (j == 0 ? 8 : 4));
    waves.push_back(list(8, [&](int i) { return size * std::cos(pi * j * (i + 0.5) / 8); }));
  }
  return {
      fixed("bowl", list(16, [](int i) { return 0.15 * alternating(i); }),
            [](const Values& t) { return 200 * dot(t, t); }),
      fixed(
          "uneven",
          list(32, [](int i) { return std::min(0.05 + 0.01 * i, 0.25) * alternating(i); }),
          [=](const Values& t) { return sum(20, [&](int i) { return decay[i] * square(t[i]); }); }),
      fixed(
          "ridge", {0.25, -0.25, 0.25, 0.25, -0.25, -0.25, 0.25, -0.25},
          [=](const Values& t) { return sum(8, [&](int j) { return square(dot(waves[j], t)); }); }),
      fixed("cliff", {0.25, -0.25, 0.25, -0.25},
            [](const Values& t) {
              return sum(4, [&](int i) {
                return (t[i] * alternating(i) < 0 ? 300 : 25) * (1 - std::exp(-25 * square(t[i])));
              });
            }),
      {"integers",
       {{5, 1, 8, true},
        {2, 0, 4, true},
        {0, 0, 1, true},
        {12, 0, 20, true},
        {60, 0, 100, true},
        {7, 1, 12, true}},
       [](const Values& x) {
         return 6 * (8 - x[0]) + 3 * square(x[1]) + 8 * (1 - x[2]) + 0.6 * square(x[3] - 7) +
                0.02 * square(x[4] - 35) + 40 * square(std::log(x[5] / 4));
       }},
      fixed("well", {0.2, -0.25}, [](const Values& t) {
        const double q = square(t[0] / 0.1) + square(t[1] / 0.2);
        return 150 * q / (1 + q);
      })};
}

std::vector<Surface> fitted_surfaces() {
  return drawn(1, {{"sparse", sparse, 6, 30},
                   {"sparse", sparse, 24, 120},
                   {"rotated", rotated, 4, 100},
                   {"rotated", rotated, 12, 50},
                   {"logarithmic", logarithmic, 3, 40},
                   {"logarithmic", logarithmic, 10, 100},
                   {"valley", valley, 2, 60},
                   {"valley", valley, 6, 150},
                   {"kinked", kinked, 5, 80},
                   {"kinked", kinked, 16, 60},
                   {"crater", crater, 3, 50},
                   {"crater", crater, 8, 120},
                   {"crashing", crashing, 3, 70},
                   {"crashing", crashing, 8, 40},
                   {"polished", polished, 8, 10},
                   {"polished", polished, 20, 25}});
}

std::vector<Surface> unseen_surfaces() {
  return drawn(2, {{"ratios", ratios, 4, 50},
                   {"ratios", ratios, 12, 100},
                   {"plateau", plateau, 4, 80},
                   {"plateau", plateau, 14, 40},
                   {"switches", switches, 6, 40},
                   {"switches", switches, 12, 100},
                   {"bumpy", bumpy, 3, 60},
                   {"bumpy", bumpy, 10, 120},
                   {"redundant", redundant, 9, 30},
                   {"redundant", redundant, 27, 90},
                   {"flat-bottomed", flat_bottomed, 5, 25},
                   {"flat-bottomed", flat_bottomed, 18, 70},
                   {"cornered", cornered, 4, 50},
                   {"cornered", cornered, 16, 150},
                   {"weakest-link", weakest_link, 3, 100},
                   {"weakest-link", weakest_link, 9, 50}});
}

}  // namespace agon::bench
