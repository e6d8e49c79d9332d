// Undo for a search: remembers the old value of everything that is set through it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>

namespace undercroft {

// What it sets must stay at its address until it is undone.
class Trail {
 public:
  explicit Trail(size_t expected) { Reserve(expected + 1); }

  template <typename T>
  void Set(T& place, std::type_identity_t<T> value) {
    static_assert(std::is_trivially_copyable_v<T> && (sizeof(T) == 4 || sizeof(T) == 8));
    if (next_ == end_) [[unlikely]] {
      Reserve(2 * size());
    }
    next_->place = &place;
    std::memcpy(&next_->old, &place, sizeof(T));
    next_->wide = sizeof(T) == 8;
    ++next_;
    place = value;
  }
  void Add(int& place, int amount) {
    if (amount != 0) Set(place, place + amount);
  }

  size_t size() const { return next_ - entries_.get(); }

  void UndoTo(size_t size) {
    for (const Entry* kept = entries_.get() + size; next_ > kept;) {
      --next_;
      if (next_->wide) {
        std::memcpy(next_->place, &next_->old, 8);
      } else {
        std::memcpy(next_->place, &next_->old, 4);
      }
    }
  }

 private:
  struct Entry {
    void* place;
    uint64_t old;
    bool wide;
  };

  // Not a vector, whose push_back is too large to inline into the search's innermost step.
  [[gnu::noinline]] void Reserve(size_t capacity) {
    auto larger = std::make_unique_for_overwrite<Entry[]>(capacity);
    next_ = std::copy(entries_.get(), next_, larger.get());
    end_ = larger.get() + capacity;
    entries_ = std::move(larger);
  }

  std::unique_ptr<Entry[]> entries_;
  Entry* next_ = nullptr;
  Entry* end_ = nullptr;
};

}  // namespace undercroft
