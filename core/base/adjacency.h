// A list for each node of a graph that no longer changes, all in one array.
#pragma once

#include <cassert>
#include <cstddef>
#include <numeric>
#include <vector>

#include "absl/types/span.h"
#include "core/base/id.h"

namespace undercroft {

// `Node` is an int or an Id.
template <typename Node, typename Item>
class Adjacency {
 public:
  Adjacency() = default;

  // `list(add)` calls `add(Node, Item)` for each item, and is called twice. A node's items keep the
  // order in which they were added.
  template <typename List>
  Adjacency(size_t nodes, List list) : first_(nodes + 2) {
    list([&](Node node, const Item&) { ++first_[IndexOf(node) + 2]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    items_.resize(first_.back());
    list([&](Node node, const Item& item) { items_[first_[IndexOf(node) + 1]++] = item; });
    first_.pop_back();
  }

  absl::Span<const Item> operator[](Node node) const {
    const size_t index = IndexOf(node);
    assert(index + 1 < first_.size());
    return {items_.data() + first_[index], static_cast<size_t>(first_[index + 1] - first_[index])};
  }

 private:
  std::vector<int> first_;  // By node, into `items_`, and then their count.
  std::vector<Item> items_;
};

}  // namespace undercroft
