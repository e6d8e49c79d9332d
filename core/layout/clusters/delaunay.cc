#include "core/layout/clusters/delaunay.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/base/id.h"

namespace undercroft {
namespace {

// Whether `d` is strictly inside the circle through a, b and c, which turn left.
bool InCircle(Point a, Point b, Point c, Point d) {
  const Point p = a - d;
  const Point q = b - d;
  const Point r = c - d;
  return Dot(p, p) * Cross(q, r) + Dot(q, q) * Cross(r, p) + Dot(r, r) * Cross(p, q) > 0;
}

// Takes points from left to right, joins each to the hull edges that it sees, and flips edges until
// the circles are empty again. Half-edges h and h ^ 1 are twins, and each has its face on its left.
class Sweep {
 public:
  Sweep(absl::Span<const Point> points, WorkMeter& meter) : points_(points), meter_(meter) {
    // A triangulation has under three edges for each point.
    halves_.reserve(6 * points.size());
    upper_.reserve(points.size());
    lower_.reserve(points.size());
  }

  // `last` is the point that was added before `point`.
  void Add(int last, int point) {
    int inward = Join(last, point);
    int outward = inward ^ 1;
    for (; !upper_.empty() && Sees(point, upper_.back()); upper_.pop_back()) {
      const int seen = upper_.back();
      const int closing = Join(point, From(seen));
      Close(seen, inward, closing);
      Legalize(seen);
      inward = closing ^ 1;
    }
    for (; !lower_.empty() && Sees(point, lower_.back()); lower_.pop_back()) {
      const int seen = lower_.back();
      const int closing = Join(To(seen), point);
      Close(seen, closing, outward);
      Legalize(seen);
      outward = closing ^ 1;
    }
    upper_.push_back(inward);
    lower_.push_back(outward);
  }

  // An edge that borders no triangle.
  int Join(int from, int to) {
    halves_.push_back({to, kOutside});
    halves_.push_back({from, kOutside});
    return Count(halves_) - 2;
  }

  std::vector<Edge> Edges() const {
    std::vector<Edge> edges;
    edges.reserve(halves_.size() / 2);
    for (int half = 0; half < Count(halves_); half += 2) {
      edges.push_back({std::min(From(half), To(half)), std::max(From(half), To(half))});
    }
    return edges;
  }

 private:
  static constexpr int kOutside = -1;
  struct Half {
    int to;
    int next;  // Round its triangle.
  };

  int To(int half) const { return halves_[half].to; }
  int From(int half) const { return halves_[half ^ 1].to; }
  bool Sees(int point, int half) const {
    const Point from = points_[From(half)];
    return Cross(points_[To(half)] - from, points_[point] - from) > 0;
  }
  void Close(int first, int second, int third) {
    halves_[first].next = second;
    halves_[second].next = third;
    halves_[third].next = first;
  }

  // `half` lies opposite the newest point in its triangle.
  void Legalize(int half) {
    while (meter_.Spend()) {
      const int twin = half ^ 1;
      const int far_in = halves_[twin].next;
      const int near_in = halves_[half].next;
      if (far_in != kOutside && InCircle(points_[From(half)], points_[To(half)],
                                         points_[To(near_in)], points_[To(far_in)])) {
        const int near_out = halves_[near_in].next;
        const int far_out = halves_[far_in].next;
        halves_[half].to = To(near_in);
        halves_[twin].to = To(far_in);
        Close(half, near_out, far_in);
        Close(twin, far_out, near_in);
        pending_.push_back(far_in);
        half = far_out;
      } else if (pending_.empty()) {
        return;
      } else {
        half = pending_.back();
        pending_.pop_back();
      }
    }
  }

  absl::Span<const Point> points_;
  WorkMeter& meter_;
  std::vector<Half> halves_;
  // The two sides of the hull, as half-edges with the outside on their left.
  std::vector<int> upper_;
  std::vector<int> lower_;
  std::vector<int> pending_;
};

}  // namespace

std::vector<Edge> DelaunayEdges(absl::Span<const Point> points, WorkMeter& meter) {
  if (points.empty()) return {};
  std::vector<int> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return std::tuple(points[i].x, points[i].y, i); });

  Sweep sweep(points, meter);
  int last = order[0];
  for (const int point : absl::MakeSpan(order).subspan(1)) {
    if (!meter.Spend()) return {};
    if (points[point] == points[last]) {
      sweep.Join(last, point);
    } else {
      sweep.Add(last, point);
      last = point;
    }
  }
  return sweep.Edges();
}

}  // namespace undercroft
