find_package(CLI11 CONFIG REQUIRED)

# What the server and the client library share: addresses, and the messages of gRPC's health check.
set(health grpc/health/v1/health)
find_path(GRPC_PROTO_DIR ${health}.proto PATHS /usr/share /usr/local/share PATH_SUFFIXES grpc-proto
          REQUIRED)
add_custom_command(
  OUTPUT ${health}.pb.cc ${health}.pb.h
  COMMAND protobuf::protoc -I ${GRPC_PROTO_DIR} --cpp_out=. ${GRPC_PROTO_DIR}/${health}.proto)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${health}.pb.cc PROPERTIES COMPILE_OPTIONS -w)
undercroft_library(net net/address.cc ${CMAKE_CURRENT_BINARY_DIR}/${health}.pb.cc)
target_include_directories(undercroft_net SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
target_link_libraries(undercroft_net PUBLIC protobuf::libprotobuf absl::statusor absl::strings)

# What the two programs share: flags and files.
file(GLOB program_sources CONFIGURE_DEPENDS program/*.cc)
undercroft_library(program ${program_sources})
target_compile_definitions(undercroft_program PRIVATE UNDERCROFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(undercroft_program PUBLIC absl::statusor absl::str_format absl::strings
                      PRIVATE CLI11::CLI11 absl::synchronization protobuf::libprotobuf $<LINK_ONLY:undercroft::formats>)
