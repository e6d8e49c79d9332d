#include "server/stalls.h"

#include <vector>

namespace undercroft {

void Stalls::Hold(const std::shared_ptr<Droppable>& call, size_t bytes, bool progressed) {
  const std::lock_guard lock(mutex_);
  const auto [found, added] = index_.try_emplace(call.get());
  if (added) found->second = waits_.insert(waits_.end(), {call.get(), call, 0, Clock::now()});
  Wait& wait = *found->second;
  bytes_ += bytes + kCallBytes - wait.bytes;
  wait.bytes = bytes + kCallBytes;
  if (!progressed) return;
  wait.since = Clock::now();
  waits_.splice(waits_.end(), waits_, found->second);
}

void Stalls::Release(const Droppable* call) {
  const std::lock_guard lock(mutex_);
  if (const auto found = index_.find(call); found != index_.end()) Erase(found->second);
}

void Stalls::Erase(std::list<Wait>::iterator wait) {
  bytes_ -= wait->bytes;
  index_.erase(wait->key);
  waits_.erase(wait);
}

void Stalls::Trim(Clock::time_point oldest_allowed) {
  std::vector<std::weak_ptr<Droppable>> victims;
  {
    const std::lock_guard lock(mutex_);
    while (!waits_.empty() && (bytes_ > max_bytes_ || waits_.front().since < oldest_allowed)) {
      victims.push_back(waits_.front().call);
      Erase(waits_.begin());
      ++dropped_;
    }
  }
  for (const std::weak_ptr<Droppable>& victim : victims) {
    if (const auto call = victim.lock()) call->Drop();
  }
}

size_t Stalls::bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

int64_t Stalls::dropped() const {
  const std::lock_guard lock(mutex_);
  return dropped_;
}

}  // namespace undercroft
