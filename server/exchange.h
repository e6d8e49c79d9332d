// One gRPC call, as bytes: a request comes in, and any number of replies and a status go out.
// Nothing here waits on the peer.
#pragma once

#include <grpcpp/grpcpp.h>
#include <grpcpp/support/async_stream.h>

#include <atomic>
#include <chrono>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "server/service/call.h"
#include "server/stalls.h"

namespace undercroft {

class Exchange;

// The methods of one service, for exchanges to await. Each is taken as a two-way stream, which is
// the same on the wire, so that a call can be refused before its request is read.
class Routes : public grpc::Service {
 public:
  Routes(const std::string& service, const std::vector<std::string>& methods);

 private:
  friend class Exchange;
  std::vector<std::string> paths_;
};

// What is done with the calls of one method. It must outlive them.
class Endpoint {
 public:
  virtual ~Endpoint() = default;

  // Only the metadata has arrived. An error ends the call.
  virtual absl::Status Accept(Exchange& exchange) = 0;
  // Must see that Finish is called, now or later.
  virtual void Serve(Exchange& exchange, grpc::ByteBuffer& request) = 0;
  // Once for each call, when its status is on its way.
  virtual void Finished(const Exchange& exchange, const absl::Status& status) = 0;
};

// All that a server's exchanges share.
struct Switchboard {
  grpc::ServerCompletionQueue* queue;
  Stalls stalls;
  const std::chrono::seconds max_call_time;
  std::atomic<int> exchanges = 0;  // With those that still await a call.
  std::atomic<int> open_calls = 0;
};

class Exchange : public Caller, public Droppable, public std::enable_shared_from_this<Exchange> {
 public:
  struct Route {
    Routes* routes;
    int method;
    bool streams;
    Endpoint* endpoint;
  };

  // Takes the route's next call, and the ones after it, until the server shuts down.
  static void Await(Switchboard& board, const Route& route);
  // Deals with one event. False once the queue has been shut down.
  static bool Poll(Switchboard& board);

  Exchange(Switchboard& board, const Route& route);
  ~Exchange() override;

  // These four are thread-safe.
  void Deliver(const google::protobuf::Message& reply) override;
  void Finish(const absl::Status& status);
  absl::Status Interrupted() const override;
  void Drop() override { context_.TryCancel(); }

  grpc::ServerContext& context() { return context_; }
  const grpc::ServerContext& context() const { return context_; }
  uint64_t id() const { return id_; }
  std::chrono::steady_clock::time_point started() const { return started_; }
  size_t request_bytes() const { return request_bytes_; }
  size_t reply_bytes() const { return reply_bytes_; }

 private:
  // An operation under way, which keeps the exchange alive.
  struct Event {
    void (Exchange::*handle)(bool ok);
    std::shared_ptr<Exchange> owner;
  };
  Event* Start(Event& event);

  void OnCall(bool ok);
  void OnRequest(bool ok);
  void OnWritten(bool ok);
  void OnDone(bool ok);
  void Pump(bool progressed);  // With the mutex held.

  Switchboard& board_;
  const Route route_;
  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream_{&context_};
  Event called_{&Exchange::OnCall};
  Event read_{&Exchange::OnRequest};
  Event written_{&Exchange::OnWritten};
  Event done_{&Exchange::OnDone};

  bool open_ = false;
  uint64_t id_ = 0;
  std::chrono::steady_clock::time_point started_;
  grpc::ByteBuffer request_;
  size_t request_bytes_ = 0;
  std::atomic<size_t> reply_bytes_ = 0;
  std::atomic<bool> gone_ = false;

  std::mutex mutex_;
  std::deque<grpc::ByteBuffer> outbox_;
  size_t unread_bytes_ = 0;  // In the outbox, and being written.
  size_t writing_bytes_ = 0;
  bool writing_ = false;
  bool closed_ = false;  // The status is out, or the peer is gone.
  std::optional<grpc::Status> status_;
};

}  // namespace undercroft
