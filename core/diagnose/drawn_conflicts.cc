#include "core/diagnose/drawn_conflicts.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/diagnose/room_set.h"
#include "core/gates/distances.h"
#include "core/gates/flow_puzzle.h"
#include "core/recipe/fixed_roles.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

using By = gates::Distances::By;

// What is true of a drawn room in every dungeon.
struct SureFacts {
  Place place = Place::kAnywhere;  // Where it can be either.
  Bounds progress = {0, 100};
  int latest_step = 0;  // On the path: its step where the stretches are longest.
};

class DrawnProver {
 public:
  DrawnProver(const Recipe& recipe, const Flow& flow, WorkMeter& meter)
      : recipe_(recipe),
        flow_(flow),
        meter_(meter),
        longest_(PuzzleOf(recipe, flow)),
        far_(longest_) {
    gates::Distances near(PuzzleWithStretches(recipe, flow, &Bounds::min).puzzle);
    const int most_steps = far_.Between(flow.first, flow.last);
    for (int room = 0; room < Count(flow.rooms); ++room) {
      SureFacts& sure = facts_.emplace_back();
      if (!Spend()) continue;
      const int before = near.Between(flow.first, room);
      const int after = near.Between(room, flow.last);
      if (before + after > most_steps) {
        sure.place = Place::kBranch;
      } else if (room == flow.first ||
                 near.Between(flow.first, flow.last, By::kPlainWays, room) > most_steps) {
        const int latest = far_.Between(flow.first, room);
        sure = {
            Place::kPath,
            {ProgressAt(before, before + most_steps - latest), ProgressAt(latest, latest + after)},
            latest};
      }
    }
  }

  // Why the rule cannot hold; empty if that is not certain.
  std::string Breach(const Rule& rule) {
    const std::vector<bool> selected = SurelySelected(rule.rooms);
    const std::vector<bool> targets = SurelySelected(rule.to);
    const std::string allows =
        absl::StrCat(", and ", rule.name, " allows at most ", rule.bounds.max);
    if (Limits(rule, Amount::kRooms) && rule.per == Per::kDungeon) {
      const auto rooms = std::ranges::count(selected, true);
      if (rooms <= rule.bounds.max) return "";
      return absl::StrCat(rooms, rooms == 1 ? " such room is" : " such rooms are", " drawn",
                          allows);
    }
    for (int room = 0; room < Count(flow_.rooms) && rule.per == Per::kRoom; ++room) {
      if (!selected[room] || !Spend()) continue;
      const std::string& name = flow_.rooms[room].name;
      if (Limits(rule, Amount::kExits) && ExitsOf(room, rule.links) > rule.bounds.max) {
        return absl::StrCat("`exits` of ", name, " is ", ExitsOf(room, rule.links), allows);
      }
      if (Limits(rule, Amount::kEntities) && KeysIn(room, rule.content) > rule.bounds.max) {
        return absl::StrCat(name, " holds ", KeysIn(room, rule.content), " of those keys", allows);
      }
      if (!Limits(rule, Amount::kDistance) || rule.bounds.min < 2) continue;
      if (const int other = Nearest(room, rule.bounds.min - 1, targets); other != kNoRoom) {
        return absl::StrCat(name, " is at most ", far_.Between(room, other, By::kAnyLink), " from ",
                            flow_.rooms[other].name, ", and ", rule.name, " needs at least ",
                            rule.bounds.min, " links between them");
      }
    }
    return "";
  }

 private:
  static constexpr int kNoRoom = gates::Distances::kNoRoom;

  // For a room that costs a walk over the flow. Returns whether to go on.
  bool Spend() const { return meter_.Spend(longest_.rooms); }

  // The drawn rooms whose roles alone make them match.
  std::vector<bool> WithLabels(const LabelSet& is, const LabelSet& is_not = {}) const {
    const RoomSet wanted(recipe_, {.is = is, .is_not = is_not});
    const RoomSet all(recipe_, {});
    std::vector<bool> found;
    found.reserve(flow_.rooms.size());
    for (const FlowRoom& room : flow_.rooms) found.push_back(all.Only(room.role).IsWithin(wanted));
    return found;
  }

  // Another of `targets`, within that many links.
  int Nearest(int room, int links, const std::vector<bool>& targets) {
    for (const int other : far_.From(room, By::kAnyLink, kNoRoom, links).reached()) {
      if (other != room && other < Count(targets) && targets[other]) return other;
    }
    return kNoRoom;
  }

  // `direction` is 1 where the sought room comes later on the path.
  void KeepBeside(const Proximity& sought, int direction, std::vector<bool>& selected) const {
    const std::vector<bool> marks = WithLabels(sought.is);
    for (int room = 0; room < Count(selected) && Spend(); ++room) {
      bool seen = false;
      for (int mark = 0; mark < Count(marks) && facts_[room].place == Place::kPath; ++mark) {
        const int steps = direction * (facts_[mark].latest_step - facts_[room].latest_step);
        seen = seen || (marks[mark] && facts_[mark].place == Place::kPath && steps >= 1 &&
                        steps <= sought.steps);
      }
      selected[room] = selected[room] && seen;
    }
  }

  std::vector<bool> SurelySelected(const Selector& selector) {
    std::vector<bool> selected = WithLabels(selector.is, selector.is_not);
    if (selector.before) KeepBeside(*selector.before, 1, selected);
    if (selector.after) KeepBeside(*selector.after, -1, selected);
    const std::vector<bool> marks = WithLabels(selector.near ? selector.near->is : LabelSet());
    for (int room = 0; room < Count(selected); ++room) {
      const SureFacts& sure = facts_[room];
      selected[room] =
          selected[room] && (selector.place == Place::kAnywhere || selector.place == sure.place) &&
          selector.progress.Contains(sure.progress.min) &&
          selector.progress.Contains(sure.progress.max) &&
          (!selector.near || (Spend() && Nearest(room, selector.near->steps, marks) != kNoRoom));
    }
    return selected;
  }

  int ExitsOf(int room, LinkTraits traits) const {
    int exits = 0;
    for (int index = 0; index < Count(longest_.links); ++index) {
      const auto& [from, to, gate] = longest_.links[index];
      if (from != room && to != room) continue;
      int sure = (gate.IsLocked() ? kLockedTrait : 0) | (gate.secret ? kSecretTrait : 0);
      if (index < Count(flow_.links)) {
        if (const std::optional<LinkKind>& kind = flow_.links[index].kind) sure |= TraitOf(*kind);
      }
      exits += (traits & sure) != 0 || (traits & kKindTraits) == kKindTraits ? 1 : 0;
    }
    return exits;
  }

  int KeysIn(int room, const ContentFilter& content) const {
    return static_cast<int>(std::ranges::count_if(flow_.rooms[room].holds, [&](int key) {
      return content.Counts(Category::kKey, recipe_.keys[*flow_.keys[key].declared].entity);
    }));
  }

  const Recipe& recipe_;
  const Flow& flow_;
  WorkMeter& meter_;
  const Puzzle longest_;
  gates::Distances far_;
  std::vector<SureFacts> facts_;  // By room.
};

}  // namespace

std::optional<Conflict> ProveDrawnConflict(const Recipe& recipe, WorkMeter& meter) {
  if (recipe.rules.empty()) return std::nullopt;
  for (const FlowChoice& choice : recipe.path.flows) {
    const Flow& flow = recipe.flows[choice.flow];
    DrawnProver prover(recipe, flow, meter);
    for (int i = 0; i < Count(recipe.rules); ++i) {
      const std::string breach = prover.Breach(recipe.rules[i]);
      if (!meter.Spend(Count(flow.rooms))) return std::nullopt;
      if (breach.empty()) continue;
      return Conflict{RuleBit(i), {}, absl::StrCat("in the flow ", flow.name, ", ", breach)};
    }
  }
  return std::nullopt;
}

}  // namespace undercroft
