#include "client/library/client.h"

#include <gmock/gmock.h>

#include <future>
#include <latch>
#include <thread>

#include "client/library/map.h"
#include "common/net/address.h"
#include "server/server.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using std::chrono::milliseconds;
using testing::HasSubstr;

// Serves from a thread of its own until it is destroyed.
class Server {
 public:
  explicit Server(const std::string& address)
      : thread_([this, address] {
          const ServerConfig config = {
              .listen = address, .log_level = "off", .pool = {.workers = 1}, .drain_seconds = 0};
          const absl::Status status = RunServer(config, [&](const Address& bound) {
            bound_.set_value(bound.ToString());
            stop_.wait();
          });
          EXPECT_EQ(status, absl::OkStatus());
          if (!status.ok()) bound_.set_value("");
        }) {
    address_.wait();
  }
  ~Server() { stop_.count_down(); }

  std::string address() const { return address_.get(); }

 private:
  std::promise<std::string> bound_;
  std::shared_future<std::string> address_ = bound_.get_future();
  std::latch stop_{1};
  std::jthread thread_;
};

std::unique_ptr<Server> StartServer(const std::string& address = "127.0.0.1:0") {
  return std::make_unique<Server>(address);
}

v1::DungeonSpec Spec(const std::string& seed) {
  v1::DungeonSpec spec;
  spec.set_seed(seed);
  return spec;
}

TEST(Client, LosesNoCallWhileOneReplicaLives) {
  std::array servers = {StartServer(), StartServer()};
  const Client client = OrFail(Client::Connect(
      {.servers = {servers[0]->address(), servers[1]->address()}, .retry_for = {}}));
  const std::string digest = OrFail(client.Generate(Spec("1"))).digest();
  servers[0].reset();
  for (int i = 0; i < 4; ++i) EXPECT_EQ(OrFail(client.Generate(Spec("1"))).digest(), digest);
  servers[1].reset();
  EXPECT_TRUE(absl::IsUnavailable(client.Generate(Spec("1")).status()));
}

TEST(Client, WaitsForAServerThatIsRestarting) {
  const std::string address = StartServer()->address();
  const Client client =
      OrFail(Client::Connect({.servers = {address}, .retry_for = std::chrono::seconds(30)}));
  std::unique_ptr<Server> server;
  const std::jthread restart([&] {
    std::this_thread::sleep_for(milliseconds(100));
    server = StartServer(address);
  });
  EXPECT_TRUE(client.Generate(Spec("1")).ok());
}

TEST(Client, ARestartedStreamGivesEachMessageOnce) {
  std::unique_ptr<Server> server = StartServer();
  const std::string address = server->address();
  const Client client = OrFail(Client::Connect({.servers = {address}}));
  v1::AnalyzeRequest request;
  request.mutable_seeds()->set_last(19'999);
  std::vector<int> progress;
  // What the first server sent is read at once, so a message after this time is from the second.
  auto enough = std::chrono::steady_clock::time_point::max();
  OrFail(client.Analyze(request, [&](const v1::AnalyzeResponse& event) {
    progress.push_back(event.progress().done());
    if (progress.size() == 1) {
      server.reset();
      server = StartServer(address);
      enough = std::chrono::steady_clock::now() + milliseconds(100);
    }
    return progress.size() == 1 || std::chrono::steady_clock::now() < enough;
  }));
  ASSERT_GE(progress.size(), 2U);
  for (size_t i = 1; i < progress.size(); ++i) EXPECT_GT(progress[i], progress[i - 1]);
}

TEST(Client, ADeadlineEndsACallAndErrorsAreNotRetried) {
  const auto server = StartServer();
  const Client client = OrFail(Client::Connect({.servers = {server->address()}}));
  v1::AnalyzeRequest request;
  request.mutable_seeds()->set_last(999'999);
  EXPECT_TRUE(absl::IsDeadlineExceeded(client.Analyze(
      request, [](const v1::AnalyzeResponse&) { return true; }, {.timeout = milliseconds(50)})));
  v1::DungeonSpec pinned = Spec("1");
  pinned.set_fingerprint("0123");
  EXPECT_TRUE(absl::IsFailedPrecondition(client.Generate(pinned).status()));
}

TEST(Client, BadOptionsAreRefused) {
  const std::vector<std::string> here = {"127.0.0.1:1"};
  const auto refusal = [](const ClientOptions& options) {
    return MessageOf(Client::Connect(options).status());
  };
  EXPECT_THAT(refusal({}), HasSubstr("no server"));
  EXPECT_THAT(refusal({.servers = {"http://localhost:1"}}), HasSubstr("HOST:PORT"));
  EXPECT_THAT(refusal({.servers = here, .tls = true, .insecure = true}), HasSubstr("both"));
  EXPECT_THAT(refusal({.servers = here, .key_pem = "key"}), HasSubstr("together"));
  EXPECT_THAT(refusal({.servers = here, .token = "a\r\nb: c"}), HasSubstr("one line"));
}

TEST(Address, OnlyRealLoopbackCounts) {
  for (const char* text : {"127.0.0.1:1", "127.8.9.1:1", "[::1]:1", "LocalHost:1"}) {
    EXPECT_TRUE(OrFail(ParseAddress(text)).IsLoopback()) << text;
  }
  for (const char* text : {"0.0.0.0:1", "[::]:1", "127.0.0.1.example:1", "localhost.example:1"}) {
    EXPECT_FALSE(OrFail(ParseAddress(text)).IsLoopback()) << text;
  }
  for (const char* text : {"", "80", ":80", "a:", "a:65536", "::1:80", "unix:/socket"}) {
    EXPECT_FALSE(ParseAddress(text).ok()) << text;
  }
}

TEST(DungeonMap, AgreesWithTheRoomsLinksAndRows) {
  const auto server = StartServer();
  const v1::Dungeon dungeon =
      OrFail(OrFail(Client::Connect({.servers = {server->address()}})).Generate(Spec("1")));
  const DungeonMap map(dungeon);
  for (const v1::Room& room : dungeon.rooms()) {
    EXPECT_EQ(map.RoomAt(room.center().x(), room.center().y()), &room);
  }
  for (const v1::Link& link : dungeon.links()) {
    for (const v1::Point& gate : link.gates()) EXPECT_EQ(map.LinkAt(gate.x(), gate.y()), &link);
  }
  for (int y = -1; y <= dungeon.height(); ++y) {
    for (int x = -1; x <= dungeon.width(); ++x) {
      ASSERT_EQ(map.IsWalkable(x, y), map.RoomAt(x, y) || map.LinkAt(x, y)) << x << "," << y;
    }
  }
}

}  // namespace
}  // namespace undercroft
