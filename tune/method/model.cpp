#include "tune/method/model.h"

#include <numeric>

namespace agon::tuning {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

class Fitting {
 public:
  Fitting(const Evidence& evidence, Model& model)
      : evidence_(evidence),
        model_(model),
        count_(static_cast<int>(evidence.reach.size())),
        root_weight_(evidence.seeds.cwiseProduct(evidence.relevance).cwiseSqrt()),
        unexplained_(evidence.lead.cwiseProduct(root_weight_)),
        curves_(count_, Curve::Zero()) {
    const auto& [first, second] = evidence.sides;
    const VectorXd weight = root_weight_.cwiseAbs2();
    model.pivot = (first + second).transpose() * weight / (2 * weight.sum());
    model.curves.resize(count_);
    model.twists.setZero(count_, count_);
    for (int i = 0; i < count_; ++i) {
      const auto& terms = terms_.emplace_back(root_weight_.asDiagonal() *
                                              (terms_at(first.col(i)) - terms_at(second.col(i))));
      grams_.emplace_back(terms.transpose().lazyProduct(terms));
      fitters_.emplace_back(grams_[i], evidence.reach[i], evidence.start[i]);
    }
    for (const int side : {0, 1})
      offsets_[side] = root_weight_.cwiseSqrt().asDiagonal() *
                       (evidence.sides[side].rowwise() - model.pivot.transpose());
    least_noise_ = std::max(0.01 * noise(), 1e-100);
  }

  void run() {
    for (int sweep = 0; sweep < 3; ++sweep) {
      model_.noise = std::max(noise(), least_noise_);
      if (sweep > 0) fit_twists();
      fit_curves();
    }
    model_.twists /= model_.noise;
  }

 private:
  [[nodiscard]] double noise() const {
    const double rows = evidence_.relevance.sum();
    return std::sqrt(unexplained_.squaredNorm() / rows);
  }

  void fit_curves() {
    const Odds usual = Odds::usual();
    Odds all = usual;
    all.add(usual, 3 - 1);
    for (const CurveFit& fit : model_.curves) all.add(fit.odds, 1);
    for (int i = 0; i < count_; ++i) {
      CurveFit& fit = model_.curves[i];
      all.add(fit.odds, -1);
      Odds prior = all;
      prior.bend = prior.bend.max(1e-9);
      fit = fitters_[i].fit(terms_[i].transpose() * unexplained_ + grams_[i] * curves_[i],
                            model_.noise, prior);
      all.add(fit.odds, 1);
      unexplained_.noalias() -= terms_[i] * (model_.noise * fit.curve - curves_[i]);
      curves_[i] = model_.noise * fit.curve;
    }
  }

  void fit_twists() {
    const Eigen::Array3d levels{0.05, 0.4, 1.2};
    const double noise = model_.noise;
    Eigen::Array3d tally = 3 * Eigen::Array3d{0.4, 0.4, 0.2};
    if (twist_odds_.sum() == 0) twist_odds_ = tally;
    VectorXd term;
    for (int i = 0; i < count_; ++i) {
      for (int j = 0; j < i; ++j) {
        const double size =
            std::sqrt(model_.curves[i].bend * model_.curves[j].bend / std::pow(count_ / 4.0, 1));
        term = offsets_[0].col(i).cwiseProduct(offsets_[0].col(j)) -
               offsets_[1].col(i).cwiseProduct(offsets_[1].col(j));
        const double information = term.squaredNorm();
        const double before = model_.twists(i, j);
        const double moment = (term.dot(unexplained_) + information * before) / noise;
        const Eigen::Array3d variance = (size * levels).square();
        const Eigen::Array3d precision = 1 + variance * information;
        const Eigen::Array3d means = moment * variance / precision;
        const Eigen::Array3d fits = (moment * means - precision.log()) / 2;
        Eigen::Array3d odds = twist_odds_ * (fits - fits.maxCoeff()).exp();
        odds /= odds.sum();
        tally += odds;
        const double twist = noise * (odds * means).sum();
        unexplained_ -= (twist - before) * term;
        model_.twists(i, j) = model_.twists(j, i) = twist;
      }
    }
    twist_odds_ = tally;
  }

  const Evidence& evidence_;
  Model& model_;
  int count_;
  VectorXd root_weight_;
  VectorXd unexplained_;
  std::vector<Curve> curves_;
  std::vector<Eigen::Matrix<double, Eigen::Dynamic, curve_terms>> terms_;
  std::vector<CurveGram> grams_;
  std::vector<CurveFitter> fitters_;
  std::array<MatrixXd, 2> offsets_;
  Eigen::Array3d twist_odds_ = Eigen::Array3d::Zero();
  double least_noise_ = 0;
};

}  // namespace

Model::Model(const Evidence& evidence) { Fitting(evidence, *this).run(); }

}  // namespace agon::tuning
