// What the service needs from whoever makes a call: the server, the command line or a library.
// The first two functions are enough. The others let a host share out its threads.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/generate/generate.h"

namespace google::protobuf {
class Message;
}

namespace undercroft {

// What a call is expected to cost.
enum class CallClass {
  kOrdinary,   // About a millisecond.
  kIrregular,  // More, but not known to be much more: a recipe to compile, an export.
  kHeavy,      // Known to be costly: huge dungeons, hopeless recipes, large requests.
  kBulk,       // Many seeds in one call, or many costly floors.
};

class Caller : public Observer {
 public:
  // Does one piece of bulk work, on any thread. What it returns takes the result, on the call's own
  // thread, and says whether to go on.
  using Piece = absl::FunctionRef<std::function<bool()>(int64_t index, Observer& observer)>;

  // Takes one reply. An error ends the call.
  virtual absl::Status Deliver(const google::protobuf::Message& reply) = 0;
  // Asked often during work, and may wait. OK, or the status that the call is to end with. Once it
  // has failed, it always must.
  virtual absl::Status Checkpoint() = 0;

  // The call has turned out to be of this class, or a costlier one. Fails if that has no room.
  virtual absl::Status Reclassify(CallClass /*call_class*/) { return absl::OkStatus(); }
  // The CPU time that this thread has used, by which recipes are found to be costly.
  virtual std::chrono::nanoseconds CpuTime() const { return {}; }
  // Until the caller's deadline, so that work which it can do without may stop in time.
  virtual std::chrono::nanoseconds TimeLeft() const { return std::chrono::nanoseconds::max(); }
  // Does the pieces below `count`, and takes their results in order, but none after an
  // interruption.
  virtual void RunPieces(int64_t count, Piece piece) {
    for (int64_t index = 0; index < count; ++index) {
      const std::function<bool()> take = piece(index, *this);
      if (Cancelled() || !take()) return;
    }
  }

  bool Cancelled() final { return !Checkpoint().ok(); }
};

}  // namespace undercroft
