#include "core/plan/frontier.h"

#include <algorithm>
#include <functional>

namespace undercroft {

Frontier::Frontier(const Draft& draft) : draft_(draft) {
  heap_.reserve(draft.sites().candidates.size());
}

void Frontier::Reset() {
  heap_.clear();
  offered_ = 0;
  holding_ = true;
}

void Frontier::Release() {
  holding_ = false;
  for (const RoomId id : IdRange<RoomId>{0, offered_}) {
    if (draft_.counts().overflow.Capped(draft_.AnchorOf(id))) Offer(id);
  }
}

std::pair<RoomId, CandidateId> Frontier::Pop() {
  for (; offered_ < draft_.rooms().count(); ++offered_) Offer(RoomId(offered_));
  while (!heap_.empty()) {
    const CandidateId id(static_cast<int>(PopLightest() & UINT32_MAX));
    const RoomId a = draft_.RoomAt(draft_.sites().candidates[id].sites[0]);
    const RoomId b = draft_.RoomAt(draft_.sites().candidates[id].sites[1]);
    if (a.valid() != b.valid()) return {std::max(a, b), id};
  }
  return {};
}

void Frontier::Offer(RoomId id) {
  const DraftRoom& room = draft_.rooms()[id];
  if (draft_.RoleOf(id).dead_end) return;
  if (holding_ && draft_.counts().overflow.Capped(draft_.AnchorOf(id))) return;
  for (const CandidateId candidate : draft_.sites().CandidatesAt(room.site)) {
    const Candidate& link = draft_.sites().candidates[candidate];
    if (draft_.RoomAt(link.Across(room.site)).valid()) continue;
    const int64_t weight = link.weight + int64_t{draft_.DepthOf(id)} * draft_.sites().depth_weight;
    heap_.push_back(weight * (int64_t{1} << 32) + candidate.index());
    std::ranges::push_heap(heap_, std::greater());
  }
}

// As std::pop_heap, but it picks the lighter child without a branch, which would be a coin toss.
int64_t Frontier::PopLightest() {
  const int64_t lightest = heap_.front();
  const size_t last = heap_.size() - 1;
  size_t hole = 0;
  for (size_t child = 1; child < last; child = 2 * hole + 1) {
    child += static_cast<size_t>(heap_[child + 1] < heap_[child]);
    heap_[hole] = heap_[child];
    hole = child;
  }
  if (hole < last) {
    heap_[hole] = heap_[last];
    std::push_heap(heap_.begin(), heap_.begin() + static_cast<ptrdiff_t>(hole) + 1, std::greater());
  }
  heap_.pop_back();
  return lightest;
}

}  // namespace undercroft
