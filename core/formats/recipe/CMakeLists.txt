find_package(yaml-cpp CONFIG REQUIRED GLOBAL)
# The target has had a namespace since yaml-cpp 0.8.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
else()
  set(yaml yaml-cpp)
endif()

set(recipe_folder ${UNDERCROFT_ROOT}/recipes)
set(built_in ${CMAKE_CURRENT_BINARY_DIR}/built_in.cc)
file(GLOB_RECURSE recipes CONFIGURE_DEPENDS ${recipe_folder}/*.yaml)
add_custom_command(
  OUTPUT ${built_in}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${recipe_folder} -DOUTPUT=${built_in}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${recipes} embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
undercroft_library(recipes ${sources} ${built_in})
target_include_directories(undercroft_recipes SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(undercroft_recipes
  PUBLIC undercroft::core
  PRIVATE undercroft::escape absl::cord ${yaml})
