#include "core/formats/check/flows.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "core/formats/messages/vocabulary.h"
#include "core/formats/recipe/sections/flow_faults.h"
#include "core/gates/flow_puzzle.h"
#include "core/recipe/run.h"
#include "core/run/floor_recipe.h"

namespace undercroft {
namespace {

v1::FlowFaultKind KindMessage(FlowFault::Kind kind) {
  switch (kind) {
    case FlowFault::Kind::kNotPlanar:
      return v1::FLOW_FAULT_KIND_NOT_PLANAR;
    case FlowFault::Kind::kUnreached:
      return v1::FLOW_FAULT_KIND_UNREACHED;
    case FlowFault::Kind::kStuck:
      return v1::FLOW_FAULT_KIND_STUCK;
    case FlowFault::Kind::kTooLarge:
      return v1::FLOW_FAULT_KIND_TOO_LARGE;
    case FlowFault::Kind::kAvoidable:
      break;
  }
  return v1::FLOW_FAULT_KIND_AVOIDABLE;
}

void AddLink(const Recipe& recipe, const Flow& flow, const FlowLink& link, v1::Flow& to) {
  v1::FlowLink& message = *to.add_links();
  message.set_id(to.links_size());
  message.set_from_room(flow.rooms[link.from].name);
  message.set_to_room(flow.rooms[link.to].name);
  if (link.kind) message.set_kind(ToMessage(*link.kind));
  message.set_secret(link.secret);
  for (const int key : link.keys) message.add_keys(flow.keys[key].name);
  for (const int key : link.shut_by) message.add_shut_by(flow.keys[key].name);
  if (link.opens_from) message.set_opens_from(flow.rooms[*link.opens_from].name);
  if (!link.through) return;
  v1::FlowStretch& stretch = *message.mutable_through();
  stretch.set_min_rooms(link.through->rooms.min);
  stretch.set_max_rooms(link.through->rooms.max);
  if (link.through->production.valid()) {
    stretch.set_production(recipe.productions[link.through->production].name);
  }
}

void FlowToMessage(const Recipe& recipe, const Flow& flow, v1::Flow& message) {
  message.set_name(flow.name);
  for (const FlowRoom& room : flow.rooms) {
    v1::FlowRoom& added = *message.add_rooms();
    added.set_name(room.name);
    if (room.role.valid()) added.set_role(recipe.roles[room.role].name);
    for (const int key : room.holds) added.add_holds(flow.keys[key].name);
  }
  for (const FlowLink& link : flow.links) AddLink(recipe, flow, link, message);
  for (const FlowKey& key : flow.keys) {
    v1::Key& added = *message.add_keys();
    added.set_name(key.name);
    added.set_kind(ToMessage(KindOf(recipe, key)));
  }
  message.set_first_room(flow.rooms[flow.first].name);
  message.set_last_room(flow.rooms[flow.last].name);
  message.set_spliced(flow.spliced);
}

void FaultToMessage(const Flow& flow, const FlowFault& fault, v1::FlowFault& message) {
  message.set_kind(KindMessage(fault.kind));
  message.set_message(fault.message);
  for (const int room : fault.rooms) message.add_rooms(flow.rooms[room].name);
  for (const int link : fault.links) message.add_links(link + 1);
  for (const FlowMove& move : fault.moves) {
    v1::FlowMove& added = *message.add_moves();
    added.set_text(move.text);
    if (move.room >= 0) added.set_room(flow.rooms[move.room].name);
    added.set_link(move.link + 1);
  }
}

}  // namespace

void ReportFlows(const Recipe& recipe, bool find_fault, WorkMeter& meter,
                 v1::CheckRecipeResponse& response) {
  // By name and then content, so that floors which draw the same flow share its entry.
  std::map<std::pair<std::string, std::string>, v1::Flow> entries;
  std::set<const Recipe*> proved;
  for (int floor = 1; floor <= FloorCount(recipe); ++floor) {
    if (meter.Ask()) return;
    const Recipe& own = recipe.run ? *recipe.run->floors[floor - 1].recipe : recipe;
    const bool is_new = proved.insert(&own).second;
    ProofEffort effort;
    for (const Flow& flow : own.flows) {
      v1::Flow message;
      FlowToMessage(own, flow, message);
      v1::Flow& entry =
          entries.try_emplace({message.name(), message.SerializeAsString()}, message).first->second;
      if (recipe.run) entry.add_floors(floor);
      if (!find_fault || !is_new) continue;
      const std::optional<FlowFault> fault = FindFault(own, flow, effort, meter);
      if (meter.cancelled()) return;
      if (fault) FaultToMessage(flow, *fault, *entry.mutable_fault());
      find_fault = !fault;  // Loading stops at the first, too.
    }
  }
  for (auto& [key, entry] : entries) *response.add_flows() = std::move(entry);
}

}  // namespace undercroft
