// The kinds of links and keys, and properties, to and from their messages.
#pragma once

#include <google/protobuf/repeated_ptr_field.h>

#include "core/base/vocabulary.h"
#include "undercroft/v1/vocabulary.pb.h"

namespace undercroft {

using PropertyMessages = google::protobuf::RepeatedPtrField<v1::Property>;

constexpr v1::LinkKind ToMessage(LinkKind kind) {
  return static_cast<v1::LinkKind>(static_cast<int>(kind) + 1);
}

constexpr v1::KeyKind ToMessage(KeyKind kind) {
  return static_cast<v1::KeyKind>(static_cast<int>(kind) + 1);
}

inline void ToMessage(const Properties& properties, PropertyMessages& messages) {
  for (const Property& property : properties) {
    v1::Property& message = *messages.Add();
    message.set_name(property.name);
    message.set_value(property.value);
  }
}

inline Properties FromMessage(const PropertyMessages& messages) {
  Properties properties;
  for (const v1::Property& message : messages) {
    properties.push_back({message.name(), message.value()});
  }
  return properties;
}

}  // namespace undercroft
