// Which cells of a lattice rooms may stand on, and the line that the path takes through them. The
// grid and the screens layouts share it. A point here is a column and a row, not a tile.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/walk.h"
#include "core/recipe/names.h"

namespace undercroft {

enum class CellUse : uint8_t {
  kOpen,
  kRock,  // Not wanted, though a large plot may reach into it.
  kWater,
  kOutside,  // Of the outline.
};

struct LakeCells {
  FeatureId feature;
  int area = 0;
  std::vector<Point> cells;  // Empty until it is dug, and where it found no place.
};

int AreaOf(absl::Span<const LakeCells> lakes);

struct Ground {
  Ground() = default;
  explicit Ground(Point size)
      : columns(size.x), rows(size.y), uses(Rect{0, 0, size.x, size.y}.area()) {}

  int columns = 0;
  int rows = 0;
  std::vector<CellUse> uses;  // By IndexOf.
  std::vector<Point> spine;   // From the entry's end to the exit's. Empty where the path is free.
  std::vector<LakeCells> lakes;
  std::optional<Point> entry;  // Where its tile is set. The cell need not be open.

  Rect bounds() const { return {0, 0, columns, rows}; }
  int IndexOf(Point cell) const { return cell.y * columns + cell.x; }
  Point CellAt(int index) const { return {index % columns, index / columns}; }
  bool Is(Point cell, CellUse use) const {
    return bounds().Contains(cell) && uses[IndexOf(cell)] == use;
  }
  bool Open(Point cell) const { return Is(cell, CellUse::kOpen); }
  int OpenCells() const;
  Point NearestOpen(Point cell) const;  // There must be one.

  // Calls `visit(int index)` for the open cells on the four sides of one.
  template <typename Visit>
  void ForEachBeside(int index, Visit visit) const {
    const auto visit_open = [&](int next) {
      if (uses[next] == CellUse::kOpen) visit(next);
    };
    const Point cell = CellAt(index);
    if (cell.y > 0) visit_open(index - columns);
    if (cell.x < columns - 1) visit_open(index + 1);
    if (cell.y < rows - 1) visit_open(index + columns);
    if (cell.x > 0) visit_open(index - 1);
  }
  // Walks on over all the open cells.
  void Flood(Walk<int>& walk) const;
  // The open cell, of those that the walk has reached, that is a step nearer to its start.
  int StepBack(const Walk<int>& walk, int index) const;
};

void SetUse(absl::Span<const Point> cells, CellUse use, Ground& ground);

// Turns to rock all but the largest connected piece of the open cells.
void KeepLargestPiece(Ground& ground);

// Turns to rock all but the `cells` open ones that are nearest to the skeleton, and the skeleton
// itself. The band has square corners, or else ragged sides.
void KeepNearest(absl::Span<const Point> skeleton, int cells, bool square, Random& random,
                 Ground& ground);

// Cuts off the rock round the edges, but keeps at least this many columns and rows.
void CropGround(Point least, Ground& ground);

// Digs each of the ground's lakes where it has the longest shore and parts no cell from the rest,
// of a few places. The first lies at `heart`, where that is open. A `square` lake is a rectangle.
void DigLakes(Point heart, bool square, Random& random, Ground& ground);

// The open cells that touch a lake, at a side or a corner. Some are listed twice.
std::vector<Point> ShoreCells(const Ground& ground);

}  // namespace undercroft
