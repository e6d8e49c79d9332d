#include "client/cli/play/narration.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace undercroft {
namespace {

std::string ThingIn(const v1::ViewRoom& room, const v1::PlayerView& view) {
  for (const v1::ViewEntity& entity : view.entities()) {
    if (entity.room() == room.id() && entity.id() == room.interaction().entity()) {
      return Spoken(entity.name());
    }
  }
  return "thing";
}

std::string QuestText(const std::string& name, const v1::PlayerView& view) {
  for (const v1::ViewQuest& quest : view.quests()) {
    if (quest.name() == name) return quest.description();
  }
  return "";
}

// Empty for an event that the map shows well enough.
std::string Narrate(const v1::Event& event, const v1::PlayerView& view) {
  const v1::ViewRoom& room = view.rooms(event.room() - 1);
  const std::string name = Spoken(event.name());
  switch (event.kind()) {
    case v1::EVENT_KIND_JOINED:
      return "You stand at the way in. Find the way out.";
    case v1::EVENT_KIND_UNLOCKED:
      return "You unlock the door.";
    case v1::EVENT_KIND_KEY_SPENT:
      return absl::StrCat("You use up a ", name, "; ", event.count(), " left.");
    case v1::EVENT_KIND_SWITCHED_ON:
      return absl::StrCat("You turn the ", name, " on.");
    case v1::EVENT_KIND_SWITCHED_OFF:
      return absl::StrCat("You turn the ", name, " off.");
    case v1::EVENT_KIND_ENTERED:
      return absl::StrCat("You enter the ", Spoken(room.role()), ".");
    case v1::EVENT_KIND_SECRET_FOUND:
      return "You find a secret door.";
    case v1::EVENT_KIND_NOTHING_FOUND:
      return "You find nothing.";
    case v1::EVENT_KIND_KEY_FOUND:
      return absl::StrCat("You pick up the ", name, ".");
    case v1::EVENT_KIND_QUEST_STARTED:
      return absl::StrCat("New quest: ", name, ". ", QuestText(event.name(), view));
    case v1::EVENT_KIND_QUEST_ADVANCED:
      return absl::StrCat("You find the ", ThingIn(room, view), " (", name, ").");
    case v1::EVENT_KIND_QUEST_COMPLETED:
      return absl::StrCat("Quest completed: ", name, ".");
    case v1::EVENT_KIND_SKILL_USED:
      return absl::StrCat("You use ", name, " on the ", ThingIn(room, view), "; ", event.count(),
                          " left.");
    case v1::EVENT_KIND_ITEM_GAINED:
      return absl::StrCat("You gain: ", name, ".");
    case v1::EVENT_KIND_ITEM_LOST:
      return absl::StrCat("You give up: ", name, ".");
    case v1::EVENT_KIND_SIGNAL:
      return absl::StrCat("Something changes: ", name, ".");
    case v1::EVENT_KIND_EXIT_REACHED:
      return view.stairs_down() ? "Here are stairs. Step on > to go down."
                                : "Here is the way out. Step on > to leave.";
    case v1::EVENT_KIND_FLOOR_CHANGED:
      return absl::StrCat("You take the stairs to floor ", event.count(), ".");
    default:
      return "";
  }
}

std::string Narrate(const v1::InteractionResult& result, const v1::PlayerView& view) {
  const std::string thing = ThingIn(view.rooms(view.actors(0).room() - 1), view);
  switch (result.outcome()) {
    case v1::INTERACTION_OUTCOME_USED_UP:
      return absl::StrCat("You are done with the ", thing, ".");
    case v1::INTERACTION_OUTCOME_TOO_EARLY:
      return absl::StrCat("The ", thing, " means nothing to you yet.");
    case v1::INTERACTION_OUTCOME_NEEDS_ITEMS:
      return absl::StrCat("The ", thing, " needs: ", Spoken(result.missing()), ".");
    case v1::INTERACTION_OUTCOME_NO_CHARGE:
      return absl::StrCat("You have no ", Spoken(result.missing()), " left for the ", thing, ".");
    default:
      return "";
  }
}

}  // namespace

std::string Spoken(absl::string_view name) { return absl::StrReplaceAll(name, {{"_", " "}}); }

std::string Spoken(const google::protobuf::RepeatedPtrField<std::string>& names) {
  return Spoken(absl::StrJoin(names, ", "));
}

std::string Narrate(const v1::Refusal& refusal) {
  return absl::StrCat("You cannot: ", Spoken(refusal.message()), ".");
}

std::vector<std::string> Narrate(const v1::EnterRoomResponse& reply, const v1::PlayerView& view) {
  std::vector<std::string> lines;
  for (const v1::Event& event : reply.view_events()) lines.push_back(Narrate(event, view));
  if (reply.has_interaction()) lines.push_back(Narrate(reply.interaction(), view));
  std::erase(lines, "");
  return lines;
}

}  // namespace undercroft
