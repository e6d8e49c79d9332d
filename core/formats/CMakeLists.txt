find_package(yaml-cpp CONFIG REQUIRED GLOBAL)
find_package(PNG REQUIRED GLOBAL)

set(recipe_folder ${PROJECT_SOURCE_DIR}/recipes)
set(built_in ${CMAKE_CURRENT_BINARY_DIR}/built_in.cc)
file(GLOB_RECURSE recipes CONFIGURE_DEPENDS ${recipe_folder}/*.yaml)
add_custom_command(
  OUTPUT ${built_in}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${recipe_folder} -DOUTPUT=${built_in}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/recipe/embed.cmake
  DEPENDS ${recipes} recipe/embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
undercroft_library(formats ${sources} ${built_in})
target_include_directories(undercroft_formats SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(undercroft_formats
  PUBLIC undercroft::core undercroft::proto
  PRIVATE absl::btree absl::cord absl::flat_hash_map yaml-cpp PNG::PNG)
include(export/font.cmake)
undercroft_embed_font(undercroft_formats)
