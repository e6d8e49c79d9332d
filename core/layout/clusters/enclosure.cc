#include "core/layout/clusters/enclosure.h"

#include <algorithm>
#include <utility>

#include "absl/types/span.h"
#include "core/base/limits.h"
#include "core/layout/clusters/plots.h"

namespace undercroft {
namespace {

constexpr int kBastionRadius = 2;   // Tiles, besides the width of the wall.
constexpr int kBastionsApart = 18;  // Tiles between the middles of two.
constexpr int kBastionsAlongOutline = 30;
constexpr int kGateClearance = 12;  // Tiles from the gateway to the middle of a corner's tower.
constexpr int kGatePostRadius = 1;  // Of the bastions on either side of the gateway.
constexpr int kCostOfDepth = 4;     // For each tile from the gateway to the room behind it.

// The tiles within `radius` of a rectangle.
struct Mass {
  Rect core;
  int radius = 0;
};

// From the inside out: the walls, and then the moats.
std::vector<WantedFeature> RingsOf(ClusterKindId kind, const Landscape& landscape) {
  std::vector<WantedFeature> rings;
  for (const WantedFeature& wanted : landscape.features) {
    if (IsRing(wanted.form) && wanted.rings == kind) rings.push_back(wanted);
  }
  std::ranges::stable_partition(rings,
                                [](const auto& ring) { return ring.form == FeatureForm::kWall; });
  return rings;
}

// The pieces, with every dent between them filled that a row or a column crosses, as bands from
// north to south.
std::vector<Mass> FilledIn(const std::vector<Rect>& pieces) {
  std::vector<int> rows;
  for (const Rect& piece : pieces) rows.insert(rows.end(), {piece.y, piece.bottom()});
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  std::vector<Mass> bands;
  for (size_t i = 1; i < rows.size(); ++i) {
    Rect above;
    Rect below;
    for (const Rect& piece : pieces) {
      if (piece.y <= rows[i - 1]) above = above.empty() ? piece : Hull(above, piece);
      if (piece.bottom() >= rows[i]) below = below.empty() ? piece : Hull(below, piece);
    }
    Rect both = Intersection(above, below);
    // Where they meet only at a corner, the band joins them.
    if (both.width < kGateClearance) both = Hull(above, below);
    bands.push_back({{both.x, rows[i - 1], both.width, rows[i] - rows[i - 1]}});
  }
  return bands;
}

// The inside of the outline, as far as boxes may stand in it, with a bank; and the wards that have
// rings of their own, whose corners may stick out of it.
std::vector<Mass> InsideOutline(const Land& land, const std::vector<Rect>& ringed) {
  BitGrid inside(land.map.width, land.map.height);
  inside.Set(land.frame);
  for (const Rect& rect : land.outside) inside.Clear(rect);
  std::vector<Mass> rows;
  for (const Rect& row : BedOf({}, inside).rects) rows.push_back({row, kBank});
  for (const Rect& ward : ringed) rows.push_back({ward});
  return rows;
}

// Those in `window`, from its corner.
BitGrid TilesOf(absl::Span<const Mass> masses, int further, const Rect& window) {
  BitGrid tiles(window.width, window.height);
  for (const Mass& mass : masses) {
    const Rect core = Moved(mass.core, {-window.x, -window.y});
    const int radius = mass.radius + further;
    const auto holds = [&](int x, int y) { return x * x + y * y <= radius * (radius + 1); };
    // One rectangle for each step of the rounded corner.
    for (int across = radius, down = 0; down <= radius; ++down) {
      while (!holds(across, down)) --across;
      if (holds(across, down + 1)) continue;
      tiles.Set({core.x - across, core.y - down, core.width + 2 * across, core.height + 2 * down});
    }
  }
  return tiles;
}

// The rings round the whole place.
class Enclosure {
 public:
  Enclosure(std::vector<WantedFeature> rings, std::vector<Rect> wards,
            std::vector<ClusterDraft>& drafts, Land& land)
      : rings_(std::move(rings)),
        wards_(std::move(wards)),
        drafts_(drafts),
        land_(land),
        wall_(rings_[0].form == FeatureForm::kWall ? rings_[0].across : 0),
        masses_(land.outside.empty() ? FilledIn(wards_) : InsideOutline(land, wards_)),
        inside_(masses_) {}

  bool Run() {
    for (const ClusterDraft& draft : drafts_) {
      for (const Rect& box : draft.outworks) {
        AddTower(box.center(), std::max(box.width, box.height) / 2 + (wall_ > 0 ? 1 : kBank));
      }
    }
    for (ClusterDraft& draft : drafts_) {
      const auto gate = std::ranges::find(draft.rooms, PlotUse::kGate, &ClusterRoom::plot);
      if (gate == draft.rooms.end()) continue;
      if (land_.entry.empty()) {
        if (!PlaceGate(draft, *gate)) return false;
        continue;
      }
      // A set entry may stand anywhere, so its links may cross near it.
      const int reach = std::max(0, Gap(gate->box, draft.ground)) + kGateClearance;
      causeway_ = gate->box.Grown(reach);
    }
    if (wall_ > 0) AddBastions();
    LayRings();
    return true;
  }

 private:
  void LayRings() {
    Rect window = masses_[0].core;
    for (const Mass& mass : masses_) {
      land_.kept.push_back(mass.core.Grown(mass.radius + Across()));
      window = Hull(window, land_.kept.back());
    }
    window = Intersection(window, land_.map);
    const auto bed_of = [&](FeatureId feature, const BitGrid& tiles) {
      Bed bed = BedOf(feature, tiles);
      bed.Shift({window.x, window.y});
      return bed;
    };
    const BitGrid inside = TilesOf(inside_, 0, window);
    // A wall is solid right up to the rooms in its towers.
    BitGrid inner = wall_ > 0 ? inside : TilesOf(masses_, 0, window);
    int across = 0;
    for (const WantedFeature& ring : rings_) {
      across += ring.across;
      BitGrid outer = TilesOf(masses_, across, window);
      land_.beds.push_back(bed_of(ring.feature, outer - inner));
      inner = std::move(outer);
    }
    inner.Clear(Moved(causeway_, {-window.x, -window.y}));
    const Bed rings = bed_of({}, inner -= inside);
    land_.shut.insert(land_.shut.end(), rings.rects.begin(), rings.rects.end());
  }

  void AddTower(Point at, int radius) {
    masses_.push_back({{at.x, at.y, 1, 1}, radius});
    towers_.push_back(at);
  }

  bool HasTowerWithin(int tiles, Point at) const {
    return std::ranges::any_of(towers_, [&](Point tower) { return IsWithin(tiles, at, tower); });
  }

  // Solid ones, on the corners that have no room, or all along an outline. Those that a set map
  // cannot hold are left out.
  void AddBastions() {
    const auto add = [&](Point at, int apart) {
      const Rect bastion = Brush(at, 1).Grown(kBastionRadius + Across());
      if (land_.map.Grown(-1).Contains(bastion) && !HasTowerWithin(apart, at)) {
        AddTower(at, kBastionRadius);
      }
    };
    if (land_.outside.empty()) {
      for (const OuterCorner& corner : OuterCorners(wards_)) add(corner.at, kBastionsApart);
    } else {
      const BitGrid inside = TilesOf(inside_, 0, land_.map);
      (inside - inside.Shrunk()).ForEachTile([&](Point at) { add(at, kBastionsAlongOutline); });
    }
  }

  int Across() const {
    int across = 0;
    for (const WantedFeature& ring : rings_) across += ring.across;
    return across;
  }

  // Chooses the room nearest to the middle of an outer side, and crosses the rings in line with it.
  bool PlaceGate(ClusterDraft& draft, ClusterRoom& gate) {
    int least_cost = kEndless;
    Point gateway;
    Point way_out;
    const Rect size = gate.box;
    for (const ClusterRoom& room : draft.rooms) {
      if (room.hall || room.plot == PlotUse::kCorner) continue;
      for (const Side side : kSides) {
        const Point out = Outward(side);
        const Point edge = FirstOutside(room.box.center(), out);
        const int depth = Gap(room.box, Rect::Spanning(edge, edge));
        const int cost =
            kCostOfDepth * depth + Manhattan(edge, draft.ground.center()) +
            (HasTowerWithin(kGateClearance, edge) ? draft.ground.width * kCostOfDepth : 0);
        if (cost >= least_cost) continue;
        const Rect box = BoxBeyond(size, edge, out);
        const Rect way =
            Rect::Spanning(room.box.center(), box.center()).Grown(kMaxCorridorWidth / 2);
        const auto blocks = [&](const ClusterRoom& other) {
          return &other != &room && &other != &gate && Gap(other.box, way) <= 0;
        };
        if (std::ranges::any_of(draft.rooms, blocks) || !MayReachOut(draft, box, drafts_, land_) ||
            Touches(box)) {
          continue;
        }
        least_cost = cost;
        gate.box = box;
        causeway_ = way;
        gateway = edge;
        way_out = out;
      }
    }
    if (least_cost == kEndless) return false;
    draft.outworks.push_back(gate.box);
    if (wall_ == 0) return true;
    const Point aside = Point{way_out.y, way_out.x} * (kGatePostRadius + wall_ + 2);
    AddTower(gateway + aside, kGatePostRadius);
    AddTower(gateway - aside, kGatePostRadius);
    return true;
  }

  // The first tile that way that is off the frame or outside the bands. An outline has no gate.
  Point FirstOutside(Point at, Point out) const {
    const auto leave = [&](const Mass& band) {
      if (!band.core.Contains(at) || !land_.frame.Contains(at)) return;
      const Rect part = Intersection(band.core, land_.frame);
      if (out.x != 0) at.x = out.x > 0 ? part.right() : part.x - 1;
      if (out.y != 0) at.y = out.y > 0 ? part.bottom() : part.y - 1;
    };
    if (out.y < 0) {
      std::ranges::for_each(inside_.rbegin(), inside_.rend(), leave);
    } else {
      std::ranges::for_each(inside_, leave);
    }
    return at;
  }

  // A box of this size on the far bank, from a gateway at `edge`.
  Rect BoxBeyond(const Rect& size, Point edge, Point out) const {
    const int half = (out.x != 0 ? size.width : size.height) / 2;
    return Moved(size,
                 edge + out * (Across() + kGatePostRadius + 2 * kBank + half) - size.center());
  }

  // Whether the rings would reach the box.
  bool Touches(const Rect& box) const {
    return std::ranges::any_of(
        masses_, [&](const Mass& mass) { return Gap(box, mass.core) <= mass.radius + Across(); });
  }

  const std::vector<WantedFeature> rings_;
  // Each cluster's ground, with its bank and its own rings. In an outline, only those with rings.
  const std::vector<Rect> wards_;
  std::vector<ClusterDraft>& drafts_;
  Land& land_;
  const int wall_;  // The width of the innermost ring, if that is a wall.
  std::vector<Mass> masses_;
  const std::vector<Mass> inside_;  // Without the towers.
  std::vector<Point> towers_;
  Rect causeway_;  // Where a corridor may cross the rings.
};

}  // namespace

int RingsRound(ClusterKindId kind, const Landscape& landscape) {
  int across = 0;
  for (const WantedFeature& wanted : landscape.features) {
    if (IsRing(wanted.form) && wanted.rings == kind) across += wanted.across;
  }
  return across;
}

bool Enclose(const Landscape& landscape, std::vector<ClusterDraft>& drafts, Land& land,
             WorkMeter& meter) {
  std::vector<Rect> wards;
  wards.reserve(drafts.size());
  for (const ClusterDraft& draft : drafts) {
    const std::vector<WantedFeature> rings = RingsOf(draft.kind, landscape);
    Rect ward = (rings.empty() ? draft.ground : draft.Extent()).Grown(kBank);
    for (const WantedFeature& ring : rings) {
      land.beds.push_back(MoatBed(ring.feature, ward, ring.across));
      ward = ward.Grown(ring.across);
      land.kept.push_back(ward);
    }
    if (land.outside.empty() || !rings.empty()) wards.push_back(ward);
  }
  std::vector<WantedFeature> rings = RingsOf({}, landscape);
  if (rings.empty()) return true;
  return meter.Spend(Count(wards) * Count(wards)) &&
         Enclosure(std::move(rings), std::move(wards), drafts, land).Run();
}

}  // namespace undercroft
