#include "server/rpc.h"

#include <grpcpp/support/proto_buffer_reader.h>

#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

constexpr int kAwaitedCalls = 32;  // Of a burst, the rest wait inside gRPC for one of these.
// A caller's own clock runs out first, and it cancels the call about this long before the deadline.
constexpr milliseconds kDeadlineSlack{20};

}  // namespace

Dispatcher::Dispatcher(grpc::ServerBuilder& builder, Stalls& stalls,
                       std::chrono::seconds max_call_time, Handler handler)
    : stalls_(stalls),
      max_call_time_(max_call_time),
      handler_(std::move(handler)),
      queue_(builder.AddCompletionQueue()) {
  builder.RegisterAsyncGenericService(&service_);
}

void Dispatcher::Stop() {
  while (in_use_.use_count() > 1) std::this_thread::sleep_for(milliseconds(1));
  queue_->Shutdown();
  threads_.clear();
}

void Dispatcher::Start(int threads) {
  for (int i = 0; i < kAwaitedCalls; ++i) Rpc::Await(*this);
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this] {
      void* tag = nullptr;
      for (bool ok = false; queue_->Next(&tag, &ok);) {
        Rpc::Event& event = *static_cast<Rpc::Event*>(tag);
        const std::shared_ptr<Rpc> rpc = std::move(event.owner);
        ((*rpc).*event.handle)(ok);
      }
    });
  }
}

void Rpc::Await(Dispatcher& dispatcher) {
  const auto rpc = std::make_shared<Rpc>(dispatcher);
  rpc->context_.AsyncNotifyWhenDone(rpc->Begin(rpc->done_));
  dispatcher.service_.RequestCall(&rpc->context_, &rpc->stream_, dispatcher.queue_.get(),
                                  dispatcher.queue_.get(), rpc->Begin(rpc->called_));
}

Rpc::Event* Rpc::Begin(Event& event) {
  event.owner = shared_from_this();
  return &event;
}

void Rpc::OnCall(bool ok) {
  if (!ok) return done_.owner.reset();  // gRPC reports no end for a call that never began.
  started_ = Clock::now();
  Await(dispatcher_);
  dispatcher_.handler_(shared_from_this());
}

void Rpc::Read(Reader reader) {
  std::unique_lock lock(mutex_);
  reader_ = std::move(reader);
  Advance(std::move(lock), false);
}

size_t Rpc::Write(const google::protobuf::Message& reply, bool last) {
  const size_t size = reply.ByteSizeLong();
  if (size > kMaxReplyBytes) return size;
  grpc_slice bytes = grpc_slice_malloc(size);
  std::ignore = reply.SerializeWithCachedSizesToArray(GRPC_SLICE_START_PTR(bytes));
  const grpc::Slice slice(bytes, grpc::Slice::STEAL_REF);
  std::unique_lock lock(mutex_);
  if (status_ || gone_) return size;
  outbox_.emplace_back(&slice, 1);
  outbox_bytes_ += size;
  if (!last) Advance(std::move(lock), false);
  return size;
}

void Rpc::Finish(const absl::Status& status) {
  std::unique_lock lock(mutex_);
  if (status_) return;
  status_.emplace(static_cast<grpc::StatusCode>(status.code()), std::string(status.message()));
  Advance(std::move(lock), false);
}

void Rpc::OnStep(bool ok) {
  Reader reader;
  grpc::ByteBuffer request;
  std::unique_lock lock(mutex_);
  const Step step = std::exchange(step_, Step::kNone);
  if (step == Step::kReading) {
    reader.swap(reader_);
    request.Swap(&request_);
  } else if (ok && step == Step::kWriting) {
    outbox_bytes_ -= outbox_.front().Length();
    outbox_.pop_front();
  } else {
    if (!ok) gone_ = true;
    outbox_bytes_ = 0;
    outbox_.clear();
  }
  Advance(std::move(lock), true);
  if (reader) reader(ok ? &request : nullptr);
}

void Rpc::Advance(std::unique_lock<std::mutex> lock, bool progressed) {
  if (step_ == Step::kNone && !finished_) {
    if (status_ && outbox_.size() <= 1) {
      step_ = Step::kFinishing;
      finished_ = true;
      outbox_.empty() ? stream_.Finish(*status_, Begin(stepped_))
                      : stream_.WriteAndFinish(outbox_.front(), {}, *status_, Begin(stepped_));
    } else if (!outbox_.empty()) {
      step_ = Step::kWriting;
      stream_.Write(outbox_.front(), Begin(stepped_));
    } else if (reader_) {
      step_ = Step::kReading;
      stream_.Read(&request_, Begin(stepped_));
    }
  }
  if (step_ == Step::kNone) return dispatcher_.stalls_.Release(this);
  dispatcher_.stalls_.Hold(shared_from_this(), outbox_bytes_, progressed);
  lock.unlock();
  dispatcher_.stalls_.Trim();
}

absl::Status Rpc::Interrupted() const {
  if (gone_) {
    return std::chrono::system_clock::now() + kDeadlineSlack >= context_.deadline()
               ? absl::DeadlineExceededError("the deadline has passed")
               : absl::CancelledError("the call was cancelled");
  }
  if (Clock::now() - started_ <= dispatcher_.max_call_time_) return absl::OkStatus();
  return absl::DeadlineExceededError(absl::StrCat("the call has reached this server's limit of ",
                                                  dispatcher_.max_call_time_.count(), " seconds"));
}

bool Parse(grpc::ByteBuffer& bytes, google::protobuf::Message& message) {
  grpc::ProtoBufferReader reader(&bytes);
  return reader.status().ok() && message.ParseFromZeroCopyStream(&reader);
}

}  // namespace undercroft
