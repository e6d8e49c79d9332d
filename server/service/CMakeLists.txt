# It needs no gRPC, so a build with UNDERCROFT_NETWORK off has it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
undercroft_library(service ${sources})
target_link_libraries(undercroft_service PUBLIC undercroft::formats absl::flat_hash_map)
