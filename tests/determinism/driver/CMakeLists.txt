# A project of its own, for matrix.sh: the core, the recipe loader and the driver, with none of the
# libraries that do not decide a dungeon.
cmake_minimum_required(VERSION 3.25)
project(undercroft_digests LANGUAGES C CXX)

option(REVERSED_TIES "Make sorts and heaps order ties the other way" OFF)
set(UNDERCROFT_PRECOMPILE ON)
# Warnings are the business of the main build.
add_compile_options(-w)

include(GNUInstallDirs)
include(../../../cmake/targets.cmake)
add_subdirectory(${UNDERCROFT_ROOT}/core core)
add_subdirectory(${UNDERCROFT_ROOT}/core/formats/recipe recipe)
if(REVERSED_TIES)
  target_precompile_headers(undercroft_core PRIVATE reversed_ties.h)
  target_precompile_headers(undercroft_recipes PRIVATE reversed_ties.h)
endif()

add_executable(undercroft-digests main.cc)
set_target_properties(undercroft-digests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(undercroft-digests PRIVATE undercroft::recipes)
