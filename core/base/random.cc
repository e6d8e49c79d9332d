#include "core/base/random.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace undercroft {

Seed::Seed(absl::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  low_ = hash.low64;
  high_ = hash.high64;
}

Random Seed::Stream(absl::string_view label, int index) const {
  const uint64_t key = Random(high_ ^ static_cast<uint64_t>(index)).Next() ^ low_;
  return Random(XXH3_64bits_withSeed(label.data(), label.size(), key));
}

Seed Seed::OfFloor(int floor) const {
  if (floor <= 1) return *this;
  Random random = Stream("floor", floor);
  Seed seed = *this;
  seed.low_ ^= random.Next();
  seed.high_ ^= random.Next();
  return seed;
}

}  // namespace undercroft
