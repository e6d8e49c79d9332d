// How a section states its keys. One call gives a key its name, type, limits, help and the place
// that its value goes to:
//
//   locks.Int("nest_chance", spec.nest_chance, kPercent, "Percent of keys behind another lock.");
//
// A section's Read function runs once with no recipe, to build the table of fields, and then for
// each recipe that the table has accepted. So it must state the same keys on every run. In the
// first run nothing is assigned, and each map and list visits one item, named "" and numbered 0.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/base/bounds.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/names.h"
#include "core/formats/recipe/tree/node.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/recipe/recipe.h"

namespace undercroft {

inline constexpr Bounds kWeights = {0, 10'000};

// As a key: the value at hand, for a map or list whose items are not records.
inline constexpr absl::string_view kItself = "";

// What a section may add to a key that it has just stated.
class Key {
 public:
  Key(Field* field, bool given) : field_(field), given_(given) {}

  bool given() const { return given_; }
  // Must be there if its parent is.
  Key Required() { return Set(&Field::required, true); }
  Key NotEmpty() { return Set(&Field::filled, true); }
  // The most entries of a map.
  Key AtMost(int entries) { return Set(&Field::most_entries, entries); }
  Key Whole() { return Set(&Field::whole, true); }
  Key Prose() { return Set(&Field::prose, true); }
  // The variable's value is not a fixed default, so the JSON Schema gives none.
  Key NoDefault() { return Set(&Field::usual, std::string()); }
  Key KeysAreCalled(absl::string_view noun) { return Set(&Field::noun, noun); }
  Key SharedAs(absl::string_view name) { return Set(&Field::shared, name); }
  Key ShortFor(std::vector<std::string> keys) { return Set(&Field::short_form, std::move(keys)); }
  // A map's keys or a list's texts declare names; a map then visits them in the order of their
  // numbers. `kind` must be a constant.
  Key Declares(const NameKind& kind) { return Set(&Field::declares, &kind); }
  // A map's keys must be declared names.
  Key KeysAre(const NameKind& kind) { return Set(&Field::refers, &kind); }

 private:
  template <typename T>
  Key Set(T Field::* member, T value) {
    if (field_ != nullptr) field_->*member = std::move(value);
    return *this;
  }

  Field* field_;
  bool given_;
};

// One value of a recipe, usually a map. A key that is not given leaves its variable as it was.
class Fields {
 public:
  using Text = absl::string_view;
  template <typename... Arguments>
  using Visit = absl::FunctionRef<void(Arguments...)>;

  // What all the values of one run share.
  struct Run {
    Recipe& recipe;
    const NameTables* names = nullptr;  // Null while the table is built.
    absl::Status status;                // The first failure.
  };

  Fields(Run& run, Field& table) : run_(&run), field_(&table) {}
  Fields(Run& run, const Node& root) : run_(&run), node_(&root), origin_(root.origin) {}

  Key Int(Text key, int& value, Bounds limits, Text help);
  Key Int(Text key, std::optional<int>& value, Bounds limits, Text help);
  // A number or {min, max}.
  Key Range(Text key, Bounds& value, Bounds limits, Text help);
  Key Range(Text key, std::optional<Bounds>& value, Bounds limits, Text help);
  // The same, where an end that is left out is the limit.
  Key OpenRange(Text key, Bounds& value, Bounds limits, Text help);
  Key Flag(Text key, bool& value, Text help);
  // Any text, of one line or a block.
  Key String(Text key, std::string& value, Text help);
  Key Strings(Text key, std::vector<std::string>& values, Text help);
  // `description`, which only people read.
  void Description();
  // `properties`: the designer's own map of texts.
  void OwnProperties(Properties& properties);

  // One of `words`. A variable whose value is not among them has no default in the JSON Schema.
  template <typename Enum>
  Key Word(Text key, Enum& value, std::type_identity_t<absl::Span<const Named<Enum>>> words,
           Text help) {
    const auto usual = std::ranges::find(words, value, &Named<Enum>::value);
    const auto name_of = [&](int index) { return words[index].name; };
    int index = static_cast<int>(usual - words.begin());
    const Key stated = WordIndex(key, index, Count(words), name_of, help);
    if (index < Count(words)) value = words[index].value;
    return stated;
  }
  // One or a list of `words`, whose values are bits.
  Key WordSet(Text key, uint8_t& bits, absl::Span<const Named<uint8_t>> words, Text help);

  // A declared name, or one or a list of them.
  template <typename Tag>
  Key Name(Text key, Id<Tag>& id, const NameKind& kind, Text help) {
    return OneName(key, kind, help, [&](Text name) { id = Id<Tag>(NumberOf(kind, name)); });
  }
  template <typename Tag>
  Key Names(Text key, std::vector<Id<Tag>>& ids, const NameKind& kind, Text help) {
    if (At(key).given()) ids.clear();
    return EachName(key, kind, help, [&](Text name) { ids.emplace_back(NumberOf(kind, name)); });
  }
  // A name that is declared by being written here, perhaps more than once.
  template <typename Tag>
  Key NewName(Text key, Id<Tag>& id, const NameKind& kind, Text help) {
    return Name(key, id, kind, help).Declares(kind);
  }
  Key EachName(Text key, const NameKind& kind, Text help, Visit<Text> take);
  // Roles, tags or cluster kinds.
  Key Labels(Text key, LabelSet& labels, Text help);
  // A selector.
  Key Rooms(Text key, Selector& selector, Text help);
  // A map from declared names to weights. `take(number, weight)` is not called for a weight of 0.
  Key Weights(Text key, const NameKind& kind, Text help, Visit<int, int> take);

  // A record. It is visited whether it is given or not. Several sections may add to one.
  Key Group(Text key, Text help, Visit<Fields&> visit);
  // A map by name, visited in sorted order.
  Key Each(Text key, Text help, Visit<const std::string&, Fields&> visit);
  Key List(Text key, Text help, Visit<Fields&> visit);
  // Adds keys to `roles.<name>`.
  void Roles(Visit<Role&, Fields&> visit);
  // A map that declares entities of a kind such as kEnemyNames. Each takes `description` and
  // `properties`, and is in Recipe::entity_kinds before any section is read.
  Key Entities(Text key, const NameKind& kind, Text help, Visit<EntityKindId, Fields&> visit);

  // False while the table is built.
  bool reading() const { return run_->names != nullptr; }
  bool failed() const { return !run_->status.ok(); }
  bool given() const { return node_ != nullptr; }
  bool built_in() const { return origin_.built_in; }
  // -1 if it is not declared; always 0 while the table is built.
  int NumberOf(const NameKind& kind, Text name) const;
  // The value under a key, to ask whether it is given or to fail at it. It states no key.
  Fields At(Text key) const;
  // The same for an item of this list.
  Fields ItemAt(int index) const { return Item(&node_->Items()[index]); }
  // Refuses the recipe, at this value's line or at a later one of its block of text. The caller
  // goes on, and only the first failure is reported. Put a user's text through Quoted().
  void Fail(Text message, int lines_down = 0) const;

 private:
  // Adds the key to the table, or finds its value.
  Fields State(Text key, Field::Type type, Text help);
  Fields Item(const Node* node) const;
  Key Stated() const { return {field_, given()}; }
  Key ReadRange(Text key, Bounds& value, Bounds limits, Text help, bool needs_both);
  Key WordIndex(Text key, int& index, int words, absl::FunctionRef<Text(int)> name_of, Text help);
  Key OneName(Text key, const NameKind& kind, Text help, Visit<Text> take);

  Run* run_;
  Field* field_ = nullptr;      // Only while the table is built.
  const Node* node_ = nullptr;  // Only where the value is given.
  Origin origin_;               // Its own, or that of the nearest parent that is given.
  std::string path_;
};

}  // namespace undercroft
