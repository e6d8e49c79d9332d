#include "server/service/known_fields.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/unknown_field_set.h>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr absl::string_view kAdvice = "; the client may be newer than the server";

absl::Status CheckEnum(const FieldDescriptor& field, int value) {
  if (field.enum_type()->FindValueByNumber(value) != nullptr) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field.full_name(), " has the unknown value ", value, kAdvice));
}

absl::Status CheckField(const Message& message, const FieldDescriptor& field) {
  const auto& reflection = *message.GetReflection();
  const bool is_enum = field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM;
  if (!is_enum && field.cpp_type() != FieldDescriptor::CPPTYPE_MESSAGE) return absl::OkStatus();
  if (!field.is_repeated()) {
    if (!reflection.HasField(message, &field)) return absl::OkStatus();
    return is_enum ? CheckEnum(field, reflection.GetEnumValue(message, &field))
                   : CheckKnownFields(reflection.GetMessage(message, &field));
  }
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    UC_RETURN_IF_ERROR(is_enum
                           ? CheckEnum(field, reflection.GetRepeatedEnumValue(message, &field, i))
                           : CheckKnownFields(reflection.GetRepeatedMessage(message, &field, i)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckKnownFields(const Message& request) {
  const auto& type = *request.GetDescriptor();
  if (const auto& unknown = request.GetReflection()->GetUnknownFields(request); !unknown.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(type.full_name(), " has the unknown field ",
                                                   unknown.field(0).number(), kAdvice));
  }
  if (type.full_name() == "undercroft.v1.Dungeon") return absl::OkStatus();
  for (int i = 0; i < type.field_count(); ++i) {
    UC_RETURN_IF_ERROR(CheckField(request, *type.field(i)));
  }
  return absl::OkStatus();
}

}  // namespace undercroft
