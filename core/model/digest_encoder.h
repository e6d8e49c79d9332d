// The bytes that a dungeon's digests hash.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/base/geometry.h"
#include "core/base/vocabulary.h"
#include "core/model/gameplay.h"

namespace undercroft {

// Writes values in the encoding of docs/determinism.md, or only measures them. Saved dungeons hold
// the resulting hashes, so it must not change.
template <bool kWrites>
class DigestEncoder {
 public:
  explicit DigestEncoder(char* bytes = nullptr) : bytes_(bytes) {}

  size_t size() const { return size_; }

  template <typename... Values>
  void Add(const Values&... values) {
    (AddOne(values), ...);
  }

  // Adds the count, and then calls `add` with each item.
  template <typename Items, typename AddItem>
  void AddList(const Items& items, AddItem add) {
    AddOne(static_cast<int32_t>(items.size()));
    for (const auto& item : items) add(item);
  }

  // Adds what `encode` gives to the encoder that it is passed, under `tag`, or nothing if it gives
  // no byte. A field that version 1 lacked goes in a section of its own, after all the older ones
  // and only where it is set, so that a dungeon without it keeps its digests.
  template <typename Encode>
  void AddSection(absl::string_view tag, Encode encode) {
    DigestEncoder<false> measure;
    encode(measure);
    if (measure.size() == 0) return;
    // No entity starts with two zeros: its category is never empty.
    Add(0, 0, tag, static_cast<int32_t>(measure.size()));
    encode(*this);
  }

 private:
  static_assert(std::endian::native == std::endian::little, "integers are copied as they are");

  void AddOne(int32_t value) { AddBytes(&value, sizeof value); }
  void AddOne(Point at) { Add(at.x, at.y); }
  void AddOne(const Rect& rect) { Add(rect.x, rect.y, rect.width, rect.height); }
  void AddOne(const Property& property) { Add(property.name, property.value); }
  void AddOne(const Effect& effect) { Add(effect.kind, effect.name); }
  void AddOne(Category category) { AddOne(NameOf(category)); }
  void AddOne(const std::string& text) { AddOne(absl::string_view(text)); }
  void AddOne(absl::string_view text) {
    AddOne(static_cast<int32_t>(text.size()));
    if (!text.empty()) AddBytes(text.data(), text.size());
  }
  void AddOne(const std::vector<int32_t>& values) {
    AddOne(static_cast<int32_t>(values.size()));
    if (!values.empty()) AddBytes(values.data(), values.size() * sizeof(int32_t));
  }
  template <typename Enum>
    requires std::is_enum_v<Enum>
  void AddOne(Enum value) {
    AddOne(static_cast<int32_t>(value) + 1);  // Its number in the messages.
  }
  template <typename Items>
    requires std::is_class_v<typename Items::value_type>
  void AddOne(const Items& items) {
    AddList(items, [this](const auto& item) { AddOne(item); });
  }

  void AddBytes(const void* bytes, size_t size) {
    if constexpr (kWrites) std::memcpy(bytes_ + size_, bytes, size);
    size_ += size;
  }

  char* bytes_;
  size_t size_ = 0;
};

}  // namespace undercroft
