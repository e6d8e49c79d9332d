#include "core/verify/tile_map.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/escaping.h"
#include "core/verify/disjoint_sets.h"

namespace undercroft::verification {
namespace {

// Without branches, so that the compiler tests many tiles at once.
constexpr uint8_t Blocks(char glyph) {
  return static_cast<uint8_t>(glyph == tile::kRock) + static_cast<uint8_t>(glyph == tile::kPillar) +
         static_cast<uint8_t>(glyph == tile::kChasm);
}

int CountBlocking(absl::string_view tiles) {
  constexpr size_t kBlock = 128;
  int total = 0;
  for (; tiles.size() >= kBlock; tiles.remove_prefix(kBlock)) {
    uint8_t count = 0;
    for (size_t i = 0; i < kBlock; ++i) count += Blocks(tiles[i]);
    total += count;
  }
  for (const char glyph : tiles) total += Blocks(glyph);
  return total;
}

}  // namespace

TileMap::TileMap(const Dungeon& dungeon, FaultList faults)
    : dungeon_(dungeon), span_at_(std::make_unique_for_overwrite<int[]>(dungeon.tiles.size())) {
  const std::vector<int32_t>& runs = dungeon.owner_runs;
  spans_.reserve(runs.size() / 3);
  gate_spans_.reserve(2 * dungeon.links.size());
  bool owned_are_walkable = true;
  int unowned = 0;
  Point at;
  for (size_t i = 0; i < runs.size(); i += 2) {
    const OwnerId owner = runs[i];
    int end = at.x + runs[i + 1];
    if (owner == 0) unowned += runs[i + 1];
    for (; end >= dungeon.width; end -= dungeon.width, at = {0, at.y + 1}) {
      if (owner != 0) owned_are_walkable &= AddSpans(owner, at.y, at.x, dungeon.width);
    }
    if (owner != 0) owned_are_walkable &= AddSpans(owner, at.y, at.x, end);
    at.x = end;
  }
  if (!owned_are_walkable || CountBlocking(dungeon.tiles) != unowned) ReportMismatches(faults);
  FindContacts();
}

// Returns whether all of the tiles are walkable.
bool TileMap::AddSpans(OwnerId owner, int y, int x, int end) {
  const size_t row = static_cast<size_t>(y) * dungeon_.width;
  const char* const glyphs = dungeon_.tiles.data() + row;
  int* const span_at = span_at_.get() + row;
  bool walkable = true;
  while (x < end) {
    const int index = static_cast<int>(spans_.size());
    const int first = x;
    while (x < end && tile::IsGround(glyphs[x])) span_at[x++] = index;
    if (x > first) {
      spans_.push_back({first, x, y, owner});
    } else if (tile::IsGate(glyphs[x])) {
      spans_.push_back({x, x + 1, y, owner, glyphs[x]});
      gate_spans_.push_back(index);
      span_at[x++] = index;
    } else {
      walkable = false;
      ++x;
    }
  }
  return walkable;
}

void TileMap::ReportMismatches(FaultList& faults) {
  int index = 0;
  for (size_t run = 0; run < dungeon_.owner_runs.size(); run += 2) {
    const OwnerId owner = dungeon_.owner_runs[run];
    for (const int end = index + dungeon_.owner_runs[run + 1]; index < end; ++index) {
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

void TileMap::FindContacts() {
  const int count = static_cast<int>(spans_.size());
  DisjointSets pieces(count);
  contacts_.reserve(8 * dungeon_.links.size());
  const auto touch = [&](int a, int b, bool diagonal) {
    if (spans_[a].owner != spans_[b].owner || spans_[a].glyph != spans_[b].glyph) {
      if (spans_[a].owner > spans_[b].owner) std::swap(a, b);
      contacts_.push_back({a, b, diagonal});
    } else if (!diagonal) {
      pieces.Join(a, b);
    } else if (spans_[a].owner > static_cast<int>(dungeon_.rooms.size())) {
      contacts_.push_back({a, b, true});
    }
  };
  // Positions along the rows laid end to end, with a gap between rows.
  const int stride = dungeon_.width + 2;
  const auto start_of = [&](int span) { return spans_[span].y * stride + spans_[span].x; };
  const auto end_of = [&](int span) { return spans_[span].y * stride + spans_[span].end; };
  int first_above = 0;
  for (int span = 0; span < count; ++span) {
    if (span > 0 && end_of(span - 1) == start_of(span)) touch(span - 1, span, false);
    const int start = start_of(span) - stride;
    const int end = end_of(span) - stride;
    while (end_of(first_above) < start) ++first_above;
    for (int above = first_above; start_of(above) <= end; ++above) {
      touch(above, span, end_of(above) == start || start_of(above) == end);
    }
  }
  for (int span = 0; span < count; ++span) spans_[span].piece = pieces.Find(span);
}

}  // namespace undercroft::verification
