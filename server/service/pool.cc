#include "server/service/pool.h"

#include <ctime>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"

namespace undercroft {

using Clock = std::chrono::steady_clock;

std::chrono::nanoseconds ThreadCpuTime() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Pool::Pool(const PoolOptions& options)
    : options_(options), ordinary_(options.workers), slow_(options.slow_workers) {}

int Pool::Capacity(Lane lane) const {
  if (lane == Lane::kOrdinary) return options_.workers + options_.queue;
  if (lane == Lane::kBulk) return options_.bulk_calls;
  return options_.slow_workers + options_.slow_queue;
}

Ticket::~Ticket() { LeaveLane(); }

absl::Status Ticket::Reserve(Lane lane) {
  LeaveLane();
  std::atomic<int>& admitted = pool_.admitted_[static_cast<int>(lane)];
  int count = admitted;
  do {
    if (count >= pool_.Capacity(lane)) {
      return absl::UnavailableError(absl::StrCat("the server is busy: it already has ", count, " ",
                                                 kLaneNames[static_cast<int>(lane)],
                                                 " calls, which is its limit; try again"));
    }
  } while (!admitted.compare_exchange_weak(count, count + 1));
  lane_ = lane;
  return absl::OkStatus();
}

absl::Status Ticket::Join(Lane lane) {
  UC_RETURN_IF_ERROR(Reserve(lane));
  return Resume();
}

void Ticket::LeaveLane() {
  Rest();
  if (lane_) --pool_.admitted_[static_cast<int>(*lane_)];
  lane_.reset();
}

void Ticket::Rest() {
  if (working_) turnstile().Leave();
  working_ = false;
}

absl::Status Ticket::Resume() {
  UC_RETURN_IF_ERROR(turnstile().Enter([&] { return interruption_.Interrupted(); }));
  working_ = true;
  const PoolOptions& options = pool_.options();
  turn_ends_ =
      Clock::now() + (lane_ == Lane::kOrdinary ? options.ordinary_allowance : options.turn);
  cpu_at_start_ = ThreadCpuTime();
  return interruption_.Interrupted();
}

absl::Status Ticket::Checkpoint() {
  if (stopped_.ok()) stopped_ = interruption_.Interrupted();
  if (stopped_.ok() && working_ && Clock::now() >= turn_ends_) stopped_ = EndTurn();
  return stopped_;
}

absl::Status Ticket::EndTurn() {
  if (lane_ != Lane::kOrdinary) {
    Rest();
    return Resume();
  }
  const auto left = pool_.options().ordinary_allowance - (ThreadCpuTime() - cpu_at_start_);
  if (left.count() <= 0) return Join(Lane::kIrregular);
  turn_ends_ = Clock::now() + left;
  return absl::OkStatus();
}

}  // namespace undercroft
