// Planar graphs of several families, and what a layout of one must be.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/disjoint_sets.h"
#include "core/base/planarity.h"
#include "core/base/random.h"
#include "core/layout/drawn_graph.h"
#include "core/layout/reserved_corridors.h"
#include "tests/core/layout/site_checks.h"

namespace undercroft {

using Edges = std::vector<GraphEdge>;

// Each room hangs from one of the few before it.
inline Edges Tree(int rooms, Random& random) {
  Edges edges;
  for (int room = 1; room < rooms; ++room) {
    edges.push_back({random.Between(std::max(0, room - 4), room - 1), room});
  }
  return edges;
}

inline Edges Lattice(int columns, int rows) {
  Edges edges;
  for (int room = 0; room < columns * rows; ++room) {
    if (room % columns > 0) edges.push_back({room - 1, room});
    if (room >= columns) edges.push_back({room, room - columns});
  }
  return edges;
}

// A random tree through a square lattice, and some of its other links.
inline Edges Maze(int side, Random& random) {
  Edges edges = Lattice(side, side);
  random.Shuffle(edges);
  DisjointSets joined(side * side);
  Edges kept;
  for (const auto [a, b] : edges) {
    if (joined.Find(a) != joined.Find(b) || random.Chance(15)) kept.push_back({a, b});
    joined.Join(a, b);
  }
  return kept;
}

inline Edges Triangulation(int rooms, Random& random) {
  Edges edges = {{0, 1}, {1, 2}, {2, 0}};
  std::vector<std::array<int, 3>> faces = {{0, 1, 2}, {0, 1, 2}};
  for (int room = 3; room < rooms; ++room) {
    const int face = random.Below(Count(faces));
    const auto [a, b, c] = faces[face];
    edges.insert(edges.end(), {{a, room}, {b, room}, {c, room}});
    faces[face] = {a, b, room};
    faces.insert(faces.end(), {{b, c, room}, {a, c, room}});
  }
  return edges;
}

inline Edges Star(int spokes) {
  Edges edges;
  for (int room = 1; room <= spokes; ++room) edges.push_back({0, room});
  return edges;
}

// Between rooms 0 and 1: a link, a stretch of one room, one of two, and so on.
inline Edges Stretches(int ways) {
  Edges edges;
  for (int way = 0, rooms = 2; way < ways; ++way) {
    int from = 0;
    for (int i = 0; i < way; ++i, from = rooms++) edges.push_back({from, rooms});
    edges.push_back({from, 1});
  }
  return edges;
}

inline DrawnGraph GraphOf(const Edges& edges, RoleId role, DrawnJoin join = DrawnJoin::kAny) {
  DrawnGraph graph;
  int rooms = 1;
  for (const GraphEdge& edge : edges) {
    graph.links.push_back({edge, join});
    rooms = std::max({rooms, edge[0] + 1, edge[1] + 1});
  }
  for (int room = 0; room < rooms; ++room) graph.rooms.push_back({role, absl::StrCat("r", room)});
  return graph;
}

inline std::string DrawnLinkFault(const Recipe& recipe, const DrawnLink& link, const Sites& sites,
                                  const Candidate& candidate) {
  const Polyline& route = candidate.route;
  if (candidate.sites != std::array{SiteId(link.rooms[0]), SiteId(link.rooms[1])}) {
    return "a link joins the wrong rooms";
  }
  if (!recipe.corridors.width.Contains(candidate.width)) return "a link has the wrong width";
  if (link.join == (candidate.door ? DrawnJoin::kCorridor : DrawnJoin::kDoor)) {
    return "a link is of the wrong kind";
  }
  if (candidate.door && (route.size() > 2 || Manhattan(route[0], route[1]) >= kMaxDoorDepth)) {
    return "a door is too deep";
  }
  for (int i = 1; i < Count(route); ++i) {
    const Point run = route[i] - route[i - 1];
    if (run == Point()) return "a run is empty";
    if (i > 1 && Reverses(route[i - 2], route[i - 1], route[i])) return "a route turns back";
    if (recipe.corridors.mode == CorridorMode::kStraight && run.x != 0 && run.y != 0) {
      return "a straight corridor slants";
    }
  }
  return CandidateFault(sites, candidate);
}

// The first broken promise; empty if there is none.
inline std::string DrawnFault(const Recipe& recipe, const DrawnGraph& graph, const Sites& sites) {
  if (sites.sites.size() != graph.rooms.size() || sites.candidates.size() != graph.links.size()) {
    return "the counts differ";
  }
  if (sites.width != recipe.map.width.value_or(sites.width) ||
      sites.height != recipe.map.height.value_or(sites.height)) {
    return "the map is not the size that was set";
  }
  ReservedCorridors corridors(sites);
  for (const CandidateId id : sites.candidates.ids()) {
    std::string fault =
        DrawnLinkFault(recipe, graph.links[id.index()], sites, sites.candidates[id]);
    if (!fault.empty()) return fault;
    if (!corridors.TryTake(id)) return "two corridors touch";
  }
  for (const SiteId site : sites.sites.ids()) {
    std::vector<Socket> sockets;
    for (const CandidateId id : sites.CandidatesAt(site)) {
      sockets.push_back(sites.candidates[id].SocketAt(site));
      sockets.back().door = sites.candidates[id].door;
    }
    if (!RoleFits(recipe, graph.rooms[site.index()].role, sites.sites[site], sockets)) {
      return "a role does not fit";
    }
  }
  return BoxFault(sites);
}

}  // namespace undercroft
