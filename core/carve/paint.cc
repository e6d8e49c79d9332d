#include "core/carve/paint.h"

#include <array>
#include <cstring>
#include <limits>

namespace undercroft {
namespace {

// For each byte, its eight bits as eight values that are all ones or all zeros.
template <typename Value>
constexpr auto kStencils = [] {
  std::array<std::array<Value, kPaintStride>, 256> stencils = {};
  for (unsigned byte = 0; byte < stencils.size(); ++byte) {
    for (unsigned i = 0; i < kPaintStride; ++i) {
      stencils[byte][i] = -static_cast<Value>(byte >> i & 1U);
    }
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

}  // namespace

void Paint(const Mask& mask, char glyph, OwnerId owner, Canvas& canvas, TerrainId terrain) {
  const Rect rect = mask.Bounds();
  const int left = mask.frame().x;
  const size_t width = canvas.width;
  char* const tiles = canvas.tiles.data();
  uint16_t* const owners = canvas.owners.data();
  uint8_t* const terrains = canvas.terrains.data();
  for (int x = rect.x; x < rect.right(); x += kPaintStride) {
    size_t index = canvas.IndexOf({x, rect.y});
    for (int y = rect.y; y < rect.bottom(); ++y, index += width) {
      const auto bits = static_cast<uint8_t>(mask.Row(y) >> (x - left));
      if (bits == 0) continue;
      Stamp(bits, static_cast<uint8_t>(glyph), tiles + index);
      Stamp(bits, static_cast<uint16_t>(owner), owners + index);
      Stamp(bits, NumberOf(terrain), terrains + index);
    }
  }
}

void Paint(const Rect& rect, char glyph, OwnerId owner, Canvas& canvas) {
  const size_t width = canvas.width;
  char* const tiles = canvas.tiles.data();
  uint16_t* const owners = canvas.owners.data();
  uint8_t* const terrains = canvas.terrains.data();
  const size_t rows = rect.height * width;
  size_t top = canvas.IndexOf({rect.x, rect.y});
  for (int columns = rect.empty() ? 0 : rect.width; columns > 0; --columns, ++top) {
    for (size_t index = top; index < top + rows; index += width) {
      tiles[index] = glyph;
      owners[index] = static_cast<uint16_t>(owner);
      terrains[index] = 0;
    }
  }
}

}  // namespace undercroft
