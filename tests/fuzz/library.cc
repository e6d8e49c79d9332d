// A libFuzzer target: any method, encoding and request, through libundercroft's C functions. Every
// call must end as undercroft.h promises, and never with INTERNAL. A slow call is cancelled, so a
// timeout is work that does not heed undercroft_cancel.
#define UNDERCROFT_NO_SHORT_NAME

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <thread>

#include "absl/status/status.h"
#include "client/bindings/c/undercroft.h"
#include "core/formats/recipe/text.h"
#include "server/service/methods.h"
#include "tests/fuzz/library_input.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPatience(150);

// One handle serves every call, so that its caches are fuzzed too.
class Library {
 public:
  undercroft_handle* HandleForOneCall() {
    deadline_ = Clock::now() + kPatience;
    return handle_;
  }

 private:
  void Watch(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(kPatience / 10);
      if (Clock::now() > deadline_.load()) undercroft_cancel(handle_);
    }
  }

  undercroft_handle* handle_ = undercroft_open(R"({"recipeCacheMib": 8, "dungeonCacheMib": 8})");
  std::atomic<Clock::time_point> deadline_;
  std::jthread watcher_{[this](const std::stop_token& stop) { Watch(stop); }};
};

struct Outcome {
  int encoding = 0;
  int messages = 0;
  int errors = 0;
  std::string error;
};

void Require(bool kept, const char* promise, const Outcome& outcome) {
  if (kept) return;
  std::fprintf(stderr, "broken promise: %s\n%s\n", promise, outcome.error.c_str());
  __builtin_trap();
}

absl::string_view Received(const void* data, size_t size, const Outcome& outcome) {
  const auto* bytes = static_cast<const char*>(data);
  Require(bytes[size] == '\0', "a zero byte follows each reply", outcome);
  Require(outcome.errors == 0, "nothing follows an error", outcome);
  return {bytes, size};
}

int TakeMessage(void* user, const void* data, size_t size) {
  auto& outcome = *static_cast<Outcome*>(user);
  const absl::string_view bytes = Received(data, size, outcome);
  if (outcome.encoding == UNDERCROFT_JSON) {
    Require(size >= 2 && bytes.front() == '{' && bytes.back() == '}' && IsUtf8(bytes),
            "a JSON reply is an object, in UTF-8", outcome);
  }
  ++outcome.messages;
  return 0;
}

int TakeError(void* user, const void* data, size_t size) {
  auto& outcome = *static_cast<Outcome*>(user);
  outcome.error = std::string(Received(data, size, outcome));
  ++outcome.errors;
  return 0;
}

void Try(const LibraryInput& input) {
  static Library library;
  Outcome outcome = {.encoding = input.encoding};
  const auto code = static_cast<absl::StatusCode>(undercroft_call_with_error(
      library.HandleForOneCall(), input.method.c_str(), input.encoding, input.request.data(),
      input.request.size(), TakeMessage, TakeError, &outcome));
  if (code == absl::StatusCode::kOk) {
    const bool streams = FindMethod(input.method.c_str())->response == nullptr;
    Require(outcome.errors == 0, "a success has no error", outcome);
    Require(streams || outcome.messages == 1, "a unary call has one reply", outcome);
    return;
  }
  Require(code != absl::StatusCode::kInternal && code != absl::StatusCode::kUnknown,
          "no request causes an internal error", outcome);
  Require(!outcome.error.empty() && IsUtf8(outcome.error), "a failure has a text, in UTF-8",
          outcome);
}

}  // namespace
}  // namespace undercroft

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  undercroft::Try({data, size});
  return 0;
}
