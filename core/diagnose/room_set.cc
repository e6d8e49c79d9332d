#include "core/diagnose/room_set.h"

#include <algorithm>
#include <optional>

#include "core/rules/selectors.h"

namespace undercroft {
namespace {

bool IsSubset(const LabelSet& part, const LabelSet& whole) { return (part & ~whole).none(); }

LabelSet ClusterLabels(const Recipe& recipe) {
  LabelSet labels;
  for (const ClusterKind& kind : recipe.cluster_kinds) labels |= kind.labels;
  return labels;
}

// Every room with one of the labels `part` has one of `whole`.
bool Entails(const Recipe& recipe, const LabelSet& part, const LabelSet& whole) {
  if (IsSubset(part, whole)) return true;
  return IsSubset(part & ClusterLabels(recipe), whole) &&
         std::ranges::all_of(recipe.roles, [&](const Role& role) {
           return (role.labels & part).none() || (role.labels & whole).any();
         });
}

bool Entails(const Recipe& recipe, const std::optional<Proximity>& known, const Proximity& asked) {
  return known && known->steps <= asked.steps && Entails(recipe, known->is, asked.is);
}

bool EntailsNear(const Recipe& recipe, const Selector& known, const Proximity& asked) {
  return Entails(recipe, known.near, asked) || Entails(recipe, known.before, asked) ||
         Entails(recipe, known.after, asked);
}

}  // namespace

RoomSet::RoomSet(const Recipe& recipe, const Selector& selector)
    : recipe_(&recipe), selector_(selector) {
  if (selector.place == Place::kAnywhere && PathOnly(selector)) {
    selector_.place = Place::kPath;
  }
  const LabelSet clusters = ClusterLabels(recipe);
  for (const RoleId id : recipe.roles.ids()) {
    const LabelSet& labels = recipe.roles[id].labels;
    const bool is = selector.is.none() || (labels & selector.is).any();
    const bool is_not = (labels & selector.is_not).none();
    roles_[id.index()] = is_not && (is || (selector.is & clusters).any());
    sure_is_[id.index()] = is;
    sure_is_not_[id.index()] = is_not && (selector.is_not & clusters).none();
  }
}

RoomSet RoomSet::Only(RoleId role) const {
  RoomSet part = *this;
  part.roles_ &= Roles().set(role.index());
  return part;
}

bool RoomSet::IsWithin(const RoomSet& other) const {
  const Selector& a = selector_;
  const Selector& b = other.selector_;
  return (IsSubset(roles_, other.sure_is_) || (a.is.any() && IsSubset(a.is, b.is))) &&
         (IsSubset(roles_, other.sure_is_not_) || IsSubset(b.is_not, a.is_not)) &&
         IsSubset(roles_, other.roles_) && (b.place == Place::kAnywhere || b.place == a.place) &&
         b.progress.min <= a.progress.min && a.progress.max <= b.progress.max &&
         (!b.before || Entails(*recipe_, a.before, *b.before)) &&
         (!b.after || Entails(*recipe_, a.after, *b.after)) &&
         (!b.near || EntailsNear(*recipe_, a, *b.near));
}

bool RoomSet::IsApartFrom(const RoomSet& other) const {
  const Selector& a = selector_;
  const Selector& b = other.selector_;
  return (roles_ & other.roles_).none() ||
         (a.place != b.place && a.place != Place::kAnywhere && b.place != Place::kAnywhere) ||
         a.progress.max < b.progress.min || b.progress.max < a.progress.min;
}

bool RoomSet::IsNear(const RoomSet& other, int links) const {
  for (const auto* mark : {&selector_.before, &selector_.after, &selector_.near}) {
    if (!*mark || (*mark)->steps > links) continue;
    if (RoomSet(*recipe_, {.is = (*mark)->is}).IsWithin(other)) return true;
  }
  return false;
}

}  // namespace undercroft
