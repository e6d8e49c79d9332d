// Few changes to a request's bytes get past protobuf's parser. So most mutations of a binary
// request change one field of its message instead.
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <random>
#include <string>

#include "server/service/methods.h"
#include "tests/fuzz/library_input.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace undercroft {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using Dice = std::minstd_rand;

template <typename Number>
Number Changed(Number old, Dice& dice) {
  using Limits = std::numeric_limits<Number>;
  const auto bits = static_cast<uint64_t>(old);
  const uint64_t choices[] = {0,           bits + 1,      bits - 1,
                              -bits,       dice() % 8,    dice() % 99,
                              dice() >> 8, Limits::max(), Limits::max() + uint64_t{1}};
  return static_cast<Number>(choices[dice() % std::size(choices)]);
}

std::string Changed(std::string text, Dice& /*dice*/) {
  const size_t size = text.size();
  text.resize(size + 32);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), size, text.size()));
  return text;
}

void Mutate(Message& message, Dice& dice);

void MutateSingle(Message& message, const FieldDescriptor* field, Dice& dice) {
  const auto& access = *message.GetReflection();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return Mutate(*access.MutableMessage(&message, field), dice);
    case FieldDescriptor::CPPTYPE_STRING:
      return access.SetString(&message, field, Changed(access.GetString(message, field), dice));
    case FieldDescriptor::CPPTYPE_INT32:
      return access.SetInt32(&message, field, Changed(access.GetInt32(message, field), dice));
    case FieldDescriptor::CPPTYPE_UINT64:
      return access.SetUInt64(&message, field, Changed(access.GetUInt64(message, field), dice));
    case FieldDescriptor::CPPTYPE_BOOL:
      return access.SetBool(&message, field, !access.GetBool(message, field));
    case FieldDescriptor::CPPTYPE_ENUM:
      return access.SetEnumValue(&message, field, dice() % (field->enum_type()->value_count() + 1));
    default:
      return;
  }
}

// Removes an element, or changes one, which may be new.
void MutateList(Message& message, const FieldDescriptor* field, Dice& dice) {
  const auto& access = *message.GetReflection();
  const int size = access.FieldSize(message, field);
  const int at = dice() % (size + 1);
  if (at < size && dice() % 8 == 0) {
    access.SwapElements(&message, field, at, size - 1);
    return access.RemoveLast(&message, field);
  }
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      if (at == size) access.AddMessage(&message, field);
      return Mutate(*access.MutableRepeatedMessage(&message, field, at), dice);
    case FieldDescriptor::CPPTYPE_STRING:
      if (at == size) access.AddString(&message, field, "");
      return access.SetRepeatedString(&message, field, at,
                                      Changed(access.GetRepeatedString(message, field, at), dice));
    case FieldDescriptor::CPPTYPE_INT32:
      if (at == size) access.AddInt32(&message, field, 0);
      return access.SetRepeatedInt32(&message, field, at,
                                     Changed(access.GetRepeatedInt32(message, field, at), dice));
    default:
      return;
  }
}

void Mutate(Message& message, Dice& dice) {
  const auto& type = *message.GetDescriptor();
  if (type.field_count() == 0) return;
  const FieldDescriptor* field = type.field(dice() % type.field_count());
  if (dice() % 16 == 0) return message.GetReflection()->ClearField(&message, field);
  if (field->is_repeated()) return MutateList(message, field, dice);
  MutateSingle(message, field, dice);
}

}  // namespace
}  // namespace undercroft

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  undercroft::Dice dice(seed);
  const undercroft::LibraryInput input(data, size);
  const undercroft::Method* method = undercroft::FindMethod(input.method);
  if (method != nullptr && input.encoding == 1 && dice() % 4 != 0) {
    const std::unique_ptr<undercroft::Message> request(method->request->New());
    if (request->ParseFromString(std::string(input.request))) {
      undercroft::Mutate(*request, dice);
      const std::string bytes = "1" + input.method + "\n" + request->SerializeAsString();
      if (bytes.size() <= max_size) return std::ranges::copy(bytes, data).out - data;
    }
  }
  return LLVMFuzzerMutate(data, size, max_size);
}
