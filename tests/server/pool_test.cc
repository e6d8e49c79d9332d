#include "server/pool.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/program/in_order.h"
#include "core/base/status.h"
#include "server/service/cache.h"
#include "server/stalls.h"

namespace undercroft {
namespace {

using enum CallClass;
using std::chrono::hours;
using std::chrono::microseconds;
using testing::ElementsAre;
using Work = std::function<absl::Status(Caller&)>;

void Await(absl::FunctionRef<bool()> condition) {
  for (int i = 0; i < 60'000 && !condition(); ++i) std::this_thread::sleep_for(microseconds(1000));
  ASSERT_TRUE(condition());
}

struct TestJob : Job {
  absl::Status Run(Caller& caller) override {
    started = true;
    return work(caller);
  }
  absl::Status Deliver(const google::protobuf::Message& /*reply*/) override {
    return Interrupted();
  }
  absl::Status Interrupted() const override {
    return cancelled ? absl::CancelledError("cancelled") : absl::OkStatus();
  }
  std::string Peer() const override { return peer; }
  void Finish(const absl::Status& result) override {
    status = result;
    finished = true;
  }
  absl::StatusCode AwaitCode() const {
    Await([&] { return finished.load(); });
    return status.code();
  }

  Work work;
  std::string peer;
  absl::Status status;
  std::atomic<bool> started = false;
  std::atomic<bool> cancelled = false;
  std::atomic<bool> finished = false;
};

// Cancels its jobs at the end of a test.
struct TestPool : Pool {
  using Pool::Pool;
  ~TestPool() {
    for (const auto& job : jobs) job->cancelled = true;
  }
  TestJob& Start(CallClass call_class, Work work, std::string peer = "one") {
    jobs.push_back(std::make_shared<TestJob>());
    jobs.back()->work = std::move(work);
    jobs.back()->peer = std::move(peer);
    Submit(call_class, jobs.back());
    return *jobs.back();
  }
  std::vector<std::shared_ptr<TestJob>> jobs;
};

absl::Status Quick(Caller& /*caller*/) { return absl::OkStatus(); }

absl::Status Endless(Caller& caller) {
  while (true) UC_RETURN_IF_ERROR(caller.Checkpoint());
}

absl::Status Idle(Caller& caller) {
  while (true) {
    std::this_thread::sleep_for(microseconds(1000));
    UC_RETURN_IF_ERROR(caller.Checkpoint());
  }
}

constexpr auto kOk = absl::StatusCode::kOk;
constexpr auto kCancelled = absl::StatusCode::kCancelled;
constexpr auto kUnavailable = absl::StatusCode::kUnavailable;

TEST(Pool, NeverHasMoreWorkingThanWorkersWhileCallsChangeClass) {
  std::array<std::atomic<int>, 2> working = {};
  std::atomic<int> excess = 0;
  const auto work_as = [&](bool slow) {
    if (++working[slow] > (slow ? 2 : 3)) ++excess;
    std::this_thread::sleep_for(microseconds(50));
    --working[slow];
    return true;
  };
  TestPool pool({.workers = 3,
                 .slow_workers = 2,
                 .queue = 400,
                 .slow_queue = 400,
                 .bulk_calls = 400,
                 .ordinary_time = hours(1),
                 .turn = {},
                 .irregular_turn = {},
                 .overdue = hours(1)});
  for (int i = 0; i < 300; ++i) {
    pool.Start(kOrdinary, [&, i](Caller& caller) {
      work_as(false);
      if (i % 4 == 0) return absl::OkStatus();
      UC_RETURN_IF_ERROR(caller.Reclassify(static_cast<CallClass>(i % 4)));
      if (i % 4 == 3) {
        caller.RunPieces(4,
                         [&](int64_t, Observer&) { return [on = work_as(true)] { return on; }; });
      }
      for (int turn = 0; turn < 3 && work_as(true); ++turn) UC_RETURN_IF_ERROR(caller.Checkpoint());
      return absl::OkStatus();
    });
  }
  for (const auto& job : pool.jobs) EXPECT_EQ(job->AwaitCode(), kOk);
  EXPECT_EQ(excess, 0);
  EXPECT_THAT(pool.admitted(), testing::Each(0));
}

TEST(Pool, AFullClassRefusesOnlyItsOwnCalls) {
  TestPool pool({.slow_queue = 1});
  pool.Start(kHeavy, Endless);
  pool.Start(kHeavy, Endless);
  EXPECT_EQ(pool.Start(kHeavy, Quick).AwaitCode(), kUnavailable);
  const auto costly = [](Caller& caller) { return caller.Reclassify(kHeavy); };
  EXPECT_EQ(pool.Start(kOrdinary, costly).AwaitCode(), kUnavailable);
  for (const CallClass other : {kOrdinary, kIrregular, kBulk}) {
    EXPECT_EQ(pool.Start(other, Quick).AwaitCode(), kOk);
  }
}

TEST(Pool, AFloodOfExportsLeavesRoomForANewRecipe) {
  TestPool pool({.slow_queue = 4, .export_time = hours(1)});
  for (int i = 0; i < 5; ++i) pool.Start(kIrregular, Endless);
  EXPECT_EQ(pool.Start(kIrregular, Quick).AwaitCode(), kUnavailable);
  const auto compiling = [](Caller& caller) { return caller.Reclassify(kIrregular); };
  EXPECT_EQ(pool.Start(kOrdinary, compiling).AwaitCode(), kOk);
}

TEST(Pool, AFloodLeavesRoomForOneCallOfAnotherConnection) {
  TestPool pool({.slow_queue = 4, .irregular_turn = microseconds(100), .export_time = hours(1)});
  for (int i = 0; i < 5; ++i) pool.Start(kIrregular, Endless);
  EXPECT_EQ(pool.Start(kIrregular, Quick).AwaitCode(), kUnavailable);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(pool.Start(kIrregular, Quick, "two").AwaitCode(), kOk);

  pool.Start(kIrregular, Endless, "two");
  EXPECT_EQ(pool.Start(kIrregular, Quick, "two").AwaitCode(), kUnavailable);
  pool.Start(kIrregular, Endless, "three");
  EXPECT_EQ(pool.Start(kIrregular, Quick, "four").AwaitCode(), kUnavailable);
  const auto compiling = [](Caller& caller) { return caller.Reclassify(kIrregular); };
  EXPECT_EQ(pool.Start(kOrdinary, compiling, "four").AwaitCode(), kOk);
  EXPECT_THAT(pool.admitted(), ElementsAre(0, 7, 0, 0));
}

TEST(Pool, AFloodIsRefusedEvenWhileTheQueueStandsStill) {
  TestPool pool({.queue = 1, .ordinary_time = hours(1)});
  pool.Start(kOrdinary, Idle);
  pool.Start(kOrdinary, Idle);
  for (int i = 0; i < 40; ++i) EXPECT_EQ(pool.Start(kOrdinary, Quick).AwaitCode(), kUnavailable);
}

TEST(Pool, ACancelledCallIsNotRun) {
  TestPool pool({.ordinary_time = hours(1), .turn = hours(1)});
  TestJob& ordinary = pool.Start(kOrdinary, Idle);
  TestJob& slow = pool.Start(kHeavy, Idle);
  Await([&] { return ordinary.started && slow.started; });
  TestJob& queued = pool.Start(kOrdinary, Quick);
  TestJob& waiting = pool.Start(kHeavy, Quick);
  Await([&] { return pool.waiting_ordinary() == 1 && pool.waiting_slow() == 1; });
  queued.cancelled = waiting.cancelled = true;
  ordinary.cancelled = true;
  EXPECT_EQ(queued.AwaitCode(), kCancelled);
  EXPECT_EQ(waiting.AwaitCode(), kCancelled);
  EXPECT_FALSE(queued.started || waiting.started);
  EXPECT_THAT(pool.admitted(), ElementsAre(0, 0, 1, 0));
}

TEST(Pool, ACallThatRunsLongMakesWayAndEndsUpHeavy) {
  TestPool pool({.queue = 0,
                 .slow_queue = 0,
                 .ordinary_time = microseconds(100),
                 .irregular_turn = microseconds(100)});
  pool.Start(kOrdinary, Endless);
  Await([&] { return pool.admitted() == std::array{0, 0, 1, 0}; });
  EXPECT_EQ(pool.Start(kOrdinary, Quick).AwaitCode(), kOk);
  EXPECT_EQ(pool.Start(kIrregular, Quick).AwaitCode(), kOk);

  pool.Start(kOrdinary, Endless);  // The heavy class is full, so it waits there for a place.
  Await([&] { return pool.admitted() == std::array{0, 1, 1, 0}; });
  pool.jobs.front()->cancelled = true;
  Await([&] { return pool.admitted() == std::array{0, 0, 1, 0}; });
  EXPECT_FALSE(pool.jobs.back()->finished);
}

TEST(Pool, WorkWithNoCheckpointHoldsUpNoIrregularCall) {
  std::atomic<bool> released = false;
  TestPool pool(PoolOptions{});
  const TestJob& stuck = pool.Start(kHeavy, [&](Caller& /*caller*/) {
    Await([&] { return released.load(); });
    return absl::OkStatus();
  });
  Await([&] { return stuck.started.load(); });
  const TestJob& heavy = pool.Start(kHeavy, Quick);
  EXPECT_EQ(pool.Start(kIrregular, Quick).AwaitCode(), kOk);
  EXPECT_FALSE(heavy.started);
  released = true;
  EXPECT_EQ(heavy.AwaitCode(), kOk);
}

TEST(Pool, AfterAnOverdueTurnIrregularCallsKeepNoOtherClassWaiting) {
  std::atomic<bool> released = false;
  TestPool pool({.irregular_turn = {}, .export_time = hours(1)});
  const TestJob& stuck = pool.Start(kHeavy, [&](Caller& /*caller*/) {
    Await([&] { return released.load(); });
    return absl::OkStatus();
  });
  Await([&] { return stuck.started.load(); });
  for (int i = 0; i < 3; ++i) {
    const TestJob& irregular = pool.Start(kIrregular, Idle);
    Await([&] { return irregular.started.load(); });
  }
  released = true;
  EXPECT_EQ(pool.Start(kHeavy, Quick).AwaitCode(), kOk);
  EXPECT_EQ(pool.Start(kBulk, Quick).AwaitCode(), kOk);
}

TEST(Pool, TimeOffTheCpuDoesNotCountAgainstACall) {
  TestPool pool(PoolOptions{});
  const TestJob& job = pool.Start(kOrdinary, [&](Caller& caller) {
    std::this_thread::sleep_for(3 * pool.options().ordinary_time);
    const absl::Status status = caller.Checkpoint();
    EXPECT_THAT(pool.admitted(), ElementsAre(1, 0, 0, 0));
    return status;
  });
  EXPECT_EQ(job.AwaitCode(), kOk);
}

TEST(Pool, PiecesAreTakenInOrderAndNoneAfterACancellation) {
  TestPool pool({.slow_workers = 3});
  std::atomic<int64_t> taken = 0;
  TestJob& job = pool.Start(kBulk, [&](Caller& caller) {
    caller.RunPieces(1'000'000'000, [&](int64_t index, Observer& observer) {
      return [&, index, cancelled = observer.Cancelled()] {
        EXPECT_FALSE(cancelled);
        EXPECT_EQ(index, taken++);
        return true;
      };
    });
    return caller.Checkpoint();
  });
  Await([&] { return taken > 100; });
  job.cancelled = true;
  EXPECT_EQ(job.AwaitCode(), kCancelled);
}

TEST(PoolDeathTest, AWorkerIsNeverLostInSilence) {
  const auto run_out_of_memory = [] {
    TestPool pool(PoolOptions{});
    pool.Start(kOrdinary, [](Caller& /*caller*/) -> absl::Status { throw std::bad_alloc(); });
    Await([&] { return pool.jobs.back()->started.load(); });
  };
  EXPECT_DEATH(run_out_of_memory(), "bad_alloc");
}

TEST(Turns, AClassWithManyCallsGetsOnlyItsShare) {
  Turns turns(1, hours(1));
  ASSERT_TRUE(turns.Await(kBulk, false, absl::OkStatus).ok());
  std::vector<int> served;  // Only the thread whose turn it is writes here.
  std::vector<std::jthread> threads;
  for (const CallClass call_class : {kHeavy, kHeavy, kHeavy, kBulk, kIrregular, kIrregular}) {
    threads.emplace_back([&, call_class, number = static_cast<int>(threads.size())] {
      EXPECT_TRUE(turns.Await(call_class, false, absl::OkStatus).ok());
      served.push_back(number);
      turns.End();
    });
    Await([&] { return turns.waiting() == std::ssize(threads); });
  }
  turns.End();
  threads.clear();
  EXPECT_THAT(served, ElementsAre(4, 0, 5, 3, 1, 2));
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

}  // namespace
}  // namespace undercroft
