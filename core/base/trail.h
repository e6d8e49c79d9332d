// Undo for a search: remembers the old value of everything that is set through it.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace undercroft {

// What it sets must stay at its address until it is undone.
class Trail {
 public:
  explicit Trail(size_t expected) { entries_.reserve(expected); }

  template <typename T>
  void Set(T& place, std::type_identity_t<T> value) {
    static_assert(std::is_trivially_copyable_v<T> && (sizeof(T) == 4 || sizeof(T) == 8));
    Entry& entry = entries_.emplace_back(Entry{&place, 0, sizeof(T) == 8});
    std::memcpy(&entry.old, &place, sizeof(T));
    place = value;
  }
  void Add(int& place, int amount) {
    if (amount != 0) Set(place, place + amount);
  }

  size_t size() const { return entries_.size(); }

  void UndoTo(size_t size) {
    for (; entries_.size() > size; entries_.pop_back()) {
      const Entry& entry = entries_.back();
      if (entry.wide) {
        std::memcpy(entry.place, &entry.old, 8);
      } else {
        std::memcpy(entry.place, &entry.old, 4);
      }
    }
  }

 private:
  struct Entry {
    void* place;
    uint64_t old;
    bool wide;
  };
  std::vector<Entry> entries_;
};

}  // namespace undercroft
