#include "server/reflection.h"

#include <google/protobuf/descriptor.pb.h>

#include <algorithm>

#include "server/protocols/reflection.pb.h"

namespace undercroft {
namespace {

using google::protobuf::FileDescriptor;
using Request = grpc::reflection::v1::ServerReflectionRequest;
using Response = grpc::reflection::v1::ServerReflectionResponse;

void AddWithImports(const FileDescriptor* file, Response& response) {
  std::vector<const FileDescriptor*> files = {file};
  for (size_t i = 0; i < files.size(); ++i) {
    google::protobuf::FileDescriptorProto proto;
    files[i]->CopyTo(&proto);
    response.mutable_file_descriptor_response()->add_file_descriptor_proto(
        proto.SerializeAsString());
    for (int k = 0; k < files[i]->dependency_count(); ++k) {
      const FileDescriptor* imported = files[i]->dependency(k);
      if (std::ranges::count(files, imported) == 0) files.push_back(imported);
    }
  }
}

Response Answer(const Request& request) {
  const auto& pool = *google::protobuf::DescriptorPool::generated_pool();
  const FileDescriptor* file =
      request.has_file_by_filename()
          ? pool.FindFileByName(request.file_by_filename())
          : pool.FindFileContainingSymbol(request.file_containing_symbol());
  Response response;
  response.set_valid_host(request.host());
  *response.mutable_original_request() = request;
  if (file != nullptr) {
    AddWithImports(file, response);
  } else if (request.has_list_services()) {
    for (const char* name : {"undercroft.v1.DungeonService", "grpc.health.v1.Health",
                             "grpc.reflection.v1.ServerReflection"}) {
      response.mutable_list_services_response()->add_service()->set_name(name);
    }
  } else if (pool.FindMessageTypeByName(request.all_extension_numbers_of_type()) != nullptr) {
    response.mutable_all_extension_numbers_response()->set_base_type_name(
        request.all_extension_numbers_of_type());
  } else {
    response.mutable_error_response()->set_error_code(grpc::NOT_FOUND);
    response.mutable_error_response()->set_error_message("this server has no such file or symbol");
  }
  return response;
}

}  // namespace

void ServeReflection(const std::shared_ptr<Rpc>& rpc) {
  rpc->Read([rpc](grpc::ByteBuffer* bytes) {
    if (bytes == nullptr || !rpc->Interrupted().ok()) return rpc->Finish(rpc->Interrupted());
    Request request;
    if (bytes->Length() > kMaxOpenRequestBytes || !Parse(*bytes, request)) {
      return rpc->Finish(absl::InvalidArgumentError("the request is not one of reflection's"));
    }
    rpc->Write(Answer(request), /*last=*/false);
    ServeReflection(rpc);
  });
}

}  // namespace undercroft
