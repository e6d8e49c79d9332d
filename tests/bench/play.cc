#include "tests/bench/play.h"

#include <google/protobuf/arena.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/library/client.h"
#include "core/base/walk.h"
#include "core/formats/messages/play.h"
#include "core/generate/generate.h"
#include "core/play/enter_room.h"
#include "tests/bench/measure.h"

namespace undercroft::bench {
namespace {

constexpr int kSeeds = 100;
constexpr int kTours = 5;
constexpr int kSteps = 40;  // At each end of a tour.

// The requests for one dungeon, with the party at the end of the critical path or at its first
// lock.
struct Calls {
  v1::GenerateRequest generate;
  v1::EnterRoomRequest by_spec;
  v1::EnterRoomRequest saved;
  v1::GetPlayerViewRequest view;
};

Calls Prepare(const Client& client, int seed) {
  Calls calls;
  v1::DungeonSpec& spec = *calls.generate.mutable_spec();
  spec.set_seed(absl::StrCat(seed));
  const v1::Dungeon dungeon = Must(client.Generate(spec));
  v1::EnterRoomRequest& step = calls.by_spec;
  *step.mutable_spec() = spec;
  step.set_actor("bench");
  step.mutable_join();
  int steps = -1;
  for (v1::EnterRoomResponse reply; !(reply = Must(client.EnterRoom(step))).has_refusal();) {
    *step.mutable_progress() = reply.progress();
    if (++steps + 1 == dungeon.critical_path_size()) break;
    step.mutable_enter()->set_room(dungeon.critical_path(steps + 1));
  }
  step.mutable_search();
  if (steps > 0) step.mutable_enter()->set_room(dungeon.critical_path(steps - 1));
  calls.saved = step;
  *calls.saved.mutable_dungeon() = dungeon;
  *calls.view.mutable_spec() = spec;
  *calls.view.mutable_progress() = step.progress();
  return calls;
}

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

}  // namespace

void TimePlay() {
  MeasureDeltas();
  Child server({"build/bin/undercroft-server", "--listen=127.0.0.1:0", "--log-level=warning"});
  const std::string greeting = server.ReadLine();
  const Client client =
      Must(Client::Connect({.servers = {greeting.substr(greeting.rfind(' ') + 1)}}));
  std::vector<Calls> calls(kSeeds + 1);
  for (int seed = 1; seed <= kSeeds; ++seed) calls[seed] = Prepare(client, seed);

  const auto generate = [&](int seed) {
    google::protobuf::Arena arena;
    Must(client.Generate(calls[seed].generate, *v1::GenerateResponse().New(&arena)));
  };
  const std::vector<Times> times =
      Time({{kSeeds, generate},
            {kSeeds, [&](int seed) { Must(client.EnterRoom(calls[seed].by_spec)); }},
            {kSeeds, [&](int seed) { Must(client.EnterRoom(calls[seed].saved)); }},
            {kSeeds, [&](int seed) { Must(client.GetPlayerView(calls[seed].view)); }}});
  absl::PrintF("  median us: Generate %.0f, a step by spec %.0f, saved %.0f, GetPlayerView %.0f\n",
               times[0].median(), times[1].median(), times[2].median(), times[3].median());
  AtMost("a step by spec, over Generate", times[1].median() / times[0].median(), 1);
  AtMost("a step on a saved dungeon, over Generate", times[2].median() / times[0].median(), 1);
}

}  // namespace undercroft::bench
