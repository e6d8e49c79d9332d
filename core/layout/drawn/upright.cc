#include "core/layout/drawn/upright.h"

#include <algorithm>
#include <cassert>
#include <list>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/base/id.h"

namespace undercroft {
namespace {

constexpr int kMostTests = 60;  // Of planarity, for one embedding.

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
  // The darts that leave a vertex, clockwise from one of them.
  absl::InlinedVector<int, 8> Round(int first) const {
    absl::InlinedVector<int, 8> round = {first};
    while (Clockwise(round.back()) != first) round.push_back(Clockwise(round.back()));
    return round;
  }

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

// An embedding with much of the graph round one face, so that little lies shut in by a loop. It
// joins one more vertex to each of a sample that it can reach, and then takes it away.
Embedding EmbedOpenly(int vertices, std::vector<GraphEdge> edges, Random& random,
                      WorkMeter& meter) {
  const int own_edges = Count(edges);
  std::vector<int> sample(vertices);
  std::iota(sample.begin(), sample.end(), 0);
  random.Shuffle(sample);
  std::optional<Embedding> embedding = Embed(vertices + 1, edges);
  assert(embedding);
  for (int next = 0, batch = 1, tests = 0; next < vertices && tests < kMostTests; ++tests) {
    if (!meter.Spend(Count(edges))) break;
    batch = std::min(batch, vertices - next);
    for (int i = 0; i < batch; ++i) edges.push_back({sample[next + i], vertices});
    if (std::optional<Embedding> wider = Embed(vertices + 1, edges)) {
      embedding = std::move(wider);
      next += batch++;
    } else {
      edges.resize(Count(edges) - batch);
      next += batch == 1 ? 1 : 0;
      batch = 1;
    }
  }
  embedding->pop_back();
  for (std::vector<int>& round : *embedding) {
    std::erase_if(round, [&](int edge) { return edge >= own_edges; });
  }
  return *std::move(embedding);
}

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
// one after. It goes breadth first, which keeps edges short, but never parts what is left in two.
std::vector<int> OrderAlong(const PlaneGraph& graph, int spine) {
  std::vector<int> order;
  std::vector<bool> taken(graph.vertices());
  std::vector<bool> met(graph.vertices());
  std::vector<bool> open(graph.darts());  // Its face has a vertex that is taken.
  const auto holds_together = [&](int vertex) {
    const auto borders = [&](int dart) { return open[dart] && !taken[graph.To(dart)]; };
    return std::ranges::count_if(graph.Round(graph.DartAt(vertex)), borders) > 1;
  };
  met[graph.From(spine)] = met[graph.To(spine)] = true;
  for (std::vector<int> waiting = {graph.From(spine)}; !waiting.empty();) {
    const auto next = std::ranges::find_if_not(waiting, holds_together);
    assert(next != waiting.end());
    order.push_back(*next);
    taken[*next] = true;
    waiting.erase(next);
    for (const int dart : graph.Round(graph.DartAt(order.back()))) {
      for (int along = dart; !open[along]; along = graph.AlongFace(along)) open[along] = true;
      if (!met[graph.To(dart)]) waiting.push_back(graph.To(dart));
      met[graph.To(dart)] = true;
    }
  }
  order.push_back(graph.To(spine));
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
    for (const int dart : graph.Round(first))
      (rises(dart) ? row.above : row.below).push_back(dart / 2);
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

Upright StandUpright(int vertices, absl::Span<const GraphEdge> edges, Random& random,
                     WorkMeter& meter) {
  // Another order of the edges gives another embedding.
  std::vector<int> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  random.Shuffle(order);
  std::vector<GraphEdge> shuffled;
  shuffled.reserve(edges.size());
  for (const int edge : order) shuffled.push_back(edges[edge]);
  PlaneGraph graph(shuffled, EmbedOpenly(vertices, shuffled, random, meter));
  const std::vector<int> outside = MakeBiconnected(graph);
  const int top = random.Below(Count(outside));
  const int apart = random.Between((Count(outside) + 3) / 4, Count(outside) / 2);
  const int bottom = (top + apart) % Count(outside);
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
