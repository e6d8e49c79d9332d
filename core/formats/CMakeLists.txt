# A library for each kind of format, so that a game links the dependencies of only those that it uses.

add_subdirectory(recipe)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS messages/*.cc)
undercroft_library(messages ${sources})
target_link_libraries(undercroft_messages PUBLIC undercroft::core undercroft::proto)

find_package(PNG REQUIRED GLOBAL)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS export/*.cc)
undercroft_library(exports ${sources})
target_link_libraries(undercroft_exports PUBLIC undercroft::core PRIVATE undercroft::escape PNG::PNG)
include(export/font.cmake)
undercroft_embed_font(undercroft_exports)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS analysis/*.cc check/*.cc)
undercroft_library(reports ${sources})
target_link_libraries(undercroft_reports
  PUBLIC undercroft::recipes undercroft::proto
  PRIVATE undercroft::escape)

add_library(undercroft_formats INTERFACE)
add_library(undercroft::formats ALIAS undercroft_formats)
set_target_properties(undercroft_formats PROPERTIES EXPORT_NAME formats)
target_link_libraries(undercroft_formats INTERFACE
  undercroft::recipes undercroft::messages undercroft::exports undercroft::reports)
