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

template <typename Request, typename Response,
          absl::Status (*kHandler)(Call&, const Request&, Response&)>
Method Unary(const char* name, CallClass call_class) {
  return {name, call_class, &Request::default_instance(), &Response::default_instance(),
          [](Call& call, const Message& request, Message* response) {
            return kHandler(call, static_cast<const Request&>(request),
                            static_cast<Response&>(*response));
          }};
}

template <typename Request, absl::Status (*kHandler)(Call&, const Request&)>
Method Stream(const char* name, CallClass call_class) {
  return {name, call_class, &Request::default_instance(), nullptr,
          [](Call& call, const Message& request, Message* /*response*/) {
            return kHandler(call, static_cast<const Request&>(request));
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
      Unary<v1::GenerateRequest, v1::GenerateResponse, HandleGenerate>("Generate", kOrdinary),
      Stream<v1::GenerateStreamRequest, HandleGenerateStream>("GenerateStream", kOrdinary),
      Stream<v1::GenerateRunRequest, HandleGenerateRun>("GenerateRun", kOrdinary),
      Unary<v1::ListRecipesRequest, v1::ListRecipesResponse, HandleListRecipes>("ListRecipes",
                                                                                kOrdinary),
      Unary<v1::GetRecipeRequest, v1::GetRecipeResponse, HandleGetRecipe>("GetRecipe", kOrdinary),
      Unary<v1::CheckRecipeRequest, v1::CheckRecipeResponse, HandleCheckRecipe>("CheckRecipe",
                                                                                kBulk),
      Unary<v1::VerifyRequest, v1::VerifyResponse, HandleVerify>("Verify", kIrregular),
      Stream<v1::ExportRequest, HandleExport>("Export", kIrregular),
      Stream<v1::AnalyzeRequest, HandleAnalyze>("Analyze", kBulk),
      Stream<v1::FindSeedsRequest, HandleFindSeeds>("FindSeeds", kBulk),
      Unary<v1::EnterRoomRequest, v1::EnterRoomResponse, HandleEnterRoom>("EnterRoom", kOrdinary),
      Unary<v1::GetPlayerViewRequest, v1::GetPlayerViewResponse, HandleGetPlayerView>(
          "GetPlayerView", kOrdinary),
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
