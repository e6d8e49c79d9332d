// The breadth-first walk, for any graph whose nodes are numbered from 0.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "absl/types/span.h"
#include "core/base/bounds.h"
#include "core/base/id.h"

namespace undercroft {

// A queue that takes each node once. The caller says what the neighbours are:
//
//   walk.Reach(start);
//   walk.Run([&](RoomId room) { for (RoomId next : Neighbours(room)) walk.Reach(next); });
//
// `Node` is an int or an Id. Restarting is free, so a walk costs only the nodes that it meets.
template <typename Node>
class Walk {
 public:
  explicit Walk(size_t nodes) : marks_(nodes), queue_(nodes) {}

  void Restart() {
    ++round_;
    expanded_ = reached_ = 0;
  }

  // Queues the node and returns true, unless it has been reached already. Its distance is 0 outside
  // Run, and within it one more than that of the node in hand.
  bool Reach(Node node) {
    if (Reached(node)) return false;
    marks_[IndexOf(node)] = {round_, next_distance_};
    queue_[reached_++] = node;
    return true;
  }

  // Calls `expand(Node)` for each queued node in turn, and so for those that it reaches too. If it
  // returns a bool, false ends the run.
  template <typename Expand>
  void Run(Expand expand) {
    while (expanded_ < reached_) {
      const Node node = queue_[expanded_++];
      next_distance_ = marks_[IndexOf(node)].distance + 1;
      if constexpr (std::is_void_v<decltype(expand(node))>) {
        expand(node);
      } else if (!expand(node)) {
        break;
      }
    }
    next_distance_ = 0;
  }

  bool Reached(Node node) const {
    assert(IndexOf(node) < marks_.size());
    return marks_[IndexOf(node)].round == round_;
  }
  // kEndless for a node that has not been reached.
  int DistanceTo(Node node) const {
    return Reached(node) ? marks_[IndexOf(node)].distance : kEndless;
  }
  // In the order in which they were reached.
  absl::Span<const Node> reached() const { return {queue_.data(), reached_}; }

 private:
  struct Mark {
    uint32_t round = 0;
    int distance = 0;
  };

  std::vector<Mark> marks_;
  std::vector<Node> queue_;
  size_t expanded_ = 0;
  size_t reached_ = 0;
  uint32_t round_ = 1;
  int next_distance_ = 0;
};

}  // namespace undercroft
