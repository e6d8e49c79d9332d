#include "core/layout/clusters/vacancies.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace undercroft {
namespace {

constexpr int kUsualVacancies = 16;

}  // namespace

Vacancies::Vacancies(const Rect& ground, int narrowest) : narrowest_(narrowest) {
  rects_.reserve(kUsualVacancies);
  rects_.push_back(ground);
}

void Vacancies::Take(const Rect& taken) {
  absl::InlinedVector<Rect, kUsualVacancies> parts;
  const auto keep = [&](const Rect& part) {
    if (std::min(part.width, part.height) >= narrowest_) parts.push_back(part);
  };
  size_t whole = 0;
  for (const Rect rect : rects_) {
    if (Gap(rect, taken) >= 0) {
      rects_[whole++] = rect;
      continue;
    }
    keep({rect.x, rect.y, rect.width, taken.y - rect.y});
    keep({taken.right(), rect.y, rect.right() - taken.right(), rect.height});
    keep({rect.x, taken.bottom(), rect.width, rect.bottom() - taken.bottom()});
    keep({rect.x, rect.y, taken.x - rect.x, rect.height});
  }
  rects_.resize(whole);
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const auto holds = [&](const Rect& other) { return other.Contains(*part); };
    if (std::none_of(part + 1, parts.end(), holds) && std::ranges::none_of(rects_, holds)) {
      rects_.push_back(*part);
    }
  }
}

}  // namespace undercroft
