#include "server/pool.h"

#include <ctime>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/program/in_order.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

using enum CallClass;
using Clock = std::chrono::steady_clock;

// A refusal costs about a tenth of a dungeon, so answering a flood at full speed would take half of
// the CPU from the calls that were admitted. After every few, the thread that refuses pauses until
// the queue has room for half as many.
constexpr int kRefusalsBetweenPauses = 16;
constexpr std::chrono::milliseconds kLongestPause{50};  // Health checks wait for it too.

// An ordinary call that turns irregular may pass that class's limit by this part of the slow queue,
// so that a flood of exports cannot have new recipes refused. A connection's only irregular call
// has two such parts more, so that a flood on a few other connections cannot have it refused.
constexpr int kSpareDivisor = 4;

// An exception ends the program. The future would swallow it, and leave the server running with a
// worker fewer and a call that never ends.
std::future<void> Launch(std::function<void()> body) {
  return std::async(std::launch::async, [body = std::move(body)]() noexcept { body(); });
}

}  // namespace

// One thread's work on a job.
class Pool::Worker final : public Caller {
 public:
  Worker(Pool& pool, Job& job, CallClass call_class)
      : pool_(pool),
        job_(job),
        class_(call_class),
        heavy_at_(call_class == kIrregular ? CpuTime() + pool.options_.export_time
                                           : std::chrono::nanoseconds(0)) {}
  ~Worker() override { EndTurn(); }

  CallClass call_class() const { return class_; }

  // An ordinary call's turn is its worker, which it already has.
  absl::Status AwaitTurn() {
    const CallClass queue = ran_long_ ? kHeavy : class_;
    if (queue != kOrdinary) {
      UC_RETURN_IF_ERROR(pool_.turns_.Await(queue, std::exchange(has_turn_, false),
                                            [&] { return job_.Interrupted(); }));
      has_turn_ = true;
    }
    const PoolOptions& options = pool_.options_;
    const auto length = queue == kOrdinary    ? options.ordinary_time
                        : queue == kIrregular ? options.irregular_turn
                                              : options.turn;
    cpu_limit_ = CpuTime() + length;
    next_look_ = Clock::now() + length;
    return job_.Interrupted();
  }

  absl::Status Deliver(const google::protobuf::Message& reply) override {
    return job_.Deliver(reply);
  }

  absl::Status Checkpoint() override {
    if (stopped_.ok()) stopped_ = job_.Interrupted();
    if (stopped_.ok() && Clock::now() >= next_look_) stopped_ = LookAtCpuTime();
    return stopped_;
  }

  absl::Status Reclassify(CallClass call_class) override {
    if (call_class <= class_) return absl::OkStatus();
    ran_long_ = class_ == kIrregular && call_class == kHeavy;
    UC_RETURN_IF_ERROR(pool_.Move(job_, class_, call_class));
    class_ = call_class;
    return AwaitTurn();
  }

  // Other load on the machine does not add to it, so it does not change a call's class.
  std::chrono::nanoseconds CpuTime() const override {
    timespec time = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  std::chrono::nanoseconds TimeLeft() const override { return job_.TimeLeft(); }

  void RunPieces(int64_t count, Piece piece) override {
    EndTurn();
    InOrder(
        count, pool_.options_.slow_workers,
        [&](int64_t index) {
          Worker helper(pool_, job_, kBulk);
          return helper.AwaitTurn().ok() ? piece(index, helper) : nullptr;
        },
        [&](const std::function<bool()>& take) { return !Cancelled() && take(); });
    if (stopped_.ok()) stopped_ = AwaitTurn();
  }

 private:
  void EndTurn() {
    if (std::exchange(has_turn_, false)) pool_.turns_.End();
    next_look_ = Clock::time_point::max();
  }

  absl::Status LookAtCpuTime() {
    const std::chrono::nanoseconds now = CpuTime();
    if (now < cpu_limit_) {
      next_look_ = Clock::now() + (cpu_limit_ - now);
      return absl::OkStatus();
    }
    if (class_ == kOrdinary) return Reclassify(kIrregular);
    if (class_ == kIrregular && now >= heavy_at_) {
      // Its work is not thrown away if the heavy class is full: it keeps the place that it has.
      ran_long_ = true;
      if (pool_.Move(job_, kIrregular, kHeavy).ok()) class_ = kHeavy;
    }
    return AwaitTurn();
  }

  Pool& pool_;
  Job& job_;
  CallClass class_;
  const std::chrono::nanoseconds heavy_at_;  // In CPU time.
  bool ran_long_ = false;  // It takes its turns with the heavy calls, whether or not it is one.
  bool has_turn_ = false;
  absl::Status stopped_;
  std::chrono::nanoseconds cpu_limit_{0};
  Clock::time_point next_look_;  // The soonest that `cpu_limit_` can pass: asking is a system call.
};

Pool::Pool(const PoolOptions& options)
    : options_(options), turns_(options.slow_workers, options.overdue) {
  const std::lock_guard lock(mutex_);
  for (int i = 0; i < options.workers; ++i) threads_.push_back(Launch([this] { ServeOrdinary(); }));
}

Pool::~Pool() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  queued_.notify_all();
  while (!threads_.empty()) {  // One that is waited for may start another.
    std::vector<std::future<void>> ending = std::exchange(threads_, {});
    lock.unlock();
    ending.clear();
    lock.lock();
  }
}

void Pool::Submit(CallClass call_class, const std::shared_ptr<Job>& job) {
  std::unique_lock lock(mutex_);
  absl::Status status = CheckRoom(call_class, *job, /*was_ordinary=*/false);
  if (status.ok() && call_class == kOrdinary) {
    queue_.push_back(job);
  } else if (status.ok()) {
    // The job is let go when the work ends, not when the thread is next cleared away.
    status = StartThread(
        [this, call_class, own = job]() mutable { Run(call_class, *std::exchange(own, nullptr)); });
  }
  if (status.ok()) Enter(call_class, *job);
  lock.unlock();
  if (!status.ok()) job->Finish(status);
  if (call_class != kOrdinary) return;
  if (status.ok()) return queued_.notify_one();
  thread_local int refusals = 0;
  refusals = (refusals + 1) % kRefusalsBetweenPauses;
  if (refusals != 0) return;
  lock.lock();
  drained_.wait_for(lock, kLongestPause, [&] { return HasDrained(); });
}

bool Pool::HasDrained() const {
  return std::ssize(queue_) <= std::max(0, options_.queue - kRefusalsBetweenPauses / 2);
}

absl::Status Pool::CheckRoom(CallClass call_class, const Job& job, bool was_ordinary) const {
  int spare_parts = 0;
  if (call_class == kIrregular) {
    spare_parts = (irregular_peers_.contains(job.Peer()) ? 0 : 2) + (was_ordinary ? 1 : 0);
  }
  const int extra = spare_parts * (options_.slow_queue / kSpareDivisor);
  const int limit = extra + (call_class == kOrdinary ? options_.workers + options_.queue
                             : call_class == kBulk   ? options_.bulk_calls
                                                     : options_.slow_workers + options_.slow_queue);
  if (admitted_[static_cast<int>(call_class)] < limit) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat("the server is busy: it already has ", limit, " ",
                                             kCallClassNames[static_cast<int>(call_class)],
                                             " calls, which is its limit; try again"));
}

void Pool::Enter(CallClass call_class, const Job& job) {
  ++admitted_[static_cast<int>(call_class)];
  if (call_class == kIrregular) irregular_peers_.insert(job.Peer());
}

void Pool::Leave(CallClass call_class, const Job& job) {
  --admitted_[static_cast<int>(call_class)];
  if (call_class == kIrregular) irregular_peers_.erase(irregular_peers_.find(job.Peer()));
}

absl::Status Pool::StartThread(std::function<void()> body) {
  std::erase_if(threads_, [](const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  try {
    threads_.push_back(Launch(std::move(body)));
    return absl::OkStatus();
  } catch (const std::system_error&) {
    return absl::UnavailableError("the server is busy: it can start no more threads; try again");
  }
}

absl::Status Pool::Move(const Job& job, CallClass from, CallClass to) {
  const std::lock_guard lock(mutex_);
  UC_RETURN_IF_ERROR(CheckRoom(to, job, from == kOrdinary));
  // The call keeps its thread, and a new one takes over the ordinary queue.
  if (from == kOrdinary) UC_RETURN_IF_ERROR(StartThread([this] { ServeOrdinary(); }));
  Leave(from, job);
  Enter(to, job);
  return absl::OkStatus();
}

void Pool::ServeOrdinary() {
  while (true) {
    std::unique_lock lock(mutex_);
    queued_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
    if (queue_.empty()) return;
    const std::shared_ptr<Job> job = std::move(queue_.front());
    queue_.pop_front();
    if (HasDrained()) drained_.notify_all();
    lock.unlock();
    if (Run(kOrdinary, *job) != kOrdinary) return;
  }
}

CallClass Pool::Run(CallClass call_class, Job& job) {
  absl::Status status;
  {
    Worker worker(*this, job, call_class);
    status = worker.AwaitTurn();
    if (status.ok()) status = job.Run(worker);
    call_class = worker.call_class();
    const std::lock_guard lock(mutex_);
    Leave(call_class, job);
  }
  job.Finish(status);
  return call_class;
}

std::array<int, kCallClassNames.size()> Pool::admitted() const {
  const std::lock_guard lock(mutex_);
  return admitted_;
}

int Pool::waiting_ordinary() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(queue_.size());
}

}  // namespace undercroft
