#include "server/exchange.h"

#include <google/protobuf/message.h>

#include <random>

#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

// Ids count up from a random start, so replicas' ids do not meet.
uint64_t NextId() {
  static std::atomic<uint64_t> next = uint64_t{std::random_device()()} << 32;
  return next++;
}

}  // namespace

Routes::Routes(const std::string& service, const std::vector<std::string>& methods) {
  for (const std::string& method : methods)
    paths_.push_back(absl::StrCat("/", service, "/", method));
  for (size_t i = 0; i < paths_.size(); ++i) {
    AddMethod(new grpc::internal::RpcServiceMethod(
        paths_[i].c_str(), grpc::internal::RpcMethod::BIDI_STREAMING, nullptr));
    MarkMethodRaw(static_cast<int>(i));
  }
}

Exchange::Exchange(Switchboard& board, const Route& route) : board_(board), route_(route) {
  ++board_.exchanges;
}

Exchange::~Exchange() {
  if (open_) --board_.open_calls;
  --board_.exchanges;
}

void Exchange::Await(Switchboard& board, const Route& route) {
  const auto exchange = std::make_shared<Exchange>(board, route);
  exchange->context_.AsyncNotifyWhenDone(exchange->Start(exchange->done_));
  route.routes->RequestAsyncBidiStreaming(route.method, &exchange->context_, &exchange->stream_,
                                          board.queue, board.queue,
                                          exchange->Start(exchange->called_));
}

bool Exchange::Poll(Switchboard& board) {
  void* tag = nullptr;
  bool ok = false;
  if (!board.queue->Next(&tag, &ok)) return false;
  Event& event = *static_cast<Event*>(tag);
  const std::shared_ptr<Exchange> exchange = std::move(event.owner);
  ((*exchange).*event.handle)(ok);
  return true;
}

Exchange::Event* Exchange::Start(Event& event) {
  event.owner = shared_from_this();
  return &event;
}

void Exchange::OnCall(bool ok) {
  if (!ok) {
    done_.owner.reset();  // gRPC reports no end for a call that never began.
    return;
  }
  open_ = true;
  ++board_.open_calls;
  id_ = NextId();
  started_ = Clock::now();
  Await(board_, route_);
  if (const absl::Status status = route_.endpoint->Accept(*this); !status.ok()) {
    return Finish(status);
  }
  board_.stalls.Hold(shared_from_this(), 0, true);
  stream_.Read(&request_, Start(read_));
  board_.stalls.Trim();
}

void Exchange::OnRequest(bool ok) {
  board_.stalls.Release(this);
  if (!ok) return Finish(absl::InvalidArgumentError("the call brought no readable request"));
  request_bytes_ = request_.Length();
  grpc::ByteBuffer request;
  request.Swap(&request_);
  route_.endpoint->Serve(*this, request);
}

void Exchange::OnDone(bool /*ok*/) { gone_ = true; }

absl::Status Exchange::Interrupted() const {
  if (gone_) {
    // The caller's clock runs out a moment before this one does.
    const auto soon = std::chrono::system_clock::now() + std::chrono::milliseconds(20);
    return soon >= context_.deadline() ? absl::DeadlineExceededError("the deadline has passed")
                                       : absl::CancelledError("the call was cancelled");
  }
  if (Clock::now() - started_ > board_.max_call_time) {
    return absl::DeadlineExceededError(absl::StrCat("the call has reached this server's limit of ",
                                                    board_.max_call_time.count(), " seconds"));
  }
  return absl::OkStatus();
}

void Exchange::Deliver(const google::protobuf::Message& reply) {
  const size_t bytes = reply.GetCachedSize();
  grpc_slice raw = grpc_slice_malloc(bytes);
  reply.SerializeWithCachedSizesToArray(GRPC_SLICE_START_PTR(raw));
  const grpc::Slice slice(raw, grpc::Slice::STEAL_REF);
  reply_bytes_ += bytes;
  {
    const std::lock_guard lock(mutex_);
    if (closed_ || status_) return;
    outbox_.emplace_back(&slice, 1);
    unread_bytes_ += bytes;
    if (!route_.streams) return;  // The one reply goes out together with the status.
    Pump(false);
  }
  board_.stalls.Trim();
}

void Exchange::Finish(const absl::Status& status) {
  {
    const std::lock_guard lock(mutex_);
    if (status_) return;
    status_.emplace(static_cast<grpc::StatusCode>(status.code()), std::string(status.message()));
    if (!status.ok() && !route_.streams) outbox_.clear();
    Pump(false);
  }
  board_.stalls.Trim();
  route_.endpoint->Finished(*this, status);
}

void Exchange::OnWritten(bool ok) {
  const std::lock_guard lock(mutex_);
  writing_ = false;
  unread_bytes_ -= writing_bytes_;
  if (!ok) {
    gone_ = closed_ = true;
    outbox_.clear();
  }
  Pump(true);
}

void Exchange::Pump(bool progressed) {
  if (!writing_ && !closed_ && (status_ || !outbox_.empty())) {
    writing_ = true;
    closed_ = status_ && outbox_.size() <= 1;
    writing_bytes_ = outbox_.empty() ? 0 : outbox_.front().Length();
    if (outbox_.empty()) {
      stream_.Finish(*status_, Start(written_));
    } else if (closed_) {
      stream_.WriteAndFinish(outbox_.front(), {}, *status_, Start(written_));
    } else {
      stream_.Write(outbox_.front(), Start(written_));
    }
    if (!outbox_.empty()) outbox_.pop_front();
  }
  if (writing_) {
    board_.stalls.Hold(shared_from_this(), unread_bytes_, progressed);
  } else {
    board_.stalls.Release(this);
  }
}

}  // namespace undercroft
