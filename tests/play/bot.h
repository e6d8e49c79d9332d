// A player who is sent nothing but views, and the match server that passes its moves on.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "client/cli/local_transport.h"
#include "client/library/client.h"
#include "client/library/view.h"
#include "tests/support/status.h"

namespace undercroft {

inline const Client& LocalClient() {
  static const Client client(MakeLocalTransport(Catalogue::BuiltIn(), 1, {}));
  return client;
}

// Searches every room that it enters, takes every exit, and goes back to whatever has become
// usable.
class Bot {
 public:
  // Sets the request's action. False once nothing is left to do.
  bool Choose(const v1::PlayerView& view, v1::EnterRoomRequest& request) {
    const int here = view.actors(0).room();
    if (searched_.insert(here).second) {
      request.mutable_search();
      return true;
    }
    std::multimap<int, const v1::ViewExit*> exits;
    for (const v1::ViewExit& exit : view.exits()) {
      if (exit.state() == v1::EXIT_STATE_OPEN) exits.emplace(exit.room(), &exit);
    }
    std::map<int, int> first_exit = {{here, 0}};
    std::vector<int> rooms = {here};
    for (size_t next = 0; next < rooms.size(); ++next) {
      const auto [first, last] = exits.equal_range(rooms[next]);
      for (auto each = first; each != last; ++each) {
        const v1::ViewExit& exit = *each->second;
        const int start = next == 0 ? exit.id() : first_exit[rooms[next]];
        if (exit.leads_to() == 0 || Beckons(view.rooms(exit.leads_to() - 1))) {
          request.mutable_enter()->set_view_exit(start);
          return true;
        }
        if (first_exit.emplace(exit.leads_to(), start).second) rooms.push_back(exit.leads_to());
      }
    }
    return false;
  }

 private:
  static bool Beckons(const v1::ViewRoom& room) {
    return !room.entered() ||
           (room.interaction().skill().empty() &&
            room.interaction().prospect().outcome() == v1::INTERACTION_OUTCOME_DONE);
  }

  std::set<int> searched_;
};

struct MatchServer {
  // Keeps the new progress, and applies any delta.
  v1::EnterRoomResponse Send() {
    v1::EnterRoomResponse reply = OrFail(client.EnterRoom(request));
    *request.mutable_progress() = reply.progress();
    if (reply.has_view_delta()) {
      OrFail(ApplyDelta(reply.view_delta(), patched));
      delta_bytes += reply.view_delta().ByteSizeLong();
    }
    return reply;
  }

  v1::EnterRoomResponse Join(const std::string& actor) {
    request.set_actor(actor);
    request.mutable_join();
    return Send();
  }

  v1::GetPlayerViewRequest ViewRequest() const {
    v1::GetPlayerViewRequest look;
    if (request.has_spec()) *look.mutable_spec() = request.spec();
    if (request.has_dungeon()) *look.mutable_dungeon() = request.dungeon();
    *look.mutable_progress() = request.progress();
    return look;
  }

  v1::PlayerView View() const {
    v1::PlayerView view;
    view.Swap(OrFail(client.GetPlayerView(ViewRequest())).mutable_view());
    return view;
  }

  v1::EnterRoomRequest request;
  Client client = LocalClient();
  v1::PlayerView patched;  // By every delta so far.
  size_t delta_bytes = 0;
};

// A match on a spec or a saved dungeon that asks for deltas, and that "ada" has joined.
inline MatchServer WithDeltas(const v1::EnterRoomRequest& source) {
  MatchServer match = {source};
  match.request.set_with_delta(true);
  match.Join("ada");
  return match;
}

inline v1::EnterRoomRequest SourceOf(const std::string& recipe, const std::string& seed,
                                     const std::vector<std::string>& overrides = {}) {
  v1::EnterRoomRequest source;
  source.mutable_spec()->set_recipe(recipe);
  source.mutable_spec()->set_seed(seed);
  source.mutable_spec()->mutable_overrides()->Add(overrides.begin(), overrides.end());
  return source;
}

inline v1::DungeonSpec SpecOf(const std::string& recipe, const std::string& seed) {
  v1::DungeonSpec spec;
  spec.set_recipe(recipe);
  spec.set_seed(seed);
  return spec;
}

}  // namespace undercroft
