// Chooses the prefab of each room that must be one, so that its uses and its entities are known to
// keep within their limits before anything is carved.
#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/layout/fit.h"
#include "core/plan/allotter.h"
#include "core/plan/prefab_ledger.h"

namespace undercroft {
namespace {

class PrefabChooser {
 public:
  PrefabChooser(Random& random, Allotter& allotter)
      : draft_(allotter.draft),
        recipe_(allotter.recipe),
        plan_(allotter.plan),
        random_(random),
        ledger_(recipe_, plan_),
        free_(recipe_.architecture.prefabs.size()) {
    for (const PrefabId id : free_.ids()) free_[id] = draft_.UsesLeft(id);
  }

  const PrefabLedger& ledger() const { return ledger_; }

  absl::Status Choose(RoomId room) {
    // What the draft has claimed for later rooms stays theirs.
    if (const PrefabId claim = draft_.rooms()[room].prefab; claim.valid()) ++free_[claim];
    const RoleId role = plan_.rooms[room].role;
    const Site& site = draft_.sites().sites[plan_.rooms[room].site];
    Sockets sockets = draft_.SocketsOf(role, plan_.rooms[room].site, room, {}, /*apart=*/true);
    if (TryEach(room, site, sockets)) return absl::OkStatus();
    if (draft_.MaySharePassages(role) || TooFewSockets(role, site, Count(sockets))) {
      for (Socket& socket : sockets) socket.bends.reset();
      if (TryEach(room, site, sockets)) return absl::OkStatus();
    }
    return Refusal(recipe_.roles[role]);
  }

 private:
  // A site that was made for a large prefab goes to one, unless that would be a repeat.
  bool TryEach(RoomId room, const Site& site, absl::Span<const Socket> sockets) {
    const RoleArchitecture& built = recipe_.roles[plan_.rooms[room].role].architecture;
    const auto take = [&](absl::InlinedVector<PrefabId, 8> left) {
      while (!left.empty()) {
        const PrefabId id = ledger_.TakeNext(left, random_);
        const Prefab& prefab = recipe_.architecture.prefabs[id];
        if (!draft_.budget().meter().Spend(Count(left) + site.box.area())) return false;
        if (free_[id] > 0 && prefab.capacity >= plan_.rooms[room].floor_needed &&
            PrefabFits(prefab, site, sockets) && ledger_.Book(room, id)) {
          --free_[id];
          return true;
        }
      }
      return false;
    };
    absl::InlinedVector<PrefabId, 8> unused;
    for (const PrefabId id : built.large_prefabs) {
      if (site.for_prefabs && ledger_.UsesOf(id) == 0) unused.push_back(id);
    }
    const absl::Span<const PrefabId> all = PrefabsOn(recipe_, plan_.rooms[room].role, site);
    return take(unused) || take({all.begin(), all.end()});
  }

  bool TooFewSockets(RoleId role, const Site& site, int links) const {
    return std::ranges::all_of(PrefabsOn(recipe_, role, site), [&](PrefabId id) {
      return recipe_.architecture.prefabs[id].sockets < links;
    });
  }

  absl::Status Refusal(const Role& role) const {
    const std::string key = absl::StrCat("roles.", role.name, ".prefabs: ");
    absl::Status status;
    ForEachRule(ledger_.vetoes(), [&](int rule) {
      ++draft_.budget().effort().vetoes[rule];
      status.Update(absl::AbortedError(absl::StrCat(key, "their legends draw more than the rule ",
                                                    recipe_.rules[rule].name, " allows")));
    });
    const bool used_up =
        std::ranges::any_of(role.architecture.prefabs, [&](PrefabId id) { return free_[id] == 0; });
    status.Update(absl::AbortedError(absl::StrCat(
        key, "none ", used_up ? "that max_uses leaves " : "",
        "has sockets for a room's links and free floor for its keys and what rules demand")));
    return status;
  }

  const Draft& draft_;
  const Recipe& recipe_;
  const Plan& plan_;
  Random& random_;
  PrefabLedger ledger_;
  IdVector<PrefabId, int> free_;  // Uses that are neither booked nor claimed.
};

}  // namespace

absl::Status ChoosePrefabs(Random random, Allotter& allotter) {
  Plan& plan = allotter.plan;
  const auto site_of = [&](RoomId room) -> const Site& {
    return allotter.draft.sites().sites[plan.rooms[room].site];
  };
  std::vector<RoomId> rooms;
  for (const RoomId room : plan.rooms.ids()) {
    if (!PrefabsOn(allotter.recipe, plan.rooms[room].role, site_of(room)).empty()) {
      rooms.push_back(room);
    }
  }
  if (rooms.empty()) return absl::OkStatus();
  // Those that have the least choice go first.
  random.Shuffle(rooms);
  std::ranges::stable_sort(rooms, {}, [&](RoomId room) {
    const Rect& box = site_of(room).box;
    return std::tuple(std::min(box.width, box.height), -Count(plan.LinksOf(room)));
  });
  PrefabChooser chooser(random, allotter);
  for (const RoomId room : rooms) {
    if (absl::Status status = chooser.Choose(room); !status.ok()) return status;
  }
  plan.prefabs = chooser.ledger().uses();
  for (const PrefabUse& use : plan.prefabs) {
    plan.rooms[use.room].prefab = use.prefab;
    allotter.spare[use.room] = std::max(0, chooser.ledger().FloorLeft(use));
  }
  return absl::OkStatus();
}

}  // namespace undercroft
