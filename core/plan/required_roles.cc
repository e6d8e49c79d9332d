#include "core/plan/required_roles.h"

#include <algorithm>
#include <optional>

#include "core/rules/measure.h"
#include "core/rules/rooms_needed.h"

namespace undercroft {
namespace {

// For each role that a production in use proposes: how it is joined on, where they all agree.
using Proposals = IdVector<RoleId, std::optional<LinkWish>>;

Proposals ProposalsOf(const Recipe& recipe) {
  Proposals proposals(recipe.roles.size());
  const auto add = [&](ProductionId production) {
    if (!production.valid()) return;
    for (const Phrase& phrase : recipe.productions[production].phrases) {
      for (const PhraseRoom& room : phrase.rooms) {
        std::optional<LinkWish>& link = proposals[room.role];
        link = link.value_or(room.link) == room.link ? room.link : LinkWish::kAny;
      }
    }
  };
  for (const Phase& phase : recipe.arc) add(phase.production);
  add(recipe.branches.production);
  if (recipe.map.layout != Layout::kClusters) return proposals;
  for (const ClusterKind& kind : recipe.cluster_kinds) {
    add(kind.path_production);
    add(kind.branch_production);
  }
  return proposals;
}

class RoleFinder {
 public:
  RoleFinder(const Recipe& recipe, Leeway leeway)
      : recipe_(recipe), leeway_(leeway), proposals_(ProposalsOf(recipe)) {}

  // Adds the roles that the labels select: those that productions propose, if any do, and else the
  // others. A landmark's role is repeated only where it is `counted` and no other will do.
  void Add(const Selector& labels, bool counted, RequiredRoles& required) const {
    if ((labels.is | labels.is_not).none()) return;
    for (const Source source : {Source::kProduction, Source::kNone, Source::kLandmark}) {
      if (source == Source::kLandmark && !counted) return;
      bool found = false;
      for (const RoleId role : recipe_.roles.ids()) {
        if (!MatchesLabels(labels, recipe_.roles[role].labels) || SourceOf(role) != source)
          continue;
        found = true;
        if (source == Source::kProduction && leeway_ == Leeway::kNone) return;
        const LinkWish link = leeway_ == Leeway::kLastResort
                                  ? LinkWish::kAny
                                  : proposals_[role].value_or(LinkWish::kAny);
        required.rooms.phrases.push_back({.rooms = {{role, link}}});
        required.unproposed = required.unproposed || source != Source::kProduction;
      }
      if (found) return;
    }
  }

 private:
  enum class Source : uint8_t { kProduction, kNone, kLandmark, kFixed };

  Source SourceOf(RoleId role) const {
    if (proposals_[role]) return Source::kProduction;
    if (role == recipe_.entry || role == recipe_.exit || recipe_.roles[role].traits.landmark_only) {
      return Source::kFixed;
    }
    return std::ranges::count(recipe_.path.landmarks, role, &Landmark::role) > 0 ? Source::kLandmark
                                                                                 : Source::kNone;
  }

  const Recipe& recipe_;
  Leeway leeway_;
  Proposals proposals_;
};

}  // namespace

std::vector<RequiredRoles> RolesRequired(const Recipe& recipe, Leeway leeway) {
  std::vector<RequiredRoles> by_rule(recipe.rules.size());
  const RoleFinder finder(recipe, leeway);
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    const Selector* needed = RoomsNeeded(rule);
    if (needed == nullptr) continue;
    finder.Add(*needed, Limits(rule, Amount::kRooms), by_rule[index]);
    for (const auto* part : {&needed->before, &needed->after, &needed->near}) {
      if (*part) finder.Add({.is = (*part)->is}, false, by_rule[index]);
    }
  }
  return by_rule;
}

}  // namespace undercroft
