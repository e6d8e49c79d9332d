// Runs of many floors, through the service's calls.

#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "server/service/methods.h"
#include "tests/support/status.h"
#include "undercroft/v1/service.pb.h"

namespace undercroft {
namespace {

using google::protobuf::Message;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kRun = R"(
extends: crypt
path: {steps: 8}
branches: {rooms: 12}
locks: {count: 1}
run:
  floors: [{}, {path: {steps: 10}}, {}, {}]
  rules:
    shrines: {floors: {min: 2}, rooms: {is: shrine}, count: {min: 4, max: 4}}
)";

struct RecordingCaller : Caller {
  absl::Status Deliver(const Message& reply) override {
    replies.push_back(reply.SerializeAsString());
    return Checkpoint();
  }
  absl::Status Checkpoint() override {
    ++checkpoints;
    return replies.size() >= leaves_after ? absl::CancelledError("gone") : absl::OkStatus();
  }
  std::chrono::nanoseconds CpuTime() const override { return ++looks * dungeon_time; }
  absl::Status Reclassify(CallClass call_class) override {
    classes.push_back(call_class);
    return call_class == CallClass::kBulk && bulk_is_full ? absl::UnavailableError("busy")
                                                          : absl::OkStatus();
  }

  size_t leaves_after = 1'000'000;
  std::chrono::milliseconds dungeon_time{0};
  bool bulk_is_full = false;
  mutable int looks = 0;
  int checkpoints = 0;
  std::vector<std::string> replies;
  std::vector<CallClass> classes;
};

// A service that counts the dungeons that it makes.
struct Replica : Monitor {
  explicit Replica(size_t stairs_bytes = ServiceOptions().stairs_cache_bytes)
      : service(Catalogue::BuiltIn(), {.monitor = this, .stairs_cache_bytes = stairs_bytes}) {}

  void Generated(const Generation& /*generation*/) override { ++made; }

  template <typename Reply>
  absl::StatusOr<std::vector<Reply>> Ask(const Message& request) {
    const Method& method =
        *FindMethod(absl::StripSuffix(request.GetDescriptor()->name(), "Request"));
    Reply response;
    made = 0;
    caller.replies.clear();
    caller.classes.clear();
    UC_RETURN_IF_ERROR(
        Invoke(service, caller, method, request, method.response != nullptr ? &response : nullptr));
    std::vector<Reply> replies;
    for (const std::string& bytes : caller.replies) {
      EXPECT_TRUE(replies.emplace_back().ParseFromString(bytes));
    }
    return replies;
  }

  absl::StatusOr<v1::Dungeon> Floor(const v1::DungeonSpec& spec) {
    v1::GenerateRequest request;
    *request.mutable_spec() = spec;
    UC_ASSIGN_OR_RETURN(const auto replies, Ask<v1::GenerateResponse>(request));
    return replies.at(0).dungeon();
  }

  absl::StatusOr<v1::SavedRun> Floors(const v1::DungeonSpec& spec) {
    v1::GenerateRunRequest request;
    *request.mutable_spec() = spec;
    request.set_without_passes(true);
    UC_ASSIGN_OR_RETURN(const auto replies, Ask<v1::GenerateRunResponse>(request));
    v1::SavedRun run;
    for (const v1::GenerateRunResponse& reply : replies) *run.add_floors() = reply.dungeon();
    return run;
  }

  v1::VerifyResponse Verify(const v1::SavedRun& run, const std::string& recipe = kRun) {
    v1::VerifyRequest request;
    *request.mutable_run() = run;
    request.set_recipe_yaml(recipe);
    return OrFail(Ask<v1::VerifyResponse>(request)).at(0);
  }

  v1::CheckRecipeResponse Check(const std::string& recipe, int seeds) {
    v1::CheckRecipeRequest request;
    request.set_recipe_yaml(recipe);
    request.set_seeds(seeds);
    return OrFail(Ask<v1::CheckRecipeResponse>(request)).at(0);
  }

  Service service;
  RecordingCaller caller;
  int made = 0;
};

v1::DungeonSpec Spec(int floor = 0, const std::string& seed = "1", const std::string& text = kRun) {
  v1::DungeonSpec spec;
  spec.set_seed(seed);
  spec.set_recipe_yaml(text);
  spec.set_floor(floor);
  return spec;
}

std::vector<std::string> FaultsOf(const v1::VerifyResponse& found) {
  std::vector<std::string> faults;
  for (const v1::Fault& fault : found.faults()) {
    faults.push_back(absl::StrCat(fault.floor(), " ", fault.guarantee(), ": ", fault.message()));
  }
  return faults;
}

TEST(Runs, AFloorIsTheSameAloneInTheStreamAndWithNoMemory) {
  Replica streaming;
  Replica forgetful(0);
  for (const char* seed : {"1", "1 2", "2"}) {
    const v1::SavedRun run = OrFail(streaming.Floors(Spec(0, seed)));
    ASSERT_EQ(run.floors_size(), 4);
    for (int floor = 4; floor >= 0; --floor) {
      const std::string expected = run.floors(std::max(floor, 1) - 1).SerializeAsString();
      EXPECT_TRUE(OrFail(streaming.Floor(Spec(floor, seed))).SerializeAsString() == expected);
      EXPECT_EQ(streaming.made, 1);
      EXPECT_TRUE(OrFail(forgetful.Floor(Spec(floor, seed))).SerializeAsString() == expected);
      EXPECT_EQ(forgetful.made, std::max(floor, 1));
    }
  }
}

TEST(Runs, OnlyTheFloorsBelowTheNearestKnownOneAreMade) {
  Replica replica;
  OrFail(replica.Floor(Spec(2)));
  EXPECT_EQ(replica.made, 2);
  OrFail(replica.Floor(Spec(4)));
  EXPECT_EQ(replica.made, 2);
  v1::DungeonSpec other = Spec(4);
  other.add_overrides("branches.rooms=13");
  const std::string digest = OrFail(replica.Floor(other)).digest();
  EXPECT_EQ(replica.made, 4);
  EXPECT_EQ(digest, OrFail(Replica().Floor(other)).digest());
}

TEST(Runs, TheMemoryOfFloorsIsBounded) {
  Replica replica(2000);
  for (int seed = 1; seed <= 5; ++seed) OrFail(replica.Floor(Spec(4, absl::StrCat(seed))));
  EXPECT_THAT(replica.service.stairs.stats().bytes,
              testing::AllOf(testing::Gt(0U), testing::Le(2000U)));
  OrFail(replica.Floor(Spec(4, "1")));
  EXPECT_EQ(replica.made, 4);
}

TEST(Runs, TheStreamSendsEachFloorAfterItsPassesFromTheFloorAskedFor) {
  v1::GenerateRunRequest request;
  *request.mutable_spec() = Spec(3);
  request.set_digest_only(true);
  std::vector<std::string> seen;
  for (const auto& reply : OrFail(Replica().Ask<v1::GenerateRunResponse>(request))) {
    EXPECT_EQ(reply.floors(), 4);
    if (reply.has_dungeon()) {
      EXPECT_EQ(reply.dungeon().floor(), reply.floor());
      EXPECT_EQ(reply.dungeon().rows_size(), 0);
    }
    const std::string what = reply.has_dungeon() ? "dungeon" : reply.pass().name();
    if (what == "dungeon" || what == "rooms") seen.push_back(absl::StrCat(reply.floor(), what));
  }
  EXPECT_THAT(seen, ElementsAre("3rooms", "3dungeon", "4rooms", "4dungeon"));
}

TEST(Runs, ARecipeWithNoRunIsOneFloorThatKnowsOfNoOthers) {
  Replica replica;
  const v1::Dungeon plain = OrFail(replica.Floor(Spec(0, "1", "")));
  EXPECT_EQ(plain.floors(), 0);
  EXPECT_FALSE(plain.has_origin());
  EXPECT_EQ(OrFail(replica.Floor(Spec(1, "1", ""))).digest(), plain.digest());
  const v1::SavedRun run = OrFail(replica.Floors(Spec(0, "1", "")));
  ASSERT_EQ(run.floors_size(), 1);
  EXPECT_EQ(run.floors(0).digest(), plain.digest());
  EXPECT_EQ(replica.service.stairs.stats().bytes, 0U);
}

TEST(Runs, AFloorThatIsNotThereIsRefusedBeforeAnyWork) {
  Replica replica;
  for (const v1::DungeonSpec& spec : {Spec(5), Spec(-1), Spec(2, "1", "")}) {
    const absl::Status status = replica.Floor(spec).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status));
    EXPECT_THAT(MessageOf(status), HasSubstr("there is no floor"));
    EXPECT_EQ(replica.made, 0);
  }
}

TEST(Runs, ManyCostlyFloorsAreBulkWorkAndAFewCheapOnesAreNot) {
  const std::string hundred = "{extends: crypt, run: {floors: 100}}";
  Replica replica;
  replica.caller.dungeon_time = std::chrono::milliseconds(1);
  OrFail(replica.Floors(Spec()));
  EXPECT_THAT(replica.caller.classes, Each(Not(CallClass::kBulk)));

  replica.caller.dungeon_time = std::chrono::milliseconds(10);
  replica.caller.bulk_is_full = true;
  EXPECT_TRUE(absl::IsUnavailable(replica.Floors(Spec(0, "1", hundred)).status()));
  EXPECT_EQ(replica.made, 1);
  EXPECT_TRUE(absl::IsUnavailable(replica.Floor(Spec(100, "2", hundred)).status()));
  EXPECT_EQ(replica.made, 1);
}

TEST(Runs, WorkStopsWithTheCaller) {
  Replica replica;
  replica.caller.leaves_after = 2;
  EXPECT_TRUE(absl::IsCancelled(replica.Floors(Spec()).status()));
  EXPECT_EQ(replica.made, 2);
}

TEST(Runs, VerifyNamesTheFloorOfEachFault) {
  Replica replica;
  const v1::SavedRun run = OrFail(replica.Floors(Spec()));
  const v1::VerifyResponse sound = replica.Verify(run);
  EXPECT_TRUE(sound.sound() && sound.digests_match());
  EXPECT_THAT(sound.rules_checked(), ElementsAre("shrines"));
  EXPECT_THAT(sound.floors(1).rules_checked(), Contains("shrines"));
  EXPECT_EQ(sound.floors(3).digest(), run.floors(3).digest());

  v1::SavedRun edited = run;
  edited.mutable_floors(3)->mutable_origin()->set_x(run.floors(3).origin().x() + 1);
  const v1::VerifyResponse moved = replica.Verify(edited);
  EXPECT_THAT(FaultsOf(moved), ElementsAre(StartsWith("0 run: the stairs do not meet")));
  EXPECT_FALSE(moved.sound() || moved.digests_match());

  edited = run;
  edited.mutable_floors(2)->mutable_rows(1)->pop_back();
  EXPECT_THAT(FaultsOf(replica.Verify(edited)), ElementsAre(StartsWith("3 form: ")));

  edited = run;
  edited.mutable_floors()->RemoveLast();
  EXPECT_THAT(FaultsOf(replica.Verify(edited)), ElementsAre("0 run: it ends at floor 3 of 4"));

  const std::string stricter = absl::StrReplaceAll(kRun, {{"min: 4, max: 4", "min: 5, max: 5"}});
  EXPECT_THAT(FaultsOf(replica.Verify(run, stricter)),
              Contains(StartsWith("0 rules: shrines: the total is 4")));
}

TEST(Runs, ASavedRunHasFromOneToAHundredFloors) {
  v1::VerifyRequest request;
  request.mutable_run();
  Replica replica;
  const auto refusal = [&] { return MessageOf(replica.Ask<v1::VerifyResponse>(request).status()); };
  EXPECT_EQ(refusal(), "the run has no floors");
  for (int i = 0; i < 101; ++i) request.mutable_run()->add_floors();
  EXPECT_EQ(refusal(), "the run has 101 floors; the limit is 100");
}

TEST(Runs, AnAnalysisOfAllFloorsIsThatOfEachAlone) {
  v1::AnalyzeRequest request;
  *request.mutable_spec() = Spec(0, "");
  request.mutable_seeds()->set_first(1);
  request.mutable_seeds()->set_last(6);
  request.set_all_floors(true);
  Replica replica;
  const auto all = OrFail(replica.Ask<v1::AnalyzeResponse>(request));
  request.set_all_floors(false);
  for (int floor = 1; floor <= 4; ++floor) {
    request.mutable_spec()->set_floor(floor);
    const v1::Analysis alone = OrFail(replica.Ask<v1::AnalyzeResponse>(request)).back().analysis();
    EXPECT_EQ(all.at(all.size() - 5 + floor).analysis().DebugString(), alone.DebugString());
    EXPECT_EQ(alone.floor(), floor);
    EXPECT_EQ(alone.distributions(1).metric(), "steps");
    EXPECT_EQ(alone.distributions(1).median(), floor == 2 ? 10 : 8);
  }
  request.mutable_seeds()->set_last(250'001);
  EXPECT_THAT(MessageOf(replica.Ask<v1::AnalyzeResponse>(request).status()),
              HasSubstr("250000 seeds down to floor 4"));
}

TEST(Runs, SeedsAreFoundByTheFloorAskedFor) {
  v1::FindSeedsRequest request;
  *request.mutable_spec() = Spec(3, "");
  request.mutable_seeds()->set_first(1);
  request.mutable_seeds()->set_last(12);
  request.set_where_yaml("rules: {two: {rooms: {is: shrine}, count: {min: 2}}}");
  Replica replica;
  std::vector<std::string> expected;
  for (int seed = 1; seed <= 12; ++seed) {
    const v1::Dungeon floor = OrFail(replica.Floor(Spec(3, absl::StrCat(seed))));
    if (std::ranges::count(floor.rooms(), "shrine", &v1::Room::role) >= 2) {
      expected.push_back(floor.seed());
    }
  }
  ASSERT_THAT(expected.size(), testing::AllOf(testing::Gt(0U), testing::Lt(12U)));
  EXPECT_THAT(OrFail(replica.Ask<v1::FindSeedsResponse>(request)).at(0).seeds(),
              testing::ElementsAreArray(expected));
}

TEST(Runs, AConflictOnAnyFloorRefusesTheRunAndNamesTheFloor) {
  const std::string text = R"(
extends: crypt
run:
  floors: [{}, {}, {rules: {none: {rooms: {is: shrine}, count: {max: 0}}}}]
  rules:
    last: {floors: {min: 3}, rooms: {is: shrine}, count: {min: 1}}
)";
  Replica replica;
  const absl::Status status = replica.Floor(Spec(1, "1", text)).status();
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_THAT(MessageOf(status),
              testing::AllOf(StartsWith("floor 3: "), HasSubstr("run.rules.last")));
  for (const int seeds : {0, 3}) {
    const v1::CheckRecipeResponse check = replica.Check(text, seeds);
    EXPECT_EQ(check.verdict(), v1::RECIPE_VERDICT_CONFLICT_PROVED);
    EXPECT_THAT(check.summary(), testing::AllOf(StartsWith("floor 3: "), HasSubstr("none")));
    EXPECT_EQ(check.explanation().floor(), 3);
    EXPECT_THAT(check.conflicting_rules(), testing::UnorderedElementsAre("none", "last"));
  }
}

TEST(Runs, AConflictIsProvedOnlyWhereNoSeedsSharesAvoidIt) {
  const auto check = [](const std::string& rule, const std::string& own_rules, int seeds) {
    return Replica().Check(
        absl::StrCat("{extends: crypt, roles: {odd: {}}, rules: {", own_rules, R"(},
      run: {floors: [{}, {rules: {none: {rooms: {is: odd}, count: {max: 0}}}}, {}],
            rules: {dealt: )",
                     rule, "}}}"),
        seeds);
  };
  const auto is_proved = [&](const std::string& rule, const std::string& own_rules = "") {
    const v1::CheckRecipeResponse found = check(rule, own_rules, 0);
    EXPECT_NE(found.verdict(), v1::RECIPE_VERDICT_INVALID) << found.summary();
    return found.verdict() == v1::RECIPE_VERDICT_CONFLICT_PROVED;
  };
  // Three are one for each floor, and two may miss the second.
  EXPECT_TRUE(is_proved("{rooms: {is: odd}, count: {min: 3}}"));
  EXPECT_FALSE(is_proved("{rooms: {is: odd}, count: {min: 2}}"));
  // Each floor has a boss.
  EXPECT_TRUE(is_proved("{rooms: {is: boss}, count: {max: 2}}"));
  EXPECT_FALSE(is_proved("{rooms: {is: boss}, count: {max: 3}}"));
  // No floor can take the only one.
  const std::string one = "{rooms: {is: odd}, count: {min: 1, max: 1}}";
  EXPECT_TRUE(is_proved(one, "none: {rooms: {is: odd}, count: {max: 0}}"));

  const v1::CheckRecipeResponse some = check(one, "", 3);
  EXPECT_EQ(some.verdict(), v1::RECIPE_VERDICT_HARD);
  EXPECT_EQ(some.explanation().floor(), 2);
  EXPECT_THAT(some.explanation().text(), HasSubstr("run.rules.dealt"));
}

TEST(Runs, TheExplanationOfEachOfManyFloorsIsKept) {
  Replica replica;
  Call call(replica.service, replica.caller);
  const auto recipe =
      OrFail(call.RecipeFor(RecipeSource{.text = "{extends: crypt, rules: {none: {rooms: {is: "
                                                 "boss}, count: {max: 0}}}, run: {floors: 20}}"}));
  const auto explain = [&](int floor) {
    return OrFail(call.ExplanationOf(*recipe, "1", floor, replica.caller));
  };
  for (int floor = 1; floor < 20; ++floor) explain(floor);
  const auto last = explain(20);
  replica.caller.classes.clear();
  EXPECT_EQ(explain(20), last);
  EXPECT_THAT(replica.caller.classes, testing::IsEmpty());
}

TEST(Runs, TheFlowsOfARefusedRunAreSortedByName) {
  const v1::CheckRecipeResponse found = Replica().Check(R"(
extends: crypt
run:
  floors:
    - flows: {plain: {rooms: {a: entry, z: exit}, links: [[a, z]]}}
    - keys: {iron: {}}
      flows: {locked: {rooms: {a: entry, z: {role: exit, holds: [iron]}}, links: [{from: a, to: z, keys: iron}]}}
)",
                                                        0);
  ASSERT_EQ(found.verdict(), v1::RECIPE_VERDICT_INVALID);
  EXPECT_TRUE(std::ranges::is_sorted(found.flows(), {}, &v1::Flow::name));
  const auto faulty = std::ranges::find_if(found.flows(), &v1::Flow::has_fault);
  ASSERT_NE(faulty, found.flows().end());
  EXPECT_EQ(faulty->name(), "locked");
  EXPECT_THAT(faulty->floors(), ElementsAre(2));
}

TEST(Runs, CheckCanBeStoppedAtEachWarningOfEachFloor) {
  const auto checkpoints = [](int unused_roles) {
    std::string roles;
    for (int i = 0; i < unused_roles; ++i)
      absl::StrAppend(&roles, i > 0 ? ", " : "", "odd", i, ": {}");
    Replica replica;
    const std::string text =
        absl::StrCat("{extends: crypt, run: {floors: 10}, roles: {", roles, "}}");
    EXPECT_EQ(replica.Check(text, 0).warnings_size(), unused_roles);
    return replica.caller.checkpoints;
  };
  EXPECT_GE(checkpoints(21) - checkpoints(1), 20 * 10);
}

TEST(Runs, CheckTriesEveryFloor) {
  Replica replica;
  const v1::CheckRecipeResponse sound = replica.Check(kRun, 3);
  EXPECT_EQ(sound.verdict(), v1::RECIPE_VERDICT_SOUND);
  EXPECT_EQ(sound.floors(), 4);
  EXPECT_EQ(sound.summary(), "valid: all 3 seeds tried gave a whole run");
  EXPECT_EQ(replica.Check("extends: crypt", 1).summary(),
            "valid: the one seed tried gave a dungeon");
  const v1::CheckRecipeResponse cramped =
      replica.Check("{extends: crypt, run: {floors: [{}, {map: {width: 12, height: 12}}]}}", 3);
  EXPECT_EQ(cramped.verdict(), v1::RECIPE_VERDICT_INVALID);
  EXPECT_THAT(cramped.summary(), HasSubstr("floor 2"));
}

TEST(Runs, CheckWarnsOnceOfWhatNoFloorUses) {
  const v1::CheckRecipeResponse check = Replica().Check(R"(
extends: crypt
roles: {idle: {}, late: {}, dealt: {}}
run:
  floors: [{}, {}, {rules: {one: {rooms: {is: late}, count: {min: 1}}}}]
  rules:
    somewhere: {rooms: {is: dealt}, count: {min: 1, max: 1}}
)",
                                                        0);
  ASSERT_EQ(check.warnings_size(), 1) << check.DebugString();
  EXPECT_EQ(check.warnings(0).part().key(), "roles.idle");
  EXPECT_THAT(check.warnings(0).floors(), ElementsAre(1, 2, 3));
}

}  // namespace
}  // namespace undercroft
