#include "core/base/polyline.h"

#include <algorithm>
#include <cstdint>

namespace undercroft {
namespace {

// Exact for segments up to 30,000 tiles long, which is more than a map's side.
bool TurnsSharply(Point in, Point out) {
  const int64_t dot = Dot(in, out);
  return dot <= 0 || 2 * dot * dot < Dot(in, in) * Dot(out, out);
}

}  // namespace

int MostBends(absl::Span<const Point> line, int window) {
  if (line.size() < 3) return 0;
  absl::InlinedVector<int64_t, 16> bends;  // How far along the line each one is.
  size_t first_in_window = 0;
  size_t most = 0;
  int64_t along = 0;
  Point in;
  for (size_t i = 1; i < line.size(); ++i) {
    const Point out = line[i] - line[i - 1];
    if (out == Point{}) continue;
    if (in != Point{} && TurnsSharply(in, out)) {
      bends.push_back(along);
      while (bends[first_in_window] + window < along) ++first_in_window;
      most = std::max(most, bends.size() - first_in_window);
    }
    along += Chebyshev(line[i], line[i - 1]);
    in = out;
  }
  return static_cast<int>(most);
}

}  // namespace undercroft
