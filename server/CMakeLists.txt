find_package(gRPC CONFIG REQUIRED GLOBAL)
find_package(CLI11 CONFIG REQUIRED)
find_package(Threads REQUIRED GLOBAL)

file(GLOB_RECURSE service_sources CONFIGURE_DEPENDS service/*.cc)
undercroft_library(service ${service_sources})
target_link_libraries(undercroft_service PUBLIC undercroft::formats absl::flat_hash_map Threads::Threads)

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

find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(server_http REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

# The parts of the server that need no gRPC, which ThreadSanitizer cannot follow.
set(threading_sources pollers.cc stalls.cc)
undercroft_library(threading ${threading_sources})
target_link_libraries(undercroft_threading PUBLIC absl::flat_hash_map Threads::Threads)

file(GLOB server_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(REMOVE_ITEM server_sources main.cc ${threading_sources})
undercroft_library(server ${server_sources})
target_link_libraries(undercroft_server
  PUBLIC undercroft::net undercroft::program undercroft::service
  PRIVATE undercroft::threading gRPC::grpc++ gRPC::grpc++_reflection OpenSSL::Crypto
          PkgConfig::server_http prometheus-cpp::core spdlog::spdlog)

add_executable(undercroft-server main.cc)
target_link_libraries(undercroft-server PRIVATE undercroft::server)
undercroft_warnings(undercroft-server)
