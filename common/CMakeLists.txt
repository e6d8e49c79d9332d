find_package(CLI11 CONFIG REQUIRED)
find_package(Threads REQUIRED GLOBAL)

# What the server and the client library share.
undercroft_library(net net/address.cc)
target_link_libraries(undercroft_net PUBLIC absl::statusor absl::strings)

# What the two programs share: flags, files and threads.
file(GLOB program_sources CONFIGURE_DEPENDS program/*.cc)
undercroft_library(program ${program_sources})
target_compile_definitions(undercroft_program PRIVATE UNDERCROFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(undercroft_program PUBLIC absl::statusor absl::str_format absl::strings Threads::Threads
                      PRIVATE CLI11::CLI11 absl::synchronization protobuf::libprotobuf $<LINK_ONLY:undercroft::formats>)
if(TARGET absl::log_globals)
  target_link_libraries(undercroft_program PRIVATE absl::log_globals)
endif()

# The metrics port and the workbench. Some systems describe cpp-httplib to CMake, and others, Debian
# among them, only to pkg-config.
find_package(httplib CONFIG QUIET GLOBAL)
if(NOT TARGET httplib::httplib)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(undercroft_httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::undercroft_httplib)
endif()
undercroft_library(http http/http.cc)
target_link_libraries(undercroft_http PUBLIC absl::strings Threads::Threads PRIVATE httplib::httplib)
