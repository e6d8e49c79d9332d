#include "core/recipe/prefab.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/walk.h"
#include "core/recipe/prefab_sockets.h"

namespace undercroft {
namespace {

using Rows = std::vector<std::string>;
using Fault = std::optional<DrawingFault>;

constexpr size_t kGlyphCount = 128;

std::vector<PrefabMark> MarksOf(const PrefabDrawing& drawing) {
  std::vector<PrefabMark> marks(kGlyphCount);
  for (size_t code = 0; code < marks.size(); ++code) {
    const auto glyph = static_cast<char>(code);
    if (MarkerOf(glyph)) marks[code] = {.tile = tile::kFloor, .category = MarkerOf(glyph)};
  }
  for (const char glyph : {tile::kRock, tile::kFloor, tile::kPillar, tile::kWater, tile::kChasm}) {
    marks[glyph].tile = glyph;
  }
  marks[kBlankGlyph].tile = tile::kRock;
  for (const auto& [glyph, mark] : drawing.legend) marks[glyph] = mark;
  // An unused socket is like the wall round it, and the focus like the floor.
  const auto like = [&](char glyph) {
    const bool same = marks[glyph].tile == glyph;
    return PrefabMark{glyph, same ? marks[glyph].terrain : TerrainId()};
  };
  marks[kSocketGlyph] = like(tile::kRock);
  marks[kFocusGlyph] = like(tile::kFloor);
  marks[kInnerDoorGlyph] = {tile::kFloor, drawing.door};
  marks[kSceneryGlyph] = {tile::kChasm, drawing.scenery};
  return marks;
}

Rows TurnedClockwise(const Rows& rows) {
  Rows turned(rows.front().size());
  for (int y = Count(rows) - 1; y >= 0; --y) {
    for (size_t x = 0; x < turned.size(); ++x) turned[x].push_back(rows[y][x]);
  }
  return turned;
}

// Checks a drawing step by step, and settles what each of its tiles is.
class PrefabMaker {
 public:
  explicit PrefabMaker(const PrefabDrawing& drawing)
      : drawing_(drawing), rows_(drawing.rows), prefab_{.marks = MarksOf(drawing)} {}

  std::variant<Prefab, DrawingFault> Make() {
    for (const auto step :
         {&PrefabMaker::SquareUp, &PrefabMaker::CheckGlyphs, &PrefabMaker::FindInnerDoors,
          &PrefabMaker::CheckWalls, &PrefabMaker::FindScenery}) {
      if (Fault fault = (this->*step)()) return *std::move(fault);
    }
    CountTiles();
    AddPoses();
    return std::move(prefab_);
  }

 private:
  Rect Frame() const { return {0, 0, Count(rows_.front()), Count(rows_)}; }
  char At(Point at) const { return Frame().Contains(at) ? rows_[at.y][at.x] : kBlankGlyph; }
  const PrefabMark& MarkAt(Point at) const { return prefab_.MarkOf(At(at)); }
  bool IsGround(Point at) const { return tile::IsGround(MarkAt(at).tile); }
  bool IsOpen(Point at) const { return MarkAt(at).tile != tile::kRock; }
  bool IsSocket(Point at) const { return At(at) == kSocketGlyph; }

  template <typename Wanted>
  std::vector<Point> TilesWhere(Wanted wanted) const {
    std::vector<Point> tiles;
    for (int y = 0; y < Count(rows_); ++y) {
      for (int x = 0; x < Count(rows_[y]); ++x) {
        if (wanted(Point{x, y})) tiles.push_back({x, y});
      }
    }
    return tiles;
  }

  std::string Where(Point at) const {
    return absl::StrCat("row ", at.y + 1, ", column ", at.x + indent_ + 1);
  }
  DrawingFault FaultAt(Point at, absl::string_view message) const {
    return {at.y, absl::StrCat(Where(at), ": ", message)};
  }

  // Fills out short rows with blanks, and takes off those that all begin with.
  Fault SquareUp() {
    size_t indent = rows_.empty() ? 0 : std::string::npos;
    size_t end = 0;
    for (const std::string& row : rows_) {
      indent = std::min(indent, row.find_first_not_of(kBlankGlyph));
      end = std::max(end, row.size());
    }
    const Bounds sides = {kMinRoomSide + 2, kMaxPrefabSide};
    const int width = static_cast<int>(end - std::min(indent, end));
    if (!sides.Contains(width) || !sides.Contains(Count(rows_))) {
      // YAML takes a row that begins with #, left of the first row, for a comment.
      const char* hint =
          Count(rows_) < sides.min ? ". If its first row begins with blanks, write `map: |2`" : "";
      return DrawingFault{0, absl::StrCat("the drawing is ", width, " x ", rows_.size(),
                                          " tiles; with its walls it must be ", sides.min, " to ",
                                          sides.max, " each way", hint)};
    }
    for (std::string& row : rows_) {
      row.resize(end, kBlankGlyph);
      row.erase(0, indent);
    }
    indent_ = static_cast<int>(indent);
    return std::nullopt;
  }

  Fault CheckGlyphs() {
    const std::vector<Point> unknown = TilesWhere([&](Point at) {
      const auto code = static_cast<unsigned char>(At(at));
      return code < kBlankGlyph || code >= kGlyphCount || MarkAt(at).tile == 0;
    });
    if (!unknown.empty()) {
      const Point at = unknown.front();
      return FaultAt(at, absl::StrCat("unknown glyph \"", absl::CHexEscape(std::string(1, At(at))),
                                      "\"; draw with # . O ~ : + @ and the markers e h p k q *, "
                                      "or give it a line in `legend`"));
    }
    const std::vector<Point> foci = TilesWhere([&](Point at) { return At(at) == kFocusGlyph; });
    if (foci.size() > 1) return FaultAt(foci[1], "a second @; a room has one focus");
    return std::nullopt;
  }

  // A `+` is a door where it has the room before and behind it, in a wall of any thickness.
  Fault FindInnerDoors() {
    const auto beyond = [&](Point at, Side side) {
      while (IsSocket(at)) at = at + Outward(side);
      return at;
    };
    const auto is_door = [&](Point at) {
      return IsSocket(at) && std::ranges::any_of(kSides, [&](Side side) {
               return IsGround(beyond(at, side)) && IsOpen(beyond(at, Opposite(side)));
             });
    };
    for (const Point at : TilesWhere(is_door)) rows_[at.y][at.x] = kInnerDoorGlyph;
    return std::nullopt;
  }

  Fault CheckWalls() {
    for (const Point at : TilesWhere([&](Point each) { return IsOpen(each) || IsSocket(each); })) {
      const auto beside = [&](auto test) {
        return std::ranges::any_of(kSides, [&](Side side) { return test(at + Outward(side)); });
      };
      if (IsSocket(at) && !beside([&](Point next) { return IsGround(next); })) {
        return FaultAt(at, "this socket (+) does not open onto floor or water");
      }
      if (IsOpen(at) && beside([&](Point next) { return At(next) == kBlankGlyph; })) {
        return FaultAt(at, "the outer wall is open here; close it with # or +");
      }
    }
    return std::nullopt;
  }

  // The room is what can be walked to from its sockets.
  Fault FindScenery() {
    const std::vector<Polyline> ways = WaysIn(rows_);
    if (ways.empty()) {
      return DrawingFault{0,
                          "there is no way in; put a socket (+) in the outer wall, with wall on "
                          "both sides of it"};
    }
    const auto inside = [](const Polyline& way) {
      return way.back() + Sign(way.back() - way[way.size() - 2]);
    };
    const int width = Frame().width;
    const auto index_of = [width](Point at) { return at.y * width + at.x; };
    Walk<int> walk(Frame().area());
    walk.Reach(index_of(inside(ways.front())));
    walk.Run([&](int index) {
      for (const Side side : kSides) {
        const Point next = Point{index % width, index / width} + Outward(side);
        if (IsGround(next)) walk.Reach(index_of(next));
      }
    });
    const auto cut_off = [&](Point at, absl::string_view what) {
      return FaultAt(at, absl::StrCat("this ", what, " cannot be walked to from the socket at ",
                                      Where(ways.front().back()), " without a diagonal step"));
    };
    for (const Polyline& way : ways) {
      if (!walk.Reached(index_of(inside(way)))) return cut_off(way.back(), "socket (+)");
    }
    for (const Point at : TilesWhere([&](Point each) { return IsGround(each); })) {
      if (walk.Reached(index_of(at))) continue;
      if (MarkAt(at).category || At(at) == kFocusGlyph) return cut_off(at, "mark");
      rows_[at.y][at.x] = kSceneryGlyph;
    }

    BitGrid reached(width, Frame().height);
    for (const Polyline& way : ways) reached.Add(way.back());
    for (const Point at : TilesWhere([&](Point each) { return IsSocket(each); })) {
      if (!reached.Has(at)) prefab_.blind_sockets.push_back({at.x + indent_, at.y});
    }
    prefab_.sockets = Count(ways);
    return std::nullopt;
  }

  void CountTiles() {
    BitGrid doorways(Frame().width, Frame().height);
    for (const Point at : TilesWhere([&](Point each) { return IsSocket(each); })) {
      doorways.Set(Brush(at, 3));
    }
    std::map<EntityKindId, int> things;
    for (const Point at : TilesWhere([&](Point each) { return IsGround(each); })) {
      const bool clear = !doorways.Has(at) && At(at) != kInnerDoorGlyph;
      prefab_.capacity += clear ? 1 : 0;
      if (!MarkAt(at).kind.valid() || MarkAt(at).optional) continue;
      ++things[MarkAt(at).kind];
      prefab_.furnished += clear ? 1 : 0;
    }
    for (const auto& [kind, count] : things) prefab_.things.push_back({kind, count});
  }

  std::vector<Polyline> WaysIn(const Rows& rows) const {
    BitGrid ground(Count(rows.front()), Count(rows));
    BitGrid open = ground;
    for (int y = 0; y < Count(rows); ++y) {
      for (int x = 0; x < Count(rows[y]); ++x) {
        const char glyph = prefab_.MarkOf(rows[y][x]).tile;
        if (tile::IsGround(glyph)) ground.Add({x, y});
        if (glyph != tile::kRock) open.Add({x, y});
      }
    }
    return WaysToSockets(rows, ground, open);
  }

  PrefabPose PoseOf(const Rows& rows, int quarter_turns, bool mirrored) const {
    PrefabPose pose = {quarter_turns, mirrored, Count(rows.front()) - 2, Count(rows) - 2, rows};
    pose.ground = BitGrid(pose.width, pose.height);
    for (int y = 0; y < pose.height; ++y) {
      for (int x = 0; x < pose.width; ++x) {
        if (tile::IsGround(prefab_.MarkOf(pose.At({x, y})).tile)) pose.ground.Add({x, y});
      }
    }
    for (Polyline& way : WaysIn(rows)) {
      for (Point& at : way) at = at - Point{1, 1};
      const Point outward = Sign(way[0] - way[1]);
      const auto side = std::ranges::find(kSides, outward, Outward);
      pose.sockets[static_cast<size_t>(*side)].push_back(
          {outward.x != 0 ? way[0].y : way[0].x, way});
    }
    // Of the ways that begin on one tile, the plainest is kept.
    for (std::vector<PrefabSocket>& wall : pose.sockets) {
      std::ranges::stable_sort(wall, {}, [](const PrefabSocket& socket) {
        return std::tuple(socket.offset, socket.way.size(),
                          Manhattan(socket.way[0], socket.way[1]));
      });
      const auto repeats = std::ranges::unique(wall, {}, &PrefabSocket::offset);
      wall.erase(repeats.begin(), repeats.end());
    }
    return pose;
  }

  void AddPoses() {
    for (const bool mirrored : {false, true}) {
      if (mirrored && !drawing_.mirrors) break;
      Rows rows = rows_;
      if (mirrored) {
        for (std::string& row : rows) std::ranges::reverse(row);
      }
      for (int quarter_turns = 0; quarter_turns < (drawing_.turns ? 4 : 1); ++quarter_turns) {
        if (std::ranges::count(prefab_.poses, rows, &PrefabPose::rows) == 0) {
          prefab_.poses.push_back(PoseOf(rows, quarter_turns, mirrored));
        }
        rows = TurnedClockwise(rows);
      }
    }
  }

  const PrefabDrawing& drawing_;
  Rows rows_;
  int indent_ = 0;  // Blanks that were taken off the start of each row.
  Prefab prefab_;
};

}  // namespace

std::variant<Prefab, DrawingFault> MakePrefab(const PrefabDrawing& drawing) {
  return PrefabMaker(drawing).Make();
}

}  // namespace undercroft
