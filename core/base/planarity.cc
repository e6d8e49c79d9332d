// The left-right test of de Fraysseix and Rosenstiehl. A depth-first tree leaves back edges, each
// of which runs to the left or the right of the tree. The graph is planar if they can be given
// sides so that no two on one side interlace.
#include "core/base/planarity.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/id.h"

namespace undercroft {
namespace {

constexpr int kNone = -1;

// Back edges on one side, from the one that returns lowest to the one that returns highest. Each
// `follows` the next lower.
struct Run {
  int low = kNone;
  int high = kNone;

  bool empty() const { return high == kNone; }
};

// Two runs that must be on different sides.
struct Conflict {
  Run left;
  Run right;
};

class LeftRightTest {
 public:
  LeftRightTest(int vertices, absl::Span<const GraphEdge> edges)
      : edges_(edges), vertices_(vertices), arcs_(edges.size()) {}

  bool Passes() {
    Orient();
    SortByNesting();
    return Search([&](int arc) { return Enter(arc); }, [&](int arc) { return Leave(arc); });
  }

  // Once the test has passed.
  Embedding Rotations() {
    for (int arc = 0; arc < Count(arcs_); ++arc) {
      if (IsLeft(arc)) arcs_[arc].nesting *= -1;
    }
    SortByNesting();
    // The back edges that return beside each tree edge, in the order in which they are met.
    std::vector<std::array<std::vector<int>, 2>> beside(arcs_.size());
    std::vector<int> current(vertices_.size());
    Search(
        [&](int id) {
          const Arc& arc = arcs_[id];
          current[arc.from] = id;
          if (!IsTree(id)) beside[current[arc.to]][arc.left ? 0 : 1].push_back(id);
          return IsTree(id);
        },
        [](int) { return true; });
    Embedding embedding(vertices_.size());
    for (int vertex = 0; vertex < Count(vertices_); ++vertex) {
      std::vector<int>& round = embedding[vertex];
      if (vertices_[vertex].parent != kNone) round.push_back(vertices_[vertex].parent);
      for (const int arc : vertices_[vertex].out) {
        round.insert(round.end(), beside[arc][0].rbegin(), beside[arc][0].rend());
        round.push_back(arc);
        round.insert(round.end(), beside[arc][1].rbegin(), beside[arc][1].rend());
      }
    }
    return embedding;
  }

 private:
  struct Vertex {
    int height = kNone;
    int parent = kNone;  // An arc.
    std::vector<int> out;
  };

  // An edge, directed away from the root if it is in the tree, and towards it if not.
  struct Arc {
    int from = kNone;
    int to = kNone;
    int low = 0;  // The two least heights to which it and the tree beyond it return.
    int second_low = 0;
    int nesting = 0;
    int lowest = kNone;   // The back edge that returns to `low`.
    int follows = kNone;  // The arc whose side decides this one's.
    bool left = false;    // While it follows another: whether it is on the other side.
    size_t conflicts_before = 0;
  };

  bool IsTree(int arc) const { return vertices_[arcs_[arc].to].parent == arc; }

  // Depth first, with no recursion. `enter(arc)` says whether to go down it; `leave(arc)` comes
  // after all that lies beyond it, and ends the search by returning false.
  template <typename EnterArc, typename LeaveArc>
  bool SearchFrom(int root, EnterArc enter, LeaveArc leave) {
    std::vector<std::pair<int, int>> stack = {{root, 0}};
    while (!stack.empty()) {
      const auto [vertex, next] = stack.back();
      int done = vertices_[vertex].parent;
      if (next == Count(vertices_[vertex].out)) {
        stack.pop_back();
      } else {
        ++stack.back().second;
        done = vertices_[vertex].out[next];
        if (arcs_[done].from == kNone) Direct(done, vertex);
        if (arcs_[done].from != vertex) continue;
        if (enter(done)) {
          stack.emplace_back(arcs_[done].to, 0);
          continue;
        }
      }
      if (done != kNone && !leave(done)) return false;
    }
    return true;
  }

  template <typename EnterArc, typename LeaveArc>
  bool Search(EnterArc enter, LeaveArc leave) {
    return std::ranges::all_of(roots_, [&](int root) { return SearchFrom(root, enter, leave); });
  }

  void Direct(int id, int from) {
    Arc& arc = arcs_[id];
    arc.from = from;
    arc.to = edges_[id][0] + edges_[id][1] - from;
    arc.low = arc.second_low = vertices_[from].height;
    Vertex& to = vertices_[arc.to];
    if (to.height == kNone) {
      to.height = arc.low + 1;
      to.parent = id;
    } else {
      arc.low = to.height;
    }
  }

  void Orient() {
    for (int edge = 0; edge < Count(edges_); ++edge) {
      for (const int end : edges_[edge]) vertices_[end].out.push_back(edge);
    }
    const auto pass_lows_up = [&](int id) {
      Arc& arc = arcs_[id];
      const Vertex& from = vertices_[arc.from];
      arc.nesting = 2 * arc.low + (arc.second_low < from.height ? 2 : 1);
      if (from.parent == kNone) return true;
      Arc& parent = arcs_[from.parent];
      parent.second_low = std::min(parent.second_low, arc.second_low);
      if (arc.low != parent.low) {
        parent.second_low = std::min(parent.second_low, std::max(arc.low, parent.low));
      }
      parent.low = std::min(parent.low, arc.low);
      return true;
    };
    for (int root = 0; root < Count(vertices_); ++root) {
      if (vertices_[root].height != kNone) continue;
      vertices_[root].height = 0;
      roots_.push_back(root);
      SearchFrom(root, [&](int arc) { return IsTree(arc); }, pass_lows_up);
    }
    for (int vertex = 0; vertex < Count(vertices_); ++vertex) {
      std::erase_if(vertices_[vertex].out, [&](int arc) { return arcs_[arc].from != vertex; });
    }
  }

  void SortByNesting() {
    for (Vertex& vertex : vertices_) {
      std::ranges::sort(vertex.out, {},
                        [&](int arc) { return std::pair(arcs_[arc].nesting, arc); });
    }
  }

  bool Enter(int id) {
    arcs_[id].conflicts_before = conflicts_.size();
    if (IsTree(id)) return true;
    arcs_[id].lowest = id;
    conflicts_.push_back({.right = {id, id}});
    return false;
  }

  bool Leave(int id) {
    Arc& arc = arcs_[id];
    const Vertex& from = vertices_[arc.from];
    if (IsTree(id)) DropReturnsTo(from.height);
    if (arc.low >= from.height) return true;
    if (IsTree(id)) {
      const Conflict& top = conflicts_.back();
      arc.follows = HighOf(top.left) > HighOf(top.right) ? top.left.high : top.right.high;
    }
    if (id != from.out.front()) return Constrain(arc, arcs_[from.parent]);
    arcs_[from.parent].lowest = arc.lowest;
    return true;
  }

  int HighOf(const Run& run) const { return run.empty() ? kNone : arcs_[run.high].low; }

  void Append(const Run& lower, Run& run) {
    if (lower.empty()) return;
    (run.empty() ? run.high : arcs_[run.low].follows) = lower.high;
    run.low = lower.low;
  }

  // Puts all that returns from `arc` on one side, and what its earlier siblings return above its
  // low point on the other.
  bool Constrain(const Arc& arc, const Arc& parent) {
    Conflict merged;
    for (; conflicts_.size() > arc.conflicts_before; conflicts_.pop_back()) {
      auto [left, right] = conflicts_.back();
      if (!left.empty()) std::swap(left, right);
      if (!left.empty()) return false;
      if (arcs_[right.low].low > parent.low) {
        Append(right, merged.right);
      } else {
        arcs_[right.low].follows = parent.lowest;
      }
    }
    for (; !conflicts_.empty(); conflicts_.pop_back()) {
      auto [left, right] = conflicts_.back();
      if (HighOf(right) > arc.low) std::swap(left, right);
      if (HighOf(right) > arc.low) return false;
      if (HighOf(left) <= arc.low) break;
      Append(right, merged.right);
      Append(left, merged.left);
    }
    if (!merged.left.empty() || !merged.right.empty()) conflicts_.push_back(merged);
    return true;
  }

  // Back edges that end at this height conflict with nothing that is still to come.
  void DropReturnsTo(int height) {
    const auto passes = [&](const Run& run) { return !run.empty() && arcs_[run.low].low < height; };
    for (; !conflicts_.empty(); conflicts_.pop_back()) {
      Conflict& top = conflicts_.back();
      if (passes(top.left) || passes(top.right)) {
        Trim(height, top.right, top.left);
        Trim(height, top.left, top.right);
        return;
      }
      if (!top.left.empty()) arcs_[top.left.low].left = true;
    }
  }

  void Trim(int height, const Run& other, Run& run) {
    while (HighOf(run) == height) run.high = arcs_[run.high].follows;
    if (!run.empty() || run.low == kNone) return;
    arcs_[run.low].follows = other.low;
    arcs_[run.low].left = true;
    run.low = kNone;
  }

  bool IsLeft(int id) {
    std::vector<int> chain;
    for (int arc = id; arcs_[arc].follows != kNone; arc = arcs_[arc].follows) chain.push_back(arc);
    for (; !chain.empty(); chain.pop_back()) {
      Arc& arc = arcs_[chain.back()];
      arc.left = arc.left != arcs_[arc.follows].left;
      arc.follows = kNone;
    }
    return arcs_[id].left;
  }

  absl::Span<const GraphEdge> edges_;
  std::vector<Vertex> vertices_;
  std::vector<Arc> arcs_;
  std::vector<int> roots_;
  std::vector<Conflict> conflicts_;
};

}  // namespace

std::optional<Embedding> Embed(int vertices, absl::Span<const GraphEdge> edges) {
  LeftRightTest test(vertices, edges);
  if (!test.Passes()) return std::nullopt;
  return test.Rotations();
}

std::vector<int> EdgesThatMustCross(int vertices, absl::Span<const GraphEdge> edges,
                                    WorkMeter& meter) {
  if (LeftRightTest(vertices, edges).Passes()) return {};
  std::vector<int> kept(edges.size());
  std::iota(kept.begin(), kept.end(), 0);
  // Leaves out ever smaller batches, while the rest still cross. The last batches are single edges.
  for (int batch = Count(kept) / 2; batch > 0; batch /= 2) {
    for (int end = Count(kept); end > 0 && meter.Spend(vertices + Count(kept)); end -= batch) {
      const int start = std::max(0, end - batch);
      std::vector<GraphEdge> rest;
      for (int i = 0; i < Count(kept); ++i) {
        if (i < start || i >= end) rest.push_back(edges[kept[i]]);
      }
      if (!LeftRightTest(vertices, rest).Passes()) {
        kept.erase(kept.begin() + start, kept.begin() + end);
      }
    }
  }
  return kept;
}

}  // namespace undercroft
