find_package(gRPC CONFIG REQUIRED GLOBAL)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

# The messages of gRPC's health and reflection services, which few systems package.
set(protocol_sources "")
foreach(name IN ITEMS health reflection)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/protocols/${name})
  add_custom_command(
    OUTPUT ${stem}.pb.cc ${stem}.pb.h
    COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR} --cpp_out=${PROJECT_BINARY_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/protocols/${name}.proto
    DEPENDS protocols/${name}.proto)
  list(APPEND protocol_sources ${stem}.pb.cc)
endforeach()
undercroft_library(protocols ${protocol_sources})
target_compile_options(undercroft_protocols PRIVATE -w)
target_include_directories(undercroft_protocols SYSTEM PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>)
target_link_libraries(undercroft_protocols PUBLIC protobuf::libprotobuf)

# The parts of the server that need no gRPC, which ThreadSanitizer cannot follow.
set(pool_sources pool.cc stalls.cc turns.cc)
undercroft_library(pool ${pool_sources})
target_link_libraries(undercroft_pool PUBLIC undercroft::program absl::flat_hash_map)

file(GLOB server_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(REMOVE_ITEM server_sources main.cc ${pool_sources})
undercroft_library(server ${server_sources})
target_link_libraries(undercroft_server
  PUBLIC undercroft::http undercroft::net undercroft::pool undercroft::program undercroft::service
  PRIVATE gRPC::grpc++ OpenSSL::Crypto
          undercroft::protocols prometheus-cpp::core spdlog::spdlog)

add_executable(undercroft-server main.cc)
target_link_libraries(undercroft-server PRIVATE undercroft::server)
undercroft_warnings(undercroft-server)
