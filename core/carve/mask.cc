#include "core/carve/mask.h"

#include <bit>
#include <functional>

namespace undercroft {
namespace {

// The tiles of `within` that lie in the same run as a tile of `from`, of which there is one.
uint64_t SpreadAlongRow(uint64_t from, uint64_t within) {
  // Adding the lowest bit clears a lone run, which is what most rows are.
  if ((within & (within + (within & -within))) == 0) return within;
  const uint64_t whole = within;
  uint64_t reached = from & within;
  reached |= ((reached + within) ^ within) & within;  // The carry runs to the high end.
  for (unsigned shift = 1; shift < 64 && ((reached >> 1U) & whole & ~reached) != 0; shift *= 2) {
    reached |= (reached >> shift) & within;
    within &= within >> shift;
  }
  return reached;
}

// std::popcount is a library call unless the build names a newer processor.
int CountBits(uint64_t bits) {
  if (bits == 0) return 0;  // As many of a frame's rows are.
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
    const int left = std::max(rect.x + inset - frame_.x, 0);
    const int right = std::min(rect.right() - inset - frame_.x, frame_.width);
    if (left >= right) continue;
    const uint64_t bits = (uint64_t{1} << right) - (uint64_t{1} << left);
    const auto fill = [&](unsigned row) {
      if (row < static_cast<unsigned>(frame_.height)) rows_[row + 1] |= bits;
    };
    fill(rect.y + y - frame_.y);
    fill(rect.bottom() - 1 - y - frame_.y);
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

bool Mask::HasAtLeast(int tiles) const {
  for (int row = 1; row <= frame_.height && tiles > 0; ++row) tiles -= CountBits(rows_[row]);
  return tiles <= 0;
}

Rect Mask::Bounds() const {
  int top = 1;
  int bottom = frame_.height;
  while (top <= bottom && rows_[top] == 0) ++top;
  if (top > bottom) return {};
  while (rows_[bottom] == 0) --bottom;
  uint64_t columns = 0;
  for (int row = top; row <= bottom; ++row) columns |= rows_[row];
  const int left = std::countr_zero(columns);
  return {frame_.x + left, frame_.y + top - 1, 64 - std::countl_zero(columns) - left,
          bottom - top + 1};
}

Mask Mask::operator|(const Mask& other) const { return With(other, std::bit_or()); }
Mask Mask::operator&(const Mask& other) const { return With(other, std::bit_and()); }
Mask Mask::operator-(const Mask& other) const {
  return With(other, [](uint64_t a, uint64_t b) { return a & ~b; });
}

Mask Mask::In(const Rect& frame) const {
  const int left = std::max(0, frame_.x - frame.x);
  const int right = std::max(0, frame.x - frame_.x);
  return OfRows(frame, [&](int i) {
    const int row = std::clamp(frame.y + i - frame_.y + 1, 0, frame_.height + 1);
    return rows_[row] << left >> right;
  });
}

Mask Mask::Grown() const {
  return Swept([](uint64_t above, uint64_t row, uint64_t below) {
    const uint64_t any = above | row | below;
    return any | any << 1U | any >> 1U;
  });
}

Mask Mask::Shrunk() const {
  return Swept([](uint64_t above, uint64_t row, uint64_t below) {
    const uint64_t all = above & row & below;
    return all & all << 1U & all >> 1U;
  });
}

Mask Mask::Smoothed() const {
  return Swept([](uint64_t above, uint64_t row, uint64_t below) {
    const Sum column = AddBits(above, row, below);
    const Sum low = AddBits(column.ones << 1U, column.ones, column.ones >> 1U);
    const Sum high = AddBits(column.twos << 1U, column.twos, column.twos >> 1U);
    // The count is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos.
    return (high.twos & (low.ones | low.twos | high.ones)) | (low.ones & low.twos & high.ones);
  });
}

Mask Mask::Sprinkled(Random& random) const {
  return OfRows(frame_, [&](int i) {
    // One draw, turned by thirds of a word, gives each tile three tosses of a coin.
    const uint64_t bits = random.Next();
    return rows_[i + 1] & bits & std::rotl(bits, 21) & std::rotl(bits, 43);
  });
}

Mask Mask::Roughened(Random& random) const {
  const Mask edge = Grown() - Shrunk();
  return With(edge, [&](uint64_t row, uint64_t flips) {
    return flips == 0 ? row : row ^ (flips & random.Next());
  });
}

Mask Mask::ReachedFrom(const Mask& start) const {
  Mask reached = *this & start;
  const auto spread = [&](int row, uint64_t from) {
    reached.rows_[row] = SpreadAlongRow(from, rows_[row]);
  };
  for (int row = 1; row <= frame_.height; ++row) {
    const uint64_t from = (reached.rows_[row] | reached.rows_[row - 1]) & rows_[row];
    if (from != 0) spread(row, from);
  }
  // Sweeps up and down in turn, until one finds nothing new.
  for (int step = -1, found = 1; found != 0; step = -step) {
    found = 0;
    for (int left = frame_.height, row = step > 0 ? 1 : left; left > 0; --left, row += step) {
      const uint64_t entered = reached.rows_[row - step] & rows_[row] & ~reached.rows_[row];
      if (entered == 0) continue;
      spread(row, reached.rows_[row] | entered);
      found = 1;
    }
  }
  return reached;
}

Mask Mask::ReachedFrom(Point start) const {
  Mask first(frame_);
  first.Add(start);
  return ReachedFrom(first);
}

Point Mask::RandomTile(Random& random) const { return TileSampler(*this).Draw(random); }

TileSampler::TileSampler(const Mask& mask) : mask_(mask) {
  const Rect& frame = mask.frame();
  before_[0] = 0;
  for (int row = 0; row < frame.height; ++row) {
    before_[row + 1] = before_[row] + CountBits(mask.Row(frame.y + row));
  }
}

Point TileSampler::Draw(Random& random) const {
  const Rect& frame = mask_.frame();
  assert(count() > 0);
  const int index = random.Below(count());
  int row = 0;
  for (int i = 1; i < frame.height; ++i) row += before_[i] <= index ? 1 : 0;
  uint64_t bits = mask_.Row(frame.y + row);
  for (int skip = index - before_[row]; skip > 0; --skip) bits &= bits - 1;
  return {frame.x + std::countr_zero(bits), frame.y + row};
}

}  // namespace undercroft
