#include "core/plan/proposals.h"

#include <algorithm>

#include "core/layout/fit.h"

namespace undercroft {
namespace {

// Draws for a phrase that suits the site, before any will do. More would override the weights.
constexpr int kChoosyDraws = 4;
// Percent, where a link could be either a door or a corridor. Doors make a place look built.
// It falls with a `door_chance` below the default.
constexpr int kDoorChance = 60;
// Percent: a dead end with two or more free sites beyond it may cut them off.
constexpr int kBlockingDeadEndChance = 30;

}  // namespace

const ClusterKind* KindOfCluster(int cluster, const Draft& draft) {
  const ClusterKindId kind = draft.sites().KindOf(cluster);
  return kind.valid() ? &draft.recipe().cluster_kinds[kind] : nullptr;
}

const Production& PathProduction(RoomId room, const Draft& draft) {
  const Recipe& recipe = draft.recipe();
  const ClusterKind* cluster = KindOfCluster(draft.facts().rooms[room].cluster, draft);
  if (cluster != nullptr && cluster->path_production.valid()) {
    return recipe.productions[cluster->path_production];
  }
  const auto phase =
      std::ranges::lower_bound(recipe.arc, draft.facts().rooms[room].progress, {}, &Phase::until);
  return recipe.productions[phase->production];
}

const Production& BranchProduction(const ClusterKind* cluster, const Recipe& recipe) {
  const bool own = cluster != nullptr && cluster->branch_production.valid();
  const ProductionId id = own ? cluster->branch_production : recipe.branches.production;
  // A flow needs none, and then only the rules propose side rooms.
  static const Production kNone;
  return id.valid() ? recipe.productions[id] : kNone;
}

const Production& BranchProduction(SiteId site, const Draft& draft) {
  return BranchProduction(draft.ClusterAt(site), draft.recipe());
}

const Phrase* PhraseDeck::Draw() {
  if (phrases_.empty()) return nullptr;
  if (first_ < 0) {
    const RoleId meant = draft_.sites().sites[site_].made_for;
    if (meant.valid()) {
      first_ = random_.Weighted(phrases_, [meant](const Phrase& phrase) {
        return phrase.rooms.front().role == meant ? phrase.weight : 0;
      });
      if (first_ >= 0) return &phrases_[first_];
    }
    int total = 0;
    for (const Phrase& phrase : phrases_) total += phrase.weight;
    for (int draw = 0; draw < kChoosyDraws; ++draw) {
      // Counts the phrases that end at or before the roll: a search with no branch to mispredict.
      int roll = random_.Below(total);
      first_ = 0;
      for (const Phrase& phrase : phrases_) {
        roll -= phrase.weight;
        first_ += roll >= 0 ? 1 : 0;
      }
      if (!IsStreet(phrases_[first_]) && Suits(phrases_[first_])) break;
    }
    if (!IsStreet(phrases_[first_])) return &phrases_[first_];
    for (const Phrase& phrase : phrases_) weights_.push_back(phrase.weight);
  } else if (weights_.empty()) {
    for (const Phrase& phrase : phrases_) weights_.push_back(phrase.weight);
    weights_[first_] = 0;
  }
  const auto weight_left = [&](const Phrase& phrase) {
    return weights_[&phrase - phrases_.data()];
  };
  int index = random_.Weighted(
      phrases_, [&](const Phrase& phrase) { return IsStreet(phrase) ? 0 : weight_left(phrase); });
  if (index < 0) index = random_.Weighted(phrases_, weight_left);
  if (index < 0) return nullptr;
  weights_[index] = 0;
  return &phrases_[index];
}

bool PhraseDeck::IsStreet(const Phrase& phrase) const {
  const ClusterKind* cluster = draft_.ClusterAt(site_);
  return cluster != nullptr && cluster->street == phrase.rooms.front().role;
}

bool PhraseDeck::Suits(const Phrase& phrase) {
  const Role& role = draft_.recipe().roles[phrase.rooms.front().role];
  const Rect& box = draft_.sites().sites[site_].box;
  const int filled = AreaFilled(draft_.recipe(), phrase.rooms.front().role, box);
  if (filled == 0) return false;
  if (filled < box.area() && random_.Below(box.area()) >= filled) return false;
  if (!role.dead_end) return true;

  SiteId beyond;
  for (const CandidateId candidate : draft_.sites().CandidatesAt(site_)) {
    const SiteId other = draft_.sites().candidates[candidate].Across(site_);
    if (draft_.RoomAt(other).valid() || other == beyond) continue;
    if (beyond.valid()) return random_.Chance(kBlockingDeadEndChance);
    beyond = other;
  }
  return true;
}

bool MayFollow(const PhraseRoom& next, RoomId room, const Draft& draft) {
  return std::ranges::all_of(
      next.when, [&](const Selector& selector) { return draft.Selects(selector, room); });
}

LinkStyles StylesFor(LinkWish wish, CandidateId id, bool may_hide, Random& random,
                     const Draft& draft) {
  const Candidate& candidate = draft.sites().candidates[id];
  LinkStyles styles;
  if (wish == LinkWish::kSecret && !may_hide) return styles;
  if (wish != LinkWish::kDoor && candidate.Takes(kCorridorTrait)) styles.push_back(kCorridorTrait);
  if (wish != LinkWish::kCorridor && candidate.door) styles.push_back(kDoorTrait);
  if (styles.size() == 2) {
    const auto [a, b] = candidate.sites;
    const int asked = CorridorsBetween(draft.recipe(), draft.sites(), a, b).door_chance;
    const int chance = std::min(kDoorChance, kDoorChance * asked / CorridorStyle().door_chance);
    if (random.Chance(chance)) std::swap(styles[0], styles[1]);
  }
  if (wish == LinkWish::kSecret) {
    for (LinkTraits& style : styles) style |= kSecretTrait;
  } else if (wish == LinkWish::kAny && may_hide) {
    styles.push_back(styles.front() | kSecretTrait);
  }
  return styles;
}

}  // namespace undercroft
