// One call in progress: all that a handler may use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <typeinfo>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "server/service/caller.h"
#include "server/service/service.h"

namespace undercroft {
namespace v1 {
class Dungeon;
class DungeonSpec;
}  // namespace v1

// The recipe that a spec or a request names.
template <typename Message>
RecipeSource SourceOf(const Message& message) {
  return {message.recipe(),
          message.recipe_yaml(),
          {message.overrides().begin(), message.overrides().end()}};
}

// Used by one thread.
class Call {
 public:
  Call(Service& service, Caller& caller) : service_(service), caller_(caller) {}

  // Fails once the call is cancelled or past its deadline. Work that can take more than a
  // millisecond or two asks often, itself or through observer(), and returns the error.
  absl::Status Checkpoint() { return caller_.Checkpoint(); }
  Observer& observer() { return caller_; }

  // Sends one message of a stream. Fails if the caller is gone, or will not take it.
  // A stream's messages must depend on its request alone, never on time or threads: a client
  // restarts a broken stream and skips as many messages as it already has.
  absl::Status Send(const google::protobuf::Message& reply) { return caller_.Deliver(reply); }

  const Catalogue& catalogue() const { return service_.recipes.catalogue(); }

  // The compiled recipe, from the cache if it is there. Fails as LoadRecipe does.
  absl::StatusOr<std::shared_ptr<const CachedRecipe>> RecipeFor(const RecipeSource& source);
  // The same for a spec, whose pinned fingerprint and floor it checks. It ignores the seed, and
  // refuses a recipe whose rules are proved to conflict.
  absl::StatusOr<std::shared_ptr<const CachedRecipe>> RecipeFor(const v1::DungeonSpec& spec);
  // The recipe of `source`, with the overrides of `saved`, if that has its fingerprint. Otherwise
  // null. An error is the call's own, and may pass.
  absl::StatusOr<std::shared_ptr<const CachedRecipe>> RecipeThatMade(const v1::Dungeon& saved,
                                                                     RecipeSource source);

  // Makes the floor that the stairs lead to, in the class that the recipe's cost calls for, with
  // checkpoints and metrics. Of `watcher`, Cancelled is never asked. Where the recipe is to blame
  // for a failure, the lines of the error after its first are the recipe's explanation.
  absl::StatusOr<Dungeon> Generate(const CachedRecipe& recipe, absl::string_view seed,
                                   const Stairs& stairs, Observer* watcher = nullptr,
                                   Effort* effort = nullptr);
  // The same by the floor's number, where 0 stands for the first.
  absl::StatusOr<Dungeon> Generate(const CachedRecipe& recipe, absl::string_view seed, int floor);
  absl::StatusOr<Dungeon> Generate(const v1::DungeonSpec& spec);

  // The way into a floor. It makes those of the floors above that the service does not remember.
  absl::StatusOr<Stairs> StairsTo(const CachedRecipe& recipe, absl::string_view seed, int floor);

  // Says that the call has this many floors still to make. It becomes bulk work if those that it
  // has made show that they will take long, and fails if that class has no room.
  absl::Status ExpectFloors(int floors);

  // Why the recipe fails, on this floor with the shares that this seed deals it. It is found once,
  // as heavy work, and kept with the recipe.
  absl::StatusOr<std::shared_ptr<const Explanation>> ExplanationOf(const CachedRecipe& recipe,
                                                                   absl::string_view seed,
                                                                   int floor, Observer& observer);

  // The T that is cached under `key`, or else the one that `make(bytes)` returns, as a StatusOr<T>,
  // after setting `bytes` (a size_t&) to about the memory that it holds. Errors are not cached.
  template <typename T, typename Make>
  absl::StatusOr<std::shared_ptr<const T>> Remember(absl::string_view key, const Make& make);

  // Bulk work. Calls `work(i, observer)` for each i below `count`, and `take(result)` for each in
  // order on this thread, until that returns false. `work` may run on several threads at once: it
  // must not use this Call, and gives `observer` to the core. No result of interrupted work is
  // taken. `take` should be cheap, and may Send.
  template <typename Work, typename Take>
  absl::Status InSlices(int64_t count, const Work& work, const Take& take);

 private:
  absl::Status Explained(const CachedRecipe& recipe, absl::string_view seed, int floor,
                         const absl::Status& failure, const Effort& effort = {});

  Service& service_;
  Caller& caller_;
  std::chrono::nanoseconds generating_time_{0};
  int generated_ = 0;
};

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
  caller_.RunPieces(count, [&](int64_t index, Observer& observer) -> std::function<bool()> {
    return [&take, result = work(index, observer)] { return take(result); };
  });
  return Checkpoint();
}

}  // namespace undercroft
