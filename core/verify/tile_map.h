// A dungeon's walkable tiles as spans, and where they touch.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/verify/fault_list.h"

namespace undercroft::verification {

// Ground of one owner along one row, or a single gate tile.
struct Span {
  int x;
  int end;  // One past the last column.
  int y;
  OwnerId owner;
  char glyph;  // Water counts as floor.
  // The number of its piece: the 4-connected tiles of one owner and glyph. A piece that is not
  // floor is a gate.
  int piece;

  Point start() const { return {x, y}; }
};

// Two spans that touch and differ in owner or glyph, or are of one link and share only a corner.
struct Contact {
  int a = 0;  // The one with the lower owner, so a room comes before a link.
  int b = 0;
  bool diagonal = false;  // They share only a corner.
};

class TileMap {
 public:
  // Reports tiles whose glyph and owner disagree, and leaves them out. The dungeon must have passed
  // CheckStructure, and must outlive the map. If the meter is cancelled, the map must not be read.
  TileMap(const Dungeon& dungeon, WorkMeter& meter, FaultList faults);

  absl::Span<const Span> spans() const { return {spans_.get(), span_count_}; }  // In row order.
  const std::vector<const Span*>& pieces() const { return pieces_; }  // The first span of each.
  const std::vector<Contact>& contacts() const { return contacts_; }
  const std::vector<int>& gate_spans() const { return gate_spans_; }

  // For a tile of the map: -1 and 0 where it blocks.
  int SpanAt(Point at) const {
    const size_t index = static_cast<size_t>(at.y) * dungeon_.width + at.x;
    return tile::IsWalkable(dungeon_.tiles[index]) ? span_at_[index] : -1;
  }
  OwnerId OwnerAt(Point at) const {
    const int span = SpanAt(at);
    return span < 0 ? 0 : spans_[span].owner;
  }

 private:
  void AddSpan(const Span& span) { spans_[span_count_++] = span; }
  bool AddSpans(OwnerId owner, int y, int x, int end);
  void ReportMismatches(WorkMeter& meter, FaultList& faults);
  void AddContact(int a, int b, bool diagonal);
  void FindPiecesAndContacts(WorkMeter& meter);

  const Dungeon& dungeon_;
  std::unique_ptr<Span[]> spans_;
  size_t span_count_ = 0;
  std::vector<const Span*> pieces_;
  std::vector<Contact> contacts_;
  std::vector<int> gate_spans_;
  std::unique_ptr<int[]> span_at_;  // Set on walkable tiles alone, so that rock costs nothing.
};

}  // namespace undercroft::verification
