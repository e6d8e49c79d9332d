// The table of fields: what may be written where. The sections build it, through fields.h.
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/base/bounds.h"

namespace undercroft {

// A set of names that a recipe declares in one place and uses in others. They are numbered in
// sorted order. Kinds are told apart by their noun.
struct NameKind {
  absl::string_view noun;
  // Wider kinds that its names also belong to, and so must not clash in.
  std::array<const NameKind*, 2> within = {};
  bool numbered_within = false;  // A name's number is the one that it has in within[0].
};

struct Field {
  enum class Type : uint8_t {
    kRecord,  // Fixed keys: `fields`.
    kMap,     // Names of the designer's choice, each with a value like item().
    kList,    // Values like item(). One value alone stands for a list of it.
    kRange,   // A number, or a record of `min` and `max`.
    kInteger,
    kFlag,
    kText,
    kName,  // One of `words`, or a declared name of the kind `refers`.
  };

  std::string key;
  std::string help;
  Type type = Type::kRecord;
  std::list<Field> fields;  // A list, so that adding one moves none.
  Bounds limits;
  int most_entries = kEndless;  // Of a map.
  // For a name, and for the keys of a map that has either.
  std::vector<std::string> words;
  const NameKind* refers = nullptr;
  const NameKind* declares = nullptr;  // A map's keys, or a list's items, become such names.
  std::string usual;                   // The default, as JSON; empty if there is none.
  absl::string_view noun = "key";      // What a record's keys are called in a message.
  absl::string_view shared;            // Its name in the JSON Schema, if it recurs.
  // The keys of a record that may be written without them: as one value, or as a list of several.
  std::vector<std::string> short_form;
  bool required = false;
  bool filled = false;  // A list that may not be empty.
  bool whole = false;   // Replaces what it extends, instead of merging with it.
  bool prose = false;   // For people only: the fingerprint leaves it out.

  const Field& item() const { return fields.front(); }
  bool has_keys() const {
    return type == Type::kRecord || type == Type::kMap || type == Type::kRange;
  }

  // The field of the value under that key, or in this list. Null for an unknown key.
  const Field* Under(absl::string_view name) const {
    if (type == Type::kMap || type == Type::kList) return &item();
    for (const Field& field : fields) {
      if (field.key == name) return &field;
    }
    return nullptr;
  }
};

}  // namespace undercroft
