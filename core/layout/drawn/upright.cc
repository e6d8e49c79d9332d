#include "core/layout/drawn/upright.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <list>
#include <numeric>
#include <optional>
#include <utility>

#include "core/base/id.h"

namespace undercroft {
namespace {

// An embedded graph that can take more edges. Edge e leaves its two ends as the darts 2e and 2e
// + 1.
class PlaneGraph {
 public:
  PlaneGraph(absl::Span<const GraphEdge> edges, const Embedding& embedding)
      : dart_at_(embedding.size()), darts_(2 * edges.size()) {
    for (int vertex = 0; vertex < Count(embedding); ++vertex) {
      const std::vector<int>& round = embedding[vertex];
      const auto dart = [&](int place) {
        const int edge = round[place % Count(round)];
        return 2 * edge + (edges[edge][0] == vertex ? 0 : 1);
      };
      dart_at_[vertex] = dart(0);
      for (int i = 0; i < Count(round); ++i) {
        darts_[dart(i + 1)] = {vertex, dart(i), dart(i + 2)};
      }
    }
  }

  int vertices() const { return Count(dart_at_); }
  int darts() const { return Count(darts_); }
  int From(int dart) const { return darts_[dart].from; }
  int To(int dart) const { return From(Back(dart)); }
  static int Back(int dart) { return dart % 2 == 0 ? dart + 1 : dart - 1; }
  int DartAt(int vertex) const { return dart_at_[vertex]; }
  int Clockwise(int dart) const { return darts_[dart].next; }
  int AlongFace(int dart) const { return Clockwise(Back(dart)); }

  // Adds an edge across the face of two darts, from the start of one to that of the other.
  int Join(int first, int second) {
    for (const int next : {first, second}) {
      const int previous = darts_[next].previous;
      darts_[previous].next = darts_[next].previous = darts();
      darts_.push_back({From(next), previous, next});
    }
    return darts() - 2;
  }

 private:
  struct Dart {
    int from = 0;
    int previous = 0;
    int next = 0;
  };

  std::vector<int> dart_at_;
  std::vector<Dart> darts_;
};

// Cuts off each corner at which a face comes back to a vertex, which leaves no vertex that holds
// the graph together. Returns the darts round the largest face.
std::vector<int> MakeBiconnected(PlaneGraph& graph) {
  const int darts = graph.darts();
  std::vector<bool> walked(darts);
  std::vector<int> seen_in(graph.vertices(), -1);
  std::vector<int> largest;
  for (int first = 0; first < darts; ++first) {
    std::vector<int> walk;
    for (int dart = first; !walked[first] || (dart != first); dart = graph.AlongFace(dart)) {
      walked[dart] = true;
      walk.push_back(dart);
    }
    std::vector<int> face;
    for (const int dart : walk) {
      if (std::exchange(seen_in[graph.From(dart)], first) == first) {
        face.back() = graph.Join(face.back(), graph.AlongFace(dart));
      } else {
        face.push_back(dart);
      }
    }
    if (face.size() > largest.size()) largest = std::move(face);
  }
  return largest;
}

// From one end of `spine` to the other, so that each vertex between has a neighbour before it and
// one after. This is Tarjan's way to an st-numbering.
std::list<int> OrderAlong(const PlaneGraph& graph, int spine) {
  const int top = graph.From(spine);
  std::vector<int> met = {top, graph.To(spine)};  // Depth first.
  std::vector<int> place(graph.vertices(), -1);
  std::vector<int> parent(graph.vertices(), top);
  std::vector<int> low(graph.vertices(),
                       graph.vertices());  // The first place that it leads back to.
  place[top] = 0;
  place[met[1]] = 1;
  for (std::vector<int> stack = {graph.DartAt(met[1])}; !stack.empty();) {
    const int dart = stack.back();
    const int from = graph.From(dart);
    const int to = graph.To(dart);
    if (place[to] < 0) {
      place[to] = Count(met);
      met.push_back(to);
      parent[to] = from;
      stack.push_back(graph.DartAt(to));
      continue;
    }
    low[from] = std::min(low[from], parent[to] == from ? low[to] : place[to]);
    stack.back() = graph.Clockwise(dart);
    if (stack.back() == graph.DartAt(from)) stack.pop_back();
  }

  std::list<int> order = {top};
  std::vector<std::list<int>::iterator> in_order(graph.vertices());
  in_order[met[1]] = order.insert(order.end(), met[1]);
  std::vector<bool> after_child(graph.vertices());
  for (int i = 2; i < Count(met); ++i) {
    const int vertex = met[i];
    const bool before = !after_child[met[low[vertex]]];
    const auto beside = in_order[parent[vertex]];
    in_order[vertex] = order.insert(before ? beside : std::next(beside), vertex);
    after_child[parent[vertex]] = before;
  }
  return order;
}

// Sweeps down the rows. A vertex's edges from above lie side by side, and those that go on down
// take their place. The spine is the leftmost edge.
Upright Sweep(const PlaneGraph& graph, int spine) {
  Upright upright;
  std::list<Upright::Column> columns;
  std::vector<std::list<Upright::Column>::iterator> column_of(graph.darts() / 2);
  std::vector<bool> passed(graph.vertices());
  for (const int vertex : OrderAlong(graph, spine)) {
    const auto rises = [&](int dart) -> bool { return passed[graph.To(dart)]; };
    int first = graph.DartAt(vertex);
    if (vertex == graph.From(spine)) {
      first = graph.Clockwise(spine);
    } else if (vertex == graph.To(spine)) {
      first = PlaneGraph::Back(spine);
    } else {
      while (rises(first)) first = graph.Clockwise(first);
      while (!rises(first)) first = graph.Clockwise(first);
    }
    Upright::Row& row = upright.rows.emplace_back();
    row.vertex = vertex;
    int dart = first;
    do {
      (rises(dart) ? row.above : row.below).push_back(dart / 2);
      dart = graph.Clockwise(dart);
    } while (dart != first);
    std::ranges::reverse(row.below);
    const auto right = row.above.empty() ? columns.end() : column_of[row.above[0]];
    columns.insert(right, {true, vertex});
    for (const int edge : row.below) column_of[edge] = columns.insert(right, {false, edge});
    passed[vertex] = true;
  }
  upright.columns.assign(columns.begin(), columns.end());
  return upright;
}

}  // namespace

Upright StandUpright(int vertices, absl::Span<const GraphEdge> edges, Random& random) {
  // Another order of the edges gives another embedding.
  std::vector<int> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(order);
  std::vector<GraphEdge> shuffled;
  shuffled.reserve(edges.size());
  for (const int edge : order) shuffled.push_back(edges[edge]);
  const std::optional<Embedding> embedding = Embed(vertices, shuffled);
  assert(embedding);

  PlaneGraph graph(shuffled, *embedding);
  const std::vector<int> outside = MakeBiconnected(graph);
  const int top = random.Below(Count(outside));
  const int bottom = (top + Count(outside) / 2) % Count(outside);
  Upright upright = Sweep(graph, graph.Join(outside[top], outside[bottom]));

  const auto added = [&](int edge) { return edge >= Count(edges); };
  for (Upright::Row& row : upright.rows) {
    for (std::vector<int>* side : {&row.above, &row.below}) {
      std::erase_if(*side, added);
      for (int& edge : *side) edge = order[edge];
    }
  }
  std::erase_if(upright.columns, [&](const Upright::Column& column) {
    return !column.of_vertex && added(column.index);
  });
  for (Upright::Column& column : upright.columns) {
    if (!column.of_vertex) column.index = order[column.index];
  }
  return upright;
}

}  // namespace undercroft
