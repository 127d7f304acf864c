#include "stats/bradley_terry.h"

#include <Eigen/Cholesky>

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

// Bots that are linked by outcomes. Indices i and j count within the group.
class Group {
 public:
  Group(const Outcomes& outcomes, std::vector<int> bots)
      : outcomes_(outcomes),
        bots_(std::move(bots)),
        size_(static_cast<int>(bots_.size())),
        points_(size_, size_),
        seeds_met_(Matrix::Zero(size_, size_)),
        seeds_(size_),
        logits_(Vector::Zero(size_)),
        chances_(size_, size_) {
    for_each_pair(
        [&](int i, int j) { points_(i, j) = outcomes.results(bots_[i], bots_[j]).points(); });
    fit();
    measure_scatter();
  }

  void report(Ratings& ratings) const {
    const Matrix bread = inverse(information(points_ + points_.transpose()));
    const Matrix covariance = bread * scatter_ * bread;
    const bool approximate = collapsed();
    const Matrix crude = approximate ? inverse(information(seeds_met_)) : Matrix();
    std::vector<double> widening(size_);
    for (int i = 0; i < size_; ++i) {
      Rating& rating = ratings.bots[bots_[i]];
      rating = {{elo_per_logit * logits_[i]}, seeds_[i], ratings.groups, approximate};
      if (seeds_[i] == 1) continue;
      widening[i] = student_975(seeds_[i] - 1) * std::sqrt(seeds_[i] / (seeds_[i] - 1.0));
      rating.strength.margin =
          margin(widening[i], covariance(i, i),
                 approximate ? crude(i, i) - 1 / (prior_precision * size_) : 0);
    }
    for_each_pair([&](int i, int j) {
      if (i == j) return;
      Estimate lead{elo_per_logit * (logits_[i] - logits_[j])};
      if (seeds_[i] > 1 && seeds_[j] > 1) {
        lead.margin =
            margin(std::max(widening[i], widening[j]), variance_of_difference(covariance, i, j),
                   approximate ? variance_of_difference(crude, i, j) : 0);
      }
      ratings.pairs(bots_[i], bots_[j]) = {outcomes_.results(bots_[i], bots_[j]),
                                           static_cast<std::int64_t>(seeds_met_(i, j)), lead};
    });
    ++ratings.groups;
  }

 private:
  static double margin(double widening, double variance, double crude_variance) {
    return elo_per_logit * std::max(widening * std::sqrt(std::max(0.0, variance)),
                                    normal_975 * std::sqrt(std::max(0.0, crude_variance)));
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
    const Matrix meetings = points_ + points_.transpose();
    for (int steps = 0; steps < step_limit; ++steps) {
      const Vector odds = logits_.array().exp();
      for_each_pair([&](int i, int j) { chances_(i, j) = odds[i] / (odds[i] + odds[j]); });
      Vector gradient = -prior_precision * logits_;
      for_each_pair([&](int i, int j) {
        gradient[i] += points_(i, j) * chances_(j, i) - points_(j, i) * chances_(i, j);
      });
      const Vector step = information(meetings).llt().solve(gradient);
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
          seeds_met_(i, j) += layout.seeds;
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

  // Whether the scatter says too little: after a sweep, a single seed, or seeds that all agree.
  [[nodiscard]] bool collapsed() const {
    const auto links_all = [&](auto linked) {
      return std::ssize(reached_from(0, size_, linked)) == size_;
    };
    return !links_all([&](int i, int j) { return points_(i, j) > 0; }) ||
           !links_all([&](int i, int j) { return points_(j, i) > 0; }) ||
           std::ranges::min(seeds_) == 1 || scatter_.diagonal().minCoeff() < 1e-12;
  }

  const Outcomes& outcomes_;
  std::vector<int> bots_;
  int size_;
  Matrix points_;  // that i took from j
  Matrix seeds_met_;
  std::vector<std::int64_t> seeds_;
  Vector logits_;
  Matrix chances_;  // that i beats j
  Matrix scatter_;
};

}  // namespace

Ratings fit_bradley_terry(const Outcomes& outcomes) {
  const int bots = outcomes.bots();
  Ratings ratings{std::vector<Rating>(bots), PairTable<Pairing>(bots)};
  const auto met = [&](int bot, int other) { return outcomes.results(bot, other).total() > 0; };
  for (int bot = 0; bot < bots; ++bot) {
    if (ratings.bots[bot].group) continue;
    std::vector<int> linked = reached_from(bot, bots, met);
    if (linked.size() > 1) Group(outcomes, std::move(linked)).report(ratings);
  }
  return ratings;
}

}  // namespace agon
