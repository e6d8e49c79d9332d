#include "core/verify/tile_map.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "absl/strings/escaping.h"
#include "core/base/disjoint_sets.h"
#include "core/verify/metered.h"

namespace undercroft::verification {
namespace {

// Without branches, so that the compiler tests many tiles at once.
constexpr uint8_t Blocks(char glyph) {
  return static_cast<uint8_t>(glyph == tile::kRock) + static_cast<uint8_t>(glyph == tile::kPillar) +
         static_cast<uint8_t>(glyph == tile::kChasm);
}

int CountBlocking(absl::string_view tiles) {
  constexpr size_t kBlock = 128;  // Tiles. Whole vector registers, and its count fits a byte.
  int total = 0;
  for (; tiles.size() >= kBlock; tiles.remove_prefix(kBlock)) {
    uint8_t count = 0;
    for (size_t i = 0; i < kBlock; ++i) count += Blocks(tiles[i]);
    total += count;
  }
  for (const char glyph : tiles) total += Blocks(glyph);
  return total;
}

// In tiles: two 64-bit words of glyphs. Most spans are this short, and are handled whole, with no
// branch on their length.
constexpr int kShortSpan = 16;

// Whether the first `count` of kShortSpan glyphs are all floor or water.
bool StartsWithGround(const char* glyphs, int count) {
  // Floor and water differ by 0x50, which is 0x10 times 5. So a byte is ground just when its
  // difference from floor is 5 times its own bit 0x10.
  static_assert((tile::kFloor ^ tile::kWater) == 0x10 * 5);
  constexpr uint64_t kEachByte = 0x0101010101010101;
  static constexpr std::array<uint64_t, 4> kMask = {~uint64_t{0}, ~uint64_t{0}, 0, 0};
  std::array<uint64_t, 2> words;
  std::array<uint64_t, 2> wanted;
  std::memcpy(words.data(), glyphs, kShortSpan);
  std::memcpy(wanted.data(), reinterpret_cast<const char*>(kMask.data()) + kShortSpan - count,
              kShortSpan);
  const auto not_ground = [](uint64_t word) {
    const uint64_t not_floor = word ^ (tile::kFloor * kEachByte);
    return not_floor ^ (not_floor & 0x10 * kEachByte) * 5;
  };
  return ((not_ground(words[0]) & wanted[0]) | (not_ground(words[1]) & wanted[1])) == 0;
}

}  // namespace

TileMap::TileMap(const Dungeon& dungeon, WorkMeter& meter, FaultList faults) : dungeon_(dungeon) {
  const int tiles = static_cast<int>(dungeon.tiles.size());
  const int width = dungeon.width;
  const int blocking = CountBlocking(dungeon.tiles);
  spans_ = std::make_unique_for_overwrite<Span[]>(tiles - blocking);
  span_at_ = std::make_unique_for_overwrite<int[]>(tiles);
  gate_spans_.reserve(2 * dungeon.links.size());
  const absl::Span<const int32_t> runs = dungeon.owner_runs;
  const char* const glyphs = dungeon.tiles.data();
  bool owned_are_walkable = true;
  int owned = 0;
  int next_index = 0;
  for (const int run : MeteredIndexes(Count(runs) / 2, meter)) {
    const OwnerId owner = runs.data()[2 * static_cast<size_t>(run)];
    const int length = runs.data()[2 * static_cast<size_t>(run) + 1];
    const int index = std::exchange(next_index, next_index + length);
    if (owner == 0) continue;
    owned += length;
    Point at = {index % width, index / width};
    if (length <= kShortSpan && at.x + length <= width && index <= tiles - kShortSpan &&
        StartsWithGround(glyphs + index, length)) [[likely]] {
      // What is written past its end is on blocking tiles, or is written again.
      std::fill_n(&span_at_[index], kShortSpan, static_cast<int>(span_count_));
      AddSpan({at.x, at.x + length, at.y, owner, tile::kFloor});
      continue;
    }
    for (int end = at.x + length; end > 0; end -= width, at = {0, at.y + 1}) {
      const int row_end = std::min(end, width);
      if (!meter.Spend(row_end - at.x)) return;
      owned_are_walkable &= AddSpans(owner, at.y, at.x, row_end);
    }
  }
  if (!owned_are_walkable || owned + blocking != tiles) ReportMismatches(meter, faults);
  if (!meter.cancelled()) FindPiecesAndContacts(meter);
}

// Returns whether all of the tiles are walkable.
bool TileMap::AddSpans(OwnerId owner, int y, int x, int end) {
  const size_t row = static_cast<size_t>(y) * dungeon_.width;
  const char* const glyphs = dungeon_.tiles.data() + row;
  int* const span_at = span_at_.get() + row;
  bool walkable = true;
  while (x < end) {
    const int index = static_cast<int>(span_count_);
    const int first = x;
    while (x < end && tile::IsGround(glyphs[x])) span_at[x++] = index;
    if (x > first) {
      AddSpan({first, x, y, owner, tile::kFloor});
    } else if (tile::IsGate(glyphs[x])) {
      AddSpan({x, x + 1, y, owner, glyphs[x]});
      gate_spans_.push_back(index);
      span_at[x++] = index;
    } else {
      walkable = false;
      ++x;
    }
  }
  return walkable;
}

void TileMap::ReportMismatches(WorkMeter& meter, FaultList& faults) {
  int index = 0;
  for (size_t run = 0; run < dungeon_.owner_runs.size(); run += 2) {
    const OwnerId owner = dungeon_.owner_runs[run];
    for (const int end = index + dungeon_.owner_runs[run + 1]; index < end; ++index) {
      if (!meter.Spend()) return;
      const char glyph = dungeon_.tiles[index];
      if (owner == 0) span_at_[index] = -1;
      if (faults.full() || (owner == 0 ? Blocks(glyph) != 0 : tile::IsWalkable(glyph))) continue;
      const std::string where = Where({index % dungeon_.width, index / dungeon_.width});
      if (tile::IsWalkable(glyph)) {
        faults.Add("the tile '%c' at %s is walkable but has no owner", glyph, where);
      } else if (Blocks(glyph) != 0) {
        faults.Add("the tile '%c' at %s blocks but belongs to %s", glyph, where,
                   Owner(dungeon_, owner));
      } else {
        faults.Add("'%s' at %s is not a tile", absl::CEscape({&glyph, 1}), where);
      }
    }
  }
}

void TileMap::AddContact(int a, int b, bool diagonal) {
  if (spans_[a].owner > spans_[b].owner) std::swap(a, b);
  contacts_.push_back({a, b, diagonal});
}

void TileMap::FindPiecesAndContacts(WorkMeter& meter) {
  const int count = static_cast<int>(span_count_);
  const int rooms = static_cast<int>(dungeon_.rooms.size());
  Span* const spans = spans_.get();
  // Where each span lies along the rows laid end to end, with a gap between rows.
  struct Stretch {
    int start;
    int end;
    int kind;  // The same for spans of one owner and glyph.
    int span;
  };
  const auto stretches = std::make_unique_for_overwrite<Stretch[]>(count);
  const int stride = dungeon_.width + 2;
  DisjointSets joined(count);
  // A span adds one contact at its side and, on average, at most three above. With room for
  // them all, a list of millions is never copied in one step that cannot be cancelled.
  constexpr size_t kMostContactsPerSpan = 4;
  contacts_.reserve(kMostContactsPerSpan * span_count_);
  const Stretch* first_above = stretches.get();
  Stretch last = {.end = -1};
  for (const int index : MeteredIndexes(count, meter)) {
    const Span& span = spans[index];
    const int row = span.y * stride;
    const Stretch here = {row + span.x, row + span.end, span.owner << 8 | span.glyph, index};
    stretches[index] = here;
    if (last.end == here.start) {
      last.kind == here.kind ? joined.Join(last.span, index) : AddContact(last.span, index, false);
    }
    last = here;
    const int start = here.start - stride;
    const int end = here.end - stride;
    first_above += static_cast<int>(first_above->end < start);  // Spares the loop a branch.
    while (first_above->end < start) ++first_above;
    for (const Stretch* above = first_above; above->start <= end; ++above) {
      const bool diagonal = above->end == start || above->start == end;
      if (above->kind == here.kind && !diagonal) [[likely]] {
        joined.JoinLast(above->span, index);
      } else if (above->kind != here.kind || span.owner > rooms) {
        AddContact(above->span, index, diagonal);
      }
    }
  }
  pieces_.reserve(rooms + 4 * dungeon_.links.size());
  for (const int span : MeteredIndexes(count, meter)) {
    const int earlier = joined.Earlier(span);
    spans[span].piece = earlier == span ? static_cast<int>(pieces_.size()) : spans[earlier].piece;
    if (earlier == span) pieces_.push_back(&spans[span]);
  }
}

}  // namespace undercroft::verification
