#include "core/model/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <memory>

#include "absl/strings/escaping.h"
#include "core/model/digest_encoder.h"

namespace undercroft {
namespace {

// `encode` is called twice with an encoder. It is inlined whole, so that measuring costs next to
// nothing and writing needs no checks.
template <typename Encode>
[[gnu::flatten]] std::string Hash(Encode encode) {
  DigestEncoder<false> measure;
  encode(measure);
  const auto bytes = std::make_unique_for_overwrite<char[]>(measure.size());
  DigestEncoder<true> write(bytes.get());
  encode(write);
  XXH128_canonical_t hash;
  XXH128_canonicalFromHash(&hash, XXH3_128bits(bytes.get(), write.size()));
  return absl::BytesToHexString({reinterpret_cast<const char*>(hash.digest), sizeof hash.digest});
}

void EncodeGateSections(const Dungeon& dungeon, auto& out) {
  out.AddSection("keys", [&](auto& section) {
    for (const DeclaredKey& key : dungeon.keys) section.Add(key.name, key.kind);
  });
  out.AddSection("shutBy", [&](auto& section) {
    for (const Link& link : dungeon.links) {
      if (!link.shut_by.empty()) section.Add(link.id, link.shut_by);
    }
  });
  out.AddSection("opensFrom", [&](auto& section) {
    for (const Link& link : dungeon.links) {
      if (link.opens_from != 0) section.Add(link.id, link.opens_from);
    }
  });
  out.AddSection("barsWay", [&](auto& section) {
    for (const Room& room : dungeon.rooms) {
      if (room.bars_way) section.Add(room.id, *room.bars_way);
    }
  });
}

void EncodeLayout(const Dungeon& dungeon, auto& out) {
  out.Add(dungeon.width, dungeon.height, dungeon.tiles, dungeon.owner_runs);
  out.AddList(dungeon.rooms, [&](const Room& room) {
    out.Add(room.id, room.role, room.tags, room.bounds, room.center, room.order, room.tension,
            room.cluster, room.super_room);
  });
  out.AddList(dungeon.links, [&](const Link& link) {
    out.Add(link.id, link.from_room, link.to_room, link.kind, link.secret, link.keys, link.gates,
            link.path, link.width);
  });
  out.Add(dungeon.critical_path);
  out.AddList(dungeon.clusters, [&](const Cluster& cluster) {
    out.Add(cluster.id, cluster.kind, cluster.bounds, cluster.margin, cluster.fog);
  });
  out.AddList(dungeon.solution,
              [&](const SolutionStep& step) { out.Add(step.key, step.room, step.opens); });
  const Gameplay& play = dungeon.gameplay;
  out.Add(dungeon.spawn_tiles, dungeon.exit_point, play.fog);
  out.AddList(play.quests, [&](const Quest& quest) { out.Add(quest.name, quest.steps); });
  out.AddList(play.skills, [&](const Skill& skill) { out.Add(skill.name, skill.charges); });
  out.AddList(play.interactions, [&](const Interaction& each) {
    out.Add(each.room, each.entity, each.quest, each.step, each.skill, each.needs, each.effects,
            each.repeat);
  });
  for (const Entity& entity : dungeon.entities) {
    if (entity.category != Category::kKey && entity.category != Category::kQuest) continue;
    out.Add(entity.id, entity.category, entity.name, entity.room, entity.position);
  }
  EncodeGateSections(dungeon, out);
  out.AddSection("flow", [&](auto& section) {
    for (const Room& room : dungeon.rooms) {
      if (!room.flow.empty() || !room.name.empty()) section.Add(room.id, room.flow, room.name);
    }
  });
  out.AddSection("entryPoint", [&](auto& section) {
    const bool usual =
        !dungeon.spawn_tiles.empty() && dungeon.entry_point == dungeon.spawn_tiles[0];
    if (dungeon.entry_point && !usual) section.Add(*dungeon.entry_point);
  });
}

void EncodeRest(const Dungeon& dungeon, const std::string& layout_digest, auto& out) {
  out.Add(layout_digest);
  out.AddList(dungeon.rooms, [&](const Room& room) {
    const Encounter& fight = room.encounter;
    out.Add(room.shape, room.prefab, room.quarter_turns, room.mirrored, fight.tactic, fight.level,
            fight.budget, fight.spent, room.properties);
  });
  out.AddList(dungeon.clusters, [&](const Cluster& cluster) { out.Add(cluster.properties); });
  out.AddList(dungeon.entities, [&](const Entity& entity) {
    out.Add(entity.id, entity.category, entity.name, entity.room, entity.position, entity.group,
            entity.properties);
  });
  const Gameplay& play = dungeon.gameplay;
  out.AddList(play.quests,
              [&](const Quest& quest) { out.Add(quest.description, quest.properties); });
  out.AddList(play.skills, [&](const Skill& skill) { out.Add(skill.description); });
  out.AddSection("terrains", [&](auto& section) {
    for (const Terrain& terrain : dungeon.terrains) {
      section.Add(terrain.name, absl::string_view(&terrain.tile, 1), terrain.color,
                  terrain.properties);
    }
  });
  out.AddSection("terrainRuns", [&](auto& section) {
    if (!dungeon.terrain_runs.empty()) section.Add(dungeon.terrain_runs);
  });
  out.AddSection("run", [&](auto& section) {
    if (dungeon.floor == 0 && dungeon.floors == 0 && dungeon.origin == Point()) return;
    section.Add(dungeon.floor, dungeon.floors, dungeon.origin);
  });
}

}  // namespace

Digests ComputeDigests(const Dungeon& dungeon) {
  Digests digests;
  digests.layout_digest = Hash([&](auto& out) { EncodeLayout(dungeon, out); });
  digests.digest = Hash([&](auto& out) { EncodeRest(dungeon, digests.layout_digest, out); });
  return digests;
}

}  // namespace undercroft
