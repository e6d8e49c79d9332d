#include "core/generate/details.h"

#include <initializer_list>

namespace undercroft {
namespace {

void Mix(std::initializer_list<int> values, PassReport& report) {
  for (const int value : values) {
    report.digest = Random(report.digest ^ static_cast<uint32_t>(value)).Next();
  }
}

void Mix(absl::string_view text, PassReport& report) {
  report.digest = Seed(text).Stream("", 0).Next() ^ Random(report.digest).Next();
}

Snapshot& NewSnapshot(int width, int height, PassReport& report) {
  return report.snapshots.emplace_back(
      Snapshot{std::string(kPassNames[report.index]), width, height});
}

const char* KindOf(LinkId id, const Draft& draft) {
  const LinkFacts& link = draft.facts().links[id];
  if (link.Is(kLockedTrait)) return "locked";
  if (link.Is(kSecretTrait)) return "secret";
  if (link.Is(kDropTrait)) return "drop";
  if (link.Is(kOpenTrait)) return "open";
  if (id.index() < draft.steps()) return "path";
  return draft.rooms()[link.rooms[1]].parent_link == id ? "tree" : "loop";
}

}  // namespace

void AddCounts(const RoomCounts& /*counts*/, PassReport& report) {
  report.sites = report.rooms = report.links = report.keys = 0;
}

void AddCounts(const Sites& sites, PassReport& report) { report.sites = sites.sites.count(); }

void AddCounts(const Draft& draft, PassReport& report) {
  report.rooms = draft.rooms().count();
  report.links = draft.links().count();
  report.keys = draft.keys().count();
}

void AddCounts(const Canvas& /*canvas*/, PassReport& /*report*/) {}

void AddCounts(const Dungeon& dungeon, PassReport& report) {
  report.entities = Count(dungeon.entities);
}

void AddDetails(const RoomCounts& counts, PassReport& report) {
  Mix({counts.steps.value_or(-1), counts.branch_rooms.value_or(-1), counts.spare_percent,
       counts.stretch_percent},
      report);
  for (const int share : counts.branch_share) Mix({share}, report);
}

void AddDetails(const Sites& sites, PassReport& report) {
  Snapshot& snapshot = NewSnapshot(sites.width, sites.height, report);
  for (const Site& site : sites.sites) {
    Mix({site.box.x, site.box.y, site.box.width, site.box.height, site.district}, report);
    snapshot.boxes.push_back({site.box, "site"});
  }
  for (const Candidate& candidate : sites.candidates) {
    Mix({candidate.width, candidate.weight}, report);
    for (const Point at : candidate.route) Mix({at.x, at.y}, report);
    snapshot.lines.push_back({candidate.route, "candidate"});
  }
}

void AddDetails(const Draft& draft, PassReport& report) {
  const Sites& sites = draft.sites();
  Snapshot& snapshot = NewSnapshot(sites.width, sites.height, report);
  for (const SiteId id : sites.sites.ids()) {
    const RoomId room = draft.RoomAt(id);
    Snapshot::Box& box = snapshot.boxes.emplace_back(Snapshot::Box{sites.sites[id].box, "site"});
    if (!room.valid()) continue;
    box.kind = draft.facts().OnPath(room) ? "path" : "branch";
    box.label = draft.RoleOf(room).name;
    Mix({id.index(), room.index()}, report);
    Mix(box.label, report);
  }
  for (const LinkId id : draft.links().ids()) {
    const Candidate& candidate = sites.candidates[draft.links()[id].candidate];
    Mix({draft.links()[id].candidate.index(), draft.facts().links[id].traits}, report);
    Polyline points = candidate.route;
    points.insert(points.begin(), sites.sites[candidate.sites[0]].center);
    points.push_back(sites.sites[candidate.sites[1]].center);
    snapshot.lines.push_back({std::move(points), KindOf(id, draft)});
  }
  for (const DraftLock& lock : draft.locks()) {
    Mix({lock.link.index(), draft.keys()[lock.key].room.index()}, report);
  }
}

void AddDetails(const Canvas& canvas, PassReport& report) {
  Mix(canvas.tiles, report);
  NewSnapshot(canvas.width, canvas.height, report).tiles = canvas.tiles;
}

// The dungeon that follows is its own drawing.
void AddDetails(const Dungeon& dungeon, PassReport& report) {
  for (const Entity& entity : dungeon.entities) {
    Mix({entity.position.x, entity.position.y, entity.group}, report);
    Mix(entity.name, report);
  }
  Mix(dungeon.digest, report);
}

}  // namespace undercroft
