// The meat of a sandwich covariance. Row i's *score* is u_i q_i, for its *pull*
// u = weight times residual and its coordinates q along the effects. Those are
// orthonormal, so the bread is the identity and nothing cancels against it.
#pragma once

#include "core/design/pass.h"
#include "core/solve/maps.h"

namespace likelm {

// Each position's cluster, numbered from 0 in the order of appearance.
struct Clusters {
  std::vector<int> of;
  Index count = 0;
};

// Equal labels share a cluster.
Clusters find_clusters(const Source& labels, Index count);

// Positions share a cluster if they do in both `a` and `b`.
Clusters intersect(const Clusters& a, const Clusters& b);

// The sum of s s' over the rows' scores s. The data's weights are the squared
// pulls. `precision` is at least that of the fit's own moments.
ExtendedMatrix row_meat(const Layout& layout, const Data& data, const Map& root,
                        Precision precision, const Context& context);

// The sum M of s s' over the clusters' total scores s, where the data's weights
// are the pulls. The `ways` are one, or g, h and their intersection, which give
// M_g + M_h - M_gh. A way whose totals would outnumber the rows takes a pass in
// the order of its clusters; the others keep a table, and share the first pass.
ExtendedMatrix cluster_meat(const Layout& layout, const Data& data,
                            const Map& root, const std::vector<Clusters>& ways,
                            const Context& context);

}  // namespace likelm
