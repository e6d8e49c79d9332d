find_package(yaml-cpp CONFIG REQUIRED GLOBAL)
find_package(PNG REQUIRED GLOBAL)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
undercroft_library(formats ${sources})
target_link_libraries(undercroft_formats
  PUBLIC undercroft::core undercroft::proto
  PRIVATE yaml-cpp PNG::PNG)
