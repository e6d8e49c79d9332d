#include <google/protobuf/arena.h>

#include <chrono>

#include "core/formats/messages/dungeon.h"
#include "core/formats/messages/geometry.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/generate.pb.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

void ToMessage(const Snapshot& snapshot, v1::Snapshot& message) {
  message.set_name(snapshot.name);
  message.set_width(snapshot.width);
  message.set_height(snapshot.height);
  for (const Snapshot::Box& box : snapshot.boxes) {
    v1::Snapshot::Box& added = *message.add_boxes();
    ToMessage(box.rect, *added.mutable_rect());
    added.set_kind(box.kind);
    added.set_label(box.label);
  }
  for (const Snapshot::Line& line : snapshot.lines) {
    v1::Snapshot::Line& added = *message.add_lines();
    for (const Point point : line.points) ToMessage(point, *added.add_points());
    added.set_kind(line.kind);
  }
  for (size_t row = 0; row < snapshot.tiles.size(); row += snapshot.width) {
    message.add_rows(snapshot.tiles.substr(row, snapshot.width));
  }
}

// Sends each pass as it ends, with the drawings of one attempt.
class PassSender : public Observer {
 public:
  // `drawn_attempt` is 0 for no drawings.
  PassSender(Call& call, int drawn_attempt) : call_(call), drawn_attempt_(drawn_attempt) {}

  void PassEnded(const PassReport& report) override {
    const auto time = std::chrono::ceil<std::chrono::microseconds>(Clock::now() - started_);
    v1::GenerateStreamResponse reply;
    v1::Pass& pass = *reply.mutable_pass();
    pass.set_name(std::string(kPassNames[report.index]));
    pass.set_index(report.index + 1);
    pass.set_total(kPassNames.size());
    pass.set_attempt(report.attempt);
    pass.set_sites(report.sites);
    pass.set_rooms(report.rooms);
    pass.set_links(report.links);
    pass.set_keys(report.keys);
    pass.set_entities(report.entities);
    pass.set_microseconds(static_cast<int32_t>(time.count()));
    if (report.attempt == drawn_attempt_) {
      for (const Snapshot& snapshot : report.snapshots) ToMessage(snapshot, *pass.add_snapshots());
    }
    status_.Update(call_.Send(reply));
    started_ = Clock::now();
  }
  bool WantsDetails() const override { return drawn_attempt_ > 0; }

  const absl::Status& status() const { return status_; }

 private:
  Call& call_;
  const int drawn_attempt_;
  absl::Status status_;
  Clock::time_point started_ = Clock::now();
};

// Which attempt is the last. Only a rehearsal can tell before it ends.
absl::StatusOr<int> LastAttempt(Call& call, const CachedRecipe& recipe, absl::string_view seed) {
  Effort effort;
  absl::Status status = call.Generate(recipe, seed, nullptr, &effort).status();
  if (!status.ok() && !absl::IsAborted(status)) return status;
  return effort.attempts;
}

void ToDigestMessage(const Dungeon& dungeon, v1::Dungeon& message) {
  message.set_seed(dungeon.seed);
  message.set_recipe(dungeon.recipe);
  message.mutable_overrides()->Add(dungeon.overrides.begin(), dungeon.overrides.end());
  message.set_generator_version(dungeon.generator_version);
  message.set_fingerprint(dungeon.fingerprint);
  message.set_digest(dungeon.digest);
  message.set_layout_digest(dungeon.layout_digest);
}

}  // namespace

absl::Status HandleGenerate(Call& call, const v1::GenerateRequest& request,
                            v1::GenerateResponse& response) {
  UC_ASSIGN_OR_RETURN(const Dungeon dungeon, call.Generate(request.spec()));
  if (request.digest_only()) {
    ToDigestMessage(dungeon, *response.mutable_dungeon());
  } else {
    ToMessage(dungeon, *response.mutable_dungeon());
  }
  return absl::OkStatus();
}

absl::Status HandleGenerateStream(Call& call, const v1::GenerateStreamRequest& request) {
  const std::string& seed = request.spec().seed();
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(request.spec()));
  int drawn_attempt = 0;
  if (request.snapshots()) {
    UC_ASSIGN_OR_RETURN(drawn_attempt, LastAttempt(call, *recipe, seed));
  }
  PassSender sender(call, drawn_attempt);
  UC_ASSIGN_OR_RETURN(const Dungeon dungeon, call.Generate(*recipe, seed, &sender));
  UC_RETURN_IF_ERROR(sender.status());

  google::protobuf::Arena arena;
  auto& reply = *v1::GenerateStreamResponse::default_instance().New(&arena);
  ToMessage(dungeon, *reply.mutable_dungeon());
  return call.Send(reply);
}

}  // namespace undercroft
