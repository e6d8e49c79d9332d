#include "core/gates/gate.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <tuple>

namespace undercroft {

int FirstKey(const KeySet& keys) {
  assert(keys.any());
  constexpr int kWordBits = 64;
  const KeySet word_mask(UINT64_MAX);
  KeySet rest = keys;
  for (int first = 0;; first += kWordBits, rest >>= kWordBits) {
    const uint64_t word = (rest & word_mask).to_ullong();
    if (word != 0) return first + std::countr_zero(word);
  }
}

int Holdings::CountOf(int key) const {
  return keys_[key] ? 1 + static_cast<int>(std::ranges::count(spares_, key)) : 0;
}

bool Holdings::Opened(int link) const { return std::ranges::binary_search(opened_, link); }

void Holdings::Take(int key, KeyKind kind) {
  if (kind == KeyKind::kSpent && keys_[key]) {
    spares_.insert(std::ranges::lower_bound(spares_, key), static_cast<int16_t>(key));
  }
  keys_[key] = kind != KeyKind::kSwitch || !keys_[key];
}

void Holdings::Pass(int link, const Gate& gate) {
  if (!gate.StaysOpen() || Opened(link)) return;
  Open(link);
  ForEachKey(gate.price, [&](int key) {
    assert(keys_[key]);
    if (auto* const spare = std::ranges::find(spares_, key); spare != spares_.end()) {
      spares_.erase(spare);
    } else {
      keys_.reset(key);
    }
  });
}

void Holdings::Open(int link) {
  if (Opened(link)) return;
  opened_.insert(std::ranges::lower_bound(opened_, link), static_cast<int16_t>(link));
}

bool operator<(const Holdings& a, const Holdings& b) {
  if (a.keys_ != b.keys_) return b.keys_[FirstKey(a.keys_ ^ b.keys_)];
  return std::tie(a.opened_, a.spares_) < std::tie(b.opened_, b.spares_);
}

}  // namespace undercroft
