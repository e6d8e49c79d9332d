// What makes a flow unfit, once its names are known.
#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/flow_faults.h"
#include "core/formats/recipe/sections/flow_settings.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/gates/flow_puzzle.h"
#include "core/layout/screens/flow_cells.h"

namespace undercroft {
namespace {

class FlowChecker {
 public:
  FlowChecker(const Fields& top, const Recipe& recipe, const Flow& flow)
      : top_(top), fields_(top.At("flows").At(flow.name)), recipe_(recipe), flow_(flow) {}

  void CheckAlone() const {
    CheckLinks();
    CheckCopies();
    for (int key = 0; key < Count(flow_.keys) && !top_.failed(); ++key) CheckKey(key);
  }

  // Only a flow that is in use must suit the layout and the settings of its keys.
  void CheckAsWholeDungeon() const {
    if (recipe_.map.layout == Layout::kScreens) CheckOnScreens();
    const int rooms =
        PuzzleOf(recipe_, flow_).rooms + recipe_.branches.rooms.value_or(Bounds{0, 0}).max;
    if (rooms > kMostFlowRooms) {
      top_.At("branches")
          .At("rooms")
          .Fail(absl::StrCat("with the flow ", Quoted(flow_.name), ", that is ", rooms,
                             " rooms, past the limit of ", kMostFlowRooms));
    }
    for (int key = 0; key < Count(flow_.keys); ++key) {
      const KeySpec& spec = recipe_.keys[*flow_.keys[key].declared];
      const int doors = DoorsOf(flow_, key);
      if (!spec.doors || doors <= spec.doors->max) continue;
      top_.At("keys").At(spec.name).At("doors").Fail(
          absl::StrCat("the flow ", Quoted(flow_.name), " draws ", doors,
                       " doors for this key; raise it, or remove it with null"));
    }
  }

 private:
  Fields LinkAt(int index) const { return fields_.At("links").ItemAt(index); }
  Fields RoomAt(int room) const { return fields_.At("rooms").At(flow_.rooms[room].name); }
  std::string RoomName(int room) const { return Quoted(flow_.rooms[room].name); }
  std::string KeyName(int key) const { return Quoted(flow_.keys[key].name); }

  static bool NeedsKeys(const FlowLink& link) {
    return !link.keys.empty() || !link.shut_by.empty();
  }
  static bool BarStandsApart(const FlowLink& link) {
    return link.through && link.through->rooms.min > 0 && link.opens_from == link.to;
  }
  // Those on its first link.
  static int GatesOn(const FlowLink& link) {
    const bool locked = NeedsKeys(link) || (link.opens_from && !BarStandsApart(link));
    return (locked ? 1 : 0) + (link.secret ? 1 : 0) + (link.kind == LinkKind::kDrop ? 1 : 0);
  }

  // Empty if its gates can stand together.
  std::string ClashOn(const FlowLink& link) const {
    for (const std::vector<int>* keys : {&link.keys, &link.shut_by}) {
      if (const auto twice = std::ranges::adjacent_find(*keys); twice != keys->end()) {
        return absl::StrCat("names ", KeyName(*twice), " twice; a door takes one of each key");
      }
    }
    for (const int key : link.shut_by) {
      if (KindOf(recipe_, flow_.keys[key]) != KeyKind::kSwitch) {
        return absl::StrCat("is shut by ", KeyName(key),
                            ", which is no switch; declare it under keys with `kind: switch`");
      }
      if (std::ranges::binary_search(link.keys, key)) {
        return absl::StrCat("needs the switch ", KeyName(key), " both on and off; choose one");
      }
    }
    if (link.kind == LinkKind::kDrop && link.opens_from == link.to) {
      return "opens from the foot of its drop, so it can never be passed; remove opens_from";
    }
    if (link.kind == LinkKind::kDoor && GatesOn(link) > 1) {
      return "a door is one gate, so it cannot be both secret and locked; make it a corridor";
    }
    if (link.through && link.through->rooms.min == 0 && link.opens_from == link.to &&
        NeedsKeys(link)) {
      return "its lock and its barred door stand at opposite ends, so its stretch needs at least "
             "1 room";
    }
    return "";
  }

  void CheckLinks() const {
    std::set<std::pair<int, int>> joined;
    for (int index = 0; index < Count(flow_.links) && !top_.failed(); ++index) {
      const FlowLink& link = flow_.links[index];
      const Fields at = LinkAt(index);
      const bool direct = !link.through || link.through->rooms.min == 0;
      if (link.from == link.to) {
        at.Fail(absl::StrCat("joins ", RoomName(link.from),
                             " to itself; for a loop, draw another room on it"));
      } else if (direct && !joined.insert(std::minmax(link.from, link.to)).second) {
        at.Fail(absl::StrCat("an earlier link also joins ", RoomName(link.from), " and ",
                             RoomName(link.to),
                             "; remove one, or give it a stretch of at least 1 room"));
      } else if (link.through && !link.through->production.valid() && !flow_.spliced) {
        at.At("through").Fail("needs \"production\", which proposes the roles of its rooms");
      } else if (const std::string clash = ClashOn(link); !clash.empty()) {
        at.Fail(clash);
      }
    }
  }

  void CheckOnScreens() const {
    for (int index = 0; index < Count(flow_.links); ++index) {
      if (GatesOn(flow_.links[index]) > 1) {
        LinkAt(index).Fail(
            "with map.layout: screens a link is one tile, so it can be only one of locked, secret "
            "and a drop; put a room between them");
      } else if (flow_.links[index].kind == LinkKind::kCorridor) {
        LinkAt(index).At("kind").Fail("map.layout: screens has no corridors; remove this");
      }
    }
  }

  void CheckCopies() const {
    int copies = 0;
    std::vector<bool> held(flow_.keys.size());
    for (int room = 0; room < Count(flow_.rooms) && !top_.failed(); ++room) {
      const std::vector<int>& holds = flow_.rooms[room].holds;
      const Fields at = RoomAt(room).At("holds");
      copies += Count(holds);
      if (copies > kMaxKeys) {
        return at.Fail(absl::StrCat("past the limit of ", kMaxKeys, " keys and levers in a flow"));
      }
      for (const int key : holds) {
        if (held[key] && !flow_.keys[key].declared) {
          at.Fail(absl::StrCat(KeyName(key), " is held twice, but a flow's own key has one copy"));
        } else if (KindOf(recipe_, flow_.keys[key]) != KeyKind::kSpent &&
                   std::ranges::count(holds, key) > 1) {
          at.Fail(absl::StrCat("names ", KeyName(key), " twice, but only a spent key has copies"));
        }
        held[key] = true;
      }
    }
  }

  void CheckKey(int key) const {
    const auto home = std::ranges::find_if(
        flow_.rooms, [&](const FlowRoom& room) { return std::ranges::count(room.holds, key) > 0; });
    const auto door =
        std::ranges::find_if(flow_.links, [&](const FlowLink& link) { return Bars(key, link); });
    const std::optional<int> declared = flow_.keys[key].declared;
    if (home == flow_.rooms.end()) {
      LinkAt(static_cast<int>(door - flow_.links.begin()))
          .Fail(absl::StrCat("no room holds ", KeyName(key), "; add it to a room's `holds`"));
    } else if (door == flow_.links.end() && !(declared && recipe_.keys[*declared].doors)) {
      fields_.At("rooms")
          .At(home->name)
          .At("holds")
          .Fail(absl::StrCat(
              "no link needs ", KeyName(key), "; add it to a link's `keys`",
              declared ? ", or set its `doors` to have them placed" : ", or remove it"));
    }
  }

  const Fields& top_;
  const Fields fields_;
  const Recipe& recipe_;
  const Flow& flow_;
};

}  // namespace

void CheckFlows(const Fields& top, const Recipe& recipe) {
  for (const Flow& flow : recipe.flows) {
    if (!top.failed()) FlowChecker(top, recipe, flow).CheckAlone();
  }
  if (recipe.path.flows.empty() || top.failed()) return;
  const Fields path = top.At("path");
  if (recipe.path.steps) {
    path.At("steps").Fail(
        "path.flow draws the path; remove this, or lengthen a link with `through`");
  }
  if (!recipe.path.landmarks.empty()) {
    path.At("landmarks").Fail("path.flow draws the path; remove this, and draw those rooms there");
  }
  for (const FlowChoice& choice : recipe.path.flows) {
    FlowChecker(top, recipe, recipe.flows[choice.flow]).CheckAsWholeDungeon();
  }
  if (!top.failed()) CheckSettingsBesideFlow(top, recipe);
}

void ProveFlows(const Fields& top, const Recipe& recipe, WorkMeter& meter) {
  ProofEffort effort;
  for (const Flow& flow : recipe.flows) {
    const std::optional<FlowFault> fault = FindFault(recipe, flow, effort, meter);
    if (meter.cancelled()) return;
    if (!fault) continue;
    const Fields fields = top.At("flows").At(flow.name);
    if (fault->kind == FlowFault::Kind::kStuck && !fault->links.empty()) {
      fields.At("links").ItemAt(fault->links.back()).Fail(fault->message);
    } else if (fault->kind != FlowFault::Kind::kNotPlanar && !fault->rooms.empty()) {
      fields.At("rooms").At(flow.rooms[fault->rooms.front()].name).Fail(fault->message);
    } else {
      fields.Fail(fault->message);
    }
    return;
  }
  for (const FlowChoice& choice : recipe.path.flows) {
    if (top.failed() || recipe.map.layout != Layout::kScreens) return;
    const Flow& flow = recipe.flows[choice.flow];
    const absl::Status fits = CheckFlowFitsScreens(recipe, flow, meter);
    if (!fits.ok()) top.At("flows").At(flow.name).Fail(fits.message());
  }
}

}  // namespace undercroft
