#include "core/carve/mask.h"

#include <bit>

namespace undercroft {
namespace {

// The tiles of `within` that lie in the same run as a tile of `from`.
uint64_t SpreadAlongRow(uint64_t from, uint64_t within) {
  uint64_t reached = from & within;
  reached |= ((reached + within) ^ within) & within;  // The carry runs to the high end.
  if (((reached >> 1U) & within & ~reached) == 0) return reached;
  for (unsigned shift = 1; shift < 64; shift *= 2) {
    reached |= (reached >> shift) & within;
    within &= within >> shift;
  }
  return reached;
}

// std::popcount is a library call unless the build names a newer processor.
int CountBits(uint64_t bits) {
  bits -= (bits >> 1U) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
  return static_cast<int>((((bits + (bits >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >>
                          56U);
}

// The sum of three bits, in each of 64 columns.
struct Sum {
  uint64_t ones;
  uint64_t twos;
};
Sum AddBits(uint64_t a, uint64_t b, uint64_t c) { return {a ^ b ^ c, (a & b) | (c & (a ^ b))}; }

}  // namespace

void Mask::FillOval(const Rect& rect) {
  const int width = rect.width;
  const int height = rect.height;
  const auto inside = [&](int x, int y) {
    const int across = (width - 1 - 2 * x) * height;
    const int down = (height - 1 - 2 * y) * width;
    return across * across + down * down <= width * width * height * height;
  };
  int inset = (width - 1) / 2;
  for (int y = 0; 2 * y < height; ++y) {
    while (inset > 0 && (2 * y + 2 >= height || inside(inset - 1, y))) --inset;
    Fill({rect.x + inset, rect.y + y, width - 2 * inset, 1});
    Fill({rect.x + inset, rect.bottom() - 1 - y, width - 2 * inset, 1});
  }
}

void Mask::ClipTo(const Rect& rect) {
  Mask window(frame_);
  window.Fill(rect);
  *this &= window;
}

bool Mask::Empty() const { return !HasAny(frame_); }

int Mask::Area() const {
  int area = 0;
  for (int row = 1; row <= frame_.height; ++row) area += CountBits(rows_[row]);
  return area;
}

Rect Mask::Bounds() const {
  int top = 1;
  int bottom = frame_.height;
  while (rows_[top] == 0) ++top;
  while (rows_[bottom] == 0) --bottom;
  uint64_t columns = 0;
  for (int row = top; row <= bottom; ++row) columns |= rows_[row];
  const int left = std::countr_zero(columns);
  return {frame_.x + left, frame_.y + top - 1, 64 - std::countl_zero(columns) - left,
          bottom - top + 1};
}

Mask Mask::Grown() const {
  Mask grown(frame_);
  for (int y = frame_.y; y < frame_.bottom(); ++y) {
    const uint64_t any = Row(y - 1) | Row(y) | Row(y + 1);
    grown.SetRow(y, any | any << 1U | any >> 1U);
  }
  return grown;
}

Mask Mask::Shrunk() const {
  Mask shrunk(frame_);
  for (int y = frame_.y; y < frame_.bottom(); ++y) {
    const uint64_t all = Row(y - 1) & Row(y) & Row(y + 1);
    shrunk.SetRow(y, all & all << 1U & all >> 1U);
  }
  return shrunk;
}

Mask Mask::Smoothed() const {
  Mask smoothed(frame_);
  for (int y = frame_.y; y < frame_.bottom(); ++y) {
    const Sum column = AddBits(Row(y - 1), Row(y), Row(y + 1));
    const Sum low = AddBits(column.ones << 1U, column.ones, column.ones >> 1U);
    const Sum high = AddBits(column.twos << 1U, column.twos, column.twos >> 1U);
    // The count is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos.
    smoothed.SetRow(
        y, (high.twos & (low.ones | low.twos | high.ones)) | (low.ones & low.twos & high.ones));
  }
  return smoothed;
}

Mask Mask::Roughened(Random& random) const {
  Mask rough = Grown() - Shrunk();
  for (int row = 1; row <= frame_.height; ++row) {
    rough.rows_[row] = rows_[row] ^ (rough.rows_[row] & random.Next());
  }
  return rough;
}

Mask Mask::ReachedFrom(const Mask& start) const {
  Mask reached(frame_);
  const auto visit = [&](int row) {
    const uint64_t beside = reached.rows_[row - 1] | reached.rows_[row + 1] | start.rows_[row];
    if ((beside & rows_[row] & ~reached.rows_[row]) == 0) return false;
    reached.rows_[row] |= SpreadAlongRow(beside, rows_[row]);
    return true;
  };
  for (bool spreading = true; spreading;) {
    for (int row = 1; row <= frame_.height; ++row) visit(row);
    spreading = false;
    for (int row = frame_.height; row >= 1; --row) spreading |= visit(row);
  }
  return reached;
}

Mask Mask::ReachedFrom(Point start) const {
  Mask first(frame_);
  first.Add(start);
  return ReachedFrom(first);
}

Point Mask::RandomTile(Random& random) const { return TileBag(*this).Draw(random); }

TileBag::TileBag(const Mask& mask) : mask_(mask) {
  const Rect& frame = mask.frame();
  before_[0] = 0;
  for (int row = 0; row < frame.height; ++row) {
    before_[row + 1] = before_[row] + CountBits(mask.Row(frame.y + row));
  }
}

Point TileBag::Draw(Random& random) const {
  const Rect& frame = mask_.frame();
  const int index = random.Below(count());
  int row = 0;
  for (int i = 1; i < frame.height; ++i) row += before_[i] <= index ? 1 : 0;
  uint64_t bits = mask_.Row(frame.y + row);
  for (int skip = index - before_[row]; skip > 0; --skip) bits &= bits - 1;
  return {frame.x + std::countr_zero(bits), frame.y + row};
}

}  // namespace undercroft
