# A game's own project, which try.sh builds outside the checkout with the examples' sources.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)

option(ONLINE "Build the match server, which needs gRPC" OFF)
set(UNDERCROFT_URL "" CACHE STRING "A git URL to build Undercroft from, instead of finding it")

if(UNDERCROFT_URL)
  include(FetchContent)
  set(UNDERCROFT_NETWORK ${ONLINE})
  FetchContent_Declare(undercroft GIT_REPOSITORY ${UNDERCROFT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(undercroft)
else()
  find_package(undercroft 0.1 REQUIRED)
endif()

add_executable(offline offline/main.cc)
target_link_libraries(offline PRIVATE undercroft::formats)

if(ONLINE)
  add_executable(match match_server/main.cc match_server/match.cc)
  target_link_libraries(match PRIVATE undercroft::client absl::str_format)
endif()
