// The table of measures. measure.h says what each member means.
#include <array>

#include "core/rules/measure.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

constexpr Bounds kAmounts = {0, 1'000'000};

Reading ReadOne(const Rule& /*rule*/, const RuleReader& /*reader*/, RoomId /*room*/) {
  return Exactly(1);
}

// No branch room can be one that the selector picks, or make another room one.
Payer PayerFor(const Selector& selector) {
  return PathOnly(selector) && !selector.near ? Payer::kPath : Payer::kBranches;
}

constexpr auto kMeasures = std::to_array<Measure>({
    {
        .name = "count",
        .help = "How many rooms are selected.",
        .limits = kAmounts,
        .per = Per::kDungeon,
        .arguments = kTakesPer,
        .read = ReadOne,
        .inputs = 0,
        .read_group = ReadRoomCount,
        .payer = [](const Rule& rule, const Recipe&) { return PayerFor(rule.rooms); },
        .amount = Amount::kRooms,
        .branch_rooms = [](Bounds all, int path) { return Bounds{all.min - path, all.max - path}; },
    },
    {
        .name = "content",
        .help = "Entities in the selected rooms.",
        .limits = kAmounts,
        .per = Per::kRoom,
        .arguments = kTakesEntities | kTakesPer,
        .read = ReadContent,
        .inputs = kReadsEntities | kReadsRoles,
        .read_group = ReadGroupContent,
        .payer =
            [](const Rule& rule, const Recipe& recipe) {
              return CountsOnlyKeys(rule.content, recipe) ? Payer::kLocks : PayerFor(rule.rooms);
            },
        .amount = Amount::kEntities,
    },
    {
        .name = "branch_ratio",
        .help = "Percent of the selected rooms that are off the path.",
        .limits = kPercent,
        .per = Per::kDungeon,
        .arguments = 0,
        .read = ReadOne,
        .inputs = 0,
        .read_group = ReadBranchRatio,
        .ratio_debt = BranchRatioDebt,
        .excess_is_debt = true,
        .branch_rooms = BranchRoomsForRatio,
    },
    {
        .name = "reversals",
        .help = "Selected path rooms where the heading turns by more than 90 degrees.",
        .limits = kAmounts,
        .per = Per::kDungeon,
        .arguments = 0,
        .read = ReadReversal,
        .inputs = kReadsHeading,
        .payer = [](const Rule& rule,
                    const Recipe&) { return rule.rooms.near ? Payer::kBranches : Payer::kPath; },
        .amount = Amount::kReversals,
    },
    {
        .name = "distance",
        .help =
            "For each room: links to the nearest other room that `to` selects; endless if none.",
        .limits = kAmounts,
        .per = Per::kRoom,
        .arguments = kTakesTarget,
        .read = ReadDistance,
        .inputs = kReadsWalks | kReadsRoles,
        .payer = [](const Rule& rule, const Recipe&) { return PayerFor(rule.to); },
        .excess_is_debt = true,
        .amount = Amount::kDistance,
    },
    {
        .name = "exits",
        .help = "For each room: its links.",
        .limits = kAmounts,
        .per = Per::kRoom,
        .arguments = kTakesLinks,
        .read = ReadExits,
        .inputs = kReadsLinks,
        .payer =
            [](const Rule& rule, const Recipe&) {
              return rule.links == kLockedTrait ? Payer::kLocks : Payer::kBranches;
            },
        .amount = Amount::kExits,
    },
    {
        .name = "tension",
        .help = "For each room: its tension.",
        .limits = kPercent,
        .per = Per::kRoom,
        .arguments = 0,
        .read = ReadTension,
        .inputs = kReadsRoles,
        .amount = Amount::kTension,
    },
    {
        .name = "crowding",
        .help = "For each room: other rooms whose centre is within `radius` tiles.",
        .limits = kAmounts,
        .per = Per::kRoom,
        .arguments = kTakesRadius,
        .read = ReadCrowding,
        .inputs = kReadsNearbyRooms,
        .amount = Amount::kNeighbours,
        // Rooms bunch, so their average must stay near three quarters of the maximum.
        .rooms_borne = [](int64_t max) { return 50 + 75 * max; },
    },
    {
        .name = "walk_to_nearby",
        .help = "For each room: the most links to any room whose centre is within `radius` tiles.",
        .limits = kAmounts,
        .per = Per::kRoom,
        .arguments = kTakesRadius,
        .read = ReadWalkToNearby,
        .inputs = kReadsNearbyRooms | kReadsWalks,
        // The ground that a walk can cover grows with the square of its length.
        .rooms_borne = [](int64_t max) { return 30 + 16 * max * max; },
    },
    {
        .name = "turns",
        .help = "For each link of each room: the most bends over 45 degrees within `window` tiles.",
        .limits = kAmounts,
        .per = Per::kRoom,
        .arguments = kTakesWindow,
        .read = ReadTurns,
        .inputs = kReadsRoutes,
        .amount = Amount::kBends,
    },
});

}  // namespace

absl::Span<const Measure> Measures() { return kMeasures; }

const Measure* FindMeasure(absl::string_view name) {
  for (const Measure& measure : kMeasures) {
    if (measure.name == name) return &measure;
  }
  return nullptr;
}

}  // namespace undercroft
