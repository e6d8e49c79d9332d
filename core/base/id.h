// Indexes that cannot be mixed up, and the vector that they index.
#pragma once

#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace undercroft {

// An index from 0. The default value names nothing.
template <typename Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(int index) : index_(index) {}

  constexpr int index() const { return index_; }
  constexpr bool valid() const { return index_ >= 0; }
  friend constexpr auto operator<=>(Id, Id) = default;

 private:
  int32_t index_ = -1;
};

// For code that takes either an Id or a plain index.
template <typename Tag>
constexpr size_t IndexOf(Id<Tag> id) {
  return static_cast<size_t>(id.index());
}
constexpr size_t IndexOf(int index) { return static_cast<size_t>(index); }

// The ids from `first` up to but without `last`, for a range-based loop.
template <typename IdType>
struct IdRange {
  struct Iterator {
    int index;
    IdType operator*() const { return IdType(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  int first;
  int last;
  Iterator begin() const { return {first}; }
  Iterator end() const { return {last}; }
};

template <typename IdType, typename T>
class IdVector : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  T& operator[](IdType id) {
    assert(id.valid() && id.index() < count());
    return this->data()[id.index()];
  }
  const T& operator[](IdType id) const {
    assert(id.valid() && id.index() < count());
    return this->data()[id.index()];
  }
  int count() const { return static_cast<int>(this->size()); }
  IdRange<IdType> ids() const { return {0, count()}; }
  IdType Add(T value) {
    this->push_back(std::move(value));
    return IdType(count() - 1);
  }
};

template <typename Container>
constexpr int Count(const Container& container) {
  return static_cast<int>(container.size());
}

}  // namespace undercroft
