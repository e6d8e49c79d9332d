#include "core/play/enter_room.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/play/stairs.h"
#include "core/play/turn.h"

namespace undercroft {
namespace {

absl::Status Require(bool holds, absl::string_view message) {
  return holds ? absl::OkStatus() : absl::InvalidArgumentError(message);
}

// Finds what is wrong with a request, as opposed to a move that the rules refuse. What a player may
// have chosen is never wrong, so that an error tells a player nothing.
struct CheckAction {
  const Playable& playable;
  const Progress& progress;
  absl::string_view actor;

  absl::Status CheckSkill(absl::string_view field, const std::string& name) const {
    const std::vector<Skill>& skills = playable.dungeon().gameplay.skills;
    if (std::ranges::find(skills, name, &Skill::name) != skills.end()) return absl::OkStatus();
    const auto append_name = [](std::string* out, const Skill& skill) { *out += skill.name; };
    return absl::InvalidArgumentError(absl::StrCat(
        field,
        " names an unknown skill; this dungeon has: ", absl::StrJoin(skills, ", ", append_name)));
  }

  bool ActorHasSkill(const std::string& name) const {
    return std::ranges::any_of(progress.actors, [&](const Actor& each) {
      return each.name == actor && std::ranges::binary_search(each.charges, name, {}, &Tally::name);
    });
  }

  absl::Status CheckItem(const Tally& item) const {
    if (playable.IsItem(item.name) || CountOf(progress.items, item.name) > 0) {
      return absl::OkStatus();
    }
    const auto own = std::ranges::count_if(
        progress.items, [&](const Tally& held) { return !playable.IsItem(held.name); });
    const int most = kMaxOwnItems * (1 + Count(progress.other_floors));
    return Require(MayHold(playable, {item}) && (item.count < 0 || own < most),
                   "command.grant_item needs a name of 1 to 64 bytes that is no key's, and a party "
                   "holds at most 256 kinds of item besides the dungeon's for each floor that it "
                   "has been on");
  }

  absl::Status CheckKey(const Tally& key) const {
    if (playable.KindOf(key.name).value_or(KeyKind::kSwitch) == KeyKind::kSwitch) {
      std::vector<absl::string_view> names;
      for (const PuzzleKey& known : playable.puzzle().keys) {
        if (known.kind != KeyKind::kSwitch) names.emplace_back(known.name);
      }
      return absl::InvalidArgumentError(
          absl::StrCat("command.grant_key must name a kept or spent key; this dungeon has: ",
                       absl::StrJoin(names, ", ")));
    }
    return Require(
        key.count > 0 && key.count <= kMaxGrantedCopies - CountOf(progress.granted_keys, key.name),
        "command.grant_key needs a count of at least 1, and a match may be granted at "
        "most 256 copies of a key");
  }

  absl::Status operator()(const JoinAction& join) const {
    for (const Tally& given : join.charges) {
      UC_RETURN_IF_ERROR(CheckSkill("join.charges", given.name));
      if (given.count < 0 || given.count > kMaxCharges ||
          &*std::ranges::find(join.charges, given.name, &Tally::name) != &given) {
        return absl::InvalidArgumentError(absl::StrCat(
            "join.charges must list ", given.name, " once, with 0 to ", kMaxCharges, " charges"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status operator()(const SearchAction& search) const {
    return Require(search.radius == 0 || (search.radius > 0 && search.near_tile),
                   "search.radius must not be negative, and needs a position or a view_position");
  }

  absl::Status operator()(const LinkCommand& command) const {
    return Require(FindLink(playable, progress, command.link) != 0,
                   "the command names no link of the dungeon, or no exit of the view");
  }

  absl::Status operator()(const GrantCommand& grant) const {
    const Tally& tally = grant.tally;
    if (grant.of == GrantCommand::Of::kKey) return CheckKey(tally);
    UC_RETURN_IF_ERROR(
        Require(tally.count != 0 && tally.count >= -kMaxTally && tally.count <= kMaxTally,
                "a grant needs a count that is not 0, between -2^30 and 2^30"));
    if (grant.of == GrantCommand::Of::kItem) return CheckItem(tally);
    return ActorHasSkill(tally.name) ? absl::OkStatus()
                                     : CheckSkill("command.grant_charges", tally.name);
  }

  absl::Status operator()(const RevealCommand& reveal) const {
    const auto found = [&](Ref room) { return FindRoom(playable, progress, room) != 0; };
    return Require(std::ranges::all_of(reveal.rooms, found),
                   "command.reveal names a room that the dungeon, or the view, does not have");
  }

  absl::Status operator()(const PlaceCommand& place) const {
    return Require(FindRoom(playable, progress, place.room) != 0,
                   "command.place_actor names no room of the dungeon, or of the view");
  }

  absl::Status operator()(const RemoveCommand& remove) const {
    return Require(FindEntity(playable, progress, remove.entity) != nullptr,
                   "command.remove_entity names no entity of the dungeon, or of the view");
  }

  absl::Status operator()(const auto& /*other*/) const { return absl::OkStatus(); }
};

}  // namespace

absl::StatusOr<Outcome> EnterRoom(const Playable& playable, absl::string_view actor,
                                  const Action& action, Progress& progress, bool with_delta,
                                  const FloorSource& floors) {
  UC_RETURN_IF_ERROR(
      Require((!actor.empty() || !NeedsActor(action)) && actor.size() <= kMaxActorBytes,
              "actor must be a name of 1 to 64 bytes"));
  UC_RETURN_IF_ERROR(CheckProgress(playable, progress));
  UC_RETURN_IF_ERROR(std::visit(CheckAction{playable, progress, actor}, action));
  std::shared_ptr<const Playable> destination;
  if (const auto* stairs = std::get_if<TakeStairsAction>(&action)) {
    if (std::optional<Refusal> refusal = RefusalAtStairs(playable, progress, actor, *stairs)) {
      return Outcome{std::move(refusal)};
    }
    UC_RETURN_IF_ERROR(Require(floors != nullptr,
                               "take_stairs on a saved dungeon needs the destination: the saved "
                               "floor that the stairs lead to"));
    UC_ASSIGN_OR_RETURN(destination, floors(playable.dungeon().floor + (stairs->down ? 1 : -1)));
    UC_RETURN_IF_ERROR(ChangeFloor(playable, *stairs, *destination, progress));
  }
  const Playable& floor = destination ? *destination : playable;
  const Progress before =
      with_delta && !destination ? progress : Progress{.revision = progress.revision};
  Outcome outcome = Turn(floor, actor, progress).Take(action);
  if (with_delta && !outcome.refusal) {
    outcome.view_delta = DeltaBetween(floor, before, progress);
    outcome.view_delta->actor = std::string(actor);
  }
  return outcome;
}

}  // namespace undercroft
