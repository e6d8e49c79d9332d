file(GLOB library_sources CONFIGURE_DEPENDS library/*.cc)
undercroft_library(client ${library_sources})
target_link_libraries(undercroft_client
  PUBLIC undercroft::proto absl::function_ref absl::status absl::statusor absl::strings
  PRIVATE undercroft::net gRPC::grpc++)

# All of the command but its main, for the tests to link too.
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cc)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cc$")
undercroft_library(cli ${cli_sources})
target_link_libraries(undercroft_cli PUBLIC undercroft::client undercroft::program undercroft::service)

add_executable(undercroft cli/main.cc)
target_link_libraries(undercroft PRIVATE undercroft::cli)
undercroft_warnings(undercroft)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
