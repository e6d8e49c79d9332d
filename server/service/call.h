// One call in progress: all that a handler may use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "server/service/in_order.h"
#include "server/service/service.h"

namespace google::protobuf {
class Message;
}

namespace undercroft {
namespace v1 {
class DungeonSpec;
}

inline constexpr size_t kMaxRequestBytes = 5 << 20;
inline constexpr size_t kMaxReplyBytes = 4 << 20;  // What a stock gRPC client accepts.

// Whoever made the call, over the network or in this process.
class Caller : public Interruption {
 public:
  // Takes one reply, whose cached sizes are up to date. It must not wait on a remote reader.
  virtual void Deliver(const google::protobuf::Message& reply) = 0;
};

// Lets the core ask whether to stop, which is also when other calls get their turn.
class Checkpoints : public Observer {
 public:
  explicit Checkpoints(Ticket& ticket) : ticket_(ticket) {}
  bool Cancelled() override { return !ticket_.Checkpoint().ok(); }

 private:
  Ticket& ticket_;
};

// Used by one thread.
class Call {
 public:
  Call(Service& service, Caller& caller)
      : service_(service), caller_(caller), ticket_(service.pool, caller), checkpoints_(ticket_) {}

  // Never waits: fails with UNAVAILABLE if the lane is full.
  absl::Status Admit(Lane lane) { return ticket_.Reserve(lane); }
  absl::Status AwaitWorker() { return ticket_.Resume(); }

  // Fails once the call is cancelled or past its deadline. Work that can take more than a
  // millisecond or two asks often, itself or through observer(), and returns the error.
  absl::Status Checkpoint() { return ticket_.Checkpoint(); }
  Observer& observer() { return checkpoints_; }

  // Sends one message of a stream. Fails if the caller is gone, or the message over kMaxReplyBytes.
  // A stream's messages must depend on its request alone, never on time or threads: a client
  // restarts a broken stream and skips as many messages as it already has.
  absl::Status Send(const google::protobuf::Message& reply);

  const Catalogue& catalogue() const { return service_.recipes.catalogue(); }

  // The compiled recipe, from the cache if it is there. Fails as LoadRecipe does.
  absl::StatusOr<std::shared_ptr<const CachedRecipe>> RecipeFor(const RecipeSource& source);
  // The same for a spec, whose pinned fingerprint it checks. It ignores the seed.
  absl::StatusOr<std::shared_ptr<const CachedRecipe>> RecipeFor(const v1::DungeonSpec& spec);

  // Generates in the lane that the recipe's cost calls for, with checkpoints and metrics. Of
  // `watcher`, Cancelled is never asked.
  absl::StatusOr<Dungeon> Generate(const CachedRecipe& recipe, absl::string_view seed,
                                   Observer* watcher = nullptr, Effort* effort = nullptr);
  absl::StatusOr<Dungeon> Generate(const v1::DungeonSpec& spec);

  // The T that is cached under `key`, or else the one that `make(bytes)` returns, as a StatusOr<T>,
  // after setting `bytes` (a size_t&) to about the memory that it holds. Errors are not cached.
  template <typename T, typename Make>
  absl::StatusOr<std::shared_ptr<const T>> Remember(absl::string_view key, const Make& make);

  // Bulk work. Calls `work(i, observer)` for each i below `count` on the pool's slow workers, and
  // `take(result)` for each in order on this thread, until that returns false. `work` runs on
  // several threads at once: it must not use this Call, and gives `observer` to the core. No result
  // of interrupted work is taken. `take` should be cheap, and may Send.
  template <typename Work, typename Take>
  absl::Status InSlices(int64_t count, const Work& work, const Take& take);

 private:
  Service& service_;
  Caller& caller_;
  Ticket ticket_;
  Checkpoints checkpoints_;
};

// About the memory that a dungeon holds.
size_t BytesOf(const Dungeon& dungeon);

template <typename T, typename Make>
absl::StatusOr<std::shared_ptr<const T>> Call::Remember(absl::string_view key, const Make& make) {
  std::string typed_key = absl::StrCat(typeid(T).name(), ":", key);
  std::shared_ptr<const void> value = service_.dungeons.Find(typed_key);
  if (!value) {
    size_t bytes = sizeof(T);
    UC_ASSIGN_OR_RETURN(T made, make(bytes));
    value =
        service_.dungeons.Insert(std::move(typed_key), std::make_shared<T>(std::move(made)), bytes);
  }
  return std::static_pointer_cast<const T>(value);
}

template <typename Work, typename Take>
absl::Status Call::InSlices(int64_t count, const Work& work, const Take& take) {
  using Result = std::optional<std::invoke_result_t<Work, int64_t, Observer&>>;
  ticket_.Rest();
  InOrder(
      count, service_.pool.options().slow_workers,
      [&](int64_t index) -> Result {
        Ticket helper(service_.pool, caller_);
        if (!helper.Resume().ok()) return std::nullopt;
        Checkpoints checkpoints(helper);
        return work(index, static_cast<Observer&>(checkpoints));
      },
      [&](Result result) { return caller_.Interrupted().ok() && take(*std::move(result)); });
  return ticket_.Resume();
}

}  // namespace undercroft
