// Included ahead of every file of one build, to stand in for another standard library: std::sort
// gives ties in the opposite order, so a sort that leaves any to chance changes a digest.
#pragma once

#include <algorithm>
#include <functional>

namespace std {

template <typename Iterator, typename Less = less<>>
void sort_with_reversed_ties(Iterator first, Iterator last, Less less = {}) {
  reverse(first, last);
  stable_sort(first, last, less);
}

}  // namespace std

#define sort sort_with_reversed_ties
