#include "core/carve/interior.h"

#include <cstring>
#include <limits>

namespace undercroft {
namespace {

// For each byte, its eight bits as eight values that are all ones or all zeros.
template <typename Value>
constexpr auto kStencils = [] {
  std::array<std::array<Value, kPaintStride>, 256> stencils = {};
  for (unsigned byte = 0; byte < stencils.size(); ++byte) {
    for (unsigned i = 0; i < kPaintStride; ++i)
      stencils[byte][i] = -static_cast<Value>(byte >> i & 1U);
  }
  return stencils;
}();

// Sets those of eight cells whose bit is set. It has no branch.
template <typename Value>
void Stamp(uint8_t bits, Value value, void* cells) {
  constexpr size_t kWord = sizeof(uint64_t);
  const uint64_t values = ~uint64_t{0} / std::numeric_limits<Value>::max() * value;
  std::array<uint64_t, sizeof(Value) * kPaintStride / kWord> words;
  std::array<uint64_t, words.size()> stencil;
  std::memcpy(words.data(), cells, sizeof(words));
  std::memcpy(stencil.data(), kStencils<Value>[bits].data(), sizeof(words));
  for (size_t i = 0; i < words.size(); ++i) words[i] ^= (words[i] ^ values) & stencil[i];
  std::memcpy(cells, words.data(), sizeof(words));
}

Rect WithSideWalls(const Rect& rows, Side side) {
  return IsLevel(side) ? Rect{rows.x, rows.y - 1, rows.width, rows.height + 2}
                       : Rect{rows.x - 1, rows.y, rows.width + 2, rows.height};
}

}  // namespace

void Paint(const Mask& mask, char glyph, OwnerId owner, Canvas& canvas) {
  const Rect rect = mask.Bounds();
  const int left = mask.frame().x;
  const size_t width = canvas.width;
  char* const tiles = canvas.tiles.data();
  uint16_t* const owners = canvas.owners.data();
  for (int x = rect.x; x < rect.right(); x += kPaintStride) {
    size_t index = canvas.IndexOf({x, rect.y});
    for (int y = rect.y; y < rect.bottom(); ++y, index += width) {
      const auto bits = static_cast<uint8_t>(mask.Row(y) >> (x - left));
      Stamp(bits, static_cast<uint8_t>(glyph), tiles + index);
      Stamp(bits, static_cast<uint16_t>(owner), owners + index);
    }
  }
}

void Paint(const Rect& rect, char glyph, OwnerId owner, Canvas& canvas) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    const size_t first = canvas.IndexOf({rect.x, y});
    std::fill_n(canvas.tiles.data() + first, rect.width, glyph);
    std::fill_n(canvas.owners.data() + first, rect.width, static_cast<uint16_t>(owner));
  }
}

void JoinLanes(const Rect& rect, Lot& lot, Mask& ground) {
  bool joined = true;
  for (RoomLane& lane : lot.lanes) {
    lane.EndAt(rect);
    joined = joined && lane.width == 1 && ground.Has(lane.end - Outward(lane.side));
  }
  if (joined) return;
  absl::InlinedVector<int, 6> gaps;     // Rows of rock between the rectangle's edge and the ground.
  absl::InlinedVector<Rect, 6> spokes;  // Those rows and the one after.
  for (const RoomLane& lane : lot.lanes) {
    int gap = 0;
    while (!ground.HasAny(lane.Rows(gap + 1, 1))) ++gap;
    gaps.push_back(gap);
    spokes.push_back(lane.Rows(1, gap + 1));
  }
  for (int i = 0; i < Count(spokes); ++i) {
    RoomLane& lane = lot.lanes[i];
    if (gaps[i] > 0) {
      const Rect rock = lane.Rows(1, gaps[i]);
      const auto touches = [&rock](const Rect& spoke) { return Gap(rock, spoke) <= 0; };
      if (!ground.HasAny(WithSideWalls(rock, lane.side)) &&
          std::ranges::count_if(spokes, touches) == 1) {
        lane.end = lane.end - Outward(lane.side) * gaps[i];
        ground.Fill(lane.Rows(1, 1));
        continue;
      }
    }
    ground.Fill(spokes[i]);
  }
}

}  // namespace undercroft
