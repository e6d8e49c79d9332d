#include "server/service/pool.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>
#include <latch>
#include <thread>

#include "absl/strings/str_cat.h"
#include "server/pollers.h"
#include "server/service/cache.h"
#include "server/service/cpus.h"
#include "server/service/in_order.h"
#include "server/stalls.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using std::chrono::microseconds;
using testing::ElementsAre;

struct Switch : Interruption {
  absl::Status Interrupted() const override {
    return off ? absl::CancelledError("off") : absl::OkStatus();
  }
  std::atomic<bool> off = false;
};

void Await(absl::FunctionRef<bool()> condition) {
  for (int i = 0; i < 30'000 && !condition(); ++i) std::this_thread::sleep_for(microseconds(1000));
  ASSERT_TRUE(condition());
}

TEST(Pool, NeverHasMoreWorkingThanWorkers) {
  Pool pool({.workers = 3, .ordinary_allowance = std::chrono::hours(1)});
  const Switch on;
  std::atomic<int> working = 0;
  std::atomic<int> excess = 0;
  {
    std::vector<std::jthread> threads(12);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int i = 0; i < 50; ++i) {
          Ticket ticket(pool, on);
          OrFail(ticket.Join(Lane::kOrdinary));
          if (++working > 3) ++excess;
          std::this_thread::sleep_for(microseconds(20));
          --working;
        }
      });
    }
  }
  EXPECT_EQ(excess, 0);
  EXPECT_EQ(pool.admitted(Lane::kOrdinary), 0);
}

TEST(Pool, AFullLaneRefusesOnlyItsOwnCalls) {
  Pool pool({.slow_queue = 1});
  const Switch on;
  Ticket working(pool, on);
  Ticket waiting(pool, on);
  Ticket another(pool, on);
  OrFail(working.Join(Lane::kHeavy));
  OrFail(waiting.Reserve(Lane::kHeavy));
  EXPECT_TRUE(absl::IsUnavailable(another.Join(Lane::kHeavy)));
  EXPECT_TRUE(another.Reserve(Lane::kIrregular).ok());
  EXPECT_TRUE(another.Join(Lane::kOrdinary).ok());
}

TEST(Pool, ACancelledCallLeavesTheQueue) {
  Pool pool({});
  const Switch on;
  Switch caller;
  Ticket working(pool, on);
  OrFail(working.Join(Lane::kOrdinary));
  std::jthread waiter(
      [&] { EXPECT_TRUE(absl::IsCancelled(Ticket(pool, caller).Join(Lane::kOrdinary))); });
  Await([&] { return pool.waiting_ordinary() == 1; });
  caller.off = true;
  waiter.join();
  EXPECT_EQ(pool.waiting_ordinary(), 0);
  EXPECT_EQ(pool.admitted(Lane::kOrdinary), 1);
}

TEST(Pool, AnOrdinaryCallThatRunsLongFreesItsWorker) {
  Pool pool({.queue = 0, .ordinary_allowance = microseconds(100)});
  const Switch on;
  Ticket long_call(pool, on);
  OrFail(long_call.Join(Lane::kOrdinary));
  const auto end = ThreadCpuTime() + microseconds(2000);
  while (ThreadCpuTime() < end) OrFail(long_call.Checkpoint());
  EXPECT_EQ(long_call.lane(), Lane::kIrregular);
  EXPECT_TRUE(Ticket(pool, on).Join(Lane::kOrdinary).ok());
}

TEST(Pool, TimeOffTheCpuDoesNotCountAgainstACall) {
  Pool pool({});
  const Switch on;
  Ticket call(pool, on);
  OrFail(call.Join(Lane::kOrdinary));
  std::this_thread::sleep_for(3 * pool.options().ordinary_allowance);
  OrFail(call.Checkpoint());
  EXPECT_EQ(call.lane(), Lane::kOrdinary);
}

TEST(Pool, SlowCallsTakeTurns) {
  Pool pool({.turn = microseconds(100)});
  const Switch on;
  Ticket endless(pool, on);
  OrFail(endless.Join(Lane::kBulk));
  std::atomic<bool> served = false;
  const std::jthread other([&] { served = Ticket(pool, on).Join(Lane::kHeavy).ok(); });
  Await([&] { return endless.Checkpoint().ok() && served; });
}

TEST(InOrder, TakesResultsInOrderAndStopsWhenTold) {
  std::atomic<int> worked = 0;
  int64_t next = 0;
  InOrder(
      1'000'000, 4,
      [&](int64_t i) {
        ++worked;
        return i * i;
      },
      [&](int64_t square) {
        EXPECT_EQ(square, next * next);
        return ++next < 500;
      });
  EXPECT_EQ(next, 500);
  EXPECT_LE(worked, 500 + 16);
}

TEST(InOrder, PassesOnAnException) {
  const auto work = [](int64_t i) { return i == 7 ? throw std::bad_alloc() : i; };
  EXPECT_THROW(InOrder(100, 3, work, [](int64_t) { return true; }), std::bad_alloc);
}

TEST(Cache, DropsTheLeastRecentlyUsed) {
  Cache<int> cache(25'000);
  cache.Insert("a", std::make_shared<int>(1), 10'000);
  cache.Insert("b", std::make_shared<int>(2), 10'000);
  cache.Find("a");
  cache.Insert("c", std::make_shared<int>(3), 10'000);
  cache.Insert("too large", std::make_shared<int>(4), 30'000);
  EXPECT_TRUE(cache.Find("a") && cache.Find("c"));
  EXPECT_FALSE(cache.Find("b") || cache.Find("too large"));
}

TEST(Cache, StaysRightAndBoundedAmongThreads) {
  Cache<int> cache(10'000);
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 2000; ++i) {
        const int number = i * i % 23;
        auto value = cache.Find(absl::StrCat(number));
        if (!value) value = cache.Insert(absl::StrCat(number), std::make_shared<int>(number), 1000);
        EXPECT_EQ(*value, number);
        EXPECT_LE(cache.stats().bytes, 10'000U);
      }
    });
  }
}

TEST(Pollers, OneStillPollsWhileAllOthersAreBusy) {
  constexpr int kCalls = 10;
  std::latch constructed(1);
  std::latch all_under_way(kCalls);
  std::atomic<int> events = 0;
  Pollers* self = nullptr;
  {
    Pollers pollers(2, [&] {
      constructed.wait();
      if (events++ >= kCalls) return all_under_way.wait(), false;
      const Pollers::Busy busy(*self);
      all_under_way.arrive_and_wait();
      return true;
    });
    self = &pollers;
    constructed.count_down();
  }
  EXPECT_TRUE(all_under_way.try_wait());
}

struct StalledCall : Droppable {
  void Drop() override { dropped = true; }
  bool dropped = false;
};

TEST(Stalls, DropsTheLongestStalledFirst) {
  Stalls stalls(2'500'000);
  const std::array calls = {std::make_shared<StalledCall>(), std::make_shared<StalledCall>(),
                            std::make_shared<StalledCall>()};
  const auto dropped = [&] {
    return std::array{calls[0]->dropped, calls[1]->dropped, calls[2]->dropped};
  };
  for (const auto& call : calls) stalls.Hold(call, 1'000'000, false);
  stalls.Hold(calls[0], 1'000'000, true);
  stalls.Hold(calls[1], 1'000'001, false);
  stalls.Trim();
  EXPECT_THAT(dropped(), ElementsAre(false, true, false));
  stalls.Release(calls[0].get());
  stalls.Trim(Stalls::Clock::time_point::max());
  EXPECT_THAT(dropped(), ElementsAre(false, true, true));
  EXPECT_EQ(stalls.bytes(), 0U);
}

TEST(Cpus, TheTightestQuotaAboveTheGroupCounts) {
  namespace fs = std::filesystem;
  const fs::path root = fs::temp_directory_path() / absl::StrCat("cgroups-", getpid());
  fs::create_directories(root / "pod/container");
  fs::create_directories(root / "cpu/old");
  std::ofstream(root / "pod/container/cpu.max") << "max 100000\n";
  std::ofstream(root / "cpu/cpu.cfs_quota_us") << "-1\n";
  std::ofstream(root / "cpu/cpu.cfs_period_us") << "100000\n";
  EXPECT_EQ(CgroupCpuLimit(root, "/pod/container"), std::nullopt);
  std::ofstream(root / "pod/cpu.max") << "250000 100000\n";
  EXPECT_EQ(CgroupCpuLimit(root, "/pod/container"), 3);
  std::ofstream(root / "cpu/old/cpu.cfs_quota_us") << "50000\n";
  std::ofstream(root / "cpu/old/cpu.cfs_period_us") << "100000\n";
  EXPECT_EQ(CgroupCpuLimit(root, "/old"), 1);
  fs::remove_all(root);
}

}  // namespace
}  // namespace undercroft
