#include "core/rules/distance_field.h"

#include <algorithm>

#include "core/rules/selectors.h"

namespace undercroft {
namespace {

// Past this many changes for each room, rebuilding after a deep undo costs less than they did.
constexpr size_t kChangesKeptPerRoom = 4;

}  // namespace

DistanceField::DistanceField(const RuleReader& reader, const Sought& sought,
                             const DistanceField* near)
    : reader_(reader), sought_(sought), near_(near) {
  if (sought.rooms == nullptr) return;
  selector_ = *sought.rooms;
  sought_.rooms = &selector_;
}

void DistanceField::Follow(int move, RoomId room, RoomId other) {
  if (last_move_ >= move) Rewind(move - 1);
  if (stale()) return Rebuild(move);
  if (changes_.size() > kChangesKeptPerRoom * nearest_.size()) {
    changes_.clear();
    first_move_ = last_move_;
  }
  first_of_move_ = changes_.size();
  last_move_ = move;
  AddIfSought(room);
  if (HasProximity(selector_)) AddNewlySelected(room, other);
  if (other.valid()) {
    Offer(room, nearest_[other], 1);
    Offer(other, nearest_[room], 1);
  }
  if (changes_.size() > first_of_move_) Spread();
}

void DistanceField::Rewind(int move) {
  last_move_ = move;
  if (first_move_ > move) {
    first_move_ = kEndless;
    return;
  }
  for (; !changes_.empty() && changes_.back().move > move; changes_.pop_back()) {
    nearest_[changes_.back().room] = changes_.back().before;
  }
}

void DistanceField::CatchUp(int move) {
  Rewind(move);
  if (stale()) Rebuild(move);
}

void DistanceField::Rebuild(int move) {
  nearest_.assign(reader_.most_rooms(), {});
  changes_.clear();
  changes_.reserve(nearest_.size());
  first_of_move_ = 0;
  first_move_ = last_move_ = move;
  for (const RoomId room : reader_.facts().rooms.ids()) AddIfSought(room);
  reader_.Spend(reader_.facts().rooms.count());
  Spread();
}

inline bool DistanceField::IsSought(RoomId room) const {
  if (sought_.rooms != nullptr) return Matches(selector_, reader_, room) == Match::kYes;
  const RoomFacts& facts = reader_.facts().rooms[room];
  return room == sought_.only || (facts.has_role != 0 && (facts.labels & sought_.labels).any());
}

inline void DistanceField::AddIfSought(RoomId room) {
  if (IsSought(room)) Offer(room, {room, 0}, 0);
}

// The other rooms that the move may have made the selector match.
void DistanceField::AddNewlySelected(RoomId room, RoomId other) {
  const auto add = [&](RoomId id) {
    AddIfSought(id);
    return true;
  };
  if (near_ != nullptr) near_->AllBroughtWithin(near_->sought_.reach, add);
  if (!other.valid()) AllBroughtAlongPath(selector_, reader_, room, add);
}

// Tells the room what is nearest to one that is `links` away.
inline void DistanceField::Offer(RoomId room, const Nearest& beyond, int links) {
  const int first = beyond.links + links;
  if (first > sought_.reach) return;
  const int next = beyond.next_links + links > sought_.reach ? kEndless : beyond.next_links + links;
  Nearest& known = nearest_[room];
  Nearest best = known;
  if (first < known.links) {
    best = {beyond.room, first, std::min(next, known.LinksToOtherThan(beyond.room))};
  } else {
    best.next_links = std::min(known.next_links, beyond.room == known.room ? next : first);
    if (best.next_links == known.next_links) return;
  }
  changes_.push_back({last_move_, room, known});
  known = best;
}

void DistanceField::Spread() {
  const Facts& facts = reader_.facts();
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows as it is read.
  for (size_t i = first_of_move_; i < changes_.size(); ++i) {
    const RoomId room = changes_[i].room;
    const Nearest news = nearest_[room];
    if (news.links >= sought_.reach) continue;
    facts.ForEachExit(room, [&](LinkId, RoomId other) { Offer(other, news, 1); });
  }
  reader_.Spend(static_cast<int>(changes_.size() - first_of_move_));
}

}  // namespace undercroft
