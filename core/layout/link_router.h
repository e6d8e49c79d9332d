// Finds plain routes between the boxes of sites that stand anywhere.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/base/bit_grid.h"
#include "core/base/random.h"
#include "core/layout/needs.h"
#include "core/layout/sites.h"
#include "core/recipe/layout.h"
#include "core/recipe/rule.h"

namespace undercroft {

class LinkRouter {
 public:
  // Adds candidates to `sites`, whose size and boxes must be final but for calls to Enlarge. It
  // adds none that bends more than `rules` let any link, and none that crosses `shut`.
  LinkRouter(Sites& sites, absl::Span<const Rule> rules, absl::Span<const Rect> shut);

  // Adds the best clear route between two sites, if there is one, and a second on their centres'
  // axes where the first would call for a large room. Further ones serve doors and small rooms,
  // where `needs` has those. Their weight is their length.
  void Offer(SiteId a, SiteId b, const CorridorStyle& style, const Needs& needs, Random& random);

  // Gives a site a box that holds its old one. Candidates that it now blocks are the caller's to
  // remove.
  void Enlarge(SiteId site, const Rect& box);

 private:
  struct Ends;

  bool Add(const Ends& ends, absl::Span<const Point> route, int width);
  bool OfferAtWidth(const Ends& ends, CorridorMode mode, int width);
  bool IsClear(absl::Span<const Point> route, int width) const;

  Sites& sites_;
  std::vector<const Rule*> bend_limits_;
  BitGrid walls_;  // Every box, the tiles round it, and those that are shut.
};

}  // namespace undercroft
