# Gives the target httplib::httplib. Some systems describe cpp-httplib to CMake, and others, Debian
# among them, only to pkg-config.

if(NOT TARGET httplib::httplib)
  find_package(httplib CONFIG QUIET GLOBAL)
endif()
if(NOT TARGET httplib::httplib)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(undercroft_httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::undercroft_httplib)
endif()
