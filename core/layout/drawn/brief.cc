#include "core/layout/drawn/brief.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/fit.h"
#include "core/layout/needs.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// Sockets beyond one for each link. With fewer, links must go round the room to reach theirs.
constexpr int kSpareSockets = 3;
// Tiles of wall for each link past one to a side, so that a hub's neighbours can stand round it.
constexpr int kHubWallPerLink = 5;
// Past one door to a side, each needs wall for the whole room behind it.
constexpr int kSocketsPerDoor = 3;
// This percent of rooms are half as large again, as the grid's plots of several cells are.
constexpr int kLargePercent = 15;

int Squeezed(int rolled, int least, int squeeze) {
  return least + (rolled - least) * (kFullSqueeze - squeeze) / kFullSqueeze;
}

// The tile of ground nearest to the pose's middle, off its edge.
std::optional<Point> CenterOf(const PrefabPose& pose) {
  const Point middle = Rect{0, 0, pose.width, pose.height}.center();
  std::optional<Point> best;
  for (int y = 1; y < pose.height - 1; ++y) {
    for (int x = 1; x < pose.width - 1; ++x) {
      if (!pose.ground.Has({x, y})) continue;
      if (!best || Manhattan({x, y}, middle) < Manhattan(*best, middle)) best = Point{x, y};
    }
  }
  return best;
}

class RoomRoller {
 public:
  RoomRoller(const DrawnRoom& drawn, int squeeze, Random& random, RoomBrief& room, Brief& brief,
             IdVector<PrefabId, int>& uses)
      : recipe_(*brief.recipe),
        built_(recipe_.roles[drawn.role].architecture),
        drawn_(drawn),
        squeeze_(squeeze),
        random_(random),
        room_(room),
        brief_(brief),
        uses_(uses) {}

  absl::Status Roll() {
    room_.role = drawn_.role;
    room_.widest = recipe_.corridors.width.min;
    for (const int link : room_.links) {
      room_.widest = std::max(room_.widest, brief_.links[link].width);
    }
    if (built_.only_prefabs()) {
      do {
        if (RollExactPrefab(built_.prefabs)) return absl::OkStatus();
      } while (Narrow());
    }
    const PrefabId prefab = DrawPrefab(recipe_.architecture, built_, random_);
    if (!built_.only_prefabs() && squeeze_ == 0 &&
        std::ranges::count(built_.large_prefabs, prefab) > 0 &&
        RollExactPrefab(built_.large_prefabs)) {
      return absl::OkStatus();
    }
    RollSize(prefab.valid() ? recipe_.architecture.prefabs[prefab].box : BoxSize());
    while (!HasSockets(room_.most, Count(room_.links)) && Narrow()) {
    }
    if (!built_.only_prefabs()) {
      while (room_.widest + 2 > NarrowestSide(recipe_, room_.role) && Narrow()) {
      }
    }
    // A box is a tile wider than its links each side, even where the room is not.
    room_.most = Larger(room_.most, {room_.widest + 2, room_.widest + 2});
    if (!HasSockets(room_.most, Count(room_.links))) return TooSmall();
    room_.size = Larger(room_.size, {room_.widest + 2, room_.widest + 2});
    while (Capacity(room_.least) < drawn_.least_capacity && Grow(room_.least)) {
    }
    room_.size = Larger(room_.size, room_.least);
    const int hub_wall = kHubWallPerLink * (Count(room_.links) - Count(kSides));
    const int spare = kSpareSockets + std::max(0, hub_wall) / (room_.widest + 1);
    const int wanted = Count(room_.links) + Squeezed(spare, 0, squeeze_) +
                       kSocketsPerDoor * std::max(0, room_.doors - Count(kSides));
    while (!HasSockets(room_.size, wanted) && Grow(room_.size)) {
    }
    const Rect most = {0, 0, room_.most.width, room_.most.height};
    const Site site = SiteOf({most});
    room_.fussy = SocketsMatter(recipe_.roles[room_.role].architecture, site) ||
                  !PrefabsOn(recipe_, room_.role, site).empty();
    if (room_.fussy) room_.least = room_.most = room_.size;
    return absl::OkStatus();
  }

 private:
  bool Narrow() {
    if (room_.widest == recipe_.corridors.width.min) return false;
    --room_.widest;
    for (const int link : room_.links) {
      brief_.links[link].width = std::min(brief_.links[link].width, room_.widest);
    }
    return true;
  }

  bool HasSockets(BoxSize size, int count) const {
    return Count(AllSockets({{0, 0, size.width, size.height}}, room_.widest)) >= count;
  }

  int Capacity(BoxSize size) const {
    return FloorCapacity(recipe_, room_.role, SiteOf({{0, 0, size.width, size.height}}));
  }

  bool Grow(BoxSize& size) const {
    const bool wider = size.width < room_.most.width;
    const bool taller = size.height < room_.most.height;
    if (!wider && !taller) return false;
    ++(wider && (!taller || size.width <= size.height) ? size.width : size.height);
    return true;
  }

  // Those that have a socket for each link.
  std::vector<ExactPose> PosesOf(const Prefab& prefab) const {
    std::vector<ExactPose> poses;
    for (const PrefabPose& pose : prefab.poses) {
      const std::optional<Point> center = CenterOf(pose);
      if (!center) continue;
      const ExactPose exact = ExactPoseOf(pose, *center);
      const Stand stand = {{0, 0, pose.width, pose.height}, &exact};
      const std::vector<Socket> sockets = AllSockets(stand, room_.widest);
      if (Count(sockets) >= Count(room_.links) &&
          RoleFits(recipe_, room_.role, SiteOf(stand), absl::MakeSpan(sockets).subspan(0, 1)) &&
          FloorCapacity(recipe_, room_.role, SiteOf(stand)) >= drawn_.least_capacity) {
        poses.push_back(exact);
      }
    }
    return poses;
  }

  bool RollExactPrefab(absl::Span<const PrefabId> choices) {
    const auto& prefabs = recipe_.architecture.prefabs;
    absl::InlinedVector<PrefabId, 8> left(choices.begin(), choices.end());
    PrefabId id;
    while (room_.poses.empty()) {
      if (left.empty()) return false;
      id = TakeLeastUsed(recipe_.architecture, uses_, left, random_);
      if (uses_[id] < prefabs[id].max_uses) room_.poses = PosesOf(prefabs[id]);
    }
    ++uses_[id];
    random_.Shuffle(room_.poses);
    room_.size = {room_.poses[0].pose->width, room_.poses[0].pose->height};
    room_.least = room_.most = room_.size;
    // A door cannot reach a socket that is set back.
    room_.fussy = room_.doors > 0;
    return true;
  }

  // Tiles across an ordinary room.
  Bounds UsualSides() const {
    const auto& kinds = recipe_.cluster_kinds;
    if (recipe_.map.layout == Layout::kClusters && !kinds.empty()) {
      return kinds.front().room_size;  // The planner gives every kind that of the one in use.
    }
    return {recipe_.map.cell * 3 / 4, recipe_.map.cell * 3 / 2};
  }

  void RollSize(BoxSize prefab_box) {
    room_.least = {built_.width.min, built_.height.min};
    room_.most = {built_.width.max, built_.height.max};
    room_.size = prefab_box;
    if (built_.only_prefabs()) {
      room_.most = {recipe_.architecture.longest_box, recipe_.architecture.longest_box};
    } else {
      const Bounds usual = UsualSides();
      const int halves = random_.Chance(kLargePercent) ? 3 : 2;
      const auto roll = [&](Bounds allowed) {
        const int low = std::max(allowed.min, usual.min * halves / 2);
        return random_.Between(low, low + usual.max - usual.min);
      };
      room_.size.width = std::max(room_.size.width, roll(built_.width));
      room_.size.height = std::max(room_.size.height, roll(built_.height));
    }
    room_.size = Larger(Smaller(room_.size, room_.most), room_.least);
    room_.size = {Squeezed(room_.size.width, room_.least.width, squeeze_),
                  Squeezed(room_.size.height, room_.least.height, squeeze_)};
  }

  absl::Status TooSmall() const {
    const Rect box = {0, 0, room_.most.width, room_.most.height};
    return absl::InvalidArgumentError(absl::StrCat(
        NameOf(recipe_, drawn_), " has ", room_.links.size(), " links, but its largest size has ",
        "wall for only ", AllSockets({box}, room_.widest).size(), " of width ", room_.widest,
        "; raise roles.", recipe_.roles[room_.role].name,
        ".size, lower corridors.width or give it fewer links"));
  }

  const Recipe& recipe_;
  const RoleArchitecture& built_;
  const DrawnRoom& drawn_;
  int squeeze_;
  Random& random_;
  RoomBrief& room_;
  Brief& brief_;
  IdVector<PrefabId, int>& uses_;  // By the rooms before this one.
};

}  // namespace

int Brief::Apart(int a, int b) const {
  int apart = kEndless;
  for (const int link : rooms[a].links) {
    if (links[link].Across(a) == b) apart = std::min(apart, links[link].apart);
  }
  if (apart < kEndless) return apart;
  // Two rooms with doors to a third have little choice but to stand close.
  return rooms[a].doors > 0 && rooms[b].doors > 0 ? kMaxDoorDepth : spacing;
}

absl::StatusOr<Brief> RollBrief(const Recipe& recipe, const DrawnGraph& graph, int squeeze,
                                Random& random) {
  const Bounds widths = recipe.corridors.width;
  Brief brief = {&recipe, std::vector<RoomBrief>(graph.rooms.size())};
  const int spacing = std::max(recipe.map.spacing, widths.max + 2);
  brief.spacing = brief.most_apart = Squeezed(spacing, kMaxDoorDepth, squeeze);
  brief.space = {recipe.map.width.value_or(kMaxMapSide) - 2,
                 recipe.map.height.value_or(kMaxMapSide) - 2};
  for (const Rule& rule : recipe.rules) {
    if (Limits(rule, Amount::kBends)) brief.turn_rules.push_back(&rule);
  }
  for (const DrawnLink& drawn : graph.links) {
    LinkBrief link = {drawn.rooms, drawn.join,
                      Squeezed(random.Within(widths), widths.min, squeeze)};
    // Gates in a corridor have a row of floor between them.
    link.apart = link.wants_door() ? kMaxDoorDepth : std::max(brief.spacing, 2 * drawn.gates - 1);
    brief.most_apart = std::max(brief.most_apart, link.apart);
    for (const int room : link.rooms) {
      brief.rooms[room].links.push_back(Count(brief.links));
      if (link.join == DrawnJoin::kDoor) ++brief.rooms[room].doors;
    }
    brief.links.push_back(link);
  }
  IdVector<PrefabId, int> uses(recipe.architecture.prefabs.size());
  for (int room = 0; room < Count(brief.rooms); ++room) {
    UC_RETURN_IF_ERROR(
        RoomRoller(graph.rooms[room], squeeze, random, brief.rooms[room], brief, uses).Roll());
  }
  return brief;
}

std::string NameOf(const Recipe& recipe, const DrawnRoom& room) {
  if (room.name.empty()) return absl::StrCat("a room of role ", recipe.roles[room.role].name);
  return absl::StrCat("room ", room.name);
}

}  // namespace undercroft
