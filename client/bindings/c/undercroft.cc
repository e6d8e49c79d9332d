#define UNDERCROFT_NO_SHORT_NAME
#include "client/bindings/c/undercroft.h"

#include <google/protobuf/arena.h>
#include <google/protobuf/util/json_util.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "client/bindings/c/open.h"
#include "core/base/status.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/text.h"
#include "core/formats/recipe/tree/problem.h"
#include "server/service/methods.h"

struct undercroft_handle {  // NOLINT(readability-identifier-naming)
  std::unique_ptr<undercroft::Service> service;
  std::atomic<uint32_t> cancellations = 0;
};

namespace undercroft {
namespace {

using google::protobuf::Message;

// How much of a parser's complaint is passed on, since it may quote the request.
constexpr size_t kMostQuotedBytes = 300;

class LibraryCaller : public Caller {
 public:
  LibraryCaller(const undercroft_handle& handle, int encoding, undercroft_reply reply, void* user)
      : handle_(handle), encoding_(encoding), reply_(reply), user_(user) {}

  absl::Status Deliver(const Message& message) override {
    UC_RETURN_IF_ERROR(Checkpoint());
    const std::string bytes =
        encoding_ == UNDERCROFT_JSON ? ToJson(message) : message.SerializeAsString();
    stopped_ = reply_(user_, bytes.c_str(), bytes.size()) != 0;
    return Checkpoint();
  }

  absl::Status Checkpoint() override {
    if (!stopped_ && handle_.cancellations == cancellations_before_) return absl::OkStatus();
    return absl::CancelledError("the caller cancelled the call");
  }

 private:
  const undercroft_handle& handle_;
  const uint32_t cancellations_before_ = handle_.cancellations;
  const int encoding_;
  const undercroft_reply reply_;
  void* const user_;
  bool stopped_ = false;
};

std::string Printable(absl::string_view text) {
  return IsUtf8(text) ? Shown(text, kMostQuotedBytes)
                      : absl::CEscape(text.substr(0, kMostQuotedBytes));
}

absl::StatusOr<const Method*> MethodNamed(absl::string_view name) {
  if (const Method* method = FindMethod(name)) return method;
  std::vector<std::string> known;
  for (const Method& method : Methods()) known.emplace_back(method.name);
  return absl::UnimplementedError(UnknownName("method", Printable(name), known));
}

absl::Status Parse(absl::string_view bytes, int encoding, Message& request) {
  if (bytes.size() > kMaxSavedDungeonBytes) {
    return absl::ResourceExhaustedError(absl::StrCat("the request is larger than the limit of ",
                                                     kMaxSavedDungeonBytes >> 20, " MiB"));
  }
  if (bytes.empty()) return absl::OkStatus();
  const std::string type(request.GetTypeName());
  if (encoding == UNDERCROFT_PROTOBUF) {
    if (request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError("the request is not a binary " + type);
  }
  if (!IsUtf8(bytes)) return absl::InvalidArgumentError("the request is not UTF-8 text");
  const auto status =
      google::protobuf::util::JsonStringToMessage({bytes.data(), bytes.size()}, &request);
  if (status.ok()) return absl::OkStatus();
  // The lines after the first point into the request.
  const std::string why(status.message());
  return absl::InvalidArgumentError(absl::StrCat("the request is not the JSON of ", type, ": ",
                                                 Printable(why.substr(0, why.find('\n')))));
}

absl::Status CallByName(undercroft_handle* handle, const char* name, int encoding,
                        const void* bytes, size_t size, undercroft_reply reply, void* user) {
  if (handle == nullptr) return absl::InvalidArgumentError("the handle is null");
  if (name == nullptr) return absl::InvalidArgumentError("the method is null");
  if (reply == nullptr) return absl::InvalidArgumentError("the reply function is null");
  if (bytes == nullptr && size > 0) return absl::InvalidArgumentError("the request is null");
  if (encoding != UNDERCROFT_JSON && encoding != UNDERCROFT_PROTOBUF) {
    return absl::InvalidArgumentError(
        absl::StrCat("the encoding must be 0 for JSON or 1 for protobuf, not ", encoding));
  }
  LibraryCaller caller(*handle, encoding, reply, user);
  UC_ASSIGN_OR_RETURN(const Method* const method, MethodNamed(name));
  google::protobuf::Arena arena;
  Message& request = *method->request->New(&arena);
  UC_RETURN_IF_ERROR(Parse({static_cast<const char*>(bytes), size}, encoding, request));
  Message* const response = method->response ? method->response->New(&arena) : nullptr;
  return Invoke(*handle->service, caller, *method, request, response);
}

// Does the work, and gives its code. `error` gets the text of a failure, or of an exception.
int Report(absl::FunctionRef<absl::Status()> work, undercroft_reply error, void* user) noexcept {
  const auto fail = [&](absl::StatusCode code, absl::string_view text) {
    try {
      if (error != nullptr) error(user, text.data(), text.size());
    } catch (...) {  // NOLINT(bugprone-empty-catch): the code still tells of the failure.
    }
    return static_cast<int>(code);
  };
  try {
    const absl::Status status = work();
    return status.ok() ? 0 : fail(status.code(), std::string(status.message()));
  } catch (const std::bad_alloc&) {
    return fail(absl::StatusCode::kResourceExhausted, "out of memory");
  } catch (...) {
    return fail(absl::StatusCode::kInternal, "an exception ended the call");
  }
}

}  // namespace
}  // namespace undercroft

const char* undercroft_version() { return UNDERCROFT_VERSION; }

undercroft_handle* undercroft_open(const char* options_json) {
  return undercroft_open_with_error(options_json, nullptr, nullptr);
}

undercroft_handle* undercroft_open_with_error(const char* options_json, undercroft_reply error,
                                              void* user) {
  undercroft_handle* handle = nullptr;
  const auto open = [&]() -> absl::Status {
    UC_ASSIGN_OR_RETURN(auto service, undercroft::OpenService(options_json ? options_json : ""));
    handle = new undercroft_handle{std::move(service)};
    return absl::OkStatus();
  };
  undercroft::Report(open, error, user);
  return handle;
}

int undercroft_call(undercroft_handle* handle, const char* method, int encoding,
                    const void* request, size_t size, undercroft_reply reply, void* user) {
  return undercroft_call_with_error(handle, method, encoding, request, size, reply, reply, user);
}

int undercroft_call_with_error(undercroft_handle* handle, const char* method, int encoding,
                               const void* request, size_t size, undercroft_reply reply,
                               undercroft_reply error, void* user) {
  return undercroft::Report(
      [&] { return undercroft::CallByName(handle, method, encoding, request, size, reply, user); },
      error, user);
}

void undercroft_cancel(undercroft_handle* handle) {
  if (handle != nullptr) ++handle->cancellations;
}

void undercroft_close(undercroft_handle* handle) { delete handle; }
