// Counts of integer values.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace undercroft {

// It grows with the number of different values, not with the number added.
class Histogram {
 public:
  struct Bin {
    int min = 0;
    int max = 0;
    int count = 0;
  };

  void Add(int value) {
    ++counts_[value];
    ++total_;
    sum_ += value;
  }

  int total() const { return total_; }
  int64_t sum() const { return sum_; }

  // The rest need a value to have been added.

  // The least value that `percent` of the values are no greater than: the lowest for 0.
  int Percentile(int percent) const;
  // At most `most` bins of equal width, from the lowest value to the highest.
  std::vector<Bin> Bins(int most) const;

 private:
  std::map<int, int> counts_;
  int total_ = 0;
  int64_t sum_ = 0;
};

}  // namespace undercroft
