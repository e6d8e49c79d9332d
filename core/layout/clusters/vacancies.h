// The ground that boxes have left free, as its largest rectangles.
#pragma once

#include <vector>

#include "core/base/geometry.h"

namespace undercroft {

// Every free rectangle lies within one of them, and none of them within another. They overlap.
class Vacancies {
 public:
  // It forgets those that are less than `narrowest` across.
  Vacancies(const Rect& ground, int narrowest);

  void Take(const Rect& taken);

  const std::vector<Rect>& rects() const { return rects_; }

 private:
  int narrowest_;
  std::vector<Rect> rects_;
};

}  // namespace undercroft
