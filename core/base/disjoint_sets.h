// Union-find over the integers from 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace undercroft {

class DisjointSets {
 public:
  explicit DisjointSets(size_t size = 0) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  // The least member of `member`'s set.
  int Find(int member) {
    member = parents_[member] = parents_[parents_[member]];  // Most often enough, with no branch.
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  // A lesser member of the same set, or `member` if it is the least.
  int Earlier(int member) const { return parents_[member]; }

  void Join(int a, int b) {
    a = Find(a);
    b = Find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  // The same where no member after `last` has been joined yet, so that it is often still alone.
  void JoinLast(int earlier, int last) {
    if (parents_[last] == last) {
      parents_[last] = parents_[earlier];
    } else {
      Join(earlier, last);
    }
  }

 private:
  std::vector<int> parents_;
};

}  // namespace undercroft
