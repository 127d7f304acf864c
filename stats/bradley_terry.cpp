#include "stats/bradley_terry.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "sim/core/hash.h"

namespace agon {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

// A normal prior of 1000 Elo keeps a sweep finite and the mean at 0.
constexpr double prior_precision = (elo_per_logit / 1000) * (elo_per_logit / 1000);
constexpr double longest_step = 0.5;
constexpr double tolerance = 1e-10;
constexpr int step_limit = 1'000;

// The bots that a chain of links leads to from `start`, itself included.
std::vector<int> reached_from(int start, int bots, auto linked) {
  std::vector<int> reached{start};
  std::vector<bool> seen(bots);
  seen[start] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (int other = 0; other < bots; ++other) {
      if (seen[other] || !linked(reached[next], other)) continue;
      seen[other] = true;
      reached.push_back(other);
    }
  }
  return reached;
}

Matrix inverse(const Matrix& matrix) {
  return matrix.llt().solve(Matrix::Identity(matrix.rows(), matrix.cols()));
}

double variance_of_difference(const Matrix& covariance, int i, int j) {
  return std::max(0.0, covariance(i, i) + covariance(j, j) - 2 * covariance(i, j));
}

// The fit for one set of bots that are linked by outcomes. Indices i and j count within the set.
//
// Newton's method finds the ratings. Their errors come from the "sandwich" estimate, which looks at
// how each bot's points scatter from seed to seed, and so need not assume that the games of one
// seed are independent. Where that scatter is too small to be believed, a cruder estimate sets a
// floor.
class Group {
 public:
  Group(const Outcomes& outcomes, std::vector<int> bots)
      : outcomes_(outcomes),
        bots_(std::move(bots)),
        size_(static_cast<int>(bots_.size())),
        points_(size_, size_),
        seeds_met_(size_, size_),
        seeds_(size_),
        logits_(Vector::Zero(size_)),
        chances_(size_, size_) {
    for_each_pair([&](int i, int j) {
      const HeadToHead results = outcomes.results(bots_[i], bots_[j]);
      points_(i, j) = results.points();
      seeds_met_(i, j) = static_cast<double>(results.seeds);
    });
    meetings_ = points_ + points_.transpose();
    fit();
    measure_scatter();
    find_tiers();
  }

  void report(Ratings& ratings) const {
    const Matrix bread = inverse(information(meetings_));
    const Matrix covariance = bread * scatter_ * bread;
    const bool approximate = collapsed();
    const Matrix crude = approximate ? inverse(information(seeds_met_)) : Matrix();
    CriticalValues student(usual_risk);
    const auto margin = [&](std::int64_t seeds, double variance, double crude_variance) {
      const double error = std::sqrt(std::max(0.0, variance) * seeds / (seeds - 1));
      return elo_per_logit * std::max(student(seeds - 1) * error,
                                      normal_975 * std::sqrt(std::max(0.0, crude_variance)));
    };
    for (int i = 0; i < size_; ++i) {
      Rating& rating = ratings.bots[bots_[i]];
      rating = {{elo_per_logit * logits_[i]}, seeds_[i], ratings.groups, approximate};
      if (seeds_[i] == 1) continue;
      rating.strength.margin =
          margin(seeds_[i], covariance(i, i),
                 approximate ? crude(i, i) - 1 / (prior_precision * size_) : 0);
    }
    for_each_pair([&](int i, int j) {
      if (i == j) return;
      Pairing& pair = ratings.pairs(bots_[i], bots_[j]);
      pair = {outcomes_.results(bots_[i], bots_[j]),
              Estimate{elo_per_logit * (logits_[i] - logits_[j])}};
      const std::int64_t seeds = std::min(seeds_[i], seeds_[j]);
      if (seeds == 1) return;
      const double variance = variance_of_difference(covariance, i, j);
      pair.lead->margin =
          margin(seeds, variance, approximate ? variance_of_difference(crude, i, j) : 0);
      if (tiers_[i] != tiers_[j]) return;
      // A few seeds can agree by chance, so the spread counts one more, of independent games.
      const double one_seed = variance_of_difference(bread, i, j) / seeds;
      pair.lead_error = elo_per_logit * std::sqrt((variance + one_seed) * seeds / (seeds - 1));
    });
    // Two bots have played only each other, and the head-to-head test covers that.
    if (size_ > 2) compare_points(ratings);
    ++ratings.groups;
  }

 private:
  // A paired t-test of the points that two bots took on each seed. Unlike a test of their ratings,
  // it stays sound when one of them wins or loses nearly everything. It is for bots that played
  // equally often, and allows for one having met stronger opponents.
  void compare_points(Ratings& ratings) const {
    const Vector points = points_.rowwise().sum();
    const Vector played = meetings_.rowwise().sum();
    const Matrix expected = meetings_ * chances_.transpose();  // by j, against i's opponents
    for_each_pair([&](int i, int j) {
      const auto seeds = static_cast<double>(std::min(seeds_[i], seeds_[j]));
      if (i == j || played[i] != played[j] || seeds == 1) return;
      const double easier_draw =
          (expected(i, i) + expected(i, j) - expected(j, i) - expected(j, j) -
           meetings_(i, j) * (chances_(i, j) - chances_(j, i))) /
          2;
      const double one_seed = (played[i] + meetings_(i, j)) / 2 / seeds;
      const double variance = variance_of_difference(scatter_, i, j) + one_seed;
      ratings.pairs(bots_[i], bots_[j]).overall_t =
          (points[i] - points[j] - easier_draw) / std::sqrt(variance * seeds / (seeds - 1));
    });
  }

  void for_each_pair(auto visit) const {
    for (int j = 0; j < size_; ++j) {
      for (int i = 0; i < size_; ++i) visit(i, j);
    }
  }

  [[nodiscard]] Matrix information(const Matrix& meetings) const {
    Matrix matrix = prior_precision * Matrix::Identity(size_, size_);
    for_each_pair([&](int i, int j) {
      const double weight = meetings(i, j) * chances_(i, j) * chances_(j, i);
      matrix(i, i) += weight;
      matrix(i, j) -= weight;
    });
    return matrix;
  }

  void fit() {
    for (int steps = 0; steps < step_limit; ++steps) {
      const Vector odds = logits_.array().exp();
      for_each_pair([&](int i, int j) { chances_(i, j) = odds[i] / (odds[i] + odds[j]); });
      Vector gradient = -prior_precision * logits_;
      for_each_pair([&](int i, int j) {
        gradient[i] += points_(i, j) * chances_(j, i) - points_(j, i) * chances_(i, j);
      });
      const Vector step = information(meetings_).llt().solve(gradient);
      const double length = step.cwiseAbs().maxCoeff();
      if (length < tolerance) return;
      logits_ += step * std::min(1.0, longest_step / length);
    }
  }

  // Sums the outer products of the seeds' centred residuals, and counts seeds on the way.
  void measure_scatter() {
    std::vector<int> index_of(outcomes_.bots(), -1);
    for (int i = 0; i < size_; ++i) index_of[bots_[i]] = i;
    const auto layouts = std::ssize(outcomes_.layouts());
    Matrix residuals = Matrix::Zero(size_, layouts);  // of each layout's first seed
    Matrix surpluses = Matrix::Zero(size_, layouts);
    Vector weights = Vector::Zero(layouts);
    for (int column = 0; column < layouts; ++column) {
      const Outcomes::Layout& layout = outcomes_.layouts()[column];
      std::vector<bool> played(size_);
      for (const auto& [bot, other, times] : layout.meetings) {
        if (index_of[bot] < 0) continue;
        for (const auto& [i, j] : {std::pair(index_of[bot], index_of[other]),
                                   std::pair(index_of[other], index_of[bot])}) {
          residuals(i, column) -= times * chances_(i, j);
          played[i] = true;
        }
      }
      for (int i = 0; i < size_; ++i) {
        if (!played[i]) continue;
        residuals(i, column) += layout.first_points[bots_[i]];
        surpluses(i, column) = layout.surplus[bots_[i]];
        seeds_[i] += layout.seeds;
        weights[column] = layout.seeds;
      }
    }
    const Vector mean = (residuals * weights + surpluses.rowwise().sum()) / weights.sum();
    residuals.colwise() -= mean;
    const Matrix mixed = surpluses + residuals * weights.asDiagonal() / 2;
    const Matrix half = mixed * Matrix(residuals.transpose());
    scatter_ = half + half.transpose();
    for_each_pair(
        [&](int i, int j) { scatter_(i, j) += outcomes_.surplus_product(bots_[i], bots_[j]); });
  }

  // Two bots are in one tier if each took points from the other, directly or through others.
  // Between tiers the results all go one way, and only the prior limits the gap.
  void find_tiers() {
    tiers_.assign(size_, -1);
    for (int first = 0; first < size_; ++first) {
      if (tiers_[first] >= 0) continue;
      std::vector<bool> below(size_);
      const auto took = [&](int i, int j) { return tiers_[j] < 0 && points_(i, j) > 0; };
      for (const int i : reached_from(first, size_, took)) below[i] = true;
      const auto gave = [&](int i, int j) { return below[j] && points_(j, i) > 0; };
      for (const int i : reached_from(first, size_, gave)) tiers_[i] = first;
    }
  }

  // Whether the scatter says too little: after a sweep, a single seed, or seeds that all agree.
  [[nodiscard]] bool collapsed() const {
    return std::ranges::max(tiers_) > 0 || std::ranges::min(seeds_) == 1 ||
           scatter_.diagonal().minCoeff() < 1e-12;
  }

  const Outcomes& outcomes_;
  std::vector<int> bots_;
  int size_;
  Matrix points_;  // that i took from j
  Matrix meetings_;
  Matrix seeds_met_;
  std::vector<std::int64_t> seeds_;
  Vector logits_;
  Matrix chances_;  // that i beats j
  Matrix scatter_;
  std::vector<int> tiers_;
};

}  // namespace

Outcomes::Outcomes(int bots)
    : bots_(bots), open_(bots), closed_(bots), products_(bots), points_(bots) {}

void Outcomes::close_seed() {
  std::ranges::fill(points_, 0);
  Hasher hasher;
  for (Meeting& meeting : meetings_) {
    const OpenPair results = std::exchange(open_(meeting.bot, meeting.other), {});
    closed_(meeting.bot, meeting.other).add_seed(results, results.games);
    points_[meeting.bot] += results.points();
    points_[meeting.other] += results.reversed().points();
    meeting.times = results.total();
    hasher.add(std::bit_cast<std::uint64_t>(meeting));
  }
  const auto [entry, is_new] = layout_by_hash_.try_emplace(hasher.hash(), layouts_.size());
  if (is_new) layouts_.push_back({meetings_, 0, points_, std::vector<double>(bots_)});
  meetings_.clear();

  Layout& layout = layouts_[entry->second];
  ++layout.seeds;
  for (int bot = 0; bot < bots_; ++bot) {
    const double surplus = points_[bot] -= layout.first_points[bot];
    layout.surplus[bot] += surplus;
    for (int other = 0; other <= bot; ++other) products_(bot, other) += surplus * points_[other];
  }
}

Ratings fit_bradley_terry(const Outcomes& outcomes) {
  const int bots = outcomes.bots();
  Ratings ratings{false, std::vector<Rating>(bots), PairTable<Pairing>(bots)};
  const auto met = [&](int bot, int other) { return outcomes.results(bot, other).total() > 0; };
  for (int bot = 0; bot < bots; ++bot) {
    if (ratings.bots[bot].group) continue;
    std::vector<int> linked = reached_from(bot, bots, met);
    if (linked.size() > 1) Group(outcomes, std::move(linked)).report(ratings);
  }
  return ratings;
}

}  // namespace agon
