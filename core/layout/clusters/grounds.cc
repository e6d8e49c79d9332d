#include "core/layout/clusters/grounds.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "core/base/limits.h"
#include "core/layout/axes.h"
#include "core/layout/clusters/bands.h"
#include "core/layout/clusters/enclosure.h"
#include "core/layout/clusters/figures.h"
#include "core/layout/clusters/parcels.h"
#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

// Percent more ground than the rooms cover, since they never pack perfectly. Tight rooms waste
// less: they are cut and grown to fit.
constexpr int kTightWastePercent = 4;
constexpr int kLooseWastePercent = 10;
constexpr int kSlackPerTry = 8;  // Percent more ground after rooms have not fitted.

// A cluster takes all of a cell that it would fill more of than this. Less is not worth leaving.
constexpr int kFullCellPerThousand = 875;
// Shapes that vary, but are never strips. A ground's width is a percent of a square's, and the
// map's length a percent of its breadth.
constexpr Bounds kGroundWidthPercent = {80, 125};
constexpr Bounds kMapAspectPercent = {70, 160};
// A free map that is narrower than this percent of its height is turned, to suit a screen.
constexpr Bounds kTurnBelowPercent = {90, 125};

constexpr int kLongGalleryPercent = 500;  // The aspect of a gallery that is made of bands.
// A figure that is too large for a set map shrinks by these steps, and its rooms with it.
constexpr int kShrinkPercent = 92;
constexpr int kMostShrinks = 6;
// The ragged edge of an outline is of little use to rooms, so it holds this percent of their area.
constexpr int kOutlinedAreaPercent = 105;
constexpr Bounds kOutlineAspectPercent = {100, 125};
// Tiles to spare beside the clusters, on a side that is not set: for the ground that they take
// instead of a lake's, and for bastions and a gatehouse beyond the rings.
constexpr int kSpareTiles = 24;

// A figure that is left to chance gives way to more clusters than these, or to this many tries with
// no path.
constexpr int kMostClustersInFigure = kMostCellsInStar;
constexpr int kMissesWithFigure = 4;

constexpr int kFarthestDrawnOut = 16;  // Tiles by which a ground may grow to hold a set entry.

// With the spacing on two sides.
int GroundArea(const ClusterDraft& draft, const Shortfalls& shortfalls) {
  const int waste = draft.tight() ? kTightWastePercent : kLooseWastePercent;
  return static_cast<int>(int64_t{draft.PaddedArea()} *
                          (100 + waste + kSlackPerTry * shortfalls.space) / 100);
}

// The tiles that a cluster's stretch of the path can cross. It does not run straight, so a step
// counts as less than the pitch, and as less after each try that found no path.
int CrossableTiles(const ClusterDraft& draft, const Shortfalls& shortfalls) {
  constexpr int kTenthsOfPitch = 9;
  return draft.steps * draft.Pitch() * kTenthsOfPitch / (10 + shortfalls.paths);
}

// A cell is a ground with the gutter on two sides.
CellNeed NeedOf(const ClusterDraft& draft, int gutter, const Shortfalls& shortfalls) {
  const int64_t side = SquareRoot(GroundArea(draft, shortfalls)) + 1 + gutter - draft.spacing;
  int least = shortfalls.set_map ? 0 : draft.LongestSide();
  for (const ClusterRoom& room : draft.rooms) {
    least = std::max({least, room.least.width, room.least.height});
  }
  CellNeed need = {side * side, least + gutter};
  // The path need not cross the cluster that it starts in.
  if (draft.first_step > 0) {
    need.crossable = CrossableTiles(draft, shortfalls) + gutter - draft.spacing;
  }
  return need;
}

// The part of a cell that a cluster builds on: all but the gutter, unless that is far too much.
Rect GroundIn(const Rect& cell, const CellNeed& need, int area, const ClusterDraft& draft,
              int gutter, Random& random) {
  const Rect usable = {cell.x, cell.y, cell.width - gutter, cell.height - gutter};
  const int pad = draft.spacing;
  if (int64_t{usable.width + pad} * (usable.height + pad) * kFullCellPerThousand <
      int64_t{area} * 1000) {
    return usable;
  }
  const int wished = SquareRoot(area) * random.Within(kGroundWidthPercent) / 100 - pad;
  const int longest = draft.LongestSide();
  Rect ground = usable;
  ground.width =
      std::min(usable.width, std::max({std::min(wished, need.crossable - gutter), longest,
                                       area / (usable.height + pad) + 1 - pad}));
  ground.height = std::min(usable.height, std::max(longest, area / (ground.width + pad) + 1 - pad));
  const auto near_middle = [&](int spare, int size) {
    const int play = std::min(spare, size / 2) / 2;
    return spare / 2 + random.Between(-play, play);
  };
  ground.x += near_middle(usable.width - ground.width, ground.width);
  ground.y += near_middle(usable.height - ground.height, ground.height);
  return ground;
}

// Tiles to leave inside a set edge of the map, for the walls and moats that may lie there.
int RimFor(const Landscape& landscape, const std::vector<ClusterDraft>& drafts) {
  int own = 0;
  for (const ClusterDraft& draft : drafts) own = std::max(own, RingsRound(draft.kind, landscape));
  const int rings = own + RingsRoundAll(landscape);
  return kBorder + (rings > 0 ? rings + kBank : 0);
}

int WidestLake(const Landscape& landscape) {
  int widest = 0;
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form == FeatureForm::kLake) widest = std::max(widest, wanted.across);
  }
  return widest;
}

// The clusters of one try, and the space that each asks for.
class Surveyor {
 public:
  Surveyor(const MapSpec& map, const Landscape& landscape, const Shortfalls& shortfalls,
           std::vector<ClusterDraft>& drafts, Random& random, WorkMeter& meter, const Rect& entry)
      : map_(map),
        entry_(entry),
        landscape_(landscape),
        shortfalls_(shortfalls),
        drafts_(drafts),
        random_(random),
        meter_(meter),
        gutter_(std::ranges::max_element(drafts, {}, &ClusterDraft::gutter)->gutter),
        rim_(RimFor(landscape, drafts)) {
    needs_.reserve(drafts.size());
    for (const ClusterDraft& draft : drafts) needs_.push_back(NeedOf(draft, gutter_, shortfalls));
  }

  std::optional<Land> InOutline(const Outline& outline) {
    const Point size = SizeOfOutline(outline);
    Land land(size, Rect{0, 0, size.x, size.y}.Grown(-rim_));
    land.fixed_width = land.fixed_height = true;
    land.entry = entry_;
    if (land.frame.empty()) return std::nullopt;
    for (Rect tile = {0, 0, 1, 1}; tile.y < size.y && !outline.whole(); ++tile.y) {
      if (!meter_.Spend(size.x)) return std::nullopt;
      for (tile.x = 0; tile.x < size.x; ++tile.x) {
        if (!outline.Holds(tile, size)) land.barred.Add({tile.x, tile.y});
      }
    }
    land.outside = BedOf({}, land.barred).rects;
    if (landscape_.outline != nullptr) land.shut = land.outside;
    const std::optional<std::vector<Rect>> parcels =
        CutParcels(land, needs_, gutter_, random_, meter_, FirstOnPath(drafts_));
    if (!parcels) return std::nullopt;
    for (int i = 0; i < Count(drafts_); ++i) drafts_[i].ground = (*parcels)[i];
    return land;
  }

  std::optional<Land> InFigure(Chain chain) {
    // The figure lies along the longer side of a set map.
    bool turned = map_.width && (!map_.height || *map_.height > *map_.width);
    std::optional<int> length = turned ? map_.height : map_.width;
    std::optional<int> breadth = turned ? map_.width : map_.height;
    for (std::optional<int>* side : {&length, &breadth}) {
      if (!*side) continue;
      if (**side <= 2 * rim_) return std::nullopt;
      **side += gutter_ - 2 * rim_;
    }
    const std::optional<BandedCells> cells = CutCells(chain, length, breadth);
    if (!cells) return std::nullopt;
    if (!length && !breadth) {
      turned = cells->length * 100 < cells->breadth * random_.Within(kTurnBelowPercent);
    }

    // A side that is not set has play at both ends, for the clusters to relax or to reach into.
    const int play = landscape_.features.empty()
                         ? gutter_
                         : gutter_ + 2 * rim_ + kSpareTiles + WidestLake(landscape_) / 2;
    const Point whole = {length.value_or(cells->length + 2 * play) - gutter_,
                         breadth.value_or(cells->breadth + 2 * play) - gutter_};
    const auto placed = [&](const Rect& rect) {
      return Moved(TransposedIf(turned, rect), {rim_, rim_});
    };
    const bool from_right = random_.Chance(50);
    const bool from_bottom = random_.Chance(50);
    for (int i = 0; i < Count(drafts_); ++i) {
      const int area = GroundArea(drafts_[i], shortfalls_);
      Rect ground = GroundIn(cells->cells[i], needs_[i], area, drafts_[i], gutter_, random_);
      ground.x += (whole.x + gutter_ - cells->length) / 2;
      ground.y += (whole.y + gutter_ - cells->breadth) / 2;
      if (from_right) ground.x = whole.x - ground.right();
      if (from_bottom) ground.y = whole.y - ground.bottom();
      drafts_[i].ground = placed(ground);
    }
    const Rect frame = placed({0, 0, whole.x, whole.y});
    Land land({frame.right() + rim_, frame.bottom() + rim_}, frame);
    land.fixed_width = map_.width.has_value();
    land.fixed_height = map_.height.has_value();
    land.entry = entry_;
    if (!entry_.empty() && !MoveToEntry(frame)) return std::nullopt;
    return land;
  }

 private:
  // Mirrors and moves the figure within the frame, until the first cluster's ground holds the
  // entry or can be drawn out to it.
  bool MoveToEntry(const Rect& frame) {
    if (entry_.width > frame.width || entry_.height > frame.height) return false;
    const Rect seat = MovedInside(entry_, frame);
    ClusterDraft& first = drafts_[FirstOnPath(drafts_)];
    Rect hull = first.ground;
    for (const ClusterDraft& draft : drafts_) hull = Hull(hull, draft.ground);
    int missed = 0;
    for (const Axis& axis : kAxes) {
      const auto end = [&](const Rect& rect) { return rect.*axis.start + rect.*axis.size; };
      const auto start = [&](const Rect& rect, bool mirrored) {
        return mirrored ? hull.*axis.start + end(hull) - end(rect) : rect.*axis.start;
      };
      // The tiles that it would miss by, the length of the move, and the move.
      const auto plan = [&](bool mirrored) {
        const int from = start(first.ground, mirrored);
        const int wished = std::min(seat.*axis.start - from,
                                    std::max(0, end(seat) - from - first.ground.*axis.size));
        const int move = std::max(frame.*axis.start - hull.*axis.start,
                                  std::min(wished, end(frame) - end(hull)));
        return std::tuple(std::abs(wished - move), std::abs(move), move);
      };
      const bool mirrored = plan(true) < plan(false);
      const auto [miss, length, move] = plan(mirrored);
      missed += miss;
      for (ClusterDraft& draft : drafts_) {
        draft.ground.*axis.start = start(draft.ground, mirrored) + move;
      }
    }
    first.ground = Hull(first.ground, seat);
    return missed <= kFarthestDrawnOut &&
           std::ranges::all_of(drafts_, [&](const ClusterDraft& other) {
             return &other == &first || Gap(first.ground, other.ground) >= gutter_;
           });
  }

  // Nothing if they do not fit.
  std::optional<BandedCells> CutCells(Chain chain, std::optional<int> length,
                                      std::optional<int> breadth) {
    const auto fits = [&](const BandedCells& cells) {
      return cells.length <= length.value_or(kEndless) &&
             cells.breadth <= breadth.value_or(kEndless);
    };
    const bool long_gallery = chain == Chain::kGallery && Count(needs_) > kMostCellsInGallery;
    if (chain == Chain::kWinding || long_gallery) {
      const int aspect = long_gallery ? kLongGalleryPercent : random_.Within(kMapAspectPercent);
      // Clusters round a set entry are not gathered afterwards, so they start close if they can.
      if (!entry_.empty()) {
        BandedCells close = CutBands(needs_, {}, {}, aspect);
        if (fits(close)) return close;
      }
      BandedCells bands = CutBands(needs_, length, breadth, aspect);
      return fits(bands) ? std::optional(std::move(bands)) : std::nullopt;
    }
    const int hole = WidestLake(landscape_) - gutter_;
    for (int shrinks = 0; shrinks <= kMostShrinks; ++shrinks) {
      std::optional<BandedCells> figure = CutFigure(chain, needs_, hole, random_, meter_);
      if (figure && fits(*figure)) return figure;
      for (CellNeed& need : needs_) need.area = need.area * kShrinkPercent / 100 + 1;
    }
    return std::nullopt;
  }

  // Where the recipe leaves a side open, it is what gives the clusters their area inside it.
  Point SizeOfOutline(const Outline& outline) {
    int64_t area = 0;
    int least = 0;
    for (const CellNeed& need : needs_) {
      area += need.area;
      least = std::max(least, need.least);
    }
    for (const WantedFeature& wanted : landscape_.features) {
      if (wanted.form == FeatureForm::kLake) area += wanted.across * wanted.across;
    }
    area = area * kOutlinedAreaPercent / std::max(1, outline.Percent());
    const int aspect = outline.rows.empty() ? random_.Within(kOutlineAspectPercent)
                                            : 100 * Count(outline.rows[0]) / Count(outline.rows);
    const auto other_side = [&](int side) {
      return static_cast<int>(std::clamp<int64_t>(area / side, least, kMaxTiles / side + 1)) +
             2 * (rim_ - kBorder);
    };
    const int width = map_.width    ? *map_.width
                      : map_.height ? other_side(*map_.height)
                                    : other_side(1 + SquareRoot(area * 100 / std::max(1, aspect)));
    return {width, map_.height ? *map_.height : other_side(width)};
  }

  const MapSpec& map_;
  const Rect entry_;
  const Landscape& landscape_;
  const Shortfalls& shortfalls_;
  std::vector<ClusterDraft>& drafts_;
  Random& random_;
  WorkMeter& meter_;
  const int gutter_;
  const int rim_;  // Tiles between a box and the edge of the map.
  std::vector<CellNeed> needs_;
};

Chain ChainOf(const Landscape& landscape, const Shortfalls& shortfalls, int clusters) {
  const bool hard = clusters > kMostClustersInFigure || shortfalls.paths >= kMissesWithFigure;
  return landscape.chain_yields && hard ? Chain::kWinding : landscape.chain;
}

}  // namespace

bool FillsAnOutline(const Landscape& landscape, int clusters) {
  return landscape.outline != nullptr ||
         (ChainOf(landscape, {}, clusters) == Chain::kStar && clusters > kMostCellsInStar);
}

std::optional<Land> LayOutGrounds(const MapSpec& map, const Landscape& landscape,
                                  const Shortfalls& shortfalls, std::vector<ClusterDraft>& drafts,
                                  Random& random, WorkMeter& meter, const Rect& entry) {
  Surveyor surveyor(map, landscape, shortfalls, drafts, random, meter, entry);
  if (!FillsAnOutline(landscape, Count(drafts))) {
    std::optional<Land> land = surveyor.InFigure(ChainOf(landscape, shortfalls, Count(drafts)));
    // A figure starts at its edge, but parcels can start anywhere.
    return land || entry.empty() ? std::move(land) : surveyor.InOutline({});
  }
  const Outline cross = {Outline::Form::kCross};
  return surveyor.InOutline(landscape.outline != nullptr ? *landscape.outline : cross);
}

}  // namespace undercroft
