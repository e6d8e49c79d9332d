#include "core/rules/distances.h"

#include <optional>

#include "core/rules/reader.h"

namespace undercroft {
namespace {

// Fields beside those kept, such as for the productions' `when`. Each takes memory, and time at
// every move, so past this many they are dropped and made again as they are needed.
constexpr size_t kMostPassingFields = 32;
// About one for each side and corner of a map.
constexpr size_t kMostOutposts = 6;
// What a new outpost costs to build and keep up, in looks at each room.
constexpr int kLooksPerOutpost = 6;

bool Same(const std::optional<Proximity>& a, const std::optional<Proximity>& b) {
  return a && b ? a->is == b->is && a->steps == b->steps : !a && !b;
}

bool Same(const Selector& a, const Selector& b) {
  const auto& [is, is_not, place, progress, before, after, near] = a;
  return is == b.is && is_not == b.is_not && place == b.place && progress == b.progress &&
         Same(before, b.before) && Same(after, b.after) && Same(near, b.near);
}

bool Same(const Sought& a, const Sought& b) {
  return a.reach == b.reach && a.only == b.only && a.labels == b.labels &&
         (a.rooms != nullptr && b.rooms != nullptr ? Same(*a.rooms, *b.rooms) : a.rooms == b.rooms);
}

}  // namespace

const DistanceField& Distances::To(const Sought& sought) {
  DistanceField* field = Find(sought);
  if (field == nullptr) {
    if (fields_.size() >= kept_ + kMostPassingFields) fields_.resize(kept_);
    field = &FindOrAdd(sought);
  }
  field->Refresh(move_);
  return *field;
}

const DistanceField& Distances::Keep(const Sought& sought) {
  const DistanceField& field = FindOrAdd(sought);
  kept_ = fields_.size();
  return field;
}

void Distances::Follow(RoomId room, RoomId other, Trail& trail) {
  trail.Add(move_, 1);
  for (const auto& field : fields_) field->Follow(move_, room, other);
  for (const auto& outpost : outposts_) outpost->Follow(move_, room, other);
}

absl::Span<const std::unique_ptr<DistanceField>> Distances::Outposts() {
  for (const auto& outpost : outposts_) outpost->Refresh(move_);
  return outposts_;
}

void Distances::FoundFarRoom(RoomId room, int cost) {
  spent_without_outpost_ += cost;
  if (spent_without_outpost_ < kLooksPerOutpost * reader_.most_rooms()) return;
  spent_without_outpost_ = 0;
  if (outposts_.size() < kMostOutposts) outposts_.emplace_back();
  outposts_[outposts_made_++ % kMostOutposts] =
      std::make_unique<DistanceField>(reader_, Sought{.only = room});
}

inline DistanceField* Distances::Find(const Sought& sought) const {
  for (const auto& field : fields_) {
    if (Same(field->sought(), sought)) return field.get();
  }
  return nullptr;
}

DistanceField& Distances::FindOrAdd(const Sought& sought) {
  if (DistanceField* field = Find(sought)) return *field;
  const DistanceField* near = nullptr;
  if (sought.rooms != nullptr && sought.rooms->near)
    near = &FindOrAdd(SoughtBy(*sought.rooms->near));
  return *fields_.emplace_back(std::make_unique<DistanceField>(reader_, sought, near));
}

}  // namespace undercroft
