// Drawn graphs, and the choice of one as the whole dungeon.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

constexpr int kMostFlows = 64;
constexpr int kMostLinks = 2 * kMostFlowRooms;
constexpr int kLongestStretch = 64;
constexpr int kNone = -1;

// kOpen stands for a kind that is left to the layout.
constexpr Named<LinkKind> kDrawnKinds[] = {
    {LinkKind::kDoor, "door"}, {LinkKind::kCorridor, "corridor"}, {LinkKind::kDrop, "drop"}};

// A room and a link as they are written, with their names not yet looked up.
struct WrittenRoom {
  RoleId role;
  std::vector<std::string> holds;
};

struct WrittenLink {
  FlowLink link;
  std::string from;
  std::string to;
  std::string opens_from;
  std::vector<std::string> keys;
  std::vector<std::string> shut_by;
};

struct WrittenFlow {
  std::map<std::string, WrittenRoom> rooms;
  std::vector<WrittenLink> links;
};

void ReadRoom(Fields& fields, WrittenRoom& room) {
  fields.Description();
  fields.Name("role", room.role, kRoleNames, "Its role. `in` and `out` have none.");
  fields.Strings("holds", room.holds,
                 "The keys and levers in it. Name a spent key once for each copy.");
}

void ReadLink(Fields& fields, WrittenLink& written) {
  FlowLink& link = written.link;
  fields.Description();
  fields.String("from", written.from, "A room of this flow.").Required();
  fields.String("to", written.to, "Another room of this flow.").Required();
  LinkKind kind = LinkKind::kOpen;
  if (fields.Word("kind", kind, kDrawnKinds, "A drop leads one way. Default: a door or a corridor.")
          .given()) {
    link.kind = kind;
  }
  fields.Flag("secret", link.secret, "It is hidden until it is found.");
  fields.Strings("keys", written.keys, "The keys that it needs, and the switches that must be on.");
  fields.Strings("shut_by", written.shut_by, "The switches that must be off.");
  fields.String("opens_from", written.opens_from,
                "One of its two rooms. It is barred until it is opened from there.");
  Stretch stretch;
  const auto read_stretch = [&](Fields& through) {
    through.Range("rooms", stretch.rooms, {0, kLongestStretch}, "How many there are.").Required();
    through.Name("production", stretch.production, kProductionNames,
                 "Proposes their roles. Default, in a spliced flow: that of its place.");
  };
  if (fields.Group("through", "Generated rooms that stand along it.", read_stretch).given()) {
    link.through = stretch;
  }
}

template <typename Items>
std::vector<std::string> NamesOf(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

// In a table that is sorted by name; kNone if it is not there.
template <typename Item>
int PlaceOf(const std::vector<Item>& items, const std::string& name) {
  const auto found = std::ranges::lower_bound(items, name, {}, &Item::name);
  return found != items.end() && found->name == name ? static_cast<int>(found - items.begin())
                                                     : kNone;
}

// Looks up the names of one flow.
class FlowBuilder {
 public:
  FlowBuilder(const Fields& fields, const Recipe& recipe, Flow& flow)
      : fields_(fields), recipe_(recipe), flow_(flow) {}

  void Build(WrittenFlow written) {
    CheckSize(written);
    if (fields_.failed()) return;
    FindKind(written);
    ListKeys(written);
    for (const auto& [name, room] : written.rooms) AddRoom(name, room);
    for (const WrittenLink& link : written.links) AddLink(link);
    flow_.first = flow_.spliced ? EndNamed("in") : EndWithRole(recipe_.entry);
    flow_.last = flow_.spliced ? EndNamed("out") : EndWithRole(recipe_.exit);
  }

 private:
  void CheckSize(const WrittenFlow& written) const {
    int rooms = Count(written.rooms);
    for (const WrittenLink& each : written.links) {
      rooms += each.link.through ? each.link.through->rooms.max : 0;
    }
    if (Count(written.links) > kMostLinks) {
      fields_.At("links").Fail(
          absl::StrCat(written.links.size(), " links are past the limit of ", kMostLinks));
    } else if (rooms > kMostFlowRooms) {
      fields_.Fail(absl::StrCat("with its stretches at their longest it has ", rooms,
                                " rooms, past the limit of ", kMostFlowRooms));
    }
  }

  static bool IsEndOfSplice(const std::string& name) { return name == "in" || name == "out"; }

  // A flow with no entry and no exit is spliced if it speaks of `in` or `out`, which need not be
  // listed.
  void FindKind(WrittenFlow& written) {
    for (const auto& [name, room] : written.rooms) {
      if (room.role == recipe_.entry || room.role == recipe_.exit) return;
    }
    for (const WrittenLink& link : written.links) {
      for (const std::string& name : {link.from, link.to}) {
        if (!IsEndOfSplice(name)) continue;
        written.rooms.try_emplace(name);
        flow_.spliced = true;
      }
    }
  }

  void ListKeys(const WrittenFlow& written) {
    std::set<std::string> names;
    for (const auto& [name, room] : written.rooms)
      names.insert(room.holds.begin(), room.holds.end());
    for (const WrittenLink& link : written.links) {
      names.insert(link.keys.begin(), link.keys.end());
      names.insert(link.shut_by.begin(), link.shut_by.end());
    }
    for (const std::string& name : names) {
      const int declared = PlaceOf(recipe_.keys, name);
      flow_.keys.push_back({name, declared == kNone ? std::nullopt : std::optional(declared)});
    }
  }

  std::vector<int> KeysNamed(const std::vector<std::string>& names, const Fields& at) const {
    std::vector<int> keys;
    keys.reserve(names.size());
    for (const std::string& name : names) {
      keys.push_back(PlaceOf(flow_.keys, name));
      if (flow_.spliced || flow_.keys[keys.back()].declared) continue;
      at.Fail(absl::StrCat(UnknownName("key", name, NamesOf(recipe_.keys)),
                           " (a whole flow's keys are declared, as in keys: {", Shown(name),
                           ": {}})"));
      break;
    }
    std::ranges::sort(keys);
    return keys;
  }

  void AddRoom(const std::string& name, const WrittenRoom& room) {
    if (fields_.failed()) return;
    const Fields at = fields_.At("rooms").At(name);
    const bool of_the_path = flow_.spliced && IsEndOfSplice(name);
    if (name.empty() || name.size() > kMaxNameBytes) {
      at.Fail(absl::StrCat("a name has 1 to ", kMaxNameBytes, " bytes"));
    } else if (of_the_path && room.role.valid()) {
      at.Fail("is a room of the path, which gives it its role; leave the role out");
    } else if (!of_the_path && !room.role.valid()) {
      at.Fail("needs \"role\"");
    }
    flow_.rooms.push_back({name, room.role, KeysNamed(room.holds, at.At("holds"))});
  }

  int RoomNamed(const std::string& name, const Fields& at) const {
    const int room = PlaceOf(flow_.rooms, name);
    if (room == kNone) at.Fail(UnknownName("room", name, NamesOf(flow_.rooms)));
    return room;
  }

  void AddLink(const WrittenLink& written) {
    if (fields_.failed()) return;
    const Fields at = fields_.At("links").ItemAt(Count(flow_.links));
    FlowLink& link = flow_.links.emplace_back(written.link);
    link.from = RoomNamed(written.from, at.At("from"));
    link.to = RoomNamed(written.to, at.At("to"));
    link.keys = KeysNamed(written.keys, at.At("keys"));
    link.shut_by = KeysNamed(written.shut_by, at.At("shut_by"));
    if (!at.At("opens_from").given()) return;
    link.opens_from = written.opens_from == written.from ? link.from : link.to;
    if (written.opens_from == written.from || written.opens_from == written.to) return;
    at.At("opens_from")
        .Fail(absl::StrCat(Quoted(written.opens_from), " is no end of this link; write ",
                           Quoted(written.from), " or ", Quoted(written.to)));
  }

  int EndNamed(const std::string& name) const {
    const int room = PlaceOf(flow_.rooms, name);
    if (room == kNone) {
      fields_.Fail(absl::StrCat("no link names ", Quoted(name),
                                R"(; a flow that is spliced in leads from "in" to "out")"));
    }
    return room;
  }

  int EndWithRole(RoleId role) const {
    const std::string name = Quoted(recipe_.roles[role].name);
    int end = kNone;
    for (int room = 0; room < Count(flow_.rooms); ++room) {
      if (flow_.rooms[room].role != role) continue;
      if (end != kNone) {
        fields_.At("rooms")
            .At(flow_.rooms[room].name)
            .Fail(absl::StrCat(Quoted(flow_.rooms[end].name), " also has the role ", name,
                               ", and a dungeon has one; give either another role"));
      }
      end = room;
    }
    if (end == kNone) {
      fields_.At("rooms").Fail(absl::StrCat(
          "no room has the role ", name,
          R"(. A whole dungeon has one entry and one exit; a flow that is spliced in links "in" to "out")"));
    }
    return end;
  }

  const Fields& fields_;
  const Recipe& recipe_;
  Flow& flow_;
};

// Returns its weight.
int ReadFlow(const std::string& name, Fields& fields, Recipe& recipe) {
  WrittenFlow written;
  int weight = 1;
  fields.Description();
  fields.Int("weight", weight, kWeights,
             "How often it is drawn, where path.flow lists several. 0 is never.");
  const auto read_room = [&](const std::string& room_name, Fields& item) {
    const auto read = [&](Fields& room) { ReadRoom(room, written.rooms[room_name]); };
    item.Group(kItself, "A role, or a map.", read).ShortFor({"role"});
  };
  fields.Each("rooms", "Its rooms, by name.", read_room).AtMost(kMostFlowRooms);
  const auto read_link = [&](Fields& item) {
    const auto read = [&](Fields& link) { ReadLink(link, written.links.emplace_back()); };
    item.Group(kItself, "A pair of rooms, or a map.", read).ShortFor({"from", "to"});
  };
  fields.List("links", "What joins them.", read_link).Required().NotEmpty();
  Flow& flow = recipe.flows.emplace_back(Flow{name});
  if (fields.reading() && !fields.failed()) {
    FlowBuilder(fields, recipe, flow).Build(std::move(written));
  }
  return weight;
}

void ReadChoice(Fields& path, const IdVector<FlowId, int>& weights, Recipe& recipe) {
  std::vector<FlowId> listed;
  path.Names("flow", listed, kFlowNames,
             "The flow that is the whole dungeon, or several to draw from by their weights.")
      .NotEmpty();
  if (listed.empty() || path.failed()) return;
  const Fields at = path.At("flow");
  std::ranges::sort(listed);
  for (const FlowId id : listed) {
    const Flow& flow = recipe.flows[id];
    if (flow.spliced) {
      at.Fail(absl::StrCat(Quoted(flow.name), R"( leads from "in" to "out", so it is for a )",
                           "production to splice in; a whole dungeon has an entry and an exit"));
    } else if (std::ranges::count(listed, id) > 1) {
      at.Fail(absl::StrCat("repeated name ", Quoted(flow.name), "; give that flow a weight"));
    }
    if (weights[id] > 0) recipe.path.flows.push_back({id, weights[id]});
  }
  if (recipe.path.flows.empty()) at.Fail("needs a flow with a weight above 0");
}

}  // namespace

void ReadFlows(Fields& top, Recipe& recipe) {
  IdVector<FlowId, int> weights;
  const auto read = [&](const std::string& name, Fields& fields) {
    weights.Add(ReadFlow(name, fields, recipe));
    if (recipe.flows.back().spliced && fields.At("weight").given()) {
      fields.At("weight").Fail("a spliced flow takes the weight of the option that proposes it");
    }
  };
  top.Each("flows", "Drawn graphs: whole dungeons, or patterns for productions to splice in.", read)
      .Declares(kFlowNames)
      .AtMost(kMostFlows);
  top.Group("path", "", [&](Fields& path) { ReadChoice(path, weights, recipe); });
}

}  // namespace undercroft
