#include <google/protobuf/arena.h>

#include <chrono>

#include "core/formats/messages/dungeon.h"
#include "core/formats/messages/pass.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/generate.pb.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

// Sends each pass as it ends, with the drawings of one attempt.
template <typename Reply>
class PassSender : public Observer {
 public:
  // Each reply starts as `blank`. `drawn_attempt` is 0 for no drawings.
  PassSender(Call& call, const Reply& blank, int drawn_attempt)
      : call_(call), blank_(blank), drawn_attempt_(drawn_attempt) {}

  void PassEnded(const PassReport& report) override {
    const auto time = std::chrono::ceil<std::chrono::microseconds>(Clock::now() - started_);
    Reply reply = blank_;
    v1::Pass& pass = *reply.mutable_pass();
    ToMessage(report, /*with_snapshots=*/report.attempt == drawn_attempt_, pass);
    pass.set_microseconds(static_cast<int32_t>(time.count()));
    status_.Update(call_.Send(reply));
    started_ = Clock::now();
  }
  bool WantsDetails() const override { return drawn_attempt_ > 0; }

  const absl::Status& status() const { return status_; }

 private:
  Call& call_;
  const Reply& blank_;
  const int drawn_attempt_;
  absl::Status status_;
  Clock::time_point started_ = Clock::now();
};

// Makes a floor, and sends each of its passes on the way.
template <typename Reply>
absl::StatusOr<Dungeon> GenerateInView(Call& call, const CachedRecipe& recipe,
                                       absl::string_view seed, const Stairs& stairs,
                                       const Reply& blank, bool snapshots) {
  Effort rehearsal;  // Nothing else can tell which attempt is the last before it ends.
  if (snapshots) {
    absl::Status status = call.Generate(recipe, seed, stairs, nullptr, &rehearsal).status();
    if (!status.ok() && !absl::IsAborted(status)) return status;
  }
  PassSender sender(call, blank, rehearsal.attempts);
  UC_ASSIGN_OR_RETURN(Dungeon dungeon, call.Generate(recipe, seed, stairs, &sender));
  UC_RETURN_IF_ERROR(sender.status());
  return dungeon;
}

void ToMessage(const Dungeon& dungeon, bool digest_only, v1::Dungeon& message) {
  if (digest_only) return IdentityToMessage(dungeon, message);
  ToMessage(dungeon, message);
}

template <typename Reply>
absl::Status SendDungeon(Call& call, const Reply& blank, const Dungeon& dungeon, bool digest_only) {
  google::protobuf::Arena arena;
  Reply& reply = *blank.New(&arena);
  reply = blank;
  ToMessage(dungeon, digest_only, *reply.mutable_dungeon());
  return call.Send(reply);
}

}  // namespace

absl::Status HandleGenerate(Call& call, const v1::GenerateRequest& request,
                            v1::GenerateResponse& response) {
  UC_ASSIGN_OR_RETURN(const Dungeon dungeon, call.Generate(request.spec()));
  ToMessage(dungeon, request.digest_only(), *response.mutable_dungeon());
  return absl::OkStatus();
}

absl::Status HandleGenerateStream(Call& call, const v1::GenerateStreamRequest& request) {
  const v1::DungeonSpec& spec = request.spec();
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(spec));
  UC_ASSIGN_OR_RETURN(const Stairs stairs, call.StairsTo(*recipe, spec.seed(), spec.floor()));
  const v1::GenerateStreamResponse blank;
  UC_ASSIGN_OR_RETURN(const Dungeon dungeon, GenerateInView(call, *recipe, spec.seed(), stairs,
                                                            blank, request.snapshots()));
  return SendDungeon(call, blank, dungeon, /*digest_only=*/false);
}

absl::Status HandleGenerateRun(Call& call, const v1::GenerateRunRequest& request) {
  if (request.snapshots() && request.without_passes()) {
    return absl::InvalidArgumentError(
        "drawings come with the passes, so `snapshots` cannot go with `without_passes`");
  }
  const v1::DungeonSpec& spec = request.spec();
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(spec));
  UC_ASSIGN_OR_RETURN(Stairs stairs, call.StairsTo(*recipe, spec.seed(), spec.floor()));
  v1::GenerateRunResponse blank;
  blank.set_floors(FloorCount(recipe->loaded.recipe));
  for (int floor = stairs.floor; floor <= blank.floors(); ++floor) {
    blank.set_floor(floor);
    UC_RETURN_IF_ERROR(call.ExpectFloors(blank.floors() - floor + 1));
    UC_ASSIGN_OR_RETURN(
        const Dungeon dungeon,
        request.without_passes()
            ? call.Generate(*recipe, spec.seed(), stairs)
            : GenerateInView(call, *recipe, spec.seed(), stairs, blank, request.snapshots()));
    UC_RETURN_IF_ERROR(SendDungeon(call, blank, dungeon, request.digest_only()));
    stairs = StairsDownFrom(dungeon);
  }
  return absl::OkStatus();
}

}  // namespace undercroft
