// A player who is sent nothing but views, and the match server that passes its moves on.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "client/cli/local_transport.h"
#include "client/library/client.h"
#include "client/library/view.h"
#include "tests/support/status.h"

namespace undercroft {

inline const Client& LocalClient() {
  static const Client client(MakeLocalTransport(Catalogue::BuiltIn(), 1, {}));
  return client;
}

inline void Name(const v1::ViewEntity& entity, v1::EntityRef& ref) {
  ref.mutable_view_id()->set_room(entity.room());
  ref.mutable_view_id()->set_id(entity.id());
}

// Searches every room that it enters, takes every exit, throws the levers that open a way, and goes
// back to whatever has become usable. Then it takes any stairs down.
class Bot {
 public:
  // Sets the request's action. False once nothing is left to do.
  bool Choose(const v1::PlayerView& view, v1::EnterRoomRequest& request) {
    if (searched_.emplace(view.floor(), view.actors(0).room()).second) {
      request.mutable_search();
      return true;
    }
    const auto beckons = [&](int room) { return room == 0 || Beckons(view.rooms(room - 1)); };
    if (Head(view, beckons, request)) return true;
    return view.stairs_down() && HeadForStairs(view, v1::STAIRS_DIRECTION_DOWN, request);
  }

  // Sets the next action on the way to the stairs, or takes them. False if they are out of reach.
  static bool HeadForStairs(const v1::PlayerView& view, v1::StairsDirection direction,
                            v1::EnterRoomRequest& request) {
    const v1::Point& at =
        direction == v1::STAIRS_DIRECTION_DOWN ? view.exit_point() : view.entry_point();
    const int goal = RoomAt(view, {at.x(), at.y()});
    if (view.actors(0).room() != goal) {
      return Head(view, [&](int room) { return room == goal; }, request);
    }
    request.mutable_take_stairs()->set_direction(direction);
    return true;
  }

 private:
  using Names = std::set<std::string>;
  struct Place {
    int room = 0;
    Names on;
    // The first action on the way there.
    int exit = 0;
    const v1::ViewEntity* lever = nullptr;
  };

  static bool Beckons(const v1::ViewRoom& room) {
    return !room.entered() ||
           (room.interaction().skill().empty() &&
            room.interaction().prospect().outcome() == v1::INTERACTION_OUTCOME_DONE);
  }

  // Whether it would be open with the switches `on`, where they are `now`.
  static bool Opens(const v1::ViewExit& exit, const v1::PlayerView& view, const Names& now,
                    const Names& on) {
    const auto same = [&](const std::string& name) { return now.count(name) == on.count(name); };
    if (std::ranges::all_of(exit.keys(), same) && std::ranges::all_of(exit.shut_by(), same)) {
      return exit.state() == v1::EXIT_STATE_OPEN;
    }
    const auto is_on = [&](const std::string& name) { return on.contains(name); };
    const auto held = [&](const std::string& name) {
      return is_on(name) || std::ranges::count(view.keys(), name) > 0;
    };
    return (exit.state() == v1::EXIT_STATE_OPEN || exit.state() == v1::EXIT_STATE_LOCKED) &&
           std::ranges::all_of(exit.keys(), held) && std::ranges::none_of(exit.shut_by(), is_on);
  }

  // Sets the first action on the shortest way into a wanted room. An unknown room has the id 0.
  static bool Head(const v1::PlayerView& view, absl::FunctionRef<bool(int room)> wanted,
                   v1::EnterRoomRequest& request) {
    std::multimap<int, const v1::ViewExit*> exits;
    for (const v1::ViewExit& exit : view.exits()) exits.emplace(exit.room(), &exit);
    std::vector<const v1::ViewEntity*> levers;
    for (const v1::ViewEntity& entity : view.entities()) {
      if (entity.lever()) levers.push_back(&entity);
    }
    const Names now(view.switches_on().begin(), view.switches_on().end());
    std::deque<Place> places = {{view.actors(0).room(), now}};
    std::set<std::pair<int, Names>> reached = {{places[0].room, now}};
    const auto reach = [&](const Place& place) {
      if (place.room != 0 && reached.emplace(place.room, place.on).second) places.push_back(place);
    };
    for (size_t next = 0; next < places.size(); ++next) {
      const auto [first, last] = exits.equal_range(places[next].room);
      for (auto each = first; each != last; ++each) {
        Place beyond = places[next];
        if (!Opens(*each->second, view, now, beyond.on)) continue;
        beyond.room = each->second->leads_to();
        if (next == 0) beyond.exit = each->second->id();
        if (wanted(beyond.room)) {
          Begin(beyond, request);
          return true;
        }
        reach(beyond);
      }
      for (const v1::ViewEntity* lever : levers) {
        if (lever->room() != places[next].room) continue;
        Place thrown = places[next];
        if (thrown.on.erase(lever->name()) == 0) thrown.on.insert(lever->name());
        if (next == 0) thrown.lever = lever;
        reach(thrown);
      }
    }
    return false;
  }

  static void Begin(const Place& way, v1::EnterRoomRequest& request) {
    if (way.lever == nullptr) {
      request.mutable_enter()->set_view_exit(way.exit);
    } else {
      Name(*way.lever, *request.mutable_throw_switch()->mutable_entity());
    }
  }

  std::set<std::pair<int, int>> searched_;  // Floors and rooms.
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
