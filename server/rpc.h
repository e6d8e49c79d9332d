// gRPC calls, as bytes. Nothing here waits on a peer.
//
// They come through gRPC's generic asynchronous service, where each is a two-way stream, so that a
// call can be refused before its request is read. The callback service would need less code, but
// in gRPC 1.51 its threads sleep for 100 ms after each idle second.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/server_builder.h>

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "server/stalls.h"

namespace undercroft {

inline constexpr size_t kMaxReplyBytes = 4 << 20;  // What a stock gRPC client accepts.
// For calls that need no credentials, whose requests hold only a name.
inline constexpr size_t kMaxOpenRequestBytes = 1024;

class Rpc;

// Takes calls from gRPC, and runs their events on a few threads, where nothing may take long.
class Dispatcher {
 public:
  using Handler = std::function<void(const std::shared_ptr<Rpc>&)>;

  Dispatcher(grpc::ServerBuilder& builder, Stalls& stalls, std::chrono::seconds max_call_time,
             Handler handler);

  // Once the gRPC server has started.
  void Start(int threads);
  // Once it has been shut down. Waits for the last calls to go.
  void Stop();

 private:
  friend class Rpc;

  Stalls& stalls_;
  const std::chrono::seconds max_call_time_;
  const Handler handler_;  // Gets each call, when only its metadata has come.
  grpc::AsyncGenericService service_;
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  const std::shared_ptr<bool> in_use_ = std::make_shared<bool>();  // Each Rpc has a copy.
  std::vector<std::jthread> threads_;
};

// One call. Thread-safe.
class Rpc : public Droppable, public std::enable_shared_from_this<Rpc> {
 public:
  // Gets a request, or null if the peer sends no more.
  using Reader = std::function<void(grpc::ByteBuffer* request)>;

  explicit Rpc(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}

  // Reads one request, once all earlier replies have gone out.
  void Read(Reader reader);
  // A `last` reply is held back, to go out together with the status. Returns its size in bytes,
  // and does not send it if that is over kMaxReplyBytes.
  size_t Write(const google::protobuf::Message& reply, bool last);
  // Only the first counts.
  void Finish(const absl::Status& status);
  // An error once the call is cancelled or out of time.
  absl::Status Interrupted() const;
  void Drop() override { context_.TryCancel(); }

  grpc::GenericServerContext& context() { return context_; }
  std::chrono::steady_clock::time_point started() const { return started_; }

 private:
  friend class Dispatcher;

  // An operation under way, which keeps the call alive.
  struct Event {
    void (Rpc::*handle)(bool ok);
    std::shared_ptr<Rpc> owner;
  };
  enum class Step { kNone, kReading, kWriting, kFinishing };

  static void Await(Dispatcher& dispatcher);
  Event* Begin(Event& event);
  void OnCall(bool ok);
  void OnStep(bool ok);
  void OnDone(bool /*ok*/) { gone_ = true; }
  // Starts the next step, unless one is under way, and releases the lock.
  void Advance(std::unique_lock<std::mutex> lock, bool progressed);

  Dispatcher& dispatcher_;
  const std::shared_ptr<bool> in_use_ = dispatcher_.in_use_;  // It outlives all that is gRPC's.
  grpc::GenericServerContext context_;
  grpc::GenericServerAsyncReaderWriter stream_{&context_};
  Event called_{&Rpc::OnCall};
  Event stepped_{&Rpc::OnStep};
  Event done_{&Rpc::OnDone};
  std::chrono::steady_clock::time_point started_;
  std::atomic<bool> gone_ = false;

  std::mutex mutex_;
  Step step_ = Step::kNone;
  Reader reader_;
  grpc::ByteBuffer request_;
  std::deque<grpc::ByteBuffer> outbox_;  // The first stays while it is written.
  size_t outbox_bytes_ = 0;
  std::optional<grpc::Status> status_;
  bool finished_ = false;  // The status is out.
};

// False if the bytes are not such a message.
bool Parse(grpc::ByteBuffer& bytes, google::protobuf::Message& message);

}  // namespace undercroft
