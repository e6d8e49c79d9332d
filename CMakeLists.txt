cmake_minimum_required(VERSION 3.25)
project(undercroft VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Turns a seed and a recipe into a verified dungeon")

option(UNDERCROFT_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(UNDERCROFT_NETWORK "Build the server, the client library and the CLI (needs gRPC)" ON)

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(core)
add_subdirectory(proto)
add_subdirectory(core/formats)
if(UNDERCROFT_NETWORK)
  add_subdirectory(common)
  add_subdirectory(server)
  add_subdirectory(client)
endif()
include(cmake/install.cmake)
if(UNDERCROFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
