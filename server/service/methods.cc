#include "server/service/methods.h"

#include <exception>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/service/handlers.h"
#include "server/service/known_fields.h"
#include "undercroft/v1/service.pb.h"

namespace undercroft {
namespace {

using google::protobuf::Message;

// Reflection describes the service from this, which nothing else would make the linker keep.
[[gnu::used]] const void* const kServiceFile = &descriptor_table_undercroft_2fv1_2fservice_2eproto;

// gRPC closes the whole connection for metadata over 8 KiB, and escaping can treble the text.
constexpr size_t kMaxErrorBytes = 2048;

template <typename Request, typename Response>
Method Unary(const char* name, CallClass call_class,
             absl::Status (*handler)(Call&, const Request&, Response&)) {
  return {name, call_class, &Request::default_instance(), &Response::default_instance(),
          [handler](Call& call, const Message& request, Message* response) {
            return handler(call, static_cast<const Request&>(request),
                           static_cast<Response&>(*response));
          }};
}

template <typename Request>
Method Stream(const char* name, CallClass call_class,
              absl::Status (*handler)(Call&, const Request&)) {
  return {name, call_class, &Request::default_instance(), nullptr,
          [handler](Call& call, const Message& request, Message* /*response*/) {
            return handler(call, static_cast<const Request&>(request));
          }};
}

absl::Status Shortened(const absl::Status& status) {
  const absl::string_view text = status.message();
  if (text.size() <= kMaxErrorBytes) return status;
  size_t end = kMaxErrorBytes - 3;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // Not inside a UTF-8 character.
  return {status.code(), absl::StrCat(text.substr(0, end), "...")};
}

absl::Status Run(const Method& method, const Message& request, Message* response, Call& call) {
  UC_RETURN_IF_ERROR(CheckKnownFields(request));
  const absl::Status status = method.handle(call, request, response);
  // The core only knows that it was stopped, and the call knows why.
  if (absl::IsCancelled(status)) UC_RETURN_IF_ERROR(call.Checkpoint());
  return status.ok() && response != nullptr ? call.Send(*response) : status;
}

}  // namespace

absl::Span<const Method> Methods() {
  using enum CallClass;
  static const auto* const methods = new std::vector<Method>{
      Unary("Generate", kOrdinary, HandleGenerate),
      Stream("GenerateStream", kOrdinary, HandleGenerateStream),
      Stream("GenerateRun", kOrdinary, HandleGenerateRun),
      Unary("ListRecipes", kOrdinary, HandleListRecipes),
      Unary("GetRecipe", kOrdinary, HandleGetRecipe),
      Unary("CheckRecipe", kBulk, HandleCheckRecipe),
      Unary("Verify", kIrregular, HandleVerify),
      Stream("Export", kIrregular, HandleExport),
      Stream("Analyze", kBulk, HandleAnalyze),
      Stream("FindSeeds", kBulk, HandleFindSeeds),
      Unary("EnterRoom", kOrdinary, HandleEnterRoom),
      Unary("GetPlayerView", kOrdinary, HandleGetPlayerView),
  };
  return *methods;
}

const Method* FindMethod(absl::string_view name) {
  for (const Method& method : Methods()) {
    if (method.name == name) return &method;
  }
  return nullptr;
}

absl::Status Invoke(Service& service, Caller& caller, const Method& method, const Message& request,
                    Message* response) {
  Call call(service, caller);
  try {
    return Shortened(Run(method, request, response, call));
  } catch (const std::exception& error) {
    return Shortened(absl::InternalError(absl::StrCat(method.name, " failed: ", error.what())));
  }
}

}  // namespace undercroft
