// What playing costs beside generating.
#include <google/protobuf/arena.h>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/server.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

constexpr int kSeeds = 100;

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

}  // namespace

void TimePlay() {
  const Server server(2);
  const Client& client = server.client();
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
