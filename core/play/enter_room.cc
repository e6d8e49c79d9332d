#include "core/play/enter_room.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/base/walk.h"
#include "core/play/choose_exit.h"
#include "core/play/view_ids.h"

namespace undercroft {
namespace {

// Each Do refuses before it changes anything. An event's `way` is an ExitId until the turn ends.
class Turn {
 public:
  Turn(const Playable& playable, absl::string_view name, Progress& progress)
      : playable_(playable), progress_(progress), name_(name), actor_(Find(name)) {}

  Outcome Take(const Action& action) {
    if (!std::holds_alternative<JoinAction>(action) && !Present(actor_)) {
      return {Refusal{RefusalReason::kNotJoined, "the actor has not joined the party"}};
    }
    outcome_.refusal = std::visit([&](const auto& chosen) { return Do(chosen); }, action);
    if (outcome_.refusal) return std::move(outcome_);
    progress_.layout_digest = playable_.dungeon().layout_digest;
    ++progress_.revision;

    const ViewIds ids(playable_, progress_);
    outcome_.view_events = outcome_.events;
    for (Event& event : outcome_.view_events) {
      event.room = ids.OfRoom(event.room);
      event.way = ids.OfExit(event.way);
      if (event.position) event.position = *event.position - playable_.origin();
    }
    for (Event& event : outcome_.events) event.way = std::abs(event.way);
    return std::move(outcome_);
  }

 private:
  static bool Present(const Actor* actor) { return actor != nullptr && actor->room != 0; }

  Actor* Find(absl::string_view name) {
    for (Actor& actor : progress_.actors) {
      if (actor.name == name) return &actor;
    }
    return nullptr;
  }

  void Emit(Event event) { outcome_.events.push_back(std::move(event)); }

  std::optional<Refusal> Do(const JoinAction& join) {
    if (Present(actor_)) {
      return Refusal{RefusalReason::kAlreadyJoined, "the actor is in the party already"};
    }
    const Actor* companion = Find(join.beside);
    if (!join.beside.empty() && !Present(companion)) {
      return Refusal{RefusalReason::kNotJoined, "the actor to join beside is not in the party"};
    }
    const OwnerId room = companion != nullptr ? companion->room : playable_.entry();
    if (actor_ == nullptr) {
      if (Count(progress_.actors) == kMaxActors) {
        return Refusal{RefusalReason::kPartyFull, "the run has had its limit of 256 actors"};
      }
      actor_ = &progress_.actors.emplace_back(
          Actor{.name = std::string(name_), .charges = FirstCharges(join)});
    }
    Discover(room);
    Emit({.kind = EventKind::kJoined, .room = room, .position = JoiningTile(room)});
    Arrive(room);
    return std::nullopt;
  }

  std::optional<Refusal> Do(const EnterAction& enter) {
    std::variant<ExitId, Refusal> chosen = ChooseExit(playable_, progress_, actor_->room, enter);
    if (Refusal* refusal = std::get_if<Refusal>(&chosen)) return std::move(*refusal);
    const ExitId exit = std::get<ExitId>(chosen);
    const Link& link = playable_.LinkOf(exit);
    if (Insert(progress_.walked_links, link.id) && !link.keys.empty()) {
      const auto lock = std::ranges::find(link.gates, tile::kLockedDoor,
                                          [&](Point at) { return playable_.dungeon().TileAt(at); });
      Emit({EventKind::kUnlocked, actor_->room, exit, *lock});
    }
    const OwnerId room = playable_.End(exit);
    Discover(room);
    Emit({EventKind::kEntered, room, exit, playable_.ThresholdOf(-exit).inside});
    Arrive(room);
    return std::nullopt;
  }

  std::optional<Refusal> Do(const SearchAction& /*search*/) {
    for (const ExitId exit : playable_.ExitsOf(actor_->room)) {
      if (Shows(playable_, progress_, exit) || IsFootOfDrop(playable_.dungeon(), exit)) continue;
      Insert(progress_.found_secrets, std::abs(exit));
      progress_.seen_exits.push_back(exit);
      if (Seen(playable_.End(exit))) progress_.seen_exits.push_back(-exit);
      Emit({EventKind::kSecretFound, actor_->room, exit, playable_.ThresholdOf(exit).outside});
    }
    if (outcome_.events.empty()) Emit({EventKind::kNothingFound, actor_->room});
    return std::nullopt;
  }

  std::optional<Refusal> Do(const InteractAction& /*interact*/) {
    const Interaction* interaction = playable_.InteractionIn(actor_->room);
    if (interaction == nullptr) {
      return Refusal{RefusalReason::kNothingHere, "there is nothing to use in this room"};
    }
    Try(*interaction);
    return std::nullopt;
  }

  std::optional<Refusal> Do(const LeaveAction& /*leave*/) {
    Emit({EventKind::kLeft, std::exchange(actor_->room, 0)});
    return std::nullopt;
  }

  Tallies FirstCharges(const JoinAction& join) const {
    Tallies charges;
    for (const Skill& skill : playable_.dungeon().gameplay.skills) {
      const auto given = std::ranges::find(join.charges, skill.name, &Tally::name);
      charges.push_back({skill.name, given == join.charges.end() ? skill.charges : given->count});
    }
    std::ranges::stable_sort(charges, {}, &Tally::name);
    return charges;
  }

  // Actors take the spawn tiles in turn. Elsewhere a doorway is sure to be clear.
  Point JoiningTile(OwnerId room) const {
    const std::vector<Point>& spawns = playable_.dungeon().spawn_tiles;
    if (room == playable_.entry())
      return spawns[(actor_ - progress_.actors.data()) % spawns.size()];
    for (const ExitId exit : playable_.ExitsOf(room)) {
      if (Shows(playable_, progress_, exit)) return playable_.ThresholdOf(exit).inside;
    }
    return playable_.RoomOf(room).center;
  }

  bool Seen(OwnerId room) const {
    return std::ranges::find(progress_.seen_rooms, room) != progress_.seen_rooms.end();
  }

  void Discover(OwnerId first) {
    if (Seen(first)) return;
    Walk<OwnerId> walk(playable_.dungeon().rooms.size() + 1);
    walk.Reach(first);
    walk.Run([&](OwnerId room) {
      progress_.seen_rooms.push_back(room);
      Emit({EventKind::kDiscovered, room});
      for (const ExitId exit : playable_.ExitsOf(room)) {
        if (Shows(playable_, progress_, exit)) progress_.seen_exits.push_back(exit);
        const OwnerId beyond = playable_.End(exit);
        if (FogLiftsAlong(playable_, exit) && !Seen(beyond)) walk.Reach(beyond);
      }
    });
  }

  void Arrive(OwnerId room) {
    actor_->room = room;
    if (Insert(progress_.entered_rooms, room)) {
      for (const int index : playable_.EntitiesIn(room)) {
        const Entity& entity = playable_.dungeon().entities[index];
        if (entity.category != Category::kKey) continue;
        Emit({EventKind::kKeyFound, room, 0, entity.position, entity.name});
      }
      if (room == playable_.exit()) {
        Emit({EventKind::kExitReached, room, 0, playable_.dungeon().exit_point});
      }
    }
    if (const Interaction* interaction = playable_.InteractionIn(room)) Try(*interaction);
  }

  void Try(const Interaction& interaction) {
    outcome_.interaction = PreviewInteraction(playable_, progress_, interaction, actor_);
    if (outcome_.interaction->outcome != InteractionOutcome::kDone) return;
    const OwnerId room = interaction.room;
    Insert(progress_.used_rooms, room);
    if (interaction.repeat == Repeat::kOncePerActor) Insert(actor_->used_rooms, room);

    const Point at =
        std::ranges::lower_bound(playable_.dungeon().entities, interaction.entity, {}, &Entity::id)
            ->position;
    const auto emit = [&](EventKind kind, const std::string& name, int count) {
      Emit({kind, room, 0, at, name, count});
    };
    const int step = interaction.step;
    const bool last = step == Count(playable_.RoomsOfQuest(interaction.quest));
    if (interaction.quest.empty()) {
      Tally& charges = *std::ranges::find(actor_->charges, interaction.skill, &Tally::name);
      emit(EventKind::kSkillUsed, interaction.skill, --charges.count);
    } else if (step == 1 || !last) {
      emit(step == 1 ? EventKind::kQuestStarted : EventKind::kQuestAdvanced, interaction.quest,
           step);
    }
    for (const Effect& effect : interaction.effects) {
      if (const std::optional<EventKind> kind = Apply(effect)) emit(*kind, effect.name, 0);
    }
    if (!interaction.quest.empty() && last)
      emit(EventKind::kQuestCompleted, interaction.quest, step);
  }

  std::optional<EventKind> Apply(const Effect& effect) {
    if (effect.kind == EffectKind::kSignal) return EventKind::kSignal;
    Tallies& items = progress_.items;
    auto item = std::ranges::lower_bound(items, effect.name, {}, &Tally::name);
    const bool held = item != items.end() && item->name == effect.name;
    if (effect.kind == EffectKind::kGiveItem) {
      if (!held) item = items.insert(item, {effect.name});
      ++item->count;
      return EventKind::kItemGained;
    }
    if (!held) return std::nullopt;
    if (--item->count == 0) items.erase(item);
    return EventKind::kItemLost;
  }

  const Playable& playable_;
  Progress& progress_;
  absl::string_view name_;
  Actor* actor_;  // Null until it first joins.
  Outcome outcome_;
};

absl::Status CheckCharges(const std::vector<Skill>& skills, const std::vector<Tally>& charges) {
  for (const Tally& given : charges) {
    if (std::ranges::find(skills, given.name, &Skill::name) == skills.end()) {
      const auto append_name = [](std::string* out, const Skill& skill) { *out += skill.name; };
      return absl::InvalidArgumentError(
          absl::StrCat("join.charges names an unknown skill; this dungeon has: ",
                       absl::StrJoin(skills, ", ", append_name)));
    }
    if (given.count < 0 || given.count > kMaxCharges ||
        &*std::ranges::find(charges, given.name, &Tally::name) != &given) {
      return absl::InvalidArgumentError(absl::StrCat("join.charges must list ", given.name,
                                                     " once, with 0 to ", kMaxCharges, " charges"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Outcome> EnterRoom(const Playable& playable, absl::string_view actor,
                                  const Action& action, Progress& progress) {
  if (actor.empty() || actor.size() > kMaxActorBytes) {
    return absl::InvalidArgumentError("actor must be a name of 1 to 64 bytes");
  }
  if (const JoinAction* join = std::get_if<JoinAction>(&action)) {
    UC_RETURN_IF_ERROR(CheckCharges(playable.dungeon().gameplay.skills, join->charges));
  }
  UC_RETURN_IF_ERROR(CheckProgress(playable, progress));
  return Turn(playable, actor, progress).Take(action);
}

}  // namespace undercroft
