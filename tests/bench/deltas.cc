// How large the changes to a view are, and what a step costs late in a large dungeon.
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/base/walk.h"
#include "core/formats/messages/play.h"
#include "core/play/enter_room.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

constexpr int kTours = 5;
constexpr int kSteps = 40;  // At each end of a tour.

// The first exit on the way to the nearest room that has not been entered, or 0.
ExitId NextExit(const Playable& playable, const Progress& progress) {
  const KeySet keys = HoldingsOf(playable, progress).keys();
  std::vector<ExitId> first(playable.dungeon().rooms.size() + 1);
  Walk<OwnerId> walk(first.size());
  walk.Reach(progress.actors[0].room);
  ExitId found = 0;
  walk.Run([&](OwnerId room) {
    if (!Has(progress.entered_rooms, room)) found = first[room];
    for (const ExitId exit : playable.ExitsOf(room)) {
      if (Shows(playable, progress, exit) &&
          StateOf(playable, progress, keys, exit) == ExitState::kOpen &&
          walk.Reach(playable.End(exit))) {
        first[playable.End(exit)] = first[room] != 0 ? first[room] : exit;
      }
    }
    return found == 0;
  });
  return found;
}

struct Discovery {
  v1::Progress before;
  OwnerId room = 0;
};

// One actor enters and searches every room.
struct Tour {
  Tour(const Recipe& recipe, int seed) : playable(Must(Generate(recipe, absl::StrCat(seed)))) {
    Progress progress;
    const auto act = [&](const Action& action) {
      v1::ViewDelta delta;
      ToMessage(*Must(EnterRoom(playable, "bench", action, progress, true)).view_delta, delta);
      delta_bytes += delta.ByteSizeLong();
    };
    act(JoinAction{});
    act(SearchAction{});
    while (const ExitId exit = NextExit(playable, progress)) {
      const OwnerId room = playable.End(exit);
      const bool discovers = !Has(progress.entered_rooms, room);
      if (discovers) ToMessage(progress, discoveries.emplace_back(Discovery{{}, room}).before);
      act(EnterAction{.id = room});
      if (discovers) act(SearchAction{});
    }
    v1::PlayerView view;
    ToMessage(Must(GetPlayerView(playable, progress)), view);
    view_bytes = view.ByteSizeLong();
  }

  // All that the service does for a step. The room 0 is refused, which leaves only the reading,
  // checking and writing of the progress.
  void Step(const v1::Progress& before, OwnerId room) const {
    Progress progress = FromMessage(before);
    v1::EnterRoomResponse reply;
    ToMessage(Must(EnterRoom(playable, "bench", EnterAction{.id = room}, progress, true)), reply);
    ToMessage(progress, *reply.mutable_progress());
  }

  Playable playable;
  std::vector<Discovery> discoveries;
  size_t delta_bytes = 0;
  size_t view_bytes = 0;
};

}  // namespace

void MeasureDeltas() {
  std::vector<Tour> tours;
  for (const int rooms : {40, 400}) {
    const Recipe recipe = LoadBuiltIn("crypt", WithRooms(rooms));
    tours.clear();
    double deltas = 0;
    double views = 0;
    for (int seed = 1; seed <= kTours; ++seed) {
      deltas += tours.emplace_back(recipe, seed).delta_bytes;
      views += tours.back().view_bytes;
    }
    absl::PrintF("  %d rooms: deltas total %.1f kB, the last view is %.1f kB\n", rooms,
                 deltas / kTours / 1000, views / kTours / 1000);
    AtMost(absl::StrCat("all deltas over the last view, ", rooms, " rooms"), deltas / views, 2);
  }
  const auto steps = [&](bool late, bool refused) {
    return Job{kTours * kSteps, [&tours, late, refused](int number) {
                 const Tour& tour = tours[number % kTours];
                 const int index = (number - 1) / kTours;
                 const Discovery& step =
                     late ? tour.discoveries.rbegin()[index] : tour.discoveries[index];
                 tour.Step(step.before, refused ? 0 : step.room);
               }};
  };
  const std::vector<Times> times =
      Time({steps(false, false), steps(false, true), steps(true, false), steps(true, true)});
  const double early = times[0].median() - times[1].median();
  const double late = times[2].median() - times[3].median();
  absl::PrintF(
      "  median us into a new room of 400: early %.1f + %.1f for the progress, late %.1f + %.1f\n",
      early, times[1].median(), late, times[3].median());
  // The margin is for the rooms themselves, which differ.
  AtMost("a late step over an early one, beyond the progress", late / early, 1.25);
}

}  // namespace undercroft::bench
