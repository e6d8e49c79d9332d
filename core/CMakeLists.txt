find_package(absl CONFIG REQUIRED GLOBAL)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(FILTER sources EXCLUDE REGEX "^formats/")
undercroft_library(core ${sources})
target_compile_options(undercroft_core PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,-O2,-O3>>)
target_include_directories(undercroft_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(undercroft_core PUBLIC
  absl::function_ref absl::inlined_vector absl::span absl::status absl::statusor absl::str_format
  absl::strings)

# What the formats share. It is here because it needs no more than the core does.
file(GLOB sources CONFIGURE_DEPENDS formats/*.cc)
undercroft_library(escape ${sources})
target_link_libraries(undercroft_escape PUBLIC undercroft::core)
