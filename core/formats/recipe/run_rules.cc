#include "core/formats/recipe/run_rules.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/tree/edit.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/run/shares.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;
using Names = std::set<std::string>;

constexpr const char* kTables[] = {"bestiary", "hazards", "loot", "props"};

absl::Status RefuseRule(const Node& rule, std::string why) {
  return Refuse(rule.origin, KeyPath("run.rules", rule.key), std::move(why));
}

// A number, or a map that may have `min` and `max`.
Bounds BoundsOf(const Node* node, Bounds open) {
  if (node == nullptr) return open;
  if (node->kind == Kind::kScalar) return {std::stoi(node->text), std::stoi(node->text)};
  if (const Node* min = node->Find("min")) open.min = std::stoi(min->text);
  if (const Node* max = node->Find("max")) open.max = std::stoi(max->text);
  return open;
}

Names NamesIn(const Node* map, absl::string_view key) {
  Names names;
  if (const Node* list = map != nullptr ? map->Find(key) : nullptr) {
    for (const Node& item : list->Items()) names.insert(item.text);
  }
  return names;
}

// Calls `visit(list, of_entities)` with each list of names in a rule.
void ForEachList(Node& node, absl::FunctionRef<void(Node&, bool)> visit) {
  for (Node& child : node.children) {
    if (child.key == "is" || child.key == "not") {
      visit(child, node.key == "content");
    } else {
      ForEachList(child, visit);
    }
  }
}

const EntityKind* FindEntity(const Recipe& floor, const std::string& name) {
  const auto found = std::ranges::find(floor.entity_kinds, name, &EntityKind::name);
  return found == floor.entity_kinds.end() ? nullptr : &*found;
}

bool Declares(const Recipe& floor, const std::string& name, bool entity) {
  if (!entity) return std::ranges::binary_search(floor.labels, name);
  return CategoryNamed(name) || FindEntity(floor, name) != nullptr;
}

absl::Status CheckNames(Node rule, const RunSpec& run) {
  absl::Status status;
  ForEachList(rule, [&](const Node& list, bool entity) {
    for (const Node& name : list.Items()) {
      const auto has_it = [&](const RunFloor& floor) {
        return Declares(*floor.recipe, name.text, entity);
      };
      if (!status.ok() || std::ranges::any_of(run.floors, has_it)) continue;
      Names known;
      for (const RunFloor& floor : run.floors) {
        if (!entity) known.insert(floor.recipe->labels.begin(), floor.recipe->labels.end());
        for (const EntityKind& kind : floor.recipe->entity_kinds) {
          if (entity) known.insert(kind.name);
        }
      }
      status = Refuse(name.origin, KeyPath("run.rules", rule.key),
                      UnknownName(entity ? "entity or category" : "role or tag", name.text,
                                  {known.begin(), known.end()}));
    }
  });
  return status;
}

// What a rule counts.
struct Tally {
  Names entities;      // Empty where it counts rooms.
  Names rooms;         // The selector's `is`; empty for any.
  std::string others;  // A hash of the rest of the selector; empty for none.
  friend bool operator<(const Tally& a, const Tally& b) {
    return std::tie(a.entities, a.rooms, a.others) < std::tie(b.entities, b.rooms, b.others);
  }
};

Tally TallyOf(const Node& rule) {
  Tally tally = {NamesIn(rule.Find("content"), "is"), NamesIn(rule.Find("rooms"), "is")};
  if (const Node* rooms = rule.Find("rooms")) {
    Node rest = *rooms;
    rest.Remove("is");
    if (rest.children.empty()) return tally;
    const Node alone = {.key = "rule", .children = {rest}};
    tally.others = Fingerprint({.children = {Node{.key = "rules", .children = {alone}}}});
  }
  return tally;
}

// Whether `whole` surely selects every room that `part` does.
bool IncludesRooms(const Tally& whole, const Tally& part) {
  return (whole.others.empty() || whole.others == part.others) &&
         (whole.rooms.empty() ||
          (!part.rooms.empty() && std::ranges::includes(whole.rooms, part.rooms)));
}

// Whether `host` counts some rooms, and `guest` counts entities in none but those.
bool Hosts(const Tally& host, const Tally& guest) {
  return host.entities.empty() && !guest.entities.empty() &&
         !(host.rooms.empty() && host.others.empty()) && IncludesRooms(host, guest);
}

// Whether `whole` surely counts all that `part` does.
bool Includes(const Tally& whole, const Tally& part, const RunSpec& run) {
  const auto counted = [&](const std::string& name) {
    if (whole.entities.contains(name)) return true;
    for (const RunFloor& floor : run.floors) {
      const EntityKind* kind = FindEntity(*floor.recipe, name);
      if (kind != nullptr) return whole.entities.contains(std::string(NameOf(kind->category)));
    }
    return false;
  };
  return whole.entities.empty() == part.entities.empty() && IncludesRooms(whole, part) &&
         std::ranges::all_of(part.entities, counted);
}

void NumberTallies(const Node& rules, RunSpec& run) {
  std::set<Tally> distinct;
  for (const Node& rule : rules.children) distinct.insert(TallyOf(rule));
  std::vector<std::pair<int64_t, Tally>> tallies;  // After how many parts each has.
  for (const Tally& tally : distinct) {
    const auto is_part = [&](const Tally& other) { return Includes(tally, other, run); };
    tallies.emplace_back(std::ranges::count_if(distinct, is_part), tally);
  }
  std::ranges::stable_sort(tallies, {}, [](const auto& each) {
    return std::pair(!each.second.entities.empty(), each.first);
  });
  std::map<Tally, int> numbers;
  for (const auto& [parts, tally] : tallies) {
    std::vector<int>& within = run.within.emplace_back();
    std::vector<int>& hosts = run.hosts.emplace_back();
    for (int earlier = 0; earlier < Count(numbers); ++earlier) {
      if (Includes(tally, tallies[earlier].second, run)) within.push_back(earlier);
      if (Hosts(tallies[earlier].second, tally)) hosts.push_back(earlier);
    }
    numbers.emplace(tally, Count(numbers));
  }
  for (RunRule& rule : run.rules) rule.tally = numbers.at(TallyOf(*rules.Find(rule.name)));
}

std::string InWords(const RunRule& rule) {
  const auto [min, max] = rule.total;
  const std::string amount = min == max        ? absl::StrCat("exactly ", min)
                             : max == kEndless ? absl::StrCat("at least ", min)
                             : min == 0        ? absl::StrCat("at most ", max)
                                               : absl::StrCat(min, " to ", max);
  const auto [first, last] = rule.floors;
  return absl::StrCat(Shown(rule.name), " wants ", amount, " on floor",
                      first == last ? " " : absl::StrCat("s ", first, " to "), last);
}

absl::Status CheckClash(const Node& rules, const RunSpec& run) {
  const std::vector<int> clash = FindClash(run);
  if (clash.empty()) return absl::OkStatus();
  const auto add = [&](std::string* out, int index) { *out += InWords(run.rules[index]); };
  return RefuseRule(*rules.Find(run.rules[clash.back()].name),
                    absl::StrCat("these rules count the same things, and cannot hold together: ",
                                 absl::StrJoin(clash, "; ", add)));
}

absl::Status CheckFloorsCanPay(const Node& text, const RunRule& rule, const RunSpec& run) {
  for (int floor = rule.floors.min; rule.total.min > 0 && floor <= rule.floors.max; ++floor) {
    const auto spares_it = [&](const RunRule& other) {
      return other.tally == rule.tally && other.floors.Contains(floor) && other.total.max == 0;
    };
    if (RuleForFloor(text, *run.floors[floor - 1].recipe)) continue;
    if (std::ranges::any_of(run.rules, spares_it)) continue;
    return RefuseRule(text, absl::StrCat("floor ", floor,
                                         " may get a share of it, but does not declare what it "
                                         "counts; declare that there, or set the rule's `floors`"));
  }
  return absl::OkStatus();
}

}  // namespace

Node& MeasureOf(Node& rule) {
  Node* count = rule.Find("count");
  return count != nullptr ? *count : *rule.Find("content");
}

absl::StatusOr<std::vector<RunRule>> ReadRunRules(const Node& rules, int floors) {
  std::vector<RunRule> read;
  for (const Node* rule : rules.Sorted()) {
    const Node* count = rule->Find("count");
    const Node* content = rule->Find("content");
    if ((count == nullptr) == (content == nullptr)) {
      return RefuseRule(*rule, "needs one of count and content, such as count: {min: 1}");
    }
    const Node* measure = count != nullptr ? count : content;
    if (measure->Find("min") == nullptr && measure->Find("max") == nullptr) {
      return RefuseRule(*rule, "needs min, max or both");
    }
    Bounds range = BoundsOf(rule->Find("floors"), {1, floors});
    if (range.min > floors) {
      return RefuseRule(*rule, absl::StrCat("it starts at floor ", range.min,
                                            ", and the run ends at floor ", floors));
    }
    range.max = std::min(range.max, floors);
    read.push_back({rule->key, range, BoundsOf(measure, {})});
  }
  return read;
}

void LendEntities(const Node& rules, const RunRule& rule, const Node& shared, Node& floor) {
  const Names names = NamesIn(rules.Find(rule.name)->Find("content"), "is");
  const auto has = [&](const std::string& name) {
    return CategoryNamed(name) || std::ranges::any_of(kTables, [&](const char* table) {
             return FindIn(floor, table, name) != nullptr;
           });
  };
  if (rule.total.min == 0 || std::ranges::any_of(names, has)) return;
  for (const std::string& name : names) {
    for (const char* table : kTables) {
      const Node* entry = FindIn(shared, table, name);
      if (entry == nullptr || entry->kind != Kind::kMap) continue;
      Node& lent = SectionOf(floor, table).children.emplace_back(*entry);
      for (const char* key : {"weight", "followers", "lives_with"}) lent.Remove(key);
      lent.children.push_back({Kind::kScalar, "weight", entry->origin, "0"});
    }
  }
}

std::optional<Node> RuleForFloor(const Node& rule, const Recipe& floor) {
  Node own = rule;
  own.Remove("floors");
  bool counts = true;
  ForEachList(own, [&](Node& list, bool entity) {
    std::vector<Node> known;
    for (const Node& name : list.Items()) {
      if (Declares(floor, name.text, entity)) known.emplace_back(name).key.clear();
    }
    counts = counts && (list.key == "not" || !known.empty());
    if (known.size() < list.Items().size()) {
      list = {.kind = Kind::kList, .key = list.key, .origin = list.origin, .children = known};
    }
  });
  if (!counts) return std::nullopt;
  if (Node* rooms = own.Find("rooms"); rooms != nullptr && NamesIn(rooms, "not").empty()) {
    rooms->Remove("not");
  }
  Node& measure = MeasureOf(own);
  measure.Remove("min");
  measure.Remove("max");
  if (measure.key == "content") {
    measure.children.push_back({Kind::kScalar, "per", rule.origin, "dungeon"});
  }
  measure.children.push_back({Kind::kScalar, "min", rule.origin, "0"});
  return own;
}

absl::Status PlanRules(const Node& rules, RunSpec& run) {
  for (const Node* rule : rules.Sorted()) UC_RETURN_IF_ERROR(CheckNames(*rule, run));
  NumberTallies(rules, run);
  UC_RETURN_IF_ERROR(CheckClash(rules, run));
  for (const RunRule& rule : run.rules) {
    UC_RETURN_IF_ERROR(CheckFloorsCanPay(*rules.Find(rule.name), rule, run));
  }
  return absl::OkStatus();
}

}  // namespace undercroft
