// Included ahead of every file of one build, to stand in for another standard library: sorts and
// heaps give ties in another order, so code that leaves any to chance changes a digest.
#pragma once

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace std {

template <typename Iterator, typename Less = less<>>
void sort_with_reversed_ties(Iterator first, Iterator last, Less is_less = {}) {
  std::reverse(first, last);
  std::stable_sort(first, last, is_less);
}

// The new item rises past its equals.
template <typename Iterator, typename Less = less<>>
void push_heap_with_reversed_ties(Iterator first, Iterator last, Less is_less = {}) {
  for (auto at = last - first - 1; at > 0 && !is_less(first[at], first[(at - 1) / 2]);
       at = (at - 1) / 2) {
    std::swap(first[at], first[(at - 1) / 2]);
  }
}

namespace ranges {

template <typename Range, typename Less = less>
void push_heap_with_reversed_ties(Range&& items, Less is_less = {}) {
  std::push_heap_with_reversed_ties(items.begin(), items.end(), is_less);
}

template <typename Range, typename Less = less, typename Project = identity>
void sort_with_reversed_ties(Range&& items, Less is_less = {}, Project project = {}) {
  ranges::reverse(items);
  ranges::stable_sort(items, is_less, project);
}

}  // namespace ranges

// Of equal items, the last to come in is the first to go.
template <typename Item, typename Items = vector<Item>, typename Less = less<Item>>
class queue_with_reversed_ties : public priority_queue<Item, Items, Less> {
 public:
  using priority_queue<Item, Items, Less>::priority_queue;

  const Item& top() const { return this->c.back(); }
  void pop() { this->c.pop_back(); }
  void push(const Item& item) {
    this->c.insert(std::upper_bound(this->c.begin(), this->c.end(), item, this->comp), item);
  }
  template <typename... Args>
  void emplace(Args&&... args) {
    push(Item(std::forward<Args>(args)...));
  }
};

}  // namespace std

#define sort sort_with_reversed_ties
#define push_heap push_heap_with_reversed_ties
#define priority_queue queue_with_reversed_ties
