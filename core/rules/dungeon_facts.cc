#include "core/rules/dungeon_facts.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/base/walk.h"
#include "core/recipe/fixed_roles.h"
#include "core/rules/selectors.h"

namespace undercroft {
namespace {

// Finds an item's index by its id. Generated ids are the indexes plus one; edited ones may be any.
class IndexById {
 public:
  template <typename Item>
  explicit IndexById(const std::vector<Item>& items) {
    bool plain = true;
    for (int i = 0; i < Count(items); ++i) plain = plain && items[i].id == i + 1;
    if (plain) return;
    for (int i = 0; i < Count(items); ++i) sorted_.emplace_back(items[i].id, i);
    std::ranges::sort(sorted_);
  }

  int operator()(int id) const {
    if (sorted_.empty()) return id - 1;
    return std::ranges::lower_bound(sorted_, std::pair(id, 0))->second;
  }

 private:
  std::vector<std::pair<int, int>> sorted_;
};

// Finds the labels that the rules read among a room's role and tags.
class Labeller {
 public:
  Labeller(const Recipe& recipe, absl::Span<const Rule> rules) {
    LabelSet read;
    for (const Rule& rule : rules) {
      for (const Selector* selector : {&rule.rooms, &rule.to}) {
        read |= selector->is | selector->is_not;
        AddLabelsSought(*selector, read);
      }
    }
    for (int label = 0; label < Count(recipe.labels); ++label) {
      if (read[label]) wanted_.emplace_back(recipe.labels[label], label);
    }
  }

  LabelSet LabelsOf(const Room& room) const {
    LabelSet labels;
    Add(room.role, labels);
    for (const std::string& tag : room.tags) Add(tag, labels);
    return labels;
  }

 private:
  void Add(const std::string& name, LabelSet& labels) const {
    for (const auto& [wanted, label] : wanted_) {
      // No label is empty, and most differ in their first letter.
      if (wanted[0] == name[0] && wanted == name) labels.set(label);
    }
  }

  absl::InlinedVector<std::pair<absl::string_view, int>, 16> wanted_;
};

// A branch room takes the progress of the nearest path room, the earlier on a tie: the one from
// which a walk that starts at all of them, in order, comes to it first.
void SpreadProgress(Facts& facts) {
  Walk<RoomId> walk(facts.rooms.size());
  for (const RoomId id : IdRange<RoomId>{0, facts.steps + 1}) {
    facts.rooms[id].anchor = id.index();
    facts.rooms[id].progress = ProgressAt(id.index(), facts.steps);
    walk.Reach(id);
  }
  walk.Run([&](RoomId room) {
    facts.ForEachExit(room, [&](LinkId, RoomId other) {
      if (!walk.Reach(other)) return;
      facts.rooms[other].anchor = facts.rooms[room].anchor;
      facts.rooms[other].depth = walk.DistanceTo(other);
      facts.rooms[other].progress = facts.rooms[room].progress;
    });
  });
}

EntityKindId KindOf(const Entity& entity, const Recipe& recipe,
                    absl::Span<const EntityKindId> named) {
  for (const EntityKindId kind : named) {
    if (recipe.entity_kinds[kind].name == entity.name) return kind;
  }
  return {};
}

}  // namespace

DungeonFacts FactsOf(const Recipe& recipe, absl::Span<const Rule> rules, const Dungeon& dungeon) {
  DungeonFacts result = {
      {.map = {dungeon.width, dungeon.height, std::max(1, Count(dungeon.clusters))},
       .steps = Count(dungeon.critical_path) - 1}};
  Facts& facts = result.facts;
  facts.MakeBuckets(rules);

  // The path's rooms come first.
  const IndexById room_index(dungeon.rooms);
  std::vector<RoomId> renumbered(dungeon.rooms.size());
  int next = 0;
  for (const OwnerId id : dungeon.critical_path) renumbered[room_index(id)] = RoomId(next++);
  for (RoomId& id : renumbered) id = id.valid() ? id : RoomId(next++);
  const auto room_of = [&](OwnerId id) { return renumbered[room_index(id)]; };

  const IndexById cluster_index(dungeon.clusters);
  const Labeller labeller(recipe, rules);
  facts.rooms.resize(dungeon.rooms.size());
  result.owners.resize(dungeon.rooms.size());
  for (const Room& room : dungeon.rooms) {
    const RoomId id = room_of(room.id);
    result.owners[id] = room.id;
    facts.rooms[id] = {.has_role = 1,
                       .labels = labeller.LabelsOf(room),
                       .cluster = dungeon.clusters.empty() ? 0 : cluster_index(room.cluster),
                       .tension = room.tension};
    facts.Place(id, room.center, nullptr);
  }

  facts.links.reserve(dungeon.links.size());
  for (const Link& link : dungeon.links) {
    const int traits =
        TraitOf(link.kind) | (link.secret ? kSecretTrait : 0) | (link.locked() ? kLockedTrait : 0);
    const LinkId id =
        facts.AddLink(room_of(link.from_room), room_of(link.to_room), traits, nullptr);
    facts.links[id].routed = 1;
    facts.links[id].path = link.path;
  }
  SpreadProgress(facts);

  std::vector<EntityKindId> named;
  for (const Rule& rule : rules) {
    named.insert(named.end(), rule.content.kinds.begin(), rule.content.kinds.end());
  }
  facts.entities.reserve(dungeon.entities.size());
  for (const Entity& entity : dungeon.entities) {
    facts.AddEntity(room_of(entity.room), entity.category, KindOf(entity, recipe, named), nullptr);
  }
  return result;
}

}  // namespace undercroft
