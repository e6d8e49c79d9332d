find_package(gRPC CONFIG REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)

file(GLOB_RECURSE service_sources CONFIGURE_DEPENDS service/*.cc)
undercroft_library(service ${service_sources})
target_link_libraries(undercroft_service PUBLIC undercroft::formats absl::flat_hash_map Threads::Threads)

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
