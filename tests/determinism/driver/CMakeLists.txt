# A project of its own, for matrix.sh: the generator, the recipe loader and main.cc, with none of
# the libraries that do not decide a dungeon.
cmake_minimum_required(VERSION 3.25)
project(undercroft_digests LANGUAGES C CXX)

option(REVERSED_TIES "Make sorts and heaps order ties the other way" OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

find_package(absl CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)

file(GLOB_RECURSE recipes CONFIGURE_DEPENDS ${root}/recipes/*.yaml)
add_custom_command(
  OUTPUT built_in.cc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${root}/recipes -DOUTPUT=built_in.cc
          -P ${root}/core/formats/recipe/embed.cmake
  DEPENDS ${recipes})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/core/*.cc)
list(FILTER sources EXCLUDE REGEX "/core/(analysis|diagnose|play|formats)/")
file(GLOB_RECURSE loader CONFIGURE_DEPENDS ${root}/core/formats/recipe/*.cc)
add_library(generator STATIC ${sources} ${loader} ${root}/core/formats/escape.cc built_in.cc)
target_include_directories(generator PUBLIC ${root})
# Warnings are the business of the main build.
target_compile_options(generator PRIVATE -w)
target_link_libraries(generator PUBLIC
  absl::btree absl::cord absl::flat_hash_map absl::statusor absl::str_format yaml-cpp)

# Reading these headers once halves the build.
target_precompile_headers(generator PRIVATE
  <algorithm> <map> <memory> <optional> <string> <vector> <absl/container/inlined_vector.h>
  <absl/status/statusor.h> <absl/strings/str_cat.h> <absl/strings/str_format.h>)
if(REVERSED_TIES)
  target_precompile_headers(generator PRIVATE reversed_ties.h)
endif()

add_executable(undercroft-digests main.cc)
target_link_libraries(undercroft-digests PRIVATE generator)
