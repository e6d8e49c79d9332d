// libundercroft through its header alone. CI also runs this under AddressSanitizer, which finds
// leaks.

#include <gmock/gmock.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <functional>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "client/bindings/c/undercroft.h"

namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr int kCancelled = 1;
constexpr int kInvalidArgument = 3;
constexpr int kNotFound = 5;
constexpr int kResourceExhausted = 8;
constexpr int kUnimplemented = 12;
constexpr int kInternal = 13;

constexpr const char* kDigest = R"({"spec": {"seed": "42"}, "digestOnly": true})";
constexpr const char* kStream = R"({"spec": {"seed": "42"}})";

struct Outcome {
  int code = 0;
  std::vector<std::string> replies;
  std::function<int()> after_reply;
};

int Keep(void* user, const void* data, size_t size) {
  auto& outcome = *static_cast<Outcome*>(user);
  EXPECT_EQ(static_cast<const char*>(data)[size], '\0');
  outcome.replies.emplace_back(static_cast<const char*>(data), size);
  return outcome.after_reply ? outcome.after_reply() : 0;
}

class Library : public testing::Test {
 protected:
  ~Library() override { undercroft_close(handle_); }

  Outcome Call(const char* method, const std::string& request, int encoding = UNDERCROFT_JSON,
               std::function<int()> after_reply = nullptr) {
    Outcome outcome = {.after_reply = std::move(after_reply)};
    outcome.code =
        undercroft_call(handle_, method, encoding, request.data(), request.size(), Keep, &outcome);
    return outcome;
  }

  undercroft* handle_ = undercroft_open(nullptr);
};

void ExpectRefusal(const Outcome& outcome, int code, const std::string& text) {
  EXPECT_EQ(outcome.code, code) << text;
  EXPECT_THAT(outcome.replies, ElementsAre(HasSubstr(text)));
}

TEST_F(Library, JsonAndProtobufGiveOneDungeon) {
  const Outcome json = Call("Generate", kDigest);
  ASSERT_THAT(json.replies, ElementsAre(HasSubstr(R"("digest":")")));
  const std::string digest = json.replies[0].substr(json.replies[0].find(R"("digest":")") + 10, 32);
  const Outcome binary = Call("Generate", "\n\4\n\00242", UNDERCROFT_PROTOBUF);
  EXPECT_EQ(binary.code, 0);
  EXPECT_THAT(binary.replies, ElementsAre(HasSubstr(digest)));
}

TEST_F(Library, ARunComesFloorByFloor) {
  const Outcome run = Call("GenerateRun", R"({"spec": {"seed": "42", "overrides": ["run.floors=2"]},
                                              "withoutPasses": true, "digestOnly": true})");
  EXPECT_EQ(run.code, 0);
  EXPECT_THAT(run.replies, ElementsAre(HasSubstr(R"("floor":1,"floors":2)"),
                                       HasSubstr(R"("floor":2,"floors":2)")));
}

TEST_F(Library, EveryMethodOfTheProtoAnswers) {
  std::ifstream proto("proto/undercroft/v1/service.proto");
  int methods = 0;
  for (std::string line; std::getline(proto, line);) {
    if (!line.starts_with("  rpc ")) continue;
    ++methods;
    const std::string method = line.substr(6, line.find('(') - 6);
    for (const int encoding : {UNDERCROFT_JSON, UNDERCROFT_PROTOBUF}) {
      const Outcome outcome = Call(method.c_str(), "", encoding);
      EXPECT_THAT(outcome.code, testing::AnyOf(0, kInvalidArgument)) << method;
      EXPECT_FALSE(outcome.replies.empty()) << method;
    }
  }
  EXPECT_GE(methods, 11);
}

TEST_F(Library, BadRequestsGiveAStatusAndItsCause) {
  ExpectRefusal(Call("Generate", R"({"spec": )"), kInvalidArgument, "not the JSON of");
  ExpectRefusal(Call("Generate", R"({"spek": {}})"), kInvalidArgument, "spek");
  ExpectRefusal(Call("Generate", "{\"spec\": {\"seed\": \"\xff\"}}"), kInvalidArgument, "UTF-8");
  ExpectRefusal(Call("Generate", std::string(100'000, '[')), kInvalidArgument, "not the JSON of");
  ExpectRefusal(Call("Generate", "\n\x7f", UNDERCROFT_PROTOBUF), kInvalidArgument, "not a binary");
  ExpectRefusal(Call("Generate", kDigest, 2), kInvalidArgument, "encoding");
  ExpectRefusal(Call("Generate", R"({"spec": {"seed": "1", "recipe": "x"}})"), kNotFound, "crypt");
  ExpectRefusal(Call("Genrate", kDigest), kUnimplemented, "Generate");
  ExpectRefusal(Call("\xff", kDigest), kUnimplemented, "unknown method");
  ExpectRefusal(Call("Verify", std::string((64 << 20) + 1, ' ')), kResourceExhausted, "64 MiB");
}

TEST_F(Library, DamagedJsonAlwaysGivesAStatus) {
  const std::string whole =
      R"({"spec": {"seed": "\u00e9", "recipe": "none", "overrides": ["a=1"]}, "progress": )"
      R"({"actors": [{"room": 1e0}], "seenExits": [-1]}, "actor": "a", "enter": {"room": "2"}})";
  const std::string marks = R"({}[]",:\-.0enu )";
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases each time.
  for (int i = 0; i < 2000; ++i) {
    std::string request = whole;
    for (int edit = 0; edit <= i % 3; ++edit) {
      const size_t at = random() % request.size();
      const size_t length = random() % 6;
      request.replace(at, length, 1, marks[random() % marks.size()]);
    }
    const Outcome outcome = Call("EnterRoom", request);
    ASSERT_THAT(outcome.code, testing::AnyOf(kInvalidArgument, kNotFound)) << request;
    ASSERT_EQ(outcome.replies.size(), 1) << request;
  }
}

TEST_F(Library, NullPointersGiveAStatus) {
  const auto call = [](undercroft* handle, const char* method, const char* request) {
    Outcome outcome;
    outcome.code = undercroft_call(handle, method, UNDERCROFT_JSON, request, 2, Keep, &outcome);
    return outcome;
  };
  ExpectRefusal(call(nullptr, "ListRecipes", "{}"), kInvalidArgument, "the handle is null");
  ExpectRefusal(call(handle_, nullptr, "{}"), kInvalidArgument, "the method is null");
  ExpectRefusal(call(handle_, "ListRecipes", nullptr), kInvalidArgument, "the request is null");
  EXPECT_EQ(undercroft_call(handle_, "ListRecipes", 0, "{}", 2, nullptr, nullptr),
            kInvalidArgument);
  undercroft_cancel(nullptr);
  undercroft_close(nullptr);
}

TEST_F(Library, AReplyCancelsItsStream) {
  EXPECT_GT(Call("GenerateStream", kStream).replies.size(), 10);
  const Outcome outcome = Call("GenerateStream", kStream, UNDERCROFT_JSON, [] { return 1; });
  EXPECT_EQ(outcome.code, kCancelled);
  EXPECT_THAT(outcome.replies, ElementsAre(StartsWith(R"({"pass")"), HasSubstr("cancelled")));
}

TEST_F(Library, AnotherThreadCancelsOnlyTheCallsInProgress) {
  std::atomic<bool> ended = false;
  std::thread canceller([&] {
    while (!ended) {
      undercroft_cancel(handle_);
      std::this_thread::yield();
    }
  });
  EXPECT_EQ(Call("Analyze", R"({"seeds": {"first": 1, "last": 10000}})").code, kCancelled);
  ended = true;
  canceller.join();
  EXPECT_EQ(Call("Generate", kDigest).code, 0);
}

TEST_F(Library, AnErrorCanGoApartFromTheMessages) {
  Outcome outcome;
  const auto never = [](void*, const void*, size_t) { return ADD_FAILURE(), 0; };
  outcome.code = undercroft_call_with_error(handle_, "Generate", 0, "{", 1, never, Keep, &outcome);
  ExpectRefusal(outcome, kInvalidArgument, "JSON");
  EXPECT_EQ(undercroft_call_with_error(handle_, "ListRecipes", 0, "", 0, Keep, never, &outcome), 0);
}

TEST_F(Library, NoExceptionComesOut) {
  EXPECT_EQ(Call("Generate", kDigest, 0, []() -> int { throw std::runtime_error("x"); }).code,
            kInternal);
  EXPECT_EQ(Call("GenerateStream", kStream, 0, []() -> int { throw 1; }).code,  // NOLINT
            kInternal);
}

TEST_F(Library, ThreadsShareAHandle) {
  std::vector<std::vector<std::string>> replies(8);
  std::vector<std::thread> threads;
  threads.reserve(replies.size());
  for (auto& own : replies) threads.emplace_back([&] { own = Call("Generate", kStream).replies; });
  for (std::thread& thread : threads) thread.join();
  const Outcome alone = Call("Generate", kStream);
  EXPECT_EQ(alone.code, 0);
  EXPECT_THAT(replies, Each(alone.replies));
}

TEST_F(Library, OptionsAreHonouredOrRefused) {
  const std::string request = R"({"spec": {"seed": "1", "recipe": "0.1.0-abbey"}})";
  EXPECT_EQ(Call("Generate", request).code, kNotFound);
  undercroft_close(handle_);
  handle_ =
      undercroft_open(R"({"recipeDirectory": "tests/fixtures/recipes", "recipeCacheMib": 1})");
  EXPECT_EQ(Call("Generate", request).code, 0);

  for (const auto& [options, cause] : std::vector<std::pair<const char*, const char*>>{
           {"{", "options:1"},
           {"recipes/", "expected a JSON object"},
           {R"({"recipesDirectory": "."})", "recipeDirectory"},
           {R"({"dungeonCacheMib": 0})", "from 1 to"},
           {R"({"recipeDirectory": "no/such"})", "no/such"}}) {
    Outcome outcome;
    EXPECT_EQ(undercroft_open(options), nullptr);
    EXPECT_EQ(undercroft_open_with_error(options, Keep, &outcome), nullptr);
    EXPECT_THAT(outcome.replies, ElementsAre(HasSubstr(cause)));
  }
}

#ifndef __SANITIZE_ADDRESS__  // Its frames are several times as large.
// How far down a marked stack the work wrote.
size_t StackUsedBy(std::function<void()> work) {
  constexpr char kMark = 0x5A;
  std::vector<char> stack(4 << 20, kMark);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.data(), stack.size());
  pthread_t thread;
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  if (pthread_create(&thread, &attributes, run, &work) != 0) return stack.size();
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return stack.end() - std::ranges::find_if(stack, [](char byte) { return byte != kMark; });
}

TEST_F(Library, RunsOnASmallStack) {
  std::vector<std::pair<const char*, std::string>> calls;
  const std::string recipes = Call("ListRecipes", "").replies.at(0);
  for (size_t at = 0; (at = recipes.find(R"({"name":)", at)) != std::string::npos;) {
    at += 8;
    const std::string spec =
        R"({"spec": {"recipe": )" + recipes.substr(at, recipes.find(',', at) - at);
    calls.emplace_back("Analyze", spec + R"(}, "seeds": {"first": 1, "last": 5}})");
    calls.emplace_back("Export", spec + R"(, "seed": "1"}, "format": 3, "cellPixels": 4})");
    calls.emplace_back("EnterRoom", spec + R"(, "seed": "1"}, "actor": "a", "join": {}})");
  }
  ASSERT_GE(calls.size(), 12);
  calls.emplace_back("Export", R"({"spec": {"seed": "1"}, "format": "EXPORT_FORMAT_HTML"})");
  calls.emplace_back("CheckRecipe", R"({"overrides": ["path.steps=3"], "seeds": 2})");
  calls.emplace_back("CheckRecipe", R"({"recipeYaml": "a: )" + std::string(5000, '[') + "\"}");
  calls.emplace_back("Generate", R"({"spec": {"seed": "1", "overrides": ["path.steps=1000"]}})");
  size_t most = StackUsedBy([&] {
    EXPECT_NE(Call("Generate", R"({"x": )" + std::string(5000, '[')).code, 0);
    EXPECT_NE(Call("Generate", std::string(5000, '\x7b'), UNDERCROFT_PROTOBUF).code, 0);
  });
  for (const auto& call : calls) {
    const size_t used =
        StackUsedBy([&] { EXPECT_EQ(Call(call.first, call.second).code, 0) << call.second; });
    most = std::max(most, used);
  }
  RecordProperty("stack_bytes", static_cast<int>(most));
  EXPECT_LT(most, 128 << 10);
}
#endif

}  // namespace
