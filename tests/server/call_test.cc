#include "server/service/call.h"

#include <gmock/gmock.h>

#include <thread>

#include "absl/strings/strip.h"
#include "server/service/methods.h"
#include "tests/support/status.h"
#include "undercroft/v1/service.pb.h"

namespace undercroft {
namespace {

using testing::HasSubstr;

// The least that a library needs: it has no threads, and no classes of call.
struct TestCaller : Caller {
  absl::Status Deliver(const google::protobuf::Message& /*reply*/) override {
    gone = ++replies >= leaves_after;
    return Checkpoint();
  }
  absl::Status Checkpoint() override {
    return gone ? absl::DeadlineExceededError("gone") : absl::OkStatus();
  }
  int replies = 0;
  int leaves_after = 1000;
  bool gone = false;
};

absl::Status Invoke(Service& service, TestCaller& caller, const google::protobuf::Message& request,
                    google::protobuf::Message* response) {
  const Method* method = FindMethod(absl::StripSuffix(request.GetDescriptor()->name(), "Request"));
  return Invoke(service, caller, *method, request, response);
}

absl::StatusOr<std::string> DigestOf(Service& service, const std::string& change = "") {
  v1::GenerateRequest request;
  request.mutable_spec()->set_seed("1");
  if (!change.empty()) request.mutable_spec()->add_overrides(change);
  v1::GenerateResponse response;
  TestCaller caller;
  UC_RETURN_IF_ERROR(Invoke(service, caller, request, &response));
  return response.dungeon().digest();
}

TEST(Methods, AreThoseOfTheProto) {
  const auto& service = *v1::GenerateRequest::descriptor()->file()->pool()->FindServiceByName(
      "undercroft.v1.DungeonService");
  ASSERT_EQ(std::ssize(Methods()), service.method_count());
  for (int i = 0; i < service.method_count(); ++i) {
    EXPECT_EQ(Methods()[i].name, service.method(i)->name());
    EXPECT_EQ(Methods()[i].request->GetDescriptor(), service.method(i)->input_type());
    EXPECT_EQ(Methods()[i].response == nullptr, service.method(i)->server_streaming());
  }
  EXPECT_EQ(FindMethod("generate"), nullptr);
}

TEST(Call, ThreadsAgreeWhileTheRecipeCacheChurns) {
  Service service(Catalogue::BuiltIn(), {.recipe_cache_bytes = 1'500'000});
  std::array<std::vector<std::string>, 4> digests;
  {
    std::vector<std::jthread> threads;
    threads.reserve(digests.size());
    for (std::vector<std::string>& own : digests) {
      threads.emplace_back([&] {
        for (int i = 0; i < 10; ++i) {
          own.push_back(OrFail(DigestOf(service, absl::StrCat("path.steps=", 10 + i % 5))));
        }
      });
    }
  }
  EXPECT_THAT(digests, testing::Each(digests[0]));
  EXPECT_EQ(digests[0][0], digests[0][5]);
  EXPECT_NE(digests[0][0], digests[0][1]);
  EXPECT_LE(service.recipes.stats().bytes, 1'500'000U);
}

TEST(Call, RecipesAreCompiledOnceAndTheCataloguesOwnStay) {
  RecipeCache cache(Catalogue::BuiltIn(), 1'500'000);
  int compiled = 0;
  const auto get = [&](const RecipeSource& source) {
    return cache.Get(source, [&] { return ++compiled, absl::OkStatus(); });
  };
  for (int i = 0; i < 2; ++i) {
    EXPECT_TRUE(get({.name = "crypt"}).ok());
    EXPECT_TRUE(get({.text = "extends: crypt"}).ok());
    EXPECT_FALSE(get({.text = "extends: nothing"}).ok());
  }
  EXPECT_EQ(compiled, 3);
  EXPECT_EQ(cache.stats().misses, 2);
  for (int i = 10; i < 14; ++i) OrFail(get({.overrides = {absl::StrCat("path.steps=", i)}}));
  compiled = 0;
  OrFail(get({}));
  EXPECT_EQ(compiled, 0);
  OrFail(get({.text = "extends: crypt"}));
  EXPECT_EQ(compiled, 1);
}

// Ten doors for ten small keys, which a party may spend in any order.
std::string RecipeWithALongProof() {
  std::string rooms;
  std::string links;
  std::string holds = "small";
  for (int i = 0; i < 10; ++i) {
    absl::StrAppend(&rooms, ", r", i, ": chamber");
    absl::StrAppend(&links, ", {from: a, to: r", i, ", keys: small}");
    if (i > 0) holds += ", small";
  }
  return absl::StrCat("extends: crypt\nkeys: {small: {kind: spent}}\n",
                      "flows: {it: {rooms: {z: exit, a: {role: entry, holds: [", holds, "]}", rooms,
                      "}, links: [[a, z]", links, "]}}");
}

TEST(Call, ALoadStopsWhenItsCallerLeavesAndIsNotRemembered) {
  struct LeavingCaller : TestCaller {
    absl::Status Checkpoint() override {
      gone = ++looks > patience;
      return TestCaller::Checkpoint();
    }
    int looks = 0;
    int patience = kEndless;
  };
  v1::GetRecipeRequest request;
  request.set_recipe_yaml(RecipeWithALongProof());
  v1::GetRecipeResponse response;
  Service service(Catalogue::BuiltIn(), {});
  LeavingCaller hasty;
  hasty.patience = 3;
  EXPECT_TRUE(absl::IsDeadlineExceeded(Invoke(service, hasty, request, &response)));
  EXPECT_LE(hasty.looks, 6);
  EXPECT_EQ(service.recipes.stats().bytes, 0U);
  LeavingCaller patient;
  EXPECT_EQ(Invoke(service, patient, request, &response), absl::OkStatus());
  EXPECT_GT(patient.looks, 10);
}

TEST(Call, ARecipeThatKeepsProvingCostlyMakesItsCallsHeavy) {
  struct SlowCaller : TestCaller {
    std::chrono::nanoseconds CpuTime() const override { return ++looks * dungeon_time; }
    absl::Status Reclassify(CallClass call_class) override {
      classes.push_back(call_class);
      return absl::OkStatus();
    }
    std::chrono::milliseconds dungeon_time{4};
    mutable int looks = 0;
    std::vector<CallClass> classes;
  } caller;
  Service service(Catalogue::BuiltIn(), {});
  v1::GenerateRequest request;
  request.mutable_spec()->set_seed("1");
  for (int i = 0; i < 4; ++i) {
    v1::GenerateResponse response;
    OrFail(Invoke(service, caller, request, &response));
  }
  EXPECT_THAT(caller.classes, testing::ElementsAre(CallClass::kIrregular, CallClass::kHeavy));

  // One very slow dungeon is enough for its own call.
  caller.dungeon_time = std::chrono::seconds(1);
  caller.classes.clear();
  request.mutable_spec()->set_recipe("keep");
  v1::GenerateResponse response;
  OrFail(Invoke(service, caller, request, &response));
  EXPECT_THAT(caller.classes, testing::ElementsAre(CallClass::kIrregular, CallClass::kHeavy));
}

TEST(Call, ABusyServerDoesNotPassOffASavedDungeonsRecipeAsUnknown) {
  struct RefusedCaller : TestCaller {
    absl::Status Reclassify(CallClass /*call_class*/) override {
      return absl::UnavailableError("busy");
    }
  } refused;
  Service maker(Catalogue::BuiltIn(), {});
  TestCaller caller;
  v1::GenerateRequest request;
  request.mutable_spec()->set_seed("1");
  v1::GenerateResponse made;
  OrFail(Invoke(maker, caller, request, &made));

  Service service(Catalogue::BuiltIn(), {});
  v1::ExportRequest book;
  book.set_format(v1::EXPORT_FORMAT_HTML);
  *book.mutable_dungeon() = made.dungeon();
  EXPECT_EQ(Invoke(service, refused, book, nullptr), absl::UnavailableError("busy"));
  v1::VerifyRequest verify;
  *verify.mutable_dungeon() = made.dungeon();
  v1::VerifyResponse verdict;
  EXPECT_EQ(Invoke(service, refused, verify, &verdict), absl::UnavailableError("busy"));
}

TEST(Call, BulkWorkNeedsNoThreadButTheCallers) {
  Service service(Catalogue::BuiltIn(), {});
  TestCaller caller;
  Call call(service, caller);
  std::vector<std::thread::id> threads;
  OrFail(call.InSlices(
      3, [](int64_t, Observer&) { return std::this_thread::get_id(); },
      [&](std::thread::id thread) { return threads.push_back(thread), true; }));
  EXPECT_EQ(threads, std::vector(3, std::this_thread::get_id()));
}

TEST(Call, PassesAreSentAsTheyEndAndWorkStopsWithTheCaller) {
  Service service(Catalogue::BuiltIn(), {});
  TestCaller caller;
  caller.leaves_after = 2;
  v1::GenerateStreamRequest request;
  request.mutable_spec()->set_seed("1");
  EXPECT_TRUE(absl::IsDeadlineExceeded(Invoke(service, caller, request, nullptr)));
  EXPECT_EQ(caller.replies, 2);
}

TEST(Call, NoSliceIsTakenOnceTheCallerIsGone) {
  Service service(Catalogue::BuiltIn(), {});
  TestCaller caller;
  Call call(service, caller);
  int taken = 0;
  const absl::Status status = call.InSlices(
      1'000'000, [](int64_t, Observer& observer) { return observer.Cancelled(); },
      [&](bool cancelled) {
        EXPECT_FALSE(cancelled);
        caller.gone = ++taken == 100;
        return true;
      });
  EXPECT_TRUE(absl::IsDeadlineExceeded(status));
  EXPECT_EQ(taken, 100);
}

TEST(Call, AnUnknownEnumValueIsRefused) {
  Service service(Catalogue::BuiltIn(), {});
  TestCaller caller;
  v1::GetRecipeRequest request;
  request.set_format(static_cast<v1::RecipeFormat>(99));  // NOLINT
  v1::GetRecipeResponse response;
  EXPECT_THAT(MessageOf(Invoke(service, caller, request, &response)),
              HasSubstr("unknown value 99"));
}

}  // namespace
}  // namespace undercroft
