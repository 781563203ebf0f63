// A model under a Gaussian prior or a ridge penalty, in coordinates where every
// strength lambda of it is a matter of scalars.
//
// The first columns are *flat*: they have no prior. The others' coefficients
// are w = mean + L u, with the penalty lambda |u|^2. Their rows of the root,
// times L, are U diag(d) V'. Along column k of U the data say theta_k, with the
// noise's variance, and the fit keeps the share d_k^2 / (d_k^2 + lambda) of it.
#pragma once

#include "core/solve/maps.h"

namespace likelm {

struct Prior {
  Eigen::VectorXd mean;  // of the columns after the flat ones
  Eigen::MatrixXd root;  // L, or just its diagonal as one column
};

// The *axes* are the kept flat columns' effects, then the columns of U, and
// then, if asked for, the directions of u that the data say nothing about.
struct Spectrum {
  Eigen::VectorXd values;   // d
  Eigen::VectorXd effects;  // theta
  double log_flat_volume;   // log det of the flat columns' root
  // The fit at u = 0, and what a unit along each axis adds to it.
  Eigen::VectorXd coef;
  Eigen::MatrixXd coef_axes;
  Map mean_map;
  Map axes_map;
  // The same through the kept columns alone, as least squares has the rows. A
  // weak axis magnifies what aliasing dropped. Empty if nothing is aliased.
  Map kept_map;
};

// Given the `effects` of least squares.
Spectrum spectrum(const Design& design, const Factor& factor,
                  const ExtendedMatrix& effects, const Prior& prior,
                  bool complete, const Context& context);

}  // namespace likelm
