#include "tune/method/model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace agon::tuning {
namespace {

// Pairs are so many that only the parameters that bend most get twists.
constexpr int twisted_limit = 32;
// The usual odds count as much as this many parameters, or pairs, of the bot at hand.
constexpr double weight_of_usual_odds = 3;

// Fits each curve and twist in turn to what the others leave unexplained. Probes are drawn
// independently in each parameter, so the parts hardly overlap and a few sweeps are enough. Each
// part's odds are the usual ones and those of its fellows: where some bend sharply, more will.
class Fitting {
 public:
  explicit Fitting(const Evidence& evidence)
      : count_(static_cast<int>(evidence.reach.size())),
        reach_(evidence.reach),
        rows_(evidence.relevance.sum()),
        leads_of_curves_(count_, Curve::Zero()),
        leads_of_twists_(Eigen::MatrixXd::Zero(count_, count_)) {
    const auto& [first, second] = evidence.sides;
    const Eigen::VectorXd weight = evidence.seeds.cwiseProduct(evidence.relevance);
    const Eigen::VectorXd root = weight.cwiseSqrt();
    unexplained_ = evidence.lead.cwiseProduct(root);
    model_.curves.resize(count_);
    model_.pivot.resize(count_);
    for (int i = 0; i < count_; ++i) {
      model_.pivot[i] = (first.col(i) + second.col(i)).dot(weight) / (2 * weight.sum());
      const CurveTerms& terms = terms_.emplace_back(
          root.asDiagonal() * (terms_at(first.col(i)) - terms_at(second.col(i))));
      fitters_.emplace_back(terms.transpose().lazyProduct(terms), reach_[i], evidence.start[i]);
    }
    // A twist's term is a product of two of these, so each takes the fourth root of the weight.
    for (const int side : {0, 1}) {
      offsets_[side] = root.cwiseSqrt().asDiagonal() *
                       (evidence.sides[side].rowwise() - model_.pivot.transpose());
    }
  }

  Model run() {
    constexpr int sweeps = 3;
    // Even results without luck in them are not trusted beyond this.
    const double least_noise = noise() / 100;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      model_.noise = std::max(noise(), least_noise);
      if (sweep > 0) fit_twists();
      fit_curves();
    }
    model_.twists = leads_of_twists_ / model_.noise;
    return model_;
  }

 private:
  [[nodiscard]] double noise() const { return std::sqrt(unexplained_.squaredNorm() / rows_); }

  void fit_curves() {
    for (int i = 0; i < count_; ++i) {
      Odds prior;
      prior.add(Odds::usual(), weight_of_usual_odds);
      for (int other = 0; other < count_; ++other) {
        if (other != i) prior.add(model_.curves[other].odds, 1);
      }
      Curve& leads = leads_of_curves_[i];
      const Curve moments =
          terms_[i].transpose().lazyProduct(unexplained_) + fitters_[i].gram() * leads;
      model_.curves[i] = fitters_[i].fit(moments / model_.noise, prior);
      const Curve change = model_.noise * model_.curves[i].curve - leads;
      unexplained_ -= terms_[i].lazyProduct(change);
      leads += change;
    }
  }

  void fit_twists() {
    std::vector<int> order(count_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int i) { return model_.curves[i].bend; });
    Eigen::Array3d odds = usual_twist_odds();
    for (int a = 0; a < std::min(count_, twisted_limit); ++a) {
      for (int b = 0; b < a; ++b) odds += fit_twist(order[a], order[b]);
    }
    twist_odds_ = odds;
  }

  // Returns the odds of its three levels of size, which are relative to the bends of the two.
  Eigen::Array3d fit_twist(int i, int j) {
    const Eigen::Array3d levels{0.05, 0.4, 0.7};
    const double bends = model_.curves[i].bend * model_.curves[j].bend;
    const Eigen::Array3d variance = (levels * reach_[i] * reach_[j]).square() * bends * 4 / count_;
    term_ = offsets_[0].col(i).cwiseProduct(offsets_[0].col(j)) -
            offsets_[1].col(i).cwiseProduct(offsets_[1].col(j));
    const double information = term_.squaredNorm();
    const double before = leads_of_twists_(i, j);
    const double moment = (term_.dot(unexplained_) + information * before) / model_.noise;

    const Eigen::Array3d precision = 1 + variance * information;
    const Eigen::Array3d means = moment * variance / precision;
    const Eigen::Array3d log_likelihood = (moment * means - precision.log()) / 2;
    Eigen::Array3d odds = twist_odds_ * (log_likelihood - log_likelihood.maxCoeff()).exp();
    odds /= odds.sum();
    const double twist = model_.noise * (odds * means).sum();
    unexplained_ -= (twist - before) * term_;
    leads_of_twists_(i, j) = leads_of_twists_(j, i) = twist;
    return odds;
  }

  static Eigen::Array3d usual_twist_odds() {
    return weight_of_usual_odds * Eigen::Array3d{0.4, 0.4, 0.2};
  }

  int count_;
  Eigen::VectorXd reach_;
  double rows_;
  Model model_;
  // The noise changes from sweep to sweep, so these two are in the leads' own unit.
  std::vector<Curve> leads_of_curves_;
  Eigen::MatrixXd leads_of_twists_;
  Eigen::Array3d twist_odds_ = usual_twist_odds();
  std::vector<CurveFitter> fitters_;
  // These four have a row for each probe, scaled by the root of its weight.
  Eigen::VectorXd unexplained_;
  std::vector<CurveTerms> terms_;
  std::array<Eigen::MatrixXd, 2> offsets_;
  Eigen::VectorXd term_;
};

}  // namespace

Model fit_model(const Evidence& evidence) { return Fitting(evidence).run(); }

}  // namespace agon::tuning
