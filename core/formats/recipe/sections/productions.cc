// Productions, and their expansion into weighted phrases.
#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

constexpr Named<LinkWish> kLinkWishes[] = {{LinkWish::kAny, "any"},
                                           {LinkWish::kDoor, "door"},
                                           {LinkWish::kCorridor, "corridor"},
                                           {LinkWish::kSecret, "secret"}};
constexpr int64_t kCertain = int64_t{1} << 30;  // A chance of 1.
constexpr int64_t kTotalWeight = (1 << 20) - kMaxPhrases;
constexpr int kMaxSplices = 64;  // Of one production. The planner weighs each at every step.
// Flows count for at most this many times a production's rooms, so that the weights fit an int.
constexpr int64_t kMostOddsOfFlows = 1000;
constexpr int kMaxWork = 200'000;  // Rooms and conditions copied, over all productions.

// An item of `rooms`: one of the two is valid.
struct Symbol {
  RoleId role;
  ProductionId production;
};

struct Option {
  int weight = 1;
  std::vector<Symbol> symbols;
  FlowId flow;  // In place of symbols.
  std::vector<Selector> when;
  LinkWish link = LinkWish::kAny;
};

using Options = std::vector<Option>;

Option ReadOption(Fields& fields, const Recipe& recipe) {
  Option option;
  const auto take = [&](absl::string_view name) {
    const RoleId role(fields.NumberOf(kRoleNames, name));
    option.symbols.push_back({role, ProductionId(fields.NumberOf(kProductionNames, name))});
    const bool landmark = role.valid() && recipe.roles[role].traits.landmark_only;
    if (landmark || (role.valid() && (role == recipe.entry || role == recipe.exit))) {
      fields.At("rooms").Fail(
          absl::StrCat(Quoted(name), " cannot be in a production: it has a fixed place on the path",
                       landmark ? ", under path.landmarks" : ""));
    }
  };
  fields.Description();
  fields.Int(
      "weight", option.weight, kWeights,
      "How often it is proposed, as a tendency: rules and space turn proposals down. 0 is never.");
  fields.EachName("rooms", kChainNames, "A chain of roles and other productions.", take).NotEmpty();
  fields.Name(
      "flow", option.flow, kFlowNames,
      "In place of `rooms`: a flow with the rooms `in` and `out`, to splice into the path.");
  Selector when;
  if (fields.Rooms("when", when, "The room that it follows must match.").given()) {
    option.when.push_back(when);
  }
  fields.Word("link", option.link, kLinkWishes, "How its first room is joined to that room.");
  if (fields.At("rooms").given() == fields.At("flow").given()) {
    fields.Fail(option.flow.valid()
                    ? "has both \"rooms\" and \"flow\"; keep one"
                    : "needs \"rooms\", a chain of roles and other productions, or \"flow\"");
  } else if (option.flow.valid() && fields.At("link").given()) {
    fields.At("link").Fail("does not go with \"flow\", whose links have a `kind` of their own");
  }
  if (option.symbols.size() > kMaxPhraseRooms) {
    fields.At("rooms").Fail(absl::StrCat("past the limit of ", kMaxPhraseRooms, " rooms"));
  }
  return option;
}

// Lists every chain of at most kMaxPhraseRooms rooms that a production can give, with its chance.
class Expander {
 public:
  Expander(const IdVector<ProductionId, Options>& options,
           const IdVector<ProductionId, Options>& flows)
      : options_(options), flows_(flows) {
    // The fewest rooms that each gives. It settles within as many rounds as there are productions.
    shortest_.assign(options.size(), kEndless);
    for (bool changed = true; changed;) {
      changed = false;
      for (const ProductionId id : options.ids()) {
        for (const Option& option : options[id]) {
          const int rooms = Shortest(option.symbols);
          if (rooms < shortest_[id]) changed = true;
          shortest_[id] = std::min(shortest_[id], rooms);
        }
      }
    }
  }

  // Returns what is wrong, or nothing.
  std::string Expand(ProductionId id, Production& production) {
    if (shortest_[id] == kEndless)
      return "never ends: every option leads to a production that does not";
    if (shortest_[id] > kMaxPhraseRooms) {
      return absl::StrCat("its shortest chain is past the limit of ", kMaxPhraseRooms, " rooms");
    }
    const std::vector<Chain> chains = Chains({.production = id}, kMaxPhraseRooms);
    if (!problem_.empty()) return problem_;
    int64_t total = 0;
    for (const Chain& chain : chains) total += chain.chance;
    for (const Chain& chain : chains) {
      const int64_t weight = std::max<int64_t>(1, chain.chance * kTotalWeight / total);
      production.phrases.push_back({static_cast<int>(weight), chain.rooms});
    }
    ListSplices(id, kCertain, {}, production.splices);
    // From chances to the scale of the phrases, which share what the flows leave.
    int64_t left = kCertain;
    for (const Splice& splice : production.splices) left -= splice.weight;
    left = std::max(left, kCertain / kMostOddsOfFlows);
    for (Splice& splice : production.splices) {
      splice.weight = static_cast<int>(std::max<int64_t>(1, splice.weight * kTotalWeight / left));
    }
    return problem_;
  }

 private:
  struct Chain {
    int64_t chance = kCertain;
    std::vector<PhraseRoom> rooms;
  };

  // Its own flows, and those of each production that is all of one of its options. The weights are
  // chances. Chains has seen that such productions lead round in no circle.
  void ListSplices(ProductionId id, int64_t chance, const std::vector<Selector>& when,
                   std::vector<Splice>& splices) {
    int64_t total = 0;
    for (const auto* options : {&options_[id], &flows_[id]}) {
      for (const Option& option : *options) total += option.weight;
    }
    for (const auto* options : {&options_[id], &flows_[id]}) {
      for (const Option& option : *options) {
        const bool alone = option.symbols.size() == 1 && !option.symbols[0].role.valid() &&
                           Shortest(option.symbols) <= kMaxPhraseRooms;
        if (!problem_.empty() || (!alone && !option.flow.valid())) continue;
        Splice splice = {static_cast<int>(chance * option.weight / total), option.flow, when};
        splice.when.insert(splice.when.end(), option.when.begin(), option.when.end());
        if (alone) {
          ListSplices(option.symbols[0].production, splice.weight, splice.when, splices);
        } else if (splices.size() == kMaxSplices) {
          problem_ = absl::StrCat("offers more flows than the limit of ", kMaxSplices);
        } else {
          splices.push_back(std::move(splice));
        }
      }
    }
  }

  int Shortest(absl::Span<const Symbol> symbols) const {
    int rooms = 0;
    for (const Symbol& symbol : symbols) {
      rooms = std::min(kEndless, rooms + (symbol.role.valid() ? 1 : shortest_[symbol.production]));
    }
    return rooms;
  }

  // Every chain of at most `room` rooms. There is at least one, unless there is a problem.
  std::vector<Chain> Chains(const Symbol& symbol, int room) {
    if (symbol.role.valid()) return {{.rooms = {{symbol.role}}}};
    const std::pair<ProductionId, int> call = {symbol.production, room};
    if (std::ranges::count(open_, call) > 0) {
      problem_ = "never ends: it leads to a production that comes back to itself without a room";
      return {};
    }
    open_.push_back(call);
    work_ += Count(options_[symbol.production]);
    std::vector<Chain> chains;
    int64_t total = 0;
    for (const Option& option : options_[symbol.production]) total += option.weight;
    for (const Option& option : options_[symbol.production]) {
      if (!problem_.empty() || Shortest(option.symbols) > room) continue;
      for (Chain& chain : Sequences(option.symbols, room)) {
        PhraseRoom& first = chain.rooms[0];
        first.when.insert(first.when.end(), option.when.begin(), option.when.end());
        if (option.link != LinkWish::kAny) first.link = option.link;
        chain.chance = std::max<int64_t>(1, chain.chance * option.weight / total);
        Keep(std::move(chain), chains);
      }
    }
    open_.pop_back();
    return chains;
  }

  std::vector<Chain> Sequences(absl::Span<const Symbol> symbols, int room) {
    const absl::Span<const Symbol> rest = symbols.subspan(1);
    std::vector<Chain> heads = Chains(symbols[0], room - Shortest(rest));
    if (rest.empty()) return heads;
    std::vector<Chain> chains;
    for (const Chain& head : heads) {
      if (!problem_.empty()) break;
      for (const Chain& tail : Sequences(rest, room - Count(head.rooms))) {
        Chain chain = {std::max<int64_t>(1, head.chance * tail.chance / kCertain), head.rooms};
        chain.rooms.insert(chain.rooms.end(), tail.rooms.begin(), tail.rooms.end());
        Keep(std::move(chain), chains);
      }
    }
    return chains;
  }

  void Keep(Chain chain, std::vector<Chain>& chains) {
    for (const PhraseRoom& room : chain.rooms) work_ += 1 + Count(room.when);
    if (chains.size() == kMaxPhrases) {
      problem_ = absl::StrCat("gives more chains of rooms than the limit of ", kMaxPhrases,
                              "; use fewer options, or less recursion");
    } else if (work_ > kMaxWork) {
      problem_ = absl::StrCat("written out, the productions are past the limit of ", kMaxWork,
                              " rooms and conditions");
    } else {
      chains.push_back(std::move(chain));
    }
  }

  const IdVector<ProductionId, Options>& options_;  // Those with rooms.
  const IdVector<ProductionId, Options>& flows_;    // The others.
  IdVector<ProductionId, int> shortest_;
  std::vector<std::pair<ProductionId, int>> open_;
  int work_ = 0;
  std::string problem_;
};

}  // namespace

void ReadProductions(Fields& top, Recipe& recipe) {
  constexpr int kMaxProductions = 128;
  IdVector<ProductionId, Options> options;
  IdVector<ProductionId, Options> flows;
  const auto read = [&](const std::string& name, Fields& production) {
    recipe.productions.Add({name});
    options.emplace_back();
    flows.emplace_back();
    production.Each(kItself, "What may come next, each under a name of your own, drawn by weight.",
                    [&](const std::string&, Fields& fields) {
                      Option option = ReadOption(fields, recipe);
                      Options& list = option.flow.valid() ? flows.back() : options.back();
                      if (option.weight > 0) list.push_back(std::move(option));
                    });
  };
  top.Each("productions", "Which roles may follow which. They propose; rules decide.", read)
      .Declares(kProductionNames)
      .AtMost(kMaxProductions);
  if (!top.reading() || top.failed()) return;

  // An empty production would be reported as the endlessness of whichever refers to it.
  const auto fail = [&](ProductionId id, absl::string_view message) {
    top.At("productions").At(recipe.productions[id].name).Fail(message);
  };
  for (const ProductionId id : options.ids()) {
    if (!options[id].empty()) continue;
    fail(id, absl::StrCat("needs an option with a weight above 0",
                          flows[id].empty() ? "" : " that gives `rooms`, for where no flow fits"));
  }
  Expander expander(options, flows);
  for (const ProductionId id : options.ids()) {
    if (top.failed()) return;
    const std::string problem = expander.Expand(id, recipe.productions[id]);
    if (!problem.empty()) fail(id, problem);
  }
}

}  // namespace undercroft
