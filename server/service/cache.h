// A cache of immutable values, bounded in bytes, that drops the least recently used. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

namespace undercroft {

struct CacheStats {
  size_t bytes = 0;
  int64_t hits = 0;
  int64_t misses = 0;
};

template <typename Value>
class Cache {
 public:
  explicit Cache(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Null if it is not there. A call's second look is not `counted` in the statistics.
  std::shared_ptr<const Value> Find(absl::string_view key, bool counted = true) {
    const std::lock_guard lock(mutex_);
    const auto found = index_.find(key);
    if (counted) ++(found == index_.end() ? stats_.misses : stats_.hits);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  // `bytes` is what the value holds. Returns the value to use: an earlier one with that key stays.
  std::shared_ptr<const Value> Insert(std::string key, std::shared_ptr<const Value> value,
                                      size_t bytes) {
    bytes += key.size() + kEntryBytes;
    if (bytes > max_bytes_) return value;
    std::list<Entry> dropped;  // Freed after the lock is.
    const std::lock_guard lock(mutex_);
    if (const auto found = index_.find(key); found != index_.end()) return found->second->value;
    entries_.push_front({std::move(key), value, bytes});
    index_.emplace(entries_.front().key, entries_.begin());
    stats_.bytes += bytes;
    while (stats_.bytes > max_bytes_) {
      stats_.bytes -= entries_.back().bytes;
      index_.erase(entries_.back().key);
      dropped.splice(dropped.end(), entries_, std::prev(entries_.end()));
    }
    return value;
  }

  CacheStats stats() const {
    const std::lock_guard lock(mutex_);
    return stats_;
  }

 private:
  static constexpr size_t kEntryBytes = 256;  // The nodes of the list and the index.

  struct Entry {
    std::string key;
    std::shared_ptr<const Value> value;
    size_t bytes;
  };

  const size_t max_bytes_;
  mutable std::mutex mutex_;
  std::list<Entry> entries_;  // The most recently used first.
  absl::flat_hash_map<absl::string_view, typename std::list<Entry>::iterator> index_;
  CacheStats stats_;
};

}  // namespace undercroft
