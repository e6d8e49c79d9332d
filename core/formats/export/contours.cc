#include "core/formats/export/contours.h"

#include <algorithm>
#include <array>

#include "core/base/id.h"

namespace undercroft::picture {
namespace {

constexpr float kSamePoint = 0.001F;  // In tiles: less than a pixel at any scale.

constexpr Side TurnedBy(Side side, int quarter_turns) {
  return static_cast<Side>((static_cast<int>(side) + quarter_turns) % 4);
}

// The tile on the right of the edge that leaves `corner` towards `heading`.
constexpr Point RightOf(Point corner, Side heading) {
  constexpr std::array<Point, 4> kOffsets = {{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}};
  return corner + kOffsets[static_cast<size_t>(heading)];
}

bool IsEdge(const TileSet& tiles, Point corner, Side heading) {
  return tiles.Has(RightOf(corner, heading)) && !tiles.Has(RightOf(corner, TurnedBy(heading, 3)));
}

void AddPoint(Path& path, Vec at) {
  if (path.empty() || Length(path.back() - at) > kSamePoint) path.push_back(at);
}

}  // namespace

TileSet::TileSet(int width, int height, WorkMeter& meter, absl::FunctionRef<bool(Point)> holds)
    : area_{0, 0, width, height}, tiles_(area_.area()) {
  ForEachTile(area_, meter, [&](Point at) { tiles_[IndexOf(at)] = holds(at) ? 1 : 0; });
}

void TileSet::Spread(WorkMeter& meter, absl::FunctionRef<bool(Point)> may) {
  const std::vector<uint8_t> before = tiles_;
  ForEachTile(area_, meter, [&](Point at) {
    if (before[IndexOf(at)] == 0) return;
    ForEachTile(Intersection(RectOf(at).Grown(1), area_), [&](Point near) {
      if (may(near)) tiles_[IndexOf(near)] = 1;
    });
  });
}

std::vector<Contour> Trace(const TileSet& tiles, WorkMeter& meter) {
  const int width = tiles.area().width;
  std::vector<bool> top_traced(tiles.area().area());
  std::vector<Contour> contours;
  for (int y = 0; y < tiles.area().height && meter.Spend(width); ++y) {
    for (int x = 0; x < width; ++x) {
      const Point start = {x, y};
      if (!IsEdge(tiles, start, Side::kEast) || top_traced[y * width + x]) continue;
      Contour& contour = contours.emplace_back();
      Point at = start;
      Side heading = Side::kEast;
      do {
        if (!meter.Spend()) return {};
        if (heading == Side::kEast) top_traced[at.y * width + at.x] = true;
        at = at + Outward(heading);
        // Turning right first keeps apart tiles that only meet at a corner.
        const Side came = heading;
        heading = TurnedBy(came, 1);
        while (!IsEdge(tiles, at, heading)) heading = TurnedBy(heading, 3);
        if (heading != came) contour.push_back(at);
      } while (at != start || heading != Side::kEast);
    }
  }
  return contours;
}

Paths Beveled(const std::vector<Contour>& contours, WorkMeter& meter,
              absl::FunctionRef<WallStyle(Point)> wall_style) {
  Paths paths;
  for (const Contour& contour : contours) {
    const int count = Count(contour);
    const auto corner = [&](int i) { return contour[(i + 2 * count) % count]; };
    const auto edge = [&](int i) { return corner(i + 1) - corner(i); };
    const auto length = [&](int i) { return Manhattan(corner(i), corner(i + 1)); };
    const auto is_riser = [&](int i) {
      return length(i) == 1 && Dot(edge(i - 1), edge(i + 1)) > 0;
    };
    const auto continues = [&](int i, int by) {
      return is_riser(i + by) || (is_riser(i + 2 * by) && edge(i + 2 * by) == edge(i));
    };
    const auto is_step = [&](int i) {
      if (!is_riser(i)) return false;
      const WallStyle least = std::min(wall_style(corner(i)), wall_style(corner(i + 1)));
      return least == WallStyle::kRough ||
             (least == WallStyle::kBuilt && (continues(i, -1) || continues(i, 1)));
    };
    const auto cut = [&](int i) {
      return CornerOf(Sign(edge(i))) * std::min(static_cast<float>(length(i)) / 2, 1.0F);
    };
    Path& path = paths.emplace_back();
    for (int i = 0; i < count; ++i) {
      if (!meter.Spend()) return {};
      const Vec at = CornerOf(corner(i));
      const bool sloped = is_step(i - 1) || is_step(i);
      AddPoint(path, sloped ? at - cut(i - 1) : at);
      AddPoint(path, sloped ? at + cut(i) : at);
    }
    AddPoint(path, path.front());
  }
  return paths;
}

Paths Rounded(const Paths& paths, float reach, WorkMeter& meter) {
  Paths rounded;
  for (const Path& path : paths) {
    const size_t count = path.size() - 1;
    Path& curve = rounded.emplace_back();
    for (size_t i = 0; i < count; ++i) {
      if (!meter.Spend()) return {};
      const auto towards = [&](Vec other) {
        return (other - path[i]) * std::min(0.5F, reach / Length(other - path[i]));
      };
      const Vec back = towards(path[(i + count - 1) % count]);
      const Vec on = towards(path[i + 1]);
      for (const float t : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        AddPoint(curve, path[i] + back * ((1 - t) * (1 - t)) + on * (t * t));
      }
    }
    AddPoint(curve, curve.front());
  }
  return rounded;
}

}  // namespace undercroft::picture
